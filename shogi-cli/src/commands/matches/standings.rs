//! Adding up the games of a match, and printing them.

use std::collections::HashMap;
use std::io::{self, Write};
use std::time::Duration;

use shogi_core::Color;
use shogi_engine::matches::{Crosstable, Decision, PairedTally, Played, Sprt, Tally, Verdict};

use super::engines::letter;
use super::pairings::{Fixture, Pairings};
use crate::family::side_word;
use crate::language::localized;

pub struct Standings {
    engines: Vec<EngineTotals>,
    pairings: Vec<PairingTotals>,
    sprt: Option<Sprt>,
    /// The first decision and the number of games that it took. Later games do not change it.
    decision: Option<(Decision, u64)>,
}

/// What the standings need of a game, whether it was just played or was saved earlier.
pub struct GameResult {
    pub fixture: Fixture,
    /// Black's name and White's.
    pub names: [String; 2],
    pub winner: Option<Color>,
    pub is_forfeit: bool,
}

#[derive(Clone, Default)]
struct EngineTotals {
    name: String,
    tally: Tally,
    faults: u32,
    moves: u128,
    time: Duration,
    nodes: u128,
}

/// Results from the side of the pairing's first engine.
#[derive(Default)]
struct PairingTotals {
    engines: [usize; 2],
    tally: Tally,
    pairs: [u32; 5],
    /// The half points of each game that lacks its partner, by round.
    unpaired: HashMap<u32, usize>,
}

impl Standings {
    pub fn new(engines: usize, pairings: &Pairings, sprt: Option<Sprt>) -> Standings {
        let totals = |&engines: &_| PairingTotals { engines, ..PairingTotals::default() };
        Standings {
            engines: vec![EngineTotals::default(); engines],
            pairings: pairings.list.iter().map(totals).collect(),
            sprt,
            decision: None,
        }
    }

    pub fn is_decided(&self) -> bool {
        self.decision.is_some()
    }

    pub fn add(&mut self, GameResult { fixture, names, winner, is_forfeit }: GameResult) {
        let half_points = |color| winner.map_or(1, |winner| if winner == color { 2 } else { 0 });
        for (color, name) in Color::ALL.into_iter().zip(names) {
            let totals = &mut self.engines[fixture.engines[color.index()]];
            totals.name = name;
            totals.faults += u32::from(is_forfeit && winner == Some(!color));
            count(&mut totals.tally, half_points(color));
        }
        let pairing = &mut self.pairings[fixture.pairing];
        let points = half_points(fixture.color_of_first);
        count(&mut pairing.tally, points);
        match pairing.unpaired.remove(&fixture.round) {
            Some(partner) => pairing.pairs[partner + points] += 1,
            None => _ = pairing.unpaired.insert(fixture.round, points),
        }
        let decision = self.sprt.and_then(|sprt| sprt.paired_decision(pairing.results()));
        self.decision = self.decision.or(decision.map(|it| (it, pairing.tally.games())));
    }

    /// Adds a game that has just ended, and prints a line for it.
    pub fn add_played(&mut self, fixture: Fixture, played: &Played) -> io::Result<()> {
        for color in Color::ALL {
            let totals = &mut self.engines[fixture.engines[color.index()]];
            for thought in played.thoughts_of(color) {
                totals.moves += 1;
                totals.time += thought.time;
                totals.nodes += u128::from(thought.nodes.unwrap_or(0));
            }
        }
        let (names, winner) = (played.names.clone(), played.outcome.winner);
        let is_forfeit = matches!(played.verdict, Verdict::Fault(_));
        self.add(GameResult { fixture, names, winner, is_forfeit });

        let letters = fixture.engines.map(|engine| letter(engine).to_string());
        let winner = winner.map_or("none", |winner| &letters[winner.index()]);
        let (number, plies) = (fixture.number, played.game.moves().len());
        let tally = self.pairings[fixture.pairing].tally;
        let [first, second] = Color::ALL.map(|color| {
            format!("{} {}", side_word(color, played.game.position()), letters[color.index()])
        });
        let result = format!("winner {winner}, {plies} plies ({})", localized(played));
        match self.engines.len() {
            2 => writeln!(io::stdout(), "game {number}: {first}, {result} {tally}"),
            _ => writeln!(io::stdout(), "game {number}: {first}, {second}, {result}"),
        }
    }

    /// Prints nothing if no game has ended.
    pub fn print_summary(&self) -> io::Result<()> {
        if self.pairings.iter().all(|it| it.tally.games() == 0) {
            return Ok(());
        }
        let mut out = io::stdout().lock();
        for (engine, totals) in self.engines.iter().enumerate().filter(|it| it.1.moves > 0) {
            let EngineTotals { name, moves, time, nodes, .. } = totals;
            let [time, nodes] = [time.as_millis(), *nodes].map(|total| total / moves);
            writeln!(out, "{} is {name}: {time} ms and {nodes} nodes a move", letter(engine))?;
        }
        match self.pairings.as_slice() {
            [only] => self.print_match(only, &mut out),
            _ => self.print_tournament(&mut out),
        }
    }

    fn print_match(&self, pairing: &PairingTotals, out: &mut impl Write) -> io::Result<()> {
        let [lost, half, one, most, won] = pairing.pairs;
        writeln!(out, "pairs in which a scored 0 to 2 points: {lost} {half} {one} {most} {won}")?;
        if let Some(sprt) = self.sprt {
            let ratio = sprt.paired_log_likelihood_ratio(pairing.results());
            let verdict = match self.decision {
                Some((Decision::Stronger, games)) => format!("H1 accepted after {games} games"),
                Some((Decision::NotStronger, games)) => format!("H0 accepted after {games} games"),
                None => "undecided".to_owned(),
            };
            let (lower, upper) = sprt.bounds();
            writeln!(out, "sprt: llr {ratio:+.2} [{lower:+.2},{upper:+.2}] {verdict}")?;
        }
        let [a, b] = pairing.engines.map(|engine| self.engines[engine].faults);
        writeln!(out, "a: {} faults a={a} b={b}", pairing.describe())
    }

    fn print_tournament(&self, out: &mut impl Write) -> io::Result<()> {
        let mut table = Crosstable::new(self.engines.len());
        for pairing in &self.pairings {
            let [first, second] = pairing.engines.map(letter);
            writeln!(out, "{first} against {second}: {}", pairing.describe())?;
            table.add(pairing.engines, pairing.results());
        }
        let mut rows: Vec<_> = table.ratings().into_iter().enumerate().collect();
        // Rounded as they are printed, so that equal ratings keep the order of their letters.
        rows.sort_by_key(|(_, rating)| -(rating.estimate.round() as i64));
        writeln!(out, "rank  engine  {:<19}  {:<19}  score  faults  name", "elo", "games")?;
        for (rank, (engine, rating)) in (1..).zip(rows) {
            let EngineTotals { name, tally, faults, .. } = &self.engines[engine];
            let (letter, score) = (letter(engine), tally.score());
            let [rating, tally] = [rating.to_string(), tally.to_string()];
            writeln!(
                out,
                "{rank:>4}  {letter:<6}  {rating:<19}  {tally:<19}  {score:.3}  {faults:>6}  {name}"
            )?;
        }
        Ok(())
    }
}

impl PairingTotals {
    fn results(&self) -> PairedTally {
        let mut unpaired = Tally::default();
        self.unpaired.values().for_each(|&half_points| count(&mut unpaired, half_points));
        PairedTally { pairs: self.pairs, unpaired }
    }

    fn describe(&self) -> String {
        format!("{} score {:.3} elo {}", self.tally, self.tally.score(), self.results().elo())
    }
}

fn count(tally: &mut Tally, half_points: usize) {
    *[&mut tally.losses, &mut tally.draws, &mut tally.wins][half_points] += 1;
}

//! Adding up the games of a match, and printing them.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::Duration;

use shogi_engine::matches::{Decision, Played, Sprt, Tally, Verdict};

use super::engines::SIDE_NAMES;
use super::schedule::color_of_a;
use crate::failure::Failure;

pub struct Standings {
    /// From the side of A.
    tally: Tally,
    sides: [Usage; 2],
    sprt: Option<Sprt>,
    /// The first decision and the number of games that it took. Later games do not change it.
    decision: Option<(Decision, u64)>,
}

#[derive(Default)]
struct Usage {
    name: String,
    moves: u128,
    time: Duration,
    nodes: u128,
    faults: u32,
}

impl Standings {
    pub fn new(sprt: Option<Sprt>) -> Standings {
        Standings { tally: Tally::default(), sides: Default::default(), sprt, decision: None }
    }

    pub fn has_games(&self) -> bool {
        self.tally.games() > 0
    }

    /// Prints a line for the game, and returns `Break` once the sequential test has decided.
    pub fn add(&mut self, number: u32, played: &Played) -> Result<ControlFlow<()>, Failure> {
        let a = color_of_a(number);
        let (count, winner) = match played.outcome.winner {
            Some(color) if color == a => (&mut self.tally.wins, SIDE_NAMES[0]),
            Some(_) => (&mut self.tally.losses, SIDE_NAMES[1]),
            None => (&mut self.tally.draws, "none"),
        };
        *count += 1;
        for (usage, color) in self.sides.iter_mut().zip([a, !a]) {
            usage.name.clone_from(&played.names[color.index()]);
            let is_loser = played.outcome.winner == Some(!color);
            usage.faults += u32::from(is_loser && matches!(played.verdict, Verdict::Fault(_)));
            for thought in played.thoughts_of(color) {
                usage.moves += 1;
                usage.time += thought.time;
                usage.nodes += u128::from(thought.nodes.unwrap_or(0));
            }
        }
        let decision = self.sprt.and_then(|sprt| sprt.decision(self.tally));
        self.decision = self.decision.or(decision.map(|it| (it, self.tally.games())));

        let (black, plies) = (SIDE_NAMES[a.index()], played.game.moves().len());
        writeln!(
            io::stdout(),
            "game {number}: black {black}, winner {winner}, {plies} plies ({played}) {}",
            self.tally
        )?;
        Ok(if self.decision.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    pub fn print_summary(&self) -> io::Result<()> {
        let mut out = io::stdout().lock();
        for (side, Usage { name, moves, time, nodes, .. }) in SIDE_NAMES.iter().zip(&self.sides) {
            let [time, nodes] = [time.as_millis(), *nodes].map(|total| total / moves.max(&1));
            writeln!(out, "{side} is {name}: {time} ms and {nodes} nodes a move")?;
        }
        if let Some(sprt) = self.sprt {
            let (ratio, (lower, upper)) = (sprt.log_likelihood_ratio(self.tally), sprt.bounds());
            let verdict = match self.decision {
                Some((Decision::Stronger, games)) => format!("H1 accepted after {games} games"),
                Some((Decision::NotStronger, games)) => format!("H0 accepted after {games} games"),
                None => "undecided".to_owned(),
            };
            writeln!(out, "sprt: llr {ratio:+.2} [{lower:+.2},{upper:+.2}] {verdict}")?;
        }
        let (tally, [a, b]) = (self.tally, self.sides.each_ref().map(|usage| usage.faults));
        writeln!(
            out,
            "a: {tally} score {:.3} elo {} faults a={a} b={b}",
            tally.score(),
            tally.elo()
        )
    }
}

//! A match between two engines at a fixed number of nodes, judged by a sequential test (SPRT).

use std::fmt;

use fastrand::Rng;
use rayon::prelude::*;
use shogi_core::{Color, IllegalMove, Rules};
use shogi_engine::Engine;
use shogi_engine::matches::{Decision, Sprt, Tally};
use shogi_variants::Variant;

use crate::player::{Nodes, think};
use crate::self_play::{self, ADJUDICATION_SCORE};
use crate::{Fallible, numbers};

/// The first word of the verdict when the candidate wins.
pub const WON: &str = "won";
/// The test is applied after this many openings for each thread.
const OPENINGS_PER_BATCH: usize = 16;

#[derive(clap::Args)]
#[group(skip)]
pub struct Settings {
    /// The most openings in the match. Each is played with both colours.
    #[arg(long, default_value_t = 4_000, value_parser = clap::value_parser!(u32).range(1..))]
    openings: u32,
    /// The node limit for a move in the match.
    #[arg(long, default_value_t = 1_500, value_parser = clap::value_parser!(u64).range(1..))]
    pub match_nodes: u64,
    /// The gain that the sequential test tells from no gain, with 5% errors either way.
    #[arg(long, default_value_t = 20.0, value_parser = numbers::positive)]
    elo: f32,
    /// Makes the openings repeatable. Without it, each match has new ones.
    #[arg(long)]
    match_seed: Option<u64>,
}

pub struct Verdict {
    tally: Tally,
    test: Sprt,
}

impl Verdict {
    pub fn is_won(&self) -> bool {
        self.test.decision(self.tally) == Some(Decision::Stronger)
    }
}

impl fmt::Display for Verdict {
    /// A line such as `won: +240 -150 =10, Elo +80 [+45,+115], LLR +3.10`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (word, tally) = (if self.is_won() { WON } else { "not won" }, self.tally);
        let ratio = self.test.log_likelihood_ratio(tally);
        write!(f, "{word}: {tally}, Elo {}, LLR {ratio:+.2}", tally.elo())
    }
}

/// Plays on all cores until the test decides. The verdict is about the first of the `engines`.
pub fn play(
    engines: impl Fn() -> [Engine; 2] + Sync,
    variant: &Variant,
    nodes: Nodes,
    settings: &Settings,
) -> Fallible<Verdict> {
    let mut rng = settings.match_seed.map_or_else(Rng::new, Rng::with_seed);
    let mut seeds = (0..settings.openings).map(|_| rng.u64(..));
    let mut verdict =
        Verdict { tally: Tally::default(), test: Sprt::new(0.0, settings.elo.into())? };
    while let batch =
        Vec::from_iter(seeds.by_ref().take(OPENINGS_PER_BATCH * rayon::current_num_threads()))
        && !batch.is_empty()
        && verdict.test.decision(verdict.tally).is_none()
    {
        let pairs = batch
            .into_par_iter()
            .map_init(&engines, |engines, seed| play_pair(engines, variant, nodes, seed));
        let points = pairs.collect::<Result<Vec<_>, _>>()?.into_flattened();
        let count = |wanted: f32| points.iter().filter(|&&it| it == wanted).count() as u32;
        verdict.tally.wins += count(1.0);
        verdict.tally.losses += count(0.0);
        verdict.tally.draws += count(0.5);
    }
    Ok(verdict)
}

/// The first engine's points from one opening, played with both colours.
pub fn play_pair(
    engines: &mut [Engine; 2],
    variant: &Variant,
    nodes: Nodes,
    seed: u64,
) -> Result<[f32; 2], IllegalMove> {
    let opening = self_play::opening(variant, &mut Rng::with_seed(seed))?;
    let mut points = [0.0; 2];
    for (points, first_plays) in points.iter_mut().zip(Color::ALL) {
        engines.iter_mut().for_each(Engine::new_game);
        let game = self_play::play_out(opening.clone(), ADJUDICATION_SCORE, |game| {
            let player = usize::from(game.position().side_to_move() != first_plays);
            think(&mut engines[player], game, nodes)
        })?;
        *points = if first_plays == Color::Black { game.result } else { 1.0 - game.result };
    }
    Ok(points)
}

#[test]
fn a_lead_that_chance_often_gives_does_not_win() {
    let test = Sprt::new(0.0, 20.0).unwrap();
    let is_won = |wins, losses| Verdict { tally: Tally { wins, losses, draws: 0 }, test }.is_won();
    assert!(!is_won(215, 185));
    assert!(is_won(440, 360));
}

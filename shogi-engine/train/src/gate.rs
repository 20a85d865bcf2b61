//! A match between two evaluations at a fixed number of nodes.

use fastrand::Rng;
use rayon::prelude::*;
use shogi_core::{Color, IllegalMove, Rules};
use shogi_engine::Engine;
use shogi_engine::matches::Tally;
use shogi_variants::Variant;

use crate::player::{Evaluation, think};
use crate::self_play::{self, ADJUDICATION_SCORE};

#[derive(clap::Args)]
#[group(skip)]
pub struct Settings {
    /// The number of openings in the match. Each is played with both colours.
    #[arg(long, default_value_t = 400, value_parser = clap::value_parser!(u32).range(1..))]
    openings: u32,
    /// The soft node limit for a move in the match: the search finishes its current iteration.
    #[arg(long, default_value_t = 1_500, value_parser = clap::value_parser!(u64).range(1..))]
    match_nodes: u64,
}

/// Plays on all cores, and returns the first player's results.
pub fn play(
    players: [&Evaluation; 2],
    variant: &Variant,
    settings: &Settings,
) -> Result<Tally, IllegalMove> {
    let pair = |engines: &mut [Engine; 2], seed: u32| {
        let opening = self_play::opening(variant, &mut Rng::with_seed(seed.into()))?;
        let mut points = [0.0; 2];
        for (points, first_plays) in points.iter_mut().zip(Color::ALL) {
            engines.iter_mut().for_each(Engine::new_game);
            let game = self_play::play_out(opening.clone(), ADJUDICATION_SCORE, |game| {
                let player = usize::from(game.position().side_to_move() != first_plays);
                think(&mut engines[player], game, settings.match_nodes)
            })?;
            *points = if first_plays == Color::Black { game.result } else { 1.0 - game.result };
        }
        Ok(points)
    };
    let pairs =
        (0..settings.openings).into_par_iter().map_init(|| players.map(Evaluation::engine), pair);
    let points = pairs.collect::<Result<Vec<_>, IllegalMove>>()?.into_flattened();
    let count = |wanted: f32| points.iter().filter(|&&it| it == wanted).count() as u32;
    Ok(Tally { wins: count(1.0), losses: count(0.0), draws: count(0.5) })
}

/// Whether the first player is ahead by more than one standard deviation of an even match.
fn is_won(tally: Tally) -> bool {
    let [wins, losses] = [tally.wins, tally.losses].map(f64::from);
    wins - losses > (wins + losses).sqrt()
}

/// A line such as `won: +240 -150 =10, Elo +80 [+45,+115]`.
pub fn verdict(tally: Tally) -> String {
    format!("{}: {tally}, Elo {}", if is_won(tally) { WON } else { "not won" }, tally.elo())
}

/// The first word of the verdict when the candidate wins.
pub const WON: &str = "won";

#[test]
fn a_lead_that_chance_often_gives_does_not_win() {
    assert!(!is_won(Tally { wins: 205, losses: 195, draws: 0 }));
    assert!(is_won(Tally { wins: 215, losses: 185, draws: 0 }));
}

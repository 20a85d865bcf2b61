//! Fits the policy's linear model: a softmax over a position's moves that predicts the one
//! played.

use std::mem;

use fastrand::Rng;
use shogi_core::raw::{Board, PackedMove, accelerated};
use shogi_engine::tuning::network::policy::{self, LINEAR_ONE as ONE};

use super::samples::PackedGame;

/// The policy has so few weights that more games than this do not improve it.
const MAX_GAMES: usize = 30_000;
/// AdaGrad's learning rate, and the initial value of each weight's sum of squared gradients.
const RATE: f32 = 0.1;
const INITIAL_ACCUMULATOR: f32 = 2.0;

/// Improves `policy` in one pass over the last of `games`, and returns the fraction of moves that
/// it predicted during the pass.
pub fn fit(policy: &mut [i16], games: &[PackedGame<Board>], rng: &mut Rng) -> f32 {
    let mut games: Vec<_> = games.iter().rev().take(MAX_GAMES).collect();
    rng.shuffle(&mut games);
    let mut optimiser = AdaGrad {
        weights: policy
            .iter()
            .map(|&it| [f32::from(it) / ONE as f32, INITIAL_ACCUMULATOR])
            .collect(),
        slopes: vec![0.0; policy.len()],
        ..AdaGrad::default()
    };
    let (mut positions, mut predicted) = (0_u32, 0_u32);
    for game in games {
        game.replay().choices(|choice| {
            let outcome = accelerated(
                #[inline(always)]
                || optimiser.learn(choice.board, choice.played),
            );
            positions += u32::from(outcome.is_some());
            predicted += u32::from(outcome == Some(true));
        });
    }
    for (short, [weight, _]) in policy.iter_mut().zip(optimiser.weights) {
        *short = (weight * ONE as f32).round() as i16;
    }
    predicted as f32 / positions.max(1) as f32
}

#[derive(Default)]
struct AdaGrad {
    /// Each weight, with the sum of its squared gradients.
    weights: Vec<[f32; 2]>,
    slopes: Vec<f32>,
    /// The indexes of every move's active weights, one move after another.
    places: Vec<usize>,
    /// Each move, its unnormalised probability, and the end of its run in `places`.
    moves: Vec<(PackedMove, f32, usize)>,
}

impl AdaGrad {
    /// Takes one step towards `played`, and returns whether that was already the top choice.
    /// It is `None` for a move that the policy does not rank.
    #[inline(always)]
    fn learn(&mut self, board: &Board, played: PackedMove) -> Option<bool> {
        let AdaGrad { weights, slopes, places, moves } = self;
        let inputs = policy::inputs(board);
        places.clear();
        moves.clear();
        policy::moves(board, |mv| moves.push((mv, 0.0, 0)));
        moves.iter().find(|it| it.0 == played)?;
        let (mut total, mut top_choice) = (0.0, (0.0, played));
        for (mv, odds, end) in moves.iter_mut() {
            let mut log_odds = 0.0_f32;
            inputs.visit(*mv, |place| {
                log_odds += weights[place][0];
                places.push(place);
            });
            (*odds, *end) = (log_odds.clamp(-50.0, 50.0).exp(), places.len());
            total += *odds;
            if *odds > top_choice.0 {
                top_choice = (*odds, *mv);
            }
        }
        let mut start = 0;
        for &(mv, odds, end) in moves.iter() {
            let slope = odds / total - f32::from(mv == played);
            for &place in &places[start..end] {
                slopes[place] += slope;
            }
            start = end;
        }
        for &place in places.iter() {
            let (slope, [weight, square]) = (mem::take(&mut slopes[place]), &mut weights[place]);
            *square += slope * slope;
            *weight -= RATE * slope / square.sqrt();
        }
        Some(top_choice.1 == played)
    }
}

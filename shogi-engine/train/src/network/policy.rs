//! Fitting the policy: a softmax over each calm position's quiet moves, towards the one played.

use std::mem;

use fastrand::Rng;
use shogi_core::raw::{Board, PackedMove, accelerated};
use shogi_engine::tuning::network::policy::{ONE, PolicyInputs};

use super::samples::Trail;

/// So few weights have no use for more games than this.
const MOST_GAMES: usize = 30_000;
/// AdaGrad's step size, and the squared gradient that each weight starts from.
const RATE: f32 = 0.1;
const INERTIA: f32 = 2.0;

/// Improves `policy` in one pass over the last of `trails`, and gives the share of the moves that
/// it foretold on the way.
pub fn fit(policy: &mut [i16], trails: &[Trail], rng: &mut Rng) -> f32 {
    let mut trails: Vec<_> = trails.iter().rev().take(MOST_GAMES).collect();
    rng.shuffle(&mut trails);
    let mut learner = Learner {
        weights: policy.iter().map(|&it| [f32::from(it) / ONE as f32, INERTIA]).collect(),
        slopes: vec![0.0; policy.len()],
        ..Learner::default()
    };
    let (mut positions, mut foretold) = (0_u32, 0_u32);
    for trail in trails {
        trail.replay(|_, board, played, _| {
            positions += 1;
            foretold += u32::from(accelerated(
                #[inline(always)]
                || learner.learn(board, played),
            ));
        });
    }
    for (short, [weight, _]) in policy.iter_mut().zip(learner.weights) {
        *short = (weight * ONE as f32).round() as i16;
    }
    foretold as f32 / positions as f32
}

#[derive(Default)]
struct Learner {
    /// Each with the sum of its squared gradients.
    weights: Vec<[f32; 2]>,
    slopes: Vec<f32>,
    /// The weights of all the moves, and for each move its odds and where its weights end.
    places: Vec<usize>,
    moves: Vec<(PackedMove, f32, usize)>,
}

impl Learner {
    /// Whether `played` was its first choice.
    #[inline(always)]
    fn learn(&mut self, board: &Board, played: PackedMove) -> bool {
        let Learner { weights, slopes, places, moves } = self;
        let inputs = PolicyInputs::new(board);
        places.clear();
        moves.clear();
        board.generate(!board.occupied(), |set| set.for_each(|mv| moves.push((mv, 0.0, 0))));
        let (mut total, mut favourite) = (0.0, (0.0, played));
        for (mv, odds, end) in moves.iter_mut() {
            let mut log_odds = 0.0_f32;
            inputs.visit(*mv, |place| {
                log_odds += weights[place][0];
                places.push(place);
            });
            (*odds, *end) = (log_odds.clamp(-50.0, 50.0).exp(), places.len());
            total += *odds;
            if *odds > favourite.0 {
                favourite = (*odds, *mv);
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
        favourite.1 == played
    }
}

//! Logarithms in integers, for reductions and probabilities.

use crate::evaluation::{POLICY_UNIT, Scored};

/// A hundredth of a nat, as a move's score.
pub const CENTINAT: i32 = POLICY_UNIT / 100;
/// The scores of a move that is twice as likely as another differ by this much.
const DOUBLING: i32 = POLICY_UNIT * 693 / 1_000;

/// 256 times the logarithm, linear between powers of two, and the same on every machine.
#[inline]
pub fn log2(number: i32) -> i32 {
    let whole = number.max(1).ilog2() as i32;
    256 * whole + ((number.max(1) << 8) >> whole) - 256
}

/// The score of one move that is as likely as all of `moves` together, to within a factor of two.
pub fn log_sum_exp<M>(moves: &[Scored<M>]) -> i32 {
    const BITS: i32 = 16;
    let best = moves.iter().map(|it| it.score).max().unwrap_or(0);
    let odds = moves.iter().map(|it| 1 << BITS >> ((best - it.score) / DOUBLING).min(BITS + 1));
    best + (log2(odds.sum::<i32>() >> 8) - 256 * (BITS - 8)) * DOUBLING / 256
}

/// Minus the logarithm of a move's probability, in hundredths. `certainty` is the [`log_sum_exp`] of all the moves.
#[inline]
pub fn surprisal(certainty: i32, score: i32) -> i32 {
    (certainty - score) / CENTINAT
}

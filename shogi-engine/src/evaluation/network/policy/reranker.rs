//! The reranker: a network with one hidden layer, which adds to the scores of moves.

use crate::evaluation::{POLICY_UNIT, Scored};

/// A logit of 1.0 in a row of weights.
pub const ONE: i32 = 64;

/// The inputs of a reranker in one position.
pub trait RerankerInputs {
    /// A move of the position.
    type Move: Copy;

    /// Calls `visit` with the inputs that every move has.
    fn visit_position(&self, visit: impl FnMut(usize));
    /// Calls `visit` with the inputs of `mv`.
    fn visit(&self, mv: Self::Move, visit: impl FnMut(usize));
}

/// Adds the network's logit to each score. `rows` has what each input adds to the hidden units.
/// After a ReLU, the even units add to the logit, and the odd ones take from it.
#[inline(always)]
pub fn rerank<I: RerankerInputs, const UNITS: usize>(
    inputs: &I,
    rows: &[[i8; UNITS]],
    moves: &mut [Scored<I::Move>],
) {
    let mut shared = [0; UNITS];
    inputs.visit_position(
        #[inline(always)]
        |index| add_row(&mut shared, &rows[index]),
    );
    for Scored { mv, score } in moves {
        let mut units = shared;
        inputs.visit(
            *mv,
            #[inline(always)]
            |index| add_row(&mut units, &rows[index]),
        );
        let active = units.map(|unit| i32::from(unit.max(0)));
        let logit: i32 = active.as_chunks().0.iter().map(|[up, down]| up - down).sum();
        *score += logit * (POLICY_UNIT / ONE);
    }
}

#[inline(always)]
fn add_row<const UNITS: usize>(units: &mut [i16; UNITS], row: &[i8; UNITS]) {
    for unit in 0..UNITS {
        units[unit] += i16::from(row[unit]);
    }
}

//! The move policy, which orders quiet moves and losing captures. It is fitted to the moves that
//! the engine chose in its own games.
//!
//! A position has a hundred quiet moves, most of them drops that the histories have never seen.
//! A quick [`linear`] model scores them all. The best of them are a shortlist, whose scores the
//! reranker then corrects. That is a network with one hidden layer, and more [`details`] as inputs.

pub mod details;
mod geometry;
pub mod linear;
#[cfg(test)]
mod tests;

use shogi_core::raw::{Board, PackedMove};

use self::details::{Arrivals, Details};
use self::linear::LinearInputs;
use crate::boards::standard::AttackMap;
use crate::evaluation::{POLICY_UNIT, Scored};

/// The reranker's hidden units. After a ReLU, the even ones add to a move's logit, and the odd
/// ones take from it.
pub const UNITS: usize = 8;
/// A logit of 1.0 in a [`RerankerRow`].
pub const RERANKER_ONE: i32 = 64;

/// What one input adds to each of the reranker's hidden units.
pub type RerankerRow = [i8; UNITS];

/// The weights of both models.
#[derive(Clone, Copy)]
pub struct Policy<'a> {
    pub linear: &'a [i16],
    pub reranker: &'a [RerankerRow],
}

impl Policy<'_> {
    /// Scores each move by its logit and its `history`. Those that are within `margin` of the
    /// best are reranked. They come to the front, and their number is returned.
    #[inline(always)]
    pub fn rank(
        self,
        board: &Board,
        maps: &[AttackMap; 2],
        arrivals: Arrivals,
        margin: i32,
        moves: &mut [Scored<PackedMove>],
        history: impl Fn(PackedMove) -> i32,
    ) -> usize {
        let (inputs, weights) = (LinearInputs::new(board, maps), &self.linear[..linear::COUNT]);
        let mut best = i32::MIN;
        let mut rest = &mut *moves;
        while let Some(&Scored { mv: first, .. }) = rest.first() {
            let mut shared = 0;
            let mover = inputs.visit_mover(first, &mut |index| shared += i32::from(weights[index]));
            while rest.first().is_some_and(|it| have_one_mover(it.mv, first))
                && let Some(Scored { mv, score }) = rest.split_off_first_mut()
            {
                let mut logit = shared;
                let note = &mut |index: usize| logit += i32::from(weights[index]);
                inputs.visit_arrival(&mover, mv.destination(), note);
                *score = history(*mv) + logit * (POLICY_UNIT / linear::ONE);
                best = best.max(*score);
            }
        }

        let moves = to_front(moves, best.saturating_sub(margin));
        if moves.len() < 2 {
            return moves.len();
        }
        let rows = &self.reranker[..details::COUNT];
        let (details, mut shared) = (Details::new(&inputs, arrivals), [0; UNITS]);
        details.visit_position(
            #[inline(always)]
            |index| add_row(&mut shared, &rows[index]),
        );
        for Scored { mv, score } in &mut *moves {
            let mut units = shared;
            details.visit(
                *mv,
                #[inline(always)]
                |index| add_row(&mut units, &rows[index]),
            );
            *score += output(units);
        }
        moves.len()
    }
}

/// Whether two moves differ in their destinations alone.
#[inline(always)]
fn have_one_mover(a: PackedMove, b: PackedMove) -> bool {
    a.bits() ^ b.bits() == (a.destination().index() ^ b.destination().index()) as u16
}

/// Brings the moves with a score of at least `least` to the front, and returns them.
#[inline(always)]
fn to_front<M>(moves: &mut [Scored<M>], least: i32) -> &mut [Scored<M>] {
    let mut count = 0;
    for start in (0..moves.len()).step_by(64) {
        // A bit for each move spares the branches that would be mispredicted.
        let chunk = moves[start..].iter().take(64).rev();
        let mut wanted = chunk.fold(0_u64, |bits, it| bits << 1 | u64::from(it.score >= least));
        while wanted != 0 {
            moves.swap(count, start + wanted.trailing_zeros() as usize);
            (count, wanted) = (count + 1, wanted & (wanted - 1));
        }
    }
    &mut moves[..count]
}

#[inline(always)]
pub fn add_row<const N: usize>(units: &mut [i16; N], row: &[i8; N]) {
    for unit in 0..N {
        units[unit] += i16::from(row[unit]);
    }
}

/// What the hidden `units` add to a move's score.
#[inline(always)]
pub fn output<const N: usize>(units: [i16; N]) -> i32 {
    let active = units.map(|unit| i32::from(unit.max(0)));
    active.as_chunks().0.iter().map(|[up, down]| up - down).sum::<i32>()
        * (POLICY_UNIT / RERANKER_ONE)
}

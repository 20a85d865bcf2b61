//! The move policy, which orders quiet moves and losing captures. It is fitted to the moves that
//! the engine chose in its own games.
//!
//! A position has a hundred quiet moves, most of them drops that the histories have never seen.
//! A quick [`linear`] model scores them all. The best of them are a shortlist, whose scores the
//! [`reranker`] then corrects, with more [`details`] as inputs.

pub mod details;
mod geometry;
pub mod linear;
pub mod reranker;
#[cfg(test)]
mod tests;

use shogi_core::raw::{Board, PackedMove};

use self::details::{Arrivals, Details};
use self::linear::LinearInputs;
use self::reranker::rerank;
use crate::boards::standard::AttackMap;
use crate::evaluation::{POLICY_UNIT, Scored};

/// The reranker's hidden units.
pub const UNITS: usize = 8;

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
        rerank(&Details::new(&inputs, arrivals), &self.reranker[..details::COUNT], moves);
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

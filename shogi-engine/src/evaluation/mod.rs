//! Static evaluation, behind one interface: our network or an `nn.bin` for standard shogi, a
//! network for mini, and weighted terms for the other variants.

pub mod accumulators;
mod error;
pub mod layout;
mod loaded;
pub mod mini;
pub mod network;
mod nn_bin;
pub mod standard;
pub mod variant;

pub use self::error::NetworkError;
pub use self::loaded::Network;
use crate::boards::SearchBoard;

/// A move with this much more score is e times as likely to be the best. Policies and history
/// tables share this scale.
pub const POLICY_UNIT: i32 = 9_500;

/// Evaluates the positions that a search reaches on a `B`. Each thread has its own.
pub trait Evaluator<B: SearchBoard>: Clone + Send {
    /// Whether [`rank`](Evaluator::rank) orders moves well enough to prune the late ones early.
    const HAS_POLICY: bool;

    /// Notes that `mv` is about to be made on `board`. Null moves are not noted.
    fn push(&mut self, board: &B, mv: B::Move);
    /// Notes that the last move was taken back.
    fn pop(&mut self);
    /// Evaluates a position that is not in check, and looks for a mate in one.
    fn evaluate(&mut self, board: &mut B) -> Evaluation<B::Move>;
    /// Scores each move by its `history` and by how likely it is to be the best. Returns the length of
    /// a shortlist, which it brings to the front. That may leave out the moves that fall more than
    /// `margin` behind the best.
    fn rank(
        &self,
        board: &B,
        margin: i32,
        moves: &mut [Scored<B::Move>],
        history: impl Fn(B::Move) -> i32,
    ) -> usize;
}

/// What is known of a position without a search. Both parts come from the same attack maps.
pub struct Evaluation<M> {
    /// Centipawns for the side to move.
    pub static_eval: i32,
    /// A move that wins at once, if one was found.
    pub mate: Option<M>,
}

/// A move with its score for move ordering.
#[derive(Clone, Copy)]
pub struct Scored<M> {
    pub mv: M,
    pub score: i32,
}

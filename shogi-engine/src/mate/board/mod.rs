//! What the mate search asks of a position.

pub mod standard;
mod variant;

use shogi_core::raw::Hand;
use shogi_core::{Color, Move, Square};
use shogi_variants::AnyPosition;
use smallvec::SmallVec;

use super::status::{Counting, Key, Role, Status};

/// With fewer plies left than this, a leaf is evaluated afresh, since it is mostly solved at once.
pub const HORIZON: u16 = 3;

/// The squares between a king and the one piece that checks it, nearest the king first.
pub type Gap = SmallVec<[Square; 8]>;

/// When the search takes up a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Now,
    /// The move is much like the one before it, and waits until that one has failed.
    Deferred,
}

/// A position that the solver can search.
pub trait MateBoard: Clone {
    type Move: Copy + Eq + Into<Move>;
    type Undo: Copy;
    /// What move generation and evaluation keep between calls.
    type Scratch: Default;

    /// The board of `position`, if it is of this type.
    fn of(position: &AnyPosition) -> Option<&Self>;

    fn side_to_move(&self) -> Color;

    /// The hash of the whole position, hands included.
    fn hash(&self) -> u64;

    /// How many pieces `color` holds.
    fn hand_size(&self, color: Color) -> usize;

    fn is_check(&self) -> bool;

    /// Whether the piece on `square` gives check to the side to move.
    fn is_checker(&self, square: Square) -> bool;

    /// The squares on which the side to move can block a check.
    fn gap(&self) -> Gap;

    /// Every legal move. A promotion comes before its non-promotion.
    fn legal_moves(&self) -> Vec<Self::Move>;

    /// The legal moves that give check, in the same order.
    fn checks(&self) -> Vec<Self::Move>;

    fn make(&mut self, mv: Self::Move) -> Self::Undo;

    fn unmake(&mut self, mv: Self::Move, undo: Self::Undo);

    /// Moves the piece that was captured in `undo` into the hand of `to`, from the other hand.
    fn hand_over(&mut self, undo: Self::Undo, to: Color);

    /// Gives the turn to the other player. The side to move must not be in check.
    fn pass(&mut self);

    /// Calls `visit` with the attacker's checks or the defender's replies, in the search's order.
    fn visit_moves(
        &self,
        role: Role,
        scratch: &mut Self::Scratch,
        visit: impl FnMut(Self::Move, Order),
    );

    /// Solves a leaf, or else gives its initial proof numbers. The board is left as it was.
    ///
    /// With no plies `remaining`, only a defender whose replies are all interpositions may be
    /// unknown, and only under relaxed counting.
    fn evaluate(
        &mut self,
        role: Role,
        remaining: u16,
        counting: Counting,
        scratch: &mut Self::Scratch,
    ) -> Status;

    // The rest serves proof and disproof hands. A board that keeps the defaults hashes its hands
    // with its squares, so each of its results serves one position.

    #[inline]
    fn table_key(&self, _attacker: Color) -> Key {
        Key { board: self.hash(), hand: Hand::EMPTY }
    }

    /// The pieces that the two players hold between them.
    #[inline]
    fn both_hands(&self) -> Hand {
        Hand::EMPTY
    }

    /// The hand that the attacker needs before playing `mv` in order to hold `after` afterwards.
    #[inline]
    fn hand_before(&self, _mv: Self::Move, after: Hand) -> Hand {
        after
    }

    /// The attacker's `hand`, changed as little as needed so that no other hand that it stands for
    /// gives the side to move a new drop.
    #[inline]
    fn without_new_drops(&self, _role: Role, hand: Hand) -> Hand {
        hand
    }

    /// The position after `mv`.
    fn after(&self, mv: Self::Move) -> Self {
        let mut next = self.clone();
        next.make(mv);
        next
    }

    /// The moves that capture on `square` and give check from there.
    fn checking_captures(&mut self, square: Square) -> Vec<Self::Move> {
        let mut moves = self.checks();
        moves.retain(|&mv| {
            mv.into().destination() == square && {
                let undo = self.make(mv);
                let checks = self.is_checker(square);
                self.unmake(mv, undo);
                checks
            }
        });
        moves
    }

    /// Makes a capture, and puts the captured piece back into its owner's hand.
    #[inline]
    fn make_returning(&mut self, mv: Self::Move) -> Self::Undo {
        let undo = self.make(mv);
        self.hand_over(undo, self.side_to_move());
        undo
    }

    #[inline]
    fn unmake_returning(&mut self, mv: Self::Move, undo: Self::Undo) {
        self.hand_over(undo, !self.side_to_move());
        self.unmake(mv, undo);
    }

    /// `mv`, if it is legal.
    fn find(&self, mv: Move) -> Option<Self::Move> {
        self.legal_moves().into_iter().find(|&it| it.into() == mv)
    }
}

/// Evaluates `$body` with `$board` bound to the [`MateBoard`] of an [`AnyPosition`].
macro_rules! on_board {
    ($position:expr, $board:ident => $body:expr) => {
        match $position {
            shogi_variants::AnyPosition::Standard(position) => {
                let $board = position.board();
                $body
            }
            shogi_variants::AnyPosition::Variant($board) => $body,
        }
    };
}
pub(super) use on_board;

/// `moves` in the public type.
pub fn unpacked<M: Copy + Into<Move>>(moves: &[M]) -> Vec<Move> {
    moves.iter().map(|&mv| mv.into()).collect()
}

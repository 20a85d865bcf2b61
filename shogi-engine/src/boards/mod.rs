//! What the search asks of a position: its moves, checks and static exchange evaluation (SEE).

pub mod mini;
pub mod standard;
pub mod variant;

use shogi_core::raw::{Board, Hand};
use shogi_core::{Color, Move, Outcome};

/// A position that the search walks by making and unmaking moves.
pub trait SearchBoard: Clone + Send {
    type Move: Copy + Eq + Send;
    /// What [`unmake`](SearchBoard::unmake) needs.
    type Undo;
    /// What is worked out once in a position to answer [`is_forcing`](SearchBoard::is_forcing).
    type Checks;

    fn side_to_move(&self) -> Color;
    fn repetition_key(&self) -> RepetitionKey;
    fn key(&self) -> u64;
    fn in_check(&self) -> bool;

    /// An ending that needs no history and no list of moves, such as a try or a captured royal.
    fn ending(&self) -> Option<Outcome>;
    /// Whether the side to move loses if it has no legal move here. Otherwise that is a draw.
    fn has_lost_without_moves(&self) -> bool {
        true
    }
    /// Whether the side to move wins by declaring. It is not in check.
    fn can_declare(&self) -> bool;

    /// Calls `visit` with the legal moves of a stage, but for needless refusals to promote.
    fn generate(&self, stage: Stage, visit: impl FnMut(Self::Move));
    /// The same for the quiet moves that are [forcing](SearchBoard::is_forcing).
    fn generate_forcing(&self, checks: &Self::Checks, mut visit: impl FnMut(Self::Move)) {
        self.generate(Stage::Quiet, |mv| {
            if self.is_forcing(checks, mv) {
                visit(mv);
            }
        });
    }
    /// Calls `visit` with the refusals to promote that [`generate`](SearchBoard::generate) leaves out.
    fn generate_refusals(&self, _visit: impl FnMut(Self::Move)) {}
    fn make(&mut self, mv: Self::Move) -> Self::Undo;
    fn unmake(&mut self, mv: Self::Move, undo: Self::Undo);
    fn pass(&mut self) -> Self::Undo;
    fn unpass(&mut self, undo: Self::Undo);
    /// Whether zugzwang is rare enough here for null-move pruning.
    fn allows_null_move(&self) -> bool;

    fn checks(&self) -> Self::Checks;
    /// Whether `mv` gives check, or is a promotion as drastic as that of a pawn in chess.
    fn is_forcing(&self, checks: &Self::Checks, mv: Self::Move) -> bool;
    /// Whether `mv` belongs to [`Stage::Noisy`].
    fn is_noisy(&self, mv: Self::Move) -> bool;
    /// The material that `mv` wins at once, by capture and promotion.
    fn gain(&self, mv: Self::Move) -> i32;
    /// SEE: whether `mv` wins at least `threshold` once the captures on its square are played out.
    fn see_at_least(&self, mv: Self::Move, threshold: i32) -> bool;
    fn features(&self, mv: Self::Move) -> MoveFeatures;
    /// Hashes of parts of the position, by which the search learns where the evaluation errs.
    fn correction_keys(&self) -> [u64; 3] {
        [0; 3]
    }

    /// The key after `mv`, if that is quick to work out.
    fn key_after(&self, _mv: Self::Move) -> Option<u64> {
        None
    }

    /// A number other than zero that stands for `mv` in the transposition table.
    fn tag(&self, mv: Self::Move) -> u32;
    /// The legal move that has `tag`.
    fn resolve(&self, tag: u32) -> Option<Self::Move>;
    fn import(mv: Move) -> Option<Self::Move>;
    fn export(mv: Self::Move) -> Move;
}

/// What two positions must share to count as a repetition.
#[derive(Clone, Copy)]
pub struct RepetitionKey {
    /// A hash of the position without `hand`.
    pub board: u64,
    /// The hand of the side to move, on boards that compare hands.
    pub hand: Hand,
}

impl RepetitionKey {
    #[inline]
    pub fn standard(board: &Board) -> RepetitionKey {
        RepetitionKey { board: board.key_without_hands(), hand: board.hand(board.side_to_move()) }
    }

    /// For a board that does not compare hands, and has them in its `key`.
    #[inline]
    pub fn whole(key: u64) -> RepetitionKey {
        RepetitionKey { board: key, hand: Hand::EMPTY }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// Captures.
    Noisy,
    /// All the rest.
    Quiet,
}

/// The indexes of a move in the history tables. The tables wrap them, so any size will do.
#[derive(Clone, Copy, Default)]
pub struct MoveFeatures {
    /// The owner, origin or dropped piece, and destination.
    pub from_to: u32,
    /// The piece and its destination.
    pub piece_to: u32,
    /// The destination.
    pub square: u16,
    /// The kind that is captured.
    pub victim: u8,
}

//! What the search needs from a board.

pub mod standard;
pub mod variant;

use shogi_core::raw::Hand;
use shogi_core::{Color, Move, Outcome};

/// A position that the search walks by making and unmaking moves.
pub trait Node: Clone + Send {
    type Move: Copy + Eq + Send;
    /// What [`unmake`](Node::unmake) needs.
    type Undo;
    /// What is worked out once in a position to answer [`gives_check`](Node::gives_check).
    type Checks;

    /// Whether [`add_promise`](Node::add_promise) can tell good moves from bad.
    const HAS_POLICY: bool;

    fn side_to_move(&self) -> Color;
    fn identity(&self) -> Identity;
    fn key(&self) -> u64;
    fn in_check(&self) -> bool;

    /// An ending that needs no history and no list of moves, such as a try or a captured royal.
    fn ending(&self) -> Option<Outcome>;
    /// Whether the side to move wins by declaring. It is not in check.
    fn can_declare(&self) -> bool;
    /// A first look at a position that is not in check.
    fn assess(&mut self) -> Assessment<Self::Move>;

    /// Calls `visit` with the legal moves of a stage, less any that another move always betters.
    fn generate(&self, stage: Stage, visit: impl FnMut(Self::Move));
    fn make(&mut self, mv: Self::Move) -> Self::Undo;
    fn unmake(&mut self, mv: Self::Move, undo: Self::Undo);
    fn pass(&mut self) -> Self::Undo;
    fn unpass(&mut self, undo: Self::Undo);
    /// Whether having to move is so seldom a burden here that a null move is a fair test.
    fn may_pass(&self) -> bool;

    fn checks(&self) -> Self::Checks;
    fn gives_check(&mut self, checks: &Self::Checks, mv: Self::Move) -> bool;
    /// Whether `mv` belongs to [`Stage::Noisy`].
    fn is_noisy(&self, mv: Self::Move) -> bool;
    /// The material that `mv` wins at once, by capture and promotion.
    fn gain(&self, mv: Self::Move) -> i32;
    /// Whether `mv` wins at least `threshold` once the exchange on its square is played out.
    fn exchange_reaches(&self, mv: Self::Move, threshold: i32) -> bool;
    fn features(&self, mv: Self::Move) -> MoveFeatures;
    /// Adds to the score of each quiet move how promising it looks, on the scale of the histories.
    fn add_promise(&self, moves: &mut [Scored<Self::Move>]);

    /// A number other than zero that stands for `mv` in the transposition table.
    fn tag(&self, mv: Self::Move) -> u32;
    /// The legal move that has `tag`.
    fn resolve(&self, tag: u32) -> Option<Self::Move>;
    fn import(mv: Move) -> Option<Self::Move>;
    fn export(mv: Self::Move) -> Move;
}

#[derive(Clone, Copy)]
pub struct Scored<M> {
    pub mv: M,
    pub score: i32,
}

/// What repetition is judged by.
#[derive(Clone, Copy)]
pub struct Identity {
    /// A hash of all of the position that `hand` does not settle.
    pub board: u64,
    /// The hand of the side to move, on boards that compare hands.
    pub hand: Hand,
}

pub struct Assessment<M> {
    /// Centipawns for the side to move.
    pub estimate: i32,
    /// A move that wins at once, if one was noticed.
    pub mate: Option<M>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// Captures.
    Noisy,
    /// All the rest.
    Quiet,
}

/// Small numbers under which the histories file a move. Tables wrap them, so any size will do.
#[derive(Clone, Copy, Default)]
pub struct MoveFeatures {
    /// The owner, origin or dropped piece, and destination.
    pub route: u32,
    /// The piece and its destination.
    pub placement: u32,
    /// The destination.
    pub square: u16,
    /// The kind that is captured.
    pub victim: u8,
}

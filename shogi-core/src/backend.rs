//! What a board supplies so that it can implement [`Rules`](crate::Rules).
//!
//! This is shared with `shogi-variants` alone, and can change in any release.

pub use crate::setup::write_sfen;
use crate::{Move, PieceNames};

/// The part of [`Rules`](crate::Rules) that callers never need.
pub trait Backend {
    /// Makes a legal move, and returns whatever `revert` needs besides the move.
    fn apply(&mut self, mv: Move) -> u64;

    /// Takes back `mv`, which was the last move applied and returned `trace`.
    fn revert(&mut self, mv: Move, trace: u64);

    /// Calls `visit` with each legal move.
    fn visit_legal_moves(&self, visit: impl FnMut(Move));
}

/// Builds the names of a piece.
pub fn piece_names<'a>(
    english: &'a str,
    kanji: &'a str,
    symbol: &'a str,
    abbreviation: &'a str,
) -> PieceNames<'a> {
    PieceNames { english, kanji, symbol, abbreviation }
}

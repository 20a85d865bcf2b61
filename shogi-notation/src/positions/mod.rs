//! One position as text: SFEN and FEN.

pub(crate) mod fen;
pub(crate) mod packed;
pub mod sfen;

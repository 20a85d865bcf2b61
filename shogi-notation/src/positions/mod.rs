//! One position as text: SFEN and FEN.

pub(crate) mod fen;
pub mod sfen;

//! Shogi move text, positions, game records and diagrams.

pub mod diagram;
pub mod forum;
pub mod sfen;
pub mod western;

pub use crate::western::PlayText;

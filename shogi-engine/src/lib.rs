//! A shogi engine: search, mate solver, opening book and protocols.

mod analysis;
pub mod book;
mod control;
mod limits;
pub mod matches;
pub mod mate;
pub mod review;
pub mod usi;
pub mod xboard;

pub use crate::analysis::{Analysis, Line, Score};
pub use crate::control::Control;
pub use crate::limits::Limits;

//! One move as text: Western, Japanese, CSA and the notations of chess.

pub(crate) mod candidates;
pub(crate) mod csa;
pub(crate) mod error;
pub(crate) mod family;
pub(crate) mod japanese;
mod notation;
pub(crate) mod packed;
mod play;
mod read;
pub mod western;
pub(crate) mod xboard;

pub use self::error::{ParseMoveError, ResolveError, SpellError};
pub use self::notation::{Notation, UnknownNotation};
pub use self::read::{read_move, read_square, split_moves};

//! One move as text: Western, Japanese, CSA and XBoard's notations.

pub(crate) mod candidates;
pub(crate) mod csa;
pub(crate) mod error;
pub(crate) mod japanese;
pub(crate) mod packed;
pub mod western;
pub(crate) mod xboard;

pub use self::error::{ParseMoveError, ResolveError, SpellError};

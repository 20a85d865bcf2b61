//! One move of standard shogi as a number: the 16-bit codes and dlshogi's policy labels.

mod codes;
mod policy;

pub use self::codes::{Choice, MoveCode};
pub use self::policy::PolicyLabel;

//! Our NNUE: a small network in integers that evaluates standard shogi.
//!
//! Each side has an accumulator: the sum of one row of weights for each of its [`inputs`]. Both are
//! clipped and squared (SCReLU), and pass through one hidden layer. The first number of each sum also goes straight to
//! the output, which keeps material linear in positions that training never saw.

pub mod file;
mod inference;
pub mod inputs;
pub mod kernels;
pub mod policy;
pub mod weights;

pub use self::inference::OwnInference;

//! Networks in YaneuraOu's `nn.bin` format, with K-P or HalfKP inputs.
//!
//! The two accumulators are clipped to bytes, and pass through two hidden layers and an output
//! layer with 8-bit weights. The arithmetic is YaneuraOu's, bit for bit.

mod features;
mod file;
mod inference;
mod kernels;
mod shape;

pub use self::file::read;
pub use self::inference::NnBinInference;
use self::kernels::{Block, Layer};
use self::shape::Shape;

/// The weights of an `nn.bin`.
#[derive(PartialEq, Eq)]
pub struct NnBin {
    shape: Shape,
    bias: Vec<Block>,
    /// The row of each input, one after another.
    rows: Vec<Block>,
    hidden: [Layer; 2],
    output_bias: i32,
    output_weights: Vec<i8>,
}

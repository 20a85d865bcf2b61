//! Reading an `nn.bin`: a version, a hash, a description, and then each layer's biases and weights.
//!
//! Trainers often write a fixed description and fixed hashes, so the file's size decides its shape.

use std::array::from_fn;
use std::io::Read;

use super::NnBin;
use super::kernels::{BLOCK, Block, Layer};
use super::shape::{self, Shape};
use crate::evaluation::error::NetworkError;

const VERSION: u32 = 0x7AF3_2F16;
const HEADER: usize = 12;
const MAX_DESCRIPTION: usize = 1 << 16;
/// A feature set's name is clipped to this many characters in an error.
const MAX_NAME: usize = 40;

/// Words of a description that mean other arithmetic, and the name of that kind of network.
const UNSUPPORTED: [(&str, &str); 5] = [
    ("SFNN", "SFNN"),
    ("LayerStack", "SFNN"),
    ("SCReLU", "SCReLU"),
    ("SqrClippedReLU", "SCReLU"),
    ("Pairwise", "Pairwise"),
];

/// Reads the file whose first megabyte is `bytes`, and whose remainder is `rest`.
pub fn read(mut bytes: Vec<u8>, rest: impl Read) -> Result<NnBin, NetworkError> {
    let description = description(&bytes)?;
    let start = HEADER + description.len();
    let description = String::from_utf8_lossy(description).into_owned();
    if let Some((_, name)) = UNSUPPORTED.iter().find(|(word, _)| description.contains(word)) {
        return Err(NetworkError::Unsupported((*name).into()));
    }
    rest.take(Shape::MAX_BYTES as u64).read_to_end(&mut bytes)?;

    let (body, described) = (&bytes[start..], Shape::described(&description));
    if let Some(shape) =
        described.into_iter().chain(shape::KNOWN).find(|it| it.bytes() == body.len())
    {
        return Ok(weights(shape, body));
    }
    let name = shape::feature_name(&description).map(|it| it.trim_end_matches("(Friend)"));
    Err(match (described, name) {
        (Some(shape), _) if body.len() < shape.bytes() => NetworkError::Truncated(bytes.len()),
        (None, Some(name)) if !matches!(name, "" | "K+P" | "HalfKP") => NetworkError::Unsupported(
            name.chars().filter(char::is_ascii_graphic).take(MAX_NAME).collect(),
        ),
        _ => NetworkError::UnknownShape,
    })
}

/// Checks the header, and gives the description after it.
fn description(bytes: &[u8]) -> Result<&[u8], NetworkError> {
    let word = |index: usize| bytes.as_chunks().0.get(index).copied().map(u32::from_le_bytes);
    let unsupported = |name: &str| Err(NetworkError::Unsupported(name.into()));
    match word(0) {
        Some(VERSION) => {}
        Some(0x7AF3_2F20) => return unsupported("Stockfish's"),
        Some(other) if other >> 8 == VERSION >> 8 => {
            return unsupported(&format!("version {other:#X}"));
        }
        // An ONNX model starts with protobuf's tags for its version and its producer.
        _ if matches!(bytes, [0x08, _, 0x12, ..]) => return unsupported("ONNX"),
        _ => return Err(NetworkError::NotANetwork),
    }
    let truncated = || NetworkError::Truncated(bytes.len());
    let length = word(2).ok_or_else(truncated)? as usize;
    if length > MAX_DESCRIPTION {
        return Err(NetworkError::NotANetwork);
    }
    bytes.get(HEADER..HEADER + length).ok_or_else(truncated)
}

/// `body` has exactly the size of `shape`.
fn weights(shape: Shape, body: &[u8]) -> NnBin {
    let Shape { features, width, hidden: [first, second] } = shape;
    let mut body = Numbers(body);
    let _hash = body.take(4);
    let (bias, rows) = (body.blocks(width), body.blocks(width * features.count()));
    let _hash = body.take(4);
    let hidden = [(2 * width, first), (first, second)].map(|(inputs, outputs)| {
        let biases = body.biases(outputs);
        Layer::new(biases, &body.weights(outputs * inputs.next_multiple_of(32)))
    });
    let output_bias = body.biases(1)[0];
    NnBin { shape, bias, rows, hidden, output_bias, output_weights: body.weights(second) }
}

/// Little-endian numbers that have not been read yet.
struct Numbers<'a>(&'a [u8]);

impl<'a> Numbers<'a> {
    fn take(&mut self, bytes: usize) -> &'a [u8] {
        let taken;
        (taken, self.0) = self.0.split_at(bytes);
        taken
    }

    fn blocks(&mut self, numbers: usize) -> Vec<Block> {
        let blocks = self.take(2 * numbers).as_chunks().0.as_chunks::<BLOCK>().0;
        blocks.iter().map(|pairs| Block(from_fn(|lane| i16::from_le_bytes(pairs[lane])))).collect()
    }

    fn biases(&mut self, count: usize) -> Vec<i32> {
        self.take(4 * count).as_chunks().0.iter().copied().map(i32::from_le_bytes).collect()
    }

    fn weights(&mut self, count: usize) -> Vec<i8> {
        self.take(count).iter().map(|&byte| byte as i8).collect()
    }
}

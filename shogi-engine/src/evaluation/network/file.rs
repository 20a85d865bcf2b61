//! A network as bytes: a signature, a version, the weights, and a CRC-32 of all that goes before.
//!
//! Numbers are little-endian, and the weights come in the order of the fields of [`Weights`].

use std::io::{self, Read};

use super::weights::{HIDDEN, WIDTH, Weights};
use super::{inputs, policy};

const SIGNATURE: &[u8; 8] = b"SHOGINET";
/// A version fixes the inputs, the shape and the scales.
const VERSION: u32 = 1;
const HEADER: usize = SIGNATURE.len() + 4;
const SHORTS: usize = inputs::COUNT * WIDTH + 2 * WIDTH * HIDDEN + 3 * HIDDEN + policy::COUNT;
const LENGTH: usize = HEADER + 2 * SHORTS + 4;

/// Why a file is not a usable [`Network`](crate::Network).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// The reader failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is something else, such as another engine's network.
    #[error("not a network for this engine: it does not start with SHOGINET")]
    NotANetwork,
    /// The file has this version, which is from a later release.
    #[error("the network has version {0}, and this engine reads version {VERSION}")]
    UnknownVersion(u32),
    /// The file ends after this many bytes.
    #[error("the network is cut short: it has {0} of its {LENGTH} bytes")]
    Truncated(usize),
    /// The file goes on after the network.
    #[error("the network is damaged: it goes on past its {LENGTH} bytes")]
    TooLong,
    /// The contents do not match their checksum.
    #[error("the network is damaged: its checksum does not match")]
    Checksum,
}

pub fn read(file: impl Read) -> Result<Weights, NetworkError> {
    let mut bytes = Vec::with_capacity(LENGTH + 1);
    file.take(LENGTH as u64 + 1).read_to_end(&mut bytes)?;
    let rest = bytes.strip_prefix(SIGNATURE).ok_or(NetworkError::NotANetwork)?;
    let truncated = NetworkError::Truncated(bytes.len());
    match rest.first_chunk().copied().map(u32::from_le_bytes) {
        Some(version) if version != VERSION => return Err(NetworkError::UnknownVersion(version)),
        _ if bytes.len() < LENGTH => return Err(truncated),
        _ if bytes.len() > LENGTH => return Err(NetworkError::TooLong),
        _ => {}
    }
    let (contents, checksum) = bytes.split_at(LENGTH - 4);
    if crc32fast::hash(contents).to_le_bytes() != checksum {
        return Err(NetworkError::Checksum);
    }

    let mut rest = &contents[HEADER..];
    let mut weights = Weights::zero();
    for row in &mut weights.rows {
        fill(&mut row.0, &mut rest, i16::from_le_bytes);
    }
    for dense in weights.dense.iter_mut() {
        fill(&mut dense.0, &mut rest, i16::from_le_bytes);
    }
    fill(&mut weights.biases, &mut rest, i32::from_le_bytes);
    fill(&mut weights.outputs, &mut rest, i16::from_le_bytes);
    fill(&mut weights.policy, &mut rest, i16::from_le_bytes);
    Ok(weights)
}

/// Takes `numbers` off the front of `bytes`.
fn fill<T, const N: usize>(numbers: &mut [T], bytes: &mut &[u8], decode: impl Fn([u8; N]) -> T) {
    let (taken, rest) = bytes.split_at(N * numbers.len());
    for (number, &chunk) in numbers.iter_mut().zip(taken.as_chunks().0) {
        *number = decode(chunk);
    }
    *bytes = rest;
}

#[cfg(any(test, feature = "tuning"))]
pub fn write(weights: &Weights) -> Vec<u8> {
    let mut bytes = SIGNATURE.to_vec();
    bytes.extend(VERSION.to_le_bytes());
    bytes.extend(weights.rows.iter().flat_map(|row| row.0).flat_map(i16::to_le_bytes));
    bytes.extend(weights.dense.iter().flat_map(|dense| dense.0).flat_map(i16::to_le_bytes));
    bytes.extend(weights.biases.into_iter().flat_map(i32::to_le_bytes));
    bytes.extend(weights.outputs.into_iter().flat_map(i16::to_le_bytes));
    bytes.extend(weights.policy.iter().copied().flat_map(i16::to_le_bytes));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

#[test]
fn the_built_in_file_is_written_back_as_it_was_and_is_at_most_two_megabytes() {
    let file = &include_bytes!("built_in.nnue")[..];
    assert!(write(&read(file).unwrap()) == file);
    assert!(file.len() <= 2_000_000);
}

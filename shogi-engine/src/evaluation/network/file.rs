//! A network as bytes: a signature, a version, the weights, and a CRC-32 of all that goes before.
//!
//! Numbers are little-endian, and the weights come in the order of the fields of [`Weights`].

use std::cmp::Ordering;
use std::sync::{Arc, LazyLock};

use super::inputs;
use super::policy::{UNITS, details, linear};
use super::weights::{HIDDEN, WIDTH, Weights};
use crate::evaluation::error::NetworkError;

const HEADER: usize = 8 + 4;

/// The file of the network for one game.
pub struct Format {
    pub signature: &'static [u8; 8],
    /// From version 1 on.
    pub versions: &'static [Version],
}

/// What a file of one version holds.
#[derive(Clone, Copy)]
pub struct Version {
    /// A later version only adds inputs, so an earlier file is read with zeros for them.
    pub inputs: usize,
    /// The weights of the policy's linear model, of which the same holds.
    pub policy: usize,
    /// The rows of the policy's reranker.
    pub reranker: usize,
}

pub const STANDARD: Format = Format {
    signature: b"SHOGINET",
    versions: &[
        Version { inputs: inputs::CONTESTED.start, policy: linear::CAPTURE.start, reranker: 0 },
        Version { inputs: inputs::COUNT, policy: linear::CAPTURE.start, reranker: 0 },
        Version { inputs: inputs::COUNT, policy: linear::COUNT, reranker: details::COUNT },
    ],
};

impl Weights {
    /// The weights that come with the engine.
    pub fn built_in() -> Arc<Weights> {
        static BUILT_IN: LazyLock<Arc<Weights>> = LazyLock::new(|| {
            let weights = STANDARD.read(include_bytes!("built_in.nnue"));
            let weights = weights.ok().filter(|it| !it.reranker.is_empty());
            Arc::new(weights.expect("the built-in file is whole, and of the latest version"))
        });
        BUILT_IN.clone()
    }

    /// Gives a network from before version 3 the parts of the built-in policy that it lacks.
    pub(crate) fn complete_policy(&mut self) {
        if self.reranker.is_empty() {
            let (built_in, start) = (Weights::built_in(), linear::CAPTURE.start);
            self.policy[start..].copy_from_slice(&built_in.policy[start..]);
            self.reranker.clone_from(&built_in.reranker);
        }
    }
}

impl Format {
    /// The bytes in a file of the latest version, which is the longest.
    pub fn max_length(&self) -> usize {
        self.length(self.latest())
    }

    fn latest(&self) -> Version {
        self.versions[self.versions.len() - 1]
    }

    fn length(&self, Version { inputs, policy, reranker }: Version) -> usize {
        let shorts = inputs * WIDTH + 2 * WIDTH * HIDDEN + 3 * HIDDEN + policy;
        HEADER + 2 * shorts + reranker * UNITS + 4
    }

    pub fn read(&self, bytes: &[u8]) -> Result<Weights, NetworkError> {
        let rest = bytes.strip_prefix(self.signature).ok_or(NetworkError::NotANetwork)?;
        let number = rest.first_chunk().ok_or(NetworkError::Truncated(bytes.len()))?;
        let number = u32::from_le_bytes(*number);
        let &version = (self.versions.get((number as usize).wrapping_sub(1)))
            .ok_or(NetworkError::UnknownVersion(number))?;
        match bytes.len().cmp(&self.length(version)) {
            Ordering::Less => return Err(NetworkError::Truncated(bytes.len())),
            Ordering::Greater => return Err(NetworkError::TooLong),
            Ordering::Equal => {}
        }
        let (contents, checksum) = bytes.split_at(bytes.len() - 4);
        if crc32fast::hash(contents).to_le_bytes() != checksum {
            return Err(NetworkError::Checksum);
        }

        let mut rest = &contents[HEADER..];
        let mut weights = Weights::zero(self.latest().inputs, self.latest().policy);
        for row in &mut weights.rows[..version.inputs] {
            fill(&mut row.0, &mut rest, i16::from_le_bytes);
        }
        for dense in weights.dense.iter_mut() {
            fill(&mut dense.0, &mut rest, i16::from_le_bytes);
        }
        fill(&mut weights.biases, &mut rest, i32::from_le_bytes);
        fill(&mut weights.outputs, &mut rest, i16::from_le_bytes);
        fill(&mut weights.policy[..version.policy], &mut rest, i16::from_le_bytes);
        weights.reranker.resize(version.reranker, [0; UNITS]);
        fill(weights.reranker.as_flattened_mut(), &mut rest, i8::from_le_bytes);
        Ok(weights)
    }

    #[cfg(any(test, feature = "tuning"))]
    pub fn write(&self, weights: &Weights) -> Vec<u8> {
        assert_eq!(weights.reranker.len(), self.latest().reranker, "the reranker is not whole");
        let mut bytes = self.signature.to_vec();
        bytes.extend((self.versions.len() as u32).to_le_bytes());
        bytes.extend(weights.rows.iter().flat_map(|row| row.0).flat_map(i16::to_le_bytes));
        bytes.extend(weights.dense.iter().flat_map(|dense| dense.0).flat_map(i16::to_le_bytes));
        bytes.extend(weights.biases.into_iter().flat_map(i32::to_le_bytes));
        bytes.extend(weights.outputs.into_iter().flat_map(i16::to_le_bytes));
        bytes.extend(weights.policy.iter().copied().flat_map(i16::to_le_bytes));
        bytes.extend(weights.reranker.as_flattened().iter().copied().flat_map(i8::to_le_bytes));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

/// Takes `numbers` off the front of `bytes`.
fn fill<T, const N: usize>(numbers: &mut [T], bytes: &mut &[u8], decode: impl Fn([u8; N]) -> T) {
    let (taken, rest) = bytes.split_at(N * numbers.len());
    for (number, &chunk) in numbers.iter_mut().zip(taken.as_chunks().0) {
        *number = decode(chunk);
    }
    *bytes = rest;
}

#[test]
fn the_built_in_file_is_written_back_as_it_was_and_is_at_most_four_megabytes() {
    let file = &include_bytes!("built_in.nnue")[..];
    assert!(STANDARD.write(&STANDARD.read(file).unwrap()) == file);
    assert!(file.len() <= 4_000_000);
}

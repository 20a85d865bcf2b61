//! `Network`: a network of either kind, as users load it.

use std::fmt;
use std::io::Read;
use std::num::NonZeroU8;
use std::sync::Arc;

use shogi_core::Position;
use shogi_core::raw::Board;

use super::NetworkError;
use super::network::OwnInference;
use super::network::file::STANDARD;
use super::network::policy::Policy;
use super::network::weights::Weights;
use super::nn_bin::{self, NnBin, NnBinInference};
use super::standard::Inference;
use crate::boards::standard::AttackMap;

const DEFAULT_SCALE: NonZeroU8 = NonZeroU8::new(16).unwrap();

/// The first bytes of the archives in which networks are published.
const ARCHIVES: [(&[u8], &str); 4] =
    [(b"PK\x03\x04", "zip"), (b"7z\xbc\xaf", "7z"), (b"\x1f\x8b", "gzip"), (b"\xfd7zXZ", "xz")];

/// The neural network (NNUE) that evaluates positions of standard shogi: one of ours, or an
/// `nn.bin` in YaneuraOu's format. Clones share its weights.
///
/// ```
/// use shogi_core::Position;
/// use shogi_engine::Network;
///
/// let rook_up: Position = "lnsgkgsnl/7b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b R 1".parse()?;
/// assert!(Network::built_in().evaluate(&rook_up) > 1000);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("NNUE", "nn.bin", "HalfKP"))]
#[derive(Clone, PartialEq, Eq)]
pub struct Network {
    /// With an `nn.bin`, these still order the moves, and evaluate the positions that it cannot.
    own: Arc<Weights>,
    nn_bin: Option<Arc<NnBin>>,
    scale: NonZeroU8,
}

impl Network {
    /// The network that comes with the engine. It has learnt from the engine's own games alone.
    pub fn built_in() -> Network {
        Network { own: Weights::built_in(), nn_bin: None, scale: DEFAULT_SCALE }
    }

    /// Reads a file that `shogi-train` wrote, or an `nn.bin` with K-P or HalfKP inputs. Give it to
    /// an engine in [`Options::network`](crate::Options::network).
    ///
    /// An `nn.bin` cannot evaluate a position that lacks a king or has more pieces of a kind than
    /// one set. The built-in network evaluates those.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is damaged, or is another kind of file.
    pub fn read(mut file: impl Read) -> Result<Network, NetworkError> {
        let mut bytes = Vec::new();
        file.by_ref().take(STANDARD.max_length() as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.starts_with(STANDARD.signature) {
            let mut own = STANDARD.read(&bytes)?;
            own.complete_policy();
            return Ok(Network { own: Arc::new(own), nn_bin: None, scale: DEFAULT_SCALE });
        }
        if let Some((_, name)) = ARCHIVES.iter().find(|(start, _)| bytes.starts_with(start)) {
            return Err(NetworkError::Archive(name));
        }
        let nn_bin = Some(Arc::new(nn_bin::read(bytes, file)?));
        Ok(Network { nn_bin, ..Network::built_in() })
    }

    /// Sets the number by which an `nn.bin`'s output is divided. The file does not hold it: the
    /// default is 16, and a network's author says if it needs another. Our own networks ignore it.
    #[doc(alias = "FV_SCALE")]
    #[must_use]
    pub fn with_scale(self, scale: NonZeroU8) -> Network {
        Network { scale, ..self }
    }

    /// Whether it was read from an `nn.bin`.
    pub fn is_nn_bin(&self) -> bool {
        self.nn_bin.is_some()
    }

    /// The static evaluation, in centipawns for the side to move. It is meant for quiet positions,
    /// and knows nothing of checks or mates. The result is the same on every machine.
    pub fn evaluate(&self, position: &Position) -> i32 {
        let (board, maps) = (position.board(), AttackMap::of_both(position.board()));
        match self.nn_bin_inference(board) {
            Some(mut inference) => inference.centipawns(board, &maps),
            None => OwnInference::new(&self.own, board).centipawns(board, &maps),
        }
    }

    /// The same evaluation in an `nn.bin`'s own units, in which a pawn is 90, exactly as
    /// YaneuraOu computes it. It is `None` if this is no `nn.bin`, or if it cannot evaluate the position.
    pub fn nn_bin_value(&self, position: &Position) -> Option<i32> {
        Some(self.nn_bin_inference(position.board())?.value(position.board()))
    }

    pub(crate) fn own_inference(&self, root: &Board) -> OwnInference<'_> {
        OwnInference::new(&self.own, root).with_cache()
    }

    pub(crate) fn nn_bin_inference(&self, root: &Board) -> Option<NnBinInference<'_>> {
        NnBinInference::new(self.nn_bin.as_deref()?, self.scale, root)
    }

    pub(crate) fn policy(&self) -> Policy<'_> {
        Policy { linear: &self.own.policy, reranker: &self.own.reranker }
    }
}

#[cfg(feature = "tuning")]
#[doc(hidden)]
impl Network {
    pub fn from_weights(weights: Weights) -> Network {
        Network { own: Arc::new(weights), nn_bin: None, scale: DEFAULT_SCALE }
    }

    pub fn weights(&self) -> &Weights {
        &self.own
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        STANDARD.write(&self.own)
    }
}

impl Default for Network {
    fn default() -> Network {
        Network::built_in()
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").finish_non_exhaustive()
    }
}

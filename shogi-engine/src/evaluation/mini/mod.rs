//! The network that evaluates mini shogi. It has the standard network's layers, and its own inputs.

pub mod inputs;

use std::sync::{Arc, LazyLock};

use shogi_core::Rules;

use super::NetworkError;
use super::network::file::Format;
use super::network::kernels::Kernel;
use super::network::weights::{Row, Weights};
use crate::boards::variant::AttackMap;

pub const FORMAT: Format = Format { signature: b"MINI_NET", inputs: inputs::COUNT, policy: 0 };

/// A network for the rules of the built-in variant `mini`.
#[derive(Clone)]
#[allow(missing_debug_implementations, reason = "it is public for the trainer alone")]
pub struct MiniNetwork {
    pub(crate) weights: Arc<Weights>,
    kernel: Kernel,
}

impl MiniNetwork {
    /// The network that comes with the engine.
    pub fn built_in() -> MiniNetwork {
        static BUILT_IN: LazyLock<MiniNetwork> = LazyLock::new(|| {
            MiniNetwork::read(include_bytes!("built_in.nnue")).expect("the built-in file is whole")
        });
        BUILT_IN.clone()
    }

    /// Reads a file that `shogi-train` wrote.
    pub fn read(bytes: &[u8]) -> Result<MiniNetwork, NetworkError> {
        FORMAT.read(bytes).map(MiniNetwork::from_weights)
    }

    /// There must be a row of weights for each input.
    pub fn from_weights(weights: Weights) -> MiniNetwork {
        MiniNetwork { weights: Arc::new(weights), kernel: Kernel::best() }
    }

    /// Centipawns for the side to move, or `None` if a side has no king.
    pub(crate) fn evaluate(&self, map: &AttackMap<'_>) -> Option<i32> {
        let (us, mut sums) = (map.position.side_to_move(), [Row::ZERO; 2]);
        for (sum, side) in sums.iter_mut().zip([us, !us]) {
            let inputs = inputs::list(map, side)?;
            self.kernel.combine(&self.weights.rows, &Row::ZERO, &inputs, &[], sum);
        }
        Some(self.weights.output(&sums, &self.kernel.propagate(&sums, &self.weights.dense)))
    }
}

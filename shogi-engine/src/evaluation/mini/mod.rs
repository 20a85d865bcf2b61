//! The network that evaluates mini shogi. It has the standard network's layers, and its own inputs.

pub mod inputs;

use std::sync::{Arc, LazyLock};

use shogi_core::raw::accelerated;

use super::NetworkError;
use super::network::file::{Format, Version};
use super::network::inputs::Sum;
use super::network::kernels::Kernel;
use super::network::weights::{Row, Weights};
use crate::boards::variant::AttackMap;

pub const FORMAT: Format = Format {
    signature: b"MINI_NET",
    versions: &[Version { inputs: inputs::COUNT, policy: 0, reranker: 0 }],
};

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
        let empty = || Sum { rows: &self.weights.rows, total: Row::ZERO, cache: None };
        let sums = accelerated(
            #[inline(always)]
            || inputs::list(map, empty),
        )?;
        let sums = sums.map(|sum| sum.total);
        Some(self.weights.output(&sums, &self.kernel.propagate(&sums, &self.weights.dense)))
    }
}

#[test]
fn it_counts_material_sees_a_mirror_image_alike_and_needs_both_kings() {
    use shogi_variants::{AnyPosition, Variant};

    let (network, mini) = (MiniNetwork::built_in(), Variant::mini());
    let evaluate = |sfen| {
        let Ok(AnyPosition::Variant(position)) = mini.position(sfen) else { panic!("{sfen}") };
        network
            .evaluate(&AttackMap::new(&position, &crate::boards::variant::PieceValues::new(&mini)))
    };
    assert!(evaluate("rbsgk/4p/5/P4/KGSBR b - 1").unwrap().abs() < 300);
    assert!(evaluate("1bsgk/4p/5/P4/KGSBR b R 1").unwrap() > 600);
    assert!(evaluate("1bsgk/4p/5/P4/KGSBR w R 1").unwrap() < -600);
    assert_eq!(evaluate("1bsgk/4p/5/P4/KGSBR b R 1"), evaluate("kgsb1/p4/5/4P/RBSGK b R 1"));
    assert!(evaluate("4k/5/5/5/K4 b 2G2P 1").is_some());
    assert_eq!(evaluate("4k/5/5/5/5 b G 1"), None);
}

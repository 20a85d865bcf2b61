//! The network that evaluates mini shogi. It has the standard network's layers, and its own inputs
//! and [`policy`].

pub mod inputs;
pub mod policy;
mod view;

use std::sync::{Arc, LazyLock};

use shogi_core::raw::accelerated;

use self::policy::PolicyInputs;
use super::NetworkError;
use super::network::file::{Format, Version};
use super::network::inputs::Sum;
use super::network::kernels::Kernel;
use super::network::policy::UNITS;
use super::network::policy::reranker::rerank;
use super::network::weights::{Row, Weights};
use super::{Evaluation, Evaluator, Scored};
use crate::boards::mini::{AttackMap, MiniBoard, MiniMove, mate_in_one};

pub const FORMAT: Format = Format {
    signature: b"MINI_NET",
    versions: &[Version {
        inputs: inputs::COUNT,
        policy: 0,
        reranker: policy::COUNT * policy::UNITS / UNITS,
    }],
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
}

impl Evaluator<MiniBoard> for &MiniNetwork {
    const HAS_POLICY: bool = true;

    fn push(&mut self, _: &MiniBoard, _: MiniMove) {}

    fn pop(&mut self) {}

    fn evaluate(&mut self, board: &mut MiniBoard) -> Evaluation<MiniMove> {
        let MiniNetwork { weights, kernel } = *self;
        let rows = &weights.rows[..inputs::COUNT];
        accelerated(
            #[inline(always)]
            || {
                let map = AttackMap::new(board);
                let mut sums = [Row::ZERO; 2];
                for (turn, total) in sums.iter_mut().enumerate() {
                    let mut sum = Sum { rows, total: Row::ZERO, cache: None };
                    inputs::list(board, &map, turn, &mut sum);
                    *total = sum.total;
                }
                let static_eval = weights.output(&sums, &kernel.propagate(&sums, &weights.dense));
                Evaluation { static_eval, mate: mate_in_one::find(board, &map) }
            },
        )
    }

    fn rank(
        &self,
        board: &MiniBoard,
        _: i32,
        moves: &mut [Scored<MiniMove>],
        history: impl Fn(MiniMove) -> i32,
    ) -> usize {
        let rows = &self.weights.reranker.as_flattened().as_chunks::<{ policy::UNITS }>().0
            [..policy::COUNT];
        accelerated(
            #[inline(always)]
            || {
                moves.iter_mut().for_each(|it| it.score = history(it.mv));
                rerank(&PolicyInputs::new(board), rows, moves);
            },
        );
        moves.len()
    }
}

#[cfg(test)]
mod tests {
    use shogi_variants::{AnyPosition, Variant};

    use super::{Evaluator, MiniBoard, MiniMove, MiniNetwork, Scored};
    use crate::evaluation::POLICY_UNIT;

    fn board(sfen: &str) -> MiniBoard {
        let Ok(AnyPosition::Variant(position)) = Variant::mini().position(sfen) else {
            panic!("{sfen}")
        };
        MiniBoard::new(&position).unwrap()
    }

    #[test]
    fn it_counts_material_and_sees_a_mirror_image_alike() {
        let evaluate = |sfen| (&MiniNetwork::built_in()).evaluate(&mut board(sfen)).static_eval;
        assert!(evaluate("rbsgk/4p/5/P4/KGSBR b - 1").abs() < 300);
        assert!(evaluate("1bsgk/4p/5/P4/KGSBR b R 1") > 600);
        assert!(evaluate("1bsgk/4p/5/P4/KGSBR w R 1") < -600);
        assert_eq!(evaluate("1bsgk/4p/5/P4/KGSBR b R 1"), evaluate("kgsb1/p4/5/4P/RBSGK b R 1"));
    }

    #[test]
    fn the_policy_prefers_a_developing_move_to_giving_away_the_rook_and_sees_a_mirror_image_alike()
    {
        let scores = |sfen, moves: [&str; 2]| {
            let unscored =
                |mv: &str| Scored { mv: MiniMove::import(mv.parse().unwrap()).unwrap(), score: 0 };
            let mut moves = moves.map(unscored);
            (&MiniNetwork::built_in()).rank(&board(sfen), 0, &mut moves, |_| 0);
            moves.map(|it| it.score)
        };
        let [good, bad] = scores("rbsgk/4p/5/P4/KGSBR b - 1", ["3e4d", "1e1c"]);
        assert!(good > bad + POLICY_UNIT, "{good} {bad}");
        assert_eq!(scores("kgsbr/p4/5/4P/RBSGK b - 1", ["3e2d", "5e5c"]), [good, bad]);
    }
}

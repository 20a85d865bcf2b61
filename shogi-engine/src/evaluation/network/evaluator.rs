//! The network as the search's evaluator.

use shogi_core::raw::{PackedMove, accelerated};

use super::accumulators::Accumulators;
use super::{Network, policy};
use crate::boards::standard::{AttackMap, StandardBoard, mate_in_one};
use crate::evaluation::{Evaluation, Evaluator, POLICY_UNIT, Scored};

#[derive(Clone)]
pub struct NetworkEvaluator<'a> {
    network: &'a Network,
    accumulators: Accumulators<'a>,
}

impl<'a> NetworkEvaluator<'a> {
    pub fn new(network: &'a Network) -> NetworkEvaluator<'a> {
        NetworkEvaluator { network, accumulators: Accumulators::new(network) }
    }
}

impl Evaluator<StandardBoard> for NetworkEvaluator<'_> {
    const HAS_POLICY: bool = true;

    #[inline]
    fn push(&mut self, board: &StandardBoard, mv: PackedMove) {
        self.accumulators.push(&board.board, mv);
    }

    #[inline]
    fn pop(&mut self) {
        self.accumulators.pop();
    }

    fn evaluate(
        &mut self,
        StandardBoard { board, .. }: &mut StandardBoard,
    ) -> Evaluation<PackedMove> {
        accelerated(
            #[inline(always)]
            || {
                let attack_maps = AttackMap::of_both(board);
                let mate = mate_in_one::find(board, &attack_maps);
                Evaluation { static_eval: self.accumulators.evaluate(board, &attack_maps), mate }
            },
        )
    }

    fn add_policy(&self, board: &StandardBoard, moves: &mut [Scored<PackedMove>]) {
        accelerated(
            #[inline(always)]
            || {
                let logit = self.network.policy(&board.board);
                for Scored { mv, score } in moves {
                    *score += logit(*mv) * (POLICY_UNIT / policy::ONE);
                }
            },
        );
    }
}

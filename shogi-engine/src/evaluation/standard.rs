//! The evaluator of standard shogi: either kind of network, with our move policy.

use shogi_core::raw::{Board, PackedMove, accelerated};

use super::network::policy::{self, PolicyInputs};
use super::{Evaluation, Evaluator, POLICY_UNIT, Scored};
use crate::boards::standard::{AttackMap, StandardBoard, mate_in_one};

/// A network with its accumulators.
pub trait Inference: Clone + Send {
    /// Notes that `mv` is about to be made on `board`.
    fn push(&mut self, board: &Board, mv: PackedMove);
    /// Notes that the last move was taken back.
    fn pop(&mut self);
    /// The static evaluation for the side to move.
    fn centipawns(&mut self, board: &Board, attack_maps: &[AttackMap; 2]) -> i32;
}

/// A remembered key with the attack maps of its position.
type KnownMaps = Option<(u64, [AttackMap; 2])>;

#[derive(Clone)]
pub struct StandardEvaluator<'a, I> {
    inference: I,
    policy: &'a [i16],
    /// The maps that the evaluation made at each ply of the line, which the policy uses again.
    maps: Vec<KnownMaps>,
    ply: usize,
}

impl<'a, I> StandardEvaluator<'a, I> {
    pub fn new(inference: I, policy: &'a [i16]) -> StandardEvaluator<'a, I> {
        StandardEvaluator { inference, policy, maps: vec![None], ply: 0 }
    }
}

impl<I: Inference> Evaluator<StandardBoard> for StandardEvaluator<'_, I> {
    const HAS_POLICY: bool = true;

    #[inline]
    fn push(&mut self, board: &StandardBoard, mv: PackedMove) {
        self.inference.push(&board.board, mv);
        self.ply += 1;
        if self.ply == self.maps.len() {
            self.maps.push(None);
        }
    }

    #[inline]
    fn pop(&mut self) {
        self.inference.pop();
        self.ply -= 1;
    }

    fn evaluate(
        &mut self,
        StandardBoard { board, .. }: &mut StandardBoard,
    ) -> Evaluation<PackedMove> {
        accelerated(
            #[inline(always)]
            || {
                let (_, maps) =
                    self.maps[self.ply].insert((board.key(), AttackMap::of_both(board)));
                let mate = mate_in_one::find(board, maps);
                Evaluation { static_eval: self.inference.centipawns(board, maps), mate }
            },
        )
    }

    fn add_policy(
        &self,
        StandardBoard { board, .. }: &StandardBoard,
        moves: &mut [Scored<PackedMove>],
    ) {
        accelerated(
            #[inline(always)]
            || {
                let maps = match &self.maps[self.ply] {
                    Some((key, maps)) if *key == board.key() => *maps,
                    _ => AttackMap::of_both(board),
                };
                let (inputs, weights) =
                    (PolicyInputs::new(board, &maps), &self.policy[..policy::COUNT]);
                for Scored { mv, score } in moves {
                    let mut logit = 0;
                    inputs.visit(
                        *mv,
                        #[inline(always)]
                        |index| logit += i32::from(weights[index]),
                    );
                    *score += logit * (POLICY_UNIT / policy::ONE);
                }
            },
        );
    }
}

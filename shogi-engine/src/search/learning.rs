//! What the history tables learn from the search, and the corrected evaluation that they give back.

use super::alpha_beta::{Node, NodeInfo};
use super::history::{Corrections, HistoryTables, Tried};
use super::value::MAX_EVAL;
use super::worker::Worker;
use crate::boards::{MoveFeatures, SearchBoard};
use crate::evaluation::Evaluator;

/// An ordinary quiet move costs its player this much static evaluation, since it gives up the turn.
const TURN_VALUE: i32 = 100;
const MAX_EVAL_GAIN_BONUS: i32 = 1_200;
/// A larger error of the static evaluation teaches no more than this.
const MAX_ERROR: i32 = 1_000;

impl<B: SearchBoard, E: Evaluator<B>> Worker<'_, B, E> {
    /// Gives the best move a history bonus, and the moves tried before it a malus.
    pub fn learn_best_move(
        &mut self,
        node: Node,
        info: &NodeInfo<B::Move>,
        best: B::Move,
        others: &[Tried],
    ) {
        let bonus = self.parameters.history_bonus(node.depth);
        let (features, is_noisy) = (self.board.features(best), self.board.is_noisy(best));
        if is_noisy {
            self.history.reward_noisy(features, bonus);
        } else {
            self.history.reward_quiet(features, info.continuations, bonus);
            let killers = &mut self.frame(node.ply).killers;
            if killers[0] != Some(best) {
                *killers = [Some(best), killers[0]];
            }
        }
        for other in others {
            if other.is_noisy {
                self.history.reward_noisy(other.features, -bonus);
            } else if !is_noisy {
                self.history.reward_quiet(other.features, info.continuations, -bonus);
            }
        }
    }

    /// Rewards the move with `tag`, by which the table has cut off the search of `node`.
    pub fn learn_table_cutoff(&mut self, Node { depth, ply, .. }: Node, tag: u32) {
        if let Some(mv) = self.board.resolve(tag).filter(|&mv| !self.board.is_noisy(mv)) {
            let bonus = self.parameters.history_bonus(depth);
            self.history.reward_quiet(self.board.features(mv), self.continuations(ply), bonus);
        }
    }

    /// Rewards the move that led to `node`, since no reply to it was good enough.
    pub fn learn_fail_low(&mut self, Node { depth, ply, .. }: Node) {
        if let Some(last) = self.last_quiet_move(ply) {
            let bonus = self.parameters.history_bonus(depth);
            let bonus = bonus * self.parameters.fail_low_bonus_percent / 100;
            self.history.reward_quiet(last, self.continuations(ply - 1), bonus);
        }
    }

    /// Rewards the move that led to `ply` by how much it raised the static evaluation.
    pub fn learn_eval_gain(&mut self, ply: usize, static_eval: i32) {
        if let Some((last, before)) = self.last_quiet_move(ply).zip(self.before(ply, 1).static_eval)
        {
            let bonus = self.parameters.eval_gain_bonus * (TURN_VALUE - static_eval - before);
            let bonus = bonus.clamp(-MAX_EVAL_GAIN_BONUS, MAX_EVAL_GAIN_BONUS);
            self.history.reward_butterfly(last, bonus);
        }
    }

    /// Notes that the search of `node` ended `error` above its corrected static evaluation.
    pub fn learn_eval_error(&mut self, Node { depth, ply, .. }: Node, error: i32) {
        self.history.correct(self.corrections(ply), error.clamp(-MAX_ERROR, MAX_ERROR) * depth);
    }

    /// The static evaluation at `ply`, adjusted by the correction history.
    #[inline]
    pub fn corrected(&self, raw_eval: i32, ply: usize) -> i32 {
        let correction = self.history.correction(self.corrections(ply));
        (raw_eval + correction * self.parameters.correction_weight / 4096)
            .clamp(-MAX_EVAL, MAX_EVAL)
    }

    #[inline]
    fn corrections(&self, ply: usize) -> Corrections {
        let [first, second, third] = self.board.correction_keys();
        let last_moves = u64::from(self.piece_to(ply, 1)) << 32 | u64::from(self.piece_to(ply, 2));
        HistoryTables::corrections([first, second, third, last_moves], self.board.side_to_move())
    }

    fn last_quiet_move(&self, ply: usize) -> Option<MoveFeatures> {
        self.before(ply, 1).played.filter(|it| !it.is_noisy).map(|it| it.features)
    }
}

//! Which moves are pruned, and by how much the others are reduced.

use super::alpha_beta::{Node, NodeInfo};
use super::parameters::{self as tuned, PLY};
use super::picker::{MovePicker, Quiets};
use super::worker::Worker;
use crate::boards::{MoveFeatures, SearchBoard};
use crate::evaluation::Evaluator;

/// A move about to be searched.
#[derive(Clone, Copy)]
pub struct Candidate<M> {
    pub mv: M,
    /// Its place in the order, from 1.
    pub count: i32,
    pub features: MoveFeatures,
    pub is_noisy: bool,
    pub is_losing_capture: bool,
    pub is_forcing: bool,
    pub history: i32,
    /// See [`MovePicker::surprisal`].
    pub surprisal: Option<i32>,
}

impl<B: SearchBoard, E: Evaluator<B>> Worker<'_, B, E> {
    /// Move-count pruning: no quiet move is tried after this many moves.
    #[inline]
    pub fn move_count_limit(&self, node: Node, info: &NodeInfo<B::Move>) -> i32 {
        if !E::HAS_POLICY {
            return tuned::move_count_limit_without_policy(node.depth, info.improving);
        }
        let lead = info.static_eval.map_or(0, |it| it - node.alpha);
        self.parameters.move_count_limit(node.depth, info.improving, lead)
    }

    /// Policy, futility and SEE pruning. An unlikely or futile quiet move takes the later ones with it, but for checks.
    #[inline]
    pub fn should_prune(
        &self,
        node: Node,
        info: &NodeInfo<B::Move>,
        candidate: &Candidate<B::Move>,
        picker: &mut MovePicker<B::Move>,
    ) -> bool {
        let (Node { alpha, depth, .. }, parameters) = (node, &self.parameters);
        let Candidate { mv, count, is_noisy, is_losing_capture, is_forcing, surprisal, .. } =
            *candidate;
        if is_noisy && !is_losing_capture {
            return false;
        }
        let is_unlikely = !node.is_pv()
            && !is_forcing
            && surprisal > Some(parameters.max_surprisal(depth, info.improving, is_noisy));
        if is_noisy || is_forcing {
            let threshold = parameters.noisy_see_threshold(depth, is_forcing);
            return is_unlikely || !self.board.see_at_least(mv, threshold);
        }
        let reduced = (depth - 1 - parameters.base_reduction(depth, count) / PLY).max(0);
        if is_unlikely || self.futile_value(alpha, info, reduced, surprisal).is_some() {
            picker.restrict(Quiets::Forcing);
            return true;
        }
        !self.board.see_at_least(mv, parameters.quiet_see_threshold(reduced))
    }

    /// The most that a quiet move is likely to reach in a search of `depth`, if that is not above alpha.
    #[inline]
    pub fn futile_value(
        &self,
        alpha: i32,
        info: &NodeInfo<B::Move>,
        depth: i32,
        surprisal: Option<i32>,
    ) -> Option<i32> {
        let ceiling = info.static_eval? + self.parameters.futility_margin(depth, surprisal);
        (depth <= tuned::FUTILITY_MAX_DEPTH && ceiling <= alpha).then_some(ceiling)
    }

    /// Late move reduction (LMR), in plies.
    #[inline]
    pub fn late_move_reduction(
        &self,
        node: Node,
        info: &NodeInfo<B::Move>,
        candidate: &Candidate<B::Move>,
    ) -> i32 {
        let parameters = &self.parameters;
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        let tt_captures = info.tt_move.is_some_and(|mv| self.board.is_noisy(mv));
        let many_cutoffs = self.before(node.ply + 1, 0).cutoffs >= tuned::MANY_CUTOFFS;
        let reduction = parameters.base_reduction(node.depth, candidate.count)
            + parameters.eval_reduction(info.static_eval, node.alpha)
            + parameters.surprisal_reduction(candidate.surprisal)
            + when(candidate.is_losing_capture, parameters.losing_capture_reduction)
            + when(node.is_cut_node, parameters.cut_node_reduction)
            + when(!info.improving, parameters.not_improving_reduction)
            + when(tt_captures && !candidate.is_noisy, parameters.tt_capture_reduction)
            + when(many_cutoffs, parameters.many_cutoffs_reduction)
            - when(info.was_pv, parameters.pv_relief)
            - parameters.interior_relief
            - when(candidate.is_noisy, parameters.noisy_relief)
            - when(candidate.is_forcing, parameters.forcing_relief)
            - candidate.history * PLY / parameters.history_per_ply;
        (reduction / PLY).max(0)
    }
}

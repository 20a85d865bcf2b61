//! The move loop: pruning, reductions and extensions, and the history updates that follow it.

use std::mem;

use smallvec::SmallVec;

use super::alpha_beta::{Node, NodeInfo};
use super::history::Continuations;
use super::parameters::{self as tuned, PLY};
use super::picker::MovePicker;
use super::transposition::{Bound, Entry};
use super::value::{DRAW, INFINITE, MAX_EVAL, MAX_PLY, is_decisive};
use super::worker::Worker;
use crate::boards::{MoveFeatures, SearchBoard};
use crate::evaluation::Evaluator;

/// A move about to be searched.
#[derive(Clone, Copy)]
struct Candidate<M> {
    mv: M,
    /// Its place in the order, from 1.
    count: i32,
    features: MoveFeatures,
    is_noisy: bool,
    gives_check: bool,
    history: i32,
}

/// What a search without the table's move found.
enum Singular {
    /// Search the table's move this many plies deeper: 1 if it is singular, and -1 or 0 if not.
    Extend(i32),
    /// Another move reaches beta too, so the node fails high with this value.
    MultiCut(i32),
}

impl<B: SearchBoard, E: Evaluator<B>> Worker<'_, B, E> {
    pub fn try_moves(&mut self, mut node: Node, info: &NodeInfo<B::Move>) -> i32 {
        let Node { ply, depth, beta, .. } = node;
        let is_pv = node.is_pv();
        let first_extension = match self.singular_search(node, info) {
            Singular::Extend(plies) => plies,
            Singular::MultiCut(value) => return value,
        };
        let (killers, buffer) = (self.frame(ply).killers, mem::take(&mut self.frame(ply).buffer));
        let mut picker = MovePicker::new(info.tt_move, killers, info.continuations, buffer);
        let checks = self.board.checks();
        let count_limit = if E::HAS_POLICY {
            tuned::move_count_limit(depth, info.improving)
        } else {
            tuned::move_count_limit_without_policy(depth, info.improving)
        };
        let mut tried = SmallVec::<[(MoveFeatures, bool); 32]>::new();
        let (mut best, mut best_move, mut count) = (-INFINITE, None, 0);

        while let Some(mv) = picker.next(&self.board, &self.evaluator, self.history) {
            if Some(mv) == info.excluded {
                continue;
            }
            count += 1;
            let candidate = self.describe(mv, count, &checks, info.continuations);
            // Nothing is pruned until some move is known not to lose.
            if best >= -MAX_EVAL {
                // Move-count pruning.
                if count >= count_limit {
                    picker.skip_quiets();
                }
                let is_overlooked = info.static_eval.is_some() && self.overlooks(mv);
                if is_overlooked || self.should_prune(node, info, &candidate) {
                    continue;
                }
            }
            let extension = if count == 1 && first_extension != 0 {
                first_extension
            } else {
                i32::from(self.is_safe_check(&candidate) && self.may_extend(ply))
            };
            let value = self.search_move(node, info, &candidate, extension);
            if self.stopped {
                break;
            }
            best = best.max(value);
            if value > node.alpha {
                best_move = Some(candidate);
                if is_pv {
                    self.update_pv(ply, mv);
                }
                if value >= beta {
                    break;
                }
                node.alpha = value;
            } else if tried.len() < tried.inline_size() {
                tried.push((candidate.features, candidate.is_noisy));
            }
        }
        self.frame(ply).buffer = picker.finish();
        if self.stopped {
            return DRAW;
        }
        if info.excluded.is_some() {
            return if count == 0 { node.alpha } else { best };
        }
        if let Some(winner) = best_move {
            self.update_histories(node, info.continuations, &winner, &tried);
        }
        let entry = Entry {
            tag: best_move.map_or(0, |it| self.board.tag(it.mv)),
            value: if count == 0 { self.value_without_moves(ply) } else { best },
            static_eval: info.static_eval.unwrap_or(DRAW),
            depth,
            bound: match best_move {
                Some(_) if best >= beta => Bound::Lower,
                Some(_) => Bound::Exact,
                None => Bound::Upper,
            },
            was_pv: info.was_pv,
        };
        self.store(ply, entry);
        entry.value
    }

    #[inline]
    fn describe(
        &mut self,
        mv: B::Move,
        count: i32,
        checks: &B::Checks,
        continuations: Continuations,
    ) -> Candidate<B::Move> {
        let (features, is_noisy) = (self.board.features(mv), self.board.is_noisy(mv));
        let history = if is_noisy {
            self.history.noisy(features)
        } else {
            self.history.quiet(features, continuations)
        };
        let gives_check = self.board.gives_check(checks, mv);
        Candidate { mv, count, features, is_noisy, gives_check, history }
    }

    /// Singular extension: searches all but the table's move at half depth, to see if any comes near it.
    fn singular_search(&mut self, node: Node, info: &NodeInfo<B::Move>) -> Singular {
        let Node { depth, ply, .. } = node;
        let Some(entry) = info.tt_entry.filter(|entry| {
            depth >= tuned::SINGULAR_MIN_DEPTH
                && info.tt_move.is_some()
                && info.excluded.is_none()
                && entry.depth + 3 >= depth
                && entry.bounds(entry.value)
                && !is_decisive(entry.value)
                && self.may_extend(ply)
        }) else {
            return Singular::Extend(0);
        };
        let singular_beta = entry.value - self.parameters.singular_margin_per_depth * depth;
        let others =
            Node { alpha: singular_beta - 1, beta: singular_beta, depth: (depth - 1) / 2, ..node };
        let value = self.try_moves(others, &NodeInfo { excluded: info.tt_move, ..*info });
        match value {
            _ if value < singular_beta => Singular::Extend(1),
            _ if singular_beta >= node.beta && !node.is_pv() => Singular::MultiCut(singular_beta),
            _ => Singular::Extend(-i32::from(entry.value >= node.beta)),
        }
    }

    #[inline]
    fn is_safe_check(&self, candidate: &Candidate<B::Move>) -> bool {
        candidate.gives_check && self.board.see_at_least(candidate.mv, 0)
    }

    fn may_extend(&self, ply: usize) -> bool {
        ply < (2 * self.root_depth as usize).min(MAX_PLY / 2)
    }

    /// Futility pruning and SEE pruning.
    #[inline]
    fn should_prune(
        &self,
        Node { alpha, depth, .. }: Node,
        info: &NodeInfo<B::Move>,
        candidate: &Candidate<B::Move>,
    ) -> bool {
        if candidate.is_noisy || candidate.gives_check {
            return !self
                .board
                .see_at_least(candidate.mv, -self.parameters.noisy_see_per_depth * depth);
        }
        let reduced =
            (depth - 1 - self.parameters.base_reduction(depth, candidate.count) / PLY).max(0);
        let is_futile =
            |static_eval| static_eval + self.parameters.futility_margin(reduced) <= alpha;
        (reduced <= tuned::FUTILITY_MAX_DEPTH && info.static_eval.is_some_and(is_futile))
            || !self.board.see_at_least(candidate.mv, self.parameters.quiet_see_threshold(reduced))
    }

    #[inline]
    fn search_move(
        &mut self,
        node: Node,
        info: &NodeInfo<B::Move>,
        candidate: &Candidate<B::Move>,
        extension: i32,
    ) -> i32 {
        let depth = node.depth - 1 + extension;
        if candidate.count == 1 {
            return -self.after(candidate.mv, node.ply, |it| it.search(node.child(depth)));
        }
        let reduction = self.late_move_reduction(node, info, candidate);
        self.search_late_move(node, candidate.mv, depth, reduction)
    }

    /// Late move reduction (LMR), in plies.
    #[inline]
    fn late_move_reduction(
        &self,
        node: Node,
        info: &NodeInfo<B::Move>,
        candidate: &Candidate<B::Move>,
    ) -> i32 {
        let more = i32::from(node.is_cut_node) + i32::from(!info.improving);
        let less = i32::from(info.was_pv)
            + i32::from(candidate.is_noisy)
            + i32::from(candidate.gives_check);
        let reduction = self.parameters.base_reduction(node.depth, candidate.count)
            + (more - less) * PLY
            - candidate.history * PLY / self.parameters.history_per_ply;
        (reduction / PLY).max(0)
    }

    /// Searches `mv` reduced and with a null window, and again in full if it beats alpha.
    #[inline]
    pub fn search_late_move(&mut self, node: Node, mv: B::Move, depth: i32, reduction: i32) -> i32 {
        let reduced = (depth - reduction).max(1).min(depth);
        self.after(mv, node.ply, |it| {
            let test = node.null_window().child(depth);
            let is_cut_node = test.is_cut_node || reduced < depth;
            let mut value = -it.search(Node { depth: reduced, is_cut_node, ..test });
            if value > node.alpha && reduced < depth {
                value = -it.search(test);
            }
            if value > node.alpha && node.is_pv() {
                value = -it.search(node.child(depth));
            }
            value
        })
    }

    /// Gives the best move a history bonus, and the moves tried before it a malus.
    fn update_histories(
        &mut self,
        node: Node,
        continuations: Continuations,
        winner: &Candidate<B::Move>,
        tried: &[(MoveFeatures, bool)],
    ) {
        let bonus = self.parameters.history_bonus(node.depth);
        if winner.is_noisy {
            self.history.reward_noisy(winner.features, bonus);
        } else {
            self.history.reward_quiet(winner.features, continuations, bonus);
            let killers = &mut self.frame(node.ply).killers;
            if killers[0] != Some(winner.mv) {
                *killers = [Some(winner.mv), killers[0]];
            }
        }
        for &(features, is_noisy) in tried {
            if is_noisy {
                self.history.reward_noisy(features, -bonus);
            } else if !winner.is_noisy {
                self.history.reward_quiet(features, continuations, -bonus);
            }
        }
    }
}

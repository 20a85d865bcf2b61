//! The move loop: searching each move of a node, and extending some.

use std::mem;

use smallvec::SmallVec;

use super::alpha_beta::{Node, NodeInfo};
use super::history::{Continuations, Tried};
use super::parameters::SINGULAR_MIN_DEPTH;
use super::picker::{MovePicker, Quiets};
use super::selectivity::Candidate;
use super::transposition::{Bound, Entry};
use super::value::{DRAW, INFINITE, MAX_EVAL, MAX_PLY, is_decisive};
use super::worker::Worker;
use crate::boards::SearchBoard;
use crate::evaluation::Evaluator;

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
        if self.stopped {
            return DRAW;
        }
        let (killers, buffer) = (self.frame(ply).killers, mem::take(&mut self.frame(ply).buffer));
        let mut picker =
            MovePicker::new(info.tt_move, killers, info.continuations, self.margins(depth), buffer);
        let checks = self.board.checks();
        let count_limit = self.move_count_limit(node, info);
        let mut tried = SmallVec::<[Tried; 32]>::new();
        let (mut best, mut best_move, mut count) = (-INFINITE, None, 0);
        if !is_pv
            && let Some(ceiling) = self.futile_value(node.alpha, info, depth - 1, None)
            && !is_decisive(node.alpha)
            && self.board.has_lost_without_moves()
        {
            best = ceiling;
            picker.restrict(Quiets::Forcing);
        }

        while let Some(mv) = picker
            .next(&self.board, &self.evaluator, self.history)
            .or_else(|| picker.last_resort(&self.board, best))
        {
            if Some(mv) == info.excluded {
                continue;
            }
            self.prefetch(mv);
            count += 1;
            let candidate = self.describe(mv, count, &picker, &checks, info.continuations);
            // Nothing is pruned until some move is known not to lose.
            if best >= -MAX_EVAL && Some(mv) != info.tt_move {
                // Move-count pruning.
                if count >= count_limit {
                    picker.restrict(Quiets::None);
                }
                let is_overlooked = info.static_eval.is_some() && self.overlooks(mv);
                if is_overlooked || self.should_prune(node, info, &candidate, &mut picker) {
                    continue;
                }
            }
            let extension = if count == 1 && first_extension != 0 {
                first_extension
            } else {
                i32::from(self.deserves_extension(node, &candidate) && self.may_extend(ply))
            };
            let value = self.search_move(node, info, &candidate, extension);
            if self.stopped {
                break;
            }
            best = best.max(value);
            if value > node.alpha {
                best_move = Some(mv);
                if is_pv {
                    self.update_pv(ply, mv);
                }
                if value >= beta {
                    self.frame(ply).cutoffs += 1;
                    break;
                }
                node.alpha = value;
            } else if tried.len() < tried.inline_size() {
                tried.push(Tried { features: candidate.features, is_noisy: candidate.is_noisy });
            }
        }
        self.frame(ply).buffer = picker.finish();
        if self.stopped {
            return DRAW;
        }
        if info.excluded.is_some() {
            return if best == -INFINITE { node.alpha } else { best };
        }
        match best_move {
            Some(mv) => self.learn_best_move(node, info, mv, &tried),
            None => self.learn_fail_low(node),
        }
        // A capture's gain is no error of the evaluation, and a bound shows an error only one way.
        if let Some(static_eval) = info.static_eval
            && best_move.is_none_or(|mv| !self.board.is_noisy(mv))
            && (best > static_eval) == best_move.is_some()
        {
            self.learn_eval_error(node, best - static_eval);
        }
        // A shallow search is trusted less to be far above beta. A draw stays one, as it may depend on the path.
        if best >= beta && best != DRAW && !is_decisive(best) && !is_decisive(beta) {
            best -= (best - beta) / (depth + 1);
        }
        let entry = Entry {
            tag: best_move.map_or(0, |it| self.board.tag(it)),
            value: if best == -INFINITE { self.value_without_moves(ply) } else { best },
            static_eval: info.raw_eval.unwrap_or(DRAW),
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
        &self,
        mv: B::Move,
        count: i32,
        picker: &MovePicker<B::Move>,
        checks: &B::Checks,
        continuations: Continuations,
    ) -> Candidate<B::Move> {
        let tried @ Tried { features, is_noisy } = Tried::new(&self.board, mv);
        let history = self.history.score(tried, continuations);
        let is_forcing = self.board.is_forcing(checks, mv);
        let (is_losing_capture, surprisal) =
            (is_noisy && picker.is_past_good_captures(), picker.surprisal());
        Candidate {
            mv,
            count,
            features,
            is_noisy,
            is_losing_capture,
            is_forcing,
            history,
            surprisal,
        }
    }

    /// Singular extension: searches all but the table's move at half depth, to see if any comes near it.
    fn singular_search(&mut self, node: Node, info: &NodeInfo<B::Move>) -> Singular {
        let Node { depth, ply, .. } = node;
        let Some(entry) = info.tt_entry.filter(|entry| {
            depth >= SINGULAR_MIN_DEPTH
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

    /// Whether it is a check that loses little, or the first move of a PV node and a recapture.
    #[inline]
    fn deserves_extension(&self, node: Node, candidate: &Candidate<B::Move>) -> bool {
        let Candidate { mv, count, features, is_noisy, is_forcing, .. } = *candidate;
        let last_capture = self.before(node.ply, 1).played.filter(|it| it.is_noisy);
        let recaptures =
            is_noisy && last_capture.is_some_and(|it| it.features.square == features.square);
        (recaptures && count == 1 && node.is_pv())
            || (is_forcing && self.board.see_at_least(mv, -self.parameters.extension_see_margin))
    }

    fn may_extend(&self, ply: usize) -> bool {
        ply < (2 * self.root_depth as usize).min(MAX_PLY / 2)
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

    /// Searches `mv` reduced and with a null window, and again in full if it beats alpha.
    #[inline]
    pub fn search_late_move(&mut self, node: Node, mv: B::Move, depth: i32, reduction: i32) -> i32 {
        let least = i32::from(node.ply == 0 || node.is_pv());
        let reduced = (depth - reduction).max(least).min(depth);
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
}

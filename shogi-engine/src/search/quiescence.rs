//! Playing out the captures at the end of a line, so that only calm positions are estimated.

use std::mem;

use super::parameters::{CAPTURE_MARGIN, RECAPTURES_ONLY_AFTER};
use super::picker::Picker;
use super::transposition::{Bound, Entry};
use super::value::{DRAW, INFINITE, MAX_ESTIMATE, is_decisive, win_at};
use super::worker::Worker;
use crate::boards::{Assessment, Node};

impl<N: Node> Worker<'_, N> {
    /// `overtime` counts the plies since the main search ended.
    pub fn quiescence(&mut self, mut alpha: i32, beta: i32, ply: usize, overtime: i32) -> i32 {
        let is_principal = beta - alpha > 1;
        self.frame(ply).line.clear();
        self.deepest_ply = self.deepest_ply.max(ply);
        if let Some(value) = self.settled_value(ply) {
            return value;
        }
        let (key, in_check) = (self.node.key(), self.path.in_check());
        let stored = self.probe(ply);
        if let Some(entry) = stored.filter(|entry| !is_principal && entry.settles(beta)) {
            return entry.value;
        }
        let was_principal = stored.is_some_and(|entry| entry.was_principal);
        let mut entry =
            Entry { tag: 0, value: 0, estimate: 0, depth: 0, bound: Bound::Unknown, was_principal };

        let mut best = -INFINITE;
        if !in_check {
            entry.estimate = match stored.map_or_else(|| self.assess(), |it| it.assessment()) {
                Assessment { mate: Some(mv), .. } => return self.found_mate(mv, ply),
                Assessment { estimate, .. } => estimate,
            };
            best = stored.map_or(entry.estimate, |it| it.refine(entry.estimate));
            if best >= beta {
                if stored.is_none() {
                    self.shared.table.store(key, ply, entry);
                }
                return best;
            }
            alpha = alpha.max(best);
        }

        let standing = best;
        let recapture_square = self.before(ply, 1).played.map(|mv| mv.square);
        let first = stored.and_then(|it| self.node.resolve(it.tag));
        let first = first.filter(|&mv| in_check || self.node.is_noisy(mv));
        let (context, buffer) = (self.context(ply), mem::take(&mut self.frame(ply).buffer));
        let mut picker = Picker::new(first, [None; 2], context, buffer);
        if !in_check {
            picker.skip_quiets();
        }
        let mut checks = None;
        while let Some(mv) = picker.next(&self.node, self.history) {
            if best >= -MAX_ESTIMATE && picker.is_down_to_losing_captures() {
                break;
            }
            if !in_check && self.overlooks(mv) {
                continue;
            }
            if !in_check && Some(self.node.features(mv).square) != recapture_square {
                if overtime >= RECAPTURES_ONLY_AFTER {
                    continue;
                }
                let hope = standing + self.node.gain(mv) + CAPTURE_MARGIN;
                if hope <= alpha && {
                    let checks = checks.get_or_insert_with(|| self.node.checks());
                    !self.node.gives_check(checks, mv)
                } {
                    best = best.max(hope.min(MAX_ESTIMATE));
                    continue;
                }
            }
            let value =
                -self.after(mv, ply, |it| it.quiescence(-beta, -alpha, ply + 1, overtime + 1));
            if self.stopped {
                break;
            }
            best = best.max(value);
            if value > alpha {
                (alpha, entry.tag) = (value, self.node.tag(mv));
                if is_principal {
                    self.extend_line(ply, mv);
                }
                if value >= beta {
                    break;
                }
            }
            // One quiet way out of check is enough to show that it is no mate.
            if in_check && !is_decisive(best) && !self.node.is_noisy(mv) {
                picker.skip_quiets();
            }
        }
        self.frame(ply).buffer = picker.finish();
        if self.stopped {
            return DRAW;
        }
        entry.value = best.max(-win_at(ply));
        entry.bound = if best >= beta { Bound::Lower } else { Bound::Upper };
        self.shared.table.store(key, ply, entry);
        entry.value
    }

    /// Records that `mv` mates at `ply`, and returns the value of that.
    pub fn found_mate(&mut self, mv: N::Move, ply: usize) -> i32 {
        let line = &mut self.frame(ply).line;
        line.clear();
        line.push(mv);
        win_at(ply + 1)
    }
}

//! Quiescence search: playing out the captures at the end of a line.

use std::mem;

use super::parameters::{MAX_QUIESCENCE_CAPTURES, RECAPTURES_ONLY_AFTER};
use super::picker::{MovePicker, Quiets};
use super::transposition::{Bound, Entry};
use super::value::{DRAW, INFINITE, MAX_EVAL, is_decisive, win_at};
use super::worker::Worker;
use crate::boards::SearchBoard;
use crate::evaluation::{Evaluation, Evaluator};

impl<B: SearchBoard, E: Evaluator<B>> Worker<'_, B, E> {
    /// `quiescence_ply` counts the plies since the main search ended.
    pub fn quiescence(
        &mut self,
        mut alpha: i32,
        beta: i32,
        ply: usize,
        quiescence_ply: i32,
    ) -> i32 {
        if self.stopped {
            return DRAW;
        }
        let is_pv = beta - alpha > 1;
        self.frame(ply).line.clear();
        self.selective_depth = self.selective_depth.max(ply);
        if let Some(value) = self.terminal_value(ply) {
            return value;
        }
        let (key, in_check) = (self.board.key(), self.repetitions.in_check());
        let tt_entry = self.probe(ply);
        if let Some(entry) = tt_entry.filter(|entry| !is_pv && entry.bounds(beta)) {
            return entry.value;
        }
        let was_pv = tt_entry.is_some_and(|entry| entry.was_pv);
        let mut entry = Entry { was_pv, ..Entry::unsearched(0) };

        let mut best = -INFINITE;
        if !in_check {
            entry.static_eval = match tt_entry.map_or_else(|| self.evaluate(), |it| it.evaluation())
            {
                Evaluation { mate: Some(mv), .. } => return self.found_mate(mv, ply),
                Evaluation { static_eval, .. } => static_eval,
            };
            let static_eval = self.corrected(entry.static_eval, ply);
            best = tt_entry.map_or(static_eval, |it| it.refine(static_eval));
            if best >= beta {
                if tt_entry.is_none() {
                    self.shared.table.store(key, ply, entry);
                }
                let excess = if is_decisive(beta) { 0 } else { best - beta };
                return best - excess * self.parameters.stand_pat_damping_percent / 100;
            }
            alpha = alpha.max(best);
        }

        let stand_pat = best;
        let recapture_square = self.before(ply, 1).played.map(|it| it.features.square);
        let first = tt_entry.and_then(|it| self.board.resolve(it.tag));
        let first = first.filter(|&mv| in_check || self.board.is_noisy(mv));
        let (continuations, buffer) =
            (self.continuations(ply), mem::take(&mut self.frame(ply).buffer));
        let mut picker = MovePicker::new(first, [None; 2], continuations, self.margins(0), buffer);
        if !in_check {
            picker.restrict(Quiets::None);
        }
        let (mut checks, mut searched) = (None, 0);
        while let Some(mv) = picker
            .next(&self.board, &self.evaluator, self.history)
            .or_else(|| picker.last_resort(&self.board, best))
        {
            if best >= -MAX_EVAL && picker.is_down_to_losing_captures() {
                break;
            }
            self.prefetch(mv);
            if !in_check && self.overlooks(mv) {
                continue;
            }
            if !in_check && Some(self.board.features(mv).square) != recapture_square {
                if quiescence_ply >= RECAPTURES_ONLY_AFTER || searched >= MAX_QUIESCENCE_CAPTURES {
                    continue;
                }
                let futility_value = stand_pat + self.board.gain(mv) + self.parameters.delta_margin;
                if futility_value <= alpha && {
                    let checks = checks.get_or_insert_with(|| self.board.checks());
                    !self.board.is_forcing(checks, mv)
                } {
                    best = best.max(futility_value.min(MAX_EVAL));
                    continue;
                }
            }
            searched += 1;
            let value = -self
                .after(mv, ply, |it| it.quiescence(-beta, -alpha, ply + 1, quiescence_ply + 1));
            if self.stopped {
                break;
            }
            best = best.max(value);
            if value > alpha {
                (alpha, entry.tag) = (value, self.board.tag(mv));
                if is_pv {
                    self.update_pv(ply, mv);
                }
                if value >= beta {
                    break;
                }
            }
            // One quiet way out of check is enough to show that it is no mate.
            if in_check && !is_decisive(best) && !self.board.is_noisy(mv) {
                picker.restrict(Quiets::None);
            }
        }
        self.frame(ply).buffer = picker.finish();
        if self.stopped {
            return DRAW;
        }
        entry.value = if best == -INFINITE { self.value_without_moves(ply) } else { best };
        entry.bound = if best >= beta { Bound::Lower } else { Bound::Upper };
        self.store(ply, entry);
        entry.value
    }

    /// Records that `mv` mates at `ply`, and returns the value of that.
    pub fn found_mate(&mut self, mv: B::Move, ply: usize) -> i32 {
        let line = &mut self.frame(ply).line;
        line.clear();
        line.push(mv);
        win_at(ply + 1)
    }
}

//! Trying a node's moves in turn: pruning, reducing and extending them, and learning from the result.

use std::mem;

use smallvec::SmallVec;

use super::alpha_beta::{Query, Situation};
use super::history::Context;
use super::parameters::{self as tuned, PLY};
use super::picker::Picker;
use super::transposition::{Bound, Entry};
use super::value::{DRAW, INFINITE, MAX_ESTIMATE, MAX_PLY, is_decisive, win_at};
use super::worker::Worker;
use crate::boards::{MoveFeatures, Node};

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

impl<N: Node> Worker<'_, N> {
    pub fn try_moves(&mut self, mut query: Query, situation: &Situation<N::Move>) -> i32 {
        let Query { ply, depth, beta, .. } = query;
        let is_principal = query.is_principal();
        let first_extension = match self.judge_stored_move(query, situation) {
            Ok(extension) => extension,
            Err(value) => return value,
        };
        let (killers, buffer) = (self.frame(ply).killers, mem::take(&mut self.frame(ply).buffer));
        let mut picker = Picker::new(situation.stored_move, killers, situation.context, buffer);
        let checks = self.node.checks();
        let count_limit = if N::HAS_POLICY {
            tuned::move_count_limit(depth, situation.improving)
        } else {
            tuned::blind_move_count_limit(depth, situation.improving)
        };
        let mut failures = SmallVec::<[(MoveFeatures, bool); 32]>::new();
        let (mut best, mut best_move, mut count) = (-INFINITE, None, 0);

        while let Some(mv) = picker.next(&self.node, self.history) {
            if Some(mv) == situation.excluded {
                continue;
            }
            count += 1;
            let candidate = self.describe(mv, count, &checks, situation.context);
            // Nothing is pruned until some move is known not to lose.
            if best >= -MAX_ESTIMATE {
                if count >= count_limit {
                    picker.skip_quiets();
                }
                let is_overlooked = situation.estimate.is_some() && self.overlooks(mv);
                if is_overlooked || self.is_hopeless(query, situation, &candidate) {
                    continue;
                }
            }
            let extension = if count == 1 && first_extension != 0 {
                first_extension
            } else {
                i32::from(self.is_safe_check(&candidate) && self.may_extend(ply))
            };
            let value = self.search_move(query, situation, &candidate, extension);
            if self.stopped {
                break;
            }
            best = best.max(value);
            if value > query.alpha {
                best_move = Some(candidate);
                if is_principal {
                    self.extend_line(ply, mv);
                }
                if value >= beta {
                    break;
                }
                query.alpha = value;
            } else if failures.len() < failures.inline_size() {
                failures.push((candidate.features, candidate.is_noisy));
            }
        }
        self.frame(ply).buffer = picker.finish();
        if self.stopped {
            return DRAW;
        }
        if situation.excluded.is_some() {
            return if count == 0 { query.alpha } else { best };
        }
        if let Some(winner) = best_move {
            self.learn(query, situation.context, &winner, &failures);
        }
        let entry = Entry {
            tag: best_move.map_or(0, |it| self.node.tag(it.mv)),
            value: best.max(-win_at(ply)),
            estimate: situation.estimate.unwrap_or(DRAW),
            depth,
            bound: match best_move {
                Some(_) if best >= beta => Bound::Lower,
                Some(_) => Bound::Exact,
                None => Bound::Upper,
            },
            was_principal: situation.was_principal,
        };
        self.shared.table.store(self.node.key(), ply, entry);
        entry.value
    }

    #[inline]
    fn describe(
        &mut self,
        mv: N::Move,
        count: i32,
        checks: &N::Checks,
        context: Context,
    ) -> Candidate<N::Move> {
        let (features, is_noisy) = (self.node.features(mv), self.node.is_noisy(mv));
        let history = if is_noisy {
            self.history.noisy(features)
        } else {
            self.history.quiet(features, context)
        };
        let gives_check = self.node.gives_check(checks, mv);
        Candidate { mv, count, features, is_noisy, gives_check, history }
    }

    /// Searches the other moves shallowly. If none comes near the stored one, it earns an extension.
    /// If another reaches beta too, that value is the error, and the node needs no more work.
    fn judge_stored_move(
        &mut self,
        query: Query,
        situation: &Situation<N::Move>,
    ) -> Result<i32, i32> {
        let Query { depth, ply, .. } = query;
        let Some(entry) = situation.stored.filter(|entry| {
            depth >= tuned::SINGULAR_MIN_DEPTH
                && situation.stored_move.is_some()
                && situation.excluded.is_none()
                && entry.depth + 3 >= depth
                && entry.settles(entry.value)
                && !is_decisive(entry.value)
                && self.may_extend(ply)
        }) else {
            return Ok(0);
        };
        let bar = entry.value - tuned::SINGULAR_MARGIN_PER_PLY * depth;
        let others = Query { alpha: bar - 1, beta: bar, depth: (depth - 1) / 2, ..query };
        let value =
            self.try_moves(others, &Situation { excluded: situation.stored_move, ..*situation });
        match value {
            _ if value < bar => Ok(1),
            _ if bar >= query.beta && !query.is_principal() => Err(bar),
            _ => Ok(-i32::from(entry.value >= query.beta)),
        }
    }

    #[inline]
    fn is_safe_check(&self, candidate: &Candidate<N::Move>) -> bool {
        candidate.gives_check && self.node.exchange_reaches(candidate.mv, 0)
    }

    fn may_extend(&self, ply: usize) -> bool {
        ply < (2 * self.root_depth as usize).min(MAX_PLY / 2)
    }

    /// Whether a move is so unlikely to reach alpha that it is not searched.
    #[inline]
    fn is_hopeless(
        &self,
        Query { alpha, depth, .. }: Query,
        situation: &Situation<N::Move>,
        candidate: &Candidate<N::Move>,
    ) -> bool {
        if candidate.is_noisy || candidate.gives_check {
            return !self.node.exchange_reaches(candidate.mv, tuned::forcing_exchange_floor(depth));
        }
        let reduced = (depth - 1 - tuned::base_reduction(depth, candidate.count) / PLY).max(0);
        let is_futile = |estimate| estimate + tuned::futility_margin(reduced) <= alpha;
        (reduced <= tuned::FUTILITY_MAX_DEPTH && situation.estimate.is_some_and(is_futile))
            || !self.node.exchange_reaches(candidate.mv, tuned::quiet_exchange_floor(reduced))
    }

    #[inline]
    fn search_move(
        &mut self,
        query: Query,
        situation: &Situation<N::Move>,
        candidate: &Candidate<N::Move>,
        extension: i32,
    ) -> i32 {
        let depth = query.depth - 1 + extension;
        if candidate.count == 1 {
            return -self.after(candidate.mv, query.ply, |it| it.search(query.reply(depth)));
        }
        let reduction = late_move_reduction(query, situation, candidate);
        self.search_late_move(query, candidate.mv, depth, reduction)
    }

    /// Tests cheaply whether `mv` beats alpha, and searches it in full only if it seems to.
    #[inline]
    pub fn search_late_move(
        &mut self,
        query: Query,
        mv: N::Move,
        depth: i32,
        reduction: i32,
    ) -> i32 {
        let reduced = (depth - reduction).max(1).min(depth);
        self.after(mv, query.ply, |it| {
            let test = query.narrowed().reply(depth);
            let expects_cutoff = test.expects_cutoff || reduced < depth;
            let mut value = -it.search(Query { depth: reduced, expects_cutoff, ..test });
            if value > query.alpha && reduced < depth {
                value = -it.search(test);
            }
            if value > query.alpha && query.is_principal() {
                value = -it.search(query.reply(depth));
            }
            value
        })
    }

    /// Credits the best move in the histories, and debits those tried in vain.
    fn learn(
        &mut self,
        query: Query,
        context: Context,
        winner: &Candidate<N::Move>,
        failures: &[(MoveFeatures, bool)],
    ) {
        let bonus = tuned::history_bonus(query.depth);
        if winner.is_noisy {
            self.history.reward_noisy(winner.features, bonus);
        } else {
            self.history.reward_quiet(winner.features, context, bonus);
            let killers = &mut self.frame(query.ply).killers;
            if killers[0] != Some(winner.mv) {
                *killers = [Some(winner.mv), killers[0]];
            }
        }
        for &(features, is_noisy) in failures {
            if is_noisy {
                self.history.reward_noisy(features, -bonus);
            } else if !winner.is_noisy {
                self.history.reward_quiet(features, context, -bonus);
            }
        }
    }
}

/// How many plies less a move is searched for coming late in the order.
#[inline]
fn late_move_reduction<M>(query: Query, situation: &Situation<M>, candidate: &Candidate<M>) -> i32 {
    let more = i32::from(query.expects_cutoff) + i32::from(!situation.improving);
    let less = i32::from(situation.was_principal)
        + i32::from(candidate.is_noisy)
        + i32::from(candidate.gives_check);
    let reduction = tuned::base_reduction(query.depth, candidate.count) + (more - less) * PLY
        - candidate.history * PLY / tuned::HISTORY_PER_PLY;
    (reduction / PLY).max(0)
}

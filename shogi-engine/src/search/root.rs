//! Iterative deepening over the moves at the root.

use std::cmp::Reverse;

use super::alpha_beta::Node;
use super::parameters::{self as tuned, MAX_FAIL_HIGH_REDUCTION};
use super::root_moves::{RootMove, RootMoves};
use super::time::{Iteration, Pace};
use super::value::{self, INFINITE, MAX_EVAL, is_decisive, is_from_cycle};
use super::worker::Worker;
use crate::boards::SearchBoard;
use crate::evaluation::Evaluator;
use crate::{Analysis, Line};

impl<B: SearchBoard, E: Evaluator<B>> Worker<'_, B, E> {
    /// Searches ever deeper until a limit is reached, and calls `report` after each iteration.
    pub fn iterative_deepening(
        &mut self,
        root: &mut RootMoves<B::Move>,
        mut report: impl FnMut(&mut Self, &RootMoves<B::Move>),
    ) {
        self.prepare(root);
        let mut pace = Pace::default();
        while root.depth < self.shared.max_depth && !root.is_final() && !self.stopped {
            let leader = root.moves[0].line[0];
            self.root_depth = root.depth + 1;
            // Values of two depths cannot be ranked, so several lines come from a finished iteration.
            let finished = (root.lines > 1).then(|| root.moves.clone());
            for first in 0..root.lines {
                self.aspiration_search(&mut root.moves[first..]);
                if self.stopped {
                    if let Some(moves) = finished {
                        root.moves = moves;
                    }
                    return;
                }
                root.moves[..=first].sort_by_key(|it| Reverse(it.value));
            }
            root.depth += 1;
            report(self, root);

            let RootMove { ref line, value, nodes, .. } = root.moves[0];
            let percent = pace.after_iteration(Iteration {
                depth: root.depth,
                kept_best_move: line[0] == leader,
                value,
                best_move_percent: (100 * nodes / self.nodes.max(1)) as i32,
            });
            let elapsed = self.elapsed();
            if let Some(timer) = &mut self.timer {
                timer.end_iteration(elapsed, percent, root.moves.len());
                if timer.is_up(elapsed, self.shared.control) {
                    return;
                }
            }
        }
    }

    /// Brings the best of `moves` to the front, with aspiration windows round its last value.
    fn aspiration_search(&mut self, moves: &mut [RootMove<B::Move>]) {
        let guess = moves[0].value;
        let is_narrow = self.root_depth >= tuned::ASPIRATION_MIN_DEPTH && !is_decisive(guess);
        let mut width =
            if is_narrow { self.parameters.aspiration_width(guess) } else { 2 * INFINITE };
        let (mut alpha, mut beta) = (guess - width, guess + width);
        let mut reduction = 0;
        loop {
            let node = Node {
                alpha: alpha.max(-INFINITE),
                beta: beta.min(INFINITE),
                depth: self.root_depth - reduction,
                ply: 0,
                is_cut_node: false,
            };
            let value = self.search_root(moves, node);
            if is_from_cycle(value) && self.repetitions.predicts_wins && !self.stopped {
                // That is no score to report, so search these cycles to their end.
                self.repetitions.predicts_wins = false;
                (alpha, beta, reduction) = (-INFINITE, INFINITE, 0);
                continue;
            }
            if self.stopped || (node.alpha < value && value < node.beta) {
                self.repetitions.predicts_wins = true;
                return;
            }
            width = if is_decisive(value) { 2 * INFINITE } else { width * 2 };
            if value <= node.alpha {
                (alpha, reduction) = (value - width, 0);
            } else {
                // The move is good enough, so its exact value may come from a shallower search.
                let most =
                    if is_narrow && !is_decisive(value) { MAX_FAIL_HIGH_REDUCTION } else { 0 };
                (beta, reduction) = (value + width, most.min(reduction + 1));
            }
        }
    }

    fn search_root(&mut self, moves: &mut [RootMove<B::Move>], mut node: Node) -> i32 {
        let mut best = -INFINITE;
        let (depth, max_surprisal) =
            (node.depth - 1, self.parameters.max_root_surprisal(node.depth));
        for index in 0..moves.len() {
            let (mv, nodes_before) = (moves[index].line[0], self.nodes);
            let surprisal = moves[index].surprisal;
            // Nothing is pruned until some move is known not to lose.
            if best >= -MAX_EVAL && surprisal > Some(max_surprisal) {
                continue;
            }
            let value = if index == 0 {
                -self.after(mv, 0, |it| it.search(node.child(depth)))
            } else {
                let reduction = self.parameters.root_reduction(node.depth, index as i32, surprisal)
                    - i32::from(self.board.is_noisy(mv));
                self.search_late_move(node, mv, depth, reduction)
            };
            moves[index].nodes += self.nodes - nodes_before;
            if self.stopped {
                break;
            }
            best = best.max(value);
            if value > node.alpha {
                self.update_pv(0, mv);
                moves[index].surprisal = None;
                moves[index].value = if is_from_cycle(value) { moves[0].value } else { value };
                // A fail-high finds no reply, so the move keeps its earlier line if that can still hold.
                if value < node.beta || is_decisive(value) {
                    moves[index].line.clone_from(&self.frame(0).line);
                }
                moves[..=index].rotate_right(1);
                if value >= node.beta {
                    break;
                }
                node.alpha = value;
            }
        }
        best
    }

    /// The result so far, as the caller sees it.
    pub fn analysis(&mut self, root: &RootMoves<B::Move>) -> Analysis {
        let line = |it: &RootMove<B::Move>| Line {
            score: value::score(it.value),
            moves: it.line.iter().copied().map(B::export).collect(),
        };
        Analysis {
            best_move: Some(B::export(root.moves[0].line[0])),
            declaration_wins: false,
            lines: root.moves[..root.lines].iter().map(line).collect(),
            depth: root.depth as u32,
            selective_depth: self.selective_depth as u32,
            nodes: self.total_nodes(),
            elapsed: self.elapsed(),
            hash_full: self.shared.table.hashfull(),
        }
    }
}

//! The principal variation search (PVS) below the root, and the pruning that comes before the move loop.

use super::history::Continuations;
use super::parameters as tuned;
use super::transposition::Entry;
use super::value::{DRAW, is_decisive, win_at};
use super::worker::Worker;
use crate::boards::SearchBoard;
use crate::evaluation::{Evaluation, Evaluator};

/// The window and depth with which a position is searched.
#[derive(Clone, Copy)]
pub struct Node {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    pub ply: usize,
    /// Whether it is expected to fail high.
    pub is_cut_node: bool,
}

impl Node {
    /// Whether it is a PV node, which needs an exact value.
    pub fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The node after a move.
    pub fn child(self, depth: i32) -> Node {
        let is_cut_node = !self.is_pv() && !self.is_cut_node;
        Node { alpha: -self.beta, beta: -self.alpha, depth, ply: self.ply + 1, is_cut_node }
    }

    /// The same node with a null window at alpha.
    pub fn null_window(self) -> Node {
        Node { beta: self.alpha + 1, ..self }
    }
}

/// What is known about a node before its moves are tried.
#[derive(Clone, Copy)]
pub struct NodeInfo<M> {
    pub tt_entry: Option<Entry>,
    pub tt_move: Option<M>,
    /// The move that a singular search leaves out.
    pub excluded: Option<M>,
    /// The corrected static evaluation, or `None` in check.
    pub static_eval: Option<i32>,
    /// The same before its correction, as the table keeps it.
    pub raw_eval: Option<i32>,
    /// Whether the static evaluation is above that of two plies before.
    pub improving: bool,
    pub was_pv: bool,
    pub continuations: Continuations,
}

impl<B: SearchBoard, E: Evaluator<B>> Worker<'_, B, E> {
    pub fn search(&mut self, mut node: Node) -> i32 {
        let Node { ply, depth, .. } = node;
        if self.stopped {
            return DRAW;
        }
        if depth <= 0 {
            return self.quiescence(node.alpha, node.beta, ply, 0);
        }
        self.frame(ply).line.clear();
        if let Some(value) = self.terminal_value(ply) {
            return value;
        }
        // Mate distance pruning.
        if node.alpha >= win_at(ply + 1) || node.beta <= -win_at(ply) {
            return node.alpha.clamp(-win_at(ply), win_at(ply + 1));
        }

        let tt_entry = self.probe(ply);
        if let Some(entry) = tt_entry
            && !node.is_pv()
            && entry.depth >= depth
            && entry.bounds(node.beta)
        {
            if entry.value >= node.beta {
                self.learn_table_cutoff(node, entry.tag);
            }
            return entry.value;
        }
        let raw_eval = if self.repetitions.in_check() {
            None
        } else {
            match tt_entry.map_or_else(|| self.evaluate(), |entry| entry.evaluation()) {
                Evaluation { mate: Some(mv), .. } => return self.found_mate(mv, ply),
                Evaluation { static_eval, .. } => Some(static_eval),
            }
        };
        let static_eval = raw_eval.map(|it| self.corrected(it, ply));
        if let Some((raw_eval, static_eval)) = raw_eval.zip(static_eval)
            && tt_entry.is_none()
        {
            // A node that is pruned stores nothing later.
            self.shared.table.store(self.board.key(), ply, Entry::unsearched(raw_eval));
            self.learn_eval_gain(ply, static_eval);
        }
        self.frame(ply).static_eval = static_eval;
        self.frame(ply + 2).cutoffs = 0;
        self.frame(ply + 2).killers = [None; 2];
        let earlier = self.before(ply, 2).static_eval.or(self.before(ply, 4).static_eval);
        let improving = static_eval.is_some() && static_eval > earlier;

        if let Some(static_eval) = static_eval.filter(|_| !node.is_pv()) {
            let eval = tt_entry.map_or(static_eval, |entry| entry.refine(static_eval));
            if let Some(value) = self.prune_node(node, static_eval, eval, improving) {
                return value;
            }
        }
        let tt_move = tt_entry.and_then(|entry| self.board.resolve(entry.tag));
        // Internal iterative reduction (IIR).
        if tt_move.is_none() && depth >= tuned::IIR_MIN_DEPTH && (node.is_pv() || node.is_cut_node)
        {
            node.depth -= 1;
        }
        let info = NodeInfo {
            tt_entry,
            tt_move,
            excluded: None,
            static_eval,
            raw_eval,
            improving,
            was_pv: node.is_pv() || tt_entry.is_some_and(|it| it.was_pv),
            continuations: self.continuations(ply),
        };
        self.try_moves(node, &info)
    }

    /// The node's value, if `eval` is so far from the window that its moves need not be tried.
    /// That is the static evaluation, or a better guess from the table.
    fn prune_node(
        &mut self,
        node: Node,
        static_eval: i32,
        eval: i32,
        improving: bool,
    ) -> Option<i32> {
        let Node { alpha, beta, depth, ply, .. } = node;
        // Razoring.
        if depth <= tuned::RAZOR_MAX_DEPTH
            && eval + self.parameters.razor_margin(depth, static_eval) < alpha
            && !is_decisive(alpha)
        {
            return Some(self.quiescence(alpha, beta, ply, 0)).filter(|&value| value <= alpha);
        }
        if eval + self.parameters.null_move_margin < beta || is_decisive(beta) {
            return None;
        }
        // Reverse futility pruning.
        let margin = self.parameters.reverse_futility(depth, static_eval, improving);
        if depth <= tuned::REVERSE_FUTILITY_MAX_DEPTH && eval - margin >= beta {
            return Some(eval);
        }
        // Null-move pruning.
        let may_pass = node.is_cut_node && self.before(ply, 1).played.is_some();
        if depth < tuned::NULL_MOVE_MIN_DEPTH || !may_pass || !self.board.allows_null_move() {
            return None;
        }
        let child = node.child(depth - self.parameters.null_move_reduction(depth, eval - beta));
        let value = -self.after_null_move(ply, |it| it.search(child));
        (value >= beta).then_some(if is_decisive(value) { beta } else { value })
    }
}

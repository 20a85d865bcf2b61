//! The principal-variation search below the root: what can settle a node before its moves are tried.

use super::history::Context;
use super::parameters as tuned;
use super::transposition::Entry;
use super::value::{DRAW, is_decisive, win_at};
use super::worker::Worker;
use crate::boards::{Assessment, Node};

/// What is asked of one node.
#[derive(Clone, Copy)]
pub struct Query {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    pub ply: usize,
    /// Whether some move is expected to reach beta.
    pub expects_cutoff: bool,
}

impl Query {
    /// Whether the node needs an exact value, not just a yes or no.
    pub fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The same question for the opponent, after a move.
    pub fn reply(self, depth: i32) -> Query {
        let expects_cutoff = !self.is_principal() && !self.expects_cutoff;
        Query { alpha: -self.beta, beta: -self.alpha, depth, ply: self.ply + 1, expects_cutoff }
    }

    /// Only whether the value is above alpha.
    pub fn narrowed(self) -> Query {
        Query { beta: self.alpha + 1, ..self }
    }
}

/// What is known about a node before its moves are tried.
#[derive(Clone, Copy)]
pub struct Situation<M> {
    pub stored: Option<Entry>,
    pub stored_move: Option<M>,
    /// A move to leave out, to learn whether the others come near it.
    pub excluded: Option<M>,
    /// The static estimate, or `None` in check.
    pub estimate: Option<i32>,
    /// Whether the estimate is above that of two plies before.
    pub improving: bool,
    pub was_principal: bool,
    pub context: Context,
}

impl<N: Node> Worker<'_, N> {
    pub fn search(&mut self, mut query: Query) -> i32 {
        let Query { ply, depth, .. } = query;
        if self.stopped {
            return DRAW;
        }
        if depth <= 0 {
            return self.quiescence(query.alpha, query.beta, ply, 0);
        }
        self.frame(ply).line.clear();
        if let Some(value) = self.settled_value(ply) {
            return value;
        }
        if query.alpha >= win_at(ply + 1) || query.beta <= -win_at(ply) {
            return query.alpha.clamp(-win_at(ply), win_at(ply + 1));
        }

        let stored = self.probe(ply);
        if let Some(entry) = stored
            && !query.is_principal()
            && entry.depth >= depth
            && entry.settles(query.beta)
        {
            return entry.value;
        }
        let estimate = if self.path.in_check() {
            None
        } else {
            match stored.map_or_else(|| self.assess(), |entry| entry.assessment()) {
                Assessment { mate: Some(mv), .. } => return self.found_mate(mv, ply),
                Assessment { estimate, .. } => Some(estimate),
            }
        };
        self.frame(ply).estimate = estimate;
        self.frame(ply + 2).killers = [None; 2];
        let earlier = self.before(ply, 2).estimate.or(self.before(ply, 4).estimate);
        let improving = estimate.is_some() && estimate > earlier;

        if let Some(estimate) = estimate.filter(|_| !query.is_principal()) {
            let standing = stored.map_or(estimate, |entry| entry.refine(estimate));
            if let Some(value) = self.early_cutoff(query, standing, improving) {
                return value;
            }
        }
        let stored_move = stored.and_then(|entry| self.node.resolve(entry.tag));
        if stored_move.is_none() && depth >= tuned::UNGUIDED_MIN_DEPTH {
            query.depth -= 1;
        }
        let situation = Situation {
            stored,
            stored_move,
            excluded: None,
            estimate,
            improving,
            was_principal: query.is_principal() || stored.is_some_and(|it| it.was_principal),
            context: self.context(ply),
        };
        self.try_moves(query, &situation)
    }

    /// A value, if the side to move stands so well or so badly that its moves need not be tried.
    fn early_cutoff(&mut self, query: Query, standing: i32, improving: bool) -> Option<i32> {
        let Query { alpha, beta, depth, ply, .. } = query;
        if depth <= tuned::RAZOR_MAX_DEPTH
            && standing + tuned::razor_margin(depth) < alpha
            && !is_decisive(alpha)
        {
            return Some(self.quiescence(alpha, beta, ply, 0)).filter(|&value| value <= alpha);
        }
        if standing < beta || is_decisive(beta) {
            return None;
        }
        let margin = tuned::STANDING_MARGIN * (depth - i32::from(improving));
        if depth <= tuned::STANDING_MAX_DEPTH && standing - margin >= beta {
            return Some(standing);
        }
        let just_passed = self.before(ply, 1).played.is_none();
        if depth < tuned::NULL_MOVE_MIN_DEPTH || just_passed || !self.node.may_pass() {
            return None;
        }
        let reply = query.reply(depth - tuned::null_move_reduction(depth, standing - beta));
        let value = -self.after_pass(ply, |it| it.search(reply));
        (value >= beta).then_some(if is_decisive(value) { beta } else { value })
    }
}

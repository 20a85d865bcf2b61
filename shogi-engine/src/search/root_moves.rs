//! The moves at the root, and the order that they start in.

use std::cmp::Reverse;

use super::logarithm::{CENTINAT, log_sum_exp, surprisal};
use super::value::{self, DRAW, win_at};
use super::worker::Worker;
use crate::Score;
use crate::boards::SearchBoard;
use crate::evaluation::{Evaluator, Scored};

/// A mate score is final once the search has gone this many plies past twice its length.
const CONFIRMATION_PLIES: u32 = 4;

/// The first ordering cannot be interrupted, so with more moves than this it skips SEE and the policy.
const MAX_MOVES_TO_ORDER: usize = 4096;

#[derive(Clone)]
pub struct RootMove<M> {
    /// The move, and the best play after it.
    pub line: Vec<M>,
    /// Its value when it was last among the best.
    pub value: i32,
    /// The nodes that have been spent on it.
    pub nodes: u64,
    /// How unlikely the policy finds it, if that may count against it. It never does for a check,
    /// a good capture or a move that has been the best.
    pub surprisal: Option<i32>,
}

/// The root moves, best first, after some iterations.
#[derive(Clone)]
pub struct RootMoves<M> {
    pub moves: Vec<RootMove<M>>,
    /// How many of the moves get an exact value.
    pub lines: usize,
    pub depth: i32,
}

impl<M: Copy> RootMoves<M> {
    /// There must be at least one move.
    pub fn new(moves: Vec<M>, lines: usize) -> RootMoves<M> {
        let lines = lines.clamp(1, moves.len());
        let unsearched = |mv| RootMove { line: vec![mv], value: DRAW, nodes: 0, surprisal: None };
        RootMoves { moves: moves.into_iter().map(unsearched).collect(), lines, depth: 0 }
    }

    /// Whether this thread's result should replace `other`.
    pub fn outranks(&self, other: &RootMoves<M>) -> bool {
        self.depth > other.depth && self.moves[0].value >= other.moves[0].value
    }

    /// Whether a deeper search would change nothing.
    pub fn is_final(&self) -> bool {
        self.moves[..self.lines].iter().all(|it| match value::score(it.value) {
            Score::WinIn(plies) | Score::LossIn(plies) => {
                self.depth as u32 >= 2 * plies + CONFIRMATION_PLIES
            }
            Score::Centipawns(_) => false,
        })
    }
}

impl<B: SearchBoard, E: Evaluator<B>> Worker<'_, B, E> {
    /// Gives the moves a first order, so that even a search that is stopped at once has an answer.
    pub fn prepare(&mut self, root: &mut RootMoves<B::Move>) {
        let evaluation = (!self.repetitions.in_check()).then(|| self.evaluate());
        let (static_eval, mate) =
            evaluation.map_or((None, None), |it| (Some(it.static_eval), it.mate));
        self.frame(0).static_eval = static_eval;
        let first = mate.or_else(|| self.board.resolve(self.probe(0)?.tag));

        let mut moves = self.ordered(root.moves.iter().map(|it| it.line[0]));
        moves.sort_by_key(|&(mv, _)| Some(mv) != first);
        // Several lines are for comparing moves, and a level has its own way to miss them.
        let is_selective = E::HAS_POLICY && root.lines == 1 && self.shared.weakening.is_none();
        let checks = self.board.checks();
        for (it, (mv, surprisal)) in root.moves.iter_mut().zip(moves) {
            it.line[0] = mv;
            it.value = if Some(mv) == mate { win_at(1) } else { static_eval.unwrap_or(DRAW) };
            it.surprisal =
                surprisal.filter(|_| is_selective && !self.board.is_forcing(&checks, mv));
        }
    }

    /// The good captures, and then the other moves with their surprisals.
    fn ordered(
        &self,
        moves: impl ExactSizeIterator<Item = B::Move>,
    ) -> Vec<(B::Move, Option<i32>)> {
        if moves.len() > MAX_MOVES_TO_ORDER {
            return moves.map(|mv| (mv, None)).collect();
        }
        let (board, continuations) = (&self.board, self.continuations(0));
        let margins = self.margins(0);
        let (mut captures, others): (Vec<_>, Vec<_>) =
            moves.partition(|&mv| board.is_noisy(mv) && margins.is_good_capture(board, mv));
        captures.sort_by_key(|&mv| Reverse(board.gain(mv)));

        let mut others: Vec<_> = others.into_iter().map(|mv| Scored { mv, score: 0 }).collect();
        let history = |mv| margins.history_score(board, self.history, continuations, mv);
        self.evaluator.rank(board, self.parameters.root_shortlist * CENTINAT, &mut others, history);
        others.sort_by_key(|it| Reverse(it.score));
        let certainty = log_sum_exp(&others);
        let others = others.iter().map(|it| (it.mv, Some(surprisal(certainty, it.score))));
        captures.into_iter().map(|mv| (mv, None)).chain(others).collect()
    }
}

//! Iterative deepening over the moves at the root.

use std::cmp::Reverse;

use super::alpha_beta::Query;
use super::parameters::{self as tuned, PLY};
use super::value::{self, DRAW, INFINITE, is_decisive, win_at};
use super::worker::Worker;
use crate::boards::{Node, Scored};
use crate::{Analysis, Line, Score};

/// The soft budget in percent, by how many rounds the best move has stood.
const PATIENCE: [u32; 5] = [200, 140, 110, 90, 75];
/// A forced result is final once the search has gone this many plies past twice its length.
const CONFIRMATION_PLIES: u32 = 4;

/// The clock is not read during the first ordering, so with more moves than this it is a rough one.
const MOST_MOVES_WEIGHED: usize = 4096;

#[derive(Clone)]
pub struct RootMove<M> {
    /// The move, and the best play after it.
    line: Vec<M>,
    /// Its value when it was last among the best.
    value: i32,
}

/// The root moves, best first, after some rounds of search.
#[derive(Clone)]
pub struct Standings<M> {
    moves: Vec<RootMove<M>>,
    /// How many of the moves get an exact value.
    lines: usize,
    depth: i32,
}

impl<M: Copy> Standings<M> {
    /// There must be at least one move.
    pub fn new(moves: Vec<M>, lines: usize) -> Standings<M> {
        let lines = lines.clamp(1, moves.len());
        let moves = moves.into_iter().map(|mv| RootMove { line: vec![mv], value: DRAW }).collect();
        Standings { moves, lines, depth: 0 }
    }

    /// Whether this thread's result should replace `other`.
    pub fn outranks(&self, other: &Standings<M>) -> bool {
        self.depth > other.depth && self.moves[0].value >= other.moves[0].value
    }

    fn is_final(&self) -> bool {
        self.moves[..self.lines].iter().all(|it| match value::score(it.value) {
            Score::WinIn(plies) | Score::LossIn(plies) => {
                self.depth as u32 >= 2 * plies + CONFIRMATION_PLIES
            }
            Score::Centipawns(_) => false,
        })
    }
}

impl<N: Node> Worker<'_, N> {
    /// Searches ever deeper until a limit is reached, and calls `report` after each round.
    pub fn deepen(
        &mut self,
        standings: &mut Standings<N::Move>,
        mut report: impl FnMut(&mut Self, &Standings<N::Move>),
    ) {
        self.prepare(standings);
        let mut steady_rounds = 0;
        while standings.depth < self.shared.max_depth && !standings.is_final() {
            let leader = standings.moves[0].line[0];
            self.root_depth = standings.depth + 1;
            // Values of two depths cannot be ranked, so several lines come from a finished round.
            let finished = (standings.lines > 1).then(|| standings.moves.clone());
            for first in 0..standings.lines {
                self.aspire(&mut standings.moves[first..]);
                if self.stopped {
                    if let Some(moves) = finished {
                        standings.moves = moves;
                    }
                    return;
                }
                standings.moves[..=first].sort_by_key(|it| Reverse(it.value));
            }
            standings.depth += 1;
            report(self, standings);

            steady_rounds =
                if standings.moves[0].line[0] == leader { steady_rounds + 1 } else { 0 };
            let patience = PATIENCE[steady_rounds.min(PATIENCE.len() - 1)];
            let budget = self.shared.budget;
            let soft = (budget.soft / 100).saturating_mul(patience).saturating_add(budget.free);
            let is_forced = standings.moves.len() == 1 && budget.is_from_clock;
            if self.own_time().is_some_and(|spent| spent >= soft || is_forced) {
                return;
            }
        }
    }

    /// Gives the moves a first order, so that even a search that is stopped at once has an answer.
    fn prepare(&mut self, standings: &mut Standings<N::Move>) {
        let assessment = (!self.path.in_check()).then(|| self.assess());
        let (estimate, mate) = assessment.map_or((None, None), |it| (Some(it.estimate), it.mate));
        self.frame(0).estimate = estimate;
        let first = mate.or_else(|| self.node.resolve(self.probe(0)?.tag));
        let context = self.context(0);
        for it in &mut standings.moves {
            it.value = if Some(it.line[0]) == mate { win_at(1) } else { estimate.unwrap_or(DRAW) };
        }
        let is_few = standings.moves.len() <= MOST_MOVES_WEIGHED;
        let promise = |mv| {
            let score = self.history.quiet(self.node.features(mv), context);
            let mut scored = [Scored { mv, score }];
            if is_few && !self.node.is_noisy(mv) {
                self.node.add_promise(&mut scored);
            }
            scored[0].score
        };
        standings.moves.sort_by_cached_key(|it| {
            let mv = it.line[0];
            let is_sound_capture =
                is_few && self.node.is_noisy(mv) && self.node.exchange_reaches(mv, 0);
            Reverse((Some(mv) == first, is_sound_capture.then(|| self.node.gain(mv)), promise(mv)))
        });
    }

    /// Brings the best of `moves` to the front, trying a narrow window round its last value first.
    fn aspire(&mut self, moves: &mut [RootMove<N::Move>]) {
        let guess = moves[0].value;
        let is_narrow = self.root_depth >= tuned::ASPIRATION_FROM_DEPTH && !is_decisive(guess);
        let mut width = if is_narrow { tuned::ASPIRATION_WINDOW } else { 2 * INFINITE };
        let (mut alpha, mut beta) = (guess - width, guess + width);
        loop {
            let query = Query {
                alpha: alpha.max(-INFINITE),
                beta: beta.min(INFINITE),
                depth: self.root_depth,
                ply: 0,
                expects_cutoff: false,
            };
            let value = self.search_root(moves, query);
            if self.stopped || (query.alpha < value && value < query.beta) {
                return;
            }
            width = if is_decisive(value) { 2 * INFINITE } else { width * 2 };
            if value <= query.alpha {
                alpha = value - width;
            } else {
                beta = value + width;
            }
        }
    }

    fn search_root(&mut self, moves: &mut [RootMove<N::Move>], mut query: Query) -> i32 {
        let mut best = -INFINITE;
        let depth = query.depth - 1;
        for index in 0..moves.len() {
            let mv = moves[index].line[0];
            let value = if index == 0 {
                -self.after(mv, 0, |it| it.search(query.reply(depth)))
            } else {
                let lateness = tuned::base_reduction(query.depth, index as i32) / PLY;
                let reduction = lateness - 1 - i32::from(self.node.is_noisy(mv));
                self.search_late_move(query, mv, depth, reduction)
            };
            if self.stopped {
                break;
            }
            best = best.max(value);
            if value > query.alpha {
                self.extend_line(0, mv);
                moves[index] = RootMove { line: self.frame(0).line.clone(), value };
                moves[..=index].rotate_right(1);
                if value >= query.beta {
                    break;
                }
                query.alpha = value;
            }
        }
        best
    }

    /// The standings as the caller sees them.
    pub fn analysis(&mut self, standings: &Standings<N::Move>) -> Analysis {
        let line = |it: &RootMove<N::Move>| Line {
            score: value::score(it.value),
            moves: it.line.iter().copied().map(N::export).collect(),
        };
        Analysis {
            best_move: Some(N::export(standings.moves[0].line[0])),
            declaration_wins: false,
            lines: standings.moves[..standings.lines].iter().map(line).collect(),
            depth: standings.depth as u32,
            selective_depth: self.deepest_ply as u32,
            nodes: self.total_nodes(),
            elapsed: self.elapsed(),
            hash_full: self.shared.table.fullness(),
        }
    }
}

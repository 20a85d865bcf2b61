//! Giving a mate solver turns between the iterations, and merging what it proves into the result.

use std::cmp::Reverse;
use std::time::Duration;

use shogi_core::Move;

use super::time::TimeBudget;
use super::worker::Worker;
use crate::boards::SearchBoard;
use crate::evaluation::Evaluator;
use crate::{Analysis, Line, Score};

/// The solver earns a turn for this many nodes of the search.
const NODES_PER_TURN: u64 = 5_000;
/// The turns that it gets at once to follow up a mate.
const HEAD_START: u64 = 8;
/// The solver finds mates sooner than the search, but that hardly ever changes a game's result. So
/// under a time limit it waits for a lead at which its time is not missed.
const MIN_LEAD_IF_TIMED: i32 = 2_000;

/// A search for a mate by checks from the root.
pub trait MateSearch {
    /// Whether it has proved a mate, here or earlier in the game.
    fn has_proof(&self) -> bool;
    /// Works for a moment. Returns a mating line if it has found one shorter than its last.
    fn take_turn(&mut self) -> Option<Vec<Move>>;
}

pub struct MateHelp<'a> {
    solver: Option<&'a mut dyn MateSearch>,
    /// The moves that a mate may start with.
    moves: &'a [Move],
    is_timed: bool,
    turns: u64,
    mate: Option<Line>,
}

impl<'a> MateHelp<'a> {
    pub fn new(
        solver: Option<&'a mut dyn MateSearch>,
        moves: &'a [Move],
        budget: TimeBudget,
    ) -> MateHelp<'a> {
        MateHelp { solver, moves, is_timed: budget.hard < Duration::MAX, turns: 0, mate: None }
    }

    /// Gives the solver the turns that it has earned, after an iteration that ended with `value`.
    pub fn catch_up<B: SearchBoard, E: Evaluator<B>>(
        &mut self,
        worker: &mut Worker<'_, B, E>,
        value: i32,
    ) {
        let Some(solver) = &mut self.solver else { return };
        let earned = match worker.nodes / NODES_PER_TURN {
            turns if solver.has_proof() => turns + HEAD_START,
            _ if self.is_timed && value < MIN_LEAD_IF_TIMED => 0,
            turns => turns,
        };
        while self.turns < earned && !worker.stopped {
            self.turns += 1;
            if let Some(line) = solver.take_turn().filter(|line| self.moves.contains(&line[0])) {
                self.mate = Some(Line::new(Score::WinIn(line.len() as u32), line));
            }
            worker.poll();
        }
    }

    /// Puts the mate in the place of the line with its first move, or of the last line, if it is better.
    pub fn merge(&self, mut analysis: Analysis) -> Analysis {
        let Some(mate) = &self.mate else { return analysis };
        let lines = &mut analysis.lines;
        let place = lines.iter().position(|it| it.moves[0] == mate.moves[0]);
        let place = place.unwrap_or(lines.len() - 1);
        if mate.score > lines[place].score {
            lines[place] = mate.clone();
            lines.sort_by_key(|it| Reverse(it.score));
            analysis.best_move = Some(lines[0].moves[0]);
        }
        analysis
    }
}

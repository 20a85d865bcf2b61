//! One thread's state, and the steps that every part of the search shares.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::history::{Continuations, HistoryTables, Tried};
use super::parameters::Parameters;
use super::picker::Margins;
use super::repetition::{Repetitions, Visit};
use super::time::Timer;
use super::transposition::{Bound, Entry, Table};
use super::value::{
    DRAW, MAX_EVAL, MAX_PLY, is_decisive, is_from_cycle, plies_to_end, sign, win_at,
};
use crate::Control;
use crate::boards::{SearchBoard, Stage};
use crate::control::Stopwatch;
use crate::evaluation::{Evaluation, Evaluator, Scored};
use crate::level::Weakening;

/// The clock and the stop signal are polled about this often.
const POLL_MICROS: u128 = 250;
/// The most nodes between two polls.
const MAX_POLL_INTERVAL: u64 = 1024;
/// Frames before the root, so that looking back needs no test.
const LOOK_BACK: usize = 4;

/// What the threads of one search share.
pub struct Shared<'a> {
    pub table: &'a Table,
    pub control: &'a Control,
    pub stopwatch: Stopwatch,
    pub parameters: Parameters,
    pub max_depth: i32,
    pub max_nodes: u64,
    /// The plies from the root after which the game is drawn by its move limit.
    pub plies_left: usize,
    pub weakening: Option<Weakening>,
    pub nodes: AtomicU64,
    pub finished: AtomicBool,
}

/// What the search keeps for one ply of the current line.
#[derive(Clone)]
pub struct Frame<M> {
    /// The static evaluation, or `None` in check.
    pub static_eval: Option<i32>,
    /// The move being tried, or `None` for a null move.
    pub played: Option<Tried>,
    /// How many nodes at this ply have failed high since the search of their grandparent began.
    pub cutoffs: i32,
    pub killers: [Option<M>; 2],
    /// The principal variation from here.
    pub line: Vec<M>,
    pub buffer: Vec<Scored<M>>,
}

pub struct Worker<'a, B: SearchBoard, E> {
    pub shared: &'a Shared<'a>,
    pub board: B,
    pub evaluator: E,
    pub repetitions: Repetitions,
    pub history: &'a mut HistoryTables,
    pub root_depth: i32,
    pub selective_depth: usize,
    pub stopped: bool,
    /// Only the main thread has one. It stops the helpers.
    pub timer: Option<Timer>,
    pub parameters: Parameters,
    frames: Vec<Frame<B::Move>>,
    /// This thread's nodes.
    pub nodes: u64,
    reported_nodes: u64,
    next_poll: u64,
}

impl<'a, B: SearchBoard, E: Evaluator<B>> Worker<'a, B, E> {
    pub fn new(
        shared: &'a Shared<'a>,
        board: B,
        evaluator: E,
        repetitions: Repetitions,
        history: &'a mut HistoryTables,
    ) -> Self {
        let frame = Frame {
            static_eval: None,
            played: None,
            cutoffs: 0,
            killers: [None; 2],
            line: Vec::new(),
            buffer: Vec::new(),
        };
        Worker {
            shared,
            board,
            evaluator,
            repetitions,
            history,
            root_depth: 0,
            selective_depth: 0,
            stopped: false,
            frames: vec![frame; LOOK_BACK + MAX_PLY + 3],
            nodes: 0,
            reported_nodes: 0,
            next_poll: 0,
            timer: None,
            parameters: shared.parameters,
        }
    }

    #[inline(always)]
    pub fn frame(&mut self, ply: usize) -> &mut Frame<B::Move> {
        &mut self.frames[LOOK_BACK + ply]
    }

    /// The frame `plies` before `ply`, up to four.
    #[inline(always)]
    pub fn before(&self, ply: usize, plies: usize) -> &Frame<B::Move> {
        &self.frames[LOOK_BACK + ply - plies]
    }

    #[inline]
    pub fn continuations(&self, ply: usize) -> Continuations {
        HistoryTables::continuations([1, 2, 4].map(|plies| self.piece_to(ply, plies)))
    }

    #[inline]
    pub fn margins(&self, depth: i32) -> Margins {
        let Parameters { losing_capture_margin: losing_capture, history_weight, .. } =
            self.parameters;
        Margins { losing_capture, history_weight, shortlist: self.parameters.shortlist(depth) }
    }

    /// A number for the piece and destination of the move `plies` before `ply`, or 0 if there is none.
    #[inline(always)]
    pub fn piece_to(&self, ply: usize, plies: usize) -> u32 {
        self.before(ply, plies).played.map_or(0, |it| it.features.piece_to + 1)
    }

    /// Starts to fetch the table's entry for the position after `mv`, which takes as long as a
    /// tenth of a node.
    #[inline(always)]
    pub fn prefetch(&self, mv: B::Move) {
        if let Some(key) = self.board.key_after(mv) {
            self.shared.table.prefetch(key);
        }
    }

    /// Makes `mv` at `ply`, runs `search` in the position after it, and takes it back.
    #[inline(always)]
    pub fn after<T>(&mut self, mv: B::Move, ply: usize, search: impl FnOnce(&mut Self) -> T) -> T {
        self.frame(ply).played = Some(Tried::new(&self.board, mv));
        self.evaluator.push(&self.board, mv);
        let undo = self.board.make(mv);
        self.shared.table.prefetch(self.board.key());
        let in_check = self.board.in_check();
        self.repetitions.push(Visit::new(self.board.repetition_key(), in_check));
        self.count_node();
        let result = search(self);
        self.repetitions.pop();
        self.board.unmake(mv, undo);
        self.evaluator.pop();
        result
    }

    /// The same as [`after`](Self::after) for a null move.
    pub fn after_null_move<T>(&mut self, ply: usize, search: impl FnOnce(&mut Self) -> T) -> T {
        self.frame(ply).played = None;
        let undo = self.board.pass();
        self.repetitions.push(Visit::after_null_move(self.board.repetition_key()));
        let result = search(self);
        self.repetitions.pop();
        self.board.unpass(undo);
        result
    }

    /// Sets the principal variation at `ply` to `mv` followed by that of the next ply.
    pub fn update_pv(&mut self, ply: usize, mv: B::Move) {
        if let [frame, next, ..] = &mut self.frames[LOOK_BACK + ply..] {
            frame.line.clear();
            frame.line.push(mv);
            frame.line.extend_from_slice(&next.line);
        }
    }

    /// The value of the position at `ply`, if the rules settle it without a search.
    #[inline]
    pub fn terminal_value(&mut self, ply: usize) -> Option<i32> {
        let mover = self.board.side_to_move();
        if let Some(outcome) = self.board.ending() {
            return Some(sign(outcome, mover) * win_at(ply));
        }
        if let Some(value) = self.repetitions.cycle_value(mover, ply) {
            return Some(value);
        }
        if ply >= self.shared.plies_left.min(MAX_PLY) {
            return Some(if self.has_moves() { DRAW } else { self.value_without_moves(ply) });
        }
        (!self.repetitions.in_check() && self.board.can_declare()).then(|| win_at(ply + 1))
    }

    /// The value of the position at `ply` if it has no legal move.
    pub fn value_without_moves(&self, ply: usize) -> i32 {
        if self.board.has_lost_without_moves() { -win_at(ply) } else { DRAW }
    }

    fn has_moves(&self) -> bool {
        let mut any = false;
        for stage in [Stage::Noisy, Stage::Quiet] {
            self.board.generate(stage, |_| any = true);
        }
        any
    }

    /// The static evaluation and any mate in one, with this level's noise and blind spots.
    #[inline]
    pub fn evaluate(&mut self) -> Evaluation<B::Move> {
        let Evaluation { static_eval, mate } = self.evaluator.evaluate(&mut self.board);
        let error = self.shared.weakening.map_or(0, |it| it.eval_noise(self.board.key()));
        Evaluation {
            static_eval: (static_eval + error).clamp(-MAX_EVAL, MAX_EVAL),
            mate: mate.filter(|&mv| !self.overlooks(mv)),
        }
    }

    /// The transposition table's entry. A win or loss beyond the move limit loses its bound.
    #[inline]
    pub fn probe(&self, ply: usize) -> Option<Entry> {
        let entry = self.shared.table.probe(self.board.key(), ply)?;
        let is_too_far =
            plies_to_end(entry.value).is_some_and(|plies| plies > self.shared.plies_left);
        Some(if is_too_far { Entry { bound: Bound::Unknown, ..entry } } else { entry })
    }

    /// Stores the result of a search. A value that may come from a repetition holds only for this
    /// path, so it loses its bound.
    #[inline]
    pub fn store(&self, ply: usize, mut entry: Entry) {
        let is_draw_or_win = entry.value == DRAW || is_decisive(entry.value);
        if is_from_cycle(entry.value) || is_draw_or_win && self.repetitions.depends_on_path() {
            entry.bound = Bound::Unknown;
        }
        self.shared.table.store(self.board.key(), ply, entry);
    }

    /// Whether `mv` is a blind spot of this level.
    #[inline]
    pub fn overlooks(&self, mv: B::Move) -> bool {
        self.shared
            .weakening
            .is_some_and(|it| it.overlooks(B::export(mv), self.board.side_to_move()))
    }

    #[inline(always)]
    fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    /// Stops this thread if a limit is reached.
    #[cold]
    pub fn poll(&mut self) {
        let (shared, nodes, elapsed) = (self.shared, self.total_nodes(), self.elapsed());
        let paced = u128::from(self.nodes) * POLL_MICROS / (elapsed.as_micros() + POLL_MICROS);
        let interval = paced.clamp(1, MAX_POLL_INTERVAL.into()) as u64;
        self.next_poll = self.nodes + shared.max_nodes.saturating_sub(nodes).min(interval);
        self.stopped |= nodes >= shared.max_nodes
            || shared.finished.load(Relaxed)
            || shared.control.is_stopped()
            || self.timer.as_mut().is_some_and(|it| it.is_up(elapsed, shared.control));
    }

    /// The nodes of all threads.
    pub fn total_nodes(&mut self) -> u64 {
        let fresh = self.nodes - self.reported_nodes;
        self.reported_nodes = self.nodes;
        self.shared.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    pub fn elapsed(&self) -> Duration {
        self.shared.stopwatch.elapsed(self.nodes)
    }
}

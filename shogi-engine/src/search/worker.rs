//! One thread's state, and the steps that every part of the search shares.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::history::{Context, History};
use super::repetition::{Path, Visit};
use super::time::Budget;
use super::transposition::{Bound, Entry, Table};
use super::value::{DRAW, MAX_ESTIMATE, MAX_PLY, plies_to_end, sign, win_at};
use crate::Control;
use crate::boards::{Assessment, MoveFeatures, Node, Scored, Stage};
use crate::control::Stopwatch;
use crate::level::Frailty;

/// The clock and the stop signal are looked at once in this many nodes.
const POLL_INTERVAL: u64 = 32;
/// Where a node takes longer than this, as on the largest boards, they are looked at in each.
const SLOW_NODE_MICROS: u128 = 100;
/// Frames before the root, so that looking back four plies needs no test.
const LOOK_BACK: usize = 4;

/// What the threads of one search share.
pub struct Shared<'a> {
    pub table: &'a Table,
    pub control: &'a Control,
    pub stopwatch: Stopwatch,
    pub budget: Budget,
    pub max_depth: i32,
    pub max_nodes: u64,
    /// The plies from the root after which the game is drawn by its move limit.
    pub plies_left: usize,
    pub frailty: Option<Frailty>,
    pub nodes: AtomicU64,
    pub finished: AtomicBool,
}

/// What the search keeps for one ply of the current line.
#[derive(Clone)]
pub struct Frame<M> {
    /// The static estimate, or `None` in check.
    pub estimate: Option<i32>,
    /// The move being tried, or `None` for a pass.
    pub played: Option<MoveFeatures>,
    pub killers: [Option<M>; 2],
    /// The best line found from here.
    pub line: Vec<M>,
    pub buffer: Vec<Scored<M>>,
}

pub struct Worker<'a, N: Node> {
    pub shared: &'a Shared<'a>,
    pub node: N,
    pub path: Path,
    pub history: &'a mut History,
    pub root_depth: i32,
    pub deepest_ply: usize,
    pub stopped: bool,
    frames: Vec<Frame<N::Move>>,
    nodes: u64,
    reported_nodes: u64,
    next_poll: u64,
    /// How much of the elapsed time was the opponent's.
    pondered: Duration,
}

impl<'a, N: Node> Worker<'a, N> {
    pub fn new(shared: &'a Shared<'a>, node: N, path: Path, history: &'a mut History) -> Self {
        let frame = Frame {
            estimate: None,
            played: None,
            killers: [None; 2],
            line: Vec::new(),
            buffer: Vec::new(),
        };
        Worker {
            shared,
            node,
            path,
            history,
            root_depth: 0,
            deepest_ply: 0,
            stopped: false,
            frames: vec![frame; LOOK_BACK + MAX_PLY + 3],
            nodes: 0,
            reported_nodes: 0,
            next_poll: 0,
            pondered: Duration::ZERO,
        }
    }

    #[inline(always)]
    pub fn frame(&mut self, ply: usize) -> &mut Frame<N::Move> {
        &mut self.frames[LOOK_BACK + ply]
    }

    /// The frame `plies` before `ply`, up to four.
    #[inline(always)]
    pub fn before(&self, ply: usize, plies: usize) -> &Frame<N::Move> {
        &self.frames[LOOK_BACK + ply - plies]
    }

    #[inline]
    pub fn context(&self, ply: usize) -> Context {
        let placement = |plies| self.before(ply, plies).played.map_or(0, |mv| mv.placement + 1);
        History::context([placement(1), placement(2), placement(4)])
    }

    /// Makes `mv` at `ply`, runs `search` in the position after it, and takes it back.
    #[inline(always)]
    pub fn after<T>(&mut self, mv: N::Move, ply: usize, search: impl FnOnce(&mut Self) -> T) -> T {
        self.frame(ply).played = Some(self.node.features(mv));
        let undo = self.node.make(mv);
        self.shared.table.prefetch(self.node.key());
        let in_check = self.node.in_check();
        self.path.push(Visit { identity: self.node.identity(), in_check, after_pass: false });
        self.count_node();
        let result = search(self);
        self.path.pop();
        self.node.unmake(mv, undo);
        result
    }

    /// The same as [`after`](Self::after) for a null move.
    pub fn after_pass<T>(&mut self, ply: usize, search: impl FnOnce(&mut Self) -> T) -> T {
        self.frame(ply).played = None;
        let undo = self.node.pass();
        self.path.push(Visit { identity: self.node.identity(), in_check: false, after_pass: true });
        let result = search(self);
        self.path.pop();
        self.node.unpass(undo);
        result
    }

    /// Makes `mv` and the best line after it the best line at `ply`.
    pub fn extend_line(&mut self, ply: usize, mv: N::Move) {
        if let [frame, next, ..] = &mut self.frames[LOOK_BACK + ply..] {
            frame.line.clear();
            frame.line.push(mv);
            frame.line.extend_from_slice(&next.line);
        }
    }

    /// The value of the position at `ply`, if the rules settle it without a search.
    #[inline]
    pub fn settled_value(&self, ply: usize) -> Option<i32> {
        let mover = self.node.side_to_move();
        if let Some(outcome) = self.node.ending() {
            return Some(sign(outcome, mover) * win_at(ply));
        }
        if let Some(value) = self.path.cycle_value(mover, ply) {
            return Some(value);
        }
        if ply >= self.shared.plies_left.min(MAX_PLY) {
            return Some(if self.has_moves() { DRAW } else { -win_at(ply) });
        }
        (!self.path.in_check() && self.node.can_declare()).then(|| win_at(ply + 1))
    }

    fn has_moves(&self) -> bool {
        let mut any = false;
        for stage in [Stage::Noisy, Stage::Quiet] {
            self.node.generate(stage, |_| any = true);
        }
        any
    }

    /// The node's own assessment, as this level sees it.
    #[inline]
    pub fn assess(&mut self) -> Assessment<N::Move> {
        let Assessment { estimate, mate } = self.node.assess();
        let error = self.shared.frailty.map_or(0, |it| it.misjudgement(self.node.key()));
        Assessment {
            estimate: (estimate + error).clamp(-MAX_ESTIMATE, MAX_ESTIMATE),
            mate: mate.filter(|&mv| !self.overlooks(mv)),
        }
    }

    /// The table's entry for the position, with no win or loss that the move limit would cut short.
    #[inline]
    pub fn probe(&self, ply: usize) -> Option<Entry> {
        let entry = self.shared.table.probe(self.node.key(), ply)?;
        let is_too_far =
            plies_to_end(entry.value).is_some_and(|plies| plies > self.shared.plies_left);
        Some(if is_too_far { Entry { bound: Bound::Unknown, ..entry } } else { entry })
    }

    /// Whether this level fails to think of `mv`.
    #[inline]
    pub fn overlooks(&self, mv: N::Move) -> bool {
        self.shared.frailty.is_some_and(|it| it.overlooks(N::export(mv), self.node.side_to_move()))
    }

    #[inline(always)]
    fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    #[cold]
    fn poll(&mut self) {
        let nodes = self.total_nodes();
        let shared = self.shared;
        let is_slow = self.elapsed().as_micros() > u128::from(self.nodes) * SLOW_NODE_MICROS;
        let interval = if is_slow { 1 } else { POLL_INTERVAL };
        self.next_poll = self.nodes + shared.max_nodes.saturating_sub(nodes).min(interval);
        self.stopped |= nodes >= shared.max_nodes
            || shared.finished.load(Relaxed)
            || shared.control.is_stopped()
            || self.own_time().is_some_and(|spent| spent >= shared.budget.hard);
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

    /// The time spent from the engine's own clock, or `None` while it ponders.
    pub fn own_time(&mut self) -> Option<Duration> {
        if self.shared.control.is_pondering() {
            self.pondered = self.elapsed();
            return None;
        }
        Some(self.elapsed().saturating_sub(self.pondered))
    }
}

//! The time and nodes that the solver may spend.

use std::iter;
use std::time::Duration;

use super::status::MAX_PLIES;
use crate::control::Stopwatch;
use crate::search::TimeBudget;
use crate::{Control, Limits};

/// The nodes that extracting a line may take past the limits.
pub const LINE_NODES: u64 = 50_000;
/// The nodes that one search gets in the first round. See [`efforts`].
pub const MIN_EFFORT: u64 = 32;
const EFFORT_GROWTH: u64 = 3;
/// The number of nodes between two checks of the clock and the stop signal.
const POLL_INTERVAL: u64 = 256;
/// The search leaves the time limit divided by this for extracting the line.
const RESERVE_DIVISOR: u32 = 32;
/// What is kept back from a player's clock for delays.
const MOVE_OVERHEAD: Duration = Duration::from_millis(10);

#[derive(Clone)]
pub struct Budget {
    control: Control,
    stopwatch: Stopwatch,
    time_limit: Option<Duration>,
    node_limit: u64,
    max_plies: u16,
    /// The percentage of the two limits that the work so far may use.
    share: u32,
    nodes: u64,
    /// Whether that share of the caller's limits is reached.
    is_over: bool,
    /// The node count that the current task may reach even past the caller's limits.
    guaranteed: u64,
    /// The node count at which the current task ends.
    allowed: u64,
}

/// Where a task ends, while a part of it has a [narrower](Budget::narrow) allowance.
pub struct Task(u64);

/// The nodes that one search gets in each round. Work that consists of many searches goes in
/// rounds, so that one hard search does not use up the time of the others.
pub fn efforts() -> impl Iterator<Item = u64> {
    iter::successors(Some(MIN_EFFORT), |effort| effort.checked_mul(EFFORT_GROWTH))
}

impl Budget {
    pub fn new(limits: &Limits, control: &Control) -> Budget {
        let is_timed = limits.time.is_some() || limits.clock.is_some();
        let time = is_timed.then(|| TimeBudget::new(limits, MOVE_OVERHEAD).hard);
        let mut budget = Budget {
            control: control.clone(),
            stopwatch: control.stopwatch(),
            time_limit: time.map(|time| time - time / RESERVE_DIVISOR),
            node_limit: limits.nodes.unwrap_or(u64::MAX),
            max_plies: limits.depth.map_or(MAX_PLIES, |depth| depth.min(MAX_PLIES.into()) as u16),
            share: 100,
            nodes: 0,
            is_over: false,
            guaranteed: 0,
            allowed: u64::MAX,
        };
        budget.poll();
        budget
    }

    /// Starts a stage of the work, which ends when `percent` of the caller's limits are used.
    pub fn start_stage(&mut self, percent: u32) {
        (self.share, self.is_over) = (percent, false);
        self.allow(u64::MAX);
        self.poll();
    }

    /// Starts a task that gets at most `nodes`, within the limits.
    pub fn allow(&mut self, nodes: u64) {
        (self.guaranteed, self.allowed) = (0, self.nodes.saturating_add(nodes));
    }

    /// Starts a task that gets at least `nodes`, even past the limits.
    pub fn guarantee(&mut self, nodes: u64) {
        (self.guaranteed, self.allowed) = (self.nodes + nodes, u64::MAX);
    }

    /// Lets the current task go on for at most `nodes`, until it is [restored](Budget::restore).
    pub fn narrow(&mut self, nodes: u64) -> Task {
        let task = Task(self.allowed);
        self.allowed = self.allowed.min(self.nodes.saturating_add(nodes));
        task
    }

    pub fn restore(&mut self, task: Task) {
        self.allowed = task.0;
    }

    #[inline]
    pub fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL_INTERVAL) || self.nodes == self.node_limit {
            self.poll();
        }
    }

    /// Whether the current task has to end.
    #[inline]
    pub fn is_spent(&self) -> bool {
        self.nodes >= self.allowed || (self.is_over && self.nodes >= self.guaranteed)
    }

    /// Whether the caller's limits, or the current stage's share of them, are reached.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// The longest mate to look for.
    pub fn max_plies(&self) -> u16 {
        self.max_plies
    }

    #[inline]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub fn elapsed(&self) -> Duration {
        self.stopwatch.elapsed(self.nodes)
    }

    fn poll(&mut self) {
        let share = u128::from(self.share);
        let reaches = |used: u128, limit: u128| used * 100 >= limit * share;
        self.is_over |= reaches(self.nodes.into(), self.node_limit.into())
            || self.control.is_stopped()
            || self.time_limit.is_some_and(|it| reaches(self.elapsed().as_nanos(), it.as_nanos()));
    }
}

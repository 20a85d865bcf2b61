//! The time and nodes that the solver may spend.

use std::time::Duration;

use crate::control::Stopwatch;
use crate::{Control, Limits};

/// The number of nodes between two checks of the clock and the stop signal.
const POLL_INTERVAL: u64 = 256;
/// The search leaves the time limit divided by this for extracting the line.
const RESERVE_DIVISOR: u32 = 32;

pub struct Budget {
    control: Control,
    stopwatch: Stopwatch,
    time_limit: Option<Duration>,
    node_limit: u64,
    nodes: u64,
    /// Whether the caller's limits are reached. It is never cleared.
    is_over: bool,
    /// The node count that the current task may reach even past the caller's limits.
    guaranteed: u64,
    /// The node count at which the current task ends.
    allowed: u64,
}

impl Budget {
    pub fn new(limits: &Limits, control: &Control) -> Budget {
        let mut budget = Budget {
            control: control.clone(),
            stopwatch: control.stopwatch(),
            time_limit: limits.time.map(|time| time - time / RESERVE_DIVISOR),
            node_limit: limits.nodes.unwrap_or(u64::MAX),
            nodes: 0,
            is_over: false,
            guaranteed: 0,
            allowed: u64::MAX,
        };
        budget.poll();
        budget
    }

    /// Starts a task that gets at most `nodes`, within the limits.
    pub fn allow(&mut self, nodes: u64) {
        (self.guaranteed, self.allowed) = (0, self.nodes.saturating_add(nodes));
    }

    /// Starts a task that gets at least `nodes`, even past the limits.
    pub fn guarantee(&mut self, nodes: u64) {
        (self.guaranteed, self.allowed) = (self.nodes + nodes, u64::MAX);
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

    /// Whether the caller's limits are reached.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    #[inline]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub fn elapsed(&self) -> Duration {
        self.stopwatch.elapsed(self.nodes)
    }

    fn poll(&mut self) {
        self.is_over |= self.nodes >= self.node_limit
            || self.control.is_stopped()
            || self.time_limit.is_some_and(|limit| self.elapsed() >= limit);
    }
}

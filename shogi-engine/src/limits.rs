//! When a search stops.

use std::time::Duration;

use shogi_core::{Move, TimeControl};

/// The limits of one search. The search stops as soon as it reaches one of them.
///
/// ```
/// use std::time::Duration;
/// use shogi_engine::Limits;
///
/// let mut limits = Limits::time(Duration::from_secs(1));
/// limits.depth = Some(12);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The maximum depth in plies, not counting extensions.
    pub depth: Option<u32>,
    /// The maximum number of positions to search.
    pub nodes: Option<u64>,
    /// The time to think.
    pub time: Option<Duration>,
    /// What the side to move has left on its clock. The engine decides how much of it to spend,
    /// and stays within the main time and the byoyomi, less a margin for delays. Only when these
    /// are at most a quarter of the increment does it use half of the increment.
    pub clock: Option<TimeControl>,
    /// How many moves the main time of `clock` has to last, if not the whole game.
    pub moves_to_go: Option<u32>,
    /// If not empty, only these moves are searched. If none of them is legal, no move is found.
    pub only: Vec<Move>,
}

impl Limits {
    /// No limit: the search goes on until it is [stopped](crate::Control::stop) or has nothing
    /// left to find.
    pub fn infinite() -> Limits {
        Limits::default()
    }

    /// Searches to a depth of `plies`.
    pub fn depth(plies: u32) -> Limits {
        Limits { depth: Some(plies), ..Limits::default() }
    }

    /// Searches `nodes` positions. On one thread the result is the same on every machine.
    pub fn nodes(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }

    /// Thinks for `time`.
    pub fn time(time: Duration) -> Limits {
        Limits { time: Some(time), ..Limits::default() }
    }

    /// Lets the engine budget the time `left` on its [clock](shogi_core::Clock::left).
    pub fn clock(left: TimeControl) -> Limits {
        Limits { clock: Some(left), ..Limits::default() }
    }

    /// Whether there is no limit on depth, nodes or time, and no clock.
    pub fn is_infinite(&self) -> bool {
        self.depth.is_none() && self.nodes.is_none() && self.time.is_none() && self.clock.is_none()
    }
}

/// The time for a move if the clock holds at most a quarter of its increment.
///
/// A clock that gains its increment after each move never shows so little. So this GUI adds it
/// before the move, and half of it is safe to use.
pub(crate) fn time_on_nearly_empty_clock(left: TimeControl) -> Option<Duration> {
    (left.main.saturating_add(left.byoyomi) <= left.increment / 4).then(|| left.increment / 2)
}

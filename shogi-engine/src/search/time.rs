//! Time management: the soft and hard limits of one move.

use std::time::Duration;

use shogi_core::TimeControl;

use crate::Limits;

/// The main time is shared out as if this many moves were left.
const MOVES_AHEAD: u32 = 35;
/// A hard move may take this many times its share.
const MAX_SHARES: u32 = 4;
/// On top of the overhead, a twentieth of the time is kept back, up to this.
const MAX_RESERVE: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeBudget {
    /// The byoyomi, which costs nothing to use.
    pub free: Duration,
    /// No new iteration starts this long after the byoyomi. The search scales it by how stable the best move is.
    pub soft: Duration,
    /// The search stops at this, wherever it is.
    pub hard: Duration,
    /// Whether the time is the engine's to manage, so that a forced move needs none of it.
    pub is_from_clock: bool,
}

impl TimeBudget {
    pub fn new(limits: &Limits, overhead: Duration) -> TimeBudget {
        let fixed = limits.time.unwrap_or(Duration::MAX);
        match limits.clock {
            Some(left) => {
                let share = TimeBudget::share(left, limits.moves_to_go, overhead);
                TimeBudget { hard: share.hard.min(fixed), ..share }
            }
            None => {
                TimeBudget { free: fixed, soft: Duration::ZERO, hard: fixed, is_from_clock: false }
            }
        }
    }

    /// The increment is not counted as available, since some servers add it only after the move.
    fn share(left: TimeControl, moves_to_go: Option<u32>, overhead: Duration) -> TimeBudget {
        let available = left.main.saturating_add(left.byoyomi);
        let reserve = overhead.saturating_add((available / 20).min(MAX_RESERVE));
        let safe = available.saturating_sub(reserve);
        let moves = moves_to_go.map_or(MOVES_AHEAD, |moves| moves.clamp(1, MOVES_AHEAD));
        let share = (left.main / moves).saturating_add(left.increment);
        let most = share.saturating_mul(MAX_SHARES).min((left.main / 2).max(share));
        let hard = most.saturating_add(left.byoyomi).min(safe);
        if left.main.is_zero() && left.byoyomi.is_zero() {
            // A GUI that sends an empty clock with an increment must be adding it before the move.
            let hard = (left.increment / 2).saturating_sub(overhead);
            return TimeBudget { free: hard, soft: Duration::ZERO, hard, is_from_clock: true };
        }
        TimeBudget { free: left.byoyomi, soft: share / 2, hard, is_from_clock: true }
    }
}

#[cfg(test)]
mod tests {
    use super::{Duration, Limits, TimeBudget, TimeControl};

    const OVERHEAD: Duration = Duration::from_millis(10);

    fn budget(main: u64, byoyomi: u64, increment: u64) -> TimeBudget {
        let [main, byoyomi, increment] = [main, byoyomi, increment].map(Duration::from_millis);
        let left = TimeControl::new(main).with_byoyomi(byoyomi).with_increment(increment);
        TimeBudget::new(&Limits::clock(left), OVERHEAD)
    }

    #[test]
    fn a_move_never_takes_more_than_the_main_time_and_byoyomi_less_the_overhead() {
        let times = [0, 1, 15, 100, 1_000, 60_000, u64::MAX];
        for (main, byoyomi) in times.into_iter().flat_map(|main| times.map(|it| (main, it))) {
            let available = Duration::from_millis(main) + Duration::from_millis(byoyomi);
            for increment in times.into_iter().filter(|&it| it == 0 || !available.is_zero()) {
                let hard = budget(main, byoyomi, increment).hard;
                assert!(hard <= available.saturating_sub(OVERHEAD), "{main} {byoyomi} {increment}");
            }
        }
    }

    #[test]
    fn byoyomi_alone_is_used_nearly_whole() {
        let TimeBudget { free, hard, .. } = budget(0, 10_000, 0);
        assert_eq!(hard, Duration::from_millis(9_890));
        assert!(free >= hard);
    }

    #[test]
    fn main_time_is_spread_over_many_moves() {
        assert!(budget(600_000, 0, 0).hard < Duration::from_secs(70));
    }
}

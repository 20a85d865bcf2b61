//! Time management: the soft and hard limits of one move.

use std::time::Duration;

use shogi_core::TimeControl;

use crate::limits::time_on_nearly_empty_clock;
use crate::{Control, Limits};

/// The main time is shared out as if this many moves were left.
const MOVES_AHEAD: u32 = 35;
/// A hard move may take this many times its share.
const MAX_SHARES: u32 = 4;
/// On top of the overhead, a twentieth of the time is kept back, up to this.
const MAX_RESERVE: Duration = Duration::from_millis(100);

/// The soft limit in percent, by how many iterations the best move has stayed the same.
const STABILITY_PERCENT: [i32; 5] = [240, 170, 130, 110, 90];
/// Shallower iterations are too erratic for their scores and nodes to steer the time.
const MIN_TELLING_DEPTH: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeBudget {
    /// The byoyomi, which costs nothing to use.
    pub free: Duration,
    /// No new iteration starts this long after the byoyomi. [`Pace`] scales it.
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

    /// The increment is not counted on, since some servers add it only after the move.
    fn share(left: TimeControl, moves_to_go: Option<u32>, overhead: Duration) -> TimeBudget {
        let available = left.main.saturating_add(left.byoyomi);
        let reserve = overhead.saturating_add((available / 20).min(MAX_RESERVE));
        let safe = available.saturating_sub(reserve);
        let moves = moves_to_go.map_or(MOVES_AHEAD, |moves| moves.clamp(1, MOVES_AHEAD));
        let share = (left.main / moves).saturating_add(left.increment);
        let most = share.saturating_mul(MAX_SHARES).min((left.main / 2).max(share));
        let hard = most.saturating_add(left.byoyomi).min(safe);
        if let Some(time) = time_on_nearly_empty_clock(left) {
            let hard = time.saturating_sub(overhead);
            return TimeBudget { free: hard, soft: Duration::ZERO, hard, is_from_clock: true };
        }
        TimeBudget { free: left.byoyomi, soft: share / 2, hard, is_from_clock: true }
    }
}

/// What one iteration found.
pub struct Iteration {
    pub depth: i32,
    pub kept_best_move: bool,
    pub value: i32,
    /// The best move's share of all the nodes so far.
    pub best_move_percent: i32,
}

/// Follows the iterations, to tell a hard choice from an easy one.
#[derive(Default)]
pub struct Pace {
    stable_iterations: usize,
    /// A moving average of the values.
    usual_value: Option<i32>,
}

impl Pace {
    /// The percentage of the soft limit that the move deserves. It is higher if the best move has
    /// changed, if other moves took many nodes to refute, and if the score is falling.
    pub fn after_iteration(&mut self, iteration: Iteration) -> u32 {
        let Iteration { depth, kept_best_move, value, best_move_percent } = iteration;
        self.stable_iterations = if kept_best_move { self.stable_iterations + 1 } else { 0 };
        let usual = self.usual_value.unwrap_or(value);
        self.usual_value = Some((2 * usual + value) / 3);

        let mut percent =
            STABILITY_PERCENT[self.stable_iterations.min(STABILITY_PERCENT.len() - 1)];
        if depth >= MIN_TELLING_DEPTH {
            percent = percent * (160 - best_move_percent * 6 / 5) / 100;
            percent = percent * (100 + (usual - value) / 3).clamp(80, 170) / 100;
        }
        percent as u32
    }
}

/// Decides when a search has used its budget.
///
/// Time spent pondering counts towards the soft limit, since the search has done that work. It does
/// not count towards the byoyomi or the hard limit, since it was not on our clock.
pub struct Timer {
    budget: TimeBudget,
    pondered: Duration,
    /// The search stops when it has used this much of our own time.
    deadline: Duration,
}

impl Timer {
    pub fn new(budget: TimeBudget) -> Timer {
        Timer { budget, pondered: Duration::ZERO, deadline: budget.hard }
    }

    /// Notes that an iteration ended at `elapsed`, and that the choice among a number of `moves`
    /// deserves `percent` of the soft limit.
    pub fn end_iteration(&mut self, elapsed: Duration, percent: u32, moves: usize) {
        let TimeBudget { free, soft, hard, is_from_clock } = self.budget;
        self.deadline = if moves == 1 && is_from_clock {
            Duration::ZERO
        } else if elapsed >= (soft / 100).saturating_mul(percent).saturating_add(free) {
            free.min(hard)
        } else {
            hard
        };
    }

    pub fn is_up(&mut self, elapsed: Duration, control: &Control) -> bool {
        if control.is_pondering() {
            self.pondered = elapsed;
            return false;
        }
        elapsed.saturating_sub(self.pondered) >= self.deadline
    }
}

#[cfg(test)]
mod tests {
    use super::{Control, Duration, Iteration, Limits, Pace, TimeBudget, TimeControl, Timer};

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
            for increment in
                times.into_iter().filter(|&it| it == 0 || available > Duration::from_millis(it) / 4)
            {
                let hard = budget(main, byoyomi, increment).hard;
                assert!(hard <= available.saturating_sub(OVERHEAD), "{main} {byoyomi} {increment}");
            }
        }
    }

    #[test]
    fn a_nearly_empty_clock_uses_half_of_its_increment() {
        for main in [0, 20, 500] {
            assert_eq!(budget(main, 0, 2_000).hard, Duration::from_millis(990));
        }
    }

    #[test]
    fn pondered_time_counts_but_leaves_the_byoyomi_whole() {
        let seconds = Duration::from_secs;
        // The seconds of our own time that follow some seconds of pondering.
        let own_time = |budget, pondered, moves| {
            let (mut timer, control) = (Timer::new(budget), Control::pondering());
            timer.end_iteration(seconds(pondered), 90, moves);
            assert!(!timer.is_up(seconds(pondered), &control));
            control.ponder_hit();
            (0..).find(|own| timer.is_up(seconds(pondered + own), &control)).unwrap()
        };
        assert_eq!(own_time(budget(60_000, 0, 0), 6, 30), 0);
        assert_eq!(own_time(budget(60_000, 0, 0), 0, 30), 7);
        assert_eq!(own_time(budget(60_000, 0, 0), 0, 1), 0);
        assert_eq!(own_time(budget(60_000, 3_000, 0), 6, 30), 3);
    }

    #[test]
    fn a_new_best_move_a_close_rival_and_a_falling_score_each_get_more_time() {
        let percent = |kept_best_move, best_move_percent, value| {
            let mut pace = Pace::default();
            for depth in 1..8 {
                let calm =
                    Iteration { depth, kept_best_move: true, value: 0, best_move_percent: 80 };
                pace.after_iteration(calm);
            }
            pace.after_iteration(Iteration { depth: 8, kept_best_move, value, best_move_percent })
        };
        let calm = percent(true, 80, 0);
        assert!(percent(false, 80, 0) > calm && percent(true, 30, 0) > calm);
        assert!(percent(true, 80, -150) > calm && percent(true, 80, 150) < calm);
        assert!(percent(true, 100, 32_000) > 0);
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

//! The time controls of XBoard.

use std::time::Duration;

use shogi_core::TimeControl;

use crate::Limits;

/// How long to think when the GUI has set no limit.
const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// A longer time is cut to this, so that arithmetic on it cannot overflow.
const MAX_SECONDS: f64 = 1e7;

/// Each setter takes the words after its command, and returns `None` if they are invalid.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clock {
    mode: Option<TimeMode>,
    /// What the engine has left, once `time` has said so or a move has used some.
    left: Option<Duration>,
    depth: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
enum TimeMode {
    /// `base` is added again after every `moves` moves, or never if that is 0.
    Level {
        moves: u32,
        base: Duration,
        increment: Duration,
    },
    EachMove(Duration),
}

impl Clock {
    pub fn new_game(&mut self) {
        (self.left, self.depth) = (None, None);
    }

    /// `level MOVES MINUTES[:SECONDS] INCREMENT`.
    pub fn set_level(&mut self, text: &str) -> Option<()> {
        let [moves, base, increment] = text.split_whitespace().collect::<Vec<_>>()[..] else {
            return None;
        };
        // The protocol reserves whatever may follow the time for later use.
        let base = base.split(|it: char| !it.is_ascii_digit() && it != ':' && it != '.').next()?;
        let (minutes, seconds) = base.split_once(':').unwrap_or((base, "0"));
        let base = duration(minutes, 60.0)? + duration(seconds, 1.0)?;
        let (moves, increment) = (moves.parse().ok()?, duration(increment, 1.0)?);
        (self.mode, self.left) = (Some(TimeMode::Level { moves, base, increment }), None);
        Some(())
    }

    /// `st SECONDS`.
    pub fn set_move_time(&mut self, text: &str) -> Option<()> {
        (self.mode, self.left) = (Some(TimeMode::EachMove(duration(text, 1.0)?)), None);
        Some(())
    }

    /// `sd PLIES`.
    pub fn set_depth(&mut self, text: &str) -> Option<()> {
        self.depth = Some(text.parse::<u32>().ok()?.max(1));
        Some(())
    }

    /// `time CENTISECONDS`.
    pub fn set_left(&mut self, text: &str) -> Option<()> {
        self.left = Some(duration(text, 0.01)?);
        Some(())
    }

    /// The limits for the move after `plies` plies, less the time already `spent` on it.
    pub fn limits(&self, plies: usize, spent: Duration) -> Limits {
        let main = |time: Duration| TimeControl::new(time.saturating_sub(spent));
        let mut limits = match (self.mode, self.left) {
            (Some(TimeMode::EachMove(time)), left) => {
                let time = left.map_or(time, |left| left.min(time)).saturating_sub(spent);
                Limits::clock(TimeControl::default().with_byoyomi(time))
            }
            (Some(TimeMode::Level { base, increment, .. }), left) => {
                Limits::clock(main(left.unwrap_or(base)).with_increment(increment))
            }
            (None, Some(left)) => Limits::clock(main(left)),
            (None, None) if self.depth.is_some() => Limits::infinite(),
            (None, None) => Limits::time(DEFAULT_TIME),
        };
        (limits.depth, limits.moves_to_go) = (self.depth, self.moves_to_go(plies));
        limits
    }

    /// Keeps the clock for a GUI that does not send `time`.
    pub fn spend(&mut self, plies: usize, elapsed: Duration) {
        self.left = match self.mode {
            Some(TimeMode::Level { base, increment, .. }) => {
                let renewal =
                    if self.moves_to_go(plies) == Some(1) { base } else { Duration::ZERO };
                Some(self.left.unwrap_or(base).saturating_sub(elapsed) + increment + renewal)
            }
            Some(TimeMode::EachMove(_)) => None,
            None => self.left.map(|left| left.saturating_sub(elapsed)),
        };
    }

    fn moves_to_go(&self, plies: usize) -> Option<u32> {
        let TimeMode::Level { moves, .. } = self.mode? else { return None };
        Some(moves - u32::try_from(plies / 2).ok()?.checked_rem(moves)?)
    }
}

/// A clock can run below zero, which counts as zero.
fn duration(number: &str, unit_seconds: f64) -> Option<Duration> {
    let seconds = number.parse::<f64>().ok()? * unit_seconds;
    Duration::try_from_secs_f64(seconds.clamp(0.0, MAX_SECONDS)).ok()
}

#[cfg(test)]
mod tests {
    use super::{Clock, Duration, TimeControl};

    fn seconds(count: u64) -> Duration {
        Duration::from_secs(count)
    }

    #[test]
    fn level_is_in_minutes_and_seconds_and_time_in_centiseconds() {
        let mut clock = Clock::default();
        clock.set_level("0 2:30 12").unwrap();
        let control = |main| Some(TimeControl::new(seconds(main)).with_increment(seconds(12)));
        assert_eq!(clock.limits(0, Duration::ZERO).clock, control(150));
        assert_eq!(clock.limits(0, Duration::ZERO).moves_to_go, None);
        clock.set_left("4000").unwrap();
        assert_eq!(clock.limits(0, Duration::ZERO).clock, control(40));
    }

    #[test]
    fn the_base_time_is_added_again_after_each_session() {
        let mut clock = Clock::default();
        clock.set_level("40 5 0").unwrap();
        let to_go = [0, 1, 79, 80].map(|plies| clock.limits(plies, Duration::ZERO).moves_to_go);
        assert_eq!(to_go, [40, 40, 1, 40].map(Some));
        clock.spend(79, seconds(100));
        assert_eq!(clock.limits(81, Duration::ZERO).clock, Some(TimeControl::new(seconds(500))));
    }

    #[test]
    fn a_new_game_forgets_the_depth_but_not_the_time_control() {
        let mut clock = Clock::default();
        clock.set_move_time("3").and(clock.set_depth("5")).unwrap();
        clock.new_game();
        let limits = clock.limits(0, Duration::ZERO);
        assert_eq!((limits.depth, limits.clock.unwrap().byoyomi), (None, seconds(3)));
    }
}

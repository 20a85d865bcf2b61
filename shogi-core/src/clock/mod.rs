//! A game clock that is told how much time has passed.

#[cfg(feature = "serde")]
mod stored;

use core::fmt;
use core::time::Duration;

use crate::{Color, Glossary, Localize};

/// How much time one player has.
///
/// ```
/// use std::time::Duration;
/// use shogi_core::TimeControl;
///
/// let club = TimeControl::new(Duration::from_secs(600)).with_byoyomi(Duration::from_secs(30));
/// assert_eq!(club.increment, Duration::ZERO);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TimeControl {
    /// The time for the whole game (mochijikan).
    pub main: Duration,
    /// The time for each move once the main time is gone. Unused byoyomi does not carry over.
    pub byoyomi: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// How many periods of byoyomi there are, normally 1. A move that overruns a period uses it up
    /// and goes on into the next. Zero counts as 1.
    pub periods: u8,
}

impl Default for TimeControl {
    /// No time at all.
    fn default() -> TimeControl {
        TimeControl::new(Duration::ZERO)
    }
}

impl TimeControl {
    /// `main` for the whole game, with no byoyomi and no increment.
    pub const fn new(main: Duration) -> TimeControl {
        TimeControl { main, byoyomi: Duration::ZERO, increment: Duration::ZERO, periods: 1 }
    }

    /// This time control with `byoyomi`.
    #[must_use]
    pub const fn with_byoyomi(self, byoyomi: Duration) -> TimeControl {
        TimeControl { byoyomi, ..self }
    }

    /// This time control with `periods` periods of byoyomi.
    #[must_use]
    pub const fn with_periods(self, periods: u8) -> TimeControl {
        TimeControl { periods, ..self }
    }

    /// This time control with `increment`.
    #[must_use]
    pub const fn with_increment(self, increment: Duration) -> TimeControl {
        TimeControl { increment, ..self }
    }
}

/// Both players' time. It never reads a real clock: tell it what each move took.
///
/// It is `Copy`, so keep the earlier value to take a move back. A [`TimedGame`](crate::TimedGame)
/// does that for you.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Clock {
    black: TimeControl,
    white: TimeControl,
}

/// A move took longer than the player had. Pass `color` to [`Game::lose_on_time`](crate::Game::lose_on_time).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "code", rename = "out-of-time"))]
#[error("{color} is out of time")]
#[non_exhaustive]
pub struct OutOfTime {
    /// The player whose time ran out.
    pub color: Color,
}

impl OutOfTime {
    /// A stable word for programs: `out-of-time`.
    pub fn code(&self) -> &'static str {
        "out-of-time"
    }
}

impl Localize for OutOfTime {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        write!(f, "{}の時間が切れました", glossary.show(&self.color))
    }
}

impl Clock {
    /// A clock that gives both players `control`.
    pub const fn new(control: TimeControl) -> Clock {
        Clock::with_odds(control, control)
    }

    /// A clock that gives each player their own time.
    pub const fn with_odds(black: TimeControl, white: TimeControl) -> Clock {
        Clock { black, white }
    }

    /// The time that `color` has left: the rest of the main time, with byoyomi and increment.
    pub const fn left(&self, color: Color) -> TimeControl {
        match color {
            Color::Black => self.black,
            Color::White => self.white,
        }
    }

    /// The longest that `color`'s next move may take: the main time and every period of byoyomi.
    pub const fn available(&self, color: Color) -> Duration {
        let TimeControl { main, byoyomi, periods, .. } = self.left(color);
        main.saturating_add(byoyomi.saturating_mul(if periods == 0 { 1 } else { periods as u32 }))
    }

    /// Charges `color` for a move that took `elapsed`, then adds the increment.
    ///
    /// # Errors
    ///
    /// If `elapsed` is more than was [available](Clock::available). The main time is then zero.
    pub fn spend(&mut self, color: Color, elapsed: Duration) -> Result<(), OutOfTime> {
        self.deduct(color, elapsed)?;
        self.add_increment(color);
        Ok(())
    }

    pub(crate) fn deduct(&mut self, color: Color, elapsed: Duration) -> Result<(), OutOfTime> {
        let in_time = elapsed <= self.available(color);
        let left = self.left_mut(color);
        let mut overtime = elapsed.saturating_sub(left.main);
        left.main = left.main.saturating_sub(elapsed);
        while overtime > left.byoyomi && left.periods > 1 {
            overtime -= left.byoyomi;
            left.periods -= 1;
        }
        if in_time { Ok(()) } else { Err(OutOfTime { color }) }
    }

    pub(crate) fn add_increment(&mut self, color: Color) {
        let left = self.left_mut(color);
        left.main = left.main.saturating_add(left.increment);
    }

    fn left_mut(&mut self, color: Color) -> &mut TimeControl {
        match color {
            Color::Black => &mut self.black,
            Color::White => &mut self.white,
        }
    }
}

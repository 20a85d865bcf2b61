//! The two clocks, worked out from the time that each move took.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use shogi_core::{Clock, Color, TimeControl};

/// A [`TimeControl`] in milliseconds.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct TimeControlMillis {
    main: u64,
    byoyomi: u64,
    increment: u64,
}

impl From<TimeControlMillis> for TimeControl {
    fn from(it: TimeControlMillis) -> TimeControl {
        TimeControl::new(Duration::from_millis(it.main))
            .with_byoyomi(Duration::from_millis(it.byoyomi))
            .with_increment(Duration::from_millis(it.increment))
    }
}

impl From<TimeControl> for TimeControlMillis {
    fn from(it: TimeControl) -> TimeControlMillis {
        let [main, byoyomi, increment] =
            [it.main, it.byoyomi, it.increment].map(|part| part.as_millis() as u64);
        TimeControlMillis { main, byoyomi, increment }
    }
}

#[derive(Deserialize)]
pub struct ClockRequest {
    control: TimeControlMillis,
    turn: Color,
    /// The milliseconds that each move took, or `None` for a move made without the clock.
    times: Vec<Option<u64>>,
    /// The milliseconds that the side to move has used on this move so far.
    thinking: u64,
}

#[derive(Serialize)]
pub struct ClockReading {
    /// Black's and White's time left. `byoyomi` is the part that remains for this move.
    left: [TimeControlMillis; 2],
    flagged: Option<Color>,
}

impl ClockRequest {
    pub fn read(&self) -> ClockReading {
        let mut clock = Clock::new(self.control.into());
        let mut mover = if self.times.len().is_multiple_of(2) { self.turn } else { !self.turn };
        let mut flagged = None;
        for time in &self.times {
            let late = time.and_then(|time| clock.spend(mover, Duration::from_millis(time)).err());
            flagged = flagged.or(late.map(|it| it.color));
            mover = !mover;
        }
        let thinking = Duration::from_millis(self.thinking);
        let mut left = Color::ALL.map(|color| clock.left(color));
        let running = &mut left[self.turn.index()];
        running.byoyomi = running.byoyomi.saturating_sub(thinking.saturating_sub(running.main));
        running.main = running.main.saturating_sub(thinking);
        let late = clock.spend(self.turn, thinking).err();
        ClockReading {
            left: left.map(TimeControlMillis::from),
            flagged: flagged.or(late.map(|it| it.color)),
        }
    }
}

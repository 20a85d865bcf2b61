//! The two clocks, worked out from what each move took.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use shogi_core::{Clock, Color, TimeControl};

/// A [`TimeControl`] in milliseconds.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Allowance {
    main: u64,
    byoyomi: u64,
    increment: u64,
}

impl From<Allowance> for TimeControl {
    fn from(it: Allowance) -> TimeControl {
        TimeControl::new(Duration::from_millis(it.main))
            .with_byoyomi(Duration::from_millis(it.byoyomi))
            .with_increment(Duration::from_millis(it.increment))
    }
}

impl From<TimeControl> for Allowance {
    fn from(it: TimeControl) -> Allowance {
        let [main, byoyomi, increment] =
            [it.main, it.byoyomi, it.increment].map(|part| part.as_millis() as u64);
        Allowance { main, byoyomi, increment }
    }
}

#[derive(Deserialize)]
pub struct Timing {
    control: Allowance,
    turn: Color,
    /// What each move took, unless it was made without the clock.
    times: Vec<Option<u64>>,
    /// What the side to move has taken so far.
    thinking: u64,
}

#[derive(Serialize)]
pub struct Reading {
    /// Black's and White's. The byoyomi is what remains of it for this move.
    left: [Allowance; 2],
    flagged: Option<Color>,
}

impl Timing {
    pub fn read(&self) -> Reading {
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
        Reading { left: left.map(Allowance::from), flagged: flagged.or(late.map(|it| it.color)) }
    }
}

//! A player's clock as a CSA server keeps it.

use std::time::Duration;

use shogi_core::TimeControl;

/// What one player has left. The server judges the time; this only follows what it charges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ServerClock {
    /// `None` if the game has no time limit.
    pub left: Option<TimeControl>,
    /// The summary's `Time_Unit`.
    pub unit: Duration,
}

impl ServerClock {
    /// Charges a move whose `T` has the value `number`, given as that many seconds, and returns
    /// the time that this means.
    ///
    /// A whole number counts units. Servers that send a fraction mean seconds.
    pub fn charge(&mut self, number: Duration) -> Duration {
        let time = match u32::try_from(number.as_secs()) {
            Ok(units) if number.subsec_nanos() == 0 => self.unit.saturating_mul(units),
            _ => number,
        };
        if let Some(left) = &mut self.left {
            left.main = left.main.saturating_add(left.increment).saturating_sub(time);
        }
        time
    }
}

/// The longest that the next move may take. The server adds the increment before the move.
pub fn available(left: TimeControl) -> Duration {
    left.main.saturating_add(left.byoyomi).saturating_add(left.increment)
}

/// `left` with `amount` less available for the next move.
pub fn reduce(mut left: TimeControl, mut amount: Duration) -> TimeControl {
    // Unused byoyomi is lost anyway, so it goes first.
    for part in [&mut left.byoyomi, &mut left.main, &mut left.increment] {
        let taken = amount.min(*part);
        (*part, amount) = (*part - taken, amount - taken);
    }
    left
}

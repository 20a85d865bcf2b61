//! The record of a game that was played with a clock.

use shogi_core::{Color, TimedGame};
use shogi_variants::AnyRules;

use super::{Record, time_control};

impl<P: AnyRules> From<&TimedGame<P>> for Record {
    /// The game with its time control, and the time of each move and of the ending.
    fn from(timed: &TimedGame<P>) -> Record {
        let mut record = Record::from(timed.game());
        match Color::ALL.map(|color| timed.initial_clock().left(color)) {
            [black, white] if black == white => record.set_time_control(black),
            [black, white] => {
                record.set_header("SenteTimeControl", &time_control::in_seconds(black));
                record.set_header("GoteTimeControl", &time_control::in_seconds(white));
            }
        }
        let mut editor = record.edit();
        for time in timed.times().iter().copied().chain(timed.ending_time()) {
            editor.forward();
            editor.set_time(time);
        }
        record
    }
}

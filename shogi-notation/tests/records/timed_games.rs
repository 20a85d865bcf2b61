//! The record of a game that was played with a clock.

use std::time::Duration;

use shogi_core::{Clock, Color, Position, TimeControl, TimedGame};
use shogi_notation::Record;

#[test]
fn a_timed_game_becomes_a_record_with_its_times() {
    let seconds = Duration::from_secs;
    let black = TimeControl::new(seconds(60)).with_byoyomi(seconds(10)).with_periods(3);
    let white = black.with_periods(1);
    let clock = Clock::with_odds(black, white);
    let mut game = TimedGame::new(Position::new(), clock);
    game.play("7g7f".parse().unwrap(), seconds(3)).unwrap();
    game.resign(Color::White, seconds(5)).unwrap();
    let record = Record::from(&game);
    let times: Vec<_> = record.main_line().map(|node| node.time()).collect();
    assert_eq!(times, [Some(seconds(3)), Some(seconds(5))]);
    assert_eq!(Color::ALL.map(|it| record.time_control(it)), [Some(black), Some(white)]);
}

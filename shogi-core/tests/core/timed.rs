//! A game with its clock.

use std::time::Duration;

use serde_json::{from_value, json, to_value};
use shogi_core::Color::{Black, White};
use shogi_core::{
    CannotEnd, Clock, IllegalMove, Outcome, Position, Reason, TimeControl, TimedGame, Undone,
};

use crate::mv;

const fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

const CONTROL: TimeControl =
    TimeControl::new(seconds(60)).with_byoyomi(seconds(10)).with_periods(3);

fn opened(control: TimeControl) -> TimedGame {
    let mut game = TimedGame::new(Position::new(), Clock::new(control));
    game.play(mv("7g7f"), Duration::from_micros(1_500_900)).unwrap();
    game.play(mv("3c3d"), seconds(2)).unwrap();
    game
}

#[test]
fn only_a_period_that_is_overrun_is_used_up() {
    for (elapsed, periods) in [(60_000, 3), (70_000, 3), (70_001, 2), (80_001, 1), (90_000, 1)] {
        let mut clock = Clock::new(CONTROL);
        clock.spend(Black, Duration::from_millis(elapsed)).unwrap();
        assert_eq!(clock.left(Black).periods, periods, "{elapsed}");
        assert_eq!(clock.available(Black), seconds(10) * periods.into());
    }
    assert!(Clock::new(CONTROL).spend(Black, Duration::from_millis(90_001)).is_err());
}

#[test]
fn a_late_move_loses_on_time_and_is_not_played() {
    let mut game = opened(CONTROL);
    let outcome = Outcome::win(White, Reason::Time);
    assert_eq!(game.check_time(seconds(88)), None);
    assert_eq!(game.play(mv("2g2f"), seconds(89)), Err(IllegalMove::GameOver { outcome }));
    assert_eq!((game.game().moves().len(), game.ending_time()), (2, Some(seconds(89))));
    assert_eq!(opened(CONTROL).declare(seconds(89)), Err(CannotEnd::GameOver { outcome }));
}

#[test]
fn an_illegal_move_costs_no_time() {
    let mut game = opened(CONTROL);
    assert!(game.play(mv("2g2e"), seconds(5)).is_err());
    assert_eq!(game, opened(CONTROL));
}

#[test]
fn undo_gives_back_time_periods_and_increment() {
    let control = CONTROL.with_increment(seconds(1));
    let mut game = opened(control);
    game.play(mv("2g2f"), seconds(85)).unwrap();
    game.resign(Black, seconds(3)).unwrap();
    assert_eq!(game.clock().left(White).main, seconds(56), "an ending earns no increment");
    assert_eq!(game.undo(), Some(Undone::Ending(Outcome::win(White, Reason::Resignation))));
    assert_eq!(game.undo(), Some(Undone::Move(mv("2g2f"))));
    assert_eq!(game, opened(control));
}

#[test]
fn a_timed_game_with_any_ending_is_stored_with_its_times() {
    let endings: [fn(&mut TimedGame); 5] = [
        |_| {},
        |game| _ = game.resign(White, seconds(4)).unwrap(),
        |game| _ = game.check_time(seconds(99)).unwrap(),
        |game| game.play_or_foul(mv("2g2f+"), seconds(4)).unwrap(),
        |game| _ = game.declare(seconds(4)).unwrap(),
    ];
    for end in endings {
        let mut game = opened(CONTROL);
        end(&mut game);
        assert_eq!(from_value::<TimedGame>(to_value(&game).unwrap()).unwrap(), game);
    }
    assert_eq!(to_value(opened(CONTROL)).unwrap()["times"], json!([1500, 2000]));
}

#[test]
fn stored_times_that_do_not_fit_the_game_are_refused() {
    let mut game = opened(CONTROL);
    game.check_time(seconds(99));
    for (times, words) in [
        (json!([1, 2]), "there are too few times"),
        (json!([1, 2, 99_000, 4]), "there are too many times"),
        (json!([1, 99_000, 99_000]), "move 2, 3c3d, took too long"),
        (json!([1, 2, 3]), "the ending does not agree with the clock"),
    ] {
        let mut stored = to_value(&game).unwrap();
        stored["times"] = times;
        assert_eq!(from_value::<TimedGame>(stored).unwrap_err().to_string(), words);
    }
}

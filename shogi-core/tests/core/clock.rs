//! The game clock.

use std::time::Duration;

use shogi_core::Color::{Black, White};
use shogi_core::{Clock, TimeControl};

const fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

#[test]
fn byoyomi_comes_after_the_main_time_and_does_not_add_up() {
    let mut clock = Clock::new(TimeControl::new(seconds(60)).with_byoyomi(seconds(10)));
    assert_eq!(clock.spend(Black, seconds(70)), Ok(()));
    assert_eq!(clock.spend(Black, seconds(1)), Ok(()));
    assert_eq!((clock.available(Black), clock.available(White)), (seconds(10), seconds(70)));
    assert_eq!(clock.spend(Black, seconds(11)).unwrap_err().color, Black);
}

#[test]
fn the_increment_comes_after_the_move_and_does_not_save_a_late_one() {
    let mut clock = Clock::new(TimeControl::new(seconds(10)).with_increment(seconds(5)));
    assert_eq!(clock.spend(White, seconds(2)), Ok(()));
    assert_eq!(clock.left(White).main, seconds(13));
    assert!(clock.spend(White, seconds(14)).is_err());
    assert_eq!(clock.available(White), Duration::ZERO);
}

#[test]
fn each_player_can_have_their_own_time_of_any_length() {
    let endless =
        TimeControl::new(Duration::MAX).with_byoyomi(Duration::MAX).with_increment(Duration::MAX);
    let mut clock = Clock::with_odds(TimeControl::new(seconds(1)), endless);
    assert_eq!(clock.spend(White, seconds(100)), Ok(()));
    assert!(clock.spend(Black, seconds(100)).is_err());
}

//! The limits that a `go` command sets.

use std::time::Duration;

use shogi_core::{Color, TimeControl};
use shogi_notation::usi::{Go, MateLimit};

use crate::Limits;

/// How long to think when `go` names no limit.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// Whether `go` names a limit for either side.
pub(super) fn is_limited(go: &Go) -> bool {
    Color::ALL.into_iter().any(|color| !named_limits(go, color).is_infinite())
}

/// The limits for `mover`, less the time already `spent` on this move.
pub(super) fn limits(go: &Go, mover: Color, spent: Duration) -> Limits {
    let mut limits = named_limits(go, mover);
    if go.infinite {
        (limits.time, limits.clock) = (None, None);
    } else if go.mate.is_some() {
        // A mate search does not budget a clock.
        limits.time = limits.time.or(limits.clock.map(|clock| clock.main + clock.byoyomi));
    } else if limits.is_infinite() && !go.ponder {
        limits.time = Some(DEFAULT_TIME);
    }
    limits.time = limits.time.map(|time| time.saturating_sub(spent));
    if let Some(clock) = &mut limits.clock {
        clock.byoyomi = clock.byoyomi.saturating_sub(spent.saturating_sub(clock.main));
        clock.main = clock.main.saturating_sub(spent);
    }
    limits
}

fn named_limits(go: &Go, mover: Color) -> Limits {
    let limits = Limits {
        depth: go.depth.map(|plies| plies.max(1)),
        nodes: go.nodes.map(|nodes| nodes.max(1)),
        time: if let Some(MateLimit::Time(time)) = go.mate { Some(time) } else { go.move_time },
        moves_to_go: go.moves_to_go.filter(|&moves| moves > 0),
        only: go.search_moves.clone(),
        clock: None,
    };
    // Some GUIs send a clock of zeros beside the limit that they mean.
    let is_meant = |clock: &TimeControl| *clock != TimeControl::default() || limits.is_infinite();
    Limits { clock: go.clock(mover).filter(is_meant), ..limits }
}

/// The `go ponder` command `earlier`, with the limits that its `ponderhit` brings.
pub(super) fn with_later_limits(earlier: &Go, later: &Go) -> Go {
    let mut go = earlier.clone();
    go.black_time = later.black_time.or(go.black_time);
    go.white_time = later.white_time.or(go.white_time);
    go.byoyomi = later.byoyomi.or(go.byoyomi);
    go.black_increment = later.black_increment.or(go.black_increment);
    go.white_increment = later.white_increment.or(go.white_increment);
    go.moves_to_go = later.moves_to_go.or(go.moves_to_go);
    go.move_time = later.move_time.or(go.move_time);
    go.depth = later.depth.or(go.depth);
    go.nodes = later.nodes.or(go.nodes);
    go
}

#[cfg(test)]
mod tests {
    use shogi_notation::usi::Command;

    use super::{Color, DEFAULT_TIME, Duration, Go, Limits, TimeControl};

    const fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    fn go(text: &str) -> Go {
        let Ok(Command::Go(go)) = format!("go {text}").parse() else { panic!("{text}") };
        go
    }

    fn limits(text: &str, mover: Color) -> Limits {
        super::limits(&go(text), mover, Duration::ZERO)
    }

    #[test]
    fn b_is_the_clock_of_sente() {
        let text = "wtime 2 winc 4 btime 1 binc 3";
        let clock = |main, increment| TimeControl::new(ms(main)).with_increment(ms(increment));
        assert_eq!(limits(text, Color::Black), Limits::clock(clock(1, 3)));
        assert_eq!(limits(text, Color::White), Limits::clock(clock(2, 4)));
    }

    #[test]
    fn time_spent_before_the_search_comes_off_main_time_and_then_byoyomi() {
        let left = super::limits(&go("btime 30 wtime 0 byoyomi 100"), Color::Black, ms(50));
        assert_eq!(left, Limits::clock(TimeControl::new(ms(0)).with_byoyomi(ms(80))));
    }

    #[test]
    fn a_clock_of_zeros_gives_way_to_another_limit() {
        assert_eq!(limits("btime 0 wtime 0 byoyomi 0 depth 4", Color::Black), Limits::depth(4));
        assert_eq!(limits("btime -5 wtime 0", Color::Black), Limits::clock(TimeControl::default()));
    }

    #[test]
    fn a_mate_search_takes_a_time_or_else_the_whole_clock() {
        let times =
            ["mate 70", "mate infinite", "mate byoyomi 9"].map(|it| limits(it, Color::Black).time);
        assert_eq!(times, [Some(ms(70)), None, Some(ms(9))]);
    }

    #[test]
    fn a_word_that_is_not_a_number_is_read_for_itself() {
        assert_eq!(limits("depth nodes 7 frobnicate", Color::Black), Limits::nodes(7));
        assert_eq!(limits("movetime soon", Color::Black), Limits::time(DEFAULT_TIME));
    }

    #[test]
    fn searchmoves_ends_at_the_first_word_that_is_no_move() {
        let limits = limits("searchmoves 7g7f P*5e depth 2", Color::Black);
        assert_eq!((limits.only.len(), limits.depth), (2, Some(2)));
    }
}

//! Reading the `go` command.

use std::iter::Peekable;
use std::num::IntErrorKind;
use std::str::SplitWhitespace;
use std::time::Duration;

use shogi_core::{Color, Move, TimeControl};

use crate::Limits;

/// How long to think when `go` names no limit.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// The words after `go`, or after a `ponderhit` that brings the clocks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Go {
    pub ponder: bool,
    pub infinite: bool,
    pub mate: bool,
    /// The limits that do not depend on who is to move.
    limits: Limits,
    main: [Option<Duration>; 2],
    increment: [Option<Duration>; 2],
    byoyomi: Option<Duration>,
}

impl Go {
    /// Skips what it does not know.
    pub fn read(text: &str) -> Go {
        let mut go = Go::default();
        go.add(text);
        go
    }

    /// Takes in more words, which override the earlier ones.
    pub fn add(&mut self, text: &str) {
        let [black, white] = Color::ALL.map(Color::index);
        let words = &mut text.split_whitespace().peekable();
        while let Some(word) = words.next() {
            match word {
                "ponder" => self.ponder = true,
                "infinite" => self.infinite = true,
                "mate" => (self.mate, self.limits.time) = (true, time(words)),
                "btime" => self.main[black] = time(words),
                "wtime" => self.main[white] = time(words),
                "binc" => self.increment[black] = time(words),
                "winc" => self.increment[white] = time(words),
                "byoyomi" => self.byoyomi = time(words),
                "movetime" => self.limits.time = time(words),
                "movestogo" => self.limits.moves_to_go = count(words).filter(|&moves| moves > 0),
                "depth" => self.limits.depth = count(words).map(|plies| plies.max(1)),
                "nodes" => self.limits.nodes = number(words).map(|nodes| nodes.max(1)),
                "searchmoves" => self.limits.only = moves(words),
                _ => {}
            }
        }
    }

    /// Whether a limit is named for either side.
    pub fn is_limited(&self) -> bool {
        Color::ALL.into_iter().any(|color| is_limited(&self.named_limits(color)))
    }

    /// The limits for `mover`, of whose time `spent` is gone already.
    pub fn limits(&self, mover: Color, spent: Duration) -> Limits {
        let mut limits = self.named_limits(mover);
        if self.infinite {
            (limits.time, limits.clock) = (None, None);
        } else if self.mate {
            // The solver knows no clock.
            limits.time = limits.time.or(limits.clock.map(|clock| clock.main + clock.byoyomi));
        } else if !is_limited(&limits) && !self.ponder {
            limits.time = Some(DEFAULT_TIME);
        }
        limits.time = limits.time.map(|time| time.saturating_sub(spent));
        if let Some(clock) = &mut limits.clock {
            clock.byoyomi = clock.byoyomi.saturating_sub(spent.saturating_sub(clock.main));
            clock.main = clock.main.saturating_sub(spent);
        }
        limits
    }

    fn named_limits(&self, mover: Color) -> Limits {
        let parts = [self.main[mover.index()], self.byoyomi, self.increment[mover.index()]];
        let [main, byoyomi, increment] = parts.map(Option::unwrap_or_default);
        let clock = TimeControl::new(main).with_byoyomi(byoyomi).with_increment(increment);
        // Some GUIs send a clock of zeros beside the limit that they mean.
        let is_filler = clock == TimeControl::default() && is_limited(&self.limits);
        let clock = (parts.iter().any(Option::is_some) && !is_filler).then_some(clock);
        Limits { clock, ..self.limits.clone() }
    }
}

fn is_limited(limits: &Limits) -> bool {
    limits.clock.is_some()
        || limits.time.is_some()
        || limits.depth.is_some()
        || limits.nodes.is_some()
}

type Words<'a> = Peekable<SplitWhitespace<'a>>;

/// Takes the next word if it is a number. A clock can run below zero, and some GUIs send fractions.
fn number(words: &mut Words<'_>) -> Option<u64> {
    let whole = words.peek()?.split('.').next()?;
    let number = match whole.parse::<i64>() {
        Ok(number) => number,
        Err(why) if *why.kind() == IntErrorKind::PosOverflow => i64::MAX,
        Err(why) if *why.kind() == IntErrorKind::NegOverflow => 0,
        Err(_) => return None,
    };
    words.next();
    Some(number.max(0).unsigned_abs())
}

fn count(words: &mut Words<'_>) -> Option<u32> {
    number(words).map(|number| u32::try_from(number).unwrap_or(u32::MAX))
}

/// At most 49 days, which leaves room for any arithmetic on it.
fn time(words: &mut Words<'_>) -> Option<Duration> {
    count(words).map(|milliseconds| Duration::from_millis(milliseconds.into()))
}

fn moves(words: &mut Words<'_>) -> Vec<Move> {
    let next = || words.next_if(|word| word.parse::<Move>().is_ok())?.parse().ok();
    std::iter::from_fn(next).collect()
}

#[cfg(test)]
mod tests {
    use super::{Color, DEFAULT_TIME, Duration, Go, Limits, TimeControl};

    const fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    fn limits(text: &str, mover: Color) -> Limits {
        Go::read(text).limits(mover, Duration::ZERO)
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
        let left = Go::read("btime 30 wtime 0 byoyomi 100").limits(Color::Black, ms(50));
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

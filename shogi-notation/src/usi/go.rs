//! The parameters of `go`.

use std::fmt;
use std::time::Duration;

use shogi_core::{Color, Move, TimeControl};

use super::words::{Words, write_field, write_moves, write_time};

/// The parameters of `go`. Start from the default and set its fields.
///
/// Times are sent in whole milliseconds. When a line is read, a negative number counts as zero,
/// and a parameter without a number is skipped.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Go {
    /// `ponder`: search on the opponent's time, until `ponderhit` or `stop`.
    pub ponder: bool,
    /// `mate`: solve a mate problem, and answer with `checkmate`.
    pub mate: Option<MateLimit>,
    /// `btime`: the main time that Black (Sente) has left.
    pub black_time: Option<Duration>,
    /// `wtime`: the main time that White (Gote) has left.
    pub white_time: Option<Duration>,
    /// `byoyomi`: the time for each move once the main time is used up.
    pub byoyomi: Option<Duration>,
    /// `binc`: Black's increment.
    pub black_increment: Option<Duration>,
    /// `winc`: White's increment.
    pub white_increment: Option<Duration>,
    /// `movestogo`: the moves until the next time control.
    pub moves_to_go: Option<u32>,
    /// `movetime`: the exact time to search.
    pub move_time: Option<Duration>,
    /// `depth`: the maximum depth in plies.
    pub depth: Option<u32>,
    /// `nodes`: the maximum number of nodes.
    pub nodes: Option<u64>,
    /// `infinite`: search until `stop`.
    pub infinite: bool,
    /// `searchmoves`: if not empty, the only moves to search.
    pub search_moves: Vec<Move>,
}

/// How long `go mate` may search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MateLimit {
    /// `go mate 5000`.
    Time(Duration),
    /// `go mate infinite`, or `go mate` without a time.
    Infinite,
}

impl Go {
    /// What `color` has on the clock, or `None` if no parameter speaks of that clock.
    pub fn clock(&self, color: Color) -> Option<TimeControl> {
        let parts = match color {
            Color::Black => [self.black_time, self.byoyomi, self.black_increment],
            Color::White => [self.white_time, self.byoyomi, self.white_increment],
        };
        let [main, byoyomi, increment] = parts.map(Option::unwrap_or_default);
        let clock = TimeControl::new(main).with_byoyomi(byoyomi).with_increment(increment);
        parts.iter().any(Option::is_some).then_some(clock)
    }

    pub(super) fn read(mut words: Words<'_>) -> Go {
        let mut go = Go::default();
        while let Some(word) = words.next() {
            match word {
                "ponder" => go.ponder = true,
                "mate" if words.eat("infinite") => go.mate = Some(MateLimit::Infinite),
                "mate" => go.mate = Some(words.time().map_or(MateLimit::Infinite, MateLimit::Time)),
                "btime" => go.black_time = words.time(),
                "wtime" => go.white_time = words.time(),
                "byoyomi" => go.byoyomi = words.time(),
                "binc" => go.black_increment = words.time(),
                "winc" => go.white_increment = words.time(),
                "movestogo" => go.moves_to_go = words.number(),
                "movetime" => go.move_time = words.time(),
                "depth" => go.depth = words.number(),
                "nodes" => go.nodes = words.large_number(),
                "infinite" => go.infinite = true,
                "searchmoves" => go.search_moves = words.moves(),
                _ => {}
            }
        }
        go
    }

    /// The clocks come in the order that GUIs send them, because some engines crash on any other.
    pub(super) fn write(&self, command: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(command)?;
        if self.ponder {
            f.write_str(" ponder")?;
        }
        match self.mate {
            Some(MateLimit::Time(time)) => write_time(f, "mate", Some(time))?,
            Some(MateLimit::Infinite) => f.write_str(" mate infinite")?,
            None => {}
        }
        write_time(f, "btime", self.black_time)?;
        write_time(f, "wtime", self.white_time)?;
        write_time(f, "byoyomi", self.byoyomi)?;
        write_time(f, "binc", self.black_increment)?;
        write_time(f, "winc", self.white_increment)?;
        write_field(f, "movestogo", self.moves_to_go)?;
        write_time(f, "movetime", self.move_time)?;
        write_field(f, "depth", self.depth)?;
        write_field(f, "nodes", self.nodes)?;
        if self.infinite {
            f.write_str(" infinite")?;
        }
        write_moves(f, "searchmoves", &self.search_moves)
    }
}

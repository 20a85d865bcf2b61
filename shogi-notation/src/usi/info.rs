//! The `info` line.

use std::fmt;
use std::time::Duration;

use shogi_core::Move;

use super::words::{OneLine, Words, write_field, write_moves, write_time};

/// What an engine reports during a search. Start from the default and set its fields.
///
/// When a line is read, a field without a valid value is skipped, and a list of moves ends at the
/// first word that is not a move.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Info {
    /// `depth`, in plies.
    pub depth: Option<u32>,
    /// `seldepth`: the length of the longest line searched.
    pub selective_depth: Option<u32>,
    /// `multipv`: the rank of this line, where 1 is the best.
    pub multi_pv: Option<u32>,
    /// `score`, for the side to move.
    pub score: Option<Score>,
    /// `lowerbound` or `upperbound`, if the score is not exact.
    pub bound: Option<Bound>,
    /// `time` since the search began.
    pub time: Option<Duration>,
    /// `nodes` searched.
    pub nodes: Option<u64>,
    /// `nps`.
    pub nodes_per_second: Option<u64>,
    /// `hashfull`: how full the transposition table is, in thousandths.
    pub hash_full: Option<u32>,
    /// `cpuload`, in thousandths.
    pub cpu_load: Option<u32>,
    /// `currmove`: the move that is being searched.
    pub current_move: Option<Move>,
    /// `currmovenumber`: its place among the moves, from 1.
    pub current_move_number: Option<u32>,
    /// The number after `currline`: the thread that searches that line, from 1.
    pub current_line_thread: Option<u32>,
    /// `currline`: the line that is being searched.
    pub current_line: Vec<Move>,
    /// `refutation`: a move, and the line that refutes it.
    pub refutation: Vec<Move>,
    /// `pv`: the principal variation.
    pub pv: Vec<Move>,
    /// `string`: free text up to the end of the line.
    pub string: Option<String>,
}

/// The value after `score`, for the side to move. It displays as `cp 120` or `mate -4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Score {
    /// `cp X`, in hundredths of a pawn.
    Centipawns(i32),
    /// `mate N`: a win in N plies. `mate +` gives no length.
    Win(Option<u32>),
    /// `mate -N`: a loss in N plies. `mate -` gives no length.
    Loss(Option<u32>),
}

/// How an inexact score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bound {
    /// `lowerbound`: the true score is at least this.
    Lower,
    /// `upperbound`: the true score is at most this.
    Upper,
}

impl Info {
    /// An `info string` line.
    pub fn message(text: impl Into<String>) -> Info {
        Info { string: Some(text.into()), ..Info::default() }
    }

    pub(super) fn read(mut words: Words<'_>) -> Info {
        let mut info = Info::default();
        while let Some(word) = words.next() {
            match word {
                "depth" => info.depth = words.number(),
                "seldepth" => info.selective_depth = words.number(),
                "multipv" => info.multi_pv = words.number(),
                "cp" => info.score = words.integer().map(centipawns),
                "mate" => info.score = words.read(mate),
                "lowerbound" => info.bound = Some(Bound::Lower),
                "upperbound" => info.bound = Some(Bound::Upper),
                "time" => info.time = words.time(),
                "nodes" => info.nodes = words.large_number(),
                "nps" => info.nodes_per_second = words.large_number(),
                "hashfull" => info.hash_full = words.number(),
                "cpuload" => info.cpu_load = words.number(),
                "currmove" => info.current_move = words.mv(),
                "currmovenumber" => info.current_move_number = words.number(),
                "currline" => {
                    info.current_line_thread = words.number();
                    info.current_line = words.moves();
                }
                "refutation" => info.refutation = words.moves(),
                "pv" => info.pv = words.moves(),
                "string" => return Info { string: Some(words.rest().to_owned()), ..info },
                _ => {}
            }
        }
        info
    }
}

fn centipawns(number: i64) -> Score {
    Score::Centipawns(number.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
}

/// The sign says who wins, even in `-0`.
fn mate(word: &str) -> Option<Score> {
    let digits = word.strip_prefix(['+', '-']).unwrap_or(word);
    let plies = if digits.is_empty() { None } else { Some(digits.parse().ok()?) };
    Some(if word.starts_with('-') { Score::Loss(plies) } else { Score::Win(plies) })
}

impl fmt::Display for Info {
    /// The whole line, from the word `info`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("info")?;
        write_field(f, "depth", self.depth)?;
        write_field(f, "seldepth", self.selective_depth)?;
        write_field(f, "multipv", self.multi_pv)?;
        write_field(f, "score", self.score)?;
        f.write_str(match self.bound {
            Some(Bound::Lower) => " lowerbound",
            Some(Bound::Upper) => " upperbound",
            None => "",
        })?;
        write_time(f, "time", self.time)?;
        write_field(f, "nodes", self.nodes)?;
        write_field(f, "nps", self.nodes_per_second)?;
        write_field(f, "hashfull", self.hash_full)?;
        write_field(f, "cpuload", self.cpu_load)?;
        write_field(f, "currmove", self.current_move)?;
        write_field(f, "currmovenumber", self.current_move_number)?;
        match self.current_line_thread {
            Some(thread) => {
                write!(f, " currline {thread}")?;
                self.current_line.iter().try_for_each(|mv| write!(f, " {mv}"))?;
            }
            None => write_moves(f, "currline", &self.current_line)?,
        }
        write_moves(f, "refutation", &self.refutation)?;
        write_moves(f, "pv", &self.pv)?;
        write_field(f, "string", self.string.as_deref().map(OneLine))
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Score::Centipawns(centipawns) => write!(f, "cp {centipawns}"),
            Score::Win(Some(plies)) => write!(f, "mate {plies}"),
            Score::Loss(Some(plies)) => write!(f, "mate -{plies}"),
            Score::Win(None) => f.write_str("mate +"),
            Score::Loss(None) => f.write_str("mate -"),
        }
    }
}

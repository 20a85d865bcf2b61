//! The game and the puzzle of each day, which are the same for everyone.

use serde::Serialize;
use shogi_core::Color;
use shogi_engine::Level;

use crate::wording::{Answer, Refusal};

/// Each line has a mate's length in plies and an SFEN. `programs/puzzles.rs` writes them.
const PUZZLES: &str = include_str!("puzzles.txt");

/// Each weekday's level, starting with Thursday, the weekday of day 0. Monday is the easiest.
const WEEK: [Level; 7] = [
    Level::Casual,
    Level::Casual,
    Level::Club,
    Level::Club,
    Level::Beginner,
    Level::Beginner,
    Level::Casual,
];

#[derive(Serialize)]
pub struct Daily {
    level: u8,
    side: Color,
    puzzle: &'static str,
    plies: u32,
}

/// `day` is the number of days since 1 January 1970, in UTC.
pub fn on(day: u32) -> Answer<Daily> {
    let day = day as usize;
    let puzzle = PUZZLES.lines().cycle().nth(day % PUZZLES.lines().count().max(1));
    let parts = puzzle.and_then(|it| it.split_once(' '));
    let parsed = parts.and_then(|(plies, sfen)| Some((plies.parse().ok()?, sfen)));
    let (plies, puzzle) = parsed.ok_or(Refusal::new("there is no puzzle", "問題がありません"))?;
    let (level, side) = (WEEK[day % WEEK.len()].number(), Color::ALL[day % 2]);
    Ok(Daily { level, side, puzzle, plies })
}

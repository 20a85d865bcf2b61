//! The rules of standard shogi, held through the public API.

mod perft;

use shogi_core::{Move, Position, Square, Strictness};

/// A position with its waivable faults waived.
fn position(sfen: &str) -> Position {
    Position::from_setup(&sfen.parse().unwrap(), Strictness::Lenient).unwrap()
}

fn mv(usi: &str) -> Move {
    usi.parse().unwrap()
}

fn sq(usi: &str) -> Square {
    usi.parse().unwrap()
}

/// The rows of a table with a heading, split at tabs.
fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

//! The rules of standard shogi, held through the public API.

mod clock;
mod coordinates;
mod endings;
mod entering_king;
mod illegal_moves;
mod language;
mod laws;
mod naive;
mod perft;
mod raw;
mod setups;
mod stored;
mod text;
mod timed;

use proptest::test_runner::{Config, RngSeed};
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

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(81), failure_persistence: None, ..Config::default() }
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort();
    items
}

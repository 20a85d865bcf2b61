//! Forum posts and diagrams.

mod faults;
mod reader;
mod records;
mod replay;
mod svg;
mod syntax;
mod text;

use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;
use shogi_core::{Rules, Square};
use shogi_notation::forum::Document;
use shogi_variants::Variant;

/// A cross-shaped board with four armies and a neutral piece in the middle.
const FOUR_PLAYERS: &str = include_str!("four_players.txt");

fn game(body: &str) -> Document {
    format!("[shogivariant]{body}[/shogivariant]").parse().unwrap_or_else(|error| panic!("{error}"))
}

/// The square that a post spells `text`.
fn square(text: &str) -> Square {
    format!("{}{}", &text[1..], &text[..1]).parse().unwrap()
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// The built-in variants that a post can hold.
fn shogi_family() -> impl Iterator<Item = Variant> {
    Variant::built_in().filter(|it| !it.start().is_chess_family())
}

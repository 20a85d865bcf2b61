//! Tests of the variants through the public API.

mod chess;
mod endings;
mod fairy;
mod files;
mod invented;
mod laws;
mod moves;
mod naive;
mod patterns;
mod perft;
mod released;
mod setups;
mod stored;
mod symmetry;
mod twin;

use proptest::test_runner::{Config, RngSeed};
use shogi_core::{IllegalMove, Language, Localize, Move, Rules};
use shogi_variants::{AnyPosition, Variant};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() }
}

fn position(variant: &str, sfen: &str) -> AnyPosition {
    variant.parse::<Variant>().unwrap().position(sfen).unwrap()
}

fn verdict(position: &impl Rules, usi: &str) -> Result<(), IllegalMove> {
    position.validate(usi.parse().unwrap())
}

/// The position after `moves`, which are USI with spaces between.
fn after<P: Rules>(position: &P, moves: &str) -> P {
    let mut position = position.clone();
    for usi in moves.split_whitespace() {
        position.play(usi.parse().unwrap()).unwrap_or_else(|why| panic!("{usi}: {why}"));
    }
    position
}

/// The legal move that is `text` in USI, or in UCI in the chess family.
fn legal(position: &impl Rules, text: &str) -> Move {
    let is_it = |mv: &Move| {
        let shown = mv.display_in(Language::English, position).to_string();
        // UCI names the piece of a promotion even where there is no choice.
        shown == text || shown.strip_suffix('+').is_some_and(|it| it == &text[..text.len() - 1])
    };
    position
        .legal_moves()
        .into_iter()
        .find(is_it)
        .unwrap_or_else(|| panic!("{text} in {position:?}"))
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort();
    items
}

//! Tests of the variants through the public API.

mod endings;
mod files;
mod invented;
mod laws;
mod moves;
mod patterns;
mod perft;
mod released;
mod setups;
mod stored;
mod symmetry;
mod twin;

use proptest::test_runner::{Config, RngSeed};
use shogi_core::{IllegalMove, Rules};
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

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort();
    items
}

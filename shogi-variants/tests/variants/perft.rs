//! Move counts. The last column of the table names the programs that agree with each.

use shogi_core::{Coordinates, Leaves, Rules};
use shogi_variants::{AnyPosition, Variant};

const TABLE: &str = include_str!("perft.tsv");
/// It has a column more, for the name of the position, and FEN for the chess family.
const MORE: &str = include_str!("more-perft.tsv");

/// Rows up to this many nodes are also counted by making every move.
const MADE_IN_FULL: u64 = 20_000;

fn rows() -> impl Iterator<Item = (AnyPosition, u8, u64)> {
    let columns = |line: &'static str| line.split('\t').collect::<Vec<_>>();
    let more = MORE.lines().skip(1).map(columns).map(|it| [&it[..1], &it[2..]].concat());
    TABLE.lines().skip(1).map(columns).chain(more).map(|fields| {
        let variant: Variant = fields[0].parse().unwrap();
        let position =
            variant.position(fields[1]).unwrap_or_else(|why| panic!("{fields:?}: {why}"));
        let is_shogi = position.coordinates() == Coordinates::Shogi;
        assert_eq!(if is_shogi { position.to_string() } else { position.to_fen() }, fields[1]);
        (position, fields[2].parse().unwrap(), fields[3].parse().unwrap())
    })
}

#[test]
fn every_count_holds() {
    for (position, depth, nodes) in rows() {
        assert_eq!(position.perft(depth, Leaves::Count), nodes, "{position:?} to depth {depth}");
    }
}

#[test]
fn making_the_leaf_moves_gives_the_same_counts() {
    for (position, depth, nodes) in rows().filter(|&(.., nodes)| nodes <= MADE_IN_FULL) {
        assert_eq!(position.perft(depth, Leaves::Make), nodes, "{position:?} to depth {depth}");
    }
}

#[test]
fn the_table_starts_each_variant_from_its_own_start() {
    let rows: Vec<_> = rows().collect();
    for variant in Variant::built_in().skip(1) {
        let first = rows.iter().find(|(position, ..)| *position.variant() == variant);
        assert_eq!(first.map(|(position, ..)| position), Some(&variant.start()));
    }
}

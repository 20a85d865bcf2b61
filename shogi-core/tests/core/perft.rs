//! Move counts that other implementations confirm.

use shogi_core::{Leaves, Rules};

use crate::{position, rows};

fn check_counts(leaves: Leaves, most_nodes: u64) {
    for row in rows(include_str!("data/perft.tsv")) {
        let (depth, nodes): (u8, u64) = (row[2].parse().unwrap(), row[3].parse().unwrap());
        if nodes <= most_nodes {
            assert_eq!(position(row[1]).perft(depth, leaves), nodes, "{} at depth {depth}", row[0]);
        }
    }
}

#[test]
fn every_count_holds_in_bulk() {
    check_counts(Leaves::Count, u64::MAX);
}

#[test]
fn counts_hold_when_each_leaf_is_made() {
    check_counts(Leaves::Make, 60_000_000);
}

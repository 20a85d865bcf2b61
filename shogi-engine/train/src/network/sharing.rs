//! Feature factorisation: which inputs share weights during training.
//!
//! An input's row is its own plus those of its groups. So a silver on a square that it seldom
//! visits starts out worth what silvers are worth. The engine only sees the totals.

use std::collections::HashMap;

use shogi_engine::tuning::AnyTable;

/// Returns the groups of each input, and the number of groups.
pub fn groups(tables: &[AnyTable]) -> (Vec<Vec<usize>>, usize) {
    let (mut groups, mut numbers) = (Vec::new(), HashMap::new());
    for table in tables {
        for mut offset in 0..table.places().len() {
            let mut indexes = table.shape.to_vec();
            for index in indexes.iter_mut().rev() {
                (*index, offset) = (offset % *index, offset / *index);
            }
            let own = factors(table, &indexes).into_iter().enumerate().map(|factor| {
                let next = numbers.len();
                *numbers.entry((table.name, factor)).or_insert(next)
            });
            groups.push(own.collect());
        }
    }
    (groups, numbers.len())
}

/// The keys of an input's groups. Inputs of one table that have the same key share weights.
fn factors(table: &AnyTable, indexes: &[usize]) -> Vec<Vec<usize>> {
    match (table.name, indexes) {
        ("PLACE", &[owner, face, _, rank]) => vec![vec![owner, face], vec![owner, face, rank]],
        ("OFFSET", &[owner, gait, files, ranks]) => {
            let king = table.shape[3] / 2;
            let files = files.abs_diff(king);
            let steps = files.max(ranks.abs_diff(king));
            vec![
                vec![owner, gait, files, ranks],
                vec![owner, files, ranks],
                vec![owner, gait, steps],
            ]
        }
        ("HELD", &[owner, face, _]) => vec![vec![owner, face]],
        ("HELD_BY_KING", _) | (_, [_]) => Vec::new(),
        ("KING_AREA", &[files, ranks, attackers, defenders, occupant]) => {
            let (king, contest) = (table.shape[0] / 2, (attackers * 3 + defenders) * 3 + occupant);
            let files = files.abs_diff(king);
            vec![vec![files, ranks, contest], vec![files.max(ranks.abs_diff(king)), contest]]
        }
        ("THREATENED", &[turn, face, defenders, cheapest, several]) => {
            let threat = (defenders * 3 + cheapest) * 2 + several;
            vec![vec![turn, face], vec![turn, threat], vec![face, threat]]
        }
        ("CONTROL", &[_, rank, attackers, defenders]) => {
            vec![vec![attackers, defenders], vec![rank, attackers, defenders]]
        }
        ("MAJOR", &[turn, which, enters, checks, moves]) => {
            vec![vec![which, moves], vec![turn, which, enters, checks]]
        }
        _ => indexes.iter().map(|&index| vec![index]).collect(),
    }
}

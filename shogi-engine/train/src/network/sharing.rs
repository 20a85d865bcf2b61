//! Feature factorisation: which inputs share weights during training.
//!
//! An input's row is its own plus those of its groups. So a silver on a square that it seldom
//! visits starts out worth what silvers are worth. The engine only sees the totals.

use std::collections::HashMap;

use shogi_engine::tuning::network::MOVEMENTS;
use shogi_engine::tuning::{AnyTable, mini, network};

/// For each movement, its family: silvers go with golds, and a promoted slider with the plain one.
const FAMILIES: [usize; 10] = [0, 1, 2, 3, 4, 5, 3, 7, 4, 5];

/// The keys of an input's groups. Inputs of one table that have the same key share weights.
type Factors = Vec<Vec<usize>>;

/// A network's inputs, and how they are grouped.
#[derive(Clone, Copy)]
pub struct Sharing {
    tables: &'static [AnyTable],
    factors: fn(&AnyTable, &[usize]) -> Factors,
}

pub const STANDARD: Sharing = Sharing { tables: network::TABLES, factors: standard_factors };
pub const MINI: Sharing = Sharing { tables: mini::TABLES, factors: common_factors };

impl Sharing {
    /// The number of inputs.
    pub fn inputs(self) -> usize {
        self.tables.iter().map(|it| it.places().len()).sum()
    }

    /// Returns the groups of each input, and the number of groups.
    pub fn groups(self) -> (Vec<Vec<usize>>, usize) {
        let (mut groups, mut numbers) = (Vec::new(), HashMap::new());
        for table in self.tables {
            for mut offset in 0..table.places().len() {
                let mut indexes = table.shape.to_vec();
                for index in indexes.iter_mut().rev() {
                    (*index, offset) = (offset % *index, offset / *index);
                }
                let own = (self.factors)(table, &indexes).into_iter().enumerate().map(|factor| {
                    let next = numbers.len();
                    *numbers.entry((table.name, factor)).or_insert(next)
                });
                groups.push(own.collect());
            }
        }
        (groups, numbers.len())
    }
}

/// The large board also groups mirror images, neighbouring squares and nearby counts.
fn standard_factors(table: &AnyTable, indexes: &[usize]) -> Factors {
    let from_centre = |file: usize| file.abs_diff(4);
    let and_common = |more: Factors| [common_factors(table, indexes), more].concat();
    match (table.name, indexes) {
        ("PLACE", &[owner, face, file, rank]) => {
            let movement = MOVEMENTS[face];
            vec![
                vec![owner, face],
                vec![owner, movement, rank],
                vec![owner, FAMILIES[movement], from_centre(file), rank],
                vec![owner, movement, file / 3, rank / 3],
            ]
        }
        ("OFFSET", &[owner, movement, files, ranks]) => and_common(vec![vec![
            owner,
            FAMILIES[movement],
            files.abs_diff(8).div_ceil(2),
            ranks.div_ceil(2),
        ]]),
        ("HELD", &[owner, face, before]) => and_common(vec![vec![owner, face, before.min(3)]]),
        ("HELD_BY_KING", &[owner, face, rank]) => {
            and_common(vec![vec![owner, face, rank / 3], vec![owner, rank]])
        }
        ("KING_AREA", &[files, ranks, attackers, defenders, _]) => {
            and_common(vec![vec![files.abs_diff(2), ranks, attackers + 2 - defenders]])
        }
        ("WEAK", &[turn, squares, power]) => {
            vec![vec![turn, squares], vec![turn, power], vec![squares.min(2), power / 2]]
        }
        ("LOOSE", &[movement, file, rank]) => {
            vec![
                vec![movement],
                vec![movement, rank],
                vec![from_centre(file), rank],
                vec![movement, file / 3, rank / 3],
            ]
        }
        ("MAJOR", &[turn, which, enters, checks, moves]) => {
            vec![
                vec![which, moves],
                vec![turn, which, enters, checks],
                vec![which % 2, moves / 3],
                vec![turn, which % 2, (moves + 1) / 4],
            ]
        }
        ("SPACE", &[zone, squares]) => {
            vec![vec![zone, squares / 3], vec![zone, (squares + 2) / 5]]
        }
        ("HOLES", &[rooks, bishops, holes]) => {
            vec![vec![rooks, bishops], vec![holes], vec![rooks + bishops, holes / 3]]
        }
        ("CONTESTED", &[file, rank, attack, defenders, occupant]) => {
            let lead = attack % 2 + 2 - defenders;
            vec![
                vec![attack, defenders, occupant],
                vec![rank, attack, defenders, occupant],
                vec![file, rank, lead],
                vec![file / 3, rank / 2, lead, occupant],
                vec![from_centre(file), rank, occupant],
            ]
        }
        ("PAWN_ATTACK", &[way, turn, movement, attackers, defenders]) => {
            let contest = attackers * 3 + defenders;
            vec![vec![way, turn, movement], vec![way, turn, contest], vec![way, movement, contest]]
        }
        ("PAWN_ATTACK_AT", &[way, file, rank, attackers, defenders]) => {
            vec![
                vec![way, file, rank],
                vec![way, rank, attackers, defenders],
                vec![way, file / 3, rank / 3, attackers + 2 - defenders],
            ]
        }
        ("FORK" | "TOKIN", &[turn, way, more]) => vec![vec![turn, way], vec![way, more]],
        _ => common_factors(table, indexes),
    }
}

fn common_factors(table: &AnyTable, indexes: &[usize]) -> Factors {
    match (table.name, indexes) {
        ("PLACE", &[owner, face, _, rank]) => vec![vec![owner, face], vec![owner, face, rank]],
        ("OFFSET", &[owner, movement, files, ranks]) => {
            let king = table.shape[3] / 2;
            let files = files.abs_diff(king);
            let steps = files.max(ranks.abs_diff(king));
            vec![
                vec![owner, movement, files, ranks],
                vec![owner, files, ranks],
                vec![owner, movement, steps],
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
        _ => indexes.iter().map(|&index| vec![index]).collect(),
    }
}

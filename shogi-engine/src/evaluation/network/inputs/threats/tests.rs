//! The inputs of small positions, and the cache of their sums.

use std::ops::Range;

use shogi_core::{Color, Position};

use super::Survey;
use crate::boards::standard::{AttackMap, random_boards};
use crate::evaluation::network::inputs::{
    CONTESTED, COUNT, FORK, GroupCache, PAWN_ATTACK, PAWN_ATTACK_AT, Sum, TOKIN,
};
use crate::evaluation::network::weights::Row;

const NONE: [usize; 0] = [];

/// Black's inputs that lie in `places`, in ascending order.
fn inputs(sfen: &str, places: Range<usize>) -> Vec<usize> {
    let (position, mut list) = (sfen.parse::<Position>().unwrap(), Vec::new());
    let maps = AttackMap::of_both(position.board());
    Survey::new(position.board(), &maps).list(Color::Black, &mut list);
    list.sort();
    list.into_iter().map(usize::from).filter(|it| places.contains(it)).collect()
}

#[test]
fn an_attacked_square_counts_only_in_the_nearer_half() {
    let contested = |sfen| inputs(sfen, CONTESTED.start..PAWN_ATTACK.start);
    // A pawn attacks the silver on 5e, which a gold defends.
    assert_eq!(contested("4k4/9/9/4p4/4S4/4G4/9/9/K8 b - 1"), [CONTESTED.at([4, 0, 2, 1, 2])]);
    assert_eq!(contested("4k4/9/4p4/4S4/4G4/9/9/9/K8 b - 1"), NONE);
}

#[test]
fn a_pawn_attacks_by_a_push_or_by_a_drop_on_a_free_file() {
    let attacks = |sfen| inputs(sfen, PAWN_ATTACK.start..FORK.start);
    let drop = [PAWN_ATTACK.at([0, 0, 2, 0, 0]), PAWN_ATTACK_AT.at([0, 4, 5, 0, 0])];
    assert_eq!(attacks("4k4/p8/9/9/9/9/4N4/9/K8 b p 1"), drop);
    assert_eq!(attacks("4k4/p8/9/9/9/9/4N4/9/K8 b - 1"), NONE);
    assert_eq!(attacks("4k4/p3p4/9/9/9/9/4N4/9/K8 b p 1"), NONE);
    let push = [PAWN_ATTACK.at([1, 1, 2, 1, 0]), PAWN_ATTACK_AT.at([1, 4, 5, 1, 0])];
    assert_eq!(attacks("4k4/9/9/9/4p4/9/4N4/9/K8 w - 1"), push);
}

#[test]
fn a_fork_needs_a_piece_and_a_safe_square() {
    let forks = |sfen| inputs(sfen, FORK.start..TOKIN.start);
    assert_eq!(forks("4k4/9/9/9/9/9/9/3G1G3/K8 b n 1"), [FORK.at([0, 2, 1])]);
    assert_eq!(forks("4k4/9/9/9/9/9/4P4/3G1G3/K8 b n 1"), [FORK.at([0, 2, 0])]);
    assert_eq!(forks("4k4/9/9/3n5/9/9/9/3G1G3/K8 b - 1"), [FORK.at([0, 0, 1])]);
    assert_eq!(forks("4k4/9/9/9/9/9/9/3G1G3/K8 b - 1"), NONE);
}

#[test]
fn a_pawn_threatens_to_promote_unless_its_square_is_guarded() {
    let tokins = |sfen| inputs(sfen, TOKIN.start..COUNT);
    assert_eq!(tokins("4k4/9/9/9/9/4p4/9/9/K8 b - 1"), [TOKIN.at([0, 0, 0])]);
    assert_eq!(tokins("4k4/9/9/9/9/4p4/9/4G4/K8 b - 1"), NONE);
    assert_eq!(tokins("4k4/9/9/9/9/9/9/9/K8 b p 1"), [TOKIN.at([0, 1, 2])]);
}

#[test]
fn cached_groups_do_not_change_a_sum() {
    let rng = &mut fastrand::Rng::with_seed(9);
    let rows = Vec::from_iter((0..COUNT).map(|_| Row(std::array::from_fn(|_| rng.i16(..)))));
    let mut cache = GroupCache::new();
    for it in random_boards(9, 30) {
        let maps = AttackMap::of_both(&it.board);
        let survey = Survey::new(&it.board, &maps);
        for us in Color::ALL {
            let [plain, cached] = [None, Some(&mut cache)].map(|cache| {
                let mut sum = Sum { rows: &rows, total: Row::ZERO, cache };
                survey.list(us, &mut sum);
                sum.total
            });
            assert_eq!(cached, plain, "{:?}", it.board);
        }
    }
}

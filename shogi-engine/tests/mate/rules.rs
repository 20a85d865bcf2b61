//! The rules on which a solver can go wrong.

use shogi_core::Position;
use shogi_engine::mate::{Goal, Solver, Verdict};
use shogi_engine::{Control, Limits};

use crate::assert_mates;

/// The line in USI, or `nomate`.
fn solve(sfen: &str) -> String {
    let position: Position = sfen.parse().unwrap();
    let solution = Solver::new().solve(&position, Limits::nodes(100_000));
    match solution.verdict {
        Verdict::Mate(line) => {
            assert_mates(&position, &line);
            assert!(solution.is_shortest, "{sfen}");
            line.iter().map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ")
        }
        Verdict::NoMate => "nomate".to_owned(),
        Verdict::Unknown => panic!("{sfen} is not settled"),
    }
}

fn first_moves(sfen: &str) -> Vec<String> {
    let limits = Limits::nodes(100_000);
    let found = Solver::new().first_moves(&sfen.parse().unwrap(), limits, &Control::new());
    assert_eq!(found.undecided, []);
    let mut moves: Vec<_> = found.mating.iter().map(|mv| mv.to_string()).collect();
    moves.sort();
    moves
}

#[test]
fn a_pawn_may_mate_by_a_step_but_not_by_a_drop() {
    assert_eq!(solve("8k/9/6NG1/9/9/9/9/9/4K4 b P"), "nomate");
    assert!(solve("8k/9/6NGP/9/9/9/9/9/4K4 b -").starts_with("1c1b"));
}

#[test]
fn declining_to_promote_can_be_the_only_way_round_pawn_drop_mate() {
    let sfen = "5B1n1/5G2k/9/7+L1/5P3/9/9/9/9 b P";
    assert_eq!(first_moves(sfen), ["4a2c"]);
    assert!(solve(sfen).starts_with("4a2c "));
}

#[test]
fn checks_that_never_end_are_no_mate() {
    assert_eq!(solve("8k/9/9/9/9/9/9/9/+R8 b -"), "nomate");
    assert_eq!(solve("4k4/9/9/9/9/9/9/9/9 b 2B"), "nomate");
    assert_eq!(solve("4k4/9/9/9/9/9/9/9/9 b RBrb4g4s4n4l18p"), "nomate");
}

#[test]
fn a_mate_is_found_among_checks_that_repeat() {
    assert_eq!(solve("4k4/9/9/9/9/9/9/9/9 b 2R").split(' ').count(), 7);
}

#[test]
fn the_defender_interposes_only_what_it_holds_and_may_drop() {
    assert_eq!(solve("8k/7pp/9/9/9/9/9/9/9 b Rg"), "nomate");
    assert_eq!(solve("8k/7pp/9/9/9/9/9/9/9 b Rp"), "R*3a");
}

#[test]
fn a_futile_interposition_counts_as_resistance() {
    assert!(["9c9a", "9c9a+"].contains(&&*solve("8k/7pp/R5N2/9/9/9/9/9/9 b -")));
    assert!(solve("8k/7pp/R5N2/9/9/9/9/9/9 b s").split(' ').count() > 1);
}

#[test]
fn an_attacker_in_check_must_answer_it() {
    assert_eq!(solve("4k4/9/4P4/9/9/9/9/9/K8 b G"), "G*5b");
    assert_eq!(solve("4k4/9/4P4/9/9/9/9/9/K7r b G"), "nomate");
}

#[test]
fn white_attacks_when_it_is_to_move() {
    assert_eq!(solve("9/9/9/9/9/9/4p4/9/4K4 w g"), "G*5h");
}

#[test]
fn there_is_no_mate_without_a_check_or_a_king() {
    assert_eq!(solve(&Position::new().to_string()), "nomate");
    assert_eq!(solve("9/9/4p4/9/9/9/9/9/4K4 b 2R"), "nomate");
    assert!(first_moves("9/9/4p4/9/9/9/9/9/4K4 b 2R").is_empty());
}

#[test]
fn a_second_solution_shows_among_the_first_moves() {
    assert_eq!(first_moves("8k/9/7GG/9/9/9/9/9/9 b -"), ["1c1b", "1c2b", "2c1b", "2c2b"]);
}

#[test]
fn the_first_mate_found_is_shortened_unless_any_will_do() {
    let sfen = "3s1ksnl/9/2p1gp1pp/pK2p1p+b1/P3+r4/3n5/1PP2PP1P/2g3S2/Lb5NL w Sr2gnl5p";
    assert_eq!(solve(sfen).split(' ').count(), 5);
    let any = Solver::new().with_goal(Goal::Any).solve(&sfen.parse().unwrap(), Limits::infinite());
    assert!(any.verdict.line().is_some() && !any.is_shortest);
}

//! Solving by the composers' rules.

use shogi_core::{Color, Position, Rules};
use shogi_engine::mate::{Goal, Solution, Solver, Verdict};
use shogi_engine::{Control, Limits};

use crate::{after, ample, moves, problem, rows, usi};

/// Seven futile interpositions stand between the rook and the king.
const DISTANT_MATE: &str = "8k/6G1p/9/9/9/9/9/9/R8 b r2b3g4s4n4l17p 1";

fn solve_within(sfen: &str, limits: Limits) -> Solution {
    Solver::new().solve_problem(&problem(sfen), limits, &Control::new())
}

fn solve(sfen: &str) -> String {
    let solution = solve_within(sfen, ample());
    assert!(solution.is_shortest, "{sfen}");
    usi(solution.verdict.line().unwrap())
}

#[test]
fn every_row_of_the_table_gets_its_length_its_first_move_and_an_empty_hand() {
    let rows = rows(include_str!("composed.tsv"));
    assert_eq!(rows.len(), 90);
    for [sfen, plies, first_moves, _, _] in rows {
        let line = moves(&solve(sfen));
        assert_eq!(line.len().to_string(), plies, "{sfen}");
        assert!(moves(first_moves).contains(&line[0]), "{sfen}");
        let end = line.iter().fold(sfen.parse::<Position>().unwrap(), |it, &mv| after(&it, mv));
        assert!(end.is_check() && end.hand(Color::Black).next().is_none(), "{sfen}");
    }
}

#[test]
fn the_attacker_is_quickest_and_the_defender_longest() {
    assert_eq!(solve("9/8k/9/9/7+B1/9/7L1/9/9 b -"), "2e3d 1b1a 3d3c 1a1b 3c2b");
}

#[test]
fn of_equal_defences_the_one_that_leaves_nothing_in_hand_is_the_main_line() {
    assert_eq!(solve("9/8k/6N2/9/9/9/9/7L1/9 b 2S"), "S*2c 1b1c S*1d");
}

#[test]
fn a_futile_interposition_is_neither_played_nor_counted() {
    assert_eq!(solve(DISTANT_MATE), "9i9a+");
    assert_eq!(solve("8k/9/6N1S/9/9/4R4/9/9/9 b -"), "5f5a+");
}

#[test]
fn an_interposition_that_the_king_guards_is_a_defence() {
    assert_eq!(solve("8k/9/7+P1/9/9/9/6R2/9/9 b -"), "3g3a+ P*2a 2c2b");
}

#[test]
fn any_piece_may_take_a_futile_interposition() {
    assert_eq!(solve("8k/4R4/9/9/9/8B/9/9/9 b N"), "N*2c 1a2a 1f4c+");
}

#[test]
fn an_interposition_that_lengthens_the_mate_is_a_defence_even_if_the_piece_is_not_used() {
    assert_eq!(solve("8k/9/9/6SL1/9/9/9/9/9 b L"), "L*1b 1a1b 3d2c+ 1b1a 2c2b");
}

#[test]
fn the_longest_defence_counts_even_if_it_leaves_a_piece() {
    assert!(solve("9/1sk1G4/1p7/9/9/5B3/9/9/9 b GS").starts_with("S*6a 7b8a G*7b 8a9"));
}

#[test]
fn the_nearest_drop_is_written() {
    assert_eq!(solve("8k/9/7+R1/9/9/9/9/9/9 b L"), "L*1b");
}

#[test]
fn the_defender_gets_every_spare_piece() {
    for hands in ["-", "2p", "r2b3g4s4n4l17p"] {
        let problem = problem(&format!("8k/6G1p/9/9/9/9/9/9/R8 b {hands} 1"));
        assert_eq!(problem.position().to_string(), DISTANT_MATE);
    }
    assert_eq!(solve_within("8k/7pp/9/9/9/9/9/9/9 b R", ample()).verdict, Verdict::NoMate);
    assert_eq!(solve("9/9/9/9/9/9/4p4/9/4K4 w g"), "G*5h");
}

#[test]
fn a_depth_limit_counts_plies_by_the_same_rules() {
    assert!(solve_within(DISTANT_MATE, Limits::depth(1)).is_shortest);
    for depth in 0..5 {
        let solution = solve_within("8k/9/9/6SL1/9/9/9/9/9 b L", Limits::depth(depth));
        assert_eq!(solution.verdict, Verdict::Unknown, "{depth}");
    }
}

#[test]
fn a_search_that_is_cut_short_gives_a_legal_line_and_claims_no_more_than_it_proved() {
    let problem = problem("9/3k5/1+R7/9/1+R7/9/5N3/9/9 b -");
    let mut unproved = 0;
    for nodes in [1, 30, 100, 300, 1000, 3000] {
        let solver = Solver::new().with_goal(Goal::Shortest);
        let solution = solver.solve_problem(&problem, Limits::nodes(nodes), &Control::new());
        let Some(line) = solution.verdict.line() else { continue };
        assert!(line.iter().fold(problem.position().clone(), |it, &mv| after(&it, mv)).is_check());
        assert!(!solution.is_shortest || line.len() == 11);
        unproved += usize::from(!solution.is_shortest);
    }
    assert!(unproved > 0);
}

#[test]
fn a_futile_interposition_is_found_in_a_line() {
    let find = |sfen: &str, line| {
        let position = problem(sfen).position().clone();
        Solver::new().futile_interposition(&position, &moves(line), ample(), &Control::new())
    };
    assert_eq!(find(DISTANT_MATE, "9i9a+ P*2a 9a2a"), Some(1));
    assert_eq!(find("8k/9/7+P1/9/9/9/6R2/9/9 b -", "3g3a+ P*2a 2c2b"), None);
}

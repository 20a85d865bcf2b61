//! Limits, goals and the cap on memory.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use shogi_core::{Position, TimeControl};
use shogi_engine::mate::{Goal, Solver, Verdict};
use shogi_engine::{Control, Limits};

use crate::assert_mates;

/// A mate from self-play that takes many nodes to prove.
fn hard() -> Position {
    "1n1+P4l/7P1/kp1sp4/2p1s1P1p/lP7/9/PS1G4P/KRB3+p2/1G+rg2+p1+p w NLbgs2nl5p 1".parse().unwrap()
}

#[test]
fn a_search_ends_at_its_limit_of_nodes_with_the_same_result_each_time() {
    let solution = Solver::new().solve(&hard(), Limits::nodes(300));
    assert_eq!((solution.verdict, solution.nodes), (Verdict::Unknown, 300));

    let solve = || Solver::new().solve(&hard(), Limits::nodes(100_000));
    let (first, second) = (solve(), solve());
    assert_eq!((first.verdict, first.nodes), (second.verdict, second.nodes));
}

#[test]
fn a_search_ends_by_the_callers_clock() {
    static TICKS: AtomicU64 = AtomicU64::new(0);
    let clock = || Duration::from_millis(TICKS.fetch_add(1, Ordering::Relaxed));
    let limits = Limits::time(Duration::from_millis(5));
    let solution = Solver::new().solve_with(&hard(), limits, &Control::new().with_clock(clock));
    assert_eq!(solution.verdict, Verdict::Unknown);
    assert!(solution.nodes > 1 && solution.elapsed <= Duration::from_millis(6));
}

#[test]
fn a_search_stays_within_the_players_clock() {
    static TICKS: AtomicU64 = AtomicU64::new(0);
    let clock = || Duration::from_millis(10 * TICKS.fetch_add(1, Ordering::Relaxed));
    let byoyomi = Duration::from_millis(100);
    let limits = Limits::clock(TimeControl::new(Duration::ZERO).with_byoyomi(byoyomi));
    let solution = Solver::new().solve_with(&hard(), limits, &Control::new().with_clock(clock));
    assert_eq!(solution.verdict, Verdict::Unknown);
    assert!(solution.nodes > 1 && solution.elapsed <= byoyomi + Duration::from_millis(10));
}

#[test]
fn a_stopped_search_decides_nothing() {
    let control = Control::new();
    control.stop();
    let solution = Solver::new().solve_with(&hard(), Limits::infinite(), &control);
    assert_eq!(solution.verdict, Verdict::Unknown);
    assert!(!Solver::new().first_moves(&hard(), Limits::infinite(), &control).undecided.is_empty());
}

#[test]
fn no_mate_within_a_depth_is_not_no_mate() {
    for depth in 0..4 {
        assert_eq!(Solver::new().solve(&hard(), Limits::depth(depth)).verdict, Verdict::Unknown);
    }
}

#[test]
fn a_proof_on_the_last_node_still_becomes_a_line() {
    let solver = Solver::new().with_goal(Goal::Any);
    let position =
        "3s1ksnl/9/2p1gp1pp/pK2p1p+b1/P3+r4/3n5/1PP2PP1P/2g3S2/Lb5NL w Sr2gnl5p 1".parse().unwrap();
    let solutions = (1..).map(|nodes| (nodes, solver.solve(&position, Limits::nodes(nodes))));
    let mut solved = solutions.filter(|(_, solution)| solution.verdict != Verdict::Unknown);
    let (limit, solution) = solved.next().unwrap();
    assert!(solution.nodes > limit);
    assert_mates(&position, solution.verdict.line().unwrap());
}

#[test]
fn a_table_that_has_to_forget_still_finds_the_mate() {
    let solver = Solver::with_hash_megabytes(1).with_goal(Goal::Any);
    let solution = solver.solve(&hard(), Limits::nodes(1_000_000));
    assert!(solution.nodes > 40_000, "a megabyte holds about 15,000 entries");
    assert_mates(&hard(), solution.verdict.line().unwrap());
}

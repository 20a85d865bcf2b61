//! Tables of problems with known verdicts.

use std::path::Path;
use std::{env, fs};

use shogi_core::Position;
use shogi_engine::mate::{Goal, Solver, Verdict};
use shogi_engine::{Control, Limits};

use crate::{assert_mates, problem, rows};

/// Checks the verdict on a row whose length is `plies`, or 0 if there is no mate.
fn assert_verdict(sfen: &str, plies: &str) {
    let position: Position = sfen.parse().unwrap();
    match Solver::new().with_goal(Goal::Any).solve(&position, Limits::nodes(500_000)).verdict {
        Verdict::Mate(line) if plies != "0" => assert_mates(&position, &line),
        verdict => assert_eq!((verdict, plies), (Verdict::NoMate, "0"), "{sfen}"),
    }
}

#[test]
fn every_problem_from_self_play_gets_its_verdict() {
    let rows = rows(include_str!("self_play.tsv"));
    assert_eq!(rows.len(), 170);
    for [sfen, plies, _] in rows {
        assert_verdict(sfen, plies);
    }
}

#[test]
#[ignore = "needs SHOGI_TEST_DATA"]
fn classics_are_solved_and_get_their_published_length() {
    let folder = env::var_os("SHOGI_TEST_DATA").expect("SHOGI_TEST_DATA is set");
    let table = fs::read_to_string(Path::new(&folder).join("mates.tsv")).unwrap();
    let rows = rows(&table);
    for (book, number, published) in [("Muso", 29, 21), ("Muso", 79, 11), ("Zuko", 5, 21)] {
        let is_wanted = |it: &str| it.contains(book) && it.contains(&format!("no. {number};"));
        let [sfen, plies, _] = rows.iter().find(|[_, _, source]| is_wanted(source)).unwrap();
        assert_verdict(sfen, plies);
        let solution =
            Solver::new().solve_problem(&problem(sfen), Limits::nodes(50_000), &Control::new());
        assert_eq!(solution.verdict.line().map(<[_]>::len), Some(published), "{book} {number}");
    }
}

//! The table of problems in the folder that `SHOGI_TEST_DATA` names.

use std::path::Path;
use std::{env, fs};

use shogi_core::Position;
use shogi_engine::Limits;
use shogi_engine::mate::{Goal, Solver, Verdict};

use crate::assert_mates;

#[test]
fn every_problem_from_self_play_gets_its_verdict() {
    let Some(folder) = env::var_os("SHOGI_TEST_DATA") else { return };
    let table = fs::read_to_string(Path::new(&folder).join("mates.tsv")).unwrap();
    let rows: Vec<_> = table.lines().filter_map(|row| row.split_once("\tself-play")).collect();
    assert!(!rows.is_empty());
    for (row, _) in rows {
        let (sfen, plies) = row.split_once('\t').unwrap();
        let position: Position = sfen.parse().unwrap();
        match Solver::new().with_goal(Goal::Any).solve(&position, Limits::nodes(500_000)).verdict {
            Verdict::Mate(line) if plies != "0" => assert_mates(&position, &line),
            verdict => assert_eq!((verdict, plies), (Verdict::NoMate, "0"), "{sfen}"),
        }
    }
}

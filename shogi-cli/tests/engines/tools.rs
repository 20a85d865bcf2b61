//! `shogi analyse` and `shogi bench`.

use std::fs;

use crate::{complaint, output, shogi};

const GAME: &str = "position startpos moves 7g7f 3c3d 8h4d 2b4d\n";

#[test]
fn a_position_gets_its_best_lines_and_a_finished_one_its_result() {
    let analyse = |position| output(shogi("analyse --depth 3 --lines 2 --position").arg(position));
    let printed = analyse("4k4/9/4P4/9/9/9/9/9/9 b G 1");
    assert!(printed.starts_with("Black to move\n1. win in 1  G*5b\n2. "), "{printed}");
    assert!(printed.contains("\nnodes ") && printed.ends_with("bestmove G*5b\n"), "{printed}");
    assert_eq!(analyse("4k4/9/4P4/9/9/9/9/9/9 b G 1 moves G*5b"), "Black wins by checkmate\n");
}

#[test]
fn a_record_is_written_back_with_its_mistakes_unless_a_ply_is_picked() {
    let printed = output(shogi("analyse - --depth 3").stdin(GAME));
    assert_eq!((printed.matches("*Review:").count(), printed.matches("blunder").count()), (4, 1));
    let printed = output(shogi("analyse - --depth 5 --ply 3").stdin(GAME));
    assert!(printed.ends_with("bestmove 2b4d\n"), "{printed}");
}

#[test]
fn a_review_never_overwrites_its_input() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.usi"), GAME).unwrap();
    complaint(shogi("analyse game.usi -o ./game.usi").current_dir(folder.path()), 2);
    assert_eq!(fs::read_to_string(folder.path().join("game.usi")).unwrap(), GAME);
}

/// A change that is meant to alter the search updates these counts. No other change may.
#[test]
fn the_bench_counts_the_same_nodes_on_every_machine() {
    for (arguments, nodes) in [("bench", 393_975), ("bench --variant mini --depth 5", 3_066)] {
        let printed = output(shogi(arguments));
        assert!(printed.contains(&format!("\nnodes {nodes}\n")), "{printed}");
    }
}

#[test]
fn evaluate_prints_the_built_in_value_and_refuses_what_is_no_network() {
    let value = shogi_engine::Network::built_in().evaluate(&shogi_core::Position::new());
    assert!(output(shogi("evaluate")).ends_with(&format!("\nvalue {value}\n")));
    assert!(complaint(shogi("evaluate --network -").stdin("hello"), 1).contains("not a network"));
    complaint(shogi("evaluate --scale 0"), 2);
    complaint(shogi("evaluate --variant mini"), 2);
}

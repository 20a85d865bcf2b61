//! `shogi analyse` with another program as its engine.

use std::fs;

use crate::{SHOGI, SHOGI_USI, complaint, output, shogi};

const GAME: &str = "position startpos moves 7g7f 3c3d 8h4d 2b4d\n";

#[test]
fn either_protocol_gives_the_best_lines_of_a_position() {
    let xboard = format!("'{SHOGI}' xboard");
    for (protocol, engine) in [("usi", SHOGI_USI), ("xboard", &xboard)] {
        let command = shogi("analyse --depth 3 --lines 2 --hash 1 --option Level=1 --protocol");
        let position = ["--position", "4k4/9/4P4/9/9/9/9/9/9 b G 1"];
        let printed = output(command.args([protocol, "--engine", engine]).args(position));
        assert!(printed.starts_with("Black to move\n1. win in 1  G*5b\n"), "{printed}");
        assert!(printed.ends_with("bestmove G*5b\n"), "{printed}");
    }
}

#[test]
fn another_engine_reviews_a_game_and_the_graph_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let command = shogi("analyse - --depth 4 --hash 1 --graph g.svg --engine").arg(SHOGI_USI);
    let printed = output(command.current_dir(folder.path()).stdin(GAME));
    assert_eq!((printed.matches("*Review:").count(), printed.matches("blunder").count()), (4, 1));
    let svg = fs::read_to_string(folder.path().join("g.svg")).unwrap();
    assert!(svg.contains("<title>3. Black blunder (score -"), "{svg}");
}

#[test]
fn a_missing_engine_is_bad_input_and_a_bad_option_bad_usage() {
    assert!(complaint(shogi("analyse --engine no-such-engine"), 1).contains("cannot run no-such"));
    let why = complaint(shogi("analyse --option Threads=0 --engine").arg(SHOGI_USI), 2);
    assert!(why.contains("Threads takes a number from 1"), "{why}");
}

#[test]
fn a_position_is_named_by_its_opening() {
    let printed =
        output(shogi("analyse --depth 1 --position").arg("startpos moves 7g7f 3c3d 2h6h"));
    assert!(printed.starts_with("Black: 四間飛車 / Fourth-File Rook\n"), "{printed}");
}

/// The engine's own child holds our standard error, so this test ends only if that child is killed.
#[cfg(unix)]
#[test]
fn an_engine_that_crashes_hangs_or_floods_is_reported_and_its_children_die_with_it() {
    for (patience, script, why) in [
        ("60", "exit 3", "it crashed"),
        ("0.1", "cat", "it did not answer in time"),
        ("60", "head -c 2000000 /dev/zero; cat", "it flooded its output"),
    ] {
        let engine = format!("sh -c 'sleep 1000 >&2 & {script}'");
        let command = shogi("analyse --patience").args([patience, "--engine", &engine]);
        assert!(complaint(command, 1).contains(why), "{script}");
    }
}

//! `shogi match` with real processes.

use std::fs;

use shogi_notation::Record;

use crate::{SHOGI, complaint, output, shogi};

const QUICK: &str = "match --depth 1 --option USI_OwnBook=false --max-plies 12";

#[test]
fn each_opening_is_played_with_both_colours_and_saved_in_order() {
    let folder = tempfile::tempdir().unwrap();
    let openings = "\u{feff}# two\r\nstartpos moves 1g1f\r\n\r\nposition startpos moves 9g9f\r\n";
    fs::write(folder.path().join("openings"), openings).unwrap();
    let arguments = format!("{QUICK} --games 5 --jobs 2 --openings openings --a-name A -o out.csa");
    let printed = output(shogi(&arguments).current_dir(folder.path()));
    assert!(printed.contains("\na: +0 -0 =5 score 0.500 elo +0 ["), "{printed}");

    let file = fs::File::open(folder.path().join("out.csa")).unwrap();
    let games: Vec<Record> = shogi_notation::read(file).map(Result::unwrap).collect();
    let firsts: Vec<_> = games.iter().map(|it| it.moves().next().unwrap().to_string()).collect();
    assert_eq!(firsts, ["1g1f", "1g1f", "9g9f", "9g9f", "1g1f"]);
    let a_is_black = games.iter().map(|it| it.player(shogi_core::Color::Black) == Some("A"));
    assert_eq!(a_is_black.collect::<Vec<_>>(), [true, false, true, false, true]);
    let second = games[0].main_line().nth(1).unwrap();
    assert!(second.comment().unwrap().contains("depth 1") && second.time().is_some());
}

#[test]
fn the_two_protocols_meet_in_each_board_size() {
    for variant in ["shogi", "mini", "tori", "chu"] {
        let arguments = format!("match --depth 1 --max-plies 10 --seed 1 --variant {variant}");
        let command = shogi(&arguments).args(["--b-protocol", "xboard", "--b"]);
        let printed = output(command.arg(format!("'{SHOGI}' xboard")));
        assert!(printed.ends_with("faults a=0 b=0\n"), "{variant}: {printed}");
    }
}

#[cfg(unix)]
#[test]
fn an_engine_that_crashes_is_started_afresh_until_the_test_decides() {
    let script = "sh -c 'while read c r; do case $c in \
                  usi) echo usiok;; isready) echo readyok;; go) exit;; esac; done'";
    let printed = output(shogi("match --depth 1 --games 50 --sprt 0,400 --b").arg(script));
    assert!(printed.contains("game 2: black b, winner a, 4 plies (Black forfeits, as it crashed)"));
    assert!(printed.contains("H1 accepted after 5 games") && !printed.contains("game 50"));
}

#[test]
fn what_would_spoil_a_match_is_refused_before_it_starts() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("good.usi"), "startpos\n").unwrap();
    fs::write(folder.path().join("bad"), "startpos\nstartpos moves 7g7e\n").unwrap();
    for (arguments, status, cause) in [
        ("--b no-such-engine", 1, "cannot run engine b"),
        ("--openings bad", 1, "bad:2: move 1"),
        ("--openings good.usi -o good.usi", 2, "is an input"),
        ("-o games.kif", 2, "name a folder"),
        ("-o missing/games.psn", 1, "missing/games.psn"),
        ("--a-byoyomi 5 --a-increment 5", 2, "both byoyomi and increment"),
        ("--sprt 5,0", 2, "must be below"),
    ] {
        let command = shogi(&format!("{QUICK} {arguments}")).current_dir(folder.path());
        let said = complaint(command, status);
        assert!(said.contains(cause), "{arguments}: {said}");
    }
}

//! `shogi match` with real processes.

use std::fs;
use std::path::Path;

use shogi_notation::Record;

use crate::{SHOGI, complaint, output, shogi};

const QUICK: &str = "match --depth 1 --option USI_OwnBook=false --option USI_Hash=1 --max-plies 12";

#[test]
fn each_opening_is_played_with_both_colours_and_saved_in_order() {
    let folder = tempfile::tempdir().unwrap();
    let openings = "\u{feff}# two\r\nstartpos moves 1g1f\r\n\r\nposition startpos moves 9g9f\r\n";
    fs::write(folder.path().join("openings"), openings).unwrap();
    let arguments = format!("{QUICK} --games 5 --jobs 2 --openings openings --a-name A -o out.csa");
    let printed = output(shogi(&arguments).current_dir(folder.path()));
    assert!(printed.contains("\na: +0 -0 =5 score 0.500 elo +0 ["), "{printed}");

    let games = saved_games(&folder.path().join("out.csa"));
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
    assert!(printed.contains("H1 accepted after 10 games") && !printed.contains("game 50"));
}

#[test]
fn what_would_spoil_a_match_is_refused_before_it_starts() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("good.usi"), "startpos\n").unwrap();
    fs::write(folder.path().join("other.psn"), "1. P-7f P-3d 1-0\n").unwrap();
    fs::write(folder.path().join("bad"), "startpos\nstartpos moves 7g7e\n").unwrap();
    for (arguments, status, cause) in [
        ("--b no-such-engine", 1, "cannot run engine b"),
        ("--openings bad", 1, "bad:2: move 1"),
        ("--openings good.usi -o good.usi", 2, "is an input"),
        ("-o games.kif", 2, "name a folder"),
        ("-o missing/games.psn", 1, "missing/games.psn"),
        ("--a-byoyomi 5 --a-increment 5", 2, "both byoyomi and increment"),
        ("--sprt 5,0", 2, "must be below"),
        ("--sprt 0,5 --engine --engine --engine", 2, "exactly two engines"),
        ("--engine-depth 2 --engine", 2, "must follow its --engine"),
        ("--resume -o games.usi", 2, "does not keep what --resume needs"),
        ("--resume -o other.psn", 1, "lacks the headers"),
    ] {
        let command = shogi(&format!("{QUICK} {arguments}")).current_dir(folder.path());
        let said = complaint(command, status);
        assert!(said.contains(cause), "{arguments}: {said}");
    }
}

fn saved_games(path: &Path) -> Vec<Record> {
    shogi_notation::read(fs::File::open(path).unwrap()).map(Result::unwrap).collect()
}

/// The letters of Black and White in each printed game of a tournament.
fn printed_pairings(printed: &str) -> String {
    let games = printed.lines().filter_map(|line| line.split_once(": black "));
    games.map(|(_, rest)| [&rest[..1], &rest[9..10], " "].concat()).collect()
}

#[cfg(unix)]
#[test]
fn a_round_robin_rates_every_engine_and_a_gauntlet_plays_only_the_first() {
    let resigner = "sh -c 'while read c r; do case $c in \
                    usi) echo usiok;; isready) echo readyok;; go) echo bestmove resign;; esac; done'";
    let others =
        ["--engine-name", "Meek", "--engine", "--engine-name", "Deep", "--engine-depth", "2"];
    let run = |more| {
        output(shogi(&format!("{QUICK} --a-name A {more} --engine")).arg(resigner).args(others))
    };

    let printed = run("--games 3");
    assert_eq!(printed_pairings(&printed), "ab ba ac ca bc cb ab ac bc ");
    assert!(printed.contains("\nb against c: +0 -3 =0 score 0.000 elo -inf"), "{printed}");
    let rows: Vec<Vec<&str>> =
        printed.lines().rev().take(3).map(|it| it.split_whitespace().collect()).collect();
    // With the prior, both others have odds of 4 to 1 against Meek, which is 241 Elo.
    assert_eq!([&rows[0][..3], &rows[0][4..]].concat().join(" "), "3 b -161 +0 -6 =0 0.000 0 Meek");
    assert_eq!([rows[2][1], rows[2][2], rows[1][2], rows[1][9]], ["a", "+80", "+80", "Deep"]);

    assert_eq!(printed_pairings(&run("--gauntlet")), "ab ba ac ca ");
}

#[test]
fn a_resumed_match_plays_only_the_missing_games_from_the_same_openings() {
    for output_path in ["out.psn", "out.csa", "folder --to kif"] {
        let folder = tempfile::tempdir().unwrap();
        let command = |more: &str| {
            shogi(&format!("{QUICK} -o {output_path} {more}")).current_dir(folder.path())
        };
        output(command("--games 3 --resume"));
        let printed = output(command("--games 4 --resume"));
        assert!(
            printed.starts_with("game 4: black b") && printed.contains("\na: +0 -0 =4 "),
            "{printed}"
        );
        assert!(printed.contains("0 to 2 points: 0 0 2 0 0"));

        let games = match output_path.split_once(' ') {
            Some((name, _)) => (1..=4)
                .flat_map(|it| saved_games(&folder.path().join(format!("{name}/game-000{it}.kif"))))
                .collect(),
            None => saved_games(&folder.path().join(output_path)),
        };
        let openings: Vec<Vec<_>> = games.iter().map(|it| it.moves().take(4).collect()).collect();
        assert!(openings.len() == 4 && openings[2] == openings[3] && openings[1] != openings[2]);

        for (more, cause) in
            [("--games 2", "game 3 is beyond"), ("--games 6 --b-depth 2", "other engines")]
        {
            assert!(complaint(command(&format!("--resume {more}")), 1).contains(cause));
        }
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_match_has_saved_every_game_that_it_printed() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(SHOGI);
    command.args(format!("{QUICK} --games 100000 --jobs 2 -o out.psn").split(' '));
    let mut child = command.current_dir(folder.path()).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut printed: Vec<String> = lines.by_ref().take(5).collect();
    Command::new("sh").args(["-c", &format!("kill -TERM {}", child.id())]).status().unwrap();
    printed.extend(lines);
    assert!(!child.wait().unwrap().success());

    let games = printed.iter().filter(|line| line.starts_with("game ")).count();
    assert_eq!(saved_games(&folder.path().join("out.psn")).len(), games);
    assert!(printed.last().unwrap().ends_with("faults a=0 b=0"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

//! What holds for every command.

use std::io::Read;
use std::process::{Command, Stdio};

use shogi_variants::Variant;

use crate::sandbox::{GAME, PROGRAM, Sandbox, shogi, stderr, stdout};

const START: &str = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";

#[test]
fn a_position_is_taken_in_each_form() {
    let after = "lnsgkgsnl/1r5b1/ppppppppp/9/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL w - 2";
    for (position, sfen) in [
        ("startpos", START),
        (after, after),
        ("startpos moves 7g7f", after),
        ("position startpos moves 7g7f", after),
        (&format!("sfen {START} moves 7g7f"), after),
        (&format!("position sfen {START} moves 7g7f"), after),
    ] {
        let run = shogi("show --to sfen --position").arg(position).assert();
        run.success().stdout_eq(format!("{sfen}\n")).stderr_eq("");
    }
    shogi("show --to sfen").assert().success().stdout_eq(format!("{START}\n"));
}

#[test]
fn a_bad_position_is_bad_input_and_names_its_fault() {
    for (position, fault) in [
        ("startpos moves 7g7f P*5e", "White has no pawn in hand"),
        ("startpos moves 7g7", "expected a rank letter"),
        ("4k4/9/9/9/9/9/9/9/3KK4 b - 1", "more than one king"),
        ("rbsgk/4p/5/P4/KGSBR b - 1", "the board is 5x5"),
        ("", "expected `startpos` or an SFEN"),
    ] {
        for command in ["show --position", "perft 1 --position"] {
            let run = shogi(command).arg(position).assert().code(1).stdout_eq("");
            assert!(stderr(&run).contains(fault), "{}", stderr(&run));
        }
    }
}

#[test]
fn a_variant_is_a_name_another_programs_name_or_a_file() {
    for variant in Variant::built_in() {
        let run = shogi("show --to sfen --variant").arg(variant.name()).assert().success();
        assert_eq!(stdout(&run).trim_end(), variant.start().to_string());
    }
    let definition = Variant::mini().to_toml().replace("\"mini\"", "\"mine\"");
    let sandbox =
        Sandbox::with(&[("mine.toml", &format!("\u{feff}{definition}")), ("bad.toml", "x")]);
    for variant in ["minishogi", "mine.toml"] {
        let run = sandbox.run(&format!("show --to sfen --variant {variant}"));
        run.success().stdout_eq("rbsgk/4p/5/P4/KGSBR b - 1\n");
    }
    sandbox.run("show --variant bad.toml").code(1).stdout_eq("");
    sandbox.run("show --variant missing.toml").code(1).stdout_eq("");
}

#[test]
fn bad_usage_is_status_two() {
    for words in [
        "",
        "frobnicate",
        "perft",
        "perft -1",
        "perft 1 --variant go",
        "show --to doc",
        "show --ply 3",
        "show a.kif --position startpos",
        "convert --to kif",
        "convert a.kif",
        "convert a.kif --to doc",
        "check",
        "check a.kif --jobs 0",
    ] {
        let run = shogi(words).assert().code(2).stdout_eq("");
        assert!(!stderr(&run).is_empty(), "{words}");
    }
}

#[test]
fn a_dash_is_standard_input() {
    shogi("convert - --to usi").stdin(GAME).assert().success().stdout_eq(GAME);
    shogi("check -").stdin(GAME).assert().success().stdout_eq("1 games, 0 errors\n");
    shogi("show - --ply 0 --to sfen").stdin(GAME).assert().stdout_eq(format!("{START}\n"));
}

#[test]
fn a_file_with_no_game_is_bad_input() {
    let sandbox = Sandbox::with(&[("empty.kif", ""), ("prose.txt", "Dear all,\nsee you soon.\n")]);
    for name in ["empty.kif", "prose.txt", "missing.kif"] {
        for command in ["show", "convert --to usi", "check"] {
            let run = sandbox.run(&format!("{command} {name}")).code(1);
            assert!(stderr(&run).contains(name), "{}", stderr(&run));
            assert_eq!(stdout(&run), if command == "check" { "0 games, 1 errors\n" } else { "" });
        }
    }
}

#[test]
fn excerpts_in_errors_are_clipped() {
    let line = format!("position startpos moves 7g7f {}", "歩".repeat(10_000));
    for run in [shogi("check -").stdin(&line), shogi("show --position").arg(&line)] {
        assert!(stderr(&run.assert().code(1)).len() < 1000);
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let sandbox = Sandbox::with(&[("many.usi", &GAME.repeat(20_000))]);
    let mut child = Command::new(PROGRAM)
        .args(["convert", "--to", "usi"])
        .arg(sandbox.path("many.usi"))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 8]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]));
}

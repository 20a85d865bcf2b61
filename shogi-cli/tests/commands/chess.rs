//! The commands take and print the chess family's own notation.

use serde_json::Value;

use crate::sandbox::{Sandbox, shogi, stderr, stdout};

const MATE_IN_2: &str = "r5k1/5ppp/8/8/8/8/4R3/4R1K1 w - - 0 1";
const GAMES: &str = "[White \"North\"]\n[Black \"South\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n\
                     [White \"South\"]\n[Black \"North\"]\n\n1. e4 *\n";

fn output(words: &str, position: &str) -> String {
    stdout(&shogi(words).args(["--position", position]).assert().success()).to_owned()
}

#[test]
fn a_position_is_a_fen_with_moves_in_uci_or_san() {
    let fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    let after = "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2\n";
    for position in [
        after,
        "startpos moves e2e4 e7e5 g1f3",
        &format!("fen {fen} moves e2e4 e5 Nf3"),
        "1. e4 e5 2. Nf3",
    ] {
        assert_eq!(output("show --variant chess --to fen", position), after);
    }
    for (position, fault) in [
        ("startpos moves e2e4 e4e5", "the piece on e4 is White's"),
        ("1. e4 Nf5", "Black has no knight"),
        ("4k3/8/8/8/8/8/8/4K3 x - - 0 1", "at character 21"),
    ] {
        let run = shogi("show --variant chess --position").arg(position).assert().code(1);
        assert!(stderr(&run).contains(fault), "{}", stderr(&run));
    }
}

#[test]
fn moves_for_programs_are_in_uci_and_those_for_people_in_san() {
    assert!(output("perft 2 --variant xiangqi --divide", "startpos").contains("\nh3e3 45\n"));
    let mate = output("mate --variant chess", MATE_IN_2);
    assert!(mate.ends_with("line Re8+ Rxe8 Rxe8#\nmate 3 e2e8 a8e8 e1e8\n"), "{mate}");
    let audit = output("tsume --variant chess", "6k1/5ppp/8/8/8/8/8/4R1K1 w - - 0 1");
    assert!(audit.starts_with("line Re8#\n"), "{audit}");
    let analysis = output("analyse --variant chess --depth 6", MATE_IN_2);
    assert!(analysis.starts_with("White to move") && analysis.contains(" Re8+ Rxe8"), "{analysis}");
    assert!(analysis.ends_with("bestmove e2e8\n"), "{analysis}");
    let json: Value = output("show --variant chess --to json", MATE_IN_2).parse().unwrap();
    assert_eq!((&json["turn"], &json["fen"]), (&"white".into(), &MATE_IN_2.into()));
    assert!(json["moves"].as_array().unwrap().contains(&"e2e8".into()));
}

#[test]
fn records_are_shown_found_and_converted_with_white_as_the_first_player() {
    let sandbox = Sandbox::with(&[("a.pgn", GAMES), ("bad.pgn", "1. e4 e5 2. Kxe2 *")]);
    let shown = sandbox.run("show a.pgn").success();
    assert!(stdout(&shown).ends_with("White (North)\nBlack wins by checkmate\n"));
    for (options, count) in [("--white North --result black", 1), ("--black North --result 0-1", 0)]
    {
        sandbox.run(&format!("find a.pgn --count {options}")).stdout_eq(format!("{count} games\n"));
    }
    assert!(stdout(&sandbox.run("convert a.pgn --to pgn").success()).contains("2. g4 Qh4# 0-1"));
    let refused = sandbox.run("convert a.pgn --to csa").code(1).stdout_eq("");
    assert!(stderr(&refused).contains("csa cannot hold a game of chess; pgn can"));
    assert!(stderr(&sandbox.run("check bad.pgn").code(1)).contains("nothing to capture on e2"));
}

#[test]
fn a_definition_in_a_file_named_like_a_later_variant_keeps_its_rules() {
    let own = "name = \"yari\"\nbase = \"dobutsu\"";
    let sandbox = Sandbox::with(&[("yari", own), ("mini", own), ("chess", "some notes")]);
    for (name, nodes) in [("yari", 4), ("mini", 14), ("chess", 20)] {
        let run = sandbox.run(&format!("perft 1 --variant {name}")).success();
        assert!(stdout(&run).starts_with(&format!("nodes {nodes}\n")), "{name}");
    }
}

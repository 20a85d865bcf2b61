//! `shogi openings`.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, TYPO, shogi, stderr, stdout};

const MINO: &str =
    "startpos moves 7g7f 8c8d 2h6h 8d8e 8h7g 7a6b 5i4h 5a4b 4h3h 4b3b 3h2h 6a5b 3i3h";

#[test]
fn json_has_one_line_for_each_game_that_can_be_read() {
    let sandbox = Sandbox::with(&[("a.usi", &format!("{MINO}\n{TYPO}startpos moves 1g1f\n"))]);
    let run = sandbox.run("openings a.usi --json").code(1);
    let games: Vec<Value> = stdout(&run).lines().map(|it| it.parse().unwrap()).collect();
    let castle = json!({
        "japanese": "片美濃", "english": "Half Mino", "ply": 13, "kind": "castle", "implies": ["美濃囲い"]
    });
    assert_eq!(games[0]["black"]["castles"], json!([castle]));
    assert_eq!(games[0]["white"]["openings"][0]["english"], "Static Rook");
    let nothing = json!({ "castles": [], "openings": [] });
    assert_eq!(games[1..], [json!({ "black": nothing, "white": nothing })]);
}

#[test]
fn a_position_is_named_as_the_manual_shows() {
    let run = shogi("openings --position").arg(MINO).assert().success();
    let expected = [
        "  Black  opening  ply 3   四間飛車 / Fourth-File Rook",
        "  Black  castle   ply 13  片美濃 / Half Mino",
        "  White  opening  ply 4   居飛車 / Static Rook",
        "  White  castle   ply 12  舟囲い / Boat",
    ];
    assert!(stdout(&run).lines().eq(expected), "{}", stdout(&run));
}

#[test]
fn a_users_names_are_listed_given_and_searched_for() {
    let names = "[[opening]]\njapanese = '端歩'\nenglish = 'Edge'\nshapes = ['P1f']";
    let files = [("my.toml", names), ("bad.toml", "[[opening]]"), ("a.psn", "1. P-7f P-9d")];
    let sandbox = Sandbox::with(&files);
    let output = |words| stdout(&sandbox.run(words).success()).to_owned();
    assert!(output("openings --list --names my.toml").ends_with("opening  端歩 / Edge\n"));
    assert_eq!(output("openings a.psn"), "a.psn\n  no known castle or opening\n");
    assert_eq!(
        output("openings a.psn --names my.toml"),
        "a.psn\n  White  opening  ply 2   端歩 / Edge\n"
    );
    assert_eq!(output("find a.psn --names my.toml --opening white:edge --count"), "1 games\n");
    let run = sandbox.run("openings a.psn --names bad.toml").code(1);
    assert!(stderr(&run).contains("bad.toml: line 1, column 1: missing field `japanese`"));
}

//! JKF.

use serde_json::{Value, json};
use shogi_notation::Format;

use crate::{error, moves, record, shown, summaries};

const PAWN: &str = r#"{"from":{"x":7,"y":7},"to":{"x":7,"y":6},"color":0,"piece":"FU"}"#;

#[test]
fn null_is_absent_and_keys_come_in_any_order() {
    let other = PAWN.replace("\"x\":7", "\"x\":2");
    let text = format!(
        r#"{{"moves":[{{"comments":null}},{{"forks":[[{{"move":{other}}}]],"time":null,"move":{PAWN}}}],"initial":null,"header":{{}}}}"#
    );
    assert!(shown(&record(&text), Format::Psn).ends_with("1. P-7f (1. P-2f) *"));
}

#[test]
fn same_stands_in_for_a_missing_destination() {
    let mut file: Value =
        serde_json::from_str(&shown(&record("P-7f P-3d Bx2b+ Sx2b"), Format::Jkf)).unwrap();
    file["moves"][4]["move"].as_object_mut().unwrap().remove("to");
    assert_eq!(moves(&format!("{file:#}")), "7g7f 3c3d 8h2b+ 3a2b");
}

#[test]
fn a_move_has_the_fields_of_the_schema_and_no_others() {
    let text =
        shown(&record("P-7f (61:02/1:01:02) P-3d Bx2b= Sx2b G4i-5h B*3c {resign}"), Format::Jkf);
    let file: Value = serde_json::from_str(&text).unwrap();
    let point = |x, y| json!({"x": x, "y": y});
    assert_eq!(file["moves"][0], json!({}));
    assert_eq!(file["moves"][1]["time"]["now"], json!({"h": 1, "m": 1, "s": 2}));
    assert_eq!(
        file["moves"][3]["move"],
        json!({"color": 0, "from": point(8, 8), "to": point(2, 2), "piece": "KA", "promote": false, "capture": "KA"}),
    );
    assert_eq!(file["moves"][5]["move"]["relative"], "R");
    assert_eq!(file["moves"][6]["move"], json!({"color": 1, "to": point(3, 3), "piece": "KA"}));
    assert_eq!(file["moves"][7], json!({"special": "TORYO"}));
}

#[test]
fn a_fault_has_its_place() {
    let file = |entry: &str| format!("{{\"header\":{{}},\"moves\":[{{}},\n{entry}]}}");
    assert_eq!(
        error(&file("{\"mvoe\":1}")),
        "line 2, column 1: expected \"move\" or \"special\" in this entry"
    );
    assert!(
        error(&file(&format!("{{\"move\":{}}}", PAWN.replace("FU", "FO"))))
            .ends_with("a piece such as \"FU\"")
    );
    assert!(error("{\"header\":{}}").ends_with("an object with \"header\" and \"moves\""));
    assert_eq!(error("{\"name\": \"a package\"}"), "there is no game record here");
}

#[test]
fn a_file_can_hold_a_game_a_line() {
    let game = format!(r#"{{"header":{{}},"moves":[{{}},{{"move":{PAWN}}}]}}"#);
    let read = summaries(format!("{game}\n{}\n{game}\n", &game[..30]));
    assert_eq!([&read[0], &read[2]], ["7g7f"; 2]);
    assert!(read[1].starts_with("line "));
}

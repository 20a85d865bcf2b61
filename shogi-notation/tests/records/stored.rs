//! The serde forms of records, endings and formats.

use serde_json::json;
use shogi_notation::{Format, Record};

use crate::record;

#[track_caller]
pub fn assert_comes_back_equal(record: &Record) {
    let text = serde_json::to_string(record).unwrap();
    assert_eq!(serde_json::from_str::<Record>(&text).unwrap(), *record);
    let bytes = postcard::to_allocvec(record).unwrap();
    assert_eq!(postcard::from_bytes::<Record>(&bytes).unwrap(), *record);
}

#[test]
fn a_record_is_a_flat_list_of_nodes() {
    let game = record("先手：甲\n*\n1 ７六歩(77) (0:03/0:00:04)\n&mark\n2 投了\n変化：1手\n1 中断");
    let seconds = |secs| json!({"secs": secs, "nanos": 0});
    let stored = json!({
        "headers": [["Sente", "甲"]],
        "start": game.start().to_string(),
        "nodes": [
            {"ply": 0, "comment": ""},
            {"ply": 1, "move": "7g7f", "time": seconds(3), "total-time": seconds(4), "bookmarks": ["mark"]},
            {"ply": 2, "ending": {"outcome": {"winner": "black", "reason": "resignation"}}},
            {"ply": 1, "ending": "interrupted"},
        ],
    });
    assert_eq!(serde_json::to_value(&game).unwrap(), stored);
    assert_comes_back_equal(&game);
}

#[test]
fn depth_costs_no_stack() {
    let game = record(&format!("startpos moves {}", "2h3h 8b7b 3h2h 7b8b ".repeat(5_000)));
    let small_stack = std::thread::Builder::new().stack_size(256 << 10);
    small_stack.spawn(move || assert_comes_back_equal(&game)).unwrap().join().unwrap();
}

#[test]
fn a_record_that_could_not_be_built_is_refused() {
    let (pawn, end) = (json!({"ply": 1, "move": "7g7f"}), json!({"ply": 1, "ending": "draw"}));
    for (nodes, why) in [
        (json!([{"ply": 1, "move": "7g7e"}]), "node 0: the pawn on 7g does not move to 7e"),
        (json!([{"ply": 2, "move": "7g7f"}]), "node 0: ply 2 cannot follow ply 0"),
        (json!([pawn, {"ply": 0}]), "node 1: ply 0 cannot follow ply 1"),
        (json!([{"ply": 1}]), "node 0: expected either a move or an ending"),
        (json!([end, {"ply": 2, "move": "7g7f"}]), "node 1: this line of play is over"),
        (json!([{"ply": 0, "bookmarks": ["a\nb"]}]), "node 0: a bookmark must be one line"),
    ] {
        let stored = json!({"headers": [], "start": Record::default().start(), "nodes": nodes});
        assert_eq!(serde_json::from_value::<Record>(stored).unwrap_err().to_string(), why);
    }
}

#[test]
fn a_format_is_its_name() {
    for &format in Format::ALL {
        assert_eq!(serde_json::to_value(format).unwrap(), format.name());
        assert_eq!(serde_json::from_value::<Format>(format.name().into()).unwrap(), format);
    }
}

//! The JSON requests that the page sends, and the answers that it relies on.

use std::fs;

use serde_json::{Value, json};
use shogi_notation::{Format, Record};
use shogi_web::Service;

const START: &str = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";
const PUZZLES: usize = 197;

fn reply(name: &str, argument: Value) -> Value {
    let request = json!({ name: argument }).to_string();
    serde_json::from_str(&Service::default().answer(&request, |_| {})).unwrap()
}

fn ask(name: &str, argument: Value) -> Value {
    let mut reply = reply(name, argument);
    assert_eq!(reply["error"], Value::Null);
    reply["ok"].take()
}

fn line(start: &str, moves: &[&str]) -> Value {
    json!({ "variant": "shogi", "start": start, "moves": moves })
}

fn document(text: &str) -> Value {
    ask("open", json!(text.as_bytes()))["entries"][0]["document"].take()
}

fn record(document: &Value) -> Record {
    let format: Format = document["format"].as_str().unwrap().parse().unwrap();
    let text = document["text"].as_str().unwrap();
    shogi_notation::read(text.as_bytes()).with_format(format).next().unwrap().unwrap()
}

#[test]
fn every_variant_has_a_face_for_each_move_and_survives_as_a_document() {
    for variant in ask("catalogue", Value::Null)["variants"].as_array().unwrap() {
        let mut line = json!({ "variant": variant["name"], "start": variant["sfen"], "moves": [] });
        let faces = ask("variant", variant["name"].clone())["faces"].take();
        let legal = ask("view", line.clone())["legal"].take();
        for route in legal.as_array().unwrap() {
            assert!(faces.as_array().unwrap().iter().any(|face| face["kind"] == route["face"]));
        }
        line["moves"] = json!([legal[0]["usi"]]);
        let played = json!({ "line": line, "players": [null, null], "times": [] });
        let outline = ask("outline", ask("record", played));
        assert_eq!(outline["variant"], variant["name"]);
        assert_eq!(outline["nodes"][1]["played"]["usi"], legal[0]["usi"]);
    }
}

#[test]
fn every_variant_has_its_rules_in_both_languages() {
    let mut service = Service::default();
    service.answer(r#"{"language": "japanese"}"#, |_| {});
    for variant in ask("catalogue", Value::Null)["variants"].as_array().unwrap() {
        let english = ask("rulebook", variant["name"].clone());
        assert!(english.as_array().unwrap().iter().any(|topic| topic["title"] == "Winning"));
        let japanese = service.answer(&json!({ "rulebook": variant["name"] }).to_string(), |_| {});
        let japanese: Value = serde_json::from_str(&japanese).unwrap();
        for topic in japanese["ok"].as_array().unwrap() {
            let text = topic["text"].as_str().unwrap();
            assert!(!text.contains(|it: char| it.is_ascii_alphabetic()), "{text}");
        }
    }
}

#[test]
fn a_document_keeps_all_that_its_file_said() {
    let cases = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shogi-notation/tests/records/cases");
    let mut games = 0;
    for file in fs::read_dir(cases).unwrap() {
        let path = file.unwrap().path();
        let bytes = fs::read(&path).unwrap();
        let Some(Ok(original)) = shogi_notation::read(&bytes[..]).next() else { continue };
        let kept = record(&ask("open", json!(bytes))["entries"][0]["document"]);
        assert_eq!(kept, original, "{}", path.display());
        games += 1;
    }
    assert!(games > 30);
}

#[test]
fn a_comment_stays_on_its_move_whatever_it_looks_like() {
    let with_bookmark = "1 ７六歩(77)\n&mark\n2 ３四歩(33)\n3 ２六歩(27)\n変化：2手\n2 ８四歩(83)";
    for file in ["1. P-7f P-3d (1... P-8d) 2. P-2f", with_bookmark] {
        for text in ["resign", "} 1-0 {", " two\n\nlines \n", "[Sente \"x\"]", "(0:03/0:00:03)"] {
            let study = json!({ "document": document(file), "node": 4 });
            let change = json!({ "kind": "comment", "text": text });
            let study = ask("amend", json!({ "study": study, "change": change }));
            let nodes = ask("outline", study["document"].clone())["nodes"].take();
            assert_eq!((&study["node"], &nodes[4]["comment"]), (&json!(4), &json!(text)));
            assert_eq!(nodes[1]["bookmarks"] == json!(["mark"]), file == with_bookmark);
        }
    }
}

#[test]
fn a_line_may_go_on_past_a_repetition() {
    let mut moves = ["2h3h", "8b7b", "3h2h", "7b8b"].repeat(3);
    assert_eq!(ask("view", line(START, &moves))["outcome"]["text"], "Draw by repetition");
    moves.push("7g7f");
    assert_eq!(ask("view", line(START, &moves))["moves"][12]["western"], "P-7f");
}

#[test]
fn a_record_past_the_limit_is_refused() {
    let text = format!("position startpos moves {}", "2h3h 8b7b 3h2h 7b8b ".repeat(2501));
    let entry = &ask("open", json!(text.as_bytes()))["entries"][0];
    assert_eq!(entry["error"], "the page holds up to 10000 moves in one record");
}

#[test]
fn a_pinned_pawn_is_refused_for_the_pin_and_not_for_its_promotion() {
    let attempt =
        json!({ "line": line("8k/r2P1K3/9/9/9/9/9/9/9 b -", &[]), "from": "6b", "to": "6a" });
    assert_eq!(ask("why", attempt), "the king would be in check from 9b");
}

#[test]
fn byoyomi_runs_once_the_main_time_is_gone() {
    let control = json!({ "main": 5000, "byoyomi": 3000, "increment": 0 });
    let read = |thinking: u64| {
        let times = json!([4000, null]);
        let timing =
            json!({ "control": control, "turn": "white", "times": times, "thinking": thinking });
        ask("clock", timing)
    };
    assert_eq!(
        read(2000)["left"],
        json!([control, { "main": 0, "byoyomi": 2000, "increment": 0 }])
    );
    assert_eq!(read(4000)["flagged"], Value::Null);
    assert_eq!(read(4001)["flagged"], "white");
}

#[test]
fn every_puzzle_is_a_mate_of_its_stated_length() {
    for day in 0..PUZZLES {
        let daily = ask("daily", json!(day));
        let sfen = daily["puzzle"].as_str().unwrap();
        let solution = ask("solve", line(sfen, &[]));
        assert_eq!(daily["plies"], solution.as_array().unwrap().len(), "{sfen}");
        // An audit takes far longer than a solution, so only a sample gets one.
        if day % 20 == 0 {
            assert_eq!(ask("audit", line(sfen, &[]))["verdict"], "sound", "{sfen}");
        }
    }
    assert_eq!(ask("daily", json!(PUZZLES))["puzzle"], ask("daily", json!(0))["puzzle"]);
}

#[test]
fn a_slower_mate_counts_and_a_check_that_lets_the_king_go_does_not() {
    let line = line("8k/9/7+P1/9/9/9/9/9/9 b GL", &[]);
    let judge = |mv| ask("judge", json!({ "line": line, "usi": mv }))["kind"].take();
    assert_eq!(judge("G*2b"), "mate");
    assert_eq!(judge("L*1e"), "holds");
    assert_eq!(judge("G*9i"), "notCheck");
    assert_eq!(judge("G*2a"), "escapes");
}

#[test]
fn the_editor_refuses_only_what_it_cannot_draw() {
    let edit = |sfen: &str| reply("setup", json!({ "variant": "shogi", "sfen": sfen }));
    assert_eq!(edit("3kk4/9/9/9/9/9/9/9/9 b -")["ok"]["fault"], "White has more than one king");
    assert_eq!(
        edit("k4/5/5/5/4K b -")["error"],
        "the board is 5x5, but this game is played on 9x9"
    );
    assert_eq!(edit("4k4/9/9/9/9/9/9/9/9 b K")["error"], "Black cannot hold K in hand");
}

fn chess(start: &str, moves: &[&str]) -> Value {
    json!({ "variant": "chess", "start": start, "moves": moves })
}

#[test]
fn chess_is_spoken_of_in_its_own_words() {
    let start = "r3k3/1P6/8/3pP3/8/8/8/4K2R w Kq d6 0 7";
    let view = ask("view", chess(start, &["4d5c", "8a8b", "7b7a=N", "4a5a", "4h2h"]));
    let column = |name: &str| {
        view["moves"].as_array().unwrap().iter().map(|it| &it[name]).collect::<Vec<_>>()
    };
    assert_eq!(column("western"), ["exd6", "Ra7", "b8=N", "Kd8", "O-O"]);
    assert_eq!(column("label"), ["7.", "7…", "8.", "8…", "9."]);
    assert_eq!(
        [0, 2, 4].map(|ply| column("spoken")[ply]),
        [
            "White pawn e5 to d6, takes pawn",
            "White pawn b7 to b8, promotes to knight",
            "White king e1 to g1, castles"
        ]
    );
    let pinned = chess("7k/r2P1K2/8/8/8/8/8/8 w - - 0 1", &[]);
    let why = ask("why", json!({ "line": pinned, "from": "5b", "to": "5a" }));
    assert_eq!(why, "the king would be in check from a7");
}

#[test]
fn a_chess_record_may_go_on_past_a_draw_by_rule() {
    let line = chess("4k3/8/8/8/8/8/3p4/4K3 w - - 0 1", &["4h5g", "4a4b", "5g5f"]);
    assert_eq!(ask("view", line.clone())["outcome"]["text"], "Draw by insufficient material");
    let leads = ask("assess", json!({ "line": line, "usi": "4b4c" }))["leads"].take();
    assert_eq!(leads, json!([0.0, 0.0]));
}

#[test]
fn an_edit_keeps_only_the_castling_that_is_still_possible() {
    let sfen = "r3k2r/8/8/3pP3/8/8/8/R3K2R w KQk d6 0 9";
    let edit = |change: Value| {
        ask("setup", json!({ "variant": "chess", "sfen": sfen, "change": change }))["board"]["sfen"]
            .take()
    };
    assert_eq!(
        edit(json!({ "kind": "remove", "from": "1h" })),
        "r3k2r/8/8/3pP3/8/8/8/R3K3 w Qk - 0 9"
    );
    assert_eq!(
        edit(json!({ "kind": "castling", "rook": "8a" })),
        "r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6 0 9"
    );
}

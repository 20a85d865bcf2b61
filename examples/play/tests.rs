//! The play example, driven by piped input.

use shogi_core::{Color, Language, Rules};
use shogi_variants::Variant;

use crate::Table;
use crate::settings::Settings;

fn play(options: &str, input: impl AsRef<[u8]>) -> String {
    let args = format!("--time 0.002 {options}");
    let settings = Settings::from_args(args.split_whitespace().map(String::from)).unwrap();
    let mut out = Vec::new();
    Table::new(settings).run(input.as_ref(), &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

fn moves_by(side: &str, out: &str) -> usize {
    out.lines().filter(|line| line.starts_with(&format!("{side} plays "))).count()
}

/// What the program said to the last line of the input.
fn last_reply(out: &str) -> &str {
    out.rsplit("\n> ").nth(1).unwrap().trim()
}

#[test]
fn the_computer_answers_as_white_until_the_input_ends() {
    let out = play("", "P-1f\r\n9g9f\n");
    assert_eq!((moves_by("Black", &out), moves_by("White", &out)), (0, 2));
}

#[test]
fn a_wrong_move_says_why_and_asks_again() {
    let out = play("", b"P*5e\nG-5h\n\xff\nP-7f\n");
    assert!(out.contains("P*5e: Black has no pawn in hand"));
    assert!(out.contains("G4i-5h, G6i-5h"));
    assert_eq!(moves_by("White", &out), 1);
}

#[test]
fn undo_goes_back_to_the_players_own_turn() {
    let at_start = play("", "moves\n");
    assert_eq!(last_reply(&at_start).split(' ').count(), 30);
    assert_eq!(last_reply(&play("", "P-7f\nundo\nmoves\n")), last_reply(&at_start));
    assert_eq!(last_reply(&play("", "undo\n")), "there is nothing to undo");
}

#[test]
fn a_hint_is_a_legal_move() {
    let out = play("", "hint\n");
    let hint = last_reply(&out).strip_prefix("Try ").unwrap();
    assert!(last_reply(&play("", "moves\n")).split(' ').any(|mv| mv == hint));
}

#[test]
fn a_game_can_be_played_in_japanese() {
    let out = play("--language ja", "７六歩\n５五歩打\n投了\n");
    assert!(out.contains("後手：△"));
    assert!(out.contains("５五歩打: 先手の持駒に歩兵がありません"));
    assert!(last_reply(&out).ends_with("投了により後手の勝ち"));
}

#[test]
fn the_level_is_shown_at_the_start() {
    assert!(play("--level 2", "").contains("Computer level: 2"));
}

#[test]
fn moves_can_be_limited_to_one_piece() {
    assert_eq!(last_reply(&play("", "moves 2h\n")), "R-1h R-3h R-4h R-5h R-6h R-7h");
    assert_eq!(last_reply(&play("--language ja", "moves　７七\n")), "▲７六歩");
    assert_eq!(last_reply(&play("", "moves 8h\n")), "there is no legal move");
}

#[test]
fn flip_turns_the_board_round() {
    let board = |input| last_reply(&play("--computer neither", input)).to_owned();
    assert_ne!(board("p76\nflip\n"), board("p76\n"));
    assert_eq!(board("p76\nflip\nflip\n"), board("p76\n"));
}

#[test]
fn a_piece_shows_how_it_moves() {
    for name in ["silver", "s", "銀", "3i"] {
        let out = play("", format!("piece {name}\n"));
        assert_eq!(last_reply(&out), "silver general (銀将, S)\no o o\n. @ .\no . o");
    }
}

#[test]
fn resigning_ends_the_game() {
    let out = play("", "resign\nP-7f\n");
    assert_eq!(last_reply(&out), "P-7f: the game is over: White wins by resignation");
}

#[test]
fn the_computer_takes_either_side_or_neither() {
    assert_eq!(moves_by("Black", &play("--computer black", "")), 1);
    assert!(!play("--computer neither", "P-7f\nP-3d\n").contains(" plays "));
}

#[test]
fn white_starts_a_handicap_game() {
    assert_eq!(moves_by("White", &play("--handicap 2-piece", "")), 1);
}

#[test]
fn the_board_can_be_in_kanji() {
    assert!(play("--kanji", "").contains('銀'));
    assert!(!play("", "").contains('銀'));
}

#[test]
fn computer_against_computer_comes_to_an_end() {
    for variant in ["shogi", "mini", "tori"] {
        let out = play(&format!("--computer both --level 1 --variant {variant}"), "");
        let last = out.lines().last().unwrap();
        assert!(last.contains(" wins ") || last.starts_with("Draw"), "{variant}: {last}");
    }
}

#[test]
fn every_variant_can_be_played() {
    for variant in Variant::built_in() {
        let start = variant.start();
        let first = start.side_name(Color::Black, Language::English);
        let out = play(&format!("--computer {first} --variant {}", variant.name()), "");
        assert_eq!(moves_by(first, &out), 1, "{}", variant.name());
    }
}

#[test]
fn a_saved_game_loads_in_each_format() {
    let folder = tempfile::tempdir().unwrap();
    let games = [
        ("shogi", "P-7f\nP-3d\nBx2b+", &["game", "a game.kif", "game.csa"][..]),
        ("tori", "Swx3c", &["tori.psn"]),
    ];
    for (variant, moves, names) in games {
        for path in names.iter().map(|name| folder.path().join(name)) {
            let path = path.display();
            let options = format!("--computer neither --variant {variant}");
            let saved = play(&options, format!("{moves}\nsave {path}\nmoves\n"));
            let loaded = play("--computer neither", format!("load {path}\nmoves\n"));
            assert_eq!(last_reply(&loaded), last_reply(&saved));
            assert_ne!(last_reply(&loaded), last_reply(&play(&options, "moves\n")));
        }
    }
}

#[test]
fn a_bad_option_is_refused() {
    for options in
        ["--level 9", "--time -1", "--variant go", "--computer", "--handicap rook --variant mini"]
    {
        assert!(Settings::from_args(options.split(' ').map(String::from)).is_err(), "{options}");
    }
}

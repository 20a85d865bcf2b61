//! Errors for programs and for readers of Japanese.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{from_value, json, to_value};
use shogi_core::{
    Color, Game, Handicap, Language, Localize, Move, Outcome, Position, Reason, Rules,
};

use crate::{mv, position, sq};

fn japanese(value: &impl Localize) -> String {
    value.display(Language::Japanese).to_string()
}

fn assert_stored_with_code<E>(error: &E, code: &str)
where
    E: Serialize + DeserializeOwned + PartialEq + Debug + Localize,
{
    let stored = to_value(error).unwrap();
    assert_eq!(stored["code"], code);
    assert_eq!(from_value::<E>(stored).unwrap(), *error);
    assert!(!japanese(error).is_ascii());
}

#[test]
fn an_illegal_move_is_explained_in_japanese() {
    let position = position("4k4/9/9/9/4r4/9/2P6/4G4/4K3L b P 1");
    for (usi, words) in [
        ("P*7c", "二歩です"),
        ("P*6a", "６一に打つと行き所のない駒になります"),
        ("G*6f", "先手の持駒に金将がありません"),
        ("7g7e", "７七の歩兵は７五へ動けません"),
        ("5h4h", "自玉に５五の駒の王手がかかります"),
        ("5a5b", "５一は後手の駒なので動かせません"),
        ("1i1a", "この手では成らなければなりません"),
        ("1i12l", "12十二は盤の外です"),
    ] {
        let why = position.validate(mv(usi)).unwrap_err();
        assert_eq!(japanese(&why), words);
        assert_stored_with_code(&why, why.code());
    }
    let why = position.validate(mv("P*7c")).unwrap_err();
    assert_eq!(to_value(why).unwrap(), json!({ "code": "two-pawns-on-file", "file": 7 }));
}

#[test]
fn outcomes_handicaps_and_squares_have_japanese_names() {
    assert_eq!(japanese(&Outcome::win(Color::White, Reason::Time)), "時間切れにより後手の勝ち");
    assert_eq!(japanese(&Outcome::draw(Reason::Repetition)), "千日手により引き分け");
    assert_eq!(japanese(&Handicap::TwoPiece), "二枚落ち");
    assert_eq!(format!("{:>4}", sq("7f").display(Language::Japanese)), "  ７六");
}

#[test]
fn every_error_is_stored_with_its_code() {
    for (sfen, code) in [("9 x", "syntax"), ("k2/K2 b", "wrong-size")] {
        let why = sfen.parse::<Position>().unwrap_err();
        assert_eq!(why.code(), code);
        assert_stored_with_code(&why, code);
    }
    assert_stored_with_code(&"7g7".parse::<Move>().unwrap_err(), "syntax");
    assert_stored_with_code(&"x".parse::<Handicap>().unwrap_err(), "unknown-handicap");
    assert_stored_with_code(&"x".parse::<Color>().unwrap_err(), "unknown-color");
    assert_stored_with_code(&"x".parse::<Language>().unwrap_err(), "unknown-language");
    let mut game = Game::new();
    assert_stored_with_code(&game.declaration().unwrap_err(), "king-outside-zone");
    game.agree_draw().unwrap();
    assert_stored_with_code(&game.agree_draw().unwrap_err(), "game-over");
}

#[test]
fn colors_and_languages_parse_from_their_usual_names() {
    for (names, color) in
        [("Black b SENTE 先手 ▲", Color::Black), ("white gote 上手", Color::White)]
    {
        names.split(' ').for_each(|name| assert_eq!(name.parse(), Ok(color)));
    }
    for name in ["ja", "Japanese", "ja_JP.UTF-8", "日本語"] {
        assert_eq!(name.parse(), Ok(Language::Japanese));
    }
}

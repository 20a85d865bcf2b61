//! Position lines as people paste them.

use shogi_core::{Color, Game, Handicap, IllegalMove, Outcome, Position, Reason, Rules};
use shogi_notation::sfen::{Closing, PositionLine, ReplayError};

const BOARD: &str = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL";

fn game(text: &str) -> Result<Game, ReplayError> {
    text.parse::<PositionLine>()
        .unwrap_or_else(|why| panic!("{text}: {why}"))
        .to_game(&Position::new())
}

#[test]
fn every_pasted_form_gives_the_same_game() {
    for text in [
        "position startpos moves 7g7f 3c3d",
        "startpos moves 7g7f 3c3d",
        "startpos 7g7f 3c3d",
        "sfen startpos moves 7g7f 3c3d",
        "moves 7g7f 3c3d",
        "7g7f 3c3d",
        "\u{feff} Position  startpos\tmoves\u{3000}7g7f\u{a0}３ｃ３ｄ\r\n",
        &format!("position sfen {BOARD} b - 1 moves 7g7f 3c3d"),
        &format!("position {BOARD} b - 1 moves 7g7f 3c3d"),
        &format!("sfen {BOARD} b - moves 7g7f 3c3d"),
        &format!("{BOARD} b moves 7g7f 3c3d"),
        &format!("{BOARD} b - 7g7f 3c3d"),
    ] {
        let line = PositionLine::from(&game(text).unwrap());
        assert_eq!(line.to_string(), "position startpos moves 7g7f 3c3d", "{text}");
    }
}

#[test]
fn the_moves_may_be_missing() {
    for text in ["startpos", "position startpos moves", &format!("{BOARD} b -")] {
        assert_eq!(game(text), Ok(Game::new()));
    }
}

#[test]
fn hands_spelt_like_a_move_are_hands() {
    let game = game("4k4/9/9/9/9/9/9/9/4K4 w 2p3l").unwrap();
    assert_eq!(game.position().to_string(), "4k4/9/9/9/9/9/9/9/4K4 w 3l2p 1");
}

#[test]
fn startpos_is_written_only_for_the_even_start_at_move_one() {
    let later = format!("position sfen {BOARD} b - 5");
    assert_eq!(PositionLine::from(&game(&later).unwrap()).to_string(), later);
    let handicap = Game::from(Handicap::Rook);
    let expected = format!("position sfen {}", handicap.position());
    assert_eq!(PositionLine::from(&handicap).to_string(), expected);
}

#[test]
fn a_closing_word_speaks_of_the_side_to_move() {
    for (word, reason) in [("resign", Reason::Resignation), ("win", Reason::FalseDeclaration)] {
        let text = format!("position startpos moves 7g7f {word}");
        let game = game(&text).unwrap();
        assert_eq!(game.outcome(), Some(Outcome::win(Color::Black, reason)));
        assert_eq!(PositionLine::from(&game).to_string(), text);
    }
}

#[test]
fn resigning_after_mate_changes_nothing() {
    let game = game("4k4/9/4P4/9/9/9/9/9/9 b G 1 moves G*5b resign").unwrap();
    assert_eq!(game.outcome(), Some(Outcome::win(Color::Black, Reason::Checkmate)));
}

#[test]
fn faults_that_do_not_stop_play_are_waived() {
    assert!(game("4k4/9/9/4P4/4P4/9/9/9/4K4 b - 1").is_ok());
    assert!(matches!(game("4k4/9/9/9/9/9/9/9/3KK4 b - 1"), Err(ReplayError::Setup(_))));
}

#[test]
fn only_a_game_stops_at_a_repetition() {
    let line: PositionLine = "2h3h 8b7b 3h2h 7b8b ".repeat(4).parse().unwrap();
    assert_eq!(line.to_position(&Position::new()).unwrap().move_number(), 17);
    assert!(matches!(
        line.to_game(&Position::new()),
        Err(ReplayError::Move { ply: 13, reason: IllegalMove::GameOver { .. }, .. })
    ));
}

#[test]
fn an_illegal_move_is_named_with_its_place_and_rule() {
    let text = "startpos moves 7g7f P*5e";
    let why = game(text).unwrap_err();
    assert_eq!(why.to_string(), "move 2, P*5e, is illegal: White has no pawn in hand");
    assert_eq!(&text[text.parse::<PositionLine>().unwrap().span(1).unwrap()], "P*5e");
}

#[test]
fn a_syntax_error_points_at_the_fault() {
    for (text, rest_of_word, expected) in [
        ("", "", "`startpos` or an SFEN"),
        ("hello world", "hello", "`startpos` or an SFEN"),
        ("resign", "resign", "`startpos` or an SFEN"),
        ("position sfen", "", "a piece letter"),
        ("startpos moves 7g7f 3c3 2g2f", "", "a rank letter"),
        ("startpos moves ７ｇ７Ｆ", "Ｆ", "a rank letter"),
        ("startpos moves 7g7f resign 3c3d", "3c3d", "nothing more"),
        ("sfen  9/8/9 b -", "8/9", "a rank with as many squares as the first"),
        ("9/9", "", "`b` or `w` for the side to move"),
        ("9/9 moves 7g7f", "moves", "`b` or `w` for the side to move"),
        ("9/9   b   P?", "?", "a piece letter"),
        ("9/9 b - one", "one", "a move number"),
    ] {
        let why = text.parse::<PositionLine>().unwrap_err();
        assert_eq!((&text[why.span()], why.expected()), (rest_of_word, expected), "{text}");
    }
    let why = "startpos moves ７ｇ７Ｆ".parse::<PositionLine>().unwrap_err();
    assert_eq!(why.to_string(), "expected a rank letter at character 19, found 'Ｆ'");
}

#[test]
fn a_line_is_written_with_its_closing_word() {
    let line: PositionLine = "startpos moves 7g7f".parse().unwrap();
    assert!(line.with_closing(Closing::Resign).to_string().ends_with("startpos moves 7g7f resign"));
}

//! The names of squares outside shogi, and the text that other games add to USI and SFEN.

use shogi_core::{Coordinates, Move, Position, Rules, Setup, Size};

#[test]
fn every_square_reads_back_from_its_name_in_every_style() {
    for style in [Coordinates::Shogi, Coordinates::Chess, Coordinates::ChessFromZero] {
        for size in [(1, 1), (9, 10), (26, 26)].map(|(x, y)| Size::new(x, y).unwrap()) {
            for square in size.squares() {
                let name = style.square(square, size).to_string();
                assert_eq!(style.parse_square(&name, size), Some(square), "{name}");
            }
        }
    }
}

#[test]
fn a_name_that_the_board_lacks_is_no_square() {
    let size = Size::new(9, 10).unwrap();
    assert_eq!(Coordinates::ChessFromZero.parse_square("a0", size), "9j".parse().ok());
    for text in ["", "a", "a0", "a01", "a11", "j1", "A1", "a1x", "a+1", "1a", "歩1"] {
        assert_eq!(Coordinates::Chess.parse_square(text, size), None, "{text}");
    }
}

#[test]
fn a_choice_of_promotion_has_a_text_and_is_refused_in_shogi() {
    for text in ["7g7f=Q", "12b12a=+N", "8f9e9f=L!"] {
        assert_eq!(text.parse::<Move>().unwrap().to_string(), text);
    }
    let why = Position::new().validate("7g7f=G".parse().unwrap()).unwrap_err();
    assert_eq!(why.to_string(), "the pawn has no choice of promotions");
}

#[test]
fn sfen_keeps_castling_en_passant_and_the_clock() {
    let sfen = "r1k/3/K1R w - 7,castling=1c3a,en-passant=2b,clock=12";
    let setup: Setup = sfen.parse().unwrap();
    assert_eq!((setup.castling.len(), setup.halfmove_clock), (2, 12));
    assert_eq!(setup.to_string(), sfen);
}

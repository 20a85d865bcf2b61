//! SFEN and USI text.

use proptest::prelude::{prop_assert, prop_assert_eq, proptest};
use shogi_core::{Move, Setup, Size};

use crate::seeded;

#[test]
fn loose_sfen_is_written_in_the_standard_way() {
    for (loose, standard) in [
        ("  4k4/9/9/9/9/9/9/9/4K4   w\tp2PbRP  12\r\n", "4k4/9/9/9/9/9/9/9/4K4 w R3Pbp 12"),
        ("4k4/9/9/9/9/9/9/9/4K4 b 18p", "4k4/9/9/9/9/9/9/9/4K4 b 18p 1"),
        ("4k4/9/9/9/9/9/9/9/4K4 b", "4k4/9/9/9/9/9/9/9/4K4 b - 1"),
        ("l!10+p'/12 b - 3", "l!10+p'/12 b - 3"),
    ] {
        assert_eq!(loose.parse::<Setup>().unwrap().to_string(), standard);
    }
}

#[test]
fn a_board_can_be_26_by_26_and_no_more() {
    let board = |files: u8, ranks| {
        format!("{} b", vec![files.to_string(); ranks].join("/")).parse::<Setup>()
    };
    assert_eq!(board(26, 26).unwrap().size(), Size::new(26, 26).unwrap());
    assert_eq!(board(27, 26).unwrap_err().expected(), "1 to 26 empty squares");
    assert_eq!(board(26, 27).unwrap_err().expected(), "at most 26 ranks");
}

#[test]
fn bad_sfen_is_refused_with_place_and_cause() {
    for (text, words) in [
        ("", "expected a piece letter at character 1, found the end of the text"),
        ("3/4 b", "expected a rank with as many squares as the first at character 3, found '4'"),
        ("3/歩2 b", "expected a piece letter at character 3, found '歩'"),
        ("3/03 b", "expected 1 to 26 empty squares at character 3, found '0'"),
        ("3/3 x", "expected `b` or `w` for the side to move at character 5, found 'x'"),
        ("3/3 b 256P", "expected a count from 1 to 255 at character 7, found '2'"),
        ("3/3 b 255PP", "expected at most 255 pieces of a kind at character 11, found 'P'"),
        ("3/3 b - 99999999999", "expected a move number at character 9, found '9'"),
        ("3/3 b - 1 moves", "expected nothing more at character 11, found 'm'"),
    ] {
        assert_eq!(text.parse::<Setup>().unwrap_err().to_string(), words);
    }
}

#[test]
fn usi_moves_of_every_shape_survive_their_text() {
    for usi in ["7g7f", "8h2b+", "P*5e", "+R*2c", "L!*26z", "10i10h", "8f9e8f", "12a11b10c+"] {
        assert_eq!(usi.parse::<Move>().unwrap().to_string(), usi);
    }
    for bad in ["", "7g", "7g7", "0a1a", "27a1a", "p*5e", "P5e", "P*5e+", "7g7f=", "7G7F", "７g7f"]
    {
        assert!(bad.parse::<Move>().is_err(), "{bad}");
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn near_sfen_is_refused_within_the_text_or_read_stably(text in "[+1-3Pk!/歩]{0,7} [bw] [-+0-9Pp]{0,4} [0-9]{0,2}") {
        match text.parse::<Setup>() {
            Ok(setup) => prop_assert_eq!(setup.to_string().parse(), Ok(setup)),
            Err(why) => prop_assert!(text.is_char_boundary(why.offset())),
        }
    }
}

#[test]
fn moves_squares_and_pieces_line_up_in_columns() {
    let (drop, kind) = (crate::mv("P*5e"), shogi_core::PieceKind::ROOK.promoted());
    assert_eq!(format!("{drop:>6}|{:<3}|{kind:^4}|", drop.destination()), "  P*5e|5e | +R |");
}

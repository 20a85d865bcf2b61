//! Which setups each variant accepts, and the limits of size.

use shogi_core::{Color, Leaves, Piece, PieceKind, Rules, Setup, Size, Square, Strictness};
use shogi_variants::{Definition, PieceDefinition, Variant};

use crate::{after, position};

#[test]
fn a_fault_is_named_in_the_variants_own_words() {
    let cases = [
        ("mini", "k2/3/2K b - 1", "the board is 3x3, but this game is played on 5x5"),
        ("mini", "4k/5/2N2/5/K4 b - 1", "this game has no piece N, as stands on 3c"),
        ("mini", "4k/5/5/5/K4 b +P 1", "Black cannot hold +P in hand"),
        ("kyoto", "4k/5/5/5/K4 b r 1", "White cannot hold R in hand"),
        ("mini", "4k/5/5/5/KK3 b - 1", "Black has more than one king"),
        ("mini", "4k/5/5/5/K3R b - 1", "White is in check from 1e, but it is not White's turn"),
        ("mini", "4k/5/5/5/K4 b 255Pp 1", "too many pieces: 256 x pawn, and the limit is 255"),
        ("mini", "4k/5/5/5/K+P3 b 2P 1", "too many pieces: 3 x pawn, and a set has 2"),
        ("mini", "P3k/5/5/5/K4 b - 1", "the pawn on 5a can never move"),
        ("judkins", "5k/N5/6/6/6/K5 b - 1", "the knight on 6b can never move"),
        (
            "tori",
            "6k/7/S6/S6/S6/7/K6 b - 1",
            "file 7 is too full: the limit for Black's unpromoted swallow is 2",
        ),
    ];
    for (variant, sfen, why) in cases {
        let variant: Variant = variant.parse().unwrap();
        assert_eq!(variant.position(sfen).unwrap_err().to_string(), why);
    }
}

#[test]
fn what_a_variants_own_play_can_reach_is_no_fault() {
    for (variant, sfen) in [
        ("dobutsu", "P1k/P2/3/K2 b - 1"),
        ("dobutsu", "3/1k1/1K1/3 b - 1"),
        ("micro", "P2k/P3/4/4/K3 b - 1"),
        ("annan", "P7k/P8/9/9/9/9/9/9/K8 b - 1"),
        ("sho", "+e7k/9/9/9/9/9/9/9/K7R b - 1"),
    ] {
        assert_eq!(position(variant, sfen).to_string(), sfen);
    }
}

#[test]
fn a_piece_that_got_stuck_with_no_right_to_promote_is_no_fault() {
    let file = "name = 'x'\nbase = 'shogi'\npromotion = { when = 'entry-or-capture', zone = 4 }";
    let variant = Variant::from_toml(file).unwrap();
    let stuck = after(&variant.position("k8/9/9/4N4/9/9/9/9/K8 b - 1").unwrap(), "5d4b");
    assert_eq!(variant.position(&stuck.to_string()), Ok(stuck));
}

#[test]
fn only_chu_reads_the_third_field_as_a_square() {
    let board = |run: &str, ranks| vec![run; ranks].join("/");
    let chu = position("chu", &format!("k10g/{}/K10G w 8j 58", board("12", 10)));
    assert_eq!(chu.to_setup().lion_square, "8j".parse().ok());
    assert_ne!(chu, position("chu", &format!("k10g/{}/K10G w - 58", board("12", 10))));
    assert!(Variant::dai().position(&format!("k14/{}/K14 w 8j 58", board("15", 13))).is_err());
}

/// Kings, a queen and a lion each on 26x26, with a pawn in hand.
fn largest() -> Variant {
    let kind = |spelling: &str| spelling.parse::<PieceKind>().unwrap();
    let start = format!("1k22nq/{}QN22K1 b Pp 1", "26/".repeat(24));
    let mut definition = Definition::new("largest", start.parse().unwrap());
    for (spelling, name, moves) in
        [("K", "king", "K"), ("Q", "queen", "Q"), ("N", "lion", "L"), ("P", "pawn", "fW")]
    {
        definition.pieces.push(PieceDefinition::new(kind(spelling), name, moves));
    }
    definition.pieces[0].royal = true;
    definition.pieces[3].file_limit = Some(1);
    definition.drops.hand = vec![kind("Q"), kind("P")];
    Variant::new(definition).unwrap()
}

#[test]
fn a_board_may_be_26_by_26() {
    let variant = largest();
    assert_eq!(variant.size(), Size::new(26, 26).unwrap());
    let played = after(&variant.start(), "26z26a 25a26a P*26y");
    let empty = "26/".repeat(23);
    assert_eq!(played.to_string(), format!("k23nq/{empty}P25/1N22K1 w qp 4"));
    assert_eq!(played.perft(2, Leaves::Count), played.perft(2, Leaves::Make));
}

#[test]
fn a_board_may_not_be_27_wide_or_high() {
    for start in ["k26/K26".to_owned(), format!("k/{}K", "1/".repeat(25))] {
        let file = format!("name = 'huge'\nbase = 'shogi'\nstart = '{start} b - 1'");
        let why = Variant::from_toml(&file).unwrap_err().to_string();
        assert!(
            why.starts_with("line 3") && why.contains("26") && why.contains("`start`"),
            "{why}"
        );
    }
}

#[test]
fn a_variant_may_use_every_spelling() {
    let mut definition = Definition::new("alphabet", Setup::empty(Size::new(26, 26).unwrap()));
    let marks = [("", ""), ("", "'"), ("", "!"), ("+", ""), ("+", "'"), ("+", "!")];
    for ((plus, suffix), rank) in marks.into_iter().zip(21..) {
        for (letter, file) in ('A'..='Z').zip(1..) {
            let kind = format!("{plus}{letter}{suffix}").parse().unwrap();
            definition.pieces.push(PieceDefinition::new(kind, "piece", "fW"));
            let square = Square::new(file, rank).unwrap();
            definition.start.set_piece_at(square, Some(Piece::new(Color::Black, kind))).unwrap();
        }
    }
    let setup = definition.start.clone();
    let start = Variant::new(definition).unwrap().start();
    assert_eq!((start.kinds().len(), start.legal_moves().len()), (156, 26));
    assert_eq!(start.with_setup(&setup, Strictness::Strict).unwrap().to_setup(), setup);
}

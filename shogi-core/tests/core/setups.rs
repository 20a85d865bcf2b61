//! Which setups are positions, and the handicaps.

use std::collections::HashSet;

use shogi_core::{Color, Handicap, InvalidSetup, Position, Rules, Strictness};

use crate::{position, rows};

fn fault(sfen: &str, strictness: Strictness) -> Option<InvalidSetup> {
    Position::from_setup(&sfen.parse().unwrap(), strictness).err()
}

#[test]
fn a_fault_that_stops_play_is_named_and_never_waived() {
    for (sfen, words) in [
        ("rbsgk/4p/5/P4/KGSBR b", "the board is 5x5, but this game is played on 9x9"),
        ("4k4/9/9/9/4Q4/9/9/9/4K4 b", "this game has no piece Q, as stands on 5e"),
        ("4k4/9/9/9/4+G4/9/9/9/4K4 b", "this game has no piece +G, as stands on 5e"),
        ("4k4/9/9/9/9/9/9/9/9 b K", "Black cannot hold K in hand"),
        ("4k4/9/9/9/9/9/9/9/4K4 b +p", "White cannot hold +P in hand"),
        ("4k3k/9/9/9/9/9/9/9/4K4 b", "White has more than one king"),
        ("4k4/9/9/9/4R4/9/9/9/4K4 b", "White is in check from 5e, but it is not White's turn"),
        ("4k4/4K4/9/9/9/9/9/9/9 w", "Black is in check from 5a, but it is not Black's turn"),
        ("4k4/9/9/9/9/9/9/9/4K4 b 255P", "too many pieces: 255 x pawn, and the limit is 127"),
    ] {
        let found = fault(sfen, Strictness::Lenient).unwrap();
        assert_eq!(found.to_string(), words);
        assert!(!found.is_waivable());
    }
}

#[test]
fn a_fault_that_does_not_stop_play_can_be_waived() {
    for (sfen, words) in [
        ("4k4/9/9/9/+R8/9/9/9/4K4 b Rr", "too many pieces: 3 x rook, and a set has 2"),
        (
            "4k4/9/p8/p8/9/9/9/9/4K4 b",
            "file 9 is too full: the limit for White's unpromoted pawn is 1",
        ),
        ("4k4/N8/9/9/9/9/9/9/4K4 b", "the knight on 9b can never move"),
        ("4k4/9/9/9/9/9/9/9/4K3p b", "the pawn on 1i can never move"),
    ] {
        let found = fault(sfen, Strictness::Strict).unwrap();
        assert_eq!(found.to_string(), words);
        assert!(found.is_waivable());
        assert_eq!(fault(sfen, Strictness::Lenient), None);
    }
}

#[test]
fn missing_kings_and_material_are_no_fault() {
    for sfen in ["4k4/9/9/9/9/9/9/9/9 b G", "9/9/9/9/9/9/9/9/4K4 w", "9/9/9/9/9/9/9/9/9 b"] {
        assert_eq!(fault(sfen, Strictness::Strict), None);
    }
}

#[test]
fn waived_material_can_have_more_moves_than_a_real_position() {
    let crowded = position("B1B1R1B1B/3R5/B1B1BRB1B/9/R7R/1R5R1/2R3R2/9/9 b RBGSNLP");
    let moves = crate::naive::legal_moves(&crowded.to_setup());
    assert!(moves.len() > 600, "{}", moves.len());
    assert_eq!(crate::sorted(crowded.legal_moves()), crate::sorted(moves));
}

#[test]
fn positions_that_differ_only_in_move_number_are_one_map_key() {
    let sfens = ["b P 1", "b P 77", "w P 1", "b p 1", "b 2P 1"];
    let keys: HashSet<_> =
        sfens.map(|rest| position(&format!("4k4/9/9/9/9/9/9/9/4K4 {rest}"))).into();
    assert_eq!(keys.len(), 4);
}

#[test]
fn handicaps_start_with_white_to_move_and_are_recognised() {
    for &handicap in Handicap::ALL {
        let start = Position::from(handicap);
        assert_eq!(start.side_to_move(), Color::White);
        assert_eq!(start.pieces().count() + handicap.removed().count(), 40);
        assert_eq!(Handicap::of(&start), Some(handicap));
        assert_eq!(handicap.to_string().parse(), Ok(handicap));
    }
    assert_eq!(Handicap::of(&Position::new()), None);
}

#[test]
fn handicaps_remove_the_usual_pieces() {
    let counted =
        rows(include_str!("data/perft.tsv")).filter(|row| row[0].starts_with("handicap-"));
    for row in counted {
        let name = row[0].trim_start_matches("handicap-").trim_end_matches('s');
        assert_eq!(Position::from(name.parse::<Handicap>().unwrap()), position(row[1]), "{name}");
    }
    for (handicap, back_rank) in [
        (Handicap::ThreePiece, "lnsgkgsn1"),
        (Handicap::FivePiece, "2sgkgsn1"),
        (Handicap::FivePieceLeft, "1nsgkgs2"),
        (Handicap::SevenPieceLeft, "2sgkg3"),
        (Handicap::SevenPieceRight, "3gkgs2"),
        (Handicap::TenPiece, "4k4"),
    ] {
        assert!(Position::from(handicap).to_string().starts_with(&format!("{back_rank}/9/")));
    }
}

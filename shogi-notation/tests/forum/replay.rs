//! Replaying a document as it is written.

use shogi_notation::forum::{Board, Document, Side};

use crate::{FOUR_PLAYERS, game, square};

fn hand(board: &Board, side: Side) -> Vec<(&str, u32)> {
    board.hand(side).map(|(piece, count)| (piece.name(), count)).collect()
}

fn name_on(board: &Board, at: &str) -> Option<String> {
    board.piece_at(square(at)).map(ToString::to_string)
}

#[test]
fn four_players_replay_on_a_board_with_holes() {
    let document: Document = FOUR_PLAYERS.parse().unwrap();
    let movers: Vec<_> = document.boards().take(5).map(|it| it.side_to_move()).collect();
    assert_eq!(movers, [Side::Black, Side::White, Side::Red, Side::Green, Side::Black]);
    let end = document.end();
    assert_eq!(name_on(&end, "f6").unwrap(), "(bdragonking)");
    assert_eq!(hand(&end, Side::Black), [("pawn", 1), ("lion", 1)]);
    assert_eq!(hand(&end, Side::Green), [("pawn", 1)]);
    assert_eq!(end.position(), None);
}

#[test]
fn there_is_a_board_for_the_start_and_for_each_turn() {
    let document = game("[FEN \"k2\"] a3a2 a2a1");
    let boards: Vec<_> = document.boards().map(|it| it.to_string()).collect();
    assert_eq!(boards, ["k2", "1k1", "2k"]);
    assert_eq!(document.board_after(1).unwrap().to_string(), "1k1");
    assert!(document.board_after(3).is_none());
}

#[test]
fn an_illegal_move_is_carried_out_and_ends_the_checked_position() {
    let document = game("[FEN \"Modernshogi\"] g7f7 a5e5 g2f2");
    let checked: Vec<_> = document.boards().map(|it| it.position().is_some()).collect();
    assert_eq!(checked, [true, true, false, false]);
    assert_eq!(name_on(&document.end(), "e5").unwrap(), "(wking180)");
}

#[test]
fn a_capture_goes_to_the_hand_unpromoted_without_being_named() {
    let document = game("[FEN \"Modernshogi\"] g7f7 c3d3 h8b2=+B a3b2 B*e4");
    let board = document.board_after(4).unwrap();
    assert_eq!([hand(&board, Side::Black), hand(&board, Side::White)], [[("bishop", 1)]; 2]);
    assert_eq!(hand(&document.end(), Side::Black), []);
}

#[test]
fn on_an_unknown_board_captures_are_kept_only_with_use_drops() {
    let held = |drops| game(&format!("[FEN \"k(wtokin)\"]{drops} a2a1")).end();
    assert_eq!(hand(&held(""), Side::Black), []);
    assert_eq!(hand(&held("[UseDrops]"), Side::Black), [("pawn", 1)]);
}

#[test]
fn a_compulsory_promotion_happens_without_being_written() {
    let board = game("[FEN \"Tori\"] d3c3 d5e5 c3b3").end();
    assert_eq!(name_on(&board, "b3").unwrap(), "(bgoose)");
}

#[test]
fn a_piece_dropped_with_its_other_face_up_leaves_the_hand() {
    let board = game("[FEN \"Micro\"][SFEN \"k3/4/4/4/3K b R 1\"] G*c2").end();
    assert_eq!(hand(&board, Side::Black), []);
    assert_eq!(name_on(&board, "c2").unwrap(), "(bgoldgeneral)");
}

#[test]
fn a_lion_captures_on_each_step_and_may_return() {
    let board = game("[FEN \"(blion)PP\"] a3a2+a2a3").end();
    assert_eq!(board.to_string(), "(blion)1P");
}

#[test]
fn an_abbreviation_belongs_to_the_player_after_the_last_mover() {
    let board = game("[FEN \"Modernshogi\"] c3d3 P*e5 P*e4").end();
    assert_eq!(name_on(&board, "e5").unwrap(), "(bpawn)");
    assert_eq!(name_on(&board, "e4").unwrap(), "(wpawn)");
}

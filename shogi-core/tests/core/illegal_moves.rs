//! An illegal move's error names the rule.

use shogi_core::{IllegalMove, Position, Rules, StaleUndo};

use crate::{mv, position, sq};

const START: &str = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";

fn why(sfen: &str, usi: &str) -> IllegalMove {
    position(sfen).validate(mv(usi)).unwrap_err()
}

#[test]
fn what_a_piece_cannot_do_is_explained_and_is_no_foul() {
    for (usi, words) in [
        ("10a9a", "10a is not on the board"),
        ("P*5j", "5j is not on the board"),
        ("5e5d", "there is no piece on 5e"),
        ("3c3d", "the piece on 3c is White's, and it is not White's turn"),
        ("7g7e", "the pawn on 7g does not move to 7e"),
        ("7g7g", "the pawn on 7g does not move to 7g"),
        ("7g7f7e", "the pawn on 7g does not move in two steps by way of 7f"),
        ("8h2b", "the way is blocked on 7g"),
        ("2h2g", "2g holds a piece of the same side"),
        ("6i5h+", "the gold general does not promote"),
        ("P*5e", "Black has no pawn in hand"),
        ("K*5e", "Black has no king in hand"),
        ("+R*5e", "Black has no dragon king in hand"),
        ("Q*5e", "Black has no Q in hand"),
    ] {
        assert_eq!(why(START, usi).to_string(), words);
        assert!(!why(START, usi).is_foul(), "{usi}");
    }
    assert_eq!(why("4k4/9/9/9/9/9/9/9/4K4 b G", "G*5a"), IllegalMove::Occupied { to: sq("5a") });
}

#[test]
fn a_foul_names_its_rule() {
    for (sfen, usi, rule) in [
        (START, "7g7f+", IllegalMove::CannotPromote),
        ("4k4/P8/9/9/9/9/9/9/4K4 b", "9b9a", IllegalMove::MustPromote),
        ("4k4/9/9/9/9/n8/9/9/4K4 w", "9f8h", IllegalMove::MustPromote),
        ("4k4/9/9/9/9/9/9/9/4K4 b N", "N*1b", IllegalMove::DeadSquare { to: sq("1b") }),
        ("4k4/9/9/9/9/9/2P6/9/4K4 b P", "P*7c", IllegalMove::TwoPawnsOnFile { file: 7 }),
        ("8k/9/6NG1/9/9/9/9/9/4K4 b P", "P*1b", IllegalMove::PawnDropMate),
        ("k3l4/9/9/9/9/9/9/4G4/4K4 b", "5h4h", IllegalMove::LeavesKingInCheck { by: sq("5a") }),
        ("k3l4/9/9/9/9/9/9/4K4/9 b G", "G*1a", IllegalMove::LeavesKingInCheck { by: sq("5a") }),
        ("k3l4/9/9/9/9/9/9/4K4/9 b", "5h5i", IllegalMove::LeavesKingInCheck { by: sq("5a") }),
    ] {
        assert!(rule.is_foul());
        assert_eq!(why(sfen, usi), rule);
    }
}

#[test]
fn pawn_drop_mate_is_illegal_when_the_only_defender_is_pinned() {
    assert_eq!(why("4R2gk/9/7G1/9/9/9/9/9/4K4 b P", "P*1b"), IllegalMove::PawnDropMate);
    assert_eq!(position("7gk/9/7G1/9/9/9/9/9/4K4 b P").validate(mv("P*1b")), Ok(()));
}

#[test]
fn an_undo_is_refused_by_any_other_position() {
    let mut position = Position::new();
    let first = position.play(mv("7g7f")).unwrap();
    let second = position.play(mv("3c3d")).unwrap();
    assert!(matches!(position.undo(first), Err(StaleUndo { .. })));
    assert_eq!((position.undo(second), position.undo(first)), (Ok(()), Ok(())));
    assert_eq!(position.to_string(), START);
}

#[test]
fn a_refusal_has_a_fixed_word_for_programs() {
    let code = |usi| position("4k4/9/9/9/9/9/2P6/9/4K4 b P").validate(mv(usi)).unwrap_err().code();
    assert_eq!(
        ["P*7c", "G*5e", "7g7f+"].map(code),
        ["two-pawns-on-file", "not-in-hand", "cannot-promote"]
    );
}

//! The lower layer agrees with the upper.

use proptest::prelude::{any, prop_assert_eq, proptest};
use shogi_core::raw::{Bitboard, Face, Hand, PackedMove, Square81};
use shogi_core::{Move, Position, Rules};

use crate::laws::any_position;
use crate::{position, seeded, sorted};

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn gives_check_agrees_with_making_the_move(position in any_position()) {
        let (board, squares) = (position.board(), position.board().check_squares());
        for mv in position.legal_moves().iter().map(|&mv| PackedMove::new(mv).unwrap()) {
            let mut after = *board;
            after.make(mv);
            prop_assert_eq!(squares.gives_check(board, mv), !after.checkers().is_empty());
        }
    }

    #[test]
    fn targets_select_moves_by_destination(position in any_position(), bits in any::<u128>()) {
        let targets = Bitboard::from_bits(bits);
        let mut generated = Vec::new();
        position.board().generate(targets, |set| set.for_each(|mv| generated.push(Move::from(mv))));
        let mut expected = position.legal_moves();
        expected.retain(|mv| targets.contains(Square81::new(mv.destination()).unwrap()));
        prop_assert_eq!(sorted(generated), sorted(expected));
    }
}

#[test]
fn any_sixteen_bits_are_no_move_or_one_that_can_be_judged_and_made() {
    let position =
        position("l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1");
    let mut legal = Vec::new();
    for mv in (0..=u16::MAX).filter_map(PackedMove::from_bits) {
        assert_eq!(PackedMove::new(mv.into()), Some(mv));
        let mut board = *position.board();
        if board.is_legal(mv) {
            legal.push(Move::from(mv));
        }
        let captured = board.make(mv);
        board.has_moves();
        board.unmake(mv, captured);
    }
    assert_eq!(sorted(legal), sorted(position.legal_moves()));
}

#[test]
fn a_hand_covers_another_when_it_has_as_many_of_everything() {
    let hand = |pawns, golds| Hand::EMPTY.with(Face::PAWN, pawns).with(Face::GOLD, golds);
    assert!(hand(2, 1).covers(hand(2, 1)));
    assert!(hand(127, 1).covers(hand(0, 0)));
    assert!(!hand(18, 0).covers(hand(0, 1)));
    assert!(!hand(0, 4).covers(hand(127, 0)));
}

#[test]
fn the_hash_is_the_same_in_every_build() {
    assert_eq!(Position::new().key(), 0xe4c2_fb32_0307_3e29);
    assert_eq!(position("4k4/9/9/9/9/9/9/9/4K4 w R2p 1").key(), 0xf8b7_4e51_91b2_5834);
}

#[test]
fn hands_combine_face_by_face() {
    let hand = |pawns, golds| Hand::EMPTY.with(Face::PAWN, pawns).with(Face::GOLD, golds);
    assert_eq!(hand(3, 1).union(hand(2, 127)), hand(3, 127));
    assert_eq!(hand(3, 1).intersection(hand(2, 127)), hand(2, 1));
    assert_eq!(hand(0, 1).minus(Face::PAWN).plus(Face::GOLD), hand(0, 2));
    assert_eq!(crate::position("k8/9/9/9/9/9/9/9/K8 b 2Pg3p").board().both_hands(), hand(5, 1));
}

#[test]
fn declining_to_promote_is_needless_only_where_promoting_loses_no_move() {
    let board = *crate::position("9/9/9/P1S1L4/6N2/9/9/9/7R1 b - 1").board();
    let mut declined = Vec::new();
    board.generate(Bitboard::far_ranks(board.side_to_move(), 3), |set| {
        let kept = set.without_needless_non_promotions(board.side_to_move());
        kept.for_each(|mv| declined.extend((!mv.is_promotion()).then(|| mv.to_string())));
    });
    assert_eq!(crate::sorted(declined), ["3e2c", "3e4c", "5d5c", "7d6c", "7d7c", "7d8c"]);
}

#[test]
fn a_board_becomes_a_position_unless_it_cannot_be_played() {
    let in_check = crate::position("4k4/9/9/9/9/9/9/4g4/4K4 b 2Pr 9");
    let mut board = *in_check.board();
    assert_eq!(Position::from_board(&board, 9).unwrap().to_string(), in_check.to_string());
    board.pass();
    assert_eq!(Position::from_board(&board, 9).unwrap_err().code(), "opponent-in-check");
}

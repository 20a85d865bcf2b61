//! Standard shogi as data, held against the tuned board.

use proptest::collection::vec;
use proptest::prelude::any;
use proptest::proptest;
use proptest::sample::Index;
use shogi_core::strategies::{self, color, square};
use shogi_core::{Color, IllegalMove, Leaves, Piece, Position, Rules, Size, Strictness};
use shogi_variants::{AnyPosition, Variant, VariantPosition};

use crate::laws::candidates;
use crate::{seeded, sorted};

fn twin(tuned: &Position) -> VariantPosition {
    VariantPosition::from_setup(&Variant::shogi(), &tuned.to_setup(), Strictness::Strict).unwrap()
}

/// In double check the two boards may each name a different checker.
fn without_checker(verdict: Result<(), IllegalMove>) -> Result<(), Option<IllegalMove>> {
    verdict.map_err(|why| (!matches!(why, IllegalMove::LeavesKingInCheck { .. })).then_some(why))
}

#[test]
fn both_boards_describe_the_game_alike() {
    let (tuned, data) = (Position::new(), VariantPosition::new(&Variant::shogi()));
    assert_eq!(data.to_string(), tuned.to_string());
    assert_eq!(data.variant_name(), tuned.variant_name());
    assert_eq!((data.kinds(), data.hand_kinds()), (tuned.kinds(), tuned.hand_kinds()));
    assert_eq!(data.repetition_rule(), tuned.repetition_rule());
    assert_eq!(data.has_impasse(), tuned.has_impasse());
    for &kind in tuned.kinds() {
        assert_eq!(data.names(kind), tuned.names(kind));
        assert_eq!(data.turned(kind), tuned.turned(kind));
        assert_eq!(data.is_royal(kind), tuned.is_royal(kind));
    }
    assert_eq!(data.perft(4, Leaves::Count), tuned.perft(4, Leaves::Count));
}

#[test]
fn standard_shogi_is_played_on_the_tuned_board() {
    let tuned = AnyPosition::Standard(Position::new());
    assert_eq!(Variant::shogi().start(), tuned);
    assert_eq!(Variant::from_toml(&Variant::shogi().to_toml()).unwrap().start(), tuned);
    assert_eq!(AnyPosition::from(VariantPosition::new(&Variant::shogi())), tuned);
}

#[test]
fn every_board_knows_its_variant() {
    assert_eq!(Variant::of(&Position::new()), Variant::shogi());
    assert_eq!(Variant::of(&Variant::chu().start()), Variant::chu());
    assert_eq!(Variant::of(&VariantPosition::new(&Variant::wa())), Variant::wa());
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn both_boards_agree_move_for_move(
        mut tuned in strategies::position(Position::new()),
        choices in vec(any::<Index>(), 40),
    ) {
        let mut data = twin(&tuned);
        for choice in choices {
            let moves = sorted(tuned.legal_moves());
            assert_eq!(sorted(data.legal_moves()), moves, "{tuned}");
            assert_eq!((data.is_check(), data.outcome()), (tuned.is_check(), tuned.outcome()));
            if moves.is_empty() {
                break;
            }
            tuned.play(*choice.get(&moves))?;
            data.play(*choice.get(&moves))?;
            assert_eq!(data.to_string(), tuned.to_string());
        }
    }

    #[test]
    fn both_boards_give_the_same_reasons(tuned in strategies::position(Position::new())) {
        let data = twin(&tuned);
        for mv in candidates(&tuned) {
            let (found, expected) = (data.validate(mv), tuned.validate(mv));
            assert_eq!(without_checker(found), without_checker(expected), "{mv} in {tuned}");
        }
        for color in Color::ALL {
            assert_eq!(sorted(data.pinned(color)), sorted(tuned.pinned(color)), "{tuned}");
        }
    }

    #[test]
    fn both_boards_refuse_the_same_setups(
        tuned in strategies::position(Position::new()),
        extras in vec((square(Size::STANDARD), color(), any::<Index>()), 1..3),
    ) {
        let mut setup = tuned.to_setup();
        for (square, color, kind) in extras {
            setup.set_piece_at(square, Some(Piece::new(color, *kind.get(tuned.kinds()))))?;
        }
        for strictness in [Strictness::Strict, Strictness::Lenient] {
            let found = twin(&tuned).with_setup(&setup, strictness).err();
            let expected = tuned.with_setup(&setup, strictness).err();
            assert_eq!(found.map(|it| it.is_waivable()), expected.map(|it| it.is_waivable()));
        }
    }
}

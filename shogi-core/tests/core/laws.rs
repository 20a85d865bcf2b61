//! What holds in every position.

use std::collections::{BTreeMap, HashSet};

use proptest::collection::vec;
use proptest::prelude::{Strategy, any, prop_assert, prop_assert_eq, prop_oneof, proptest};
use proptest::sample::select;
use proptest::test_runner::{TestError, TestRunner};
use shogi_core::{
    Color, Game, Move, Piece, PieceKind, Position, Rules, Setup, Size, Square, Strictness, Undone,
    strategies,
};

use crate::{naive, seeded, sorted, sq};

/// Many pieces of any number and kind round White's king, where pins and pawn-drop mates abound.
fn besieged_king() -> impl Strategy<Value = Position> {
    let corner = || strategies::square(Size::new(4, 4).unwrap());
    let place = prop_oneof![3 => corner(), 1 => strategies::square(Size::STANDARD)];
    let kind = select(Position::new().kinds()[1..].to_vec());
    (corner(), vec((place, strategies::color(), kind), 0..24)).prop_map(|(king, pieces)| {
        let mut setup: Setup = "9/9/9/9/9/9/9/9/4K4 b GLP".parse().unwrap();
        setup.set_piece_at(king, Some(Piece::new(Color::White, PieceKind::KING))).unwrap();
        for (square, color, kind) in pieces {
            let mut fuller = setup.clone();
            fuller
                .set_piece_at(square, setup.piece_at(square).or(Some(Piece::new(color, kind))))
                .unwrap();
            if Position::from_setup(&fuller, Strictness::Lenient).is_ok() {
                setup = fuller;
            }
        }
        Position::from_setup(&setup, Strictness::Lenient).unwrap()
    })
}

pub fn any_position() -> impl Strategy<Value = Position> {
    prop_oneof![2 => strategies::position(Position::new()), 1 => besieged_king()]
}

fn material(position: &Position) -> BTreeMap<PieceKind, u32> {
    let on_board = position.pieces().map(|(_, piece)| (piece.kind.unpromoted(), 1));
    let held = Color::ALL.into_iter().flat_map(|color| position.hand(color));
    let mut counts = BTreeMap::new();
    on_board
        .chain(held)
        .for_each(|(kind, count)| *counts.entry(kind).or_default() += u32::from(count));
    counts
}

/// Checks that mapping squares and colours maps the legal moves onto each other.
fn check_symmetry(position: &Position, map: fn(Square) -> Square, recolor: fn(Color) -> Color) {
    let mut image = Setup::empty(Size::STANDARD);
    image.side_to_move = recolor(position.side_to_move());
    for (square, Piece { color, kind }) in position.pieces() {
        image.set_piece_at(map(square), Some(Piece::new(recolor(color), kind))).unwrap();
    }
    for color in Color::ALL {
        position
            .hand(color)
            .for_each(|(kind, count)| image.set_in_hand(recolor(color), kind, count));
    }
    let mapped = position.legal_moves().into_iter().map(|mv| match mv {
        Move::Board { from, to, promote } => Move::Board { from: map(from), to: map(to), promote },
        Move::Drop { kind, to } => Move::Drop { kind, to: map(to) },
        _ => unreachable!(),
    });
    let image = Position::from_setup(&image, Strictness::Lenient).unwrap();
    assert_eq!(sorted(mapped), sorted(image.legal_moves()));
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn the_naive_rules_give_the_same_moves(position in any_position()) {
        let setup = position.to_setup();
        let moves = sorted(naive::legal_moves(&setup));
        let those = |keep: &dyn Fn(Move) -> bool| moves.iter().copied().filter(|&mv| keep(mv)).collect::<Vec<_>>();
        let them = !position.side_to_move();
        prop_assert_eq!(&sorted(position.legal_moves()), &moves);
        prop_assert_eq!(position.outcome().is_some(), moves.is_empty());
        prop_assert_eq!(sorted(position.captures()), those(&|mv| setup.piece_at(mv.destination()).is_some()));
        prop_assert_eq!(sorted(position.checks()), those(&|mv| !naive::checkers(&naive::after(&setup, mv), them).is_empty()));
        prop_assert_eq!(sorted(position.evasions()), those(&|_| !naive::checkers(&setup, !them).is_empty()));
        for (from, _) in position.pieces() {
            prop_assert_eq!(sorted(position.moves_from(from)), those(&|mv| mv.origin() == Some(from)));
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_naive_rules_give_the_same_attackers_and_pins(position in any_position()) {
        let setup = position.to_setup();
        for color in Color::ALL {
            prop_assert_eq!(sorted(position.pinned(color)), sorted(naive::pinned(&setup, color)));
            for square in Size::STANDARD.squares() {
                let expected = sorted(naive::attackers(&setup, square, color));
                prop_assert_eq!(sorted(position.attackers(square, color)), expected);
            }
        }
    }

    #[test]
    fn a_move_validates_exactly_when_it_is_generated(position in any_position()) {
        let legal: HashSet<Move> = position.legal_moves().into_iter().collect();
        for to in Size::STANDARD.squares() {
            let drops = position.kinds().iter().map(|&kind| Move::Drop { kind, to });
            let steps = position.pieces().flat_map(|(from, _)| [false, true].map(|promote| Move::Board { from, to, promote }));
            for mv in drops.chain(steps) {
                prop_assert_eq!(position.validate(mv).is_ok(), legal.contains(&mv), "{}", mv);
            }
        }
    }

    #[test]
    fn each_move_conserves_pieces_hashes_as_new_and_is_undone(before in any_position()) {
        let mut position = before.clone();
        for mv in before.legal_moves() {
            let undo = position.play(mv)?;
            let fresh = Position::from_setup(&naive::after(&before.to_setup(), mv), Strictness::Lenient)?;
            prop_assert_eq!(&position, &fresh);
            prop_assert_eq!((position.key(), position.move_number()), (fresh.key(), fresh.move_number()));
            prop_assert_eq!(material(&position), material(&before));
            position.undo(undo)?;
            prop_assert_eq!(&position, &before);
            prop_assert_eq!(position.move_number(), before.move_number());
        }
    }

    #[test]
    fn mirroring_preserves_the_moves(position in any_position()) {
        check_symmetry(&position, |it| Square::new(10 - it.file(), it.rank()).unwrap(), |color| color);
    }

    #[test]
    fn flipping_the_colours_preserves_the_moves(position in any_position()) {
        check_symmetry(&position, |it| Square::new(10 - it.file(), 10 - it.rank()).unwrap(), |color| !color);
    }

    #[test]
    fn positions_and_moves_survive_their_text((position, mv) in strategies::legal_move(Position::new())) {
        let read: Position = position.to_string().parse()?;
        prop_assert_eq!((read.move_number(), read), (position.move_number(), position));
        prop_assert_eq!(mv.to_string().parse::<Move>()?, mv);
    }

    #[test]
    fn a_move_of_any_shape_is_played_or_leaves_the_position_alone(
        before in any_position(),
        text in "(1?[1-9][a-k]){2,3}\\+?|\\+?[A-Z]['!]?\\*1?[1-9][a-k]",
    ) {
        let (mut position, mv) = (before.clone(), text.parse()?);
        prop_assert_eq!(position.play(mv).is_ok(), before.legal_moves().contains(&mv));
        prop_assert_eq!(position != before, before.legal_moves().contains(&mv));
    }

    #[test]
    fn undoing_a_game_retraces_it(mut game in strategies::game(Position::new(), 120), keep in any::<u8>()) {
        let mut shorter = Game::new();
        let kept = game.moves().len().min(keep.into());
        game.moves()[..kept].iter().try_for_each(|&mv| shorter.play(mv))?;
        while game.moves().len() > kept {
            prop_assert!(matches!(game.undo(), Some(Undone::Move(_))));
        }
        prop_assert_eq!(game, shorter);
    }
}

fn smallest_failure<S: Strategy>(strategy: S, holds: impl Fn(S::Value) -> bool) -> S::Value {
    let mut config = seeded(256);
    config.max_shrink_iters = 10_000;
    let result = TestRunner::new(config).run(&strategy, |value| {
        prop_assert!(holds(value));
        Ok(())
    });
    match result {
        Err(TestError::Fail(_, value)) => value,
        other => panic!("no failure: {other:?}"),
    }
}

#[test]
fn constructed_positions_shrink_to_few_pieces() {
    let strategy = strategies::constructed_position(Position::new());
    let position = smallest_failure(strategy, |it| it.piece_at(sq("5e")).is_none());
    assert!(position.pieces().count() <= 3, "{position}");
}

#[test]
fn games_shrink_to_few_moves() {
    let game = smallest_failure(strategies::game(Position::new(), 100), |it| it.moves().len() < 3);
    assert_eq!(game.moves().len(), 3);
}

//! What holds in every position of every variant.

use proptest::test_runner::TestRunner;
use shogi_core::backend::{Backend, Unchecked};
use shogi_core::{
    Color, IllegalMove, Leaves, Move, Outcome, Piece, Reason, Rules, Square, Strictness, strategies,
};
use shogi_variants::{CheckRule, Purpose, Variant, VariantPosition};

use crate::fairy::assert_twins;
use crate::naive::Naive;
use crate::{seeded, sorted};

#[test]
fn the_laws_hold_in_every_built_in_variant() {
    for variant in Variant::built_in() {
        let cases = if variant.size().squares().count() > 81 { 10 } else { 24 };
        let positions = strategies::position(VariantPosition::new(&variant));
        let verdict = TestRunner::new(seeded(cases)).run(&positions, |position| {
            assert_laws(&position, Strictness::Strict);
            Ok(())
        });
        verdict.unwrap();
    }
}

#[test]
fn the_naive_twin_agrees_in_every_built_in_variant_of_up_to_90_squares() {
    for variant in Variant::built_in().filter(|it| it.size().squares().count() <= 90) {
        let positions = strategies::played_position(VariantPosition::new(&variant), 40);
        let verdict = TestRunner::new(seeded(2)).run(&positions, |position| {
            assert_twins(&position);
            Ok(())
        });
        verdict.unwrap();
    }
}

#[test]
fn random_play_reaches_an_ending_in_every_built_in_variant() {
    for variant in Variant::built_in() {
        let mut game = shogi_core::Game::from(variant.clone());
        let mut state = 1_u64;
        while game.outcome().is_none() {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let captures = game.position().captures();
            let moves = if captures.is_empty() { game.legal_moves() } else { captures };
            game.play(moves[(state >> 33) as usize % moves.len()]).unwrap();
            assert!(game.moves().len() < 200_000, "{variant} does not end");
        }
        assert!(game.legal_moves().is_empty());
    }
}

/// Every position that play reaches from this one must pass `strictness` too.
pub fn assert_laws(position: &VariantPosition, strictness: Strictness) {
    attackers_follow_the_move_patterns(position);
    the_legal_moves_are_those_that_validate(position);
    every_summary_agrees_with_the_legal_moves(position);
    // A sample keeps the large boards quick.
    let moves = position.legal_moves();
    for &mv in moves.iter().step_by(1 + moves.len() / 40).chain(&position.captures()) {
        a_move_leads_to_a_sound_position_and_back(position, mv, strictness);
    }
}

fn attackers_follow_the_move_patterns(position: &VariantPosition) {
    let naive = Naive::new(position.variant(), position.to_setup());
    let mut expected = Vec::new();
    for (from, piece) in position.pieces() {
        let (reach, mut attacks) = (naive.reach(from, Purpose::Move), Vec::new());
        position.visit_attacks(from, |to| attacks.push(to));
        assert_eq!(sorted(attacks), reach, "{from} in {position:?}");
        expected.extend(reach.into_iter().map(|to| (to, piece.color, from)));
    }
    let found = position.size().squares().flat_map(|to| {
        let of = move |by| position.attackers(to, by).into_iter().map(move |from| (to, by, from));
        Color::ALL.into_iter().flat_map(of)
    });
    assert_eq!(sorted(found), sorted(expected), "{position:?}");
}

/// Every move of one leg and every drop, and every move of two king steps, with each promotion.
pub fn candidates(position: &impl Rules) -> Vec<Move> {
    let squares = || position.size().squares();
    let near = |one: Square| {
        squares().filter(move |other| {
            one.file().abs_diff(other.file()).max(one.rank().abs_diff(other.rank())) == 1
        })
    };
    let mut moves = Vec::new();
    for &kind in position.kinds() {
        moves.extend(squares().map(|to| Move::Drop { kind, to }));
    }
    for (from, piece) in position.pieces().filter(|(_, it)| it.color == position.side_to_move()) {
        let choices = position.promotion_choices(piece.kind);
        for &kind in choices.iter().chain(choices.first().map(|_| &piece.kind)) {
            let two_legs = near(from).flat_map(|via| near(via).map(move |to| (Some(via), to)));
            let paths = squares().map(|to| (None, to)).chain(two_legs);
            moves.extend(paths.map(|(via, to)| Move::Promotion { from, via, to, kind }));
        }
        for promote in [false, true] {
            moves.extend(squares().map(|to| Move::Board { from, to, promote }));
            for via in near(from) {
                moves.extend(near(via).map(|to| Move::TwoLeg { from, via, to, promote }));
            }
        }
    }
    moves
}

fn the_legal_moves_are_those_that_validate(position: &VariantPosition) {
    let forced_through = |mv| {
        let mut next = position.clone();
        next.apply(mv, Unchecked);
        next
    };
    let mut valid = Vec::new();
    for mv in candidates(position) {
        match position.validate(mv) {
            Ok(()) => valid.push(mv),
            Err(IllegalMove::LeavesKingInCheck { by }) => {
                let checkers = checkers(&forced_through(mv), position.side_to_move());
                assert!(checkers.contains(&by), "{mv} in {position:?}");
            }
            Err(IllegalMove::PawnDropMate | IllegalMove::DropMate { .. }) => {
                let next = forced_through(mv);
                assert!(next.is_check() && next.legal_moves().is_empty(), "{mv} in {position:?}");
            }
            Err(_) => {}
        }
    }
    assert_eq!(sorted(position.legal_moves()), sorted(valid), "{position:?}");
}

/// The attackers of the only royal piece of `color`, where that piece must be guarded.
fn checkers(position: &VariantPosition, color: Color) -> Vec<Square> {
    let is_royal = |&(_, it): &(Square, Piece)| it.color == color && position.is_royal(it.kind);
    let has_check_rule = position.variant().definition().endings.check != CheckRule::MayIgnore;
    match position.pieces().filter(is_royal).collect::<Vec<_>>()[..] {
        [(square, _)] if has_check_rule => position.attackers(square, !color).to_vec(),
        _ => Vec::new(),
    }
}

fn every_summary_agrees_with_the_legal_moves(position: &VariantPosition) {
    let moves = position.legal_moves();
    assert_eq!(position.perft(1, Leaves::Count), moves.len() as u64, "{position:?}");
    let leaves_moves =
        |it: Outcome| matches!(it.reason, Reason::MoveCount | Reason::InsufficientMaterial);
    assert_eq!(position.outcome().is_none_or(leaves_moves), !moves.is_empty(), "{position:?}");
    let without_moves = || moves.is_empty().then(|| position.outcome_without_moves());
    assert_eq!(position.sudden_outcome().or_else(without_moves), position.outcome());
    let mut scratch = position.clone();
    let checks = moves.iter().copied().filter(|&mv| {
        let made = scratch.make_unchecked(mv);
        let checks = scratch.is_check();
        scratch.unmake(made);
        checks
    });
    assert_eq!(position.checks(), checks.collect(), "{position:?}");
    let flipped =
        position.flipped().legal_moves().into_iter().map(|mv| mv.flipped(position.size()));
    assert_eq!(sorted(flipped), sorted(moves.clone()), "{position:?}");
    let captures = moves.iter().copied().filter(|&mv| position.is_capture(mv));
    assert_eq!(sorted(position.captures()), sorted(captures), "{position:?}");

    let mut passed = position.clone();
    let trace = passed.pass(Unchecked);
    assert_ne!(passed.key(), position.key());
    passed.unpass(trace, Unchecked);
    assert_eq!((&passed, passed.key()), (position, position.key()));
}

fn a_move_leads_to_a_sound_position_and_back(
    position: &VariantPosition,
    mv: Move,
    strictness: Strictness,
) {
    let mut next = position.clone();
    let undo = next.play(mv).unwrap();
    assert_eq!(checkers(&next, position.side_to_move()), [], "{mv} in {position:?}");

    let reread = position.with_setup(&next.to_string().parse().unwrap(), strictness);
    let reread = reread.unwrap_or_else(|why| panic!("{mv} in {position:?}: {why}"));
    assert_eq!((&reread, reread.key()), (&next, next.key()), "{mv} in {position:?}");
    assert_eq!(reread.to_setup(), next.to_setup());

    let rules = position.variant().definition();
    if let Move::Drop { kind, .. } = mv
        && rules.piece(kind).is_some_and(|piece| piece.no_drop_mate)
        && !rules.borrowed_moves
        && !checkers(&next, next.side_to_move()).is_empty()
    {
        let reason = next.outcome().map(|outcome| outcome.reason);
        assert_ne!(reason, Some(Reason::Checkmate), "{mv} in {position:?}");
    }

    next.undo(undo).unwrap();
    assert_eq!((next.to_string(), next.key()), (position.to_string(), position.key()));
    assert_eq!(next.legal_moves(), position.legal_moves());
}

//! Property-tests code of your own with the strategies of `shogi-core`.
//!
//! The code under test keeps a material count up to date move by move, as an engine would.
//! `cargo test --example property_test` holds it against a fresh count. `cargo run --example
//! property_test` tests a version with a bug, and shows the failure shrinking to a small case.

use std::cell::OnceCell;

use proptest::prelude::{ProptestConfig, TestCaseError, prop_assert_eq};
use proptest::test_runner::{RngSeed, TestError, TestRunner};
use shogi_core::{Move, PieceKind, Position, Rules, strategies};

type Case = (Position, Move);

fn value(kind: PieceKind) -> i32 {
    let base = match kind.unpromoted() {
        PieceKind::KING => 0,
        PieceKind::ROOK | PieceKind::BISHOP => 9,
        PieceKind::PAWN => 1,
        _ => 5,
    };
    if kind.is_promoted() { base + 3 } else { base }
}

/// The material of the side to move, less the opponent's.
fn balance(position: &Position) -> i32 {
    let total = |color| {
        let on_board = position.pieces().filter(|(_, piece)| piece.color == color);
        let held = position.hand(color).map(|(kind, count)| value(kind) * i32::from(count));
        on_board.map(|(_, piece)| value(piece.kind)).chain(held).sum::<i32>()
    };
    total(position.side_to_move()) - total(!position.side_to_move())
}

/// What `mv` adds to the mover's balance, given what a capture of each kind is worth.
fn gain(position: &Position, mv: Move, capture: fn(PieceKind) -> i32) -> i32 {
    let victim = position.piece_at(mv.destination());
    victim.map_or(0, |piece| capture(piece.kind)) + if mv.is_promotion() { 3 } else { 0 }
}

fn capture(kind: PieceKind) -> i32 {
    value(kind) + value(kind.unpromoted())
}

/// Forgets that a captured piece loses its promotion.
fn buggy_capture(kind: PieceKind) -> i32 {
    2 * value(kind)
}

/// Runs the property. A failure gives the first failing case, and the one that it shrank to.
fn test_gain(capture: fn(PieceKind) -> i32) -> Option<(Case, Case)> {
    let property = |(position, mv): &Case| -> Result<(), TestCaseError> {
        let mut after = position.clone();
        after.play(*mv)?;
        prop_assert_eq!(balance(position) + gain(position, *mv, capture), -balance(&after));
        Ok(())
    };
    let rng_seed = RngSeed::Fixed(1);
    let config =
        ProptestConfig { cases: 1000, rng_seed, failure_persistence: None, ..Default::default() };
    let first = OnceCell::new();
    let result = TestRunner::new(config).run(&strategies::legal_move(Position::new()), |case| {
        property(&case).inspect_err(|_| _ = first.set(case.clone()))
    });
    match result {
        Ok(()) => None,
        Err(TestError::Fail(_, smallest)) => first.into_inner().zip(Some(smallest)),
        Err(aborted) => panic!("{aborted}"),
    }
}

fn main() {
    for (name, capture) in [("right", capture as fn(_) -> _), ("buggy", buggy_capture)] {
        match test_gain(capture) {
            None => println!("The {name} version passes."),
            Some((first, smallest)) => {
                println!("The {name} version fails.");
                println!("  first case: {} in {}", first.1, first.0);
                println!("  shrunk to:  {} in {}", smallest.1, smallest.0);
            }
        }
    }
}

#[test]
fn the_gain_of_a_move_matches_a_fresh_count() {
    assert_eq!(test_gain(capture), None);
}

#[test]
fn the_bug_shrinks_to_the_capture_of_a_promoted_piece_among_fewer_pieces() {
    let ((first, _), (smallest, mv)) = test_gain(buggy_capture).expect("the bug is found");
    assert!(smallest.piece_at(mv.destination()).is_some_and(|piece| piece.kind.is_promoted()));
    assert!(smallest.pieces().count() < first.pieces().count());
}

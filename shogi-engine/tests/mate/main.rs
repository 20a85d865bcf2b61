//! The mate solver.

mod conformance;
mod exhaustive;
mod limits;
mod rules;

use shogi_core::{Game, Move, Position, Reason, Rules};

/// Checks that `line` gives check at every turn and ends in mate.
fn assert_mates(position: &Position, line: &[Move]) {
    let mut game = Game::from(position.clone());
    for (ply, &mv) in line.iter().enumerate() {
        game.play(mv).unwrap();
        assert!(ply % 2 == 1 || game.position().is_check(), "{position}: {mv} is no check");
    }
    let outcome = game.outcome().unwrap();
    assert_eq!(
        (outcome.reason, outcome.winner),
        (Reason::Checkmate, Some(position.side_to_move()))
    );
}

fn after(position: &Position, mv: Move) -> Position {
    let mut next = position.clone();
    next.play(mv).unwrap();
    next
}

/// The rows of a tab-separated table, without its heading.
fn rows<const COLUMNS: usize>(table: &str) -> Vec<[&str; COLUMNS]> {
    let rows = table.lines().skip(1);
    rows.map(|row| row.split('\t').collect::<Vec<_>>().try_into().unwrap()).collect()
}

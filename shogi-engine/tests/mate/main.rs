//! The mate solver.

mod audit;
mod composed;
mod conformance;
mod exhaustive;
mod judge;
mod limits;
mod rules;
mod threats;
mod twin;
mod variants;

use shogi_core::{Game, Move, Position, Reason, Rules};
use shogi_engine::Limits;
use shogi_engine::mate::Problem;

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

fn after<P: Rules>(position: &P, mv: Move) -> P {
    let mut next = position.clone();
    next.play(mv).unwrap();
    next
}

fn problem(sfen: &str) -> Problem {
    Problem::new(&sfen.parse::<Position>().unwrap()).unwrap()
}

/// More than any of the small problems needs.
fn ample() -> Limits {
    Limits::nodes(200_000)
}

fn moves(text: &str) -> Vec<Move> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn usi(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

/// The rows of a tab-separated table, without its heading.
fn rows<const COLUMNS: usize>(table: &str) -> Vec<[&str; COLUMNS]> {
    let rows = table.lines().skip(1);
    rows.map(|row| row.split('\t').collect::<Vec<_>>().try_into().unwrap()).collect()
}

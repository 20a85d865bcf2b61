//! The rules that came with the chess family: endings, refusals, and the state that FEN holds.

use shogi_core::{Color, Game, Reason};

use crate::{legal, position};

/// The last column of the table names the programs that agree with each row.
const ENDINGS: &str = include_str!("more-endings.tsv");

#[test]
fn every_game_of_the_table_ends_as_stated() {
    for line in ENDINGS.lines().skip(1) {
        let fields: Vec<&str> = line.split('\t').collect();
        let mut game = Game::from(position(fields[0], fields[1]));
        for text in fields[2].split(' ') {
            game.play(legal(game.position(), text)).unwrap_or_else(|why| panic!("{line}: {why}"));
        }
        let result = match game.outcome().map(|outcome| outcome.winner) {
            None => "ongoing",
            Some(None) => "draw",
            Some(Some(Color::Black)) => "first-wins",
            Some(Some(Color::White)) => "second-wins",
        };
        assert_eq!(result, fields[3], "{line}");
        if let Some(outcome) = game.outcome() {
            let reason =
                if outcome.reason == Reason::NoMoves { Reason::Stalemate } else { outcome.reason };
            assert!(fields[4].starts_with(&reason.to_string().replace('-', " ")), "{line}");
        }
    }
}

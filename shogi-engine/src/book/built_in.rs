//! The book that comes with the engine.

use std::sync::LazyLock;

use shogi_core::{Move, Position};

use super::Book;

const OPENINGS: &str = include_str!("openings.txt");

impl Book {
    /// A small book for even games: the main static and ranging rook openings, and some unusual
    /// ones with low weights.
    pub fn built_in() -> Book {
        static BOOK: LazyLock<Book> = LazyLock::new(|| {
            let mut book = Book::new();
            for (name, weight, moves) in openings() {
                let added = book.add_line(&Position::new(), &moves, weight);
                added
                    .unwrap_or_else(|why| panic!("the built-in line \"{name}\" is illegal: {why}"));
            }
            book
        });
        BOOK.clone()
    }
}

/// The name, weight and moves of each line.
fn openings() -> Vec<(&'static str, u64, Vec<Move>)> {
    let mut openings = Vec::new();
    for line in OPENINGS.lines().filter(|line| !line.starts_with('#')) {
        if let Some((name, weight)) = line.split_once(": ") {
            openings.push((name, weight.parse().expect("a weight is a number"), Vec::new()));
        } else if let Some((_, _, moves)) = openings.last_mut() {
            moves.extend(line.split_whitespace().map(|mv| mv.parse::<Move>().expect("USI moves")));
        }
    }
    openings
}

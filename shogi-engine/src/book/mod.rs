//! Opening books.
//!
//! A [`Book`] is held in memory, and can be built, merged and written. A [`BookFile`] is searched on
//! disk, whatever its size. A [`Loader`] makes either from a file in any [`Format`].
//!
//! ```
//! use shogi_core::{Position, Rules};
//! use shogi_engine::book::Book;
//!
//! let book = Book::built_in();
//! let mut position = Position::new();
//! while let Some(mv) = book.choose(&position, 7) {
//!     position.play(mv)?;
//! }
//! assert!(position.move_number() > 10);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod apery;
mod builder;
mod built_in;
mod error;
mod file;
mod format;
mod japanese;
mod lines;
mod loader;
mod loss;
mod memory;
#[cfg(feature = "sbk")]
mod sbk;
mod sorted_text;
mod table;
mod text;
mod ybb;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use shogi_core::{Game, IllegalMove, Move, Position, Rules, Setup, Size};

pub use self::apery::apery_key;
pub use self::error::{BookError, Cause};
pub use self::file::BookFile;
pub use self::format::Format;
pub use self::loader::Loader;
pub use self::loss::Loss;
pub use self::memory::MemoryLimit;

/// The first line of a book in YaneuraOu's text format.
const HEADER: &str = "#YANEURAOU-DB2016 1.00";

/// How many centipawns below the best a move may score and still be chosen. Engine-made books
/// also list the moves that were searched and found to be bad.
const SCORE_MARGIN: i32 = 100;

/// Moves to play in known positions of standard shogi. Cloning a book is cheap.
///
/// It displays in YaneuraOu's text format, which [`read`](Book::read) reads.
#[doc(alias = "joseki")]
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Book {
    /// Keyed by SFEN without the move number, which is also the order in which a book is written.
    positions: Arc<BTreeMap<Box<str>, BookPosition>>,
    /// The number of entries in all positions.
    move_count: usize,
}

/// What a book has for one position.
#[derive(Clone, PartialEq, Eq)]
struct BookPosition {
    /// The lowest move number at which the position was seen.
    move_number: u32,
    /// Legal and distinct moves, the most played first. There is at least one.
    entries: Vec<Entry>,
}

/// One move of a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The move, which is legal.
    pub mv: Move,
    /// The expected reply, which is legal too.
    pub reply: Option<Move>,
    /// The score after the move, in centipawns for the mover, or 0 if it is unknown.
    pub score: i32,
    /// The depth of the search that gave the score, or 0 if there was none.
    pub depth: u32,
    /// How often the move was played, which is its weight in [`Book::choose`].
    pub count: u64,
}

impl Book {
    /// A book with no moves.
    pub fn new() -> Book {
        Book::default()
    }

    /// The number of positions.
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    /// Whether there are no positions.
    pub fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }

    /// The moves for `position`, whatever its move number: the most played first.
    ///
    /// If the book has none, it looks up the flipped position (the board rotated and the colours
    /// swapped), and flips those moves back.
    pub fn entries(&self, position: &Position) -> Vec<Entry> {
        let find = |sfen: String| self.positions.get(without_move_number(&sfen));
        if let Some(stored) = find(position.to_string()) {
            return stored.entries.clone();
        }
        let flipped = find(position.flipped().to_string());
        flipped.map_or_else(Vec::new, |stored| stored.entries.iter().map(Entry::flipped).collect())
    }

    /// Picks one of the moves for `position` at random, weighted by count.
    ///
    /// `random` can be any number, even a counter, and the same number picks the same move. A move
    /// that scores more than 100 centipawns below the best is never picked. If every count is 0,
    /// the moves are equally likely.
    pub fn choose(&self, position: &Position, random: u64) -> Option<Move> {
        let mut entries = self.entries(position);
        if entries.iter().any(|entry| entry.count > 0) {
            entries.retain(|entry| entry.count > 0);
        }
        let best = entries.iter().map(|entry| entry.score).max()?;
        entries.retain(|entry| entry.score >= best.saturating_sub(SCORE_MARGIN));

        let weight = |entry: &Entry| u128::from(entry.count.max(1));
        let ticket = scramble(random ^ position.key()) % entries.iter().map(weight).sum::<u128>();
        let mut passed = 0;
        let drawn = entries.iter().find(|entry| {
            passed += weight(entry);
            ticket < passed
        });
        drawn.map(|entry| entry.mv)
    }

    /// Adds `count` to each move of a line from `start`. A move with no expected reply yet gets the
    /// next move of the line as its reply.
    ///
    /// # Errors
    ///
    /// If a move is illegal. The book is then unchanged.
    pub fn add_line(
        &mut self,
        start: &Position,
        moves: &[Move],
        count: u64,
    ) -> Result<(), IllegalMove> {
        let mut position = start.clone();
        let mut positions = Vec::with_capacity(moves.len());
        for &mv in moves {
            positions.push(position.clone());
            position.play(mv)?;
        }
        self.add_legal_line(&positions, moves, count);
        Ok(())
    }

    /// Counts each of the first `plies` moves of `game` once. A record becomes a game with
    /// `Game::try_from(&record)`.
    pub fn add_game(&mut self, game: &Game, plies: usize) {
        let positions = &game.positions()[..plies.min(game.moves().len())];
        self.add_legal_line(positions, game.moves(), 1);
    }

    /// Adds the moves of `other`. A move that both books have gets the sum of the counts and the
    /// score of the deeper search.
    pub fn merge(&mut self, other: &Book) {
        for (sfen, stored) in other.positions.iter() {
            self.add_by_sfen(sfen, stored.move_number, &stored.entries);
        }
    }

    /// Keeps only the moves that `keep` accepts, and the positions that still have one.
    pub fn retain(&mut self, mut keep: impl FnMut(&Entry) -> bool) {
        Arc::make_mut(&mut self.positions).retain(|_, stored| {
            stored.entries.retain(&mut keep);
            !stored.entries.is_empty()
        });
        self.move_count = self.positions.values().map(|stored| stored.entries.len()).sum();
    }

    /// Adds a move for each of `positions`. `moves` may be longer, to give the last reply.
    fn add_legal_line(&mut self, positions: &[Position], moves: &[Move], count: u64) {
        for (ply, (position, &mv)) in positions.iter().zip(moves).enumerate() {
            let reply = moves.get(ply + 1).copied();
            self.add_entries(position, &[Entry { mv, reply, score: 0, depth: 0, count }]);
        }
    }

    /// Adds legal moves of `position`.
    fn add_entries(&mut self, position: &Position, entries: &[Entry]) {
        // Some programs write 0 for an unknown move number, and a game can outrun SFEN's limit.
        let move_number = position.move_number().clamp(1, Setup::MAX_MOVE_NUMBER);
        if !entries.is_empty() {
            self.add_by_sfen(without_move_number(&position.to_string()), move_number, entries);
        }
    }

    fn add_by_sfen(&mut self, sfen: &str, move_number: u32, entries: &[Entry]) {
        let new = || BookPosition { move_number, entries: Vec::with_capacity(entries.len()) };
        let stored = Arc::make_mut(&mut self.positions).entry(sfen.into()).or_insert_with(new);
        stored.move_number = stored.move_number.min(move_number);
        for &entry in entries {
            match stored.entries.iter_mut().find(|known| known.mv == entry.mv) {
                Some(known) => known.merge(entry),
                None => {
                    stored.entries.push(entry);
                    self.move_count += 1;
                }
            }
        }
        stored.entries.sort_by_key(|entry| (Reverse(entry.count), Reverse(entry.score), entry.mv));
    }
}

impl Entry {
    fn flipped(&self) -> Entry {
        let flip = |mv: Move| mv.flipped(Size::STANDARD);
        Entry { mv: flip(self.mv), reply: self.reply.map(flip), ..*self }
    }

    fn merge(&mut self, other: Entry) {
        self.count = self.count.saturating_add(other.count);
        self.reply = self.reply.or(other.reply);
        if other.depth > self.depth || (self.score, self.depth) == (0, 0) {
            (self.score, self.depth) = (other.score, other.depth);
        }
    }
}

impl fmt::Display for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}")?;
        for (sfen, stored) in self.positions.iter() {
            writeln!(f, "sfen {sfen} {}", stored.move_number)?;
            for Entry { mv, reply, score, depth, count } in &stored.entries {
                match reply {
                    Some(reply) => writeln!(f, "{mv} {reply} {score} {depth} {count}")?,
                    None => writeln!(f, "{mv} none {score} {depth} {count}")?,
                }
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Book({} positions)", self.len())
    }
}

fn without_move_number(sfen: &str) -> &str {
    sfen.rsplit_once(' ').map_or(sfen, |(rest, _)| rest)
}

/// Hashes `bits`, so that consecutive numbers give unrelated choices.
fn scramble(bits: u64) -> u128 {
    const ODD: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
    let product = u128::from(bits).wrapping_mul(ODD);
    (product ^ product >> 64).wrapping_mul(ODD).rotate_left(64)
}

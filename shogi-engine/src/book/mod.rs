//! Opening books.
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

mod built_in;
mod flip;
mod lines;
mod read;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use shogi_core::{Game, IllegalMove, Move, Position, Rules, Setup};

pub use self::read::{BookError, Cause};

/// The first line of a book in YaneuraOu's text format.
const HEADER: &str = "#YANEURAOU-DB2016 1.00";

/// How many centipawns below the best a move may score and still be chosen. Books that engines
/// make also list the moves that they found to be bad.
const SCORE_MARGIN: i32 = 100;

/// Moves to play in known positions of standard shogi. A clone shares the contents.
///
/// It displays in YaneuraOu's text format, which [`read`](Book::read) reads.
#[doc(alias = "joseki")]
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Book {
    /// By SFEN without the move number, which is also the order in which a book is written.
    pages: Arc<BTreeMap<Box<str>, Page>>,
}

/// What a book has for one position.
#[derive(Clone, PartialEq, Eq)]
struct Page {
    /// The lowest at which the position was seen.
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
    /// What the move is worth to its player in centipawns, or 0 if that is not known.
    pub score: i32,
    /// The depth of the search that gave the score, or 0 if there was none.
    pub depth: u32,
    /// How often the move was played. This is its weight.
    pub count: u64,
}

impl Book {
    /// A book with no moves.
    pub fn new() -> Book {
        Book::default()
    }

    /// The number of positions.
    pub fn len(&self) -> usize {
        self.pages.len()
    }

    /// Whether there are no positions.
    pub fn is_empty(&self) -> bool {
        self.pages.is_empty()
    }

    /// The moves for `position`, whatever its move number: the most played first.
    ///
    /// If the book has none, the position is turned round with the colours swapped and looked up
    /// again, and those moves are turned back.
    pub fn entries(&self, position: &Position) -> Vec<Entry> {
        let page = |sfen: String| self.pages.get(without_move_number(&sfen));
        if let Some(page) = page(position.to_string()) {
            return page.entries.clone();
        }
        let flipped = page(flip::setup(position).to_string());
        flipped.map_or_else(Vec::new, |page| page.entries.iter().map(flip::entry).collect())
    }

    /// Picks a legal move for `position`, each with a chance in proportion to its count.
    ///
    /// `random` can be any number, a counter too: the same number picks the same move. A move that
    /// scores over 100 centipawns below the best is left out. If every count is 0, each is taken
    /// for 1.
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

    /// Adds `count` to each move of a line from `start`. A move's expected reply is the first that
    /// the book sees.
    ///
    /// # Errors
    ///
    /// The rule that a move breaks. The book is then unchanged.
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

    /// Keeps only the moves that `keep` accepts, and the positions that still have one.
    pub fn retain(&mut self, mut keep: impl FnMut(&Entry) -> bool) {
        Arc::make_mut(&mut self.pages).retain(|_, page| {
            page.entries.retain(&mut keep);
            !page.entries.is_empty()
        });
    }

    /// Adds a move for each of `positions`. `moves` may go on past them.
    fn add_legal_line(&mut self, positions: &[Position], moves: &[Move], count: u64) {
        for (ply, (position, &mv)) in positions.iter().zip(moves).enumerate() {
            let reply = moves.get(ply + 1).copied();
            self.add_entry(position, Entry { mv, reply, score: 0, depth: 0, count });
        }
    }

    fn add_entry(&mut self, position: &Position, entry: Entry) {
        // Some writers put 0 for a number that they do not know, and play can pass SFEN's limit.
        let move_number = position.move_number().clamp(1, Setup::MAX_MOVE_NUMBER);
        let page = Arc::make_mut(&mut self.pages)
            .entry(without_move_number(&position.to_string()).into())
            .or_insert(Page { move_number, entries: Vec::new() });
        page.move_number = page.move_number.min(move_number);
        match page.entries.iter_mut().find(|known| known.mv == entry.mv) {
            Some(known) => known.merge(entry),
            None => page.entries.push(entry),
        }
        page.entries.sort_by_key(|entry| (Reverse(entry.count), Reverse(entry.score), entry.mv));
    }
}

impl Entry {
    fn merge(&mut self, other: Entry) {
        self.count = self.count.saturating_add(other.count);
        self.reply = self.reply.or(other.reply);
        if other.depth > self.depth {
            (self.score, self.depth) = (other.score, other.depth);
        }
    }
}

impl fmt::Display for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}")?;
        for (sfen, page) in self.pages.iter() {
            writeln!(f, "sfen {sfen} {}", page.move_number)?;
            for Entry { mv, reply, score, depth, count } in &page.entries {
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

/// Spreads `bits` over the whole range, so that neighbouring numbers make unrelated choices.
fn scramble(bits: u64) -> u128 {
    const ODD: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
    let product = u128::from(bits).wrapping_mul(ODD);
    (product ^ product >> 64).wrapping_mul(ODD).rotate_left(64)
}

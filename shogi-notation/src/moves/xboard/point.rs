//! XBoard's squares, which mean nothing until the size of the board is known.

use std::fmt;

use shogi_core::{PieceKind, Size, Square};

use crate::moves::ResolveError;
use crate::text::scan::{Scanner, narrowed};

/// A square. As the origin of a move it may have only a file or only a rank. `file` counts from 0,
/// and `rank` is as written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Point {
    pub file: Option<u8>,
    pub rank: Option<u8>,
}

/// XBoard counts from 0 on a board of exactly ten ranks, to keep to one digit.
fn first_rank(size: Size) -> u8 {
    u8::from(size.ranks() != 10)
}

impl Point {
    pub fn of(square: Square, size: Size) -> Point {
        let rank = size.ranks() - square.rank() + first_rank(size);
        Point { file: Some(size.files() - square.file()), rank: Some(rank) }
    }

    /// Reads a file, a rank, both or neither.
    pub fn scan_part(scanner: &mut Scanner<'_>) -> Point {
        let file = scanner.take(|letter| letter.is_ascii_lowercase().then(|| letter as u8 - b'a'));
        let rank = scanner
            .attempt(|it| u8::try_from(it.number()?).ok().filter(|&it| it <= Size::MAX_SIDE));
        Point { file, rank }
    }

    pub fn scan(scanner: &mut Scanner<'_>) -> Option<Point> {
        scanner.attempt(|it| Some(Point::scan_part(it)).filter(|point| point.is_whole()))
    }

    pub fn is_whole(self) -> bool {
        self.file.is_some() && self.rank.is_some()
    }

    pub fn allows(self, square: Square, size: Size) -> bool {
        let whole = Point::of(square, size);
        self.file.is_none_or(|_| self.file == whole.file)
            && self.rank.is_none_or(|_| self.rank == whole.rank)
    }

    pub fn on(self, size: Size) -> Result<Square, ResolveError> {
        let square = || {
            let rank = size.ranks().checked_sub(self.rank?.checked_sub(first_rank(size))?)?;
            Square::new(size.files().checked_sub(self.file?)?, rank)
        };
        square().ok_or(ResolveError::OtherBoard { size })
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.file.iter().try_for_each(|file| write!(f, "{}", char::from(b'a' + file)))?;
        self.rank.iter().try_for_each(|rank| write!(f, "{rank}"))
    }
}

pub(super) fn scan_piece(scanner: &mut Scanner<'_>) -> Option<PieceKind> {
    scanner.attempt(|it| {
        let start = *it;
        it.eat('+');
        it.take(|letter| letter.is_ascii_uppercase().then_some(()))?;
        let _has_suffix = it.eat('\'') || it.eat('!');
        narrowed(it.since(start)).parse().ok()
    })
}

/// Reads `+` as promoting and `=` as declining. Fairy-Stockfish writes `-` for turning back.
pub(super) fn scan_promotion(scanner: &mut Scanner<'_>) -> Option<bool> {
    scanner.take(|mark| matches!(mark, '+' | '-' | '=').then_some(mark != '='))
}

//! XBoard's squares, which mean nothing until the size of the board is known.

use std::fmt;

use shogi_core::{Coordinates, PieceKind, Rules, Size, Square};

use crate::moves::ResolveError;
use crate::text::scan::{Scanner, narrowed};

/// A square. As the origin of a move it may have only a file or only a rank. `file` counts from 0,
/// and `rank` is as written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Point {
    pub file: Option<u8>,
    pub rank: Option<u8>,
}

/// Whose numbers the ranks have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ranks {
    /// XBoard counts from 0 on a board of exactly ten ranks, to keep to one digit.
    Xboard,
    /// UCI engines and diagrams count from 1, unless the variant says otherwise.
    Own,
}

/// A board's size and the number of its lowest rank.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    size: Size,
    first_rank: u8,
}

impl Grid {
    pub fn new(position: &impl Rules, ranks: Ranks) -> Grid {
        let size = position.size();
        let is_from_zero = match ranks {
            Ranks::Xboard => size.ranks() == 10,
            Ranks::Own => position.coordinates() == Coordinates::ChessFromZero,
        };
        Grid { size, first_rank: u8::from(!is_from_zero) }
    }
}

impl Point {
    pub fn of(square: Square, Grid { size, first_rank }: Grid) -> Point {
        let rank = size.ranks() - square.rank() + first_rank;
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

    pub fn allows(self, square: Square, grid: Grid) -> bool {
        let whole = Point::of(square, grid);
        self.file.is_none_or(|_| self.file == whole.file)
            && self.rank.is_none_or(|_| self.rank == whole.rank)
    }

    pub fn on(self, Grid { size, first_rank }: Grid) -> Result<Square, ResolveError> {
        let square = || {
            let rank = size.ranks().checked_sub(self.rank?.checked_sub(first_rank)?)?;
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

/// Reads the letter of a promotion in either case, unless it begins a square.
pub(super) fn scan_letter(scanner: &mut Scanner<'_>) -> Option<PieceKind> {
    scan_piece(scanner).or_else(|| {
        scanner.attempt(|it| {
            let kind = it.take(PieceKind::from_letter)?;
            it.peek().is_none_or(|next| !next.is_alphanumeric()).then_some(kind)
        })
    })
}

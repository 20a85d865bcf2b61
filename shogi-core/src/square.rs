//! Squares, and the size of a board.

use core::fmt;
use core::num::NonZeroU8;
use core::str::FromStr;

use crate::backend::kanji_number;
use crate::padding::padded;
use crate::syntax::{Expected, Scanner, SyntaxError};
use crate::{Color, Coordinates, Glossary, Localize};

/// A square on a board of any size, written as in USI: `7f`.
///
/// Files count from 1 at Black's right, and ranks from 1 (`a`) at White's side.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square {
    file: NonZeroU8,
    rank: u8,
}

impl Square {
    /// The square at `file` and `rank`, if both are from 1 to 26.
    #[inline]
    pub const fn new(file: u8, rank: u8) -> Option<Square> {
        match NonZeroU8::new(file) {
            Some(file) if file.get() <= Size::MAX_SIDE && rank >= 1 && rank <= Size::MAX_SIDE => {
                Some(Square { file, rank })
            }
            _ => None,
        }
    }

    /// The file (suji), from 1.
    #[inline]
    pub const fn file(self) -> u8 {
        self.file.get()
    }

    /// The rank (dan), from 1.
    #[inline]
    pub const fn rank(self) -> u8 {
        self.rank
    }

    pub(crate) fn scan(scanner: &mut Scanner<'_>) -> Result<Square, SyntaxError> {
        let file = scanner.number(1..=Size::MAX_SIDE.into(), Expected::File)?;
        let letter = scanner.take(|byte| byte.is_ascii_lowercase());
        letter
            .and_then(|letter| Square::new(file as u8, letter - b'a' + 1))
            .ok_or_else(|| scanner.expected(Expected::Rank))
    }
}

impl FromStr for Square {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Square, SyntaxError> {
        Scanner::whole(text, Square::scan)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(f, |f| write!(f, "{}{}", self.file, char::from(b'a' + self.rank - 1)))
    }
}

impl Localize for Square {
    fn fmt_english(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        let (coordinates, size) = glossary.board();
        write!(f, "{}", coordinates.square(*self, size))
    }

    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        if glossary.board().0 != Coordinates::Shogi {
            return self.fmt_english(f, glossary);
        }
        // A file of two digits is half-width, so that it is as wide as the others.
        match "１２３４５６７８９".chars().nth(usize::from(self.file()) - 1) {
            Some(digit) => write!(f, "{digit}{}", kanji_number(self.rank)),
            None => write!(f, "{}{}", self.file, kanji_number(self.rank)),
        }
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The files and ranks of a board, each from 1 to 26.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    files: u8,
    ranks: u8,
}

impl Size {
    /// The most files, and the most ranks, that a board can have.
    pub const MAX_SIDE: u8 = 26;

    /// The 9x9 board.
    pub const STANDARD: Size = Size { files: 9, ranks: 9 };

    /// A board of `files` by `ranks`, if both are from 1 to 26.
    pub const fn new(files: u8, ranks: u8) -> Option<Size> {
        match Square::new(files, ranks) {
            Some(_) => Some(Size { files, ranks }),
            None => None,
        }
    }

    /// The width.
    #[inline]
    pub const fn files(self) -> u8 {
        self.files
    }

    /// The height.
    #[inline]
    pub const fn ranks(self) -> u8 {
        self.ranks
    }

    /// Whether `square` is on this board.
    #[inline]
    pub const fn contains(self, square: Square) -> bool {
        square.file() <= self.files && square.rank() <= self.ranks
    }

    /// Every square in reading order: rank `a` first, each rank from the highest file.
    pub fn squares(self) -> impl DoubleEndedIterator<Item = Square> + Clone {
        (1..=self.ranks).flat_map(move |rank| {
            (1..=self.files).rev().filter_map(move |file| Square::new(file, rank))
        })
    }

    /// The rank of `square` as `color` sees it: 1 is the farthest from that player.
    pub(crate) fn relative_rank(self, square: Square, color: Color) -> u8 {
        match color {
            Color::Black => square.rank,
            Color::White => self.ranks + 1 - square.rank,
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.files, self.ranks)
    }
}

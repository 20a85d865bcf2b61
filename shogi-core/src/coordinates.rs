//! The ways in which variants name their squares.

use core::fmt::{self, Display};

use crate::padding::padded;
use crate::{Size, Square};

/// How a variant names its squares for people. USI and SFEN always use shogi's names.
///
/// ```
/// use shogi_core::{Coordinates, Size, Square};
///
/// let (square, size): (Square, _) = ("4g".parse()?, Size::new(8, 8).unwrap());
/// assert_eq!(Coordinates::Chess.square(square, size).to_string(), "e2");
/// assert_eq!(Coordinates::Chess.parse_square("e2", size), Some(square));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Coordinates {
    /// `7f`: files from 1 at the first player's right, and ranks from `a` at the far side.
    #[default]
    Shogi,
    /// `e4`: files from `a` at the first player's left, and ranks from 1 at the near side.
    Chess,
    /// As in chess, but with ranks from 0, as WinBoard has them on a board of ten ranks.
    ChessFromZero,
}

impl Coordinates {
    /// The name of `square`. One that a board of `size` lacks keeps its USI name.
    pub fn square(self, square: Square, size: Size) -> impl Display {
        let style = if size.contains(square) { self } else { Coordinates::Shogi };
        let (file, rank) = (style.file(square.file(), size), style.rank(square.rank(), size));
        fmt::from_fn(move |f| padded(f, |f| write!(f, "{file}{rank}")))
    }

    /// The name of a [file](Square::file). One that the board lacks is shown as its number.
    pub fn file(self, file: u8, size: Size) -> impl Display {
        fmt::from_fn(move |f| match self.first_rank() {
            Some(_) if (1..=size.files()).contains(&file) => letter(size.files() - file).fmt(f),
            _ => file.fmt(f),
        })
    }

    /// The name of a [rank](Square::rank). One that no board has is shown as its number.
    pub fn rank(self, rank: u8, size: Size) -> impl Display {
        fmt::from_fn(move |f| match self.first_rank() {
            _ if !(1..=Size::MAX_SIDE).contains(&rank) => rank.fmt(f),
            Some(first) if rank <= size.ranks() => (size.ranks() - rank + first).fmt(f),
            _ => letter(rank - 1).fmt(f),
        })
    }

    /// The square called `text`, if a board of `size` has one.
    pub fn parse_square(self, text: &str, size: Size) -> Option<Square> {
        let square = match (self.first_rank(), text.as_bytes()) {
            (None, _) => text.parse().ok()?,
            (
                Some(first),
                [file @ b'a'..=b'z', b'0'..=b'9'] | [file @ b'a'..=b'z', b'1'..=b'9', _],
            ) => {
                let from_near_side = text[1..].parse::<u8>().ok()?.checked_sub(first)?;
                let file = size.files().checked_sub(file - b'a')?;
                Square::new(file, size.ranks().checked_sub(from_near_side)?)?
            }
            _ => return None,
        };
        size.contains(square).then_some(square)
    }

    /// The number of the first player's own rank, where ranks have numbers.
    fn first_rank(self) -> Option<u8> {
        match self {
            Coordinates::Shogi => None,
            Coordinates::Chess => Some(1),
            Coordinates::ChessFromZero => Some(0),
        }
    }
}

fn letter(place: u8) -> char {
    char::from(b'a' + place)
}

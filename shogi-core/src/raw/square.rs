//! A square of the 9x9 board as a table index.

use core::fmt;

use crate::{Color, Square};

/// A square of the 9x9 board, numbered down each file: 1a is 0, 1i is 8, 2a is 9 and 9i is 80.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square81(u8);

impl Square81 {
    /// The square numbered `index`, if that is below 81.
    #[inline]
    pub const fn from_index(index: usize) -> Option<Square81> {
        if index < 81 { Some(Square81(index as u8)) } else { None }
    }

    /// `square`, if the 9x9 board has it.
    #[inline]
    pub const fn new(square: Square) -> Option<Square81> {
        if square.file() <= 9 && square.rank() <= 9 {
            Some(Square81(square.file() * 9 + square.rank() - 10))
        } else {
            None
        }
    }

    /// Wraps an index without a check.
    ///
    /// # Safety
    ///
    /// `index` must be below 81.
    #[allow(unsafe_code)]
    #[inline(always)]
    pub(super) const unsafe fn from_index_unchecked(index: u8) -> Square81 {
        Square81(index)
    }

    /// The number of the square. Indexing a table of 81 with it needs no bounds check.
    #[allow(unsafe_code)]
    #[inline(always)]
    pub const fn index(self) -> usize {
        // SAFETY: the field is private, and every constructor keeps it below 81.
        unsafe { core::hint::assert_unchecked(self.0 < 81) };
        self.0 as usize
    }

    /// The file, from 1.
    #[inline]
    pub const fn file(self) -> u8 {
        self.0 / 9 + 1
    }

    /// The rank, from 1.
    #[inline]
    pub const fn rank(self) -> u8 {
        self.0 % 9 + 1
    }

    /// The square with left and right swapped.
    #[inline]
    #[must_use]
    pub const fn mirrored(self) -> Square81 {
        Square81((8 - self.0 / 9) * 9 + self.0 % 9)
    }

    /// The square as `color` sees it: for White the board is turned round.
    #[inline]
    #[must_use]
    pub const fn seen_by(self, color: Color) -> Square81 {
        match color {
            Color::Black => self,
            Color::White => Square81(80 - self.0),
        }
    }
}

impl From<Square81> for Square {
    #[inline]
    fn from(square: Square81) -> Square {
        const SQUARES: [Square; 81] = {
            let mut squares = [Square::new(1, 1).unwrap(); 81];
            let mut index = 0;
            while index < 81 {
                squares[index as usize] = Square::new(index / 9 + 1, index % 9 + 1).unwrap();
                index += 1;
            }
            squares
        };
        SQUARES[square.index()]
    }
}

impl fmt::Display for Square81 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&Square::from(*self), f)
    }
}

impl fmt::Debug for Square81 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

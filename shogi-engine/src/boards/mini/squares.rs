//! The 25 squares as numbers and bitboards.
//!
//! A square's number is five times its rank plus its file, both from 0. Tables have 32 entries, so
//! that a masked number needs no bounds check.

use std::iter;

use shogi_core::Square;

/// A set of squares, with a bit for each.
pub type Bitboard = u32;

pub const ALL: Bitboard = (1 << 25) - 1;
/// The first file.
pub const FILE: Bitboard = 0x10_8421;
/// The rank on which each colour promotes.
pub const LAST_RANK: [Bitboard; 2] = [0x1f, 0x1f << 20];

pub fn number(square: Square) -> Option<usize> {
    let (file, rank) = (usize::from(square.file()) - 1, usize::from(square.rank()) - 1);
    (file < 5 && rank < 5).then_some(5 * rank + file)
}

pub fn square(number: usize) -> Square {
    Square::new(number as u8 % 5 + 1, number as u8 / 5 + 1).expect("it is on the board")
}

/// The lowest square of a set that is not empty.
#[inline(always)]
pub fn first(squares: Bitboard) -> usize {
    squares.trailing_zeros() as usize % 32
}

#[inline(always)]
pub fn each(mut squares: Bitboard) -> impl Iterator<Item = usize> {
    iter::from_fn(
        #[inline(always)]
        move || {
            let next = (squares != 0).then_some(first(squares));
            squares &= squares.wrapping_sub(1);
            next
        },
    )
}

/// 1 if `squares` has `square`, and otherwise 0.
#[inline(always)]
pub fn has(squares: Bitboard, square: usize) -> usize {
    (squares >> square & 1) as usize
}

//! Numbering the squares of a board that has a wall around it.

use std::iter;

use shogi_core::{Color, Size, Square};

use crate::pattern::Offset;

/// The number of a square, or of a place in the wall.
pub type Index = usize;

/// The difference between two [`Index`] values.
pub type Shift = isize;

/// The board in reading order, inside a wall as thick as the longest jump.
///
/// Any step or jump from a square therefore ends on a square or in the wall, and never wraps
/// round to a square of another rank. The ranks share the wall between them.
#[derive(Debug)]
pub struct Grid {
    pub size: Size,
    stride: usize,
    /// Where rank 0, file 0 would be.
    origin: Index,
    /// The wall's entries are filler.
    squares: Box<[Square]>,
}

impl Grid {
    pub fn new(size: Size, wall: usize) -> Grid {
        let stride = usize::from(size.files()) + wall;
        let length = (usize::from(size.ranks()) + 2 * wall) * stride + wall;
        let filler = Square::new(1, 1).expect("1a is a square");
        let mut grid =
            Grid { size, stride, origin: wall * stride, squares: vec![filler; length].into() };
        for square in size.squares() {
            grid.squares[grid.index(square)] = square;
        }
        grid
    }

    /// How many places there are, the wall's among them.
    pub fn places(&self) -> usize {
        self.squares.len()
    }

    /// The index of a square that is on the board.
    #[inline]
    pub fn index(&self, square: Square) -> Index {
        self.origin + usize::from(square.rank()) * self.stride - usize::from(square.file())
    }

    /// The index of any square, if it is on the board.
    #[inline]
    pub fn find(&self, square: Square) -> Option<Index> {
        self.size.contains(square).then(|| self.index(square))
    }

    #[inline]
    pub fn square(&self, index: Index) -> Square {
        self.squares[index]
    }

    pub fn is_square(&self, index: Index) -> bool {
        self.index(self.square(index)) == index
    }

    /// The squares past `from` in the direction of `step`, up to the wall.
    pub fn line(&self, from: Index, step: Shift) -> impl Iterator<Item = Index> {
        let next =
            move |index: &Index| index.checked_add_signed(step).filter(|&it| self.is_square(it));
        iter::successors(next(&from), next)
    }

    /// `offset` as `color` faces.
    pub fn shift(&self, color: Color, (right, forward): Offset) -> Shift {
        let for_black = Shift::from(right) - Shift::from(forward) * self.stride as Shift;
        if color == Color::Black { for_black } else { -for_black }
    }

    /// The rank of a square counted from the far side of `color`, from 1.
    #[inline]
    pub fn depth(&self, color: Color, index: Index) -> u8 {
        let rank = self.square(index).rank();
        if color == Color::Black { rank } else { self.size.ranks() + 1 - rank }
    }

    /// The set of `offsets` as `color` faces. It leaves out those that no two squares are apart.
    pub fn offsets(&self, color: Color, offsets: impl Iterator<Item = Offset>) -> OffsetSet {
        let middle = self.places();
        let mut bits = SquareSet(vec![0; (2 * middle).div_ceil(WORD)].into());
        let fits = |&(x, y): &Offset| {
            x.unsigned_abs() < self.size.files() && y.unsigned_abs() < self.size.ranks()
        };
        for place in
            offsets.filter(fits).map(|it| middle.wrapping_add_signed(self.shift(color, it)))
        {
            bits.0[place / WORD] |= 1 << (place % WORD);
        }
        OffsetSet { bits, middle }
    }

    /// The set of the squares for which `holds` is true.
    pub fn select(&self, holds: impl Fn(Index) -> bool) -> SquareSet {
        let mut set = SquareSet(vec![0; self.places().div_ceil(WORD)].into());
        let indices = self.size.squares().map(|square| self.index(square));
        indices.filter(|&index| holds(index)).for_each(|index| set.toggle(index));
        set
    }
}

/// The squares in one word of a [`SquareSet`].
pub const WORD: usize = u64::BITS as usize;

/// One bit for each place of a [`Grid`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SquareSet(Box<[u64]>);

impl SquareSet {
    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline]
    pub fn contains(&self, index: Index) -> bool {
        self.0[index / WORD] >> (index % WORD) & 1 != 0
    }

    #[inline]
    pub fn toggle(&mut self, index: Index) {
        self.0[index / WORD] ^= 1 << (index % WORD);
    }

    /// The members in reading order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Index> {
        members(self.0.iter().copied())
    }
}

/// Offsets, to rule pairs of squares out. Two offsets can have one shift, so it may seem to hold more
/// than it was given.
#[derive(Debug)]
pub struct OffsetSet {
    bits: SquareSet,
    middle: Index,
}

impl OffsetSet {
    /// Whether one of the offsets leads from `from` to `to`.
    #[inline]
    pub fn links(&self, from: Index, to: Index) -> bool {
        self.bits.contains(self.middle + to - from)
    }
}

/// The places of the set bits in a run of words.
#[inline]
pub fn members(mut words: impl Iterator<Item = u64>) -> impl Iterator<Item = Index> {
    let (mut bits, mut end) = (0_u64, 0);
    iter::from_fn(move || {
        while bits == 0 {
            bits = words.next()?;
            end += WORD;
        }
        let index = end - WORD + bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(index)
    })
}

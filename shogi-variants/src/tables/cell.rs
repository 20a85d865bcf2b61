//! What stands on one place of the grid.

use shogi_core::Color;

/// Nothing, the wall, or a piece with the facts that move generation tests most.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(pub u16);

/// One bit for each colour. The wall has both, so it blocks either side like a friendly piece.
const OWNERS: u16 = 0b11;
const ROYAL: u16 = 0b100;
const LION: u16 = 0b1000;
const NUMBER_SHIFT: u32 = 4;

impl Cell {
    pub const EMPTY: Cell = Cell(0);
    pub const WALL: Cell = Cell(OWNERS);

    /// A piece of `color` whose face has this place in the definition.
    pub fn piece(color: Color, face: usize) -> Cell {
        Cell(((face * 2 + color.index()) as u16) << NUMBER_SHIFT | owner_bit(color))
    }

    pub fn royal(self) -> Cell {
        Cell(self.0 | ROYAL)
    }

    pub fn lion(self) -> Cell {
        Cell(self.0 | LION)
    }

    /// Twice the place of the face, plus the index of the colour.
    #[inline]
    pub fn number(self) -> usize {
        usize::from(self.0 >> NUMBER_SHIFT)
    }

    /// The index of the piece's colour.
    #[inline]
    pub fn side(self) -> usize {
        self.number() & 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Cell::EMPTY
    }

    /// Whether it is a piece of `color`.
    #[inline]
    pub fn is(self, color: Color) -> bool {
        self.0 & OWNERS == owner_bit(color)
    }

    /// Whether a piece of `color` may land here.
    #[inline]
    pub fn admits(self, color: Color) -> bool {
        self.0 & owner_bit(color) == 0
    }

    #[inline]
    pub fn is_royal(self) -> bool {
        self.0 & ROYAL != 0
    }

    /// Whether the lion-trading rules treat it as a lion. It is always false in a variant without
    /// those rules.
    #[inline]
    pub fn is_lion(self) -> bool {
        self.0 & LION != 0
    }
}

#[inline]
fn owner_bit(color: Color) -> u16 {
    1 + color.index() as u16
}

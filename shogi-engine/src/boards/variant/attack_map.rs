//! Attack maps for a variant position: where the pieces stand and which squares they attack.

use shogi_core::{Color, Piece, Rules, Square};
use shogi_variants::VariantPosition;
use smallvec::SmallVec;

use super::values::{PieceValue, PieceValues};

/// The neighbours of a square as files and ranks from it. [`PieceValue::ring_reach`] numbers them so.
pub const RING: [(i32, i32); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// The place in [`RING`] of `square` as seen from `centre`, if they are next to each other.
#[inline]
pub fn neighbour(centre: Square, square: Square) -> Option<usize> {
    let apart = |line: fn(Square) -> u8| i32::from(line(square)) - i32::from(line(centre));
    let offset = (apart(Square::file), apart(Square::rank));
    RING.iter().position(|&it| it == offset)
}

/// The square at a place in [`RING`] round `centre`.
pub fn neighbour_at(centre: Square, place: usize) -> Option<Square> {
    let (files, ranks) = RING.get(place)?;
    Square::new((i32::from(centre.file()) + files) as u8, (i32::from(centre.rank()) + ranks) as u8)
}

#[derive(Clone, Copy, Default)]
pub struct Cell {
    pub owner: Option<Color>,
    /// How many pieces of each side attack it, their first royal apart.
    pub cover: [u8; 2],
    /// Whether each side's first royal attacks it.
    pub by_royal: [bool; 2],
    /// Whether a minor piece of each side attacks it.
    pub by_minor: [bool; 2],
}

impl Cell {
    pub fn is_covered(self, by: Color) -> bool {
        self.cover[by.index()] > 0 || self.by_royal[by.index()]
    }
}

/// A piece other than a side's first royal.
pub struct PlacedPiece<'a> {
    pub square: Square,
    pub color: Color,
    pub worth: &'a PieceValue,
    /// The squares that it attacks, but for those of its own side's pieces.
    pub mobility: i32,
}

pub struct AttackMap<'a> {
    pub position: &'a VariantPosition,
    pub values: &'a PieceValues,
    pub units: SmallVec<[PlacedPiece<'a>; 48]>,
    /// Each side's first royal piece.
    pub royals: [Option<Square>; 2],
    cells: SmallVec<[Cell; 144]>,
    files: i32,
    ranks: i32,
}

impl<'a> AttackMap<'a> {
    pub fn new(position: &'a VariantPosition, values: &'a PieceValues) -> AttackMap<'a> {
        let (files, ranks) = (position.size().files().into(), position.size().ranks().into());
        let (units, cells) = (SmallVec::new(), SmallVec::new());
        let mut map = AttackMap { position, values, units, royals: [None; 2], cells, files, ranks };
        map.cells.resize((files * ranks) as usize, Cell::default());
        position.pieces().for_each(|(square, piece)| map.place(square, piece));
        for unit in 0..map.units.len() {
            map.units[unit].mobility = map.spread(unit);
        }
        for color in Color::ALL {
            let Some(royal) = map.royals[color.index()] else { continue };
            position.visit_attacks(royal, |to| map.cell_mut(to).by_royal[color.index()] = true);
        }
        map
    }

    /// The cell at an offset from `square`, if the board has it.
    #[inline]
    pub fn cell(&self, square: Square, offset: (i32, i32)) -> Option<Cell> {
        Some(self.cells[self.index(square, offset)?])
    }

    #[inline]
    fn index(&self, square: Square, (files, ranks): (i32, i32)) -> Option<usize> {
        let (file, rank) =
            (i32::from(square.file()) - 1 + files, i32::from(square.rank()) - 1 + ranks);
        ((0..self.files).contains(&file) && (0..self.ranks).contains(&rank))
            .then_some((rank * self.files + file) as usize)
    }

    #[inline]
    fn cell_mut(&mut self, square: Square) -> &mut Cell {
        let (file, rank) = (i32::from(square.file()) - 1, i32::from(square.rank()) - 1);
        &mut self.cells[(rank * self.files + file) as usize]
    }

    #[inline]
    fn place(&mut self, square: Square, Piece { color, kind }: Piece) {
        self.cell_mut(square).owner = Some(color);
        let worth = self.values.of(kind);
        if !worth.is_royal || self.royals[color.index()].is_some() {
            return self.units.push(PlacedPiece { square, color, worth, mobility: 0 });
        }
        self.royals[color.index()] = Some(square);
    }

    /// Marks what a unit attacks, and counts the squares among them that it could take.
    #[inline]
    fn spread(&mut self, unit: usize) -> i32 {
        let PlacedPiece { square, color, worth, .. } = self.units[unit];
        let mut mobility = 0;
        self.position.visit_attacks(square, |to| {
            let cell = self.cell_mut(to);
            cell.cover[color.index()] = cell.cover[color.index()].saturating_add(1);
            cell.by_minor[color.index()] |= worth.is_minor;
            mobility += i32::from(cell.owner != Some(color));
        });
        mobility
    }

    /// The neighbours of `color`'s royal for which `holds`, one bit each in the order of [`RING`].
    #[inline]
    pub fn ring(&self, color: Color, holds: impl Fn(Cell) -> bool) -> u8 {
        let Some(royal) = self.royals[color.index()] else { return 0 };
        let bit = |(offset, place)| u8::from(self.cell(royal, offset).is_some_and(&holds)) << place;
        RING.into_iter().zip(0_u8..).map(bit).sum()
    }
}

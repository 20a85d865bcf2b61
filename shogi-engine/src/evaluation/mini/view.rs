//! How a side sees the board: as Black does, mirrored if need be to put its king on files 3 to 5.

use shogi_core::Color;
use shogi_core::raw::Face;

/// The offset of a square from itself. Offsets are 9 times the files plus the ranks, each plus 4.
const CENTRE: usize = 40;

/// For each way to turn the board, what each square becomes.
const fn turned(per_file: usize) -> [[u8; 32]; 4] {
    let (mut table, mut index) = ([[0; 32]; 4], 0);
    while index < 4 * 25 {
        let (way, square) = (index / 25, index % 25);
        let file = if way & 1 == 0 { square % 5 } else { 4 - square % 5 };
        let rank = if way & 2 == 0 { square / 5 } else { 4 - square / 5 };
        table[way][square] = (per_file * file + rank) as u8;
        index += 1;
    }
    table
}

#[derive(Clone, Copy)]
pub struct View {
    places: &'static [u8; 32],
    spread: &'static [u8; 32],
}

impl View {
    #[inline(always)]
    pub fn new(us: Color, king: usize) -> View {
        static TABLES: [[[u8; 32]; 4]; 2] = [turned(5), turned(9)];
        let way = usize::from(king % 5 < 2 + us.index()) + 2 * us.index();
        View { places: &TABLES[0][way], spread: &TABLES[1][way] }
    }

    /// 5 times the file plus the rank, both from 0.
    #[inline(always)]
    pub fn place(self, square: usize) -> usize {
        self.places[square % 32].into()
    }

    /// Where `square` is from `origin`: a number below 81.
    #[inline(always)]
    pub fn offset(self, origin: usize, square: usize) -> usize {
        CENTRE + usize::from(self.spread[square % 32]) - usize::from(self.spread[origin % 32])
    }
}

/// A number below 10. The faces that a hand holds come first, and the king last.
#[inline(always)]
pub fn face_index(face: Face) -> usize {
    const INDEXES: [u8; 16] = [0, 0, 0, 1, 3, 4, 2, 9, 5, 0, 0, 6, 7, 8, 0, 0];
    INDEXES[face.index()].into()
}

//! Squares measured from a king.

use shogi_core::Color;
use shogi_core::raw::{Bitboard, Board, Square81};

/// The way of moving of each face, by its index.
pub const GAITS: [usize; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 6, 6, 6, 6, 8, 9, 0, 0];

/// For each colour, the king's neighbours: the bit in its [`window`], and the direction, counted
/// ahead, diagonally ahead, sideways, diagonally behind, behind.
pub const RING: [[(u32, usize); 8]; 2] = [
    [(9, 0), (0, 1), (18, 1), (1, 2), (19, 2), (2, 3), (20, 3), (11, 4)],
    [(11, 0), (2, 1), (20, 1), (1, 2), (19, 2), (0, 3), (18, 3), (9, 4)],
];

/// The squares of the set round `king`, moved so that the king's own is bit 10.
#[inline(always)]
pub fn window(squares: Bitboard, king: Square81) -> u32 {
    (squares.bits() << 10 >> king.index()) as u32
}

/// The king's square, or its starting square in a problem that has no king.
#[inline(always)]
pub fn king_or_home(board: &Board, color: Color) -> Square81 {
    const HOME: Square81 = Square81::from_index(44).unwrap();
    board.king(color).unwrap_or(HOME.seen_by(color))
}

/// The squares within two steps of `king`.
#[inline(always)]
pub fn area(king: Square81) -> Bitboard {
    TABLES.areas[king.index()]
}

/// For each square, 17 times its files from `king`, plus 8 more than its ranks behind it.
#[inline(always)]
pub fn offsets(king: Square81) -> &'static [u8; 81] {
    &TABLES.offsets[king.index()]
}

/// The index of each square, mirrored if `king` is on files 1 to 4.
#[inline(always)]
pub fn places(king: Square81) -> &'static [u8; 81] {
    &TABLES.places[usize::from(king.index() < 36)]
}

struct Tables {
    areas: [Bitboard; 81],
    offsets: [[u8; 81]; 81],
    places: [[u8; 81]; 2],
}

static TABLES: Tables = {
    let mut tables =
        Tables { areas: [Bitboard::EMPTY; 81], offsets: [[0; 81]; 81], places: [[0; 81]; 2] };
    let mut pair = 0_usize;
    while pair < 81 * 81 {
        let (king, square) = (pair / 81, pair % 81);
        let (files, ranks) = ((king / 9).abs_diff(square / 9), 8 + square % 9 - king % 9);
        tables.offsets[king][square] = (files * 17 + ranks) as u8;
        if files <= 2 && ranks.abs_diff(8) <= 2 {
            tables.areas[king] = Bitboard::from_bits(tables.areas[king].bits() | 1 << square);
        }
        tables.places[0][square] = square as u8;
        tables.places[1][square] = ((8 - square / 9) * 9 + square % 9) as u8;
        pair += 1;
    }
    tables
};

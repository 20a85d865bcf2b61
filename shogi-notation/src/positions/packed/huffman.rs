//! The Huffman codes of PackedSfen and HCP, and the lookup tables that are compiled from them.

use shogi_core::Color;
use shogi_core::raw::{Face, PackedPiece};

use super::HAND_ORDER;

/// For each kind in hand order, its code on the board, in a hand, and out of play ("in the box").
/// The first bit is on the left. `c` is 1 for White, and `p` is 1 for a promoted piece.
type Codes = [[&'static str; 3]; 7];

pub static PACKED_SFEN: Tables = Tables::new([
    ["10pc", "00c", "010"],
    ["1100pc", "1000c", "10010"],
    ["1101pc", "1010c", "10110"],
    ["1110pc", "1100c", "11010"],
    ["11110c", "1110c", "11011"],
    ["111110pc", "111100c", "1111010"],
    ["111111pc", "111110c", "1111110"],
]);

pub static HCP: Tables = Tables::new([
    ["10cp", "00c", "010"],
    ["1100cp", "1000c", "10010"],
    ["1110cp", "1100c", "11010"],
    ["1101cp", "1010c", "10110"],
    ["11110c", "1110c", "10111"],
    ["111110cp", "111110c", "1111000"],
    ["111111cp", "111111c", "1111010"],
]);

/// The side to move and the two kings' squares come before the codes.
pub const HEADER_BITS: usize = 15;
/// Pieces off the board belong to Black, to White or to the box, and are written in that order.
pub const HOLDERS: usize = 3;
/// The index of an empty square in [`Tables::on_board`]. No piece has it.
pub const EMPTY: usize = 31;
/// How many pieces of each kind a set has, in the layout of [`one_of`]. Kings are not counted.
pub const FULL_SET: u64 = u64::from_le_bytes([18, 4, 4, 4, 2, 2, 4, 0]);

/// One piece in a tally that has a byte for each unpromoted face, like `Hand::bits`.
#[inline(always)]
pub const fn one_of(face: Face) -> u64 {
    1 << (8 * face.unpromoted().index())
}

#[derive(Clone, Copy)]
pub struct BoardCode {
    /// What the square adds to the tally of pieces.
    pub tally: u64,
    pub bits: u32,
    pub len: u32,
}

/// A code repeated to fill a word, so that any number of like pieces is written with one mask.
#[derive(Clone, Copy)]
pub struct RepeatedCode {
    pub bits: u64,
    pub len: u32,
}

#[derive(Clone, Copy)]
pub struct HeldPiece {
    pub holder: u8,
    pub face: Face,
    pub len: u8,
}

pub struct Tables {
    /// By `PackedPiece::index`, or [`EMPTY`]. A king's code has no bits.
    pub on_board: [BoardCode; 32],
    /// By holder, then in hand order.
    pub off_board: [[RepeatedCode; 7]; HOLDERS],
    /// By the next 8 bits of the stream: a square's content and the length of its code.
    pub next_square: [(Option<PackedPiece>, u8); 256],
    /// By the next 7 bits of the stream.
    pub next_held: [Option<HeldPiece>; 128],
}

impl Tables {
    const fn new(codes: Codes) -> Tables {
        let mut tables = Tables {
            on_board: [BoardCode { tally: 0, bits: 0, len: 0 }; 32],
            off_board: [[RepeatedCode { bits: 0, len: 0 }; 7]; HOLDERS],
            next_square: [(None, 1); 256],
            next_held: [None; 128],
        };
        tables.on_board[EMPTY].len = 1;
        let mut kind = 0;
        while kind < HAND_ORDER.len() {
            let ([on_board, in_hand, in_box], face) = (codes[kind], HAND_ORDER[kind]);
            let mut side = 0;
            while side < 2 {
                tables.add_on_board(on_board, PackedPiece::new(Color::ALL[side], face));
                tables.add_on_board(on_board, PackedPiece::new(Color::ALL[side], face.promoted()));
                tables.add_off_board(in_hand, side, kind);
                side += 1;
            }
            tables.add_off_board(in_box, HOLDERS - 1, kind);
            kind += 1;
        }
        tables
    }

    const fn add_on_board(&mut self, pattern: &str, piece: PackedPiece) {
        let (face, len) = (piece.face(), pattern.len());
        let is_promoted = face.index() != face.unpromoted().index();
        let bits = bits(pattern, piece.color().index(), is_promoted as usize);
        self.on_board[piece.index()] =
            BoardCode { tally: one_of(face), bits: bits as u32, len: len as u32 };
        let mut window = bits;
        while window < self.next_square.len() {
            self.next_square[window] = (Some(piece), len as u8);
            window += 1 << len;
        }
    }

    const fn add_off_board(&mut self, pattern: &str, holder: usize, kind: usize) {
        let (bits, len) = (bits(pattern, holder, 0), pattern.len());
        let repeated = &mut self.off_board[holder][kind];
        repeated.len = len as u32;
        let mut shift = 0;
        while shift < 64 {
            repeated.bits |= (bits as u64) << shift;
            shift += len;
        }
        let mut window = bits;
        while window < self.next_held.len() {
            self.next_held[window] =
                Some(HeldPiece { holder: holder as u8, face: HAND_ORDER[kind], len: len as u8 });
            window += 1 << len;
        }
    }
}

/// The value of a code, with its first bit lowest.
const fn bits(pattern: &str, c: usize, p: usize) -> usize {
    let (mut bits, mut index) = (0, 0);
    while index < pattern.len() {
        let bit = match pattern.as_bytes()[index] {
            b'c' => c,
            b'p' => p,
            digit => (digit - b'0') as usize,
        };
        bits |= bit << index;
        index += 1;
    }
    bits
}

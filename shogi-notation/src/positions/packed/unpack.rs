//! Unpacking 32 bytes into a position.

use shogi_core::raw::{self, Face, Hand, PackedPiece, Square81};
use shogi_core::{Color, Position, Strictness};

use super::UnpackError;
use super::huffman::{FULL_SET, HEADER_BITS, HOLDERS, Tables, one_of};

const TOTAL_BITS: usize = 256;
/// The squares that have a code: all but the kings'.
const CODED_SQUARES: usize = 79;
/// The most empty squares that are skipped in one step, so that a whole code is left in view.
const LONGEST_SKIP: usize = 48;

pub fn unpack(bytes: &[u8; 32], tables: &Tables, number: u32) -> Result<Position, UnpackError> {
    raw::accelerated(
        #[inline(always)]
        || decode(bytes, tables, number),
    )
}

#[inline(always)]
fn decode(bytes: &[u8; 32], tables: &Tables, move_number: u32) -> Result<Position, UnpackError> {
    let mut input = BitReader { bytes: [0; _], at: 0 };
    input.bytes[..32].copy_from_slice(bytes);
    let header = input.peek() as usize;
    let king = |color: Color| {
        let number = header >> (1 + 7 * color.index()) & 127;
        let off_board = UnpackError::KingOffBoard { color, number: number as u8 };
        let square = Square81::from_index(number).ok_or(off_board)?;
        Ok((square, PackedPiece::new(color, Face::KING)))
    };
    let kings = [king(Color::Black)?, king(Color::White)?];
    let [black, white] = [kings[0].0.index(), kings[1].0.index()];
    if black == white {
        return Err(UnpackError::KingsOnOneSquare);
    }
    input.at = HEADER_BITS;

    let mut pieces = [kings[0]; 81];
    pieces[1] = kings[1];
    let (mut count, mut tally) = (kings.len(), 0);
    let mut coded = 0;
    loop {
        // An empty square is a 0, and every piece's code starts with a 1.
        let window = input.peek();
        let empty = (window | 1 << LONGEST_SKIP).trailing_zeros() as usize;
        if coded + empty >= CODED_SQUARES {
            input.at += CODED_SQUARES - coded;
            break;
        }
        let (piece, len) = tables.next_square[usize::from((window >> empty) as u8)];
        let mut index = coded + empty;
        index += usize::from(index >= black.min(white));
        index += usize::from(index >= black.max(white));
        if let (Some(square), Some(piece)) = (Square81::from_index(index), piece) {
            pieces[count] = (square, piece);
            count += 1;
            tally += one_of(piece.face());
        }
        coded += empty + 1;
        input.at += empty + usize::from(len);
    }

    let held = read_held(&mut input, tables)?;
    if held.into_iter().fold(tally, u64::wrapping_add) != FULL_SET {
        return Err(UnpackError::WrongTotals);
    }
    let (hands, side_to_move) = ([hand(held[0]), hand(held[1])], Color::ALL[header & 1]);
    let pieces = pieces[..count].iter().copied();
    Position::from_raw(pieces, hands, side_to_move, move_number, Strictness::Strict)
        .map_err(UnpackError::Invalid)
}

/// Reads the rest of the bits, and returns a tally of pieces for each holder.
#[inline(always)]
fn read_held(input: &mut BitReader, tables: &Tables) -> Result<[u64; HOLDERS], UnpackError> {
    let mut held = [0; HOLDERS];
    while input.at < TOTAL_BITS {
        let Some(piece) = tables.next_held[input.peek() as usize & 127] else {
            return Err(UnpackError::UnknownCode { bit: input.at });
        };
        held[usize::from(piece.holder)] += one_of(piece.face);
        input.at += usize::from(piece.len);
    }
    if input.at == TOTAL_BITS { Ok(held) } else { Err(UnpackError::Overrun) }
}

#[inline(always)]
fn hand(tally: u64) -> Hand {
    let add = |hand: Hand, face: Face| hand.with(face, tally.to_le_bytes()[face.index()]);
    Face::IN_HAND.into_iter().fold(Hand::EMPTY, add)
}

struct BitReader {
    /// Padded with zeros, which damaged input reads as empty squares until the board is full.
    bytes: [u8; 64 + 8],
    at: usize,
}

impl BitReader {
    /// At least the next 57 bits, the first lowest.
    #[inline(always)]
    fn peek(&self) -> u64 {
        let word = self.bytes[(self.at / 8) & 63..].first_chunk().expect("there is padding");
        u64::from_le_bytes(*word) >> (self.at % 8)
    }
}

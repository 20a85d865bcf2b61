//! Packing a position into 32 bytes.

use shogi_core::raw::{self, Board, Face, PackedPiece, Square81};
use shogi_core::{Color, Position, Rules, Strictness};

use super::huffman::{EMPTY, FULL_SET, HEADER_BITS, RepeatedCode, Tables};
use super::{HAND_ORDER, PackError};

/// The most squares whose codes, of up to 8 bits each, always fit between two flushes.
const SQUARES_PER_FLUSH: usize = 7;
/// The bits of a tally that a subtraction sets when a count goes below zero.
const BORROWS: u64 = 0x8080_8080_8080_8080;

pub fn pack(position: &Position, tables: &Tables) -> Result<[u8; 32], PackError> {
    raw::accelerated(
        #[inline(always)]
        || encode(position.board(), tables),
    )
    .ok_or_else(|| explain(position))
}

/// No branch depends on what a square holds, because those would be mispredicted.
#[inline(always)]
fn encode(board: &Board, tables: &Tables) -> Option<[u8; 32]> {
    let [black, white] = [board.king(Color::Black)?, board.king(Color::White)?];
    if has_misplaced_piece(board, Color::Black) || has_misplaced_piece(board, Color::White) {
        return None;
    }
    let mut out = BitWriter { bytes: [0; _], flushed: 0, pending: 0, pending_len: 0 };
    let header = board.side_to_move().index() | black.index() << 1 | white.index() << 8;
    out.push(header as u64, HEADER_BITS as u32);
    out.flush();

    let mut on_board = 0;
    let mut write_squares = |first: usize, count: usize| {
        for index in first..first + count {
            let piece = Square81::from_index(index).and_then(|square| board.piece_at(square));
            let code = &tables.on_board[piece.map_or(EMPTY, PackedPiece::index)];
            out.push(code.bits.into(), code.len);
            on_board += code.tally;
        }
        out.flush();
    };
    for group in 0..81 / SQUARES_PER_FLUSH {
        write_squares(group * SQUARES_PER_FLUSH, SQUARES_PER_FLUSH);
    }
    write_squares(81 - 81 % SQUARES_PER_FLUSH, 81 % SQUARES_PER_FLUSH);

    let [black, white] = [board.hand(Color::Black).bits(), board.hand(Color::White).bits()];
    let in_box = FULL_SET.wrapping_sub(on_board + black + white);
    if in_box & BORROWS != 0 {
        return None;
    }
    out.push_held(black, &tables.off_board[0]);
    out.push_held(white, &tables.off_board[1]);
    if in_box != 0 {
        out.push_held(in_box, &tables.off_board[2]);
    }
    out.bytes.first_chunk().copied()
}

/// Whether `color` has two pawns on a file, or a piece that can never move.
#[inline(always)]
fn has_misplaced_piece(board: &Board, color: Color) -> bool {
    let own = |face| board.like(face) & board.side(color);
    let dead = |face: Face| own(face) & face.dead_squares(color);
    let pawns = own(Face::PAWN);
    !(dead(Face::PAWN) | dead(Face::LANCE) | dead(Face::KNIGHT)).is_empty()
        || pawns.files().count() != 9 * pawns.count()
}

#[cold]
fn explain(position: &Position) -> PackError {
    match Color::ALL.into_iter().find(|&color| position.board().king(color).is_none()) {
        Some(color) => PackError::MissingKing { color },
        None => {
            let mut setup = position.to_setup();
            setup.move_number = 1;
            let strict = Position::from_setup(&setup, Strictness::Strict);
            PackError::Invalid(strict.expect_err("every strictly valid position with kings packs"))
        }
    }
}

struct BitWriter {
    /// Room for a board full of rooks, and for a whole word after any masked index.
    bytes: [u8; 128 + 8],
    /// How many bytes are complete.
    flushed: usize,
    pending: u64,
    pending_len: u32,
}

impl BitWriter {
    /// At most 56 bits may be pushed between two flushes.
    #[inline(always)]
    fn push(&mut self, bits: u64, len: u32) {
        self.pending |= bits << self.pending_len;
        self.pending_len += len;
    }

    #[inline(always)]
    fn flush(&mut self) {
        self.bytes[self.flushed & 127..][..8].copy_from_slice(&self.pending.to_le_bytes());
        self.flushed += self.pending_len as usize / 8;
        self.pending >>= self.pending_len & !7;
        self.pending_len &= 7;
    }

    /// Writes a hand or the box, given as a tally that is within a set.
    #[inline(always)]
    fn push_held(&mut self, tally: u64, codes: &[RepeatedCode; 7]) {
        for (kind, code) in codes.iter().enumerate() {
            let len = code.len * u32::from(tally.to_le_bytes()[HAND_ORDER[kind].index()]);
            self.push(code.bits & ((1 << len) - 1), len);
            // The pawns take up to 54 bits, and any two other kinds up to 40.
            if kind % 2 == 0 {
                self.flush();
            }
        }
    }
}

//! The squares that a piece attacks. A slide includes the first occupied square that it meets.

mod tables;

use self::tables::{
    Direction, FILE_FILLS, LINES, Line, RANK_FILLS, RAYS, STEPS, TOWARD, UNBLOCKED,
};
use super::{Bitboard, Face, PackedPiece, Square81};
use crate::Color;

/// The squares that `piece` attacks from `from`.
#[inline(always)]
pub fn of(piece: PackedPiece, from: Square81, occupied: Bitboard) -> Bitboard {
    match piece.face() {
        Face::LANCE => lance(piece.color(), from, occupied),
        Face::BISHOP | Face::HORSE => bishop(from, occupied) | steps(piece, from),
        Face::ROOK | Face::DRAGON => rook(from, occupied) | steps(piece, from),
        _ => steps(piece, from),
    }
}

/// The squares that `piece` attacks whatever is in the way: none for a lance, bishop or rook, and
/// a king's for a horse or dragon.
#[inline(always)]
pub fn steps(piece: PackedPiece, from: Square81) -> Bitboard {
    STEPS[piece.index()][from.index()]
}

/// The squares next to `from`.
#[inline(always)]
pub fn king(from: Square81) -> Bitboard {
    steps(PackedPiece::new(Color::Black, Face::KING), from)
}

/// The squares that a lance of `color` attacks.
#[inline(always)]
pub fn lance(color: Color, from: Square81, occupied: Bitboard) -> Bitboard {
    file_fill(from, occupied) & ahead(color, from)
}

/// The squares that a bishop attacks.
#[inline(always)]
pub fn bishop(from: Square81, occupied: Bitboard) -> Bitboard {
    let lines = &LINES[from.index()];
    across(&lines.rising, from, occupied) | across(&lines.falling, from, occupied)
}

/// The squares that a rook attacks.
#[inline(always)]
pub fn rook(from: Square81, occupied: Bitboard) -> Bitboard {
    let lines = &LINES[from.index()];
    across(&lines.rank, from, occupied) | (file_fill(from, occupied) & lines.file)
}

/// The squares strictly between two on one rank, file or diagonal, and none otherwise.
#[inline(always)]
pub fn between(a: Square81, b: Square81) -> Bitboard {
    ray(a, b) & ray(b, a)
}

/// The ray that starts next to `from`, passes `through` and ends at the edge of the board.
/// It is empty unless the two share a rank, file or diagonal.
#[inline(always)]
pub fn ray(from: Square81, through: Square81) -> Bitboard {
    RAYS[from.index()][TOWARD[from.index()][through.index()] as usize]
}

/// Whether `piece` attacks `to`. Unlike [`of`] it does not branch on the piece.
#[inline(always)]
pub(super) fn reaches(
    piece: PackedPiece,
    from: Square81,
    to: Square81,
    occupied: Bitboard,
) -> bool {
    UNBLOCKED[piece.index()][from.index()].contains(to) & !between(from, to).meets(occupied)
}

/// What a lance attacks on an empty board.
#[inline(always)]
pub(super) fn ahead(color: Color, from: Square81) -> Bitboard {
    RAYS[from.index()][[Direction::Up, Direction::Down][color.index()] as usize]
}

/// What a bishop attacks on an empty board.
#[inline(always)]
pub(super) fn diagonals(from: Square81) -> Bitboard {
    LINES[from.index()].diagonals
}

/// What a rook attacks on an empty board.
#[inline(always)]
pub(super) fn orthogonals(from: Square81) -> Bitboard {
    LINES[from.index()].orthogonals
}

/// The squares from which a piece can step or jump to a neighbour of `square`.
#[inline(always)]
pub(super) fn surroundings(square: Square81) -> Bitboard {
    LINES[square.index()].surroundings
}

/// A slide along a line that has one square on each file.
///
/// Only files 2 to 8 can block it, and their 63 squares fit one word. One multiplication gathers
/// the line's seven bits, which index the files that a slide reaches.
#[inline(always)]
fn across(line: &Line, from: Square81, occupied: Bitboard) -> Bitboard {
    let inner_files = (occupied.bits() >> 9) as u64;
    let blockers = (inner_files & line.blockers).wrapping_mul(line.gather) >> 57;
    FILE_FILLS[LINES[from.index()].file_index as usize][blockers as usize] & line.squares
}

/// The whole of each rank that a slide along the file of `from` reaches.
#[inline(always)]
fn file_fill(from: Square81, occupied: Bitboard) -> Bitboard {
    let lines = &LINES[from.index()];
    // Each file's seven inner bits lie within one half of the set.
    let half = if lines.file_start < 64 { occupied.bits() } else { occupied.bits() >> 64 } as u64;
    let blockers = half >> (lines.file_start % 64) & 127;
    RANK_FILLS[lines.rank_index as usize][blockers as usize]
}

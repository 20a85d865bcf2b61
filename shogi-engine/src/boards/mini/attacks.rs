//! What a piece attacks from a square.

use shogi_core::Color;
use shogi_core::raw::Face;

use super::squares::{Bitboard, FILE};

/// Files and ranks. Black's forward is the first, and each four later is its opposite.
const DIRECTIONS: [(i32, i32); 8] =
    [(0, -1), (1, 0), (1, -1), (-1, -1), (0, 1), (-1, 0), (-1, 1), (1, 1)];

/// The squares of a line but for its ends, multiplied by this, have their bits side by side.
const GATHER_FILES: u32 = FILE;
const GATHER_RANKS: u32 = 0x1_1100;
const GATHERED_AT: u32 = 21;

/// The attacks along one line through a square. Only its three inner squares can block.
#[derive(Clone, Copy)]
struct Line {
    inner: Bitboard,
    gather: u32,
    attacks: [Bitboard; 8],
}

impl Line {
    const fn new(from: usize, direction: usize) -> Line {
        let (inner, gather) = match direction {
            0 => (0x8420 << (from % 5), GATHER_RANKS >> (from % 5)),
            _ => (slide(from, direction, 0) & (0b01110 * GATHER_FILES), GATHER_FILES),
        };
        let (mut line, mut occupied) = (Line { inner, gather, attacks: [0; 8] }, inner);
        loop {
            line.attacks[line.index(occupied)] = slide(from, direction, occupied);
            if occupied == 0 {
                return line;
            }
            occupied = (occupied - 1) & inner;
        }
    }

    #[inline(always)]
    const fn index(&self, occupied: Bitboard) -> usize {
        ((occupied & self.inner).wrapping_mul(self.gather) >> GATHERED_AT & 7) as usize
    }

    #[inline(always)]
    const fn attacks(&self, occupied: Bitboard) -> Bitboard {
        self.attacks[self.index(occupied)]
    }
}

/// The squares in one direction, up to the first that is occupied.
const fn ray(from: usize, direction: usize, occupied: Bitboard) -> Bitboard {
    let (files, ranks) = DIRECTIONS[direction];
    let (mut file, mut rank, mut squares) = (from as i32 % 5 + files, from as i32 / 5 + ranks, 0);
    while 0 <= file && file < 5 && 0 <= rank && rank < 5 && squares & occupied == 0 {
        squares |= 1 << (5 * rank + file);
        (file, rank) = (file + files, rank + ranks);
    }
    squares
}

const fn slide(from: usize, direction: usize, occupied: Bitboard) -> Bitboard {
    ray(from, direction, occupied) | ray(from, direction + 4, occupied)
}

/// A bit for each of the [`DIRECTIONS`] in which Black's `face` goes just one step.
const fn step_directions(face: Face) -> u8 {
    match face {
        Face::PAWN => 0b0000_0001,
        Face::SILVER => 0b1100_1101,
        Face::GOLD | Face::TOKIN | Face::PROMOTED_SILVER => 0b0011_1111,
        Face::KING | Face::HORSE | Face::DRAGON => 0b1111_1111,
        _ => 0,
    }
}

static LINES: [[Line; 4]; 32] = {
    let (mut lines, mut index) = ([[Line::new(0, 0); 4]; 32], 0);
    while index < 25 * 4 {
        lines[index / 4][index % 4] = Line::new(index / 4, index % 4);
        index += 1;
    }
    lines
};

/// By colour, square and face.
static STEPS: [[[Bitboard; 16]; 32]; 2] = {
    let (mut steps, mut index) = ([[[0; 16]; 32]; 2], 0);
    while let Some(face) = Face::from_index(index / (25 * 8)) {
        let (from, direction) = (index / 8 % 25, index % 8);
        if step_directions(face) >> direction & 1 != 0 {
            steps[0][from][face.index()] |= ray(from, direction, !0);
            steps[1][from][face.index()] |= ray(from, (direction + 4) % 8, !0);
        }
        index += 1;
    }
    steps
};

/// The squares from one square towards another, up to the edge, or none if they share no line.
static TOWARDS: [[Bitboard; 32]; 32] = {
    let (mut rays, mut index) = ([[0; 32]; 32], 0);
    while index < 25 * 25 * 8 {
        let (from, to) = (index / 8 / 25, index / 8 % 25);
        if ray(from, index % 8, 0) >> to & 1 != 0 {
            rays[from][to] = ray(from, index % 8, 0);
        }
        index += 1;
    }
    rays
};

#[inline(always)]
pub fn steps(color: Color, face: Face, from: usize) -> Bitboard {
    STEPS[color.index()][from % 32][face.index()]
}

#[inline(always)]
pub fn king(from: usize) -> Bitboard {
    steps(Color::Black, Face::KING, from)
}

#[inline(always)]
pub fn rook(from: usize, occupied: Bitboard) -> Bitboard {
    LINES[from % 32][0].attacks(occupied) | LINES[from % 32][1].attacks(occupied)
}

#[inline(always)]
pub fn bishop(from: usize, occupied: Bitboard) -> Bitboard {
    LINES[from % 32][2].attacks(occupied) | LINES[from % 32][3].attacks(occupied)
}

#[inline(always)]
pub fn of(color: Color, face: Face, from: usize, occupied: Bitboard) -> Bitboard {
    // Looking up two lines for every piece spares a branch on its face.
    let (lines, kind) = (&LINES[from % 32], face.unpromoted());
    let pair = 2 * usize::from(kind == Face::BISHOP);
    let slides = lines[pair].attacks(occupied) | lines[pair + 1].attacks(occupied);
    steps(color, face, from) | (slides * u32::from(matches!(kind, Face::BISHOP | Face::ROOK)))
}

#[inline(always)]
pub fn towards(from: usize, to: usize) -> Bitboard {
    TOWARDS[from % 32][to % 32]
}

#[inline(always)]
pub fn between(a: usize, b: usize) -> Bitboard {
    towards(a, b) & towards(b, a)
}

#[inline(always)]
pub fn steps_by_face(color: Color, from: usize) -> [Bitboard; 16] {
    STEPS[color.index()][from % 32]
}

//! The attack tables, built at compile time. Coordinates here count from 0.

use crate::Color;
use crate::raw::{Bitboard, Face, PackedPiece};

/// The way from one square to another. `Up` is forward for Black.
#[derive(Clone, Copy)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
    UpLeft,
    DownRight,
    UpRight,
    DownLeft,
    Unaligned,
}

/// Each direction with its change of file and rank.
const DIRECTIONS: [(Direction, i32, i32); 8] = [
    (Direction::Up, 0, -1),
    (Direction::Down, 0, 1),
    (Direction::Left, 1, 0),
    (Direction::Right, -1, 0),
    (Direction::UpLeft, 1, -1),
    (Direction::DownRight, -1, 1),
    (Direction::UpRight, -1, -1),
    (Direction::DownLeft, 1, 1),
];

/// A file or rank as a type that shows the compiler that it is below 9.
#[derive(Clone, Copy)]
#[rustfmt::skip]
pub enum Coordinate { N0, N1, N2, N3, N4, N5, N6, N7, N8 }

#[rustfmt::skip]
const COORDINATES: [Coordinate; 9] = [
    Coordinate::N0, Coordinate::N1, Coordinate::N2, Coordinate::N3, Coordinate::N4, Coordinate::N5, Coordinate::N6, Coordinate::N7, Coordinate::N8,
];

/// A rank or diagonal through a square.
#[derive(Clone, Copy)]
pub struct Line {
    pub squares: Bitboard,
    /// Its squares on the seven inner files, shifted down by one file.
    pub blockers: u64,
    /// The multiplier that moves the blocker on inner file `i` to bit `57 + i`.
    pub gather: u64,
}

/// What the sliders need to know about a square.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Lines {
    pub rank: Line,
    pub rising: Line,
    pub falling: Line,
    pub file: Bitboard,
    pub diagonals: Bitboard,
    pub orthogonals: Bitboard,
    pub surroundings: Bitboard,
    /// The index of the second square of the file.
    pub file_start: u8,
    pub file_index: Coordinate,
    pub rank_index: Coordinate,
}

/// An array whose element at `$index` is `$value`, since `array::from_fn` is not `const`.
macro_rules! table {
    (|$index:ident| $value:expr; $len:expr) => {{
        let $index: usize = 0;
        let mut table = [$value; $len];
        let mut $index = 1;
        while $index < $len {
            table[$index] = $value;
            $index += 1;
        }
        table
    }};
}

pub static STEPS: [[Bitboard; 81]; 32] = table!(|piece| table!(|from| steps(piece, from); 81); 32);

pub static UNBLOCKED: [[Bitboard; 81]; 32] =
    table!(|piece| table!(|from| unblocked(piece, from); 81); 32);

pub static RAYS: [[Bitboard; 9]; 81] = table!(|from| table!(|way| ray(from, way); 9); 81);

pub static TOWARD: [[Direction; 81]; 81] = table!(|from| table!(|to| toward(from, to); 81); 81);

pub static LINES: [Lines; 81] = table!(|square| lines(square); 81);

/// The files that a slide reaches, indexed by the slider's file and the blockers on files 2 to 8.
pub static FILE_FILLS: [[Bitboard; 128]; 9] =
    table!(|file| table!(|blockers| fill(file, blockers, 0x1ff, 9); 128); 9);

/// The ranks that a slide reaches, indexed by the slider's rank and the blockers on ranks 2 to 8.
pub static RANK_FILLS: [[Bitboard; 128]; 9] = {
    const RANK_A: u128 = Bitboard::far_ranks(Color::Black, 1).bits();
    table!(|rank| table!(|blockers| fill(rank, blockers, RANK_A, 1); 128); 9)
};

/// The bit of the square at an offset from `from`, or none if that is off the board.
const fn bit(from: usize, files: i32, ranks: i32) -> u128 {
    let (file, rank) = (from as i32 / 9 + files, from as i32 % 9 + ranks);
    if file >= 0 && file < 9 && rank >= 0 && rank < 9 { 1 << (file * 9 + rank) } else { 0 }
}

const fn steps(piece: usize, from: usize) -> Bitboard {
    const GOLD: &[(i32, i32)] = &[(-1, 1), (0, 1), (1, 1), (-1, 0), (1, 0), (0, -1)];
    const KING: &[(i32, i32)] =
        &[(-1, 1), (0, 1), (1, 1), (-1, 0), (1, 0), (-1, -1), (0, -1), (1, -1)];
    /// Files sideways and ranks forward, by the index of the face.
    const OFFSETS: [&[(i32, i32)]; 16] = {
        let mut offsets = [GOLD; 16];
        offsets[Face::PAWN.index()] = &[(0, 1)];
        offsets[Face::LANCE.index()] = &[];
        offsets[Face::KNIGHT.index()] = &[(-1, 2), (1, 2)];
        offsets[Face::SILVER.index()] = &[(-1, 1), (0, 1), (1, 1), (-1, -1), (1, -1)];
        offsets[Face::BISHOP.index()] = &[];
        offsets[Face::ROOK.index()] = &[];
        offsets[Face::KING.index()] = KING;
        offsets[Face::HORSE.index()] = KING;
        offsets[Face::DRAGON.index()] = KING;
        offsets
    };
    let is_white = piece >= PackedPiece::new(Color::White, Face::PAWN).index();
    let forward = if is_white { 1 } else { -1 };
    let mut offsets = OFFSETS[piece % 16];
    let mut bits = 0;
    while let [(files, ranks), rest @ ..] = offsets {
        bits |= bit(from, *files, *ranks * forward);
        offsets = rest;
    }
    Bitboard::from_bits(bits)
}

const fn unblocked(piece: usize, from: usize) -> Bitboard {
    let slides = match Face::from_index(piece % 16) {
        Some(Face::LANCE) => RAYS[from][[Direction::Up, Direction::Down][piece / 16] as usize],
        Some(Face::BISHOP | Face::HORSE) => LINES[from].diagonals,
        Some(Face::ROOK | Face::DRAGON) => LINES[from].orthogonals,
        _ => Bitboard::EMPTY,
    };
    Bitboard::from_bits(slides.bits() | STEPS[piece][from].bits())
}

const fn ray(from: usize, way: usize) -> Bitboard {
    let mut bits = 0;
    let mut distance = 1;
    while way < DIRECTIONS.len() && distance < 9 {
        bits |= bit(from, DIRECTIONS[way].1 * distance, DIRECTIONS[way].2 * distance);
        distance += 1;
    }
    Bitboard::from_bits(bits)
}

const fn toward(from: usize, to: usize) -> Direction {
    let mut way = 0;
    while way < DIRECTIONS.len() {
        if RAYS[from][way].bits() >> to & 1 != 0 {
            return DIRECTIONS[way].0;
        }
        way += 1;
    }
    Direction::Unaligned
}

const fn line(square: usize, one_way: Direction, other_way: Direction) -> Line {
    let squares = RAYS[square][one_way as usize].bits() | RAYS[square][other_way as usize].bits();
    let blockers = (squares >> 9) as u64 & (u64::MAX >> 1);
    // The bits are 8, 9 or 10 apart, so no two partial products meet and nothing carries.
    let mut gather = 0;
    let mut rest = blockers;
    while rest != 0 {
        let place = rest.trailing_zeros();
        gather |= 1 << (57 + place / 9 - place);
        rest &= rest - 1;
    }
    Line { squares: Bitboard::from_bits(squares), blockers, gather }
}

const fn lines(square: usize) -> Lines {
    let rank = line(square, Direction::Left, Direction::Right);
    let rising = line(square, Direction::UpRight, Direction::DownLeft);
    let falling = line(square, Direction::UpLeft, Direction::DownRight);
    let rays = &RAYS[square];
    let file = rays[Direction::Up as usize].bits() | rays[Direction::Down as usize].bits();
    // Five files by seven ranks: a knight reaches a neighbour from three ranks away.
    let mut surroundings = 0;
    let mut offset = 0;
    while offset < 35 {
        surroundings |= bit(square, offset % 5 - 2, offset / 5 - 3);
        offset += 1;
    }
    Lines {
        rank,
        rising,
        falling,
        file: Bitboard::from_bits(file),
        diagonals: Bitboard::from_bits(rising.squares.bits() | falling.squares.bits()),
        orthogonals: Bitboard::from_bits(rank.squares.bits() | file),
        surroundings: Bitboard::from_bits(surroundings),
        file_start: (square / 9 * 9 + 1) as u8,
        file_index: COORDINATES[square / 9],
        rank_index: COORDINATES[square % 9],
    }
}

/// Copies of `pattern`, `stride` bits apart, at each place of nine that a slide from `from`
/// reaches. `blockers` has a bit for each of the seven inner places.
const fn fill(from: usize, blockers: usize, pattern: u128, stride: usize) -> Bitboard {
    let stops = blockers << 1;
    let mut bits = 0;
    let mut place = from;
    while place > 0 && (place == from || stops >> place & 1 == 0) {
        place -= 1;
        bits |= pattern << (place * stride);
    }
    place = from;
    while place < 8 && (place == from || stops >> place & 1 == 0) {
        place += 1;
        bits |= pattern << (place * stride);
    }
    Bitboard::from_bits(bits)
}

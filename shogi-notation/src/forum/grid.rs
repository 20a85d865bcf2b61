//! Faerie Forsythe-Edwards Notation: a board row by row, read and written.

use std::fmt::{self, Write};

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{char, digit1};
use shogi_core::{Setup, Size, Square};

use super::alias::Aliases;
use super::error::Fault;
use super::grammar::{Parsed, RawError, expect, is_space};
use super::piece::{Piece, chess_piece, named_piece};

const LIMIT: usize = Size::MAX_SIDE as usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Slot<P> {
    Missing,
    Empty,
    Piece(P),
}

impl<P> Slot<P> {
    pub fn piece(&self) -> Option<&P> {
        match self {
            Slot::Piece(piece) => Some(piece),
            Slot::Missing | Slot::Empty => None,
        }
    }
}

/// A rectangle of squares, some of which may be missing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<P> {
    pub size: Size,
    /// In the order of [`Size::squares`].
    pub slots: Vec<Slot<P>>,
}

impl<P> Grid<P> {
    pub fn of_setup(setup: &Setup, convert: impl Fn(shogi_core::Piece) -> Option<P>) -> Grid<P> {
        let slot =
            |square| setup.piece_at(square).and_then(&convert).map_or(Slot::Empty, Slot::Piece);
        Grid { size: setup.size(), slots: setup.size().squares().map(slot).collect() }
    }

    /// Where `square` is in `slots`, if the board has it.
    pub fn index(&self, square: Square) -> Option<usize> {
        let index = || {
            usize::from(square.rank()) * usize::from(self.size.files()) - usize::from(square.file())
        };
        self.size
            .contains(square)
            .then(index)
            .filter(|&it| !matches!(self.slots[it], Slot::Missing))
    }

    pub fn pieces(&self) -> impl Iterator<Item = (Square, &P)> {
        self.size.squares().zip(&self.slots).filter_map(|(at, slot)| Some((at, slot.piece()?)))
    }

    pub fn has_holes(&self) -> bool {
        self.slots.iter().any(|slot| matches!(slot, Slot::Missing))
    }

    pub fn map<Q>(&self, mut convert: impl FnMut(&P) -> Q) -> Grid<Q> {
        let slots = self.slots.iter().map(|slot| match slot {
            Slot::Missing => Slot::Missing,
            Slot::Empty => Slot::Empty,
            Slot::Piece(piece) => Slot::Piece(convert(piece)),
        });
        Grid { size: self.size, slots: slots.collect() }
    }
}

impl fmt::Display for Grid<Piece> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, row) in self.slots.chunks(self.size.files().into()).enumerate() {
            if index > 0 {
                f.write_char('/')?;
            }
            for run in
                row.chunk_by(|left, right| matches!((left, right), (Slot::Empty, Slot::Empty)))
            {
                match &run[0] {
                    Slot::Missing => f.write_char('-')?,
                    Slot::Empty => write!(f, "{}", run.len())?,
                    Slot::Piece(piece) => match piece.chess_letter() {
                        Some(letter) => f.write_char(letter)?,
                        None => piece.fmt(f)?,
                    },
                }
            }
        }
        Ok(())
    }
}

/// Reads all of `text`. White space between items is ignored, and the last row may end in `/`.
pub fn read<'a>(text: &'a str, aliases: &Aliases) -> Result<Grid<Piece>, RawError<'a>> {
    let mut slots = Vec::new();
    let (mut files, mut ranks) = (0, 0);
    let mut rest = text.trim_start_matches(is_space);
    loop {
        if ranks == LIMIT {
            return Err(RawError::past_limit(rest, LIMIT, "rows"));
        }
        let (after, row) = row(rest, aliases)?;
        ranks += 1;
        if ranks > 1 && row.len() != files {
            let fault = Fault::RaggedRow { row: ranks, expected: files, found: row.len() };
            return Err(RawError::new(rest, fault));
        }
        files = row.len();
        slots.extend(row);
        rest = after.strip_prefix('/').unwrap_or(after).trim_start_matches(is_space);
        if rest.is_empty() {
            let size = Size::new(files as u8, ranks as u8).expect("both were kept from 1 to 26");
            return Ok(Grid { size, slots });
        }
    }
}

fn row<'a>(mut input: &'a str, aliases: &Aliases) -> Parsed<'a, Vec<Slot<Piece>>> {
    let mut row = Vec::new();
    loop {
        let (rest, (slot, count)) = match aliases.leading(input) {
            Some((rest, piece)) => (rest, (Slot::Piece(piece.clone()), 1)),
            None => expect("a piece, a number of empty squares, `.` or `-`", run)(input)?,
        };
        if count > LIMIT - row.len() {
            return RawError::past_limit(input, LIMIT, "squares in a row").fail();
        }
        row.resize(row.len() + count, slot);
        input = rest.trim_start_matches(is_space);
        if input.is_empty() || input.starts_with('/') {
            return Ok((input, row));
        }
    }
}

/// A slot, and how many times it repeats.
fn run(input: &str) -> Parsed<'_, (Slot<Piece>, usize)> {
    let count = |digits: &str| Some(digits.parse().unwrap_or(usize::MAX)).filter(|&it| it > 0);
    alt((
        digit1.map_opt(count).map(|count| (Slot::Empty, count)),
        char('.').map(|_| (Slot::Empty, 1)),
        char('-').map(|_| (Slot::Missing, 1)),
        alt((named_piece, chess_piece)).map(|piece| (Slot::Piece(piece), 1)),
    ))
    .parse(input)
}

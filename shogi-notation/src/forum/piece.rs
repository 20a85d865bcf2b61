//! A piece as a post writes it: `(wgobetween180)`, a bare chess letter, or an alias.

use std::fmt;
use std::sync::Arc;

use nom::Parser;
use nom::bytes::complete::{take_while, take_while1};
use nom::character::complete::{anychar, char};
use nom::combinator::{opt, recognize};

use super::Side;
use super::grammar::{Parsed, RawError, expect, is_plain, is_space, single_spaced};

/// The longest name or alias, in bytes.
pub(super) const MAX_NAME: usize = 200;

/// The pieces that FFEN writes without parentheses, as Black's.
const CHESS_LETTERS: [(char, &str); 6] =
    [('r', "rook"), ('n', "knight"), ('b', "bishop"), ('k', "king"), ('q', "queen"), ('p', "pawn")];

/// A piece with any name and owner. It displays in parentheses: `(wgobetween180)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub(super) side: Side,
    pub(super) name: Arc<str>,
    pub(super) rotation: Option<u16>,
}

impl Piece {
    /// The owner.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The name: `goldgeneral`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The degrees clockwise, below 360, if they were given. They only affect the drawing.
    pub fn rotation(&self) -> Option<u16> {
        self.rotation
    }

    pub(super) fn from_chess_letter(letter: char) -> Option<Piece> {
        let &(_, name) = CHESS_LETTERS.iter().find(|(it, _)| *it == letter.to_ascii_lowercase())?;
        let side = if letter.is_ascii_lowercase() { Side::Black } else { Side::White };
        Some(Piece { side, name: name.into(), rotation: None })
    }

    /// The chess letter for the piece, if it has one and needs no rotation.
    pub(super) fn chess_letter(&self) -> Option<char> {
        let &(letter, _) = CHESS_LETTERS.iter().find(|(_, name)| **name == *self.name)?;
        match (self.side, self.rotation) {
            (Side::Black, None) => Some(letter),
            (Side::White, None | Some(180)) => Some(letter.to_ascii_uppercase()),
            _ => None,
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}{}", self.side.letter(), self.name)?;
        self.rotation.map_or(Ok(()), |degrees| write!(f, "{degrees}"))?;
        f.write_str(")")
    }
}

/// How a turn names a piece.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum PieceRef {
    /// A short name: from the `Aliases` tag, or an abbreviation such as `+B`.
    Alias(String),
    /// The piece in parentheses.
    Named(Piece),
}

impl fmt::Display for PieceRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            PieceRef::Alias(alias) => f.write_str(alias),
            PieceRef::Named(piece) => piece.fmt(f),
        }
    }
}

pub(super) fn chess_piece(input: &str) -> Parsed<'_, Piece> {
    anychar.map_opt(Piece::from_chess_letter).parse(input)
}

pub(super) fn named_piece(input: &str) -> Parsed<'_, Piece> {
    let side = anychar.map_opt(|letter| {
        Side::ALL.into_iter().find(|it| it.letter().eq_ignore_ascii_case(&letter))
    });
    let colour = expect("a colour: `b`, `w`, `g`, `r` or `n`", side);
    let (rest, (_, side, body)) = (char('('), colour, take_while(is_plain)).parse(input)?;
    let Some(rest) = rest.strip_prefix(')') else {
        return RawError::unclosed(input, "(", ")").fail();
    };
    if body.len() > MAX_NAME {
        return RawError::past_limit(body, MAX_NAME, "bytes in a piece's name").fail();
    }
    let trimmed = body.trim_matches(is_space);
    let (name, digits) =
        trimmed.split_at(trimmed.trim_end_matches(|it| char::is_ascii_digit(&it)).len());
    let degrees = digits.bytes().fold(0, |sum, digit| (sum * 10 + u16::from(digit - b'0')) % 360);
    let (name, degrees) = match name.strip_suffix('-') {
        Some(name) if !digits.is_empty() => (name, (360 - degrees) % 360),
        _ => (name, degrees),
    };
    let name = name.trim_end_matches(is_space);
    // Such a name would run into its rotation when it is written again.
    if name.is_empty() || name.ends_with(|it: char| it.is_ascii_digit() || it == '-') {
        return RawError::expected(&input[2..], "a piece's name").fail();
    }
    let rotation = (!digits.is_empty()).then_some(degrees);
    // The `FEN` and `Aliases` tags are written back with single spaces, so names must match.
    let name = if name.contains(is_space) { single_spaced(name).into() } else { name.into() };
    Ok((rest, Piece { side, name, rotation }))
}

pub(super) fn alias(input: &str) -> Parsed<'_, &str> {
    let is_letter = |it| is_plain(it) && !is_space(it) && !"+=,@'’*".contains(it);
    let (rest, alias) = recognize((opt(char('+')), take_while1(is_letter))).parse(input)?;
    if alias.len() > MAX_NAME {
        return RawError::past_limit(input, MAX_NAME, "bytes in an alias").fail();
    }
    Ok((rest, alias))
}

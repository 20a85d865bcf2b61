//! Turns and their parts, read and written.

use std::fmt;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, digit1, one_of, satisfy};
use nom::combinator::{opt, peek};
use nom::sequence::{preceded, terminated};
use shogi_core::Square;

use super::grammar::{Parsed, RawError, expect, is_space, spaces};
use super::piece::{PieceRef, alias, named_piece};
use super::post::Marker;
use crate::diagram::scene::is_shown;

/// The most parts in one turn: enough to clear and refill the largest board.
const MAX_PARTS: usize = 2_000;

/// One player's turn. It displays as it stands in a post: `f8e9+e9f9{Lnxe9-f9}`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    pub(super) parts: Vec<Part>,
    pub(super) text: Option<String>,
}

impl Turn {
    /// What happens, in order. There is at least one part.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The text in braces.
    pub fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    /// What a move list shows: the text in braces on one line, or else the parts.
    pub fn label(&self) -> String {
        match &self.text {
            Some(text) => text.chars().map(|it| if is_shown(it) { it } else { ' ' }).collect(),
            None => self.spelling(),
        }
    }

    /// The parts without the text in braces.
    pub(super) fn spelling(&self) -> String {
        self.parts.iter().map(Part::to_string).collect::<Vec<_>>().join("+")
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelling())?;
        self.text.as_ref().map_or(Ok(()), |text| write!(f, "{{{text}}}"))
    }
}

/// One change to the board. A post writes a square rank first: its `g7` is USI's `7g`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part {
    /// `h8b2=+Bx=B`: a piece moves, and captures what stands on `to`.
    Move {
        /// Where the piece stands.
        from: Square,
        /// Where it goes.
        to: Square,
        /// What it promotes to, written after `=`.
        becomes: Option<PieceRef>,
        /// What goes to the hand, written after `x=`.
        to_hand: Option<PieceRef>,
    },
    /// `B*e4`: a piece is placed. It is taken from its owner's hand if it is there.
    #[doc(alias = "drop")]
    Place {
        /// The piece.
        piece: PieceRef,
        /// Where it is put.
        to: Square,
    },
    /// `xe4`: a piece leaves the game.
    Remove {
        /// Where it stands.
        from: Square,
    },
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Part::Move { from, to, becomes, to_hand } => {
                write!(f, "{}{}", square_text(*from), square_text(*to))?;
                becomes.as_ref().map_or(Ok(()), |piece| write!(f, "={piece}"))?;
                to_hand.as_ref().map_or(Ok(()), |piece| write!(f, "x={piece}"))
            }
            Part::Place { piece, to } => write!(f, "{piece}*{}", square_text(*to)),
            Part::Remove { from } => write!(f, "x{}", square_text(*from)),
        }
    }
}

pub(super) fn square_text(square: Square) -> String {
    format!("{}{}", char::from(b'a' + square.rank() - 1), square.file())
}

pub(super) fn turn(input: &str) -> Parsed<'_, Turn> {
    let (mut rest, first) = expect("a move such as `g7f7`, `P*e5` or `xe5`", part)(input)?;
    let mut parts = vec![first];
    while let Some(next) = rest.strip_prefix('+') {
        if parts.len() == MAX_PARTS {
            return RawError::past_limit(input, MAX_PARTS, "parts in a turn").fail();
        }
        let joined;
        (rest, joined) = expect("another move after `+` (a promotion is `=piece`)", part)(next)?;
        parts.push(joined);
    }
    let (rest, text) = opt(preceded(spaces, display_text)).parse(rest)?;
    if text.is_none()
        && rest.starts_with(|it| !is_space(it) && !matches!(it, '[' | ',' | ';' | '.'))
    {
        return RawError::expected(rest, "the end of the turn").fail();
    }
    Ok((rest, Turn { parts, text: text.map(str::to_owned) }))
}

fn part(input: &str) -> Parsed<'_, Part> {
    let target = || expect("a square such as `e5`", square);
    let placement = (terminated(piece, one_of("@'’*")), target());
    let becomes = opt(preceded(char('='), expect("a piece", promoted_piece)));
    let to_hand = opt(preceded(tag_no_case("x="), expect("a piece", piece)));
    // People put a dash or a capture sign between the squares. An `x` can also be a rank.
    let separator = opt(terminated(one_of("-–—xX"), peek(satisfy(|it| it.is_ascii_alphabetic()))));
    let movement = (square, preceded(separator, target()), becomes, to_hand);
    alt((
        placement.map(|(piece, to)| Part::Place { piece, to }),
        movement.map(|(from, to, becomes, to_hand)| Part::Move { from, to, becomes, to_hand }),
        preceded(one_of("xX-"), square).map(|from| Part::Remove { from }),
    ))
    .parse(input)
}

fn square(input: &str) -> Parsed<'_, Square> {
    let (rest, (rank, file)) = (satisfy(|it| it.is_ascii_alphabetic()), digit1).parse(input)?;
    match file
        .parse()
        .ok()
        .and_then(|file| Square::new(file, rank.to_ascii_lowercase() as u8 - b'a' + 1))
    {
        Some(square) => Ok((rest, square)),
        None => RawError::expected(&input[1..], "a file from 1 to 26").fail(),
    }
}

fn piece(input: &str) -> Parsed<'_, PieceRef> {
    let short = alias.map(|alias| PieceRef::Alias(alias.to_owned()));
    alt((named_piece.map(PieceRef::Named), short)).parse(input)
}

/// A piece after `=`. In `=+Bx=B` the `x` belongs to `x=`, and not to the alias.
fn promoted_piece(input: &str) -> Parsed<'_, PieceRef> {
    if let Ok((rest, short)) = alias(input)
        && rest.starts_with('=')
        && let Some(short) = short.strip_suffix(['x', 'X'])
    {
        let (_, piece) = piece(short)?;
        return Ok((&input[short.len()..], piece));
    }
    piece(input)
}

fn display_text(input: &str) -> Parsed<'_, &str> {
    let (body, _) = char('{').parse(input)?;
    // A second `{` or the end of the block means that a `}` was forgotten, and moves lie between.
    let mut stops = body.match_indices(['}', '{', '[']);
    match stops.find(|&(index, stop)| stop != "[" || Marker::at(&body[index..]).is_some()) {
        Some((index, "}")) => Ok((&body[index + 1..], &body[..index])),
        _ => RawError::unclosed(input, "{", "}").fail(),
    }
}

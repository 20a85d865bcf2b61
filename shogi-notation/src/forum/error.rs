//! The errors in a post, and their places.

use nom::Offset;
use serde::Serialize;
use shogi_core::{IllegalMove, InvalidSetup, Size};

use super::Side;
use super::grammar::RawError;
use crate::diagram::scene::is_shown;

/// The most characters of a post that an error quotes.
const MAX_EXCERPT: usize = 40;

/// An error in a post, with its line and column.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize)]
#[error("line {}, column {}: {fault}", place.line, place.column)]
pub struct ForumError {
    #[serde(flatten)]
    fault: Box<Fault>,
    #[serde(flatten)]
    place: Place,
}

impl ForumError {
    /// The line of the post, from 1.
    pub fn line(&self) -> usize {
        self.place.line
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        self.place.column
    }

    pub(crate) fn offset(&self) -> usize {
        self.place.offset
    }

    /// The [code](Fault::code) of its fault.
    pub fn code(&self) -> &'static str {
        self.fault.code()
    }

    /// What is wrong.
    pub fn fault(&self) -> &Fault {
        &self.fault
    }
}

/// The cause of a [`ForumError`]. Squares are spelt as in a post, and quoted text is clipped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what its fields are")]
pub enum Fault {
    /// The text holds no block.
    #[error("there is no [shogivariant] or [shogivarboard] in the text")]
    NoDocument,
    /// The text holds a second block where one was asked for.
    #[error("a second block starts here, and only one was expected")]
    SeveralDocuments,
    /// A block, a tag, a quotation, a piece or a text in braces is not closed.
    #[error("`{opening}` is never closed by `{closing}`")]
    Unclosed { opening: &'static str, closing: &'static str },
    /// A closing tag has no opening tag.
    #[error("`{closing}` has no opening tag")]
    Unopened { closing: &'static str },
    /// The text breaks the grammar.
    #[error("expected {expected}, found {found}")]
    Syntax { expected: &'static str, found: String },
    /// The block exceeds a size limit.
    #[error("more than {limit} {what}")]
    PastLimit { what: &'static str, limit: usize },
    /// A game has no `FEN` tag.
    #[error("the game has no [FEN \"...\"] tag")]
    NoSetup,
    /// A tag that defines the game appears twice.
    #[error("the {name} tag appears twice")]
    RepeatedTag { name: &'static str },
    /// The setup is a word, but not the name of a preset.
    #[error(
        "`{name}` is not a preset: use Micro, Mini, Tori, Modernshogi, Wa, Chu, Dai or an FFEN"
    )]
    UnknownPreset { name: String },
    /// The rows of a board differ in length.
    #[error("row {row} has {found} squares, but the first row has {expected}")]
    RaggedRow { row: usize, expected: usize, found: usize },
    /// The `SFEN` tag does not hold an SFEN.
    #[error("the SFEN tag is malformed: expected {expected}")]
    MalformedSfen { expected: String },
    /// The `SFEN` or `Variant` tag does not fit the board in the `FEN` tag.
    #[error("the {name} tag does not agree with the FEN tag")]
    Disagreement { name: &'static str },
    /// A move uses a short name that is neither predefined nor in the `Aliases` tag.
    #[error("`{alias}` is not an alias of any piece")]
    UnknownAlias { alias: String },
    /// A move names a square that is off the board or missing from it.
    #[error("the board has no square {square}")]
    NoSuchSquare { square: String },
    /// A move or a removal names an empty square.
    #[error("there is no piece on {square}")]
    EmptySquare { square: String },
    /// No known variant has this board, so the moves cannot be checked.
    #[error("no known variant is played with these pieces on this {size} board")]
    UnknownBoard { size: Size },
    /// The `Variant` tag names no variant that is known.
    #[error("the variant `{name}` is not known")]
    UnknownVariant { name: String },
    /// The variant is of the chess family, or has its castling, en passant or choice of promotions.
    #[error("a post cannot hold a game of {variant}")]
    UnsupportedVariant { variant: String },
    /// The game has more than two players.
    #[error("a record has two players, but this game has {count}")]
    TooManyPlayers { count: usize },
    /// The variant cannot be played from the start position.
    #[error("the start position cannot be played: {0}")]
    #[serde(serialize_with = "nested")]
    InvalidSetup(InvalidSetup),
    /// A turn removes a piece, or has parts that do not make one move.
    #[error("`{turn}` edits the board, and is not a move")]
    BoardEdit { turn: String },
    /// A turn names a piece that the variant lacks.
    #[error("{variant} has no piece `{name}`")]
    UnknownPiece { name: String, variant: String },
    /// A turn names a piece of a player who is not to move.
    #[error("`{turn}` names a piece of {owner}'s, and it is not {owner}'s turn")]
    WrongOwner { turn: String, owner: Side },
    /// The piece after `=` is not the one that the moving piece promotes to.
    #[error("the {piece} promotes to the {expected}, not to `{found}`")]
    WrongPromotion { piece: String, expected: String, found: String },
    /// The piece after `x=` is not the one that the move captures.
    #[error("the move puts {expected} in the hand, not `{found}`")]
    WrongCapture { expected: String, found: String },
    /// A move breaks a rule. The reason spells its squares as in USI.
    #[error("move {number}, `{turn}`, is illegal: {reason}")]
    IllegalMove { number: usize, turn: String, reason: IllegalMove },
}

impl Fault {
    /// A stable name for the kind of fault, such as `empty-square`.
    pub fn code(&self) -> &'static str {
        match self {
            Fault::NoDocument => "no-document",
            Fault::SeveralDocuments => "several-documents",
            Fault::Unclosed { .. } => "unclosed",
            Fault::Unopened { .. } => "unopened",
            Fault::Syntax { .. } => "syntax",
            Fault::PastLimit { .. } => "past-limit",
            Fault::NoSetup => "no-setup",
            Fault::RepeatedTag { .. } => "repeated-tag",
            Fault::UnknownPreset { .. } => "unknown-preset",
            Fault::RaggedRow { .. } => "ragged-row",
            Fault::MalformedSfen { .. } => "malformed-sfen",
            Fault::Disagreement { .. } => "disagreement",
            Fault::UnknownAlias { .. } => "unknown-alias",
            Fault::NoSuchSquare { .. } => "no-such-square",
            Fault::EmptySquare { .. } => "empty-square",
            Fault::UnknownBoard { .. } => "unknown-board",
            Fault::UnknownVariant { .. } => "unknown-variant",
            Fault::UnsupportedVariant { .. } => "unsupported-variant",
            Fault::TooManyPlayers { .. } => "too-many-players",
            Fault::InvalidSetup(_) => "invalid-setup",
            Fault::BoardEdit { .. } => "board-edit",
            Fault::UnknownPiece { .. } => "unknown-piece",
            Fault::WrongOwner { .. } => "wrong-owner",
            Fault::WrongPromotion { .. } => "wrong-promotion",
            Fault::WrongCapture { .. } => "wrong-capture",
            Fault::IllegalMove { .. } => "illegal-move",
        }
    }
}

/// A cause has a `code` of its own, so it goes in the field `reason`.
fn nested<S: serde::Serializer>(reason: &InvalidSetup, to: S) -> Result<S::Ok, S::Error> {
    to.collect_map([("reason", reason)])
}

/// `text` for an error message: clipped, and without control characters.
pub(super) fn excerpt(text: impl ToString) -> String {
    let text = text.to_string();
    let mut chars = text.chars().map(|it| if is_shown(it) { it } else { '\u{fffd}' });
    let mut excerpt: String = chars.by_ref().take(MAX_EXCERPT).collect();
    excerpt.extend(chars.next().map(|_| '…'));
    excerpt
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Place {
    #[serde(skip)]
    offset: usize,
    line: usize,
    column: usize,
}

impl Place {
    pub const START: Place = Place { offset: 0, line: 1, column: 1 };

    pub fn error(self, fault: Fault) -> ForumError {
        ForumError { place: self, fault: Box::new(fault) }
    }
}

/// Finds the line and column of slices of one text, in linear time if they come in order.
#[derive(Clone, Debug)]
pub(super) struct Locator<'a> {
    text: &'a str,
    place: Place,
}

impl<'a> Locator<'a> {
    pub fn new(text: &'a str) -> Locator<'a> {
        Locator { text, place: Place::START }
    }

    /// The place of `slice`, which must not start before the last one asked for.
    pub fn advance_to(&mut self, slice: &str) -> Place {
        let Place { offset, line, column } = &mut self.place;
        for character in self.text[*offset..self.text.offset(slice)].chars() {
            *offset += character.len_utf8();
            match character {
                '\r' if self.text[*offset..].starts_with('\n') => {}
                '\r' | '\n' => (*line, *column) = (*line + 1, 1),
                _ => *column += 1,
            }
        }
        self.place
    }

    /// The place of `slice`, without advancing.
    pub fn place_of(&self, slice: &str) -> Place {
        self.clone().advance_to(slice)
    }

    pub fn error(&self, error: RawError<'_>) -> ForumError {
        self.place_of(error.at).error(error.into_fault())
    }
}

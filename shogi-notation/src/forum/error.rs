//! What can be wrong with a post, and where.

use nom::Offset;
use shogi_core::{IllegalMove, InvalidSetup, Size};

use super::Side;
use super::grammar::Stop;
use crate::diagram::scene::is_shown;

/// The most characters of a post that an error quotes.
const MAX_EXCERPT: usize = 40;

/// A fault in a post, with its place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {}, column {}: {fault}", place.line, place.column)]
pub struct ForumError {
    place: Place,
    fault: Box<Fault>,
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

    /// What is wrong.
    pub fn fault(&self) -> &Fault {
        &self.fault
    }
}

/// The cause of a [`ForumError`]. Squares are spelt as in a post, and quoted text is clipped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what its fields are")]
pub enum Fault {
    /// The text holds no block.
    #[error("there is no [shogivariant] or [shogivarboard] in the text")]
    NoDocument,
    /// The text holds a second block where one was asked for.
    #[error("a second block starts here, and only one was expected")]
    SeveralDocuments,
    /// A block, a tag, a quotation, a piece or a display text does not end.
    #[error("`{opening}` is never closed by `{closing}`")]
    Unclosed { opening: &'static str, closing: &'static str },
    /// A closing tag follows no opening tag.
    #[error("`{closing}` closes nothing")]
    Unopened { closing: &'static str },
    /// The text breaks the grammar.
    #[error("expected {expected}, found {found}")]
    Syntax { expected: &'static str, found: String },
    /// The block is past a limit of size.
    #[error("more than {limit} {what}")]
    PastLimit { what: &'static str, limit: usize },
    /// A game lacks the one tag that it needs.
    #[error("the game has no [FEN \"...\"] tag")]
    NoSetup,
    /// A tag that defines the game appears twice.
    #[error("a second {name} tag")]
    RepeatedTag { name: &'static str },
    /// The setup is a word, but names no preset.
    #[error("`{name}` is no preset: use Micro, Mini, Tori, Modernshogi, Wa, Chu, Dai or an FFEN")]
    UnknownPreset { name: String },
    /// The rows of a board differ in length.
    #[error("row {row} has {found} squares, but the first row has {expected}")]
    RaggedRow { row: usize, expected: usize, found: usize },
    /// The `SFEN` tag does not hold an SFEN.
    #[error("the SFEN tag is malformed: expected {expected}")]
    MalformedSfen { expected: String },
    /// The `SFEN` tag shows another board than the `FEN` tag, or that tag's variant is another.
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
    /// No variant has this board, so there are no rules to check by.
    #[error("no known variant is played with these pieces on this {size} board")]
    UnknownBoard { size: Size },
    /// The `Variant` tag names no variant that is known.
    #[error("the variant `{name}` is not known")]
    UnknownVariant { name: String },
    /// The game is for more than two.
    #[error("a record holds a game for two, and this one has {count} players")]
    TooManyPlayers { count: usize },
    /// The variant cannot be played from the start position.
    #[error("the start position cannot be played: {0}")]
    InvalidSetup(InvalidSetup),
    /// A turn removes a piece, or has parts that do not make one move.
    #[error("`{turn}` edits the board, and is not a move")]
    BoardEdit { turn: String },
    /// A turn names a piece that the variant lacks.
    #[error("{variant} has no piece `{name}`")]
    UnknownPiece { name: String, variant: String },
    /// A turn names a piece of somebody who is not to move.
    #[error("`{turn}` names a piece of {owner}'s, and it is not {owner}'s turn")]
    WrongOwner { turn: String, owner: Side },
    /// What follows `=` is not the other face of the moving piece.
    #[error("the {piece} promotes to the {expected}, not to `{found}`")]
    WrongPromotion { piece: String, expected: String, found: String },
    /// What follows `x=` is not what the move captures.
    #[error("the move puts {expected} in the hand, not `{found}`")]
    WrongCapture { expected: String, found: String },
    /// A move breaks a rule. The reason spells its squares as in USI.
    #[error("move {number}, `{turn}`, is illegal: {reason}")]
    IllegalMove { number: usize, turn: String, reason: IllegalMove },
}

/// `text` as an error may quote it: short, and with nothing that could steer a terminal.
pub(super) fn excerpt(text: impl ToString) -> String {
    let text = text.to_string();
    let mut chars = text.chars().map(|it| if is_shown(it) { it } else { '\u{fffd}' });
    let mut excerpt: String = chars.by_ref().take(MAX_EXCERPT).collect();
    excerpt.extend(chars.next().map(|_| '…'));
    excerpt
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    offset: usize,
    line: usize,
    column: usize,
}

impl Place {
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
        Locator { text, place: Place { offset: 0, line: 1, column: 1 } }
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

    /// The place of `slice`, without moving on.
    pub fn place_of(&self, slice: &str) -> Place {
        self.clone().advance_to(slice)
    }

    pub fn error(&self, stop: Stop<'_>) -> ForumError {
        self.place_of(stop.at).error(stop.into_fault())
    }
}

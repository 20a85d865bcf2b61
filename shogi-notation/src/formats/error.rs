//! Why a game could not be read, and where.

use std::ops::Range;
use std::{fmt, io};

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};
use shogi_core::{IllegalMove, InvalidSetup, Language, Localize};
use shogi_variants::{AnyPosition, Variant};

use crate::moves::ResolveError;
use crate::text::limits;
use crate::text::scan::{Scanner, is_blank, offset_in};

/// How many characters of a line an excerpt keeps on each side of the fault.
const EXCERPT_REACH: usize = 80;

/// A game that could not be read. It displays as `line 5, column 6: expected a piece`.
#[derive(Debug, thiserror::Error)]
pub struct ReadError(Box<(Cause, Option<Place>, Option<Variant>)>);

/// The place of a fault, with enough of its line to show it once the input is gone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Place {
    /// The line of the input, from 1.
    pub line: u64,
    /// The character in that line, from 1.
    pub column: usize,
    /// The line, clipped around the fault if it is long, with spaces for control characters.
    pub excerpt: String,
    /// The bytes of `excerpt` that are at fault. It is empty where something is missing.
    pub span: Range<usize>,
}

/// What is wrong with the input.
#[derive(Debug, thiserror::Error, Serialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what its fields are")]
pub enum Cause {
    /// Reading from the stream failed.
    #[error(transparent)]
    #[serde(serialize_with = "serialize_io")]
    Io(#[from] io::Error),
    /// The input is empty, or is not a record.
    #[error("there is no game record here")]
    NoRecord,
    /// The text has several games where one was expected.
    #[error("there is more than one game here")]
    SeveralGames,
    /// A game is in another format than the games before it in the file.
    #[error("this looks like a game, but is not in the format of those before it")]
    OtherFormat,
    /// The text breaks the format's syntax.
    #[error("expected {what}")]
    Expected { what: String },
    /// A move is missing or repeated.
    #[error("the move is numbered {found}, but should be {expected}")]
    Numbering { expected: u32, found: u32 },
    /// The number of moves in the closing summary is not the number that the line has.
    #[error("the summary counts {stated} moves, but the line has {found}")]
    MoveCount { stated: u32, found: u32 },
    /// A variation is an alternative to a move that was not played.
    #[error("there is no move here for the variation to replace")]
    NothingToReplace,
    /// A move follows the ending of its line.
    #[error("a move cannot follow the ending")]
    AfterEnding,
    /// The start has a name that is not known, and no diagram.
    #[error("there is no handicap named {name:?}")]
    UnknownHandicap { name: String },
    /// The variant is not built in, nor was it [given](crate::Reader::with_variant).
    #[error("there is no variant named {name:?}")]
    UnknownVariant { name: String },
    /// JKF that is not JSON, or not of the schema.
    #[error("{message}")]
    Json { message: String },
    /// The game exceeds one of the [`limits`].
    #[error("the game is past the limit of {limit} {what}")]
    PastLimit { limit: usize, what: &'static str },
    /// The text has the form of a move, but does not match exactly one legal move or final foul.
    #[error(transparent)]
    #[serde(untagged)]
    Move(#[from] ResolveError),
    /// The start is not a playable position.
    #[error(transparent)]
    #[serde(untagged)]
    Start(#[from] InvalidSetup),
    /// A forum post that is not a game.
    #[error(transparent)]
    #[serde(untagged)]
    Forum(crate::forum::Fault),
}

/// An error of the operating system has no serde form, so its message is stored.
pub(super) fn serialize_io<S: Serializer>(
    why: &io::Error,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut fields = serializer.serialize_map(Some(1))?;
    fields.serialize_entry("message", &why.to_string())?;
    fields.end()
}

impl Cause {
    /// A stable word for programs, such as `no-record` or `two-pawns-on-file`.
    pub fn code(&self) -> &'static str {
        match self {
            Cause::Io(_) => "io",
            Cause::NoRecord => "no-record",
            Cause::SeveralGames => "several-games",
            Cause::OtherFormat => "other-format",
            Cause::Expected { .. } => "expected",
            Cause::Numbering { .. } => "numbering",
            Cause::MoveCount { .. } => "move-count",
            Cause::NothingToReplace => "nothing-to-replace",
            Cause::AfterEnding => "after-ending",
            Cause::UnknownHandicap { .. } => "unknown-handicap",
            Cause::UnknownVariant { .. } => "unknown-variant",
            Cause::Json { .. } => "json",
            Cause::PastLimit { .. } => "past-limit",
            Cause::Move(why) => why.code(),
            Cause::Start(why) => why.code(),
            Cause::Forum(why) => why.code(),
        }
    }

    pub(crate) fn too_long() -> Cause {
        Cause::PastLimit { limit: limits::GAME_BYTES, what: "bytes" }
    }
}

impl From<IllegalMove> for Cause {
    fn from(why: IllegalMove) -> Cause {
        Cause::Move(why.into())
    }
}

impl ReadError {
    pub(crate) fn new(cause: Cause, place: Option<Place>) -> ReadError {
        ReadError(Box::new((cause, place, None)))
    }

    /// Corrects the column for a game that starts `indent` characters into `line`.
    pub(crate) fn indented(mut self, line: u64, indent: usize) -> ReadError {
        if let Some(place) = self.0.1.as_mut().filter(|place| place.line == line) {
            place.column += indent;
        }
        self
    }

    /// The [`code`](Cause::code) of the cause.
    pub fn code(&self) -> &'static str {
        self.cause().code()
    }

    /// What is wrong.
    pub fn cause(&self) -> &Cause {
        &self.0.0
    }

    /// Where it is wrong, or `None` if the error is about the input as a whole.
    pub fn place(&self) -> Option<&Place> {
        self.0.1.as_ref()
    }

    /// The message without its place. It names sides, squares and pieces as the game's variant
    /// does, which the [`cause`](ReadError::cause) cannot do by itself.
    pub fn message(&self, language: Language) -> String {
        let like = self.0.2.as_ref().map(Variant::start).unwrap_or_default();
        self.cause().display_in(language, &like).to_string()
    }
}

impl Serialize for ReadError {
    /// The `code` and the fields of the cause, and the `place`.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            #[serde(flatten)]
            cause: &'a Cause,
            place: Option<&'a Place>,
        }
        Fields { cause: self.cause(), place: self.place() }.serialize(serializer)
    }
}

impl From<Cause> for ReadError {
    fn from(cause: Cause) -> ReadError {
        ReadError::new(cause, None)
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Place { line, column, .. }) = self.place() {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.message(Language::English))
    }
}

/// A cause with the slice of the game's text that is at fault. Lines are counted only on failure.
#[derive(Debug)]
pub(crate) struct Fault<'t> {
    pub at: &'t str,
    pub cause: Box<Cause>,
    variant: Option<Variant>,
}

pub(crate) type Parsed<'t, T = ()> = Result<T, Fault<'t>>;

impl<'t> Fault<'t> {
    #[cold]
    pub fn new(at: &'t str, cause: impl Into<Cause>) -> Self {
        Fault { at, cause: Box::new(cause.into()), variant: None }
    }

    /// The same fault in a game of the variant of `position`.
    #[cold]
    pub fn within(self, position: &AnyPosition) -> Self {
        Fault { variant: Some(position.variant().clone()), ..self }
    }

    #[cold]
    pub fn expected(at: &'t str, what: &str) -> Self {
        Fault::new(at, Cause::Expected { what: what.to_owned() })
    }

    #[cold]
    pub fn past_limit(at: &'t str, limit: usize, what: &'static str) -> Self {
        Fault::new(at, Cause::PastLimit { limit, what })
    }

    /// Places the fault in `text`, whose first line has the number `first_line`.
    pub fn placed_in(self, text: &str, first_line: u64) -> ReadError {
        let (before, after) = text.split_at(offset_in(text, self.at));
        let line = first_line + before.bytes().filter(|&byte| byte == b'\n').count() as u64;
        let before = before.rsplit('\n').next().unwrap_or_default();
        let after = after.split('\n').next().unwrap_or_default();
        let column = before.chars().count() + 1;

        let shown = |character: char| if character.is_control() { ' ' } else { character };
        let hidden = (column - 1).saturating_sub(EXCERPT_REACH);
        let mut excerpt = String::from(if hidden > 0 { "…" } else { "" });
        excerpt.extend(before.chars().skip(hidden).map(shown));
        let mut span = excerpt.len()..excerpt.len();
        let mut characters = after.char_indices();
        for (offset, character) in characters.by_ref().take(EXCERPT_REACH) {
            excerpt.push(shown(character));
            if offset < self.at.len() {
                span.end = excerpt.len();
            }
        }
        excerpt.extend(characters.next().map(|_| '…'));
        let place = Place { line, column, excerpt, span };
        ReadError(Box::new((*self.cause, Some(place), self.variant)))
    }
}

/// A fault at the word on which `scanner` stands.
#[cold]
pub(crate) fn fault_at<'t>(scanner: Scanner<'t>, expected: &str) -> Fault<'t> {
    Fault::expected(scanner.rest.split(is_blank).next().unwrap_or(scanner.rest), expected)
}

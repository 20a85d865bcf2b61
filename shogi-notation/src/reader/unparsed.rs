//! The text of one game, and handing it to the parser of its format.

use std::sync::Arc;

use shogi_variants::AnyPosition;

use super::detect::begins_record;
use crate::formats::{Format, ReadError, csa, forum, jkf, kif, psn, usi};
use crate::record::Record;

/// One game's text, cut from its file by [`Reader::unparsed`](super::Reader::unparsed).
#[derive(Clone, Debug)]
pub struct Unparsed {
    pub(super) context: Context,
    pub(super) text: String,
}

impl Unparsed {
    /// The decoded text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The format that was named or detected. The kinds of KIF and KI2 are all detected as
    /// [`Format::Kif`], and PGN as [`Format::Psn`].
    pub fn format(&self) -> Format {
        self.context.format
    }

    /// Reads and replays the game.
    ///
    /// # Errors
    ///
    /// The first fault, with its place in the file.
    pub fn parse(&self) -> Result<Record, ReadError> {
        self.context.parse(&self.text)
    }
}

/// What parsing a game needs to know about its file.
#[derive(Clone, Debug)]
pub(super) struct Context {
    pub format: Format,
    /// Whether the caller named the format. Otherwise it was detected.
    pub is_named: bool,
    /// The number of the game's first line.
    pub line: u64,
    /// How many characters of that line come before the game.
    pub indent: usize,
    pub variant: Option<Arc<AnyPosition>>,
}

impl Context {
    pub fn parse(&self, text: &str) -> Result<Record, ReadError> {
        let variant = self.variant.as_deref();
        let parsed = match self.format {
            Format::Usi | Format::Usen | Format::Lishogi => usi::read(text, variant),
            Format::Psn | Format::Pgn => {
                psn::read(text, self.is_named.then_some(self.format), variant)
            }
            Format::Csa | Format::Csa22 => csa::read(text, begins_record),
            Format::Jkf => jkf::read(text),
            Format::Forum => forum::read(text, variant),
            _ => kif::read(text, begins_record),
        };
        parsed.map_err(|fault| fault.placed_in(text, self.line).indented(self.line, self.indent))
    }
}

//! Stepping through JSON's objects and arrays by hand, and leaving the values in them to serde.
//!
//! Variations nest as deep as they like, which serde would follow by recursion.

use serde::Deserialize;

use crate::formats::{Cause, Fault, Parsed};
use crate::text::scan::is_blank;

/// The most characters of serde's message that are kept. It quotes the input in full.
const MESSAGE_CHARACTERS: usize = 160;

pub(super) struct Json<'t> {
    rest: &'t str,
    /// Whether the last thing read opened an object or an array, so that no comma is due.
    is_opening: bool,
}

impl<'t> Json<'t> {
    pub fn new(text: &'t str) -> Self {
        Json { rest: text, is_opening: false }
    }

    /// The next character, as a place for a fault.
    pub fn here(&mut self) -> &'t str {
        self.rest = self.rest.trim_start_matches(is_blank);
        &self.rest[..self.rest.ceil_char_boundary(1)]
    }

    fn eat(&mut self, token: &str) -> bool {
        self.here();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn require(&mut self, token: &str, what: &str) -> Parsed<'t> {
        if self.eat(token) { Ok(()) } else { Err(Fault::expected(self.here(), what)) }
    }

    pub fn eat_null(&mut self) -> bool {
        self.eat("null")
    }

    pub fn open_object(&mut self) -> Parsed<'t> {
        self.is_opening = true;
        self.require("{", "an object")
    }

    pub fn open_array(&mut self) -> Parsed<'t> {
        self.is_opening = true;
        self.require("[", "an array")
    }

    fn has_more(&mut self, closer: &str) -> Parsed<'t, bool> {
        let is_first = std::mem::take(&mut self.is_opening);
        if self.eat(closer) {
            return Ok(false);
        }
        if !is_first && !self.eat(",") {
            return Err(Fault::expected(self.here(), &format!("`,` or `{closer}`")));
        }
        Ok(true)
    }

    /// Goes to the array's next item, or past its end.
    pub fn has_item(&mut self) -> Parsed<'t, bool> {
        self.has_more("]")
    }

    /// Goes to the object's next value and returns its key, or goes past the object's end.
    pub fn key(&mut self) -> Parsed<'t, Option<String>> {
        if !self.has_more("}")? {
            return Ok(None);
        }
        let key = self.value()?;
        self.require(":", "`:`")?;
        Ok(Some(key))
    }

    pub fn value<T: Deserialize<'t>>(&mut self) -> Parsed<'t, T> {
        let here = self.here();
        let mut values = serde_json::Deserializer::from_str(self.rest).into_iter();
        let value = values.next().ok_or_else(|| Fault::expected(here, "a value"))?;
        let value = value.map_err(|why| self.fault(&why))?;
        self.rest = &self.rest[values.byte_offset()..];
        Ok(value)
    }

    fn fault(&self, why: &serde_json::Error) -> Fault<'t> {
        let lines_before = self.rest.split_inclusive('\n').take(why.line().saturating_sub(1));
        let offset = lines_before.map(str::len).sum::<usize>() + why.column().saturating_sub(1);
        let at = &self.rest[self.rest.floor_char_boundary(offset)..];
        let message = why.to_string();
        let message = message.rsplit_once(" at line ").map_or(&*message, |parts| parts.0);
        let message = message.chars().take(MESSAGE_CHARACTERS).collect();
        Fault::new(&at[..at.ceil_char_boundary(1)], Cause::Json { message })
    }
}

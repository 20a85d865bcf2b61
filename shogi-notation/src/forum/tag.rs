//! StartReader tags, read and written.

use std::fmt::{self, Write};

use nom::Parser;
use nom::bytes::complete::{take_while, take_while1};
use nom::character::complete::char;

use super::grammar::{Parsed, RawError, expect, is_space, single_spaced, spaces};
use crate::diagram::scene::is_shown;

pub const FEN: &str = "FEN";
pub const ALIASES: &str = "Aliases";
pub const PIECE_STYLE: &str = "PieceStyle";
pub const USE_DROPS: &str = "UseDrops";
pub const PLAYERS: &str = "Players";
/// This library's own tag: the exact start, if FFEN cannot describe it.
pub const SFEN: &str = "SFEN";
/// This library's own tag: the variant, if the board does not identify it.
pub const VARIANT: &str = "Variant";

/// A header tag: `[Event "Spring match"]`, or `[UseDrops]` without a value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tag {
    name: String,
    value: Option<String>,
}

impl Tag {
    /// The name, in the case in which it was written.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The value, without its quotes and escapes.
    pub fn value(&self) -> Option<&str> {
        self.value.as_deref()
    }

    pub(super) fn new(name: &str, value: Option<&str>) -> Tag {
        Tag { name: name.to_owned(), value: value.map(str::to_owned) }
    }

    pub(super) fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(value) = &self.value else {
            return write!(f, "[{}]", self.name);
        };
        if self.is(ALIASES) && !value.is_empty() {
            return write!(f, "[{} {value}]", self.name);
        }
        write!(f, "[{} \"", self.name)?;
        for character in value.chars() {
            match character {
                // Brackets too, so that the forum sees no markup in a value.
                '"' | '\\' | '[' | ']' => write!(f, "\\{character}")?,
                '\n' => f.write_str("\\n")?,
                _ if is_shown(character) => f.write_char(character)?,
                _ => write!(f, "\\u{{{:x}}}", u32::from(character))?,
            }
        }
        f.write_str("\"]")
    }
}

/// A tag as slices of the post, so that a fault in its value can be placed.
#[derive(Clone, Copy)]
pub struct RawTag<'a> {
    pub start: &'a str,
    pub name: &'a str,
    pub value: Option<&'a str>,
}

impl RawTag<'_> {
    pub fn to_tag(self) -> Tag {
        let value = self
            .value
            .map(|raw| if may_span_lines(self.name) { single_spaced(raw) } else { unescape(raw) });
        Tag { name: self.name.to_owned(), value }
    }
}

/// Whether `tag` defines the variant or the start. Such a tag does not become a header.
pub fn is_defining(tag: &Tag) -> bool {
    [FEN, ALIASES, USE_DROPS, PLAYERS, SFEN, VARIANT].iter().any(|name| tag.is(name))
}

pub fn is_name_letter(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '-')
}

fn may_span_lines(name: &str) -> bool {
    [FEN, ALIASES].iter().any(|it| it.eq_ignore_ascii_case(name))
}

pub fn tag(input: &str) -> Parsed<'_, RawTag<'_>> {
    let name = expect("a tag's name", take_while1(is_name_letter));
    let (rest, (_, name, _)) = (char('['), name, spaces).parse(input)?;
    let ends_line = |it| matches!(it, '\n' | '\r') && !may_span_lines(name);
    let (rest, value) = if rest.starts_with(['"', '“', '”', '„']) {
        let (rest, value) = quoted(rest, ends_line)?;
        let (rest, _) = spaces(rest)?;
        if !rest.starts_with([']', '[']) {
            return RawError::expected(rest, "`]` (a quote inside a value is `\\\"`)").fail();
        }
        (rest, Some(value))
    } else {
        let (rest, value) = take_while(|it| !"[]\"".contains(it) && !ends_line(it)).parse(rest)?;
        (rest, Some(value.trim_end_matches(is_space)).filter(|value| !value.is_empty()))
    };
    match rest.strip_prefix(']') {
        Some(rest) => Ok((rest, RawTag { start: input, name, value })),
        None => RawError::unclosed(input, "[", "]").fail(),
    }
}

fn quoted(input: &str, ends_line: impl Fn(char) -> bool) -> Parsed<'_, &str> {
    let opening = input.chars().next().map_or(0, char::len_utf8);
    // An editor's curly quotes close a value only at the end of the tag.
    let closes = |index: usize, character: char| match character {
        '"' => true,
        '“' | '”' => {
            opening > 1
                && spaces(&input[index + character.len_utf8()..])
                    .is_ok_and(|it| it.0.starts_with(']'))
        }
        _ => false,
    };
    let mut is_escaped = false;
    for (index, character) in input.char_indices().skip(1).take_while(|&(_, it)| !ends_line(it)) {
        if closes(index, character) && !is_escaped {
            return Ok((&input[index + character.len_utf8()..], &input[opening..index]));
        }
        is_escaped = character == '\\' && !is_escaped;
    }
    RawError::unclosed(input, "\"", "\"").fail()
}

/// Undoes the escapes that [`Tag`] writes. Any other backslash stands for itself.
pub fn unescape(raw: &str) -> String {
    let mut value = String::with_capacity(raw.len());
    let mut rest = raw;
    while let Some((plain, escape)) = rest.split_once('\\') {
        let character;
        (character, rest) = escaped(escape).unwrap_or(('\\', escape));
        value.push_str(plain);
        value.push(character);
    }
    value + rest
}

fn escaped(text: &str) -> Option<(char, &str)> {
    let mut chars = text.chars();
    match chars.next()? {
        plain @ ('"' | '\\' | '[' | ']') => Some((plain, chars.as_str())),
        'n' => Some(('\n', chars.as_str())),
        'u' => {
            let body = chars.as_str().strip_prefix('{')?;
            let (digits, rest) = body.split_at(body.find(|it: char| !it.is_ascii_hexdigit())?);
            Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, rest.strip_prefix('}')?))
        }
        _ => None,
    }
}

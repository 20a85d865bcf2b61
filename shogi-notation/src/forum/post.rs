//! Finds the blocks in a post, and parses each to its syntax.

use std::iter::FusedIterator;

use nom::Offset;
use shogi_variants::Variant;

use super::error::{Fault, ForumError, Locator};
use super::grammar::{RawError, is_space, strip_any_case};
use super::tag::{self, RawTag, Tag};
use super::turn::{self, Turn};
use super::typed::{self, Numbers};
use super::{Block, Document};

/// The largest block, in bytes.
pub(crate) const MAX_BYTES: usize = 8 << 20;
const MAX_TAGS: usize = crate::text::limits::HEADERS;
/// The most parts in all the turns of one game.
const MAX_PARTS: usize = 200_000;

/// Each limit with what it counts.
const BYTES: (usize, &str) = (MAX_BYTES, "bytes in a block");
const TAGS: (usize, &str) = (MAX_TAGS, "tags");
const PARTS: (usize, &str) = (MAX_PARTS, "moves in a game");

/// The limit that a block of `text`, `tags` and `turns` exceeds, if any, and what it counts.
pub(super) fn exceeded_limit(
    text: &str,
    tags: &[Tag],
    turns: &[Turn],
) -> Option<(usize, &'static str)> {
    let parts = turns.iter().map(|turn| turn.parts.len()).sum();
    let counts = [(tags.len(), TAGS), (parts, PARTS), (text.len(), BYTES)];
    counts.into_iter().find(|&(count, (limit, _))| count > limit).map(|(_, limit)| limit)
}

/// The blocks of a post, in order. [`read`](super::read) makes one.
#[derive(Clone, Debug)]
pub struct Documents<'a> {
    rest: &'a str,
    locator: Locator<'a>,
    /// Set after a faulty block, whose closing tag may still lie ahead.
    is_recovering: bool,
    variant: Option<Variant>,
}

impl<'a> Documents<'a> {
    pub(crate) fn new(post: &'a str) -> Documents<'a> {
        let post = post.strip_prefix('\u{feff}').unwrap_or(post);
        Documents { rest: post, locator: Locator::new(post), is_recovering: false, variant: None }
    }

    /// Adds `variant`, such as one of your own, to those that a board is matched against.
    /// A preset or a `Variant` tag takes precedence.
    #[must_use]
    pub fn with_variant(mut self, variant: Variant) -> Documents<'a> {
        self.variant = Some(variant);
        self
    }

    /// The marker at which the next item starts, and the text from there on.
    pub(crate) fn next_marker(&self) -> Option<(&'a str, Marker)> {
        let mut markers = Marker::all(self.rest);
        match markers.next()? {
            (_, Marker::Closing(_)) if self.is_recovering => markers.next(),
            first => Some(first),
        }
    }

    /// The one block of the post.
    pub(super) fn single(mut self) -> Result<Document, ForumError> {
        let start = self.locator.place_of(self.rest);
        let document = self.next().unwrap_or(Err(start.error(Fault::NoDocument)))?;
        match self.next() {
            Some(second) => Err(second?.place.error(Fault::SeveralDocuments)),
            None => Ok(document),
        }
    }

    /// The next block, with only its grammar checked.
    pub(crate) fn next_syntax(&mut self) -> Option<Result<Syntax<'a>, ForumError>> {
        let (start, marker) = self.next_marker()?;
        self.rest = &start[1..];
        self.locator.advance_to(start);
        self.is_recovering = matches!(marker, Marker::Opening(_));
        let syntax = match marker {
            Marker::Opening(block) => self.parse_block(start, block),
            Marker::Closing(block) => {
                Err(RawError::new(start, Fault::Unopened { closing: block.closing() }))
            }
        };
        Some(syntax.map_err(|error| self.locator.error(error)))
    }

    fn parse_block(&mut self, start: &'a str, block: Block) -> Result<Syntax<'a>, RawError<'a>> {
        let window = &start[..start.floor_char_boundary(MAX_BYTES)];
        let (end, syntax) = parse(window, block).map_err(|error| {
            self.rest = &start[start.offset(error.at).max(1)..];
            let is_cut = window.len() < start.len() && Marker::all(&window[1..]).next().is_none();
            if is_cut { RawError::past_limit(start, MAX_BYTES, BYTES.1) } else { error }
        })?;
        self.rest = &start[start.offset(end)..];
        self.is_recovering = false;
        Ok(syntax)
    }
}

impl Iterator for Documents<'_> {
    type Item = Result<Document, ForumError>;

    fn next(&mut self) -> Option<Self::Item> {
        let syntax = self.next_syntax()?;
        let (locator, variant) = (self.locator.clone(), self.variant.as_ref());
        Some(syntax.and_then(|syntax| Document::assemble(syntax, locator, variant)))
    }
}

impl FusedIterator for Documents<'_> {}

/// A tag that starts or ends a block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Marker {
    Opening(Block),
    Closing(Block),
}

impl Marker {
    /// The marker at the start of `text`.
    pub fn at(text: &str) -> Option<Marker> {
        [Block::Game, Block::Board].into_iter().find_map(|block| {
            let opening = strip_any_case(text, block.opening()).map(|_| Marker::Opening(block));
            opening.or(strip_any_case(text, block.closing()).map(|_| Marker::Closing(block)))
        })
    }

    /// Each marker in `text`, with the text from there on.
    pub fn all(text: &str) -> impl Iterator<Item = (&str, Marker)> {
        let brackets = text.match_indices('[').map(|(index, _)| &text[index..]);
        brackets.filter_map(|rest| Some((rest, Marker::at(rest)?)))
    }
}

/// A parsed block, with the slice at which each item starts.
pub(crate) struct Syntax<'a> {
    pub block: Block,
    pub start: &'a str,
    pub tags: Vec<RawTag<'a>>,
    pub turns: Vec<(&'a str, Turn)>,
    /// A result or an ending in words after the turns.
    pub closing: Option<&'a str>,
}

/// Parses the block that opens at `start`, and returns what follows it.
fn parse(start: &str, block: Block) -> Result<(&str, Syntax<'_>), RawError<'_>> {
    let mut syntax = Syntax { block, start, tags: Vec::new(), turns: Vec::new(), closing: None };
    let body = &start[block.opening().len()..];
    let end = match block {
        Block::Game => parse_game(body, &mut syntax)?,
        Block::Board => {
            let end = Marker::all(body).next().map_or(&body[body.len()..], |(end, _)| end);
            let value = Some(&body[..body.offset(end)]);
            syntax.tags.push(RawTag { start: body, name: tag::FEN, value });
            end
        }
    };
    let rest = strip_any_case(end, block.closing());
    Ok((rest.ok_or_else(|| RawError::unclosed(start, block.opening(), block.closing()))?, syntax))
}

/// Reads tags and turns up to the next marker or the end of the text.
fn parse_game<'a>(mut rest: &'a str, syntax: &mut Syntax<'a>) -> Result<&'a str, RawError<'a>> {
    let (mut parts, mut numbers) = (0, Numbers::default());
    loop {
        let item = rest.trim_start_matches(|it| is_space(it) || matches!(it, ',' | ';'));
        if item.is_empty() || Marker::at(item).is_some() {
            return Ok(item);
        }
        if item.starts_with('[') && syntax.turns.is_empty() {
            if syntax.tags.len() == MAX_TAGS {
                return Err(RawError::past_limit(item, MAX_TAGS, TAGS.1));
            }
            let tag;
            (rest, tag) = tag::tag(item)?;
            syntax.tags.push(tag);
        } else if let Some(closing) = typed::closing(item) {
            (syntax.closing, rest) = (Some(closing), &item[closing.len()..]);
        } else if let Some(after) = numbers.read(item)? {
            rest = after;
        } else {
            let turn;
            (rest, turn) =
                turn::turn(item).map_err(|error| unclosed_block_or(error.into(), item, syntax))?;
            parts += turn.parts.len();
            if parts > MAX_PARTS {
                return Err(RawError::past_limit(item, MAX_PARTS, PARTS.1));
            }
            syntax.turns.push((item, turn));
        }
    }
}

/// If no closing tag follows a bad turn, the real error is that the block was never closed.
fn unclosed_block_or<'a>(error: RawError<'a>, turn: &'a str, syntax: &Syntax<'a>) -> RawError<'a> {
    match Marker::all(turn).next() {
        Some((_, Marker::Closing(Block::Game))) => error,
        _ => RawError::unclosed(syntax.start, Block::Game.opening(), Block::Game.closing()),
    }
}

//! Forum posts as a record format: detecting them, splitting them into games, and writing them.

use std::ops::Range;

use shogi_variants::AnyPosition;

use crate::formats::{Cause, Draft, Fault, Loss, Parsed};
use crate::forum::from_record::block_of;
use crate::forum::grammar::is_space;
use crate::forum::post::Marker;
use crate::forum::{self, Block, Documents};
use crate::record::Record;
use crate::record::headers::standard_key;

/// Whether `line` opens a block, and is not a header of KIF that quotes a tag.
pub(crate) fn opens_block(line: &str) -> bool {
    let is_header = line.split_once('：').is_some_and(|(key, _)| standard_key(key).is_some());
    !is_header && Marker::all(line).any(|(_, marker)| matches!(marker, Marker::Opening(_)))
}

/// Finds the blocks of one post that count as games.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cutter {
    /// Beside a game a bare board is an illustration. On its own it is a game without moves.
    skips_boards: bool,
}

impl Cutter {
    pub fn new(post: &str) -> Cutter {
        Cutter { skips_boards: Marker::all(post).any(|(_, it)| it == Marker::Opening(Block::Game)) }
    }

    /// The first game or faulty block in `rest`, with the prose that follows it.
    pub fn next_game(self, rest: &str) -> Option<Range<usize>> {
        let mut documents = Documents::new(rest);
        loop {
            let (start, marker) = documents.next_marker()?;
            if !(self.skips_boards && marker == Marker::Opening(Block::Board)) {
                documents.next_syntax();
            } else if documents.next()?.is_ok() {
                continue;
            }
            let end = documents.next_marker().map_or(0, |(end, _)| end.len());
            return Some(rest.len() - start.len()..rest.len() - end);
        }
    }
}

/// Reads the block that `text` starts with.
pub(crate) fn read<'t>(text: &'t str, like: Option<&AnyPosition>) -> Parsed<'t, Record> {
    let mut documents = Documents::new(text);
    if let Some(like) = like {
        documents = documents.with_variant(like.variant().clone());
    }
    let document = documents.next().ok_or_else(|| Fault::new(text, Cause::NoRecord))?;
    document.and_then(|it| it.to_record()).map_err(|error| {
        let word = text[error.offset()..].split(is_space).next().unwrap_or(text);
        Fault::new(word, Cause::Forum(error.fault().clone()))
    })
}

pub(crate) fn write(record: &Record, out: &mut Draft) {
    let block = block_of(record, |key| out.losses.add(Loss::Header(key.to_owned())));
    writeln!(out, "{block}");
    out.losses.lacks(record, &[Loss::Variations, Loss::Comments, Loss::Bookmarks, Loss::Times]);
}

/// What is wrong with the grammar or the size of the first block in `text`, if anything.
pub(crate) fn fault(text: &str) -> Option<forum::Fault> {
    Documents::new(text).next_syntax()?.err().map(|error| error.fault().clone())
}

//! Forum posts as a record format: detecting them, splitting them into games, and writing them.

use std::ops::Range;

use shogi_variants::AnyPosition;

use crate::formats::{Cause, Draft, Fault, Format, Loss, Parsed, WriteError};
use crate::forum::from_record::{block_of, can_hold};
use crate::forum::grammar::is_space;
pub(crate) use crate::forum::post::MAX_BYTES;
use crate::forum::post::Marker;
use crate::forum::{Block, Documents};
use crate::record::Record;
use crate::record::headers::standard_key;

/// Whether `line` opens a block, and is not a header of KIF that quotes a tag.
pub(crate) fn opens_block(line: &str) -> bool {
    let is_header = line.split_once('：').is_some_and(|(key, _)| standard_key(key).is_some());
    !is_header && Marker::all(line).any(|(_, marker)| matches!(marker, Marker::Opening(_)))
}

/// Finds the blocks of one post that count as games.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PostSplitter {
    /// Beside a game a bare board is an illustration. On its own it is a game without moves.
    /// This is `None` until the post is known to have a game, or to have none.
    skips_boards: Option<bool>,
    /// The length of the text from the next game on, when that was last looked for.
    from_next_game: usize,
}

impl PostSplitter {
    /// Whether `rest`, which is not the whole rest of the post, is enough to find its next game.
    /// It is when the largest possible block could not run past its end.
    pub fn has_enough(&mut self, rest: &str) -> bool {
        if self.from_next_game <= MAX_BYTES || self.from_next_game > rest.len() {
            let game = Marker::all(rest).find(|(_, it)| *it == Marker::Opening(Block::Game));
            self.from_next_game = game.map_or(0, |(text, _)| text.len());
        }
        self.from_next_game > MAX_BYTES
    }

    /// The first game or faulty block in `rest`, with the prose that follows it.
    pub fn next_game(&mut self, rest: &str) -> Option<Range<usize>> {
        let has_game = || Marker::all(rest).any(|(_, it)| it == Marker::Opening(Block::Game));
        let skips_boards = *self.skips_boards.get_or_insert_with(has_game);
        let mut documents = Documents::new(rest);
        loop {
            let (start, marker) = documents.next_marker()?;
            if !(skips_boards && marker == Marker::Opening(Block::Board)) {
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

pub(crate) fn write(record: &Record, out: &mut Draft) -> Result<(), WriteError> {
    if !can_hold(record) {
        return Err(WriteError::variant(record, Format::Forum));
    }
    let (block, exceeded) = block_of(record, |key| out.losses.add(Loss::Header(key.to_owned())));
    if let Some((limit, what)) = exceeded {
        return Err(WriteError::PastLimit { format: Format::Forum, what, limit });
    }
    writeln!(out, "{block}");
    out.losses.lacks(record, &[Loss::Variations, Loss::Comments, Loss::Bookmarks, Loss::Times]);
    Ok(())
}

//! The decoded text that the reader has not used yet, and its place in the input.

use std::io::Read;

use super::decode::Decoder;
use crate::formats::{Cause, LOOKAHEAD_BYTES, Splitter};
use crate::text::scan::first_line;

pub(super) struct Buffer<R> {
    pub decoder: Decoder<R>,
    /// Whole lines. Those before `start` have been used.
    text: String,
    start: usize,
    /// The number of the line at `start`.
    pub line: u64,
    /// How many characters of that line come before `start`.
    pub indent: usize,
}

impl<R: Read> Buffer<R> {
    pub fn new(source: R) -> Self {
        Buffer { decoder: Decoder::new(source), text: String::new(), start: 0, line: 1, indent: 0 }
    }

    pub fn unused(&self) -> &str {
        &self.text[self.start..]
    }

    /// Whether the whole input has been decoded.
    pub fn is_finished(&self) -> bool {
        self.decoder.is_finished
    }

    /// Drops the used text, and adds at least one line unless the input has ended.
    pub fn fill(&mut self) -> Result<(), Cause> {
        self.text.drain(..std::mem::take(&mut self.start));
        self.decoder.fill(&mut self.text)
    }

    /// Feeds lines to `splitter` until it finds the end of a game, and returns the game's length.
    /// It is an error if that is more than `limit` bytes.
    pub fn measure(&mut self, splitter: &mut impl Splitter, limit: usize) -> Result<usize, Cause> {
        let mut offset = 0;
        loop {
            let text = self.unused();
            let reserve = if self.is_finished() { 0 } else { LOOKAHEAD_BYTES };
            let mut end = None;
            while end.is_none() && offset + reserve < text.len() {
                offset += splitter
                    .passable(&text[offset..text.floor_char_boundary(text.len() - reserve)]);
                let (line, ahead) = first_line(&text[offset..]);
                end = splitter.cut(line, offset, ahead).map(|end| end.min(text.len()));
                offset = text.len() - ahead.len();
            }
            if end.unwrap_or(offset) > limit {
                return Err(Cause::too_long());
            }
            if end.is_some() || self.is_finished() {
                return Ok(end.unwrap_or(offset));
            }
            self.fill()?;
        }
    }

    /// Marks the next `length` bytes as used.
    pub fn skip(&mut self, length: usize) {
        let skipped = &self.text[self.start..][..length];
        self.start += length;
        if self.start == self.text.len() && self.decoder.is_finished {
            // Nothing is left whose place could be asked for.
            return;
        }
        // Counting in bytes lets the compiler use its widest vectors.
        let count = |part: &[u8]| part.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
        self.line += skipped.as_bytes().chunks(128).map(|part| u64::from(count(part))).sum::<u64>();
        let last_line = skipped.rsplit('\n').next().unwrap_or_default();
        let earlier = if last_line.len() == length { self.indent } else { 0 };
        self.indent = earlier + last_line.chars().count();
    }
}

//! Turning a stream of bytes into whole lines of UTF-8 that end in LF.

use std::cell::LazyCell;
use std::io::Read;
use std::iter;

use crate::formats::Cause;
use crate::text::encoding::{Encoding, byte_lines};
use crate::text::{limits, shift_jis};

const BLOCK_BYTES: usize = 64 << 10;

/// Most files are one game, and need no more room than this.
const FIRST_BLOCK_BYTES: usize = 16 << 10;

pub(super) struct Decoder<R> {
    source: R,
    /// The encoding that the caller named.
    pub named: Option<Encoding>,
    /// The encoding of the last text that was not ASCII.
    pub found: Option<Encoding>,
    utf16: Option<encoding_rs::Decoder>,
    /// Bytes after the last line end. UTF-16 has already been converted to UTF-8.
    pending: Vec<u8>,
    is_started: bool,
    follows_carriage_return: bool,
    pub is_finished: bool,
}

impl<R: Read> Decoder<R> {
    pub fn new(source: R) -> Self {
        Decoder {
            source,
            named: None,
            found: None,
            utf16: None,
            pending: Vec::with_capacity(FIRST_BLOCK_BYTES),
            is_started: false,
            follows_carriage_return: false,
            is_finished: false,
        }
    }

    /// Adds at least one line to `text`, unless the input has ended.
    pub fn fill(&mut self, text: &mut String) -> Result<(), Cause> {
        let end = loop {
            let old = self.pending.len();
            if old > limits::GAME_BYTES {
                return Err(Cause::too_long());
            }
            let mut block = self.source.by_ref().take(BLOCK_BYTES as u64);
            self.is_finished = block.read_to_end(&mut self.pending)? < BLOCK_BYTES;
            self.transcode_utf16(old);
            self.unify_line_ends(old);
            if self.is_finished {
                break self.pending.len();
            }
            if let Some(last) = self.pending[old..].iter().rposition(|&byte| byte == b'\n') {
                break old + last + 1;
            }
        };
        let mut pending = std::mem::take(&mut self.pending);
        let lines = &pending[..end];
        self.decode(lines.strip_prefix("\u{feff}".as_bytes()).unwrap_or(lines), text);
        pending.drain(..end);
        self.pending = pending;
        Ok(())
    }

    /// If the input is UTF-16, converts the bytes from `start` on to UTF-8.
    fn transcode_utf16(&mut self, start: usize) {
        if !std::mem::replace(&mut self.is_started, true) {
            let encoding = self.named.or_else(|| Encoding::utf16_of(&self.pending));
            if let Some(wide @ (Encoding::Utf16Le | Encoding::Utf16Be)) = encoding {
                self.utf16 = Some(wide.codec().new_decoder());
                self.found = encoding;
            }
        }
        if let Some(decoder) = &mut self.utf16 {
            let wide = self.pending.split_off(start);
            let room = decoder.max_utf8_buffer_length(wide.len()).expect("a block is small");
            self.pending.resize(start + room, 0);
            let (_, _, written, _) =
                decoder.decode_to_utf8(&wide, &mut self.pending[start..], self.is_finished);
            self.pending.truncate(start + written);
        }
    }

    /// Turns CRLF and CR into LF. No multibyte character contains either byte, so this is safe
    /// before decoding.
    fn unify_line_ends(&mut self, start: usize) {
        let block = &mut self.pending[start..];
        let ends_open = block.last().map_or(self.follows_carriage_return, |&last| last == b'\r');
        let mut read = usize::from(self.follows_carriage_return && block.first() == Some(&b'\n'));
        let mut kept = 0;
        while let Some(length) = memchr::memchr(b'\r', &block[read..]) {
            block.copy_within(read..read + length, kept);
            read += length + 1 + usize::from(block.get(read + length + 1) == Some(&b'\n'));
            block[kept + length] = b'\n';
            kept += length + 1;
        }
        self.pending.drain(start + kept..start + read);
        self.follows_carriage_return = ends_open;
    }

    /// The encoding is detected again for each block, since a file can begin with a long run of
    /// ASCII, or be several files joined.
    fn decode(&mut self, bytes: &[u8], text: &mut String) {
        let named = if self.utf16.is_some() { Some(Encoding::Utf8) } else { self.named };
        if let Some(encoding) = named {
            return text.push_str(&encoding.codec().decode_without_bom_handling(bytes).0);
        }
        let exactly = |encoding: Encoding, bytes| {
            encoding.codec().decode_without_bom_handling_and_without_replacement(bytes)
        };
        if let Some(lines) = exactly(Encoding::Utf8, bytes) {
            self.found = self.found.or((!lines.is_ascii()).then_some(Encoding::Utf8));
            return text.push_str(&lines);
        }
        // Any bytes are valid Latin-1, so an earlier block in Latin-1 is no evidence for this one.
        let known = self.found.filter(|&it| it != Encoding::Latin1);
        let lines = byte_lines(bytes);
        let is_mixed = LazyCell::new(|| lines.clone().any(is_japanese_utf8));
        for encoding in known.into_iter().chain(iter::once_with(|| Encoding::likeliest(bytes))) {
            let is_decoded = match encoding {
                Encoding::ShiftJis => shift_jis::decode(bytes, text, || *is_mixed),
                _ => !*is_mixed && exactly(encoding, bytes).map(|it| text.push_str(&it)).is_some(),
            };
            if is_decoded {
                self.found = Some(encoding);
                return;
            }
        }
        let not_utf8 = lines.clone().filter(|line| str::from_utf8(line).is_err());
        let encoding = Encoding::likeliest(&not_utf8.collect::<Vec<_>>().concat());
        for line in lines {
            let lossy = || encoding.codec().decode_without_bom_handling(line).0;
            text.push_str(&exactly(Encoding::Utf8, line).unwrap_or_else(lossy));
        }
        self.found = Some(encoding);
    }
}

/// Text in another encoding is hardly ever valid UTF-8 for a kana or a kanji.
fn is_japanese_utf8(line: &[u8]) -> bool {
    line.iter().find(|byte| !byte.is_ascii()).is_some_and(|&lead| lead >= 0xe0)
        && str::from_utf8(line).is_ok()
}

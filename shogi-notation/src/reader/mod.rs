//! Reading games one by one from a stream of bytes, whatever its encoding and format.

mod buffer;
mod decode;
mod detect;
mod unparsed;

use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;
use std::str::FromStr;
use std::sync::Arc;

use shogi_variants::{AnyPosition, Variant};

use self::buffer::Buffer;
use self::detect::begins_record;
use self::unparsed::Context;
pub use self::unparsed::Unparsed;
use crate::formats::{Cause, Fault, Format, ReadError, Splitter, csa, forum, jkf, kif, psn, usi};
use crate::record::Record;
use crate::text::encoding::Encoding;
use crate::text::limits;
use crate::text::scan::{lines, offset_in};

/// Reads every game in `source`, whatever its encoding and format.
///
/// It keeps one game in memory at a time, and needs no `BufReader`. A bad game is an `Err`, after
/// which reading goes on. Input with no game in it is one `Err`, so there is always a first item.
///
/// ```
/// let file = "position startpos moves 7g7f\nposition startpos moves 7g7e\n";
/// let mut games = shogi_notation::read(file.as_bytes());
/// assert_eq!(games.next().unwrap()?.moves().count(), 1);
/// let error = games.next().unwrap().unwrap_err();
/// assert_eq!(error.to_string(), "line 2, column 25: the pawn on 7g does not move to 7e");
/// # Ok::<(), shogi_notation::ReadError>(())
/// ```
pub fn read<R: Read>(source: R) -> Reader<R> {
    Reader {
        buffer: Buffer::new(source),
        post: forum::PostSplitter::default(),
        named: None,
        detected: None,
        variant: None,
        state: State::NoGameYet,
    }
}

/// The games of a file, as an iterator. [`read`] makes one.
pub struct Reader<R> {
    buffer: Buffer<R>,
    post: forum::PostSplitter,
    named: Option<Format>,
    detected: Option<Format>,
    variant: Option<Arc<AnyPosition>>,
    state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    NoGameYet,
    Reading,
    Done,
}

/// The part of the buffer's unused text that becomes the reader's next item.
#[derive(Clone, Copy)]
struct Chunk {
    length: usize,
    /// Whether it is in another format than the file, and so is an error.
    is_foreign: bool,
}

impl<R: Read> Reader<R> {
    /// Reads the input as `format` instead of detecting the format.
    #[must_use]
    pub fn with_format(self, format: Format) -> Self {
        Reader { named: Some(format), ..self }
    }

    /// Decodes the input as `encoding` instead of detecting the encoding.
    #[must_use]
    pub fn with_encoding(mut self, encoding: Encoding) -> Self {
        self.buffer.decoder.named = Some(encoding);
        self
    }

    /// Uses the rules of `variant` for USI lines, PSN, PGN and forum posts that name this variant
    /// or none. This is the way to read a variant of your own.
    #[must_use]
    pub fn with_variant(self, variant: Variant) -> Self {
        Reader { variant: Some(Arc::new(variant.start())), ..self }
    }

    /// The encoding that was named or detected. It is `None` while the text has been all ASCII.
    pub fn encoding(&self) -> Option<Encoding> {
        self.buffer.decoder.named.or(self.buffer.decoder.found)
    }

    /// Splits the input into games without parsing them, so that other threads can
    /// [parse](Unparsed::parse) them.
    pub fn unparsed(mut self) -> impl Iterator<Item = Result<Unparsed, ReadError>> {
        std::iter::from_fn(move || {
            self.next_with(|context, text| Ok(Unparsed { context, text: text.to_owned() }))
        })
    }

    fn next_with<T>(
        &mut self,
        make: impl FnOnce(Context, &str) -> Result<T, ReadError>,
    ) -> Option<Result<T, ReadError>> {
        let found = match self.state {
            State::Done => return None,
            _ => self.next_game(),
        };
        match (found, std::mem::replace(&mut self.state, State::Done)) {
            (Ok(Some((format, Chunk { length, is_foreign }))), _) => {
                self.state = State::Reading;
                let variant = self.variant.clone();
                let (line, indent) = (self.buffer.line, self.buffer.indent);
                let context =
                    Context { format, is_named: self.named.is_some(), line, indent, variant };
                let text = &self.buffer.unused()[..length];
                let made = if is_foreign {
                    Err(Fault::new(text, Cause::OtherFormat).placed_in(text, line))
                } else {
                    make(context, text)
                };
                self.buffer.skip(length);
                Some(made)
            }
            (Ok(None), State::NoGameYet) => Some(Err(Cause::NoRecord.into())),
            (Ok(None), _) => None,
            (Err(cause @ Cause::PastLimit { .. }), _) => {
                let text = self.buffer.unused();
                Some(Err(Fault::new(&text[..0], cause).placed_in(text, self.buffer.line)))
            }
            (Err(cause), _) => Some(Err(cause.into())),
        }
    }

    /// Moves the buffer to the next game, and returns the file's format and the game's extent.
    fn next_game(&mut self) -> Result<Option<(Format, Chunk)>, Cause> {
        let Some(format) = self.format()? else { return Ok(None) };
        let chunk = match format {
            Format::Usi | Format::Usen | Format::Lishogi => self.split::<usi::Split>(),
            Format::Psn | Format::Pgn => self.split::<psn::Split>(),
            Format::Csa | Format::Csa22 => self.split::<csa::Split>(),
            Format::Jkf => self.split::<jkf::Split>(),
            Format::Forum => self.split_post(),
            _ => self.split::<kif::Split>(),
        };
        Ok(chunk?.map(|chunk| (format, chunk)))
    }

    fn format(&mut self) -> Result<Option<Format>, Cause> {
        while self.named.or(self.detected).is_none() {
            if self.buffer.is_finished() || self.buffer.unused().len() > limits::PREAMBLE_BYTES {
                break;
            }
            self.buffer.fill()?;
            self.detected = detect::detect(self.buffer.unused());
        }
        Ok(self.named.or(self.detected))
    }

    fn split<S: Splitter>(&mut self) -> Result<Option<Chunk>, Cause> {
        let mut skipped = 0;
        loop {
            let mut splitter = S::default();
            let length =
                self.buffer.measure(&mut splitter, limits::GAME_BYTES.saturating_sub(skipped))?;
            if splitter.has_game() || length == 0 {
                return Ok((length > 0).then_some(Chunk { length, is_foreign: false }));
            }
            // Above the first game, a line of another format is taken for a quotation in a mail.
            let text = &self.buffer.unused()[..length];
            let foreign = || lines(text).find(|line| begins_record(line));
            if let Some(line) = (self.state == State::Reading).then(foreign).flatten() {
                let prose = offset_in(text, line);
                self.buffer.skip(prose);
                return Ok(Some(Chunk { length: length - prose, is_foreign: true }));
            }
            self.buffer.skip(length);
            skipped += length;
        }
    }

    /// Forum blocks need not end with their lines, so they are split from a large stretch of text.
    fn split_post(&mut self) -> Result<Option<Chunk>, Cause> {
        while !self.buffer.is_finished() && !self.post.has_enough(self.buffer.unused()) {
            let length = self.buffer.unused().len();
            if length > limits::GAME_BYTES {
                return Err(Cause::too_long());
            }
            while !self.buffer.is_finished()
                && self.buffer.unused().len() < length + forum::MAX_BYTES
            {
                self.buffer.fill()?;
            }
        }
        let Some(game) = self.post.next_game(self.buffer.unused()) else { return Ok(None) };
        self.buffer.skip(game.start);
        Ok(Some(Chunk { length: game.len(), is_foreign: false }))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_with(|context, text| context.parse(text))
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("line", &self.buffer.line).finish_non_exhaustive()
    }
}

impl FromStr for Record {
    type Err = ReadError;

    /// Reads the one game in `text`, whatever its format.
    fn from_str(text: &str) -> Result<Record, ReadError> {
        let mut games = read(text.as_bytes()).with_encoding(Encoding::Utf8);
        let record = games.next().ok_or(Cause::NoRecord)??;
        games.next().map_or(Ok(record), |_| Err(Cause::SeveralGames.into()))
    }
}

//! Reading games one by one from a stream of bytes, whatever its encoding and format.

mod decode;
mod detect;

use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;
use std::str::FromStr;
use std::sync::Arc;

use shogi_variants::{AnyPosition, Variant};

use self::decode::Decoder;
use self::detect::begins_record;
use crate::formats::{
    Cause, Fault, Format, LOOKAHEAD_BYTES, ReadError, Splitter, csa, forum, jkf, kif, psn, usi,
};
use crate::record::Record;
use crate::text::encoding::Encoding;
use crate::text::limits;
use crate::text::scan::{first_line, lines, offset_in};

/// Reads every game in `source`, whatever its encoding and format.
///
/// It holds one game at a time, and needs no `BufReader`. A game with a fault is an `Err`, after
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
        decoder: Decoder::new(source),
        text: String::new(),
        start: 0,
        line: 1,
        indent: 0,
        post: None,
        named: None,
        detected: None,
        variant: None,
        state: State::NoGameYet,
    }
}

/// The games of a file, as an iterator. [`read`] makes one.
pub struct Reader<R> {
    decoder: Decoder<R>,
    /// Whole lines, of which those before `start` are done with.
    text: String,
    start: usize,
    /// The number of the line at `start`.
    line: u64,
    /// How many characters of that line come before `start`.
    indent: usize,
    /// Set once a forum post is wholly in `text`.
    post: Option<forum::Cutter>,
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

/// The text from a reader's `start` on that makes its next item.
#[derive(Clone, Copy)]
struct Stretch {
    length: usize,
    /// Whether it is in another format than the file, and so is an error.
    is_foreign: bool,
}

impl<R: Read> Reader<R> {
    /// Reads the input as `format`, in place of detecting one.
    #[must_use]
    pub fn with_format(self, format: Format) -> Self {
        Reader { named: Some(format), ..self }
    }

    /// Decodes the input as `encoding`, in place of detecting one.
    #[must_use]
    pub fn with_encoding(mut self, encoding: Encoding) -> Self {
        self.decoder.named = Some(encoding);
        self
    }

    /// Plays USI lines, PSN, PGN and posts by the rules of `variant` when they name no variant, or
    /// name it. This is the way to read a variant of your own.
    #[must_use]
    pub fn with_variant(self, variant: Variant) -> Self {
        Reader { variant: Some(Arc::new(variant.start())), ..self }
    }

    /// The encoding, once it is named or the text has had more than ASCII.
    pub fn encoding(&self) -> Option<Encoding> {
        self.decoder.named.or(self.decoder.found)
    }

    /// Only cuts the input into games, so that other threads can [parse](Unparsed::parse) them.
    pub fn unparsed(mut self) -> impl Iterator<Item = Result<Unparsed, ReadError>> {
        std::iter::from_fn(move || {
            self.next_with(|source, text| Ok(Unparsed { source, text: text.to_owned() }))
        })
    }

    fn next_with<T>(
        &mut self,
        make: impl FnOnce(Source, &str) -> Result<T, ReadError>,
    ) -> Option<Result<T, ReadError>> {
        let found = match self.state {
            State::Done => return None,
            _ => self.next_game(),
        };
        match (found, std::mem::replace(&mut self.state, State::Done)) {
            (Ok(Some((format, Stretch { length, is_foreign }))), _) => {
                self.state = State::Reading;
                let variant = self.variant.clone();
                let (line, indent) = (self.line, self.indent);
                let source =
                    Source { format, is_named: self.named.is_some(), line, indent, variant };
                let text = &self.text[self.start..][..length];
                let made = if is_foreign {
                    Err(Fault::new(text, Cause::OtherFormat).placed_in(text, line))
                } else {
                    make(source, text)
                };
                self.skip(length);
                Some(made)
            }
            (Ok(None), State::NoGameYet) => Some(Err(Cause::NoRecord.into())),
            (Ok(None), _) => None,
            (Err(cause @ Cause::PastLimit { .. }), _) => {
                let text = &self.text[self.start..];
                Some(Err(Fault::new(&text[..0], cause).placed_in(text, self.line)))
            }
            (Err(cause), _) => Some(Err(cause.into())),
        }
    }

    /// The format of the file, and the game that `start` is left at.
    fn next_game(&mut self) -> Result<Option<(Format, Stretch)>, Cause> {
        let Some(format) = self.format()? else { return Ok(None) };
        let stretch = match format {
            Format::Usi => self.split::<usi::Split>(),
            Format::Psn | Format::Pgn => self.split::<psn::Split>(),
            Format::Csa => self.split::<csa::Split>(),
            Format::Jkf => self.split::<jkf::Split>(),
            Format::Forum => self.split_post(),
            _ => self.split::<kif::Split>(),
        };
        Ok(stretch?.map(|stretch| (format, stretch)))
    }

    fn format(&mut self) -> Result<Option<Format>, Cause> {
        while self.named.or(self.detected).is_none() {
            if self.decoder.is_finished || self.text.len() > limits::PREAMBLE_BYTES {
                break;
            }
            self.decoder.fill(&mut self.text)?;
            self.detected = detect::detect(&self.text);
        }
        Ok(self.named.or(self.detected))
    }

    fn split<S: Splitter>(&mut self) -> Result<Option<Stretch>, Cause> {
        let mut skipped = 0;
        loop {
            let mut splitter = S::default();
            let length = self.cut(&mut splitter, limits::GAME_BYTES.saturating_sub(skipped))?;
            if splitter.has_game() || length == 0 {
                return Ok((length > 0).then_some(Stretch { length, is_foreign: false }));
            }
            // Only above the first game is such a line taken for a quotation in a mail.
            let text = &self.text[self.start..][..length];
            let foreign = lines(text).find(|line| begins_record(line));
            if let Some(line) = foreign.filter(|_| self.state == State::Reading) {
                let prose = offset_in(text, line);
                self.skip(prose);
                return Ok(Some(Stretch { length: length - prose, is_foreign: true }));
            }
            self.skip(length);
            skipped += length;
        }
    }

    /// A post is read whole, since what counts as a game depends on all of it.
    fn split_post(&mut self) -> Result<Option<Stretch>, Cause> {
        while !self.decoder.is_finished {
            if self.text.len() > limits::GAME_BYTES {
                return Err(Cause::too_long());
            }
            self.decoder.fill(&mut self.text)?;
        }
        let cutter = *self.post.get_or_insert_with(|| forum::Cutter::new(&self.text));
        let Some(game) = cutter.next_game(&self.text[self.start..]) else { return Ok(None) };
        self.skip(game.start);
        Ok(Some(Stretch { length: game.len(), is_foreign: false }))
    }

    fn cut(&mut self, splitter: &mut impl Splitter, limit: usize) -> Result<usize, Cause> {
        let mut offset = 0;
        loop {
            let text = &self.text[self.start..];
            let reserve = if self.decoder.is_finished { 0 } else { LOOKAHEAD_BYTES };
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
            if end.is_some() || self.decoder.is_finished {
                return Ok(end.unwrap_or(offset));
            }
            self.text.drain(..std::mem::take(&mut self.start));
            self.decoder.fill(&mut self.text)?;
        }
    }

    fn skip(&mut self, length: usize) {
        let skipped = &self.text.as_bytes()[self.start..][..length];
        // Counting in bytes lets the compiler use its widest vectors.
        let count = |part: &[u8]| part.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
        self.line += skipped.chunks(128).map(|part| u64::from(count(part))).sum::<u64>();
        let last_line = self.text[self.start..][..length].rsplit('\n').next().unwrap_or_default();
        let earlier = if last_line.len() == length { self.indent } else { 0 };
        self.indent = earlier + last_line.chars().count();
        self.start += length;
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_with(|source, text| source.parse(text))
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("line", &self.line).finish_non_exhaustive()
    }
}

/// One game's text, cut from its file by [`Reader::unparsed`].
#[derive(Clone, Debug)]
pub struct Unparsed {
    source: Source,
    text: String,
}

impl Unparsed {
    /// The decoded text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The format that was named or detected. The kinds of KIF and KI2 are all detected as
    /// [`Format::Kif`], and PGN as [`Format::Psn`].
    pub fn format(&self) -> Format {
        self.source.format
    }

    /// Reads and replays the game.
    ///
    /// # Errors
    ///
    /// The first fault, with its place in the file.
    pub fn parse(&self) -> Result<Record, ReadError> {
        self.source.parse(&self.text)
    }
}

/// What parsing a game needs to know about its file.
#[derive(Clone, Debug)]
struct Source {
    format: Format,
    is_named: bool,
    line: u64,
    indent: usize,
    variant: Option<Arc<AnyPosition>>,
}

impl Source {
    fn parse(&self, text: &str) -> Result<Record, ReadError> {
        let variant = self.variant.as_deref();
        let parsed = match self.format {
            Format::Usi => usi::read(text, variant),
            Format::Psn | Format::Pgn => {
                psn::read(text, self.is_named.then_some(self.format), variant)
            }
            Format::Csa => csa::read(text, begins_record),
            Format::Jkf => jkf::read(text),
            Format::Forum => forum::read(text, variant),
            _ => kif::read(text, begins_record),
        };
        parsed.map_err(|fault| fault.placed_in(text, self.line).indented(self.line, self.indent))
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

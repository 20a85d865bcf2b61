//! Writing records, and reporting what the format could not keep.

mod shift_jis;

use std::{fmt, io};

use shogi_core::Rules;

pub use crate::formats::WriteError;
use crate::formats::{Draft, Format, Loss, csa, forum, jkf, kif, psn, usi};
use crate::record::Record;
use crate::text::encoding::Encoding;

/// One game in one format, as [`Record::write`] made it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written {
    format: Format,
    text: String,
    /// The text in Shift_JIS, for the formats that are not UTF-8.
    encoded: Option<Vec<u8>>,
    losses: Vec<Loss>,
}

impl Written {
    /// The text, before it is encoded. It keeps the characters that the encoding lacks.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// A whole file, in the format's [encoding](Format::encoding).
    pub fn bytes(&self) -> &[u8] {
        self.encoded.as_deref().unwrap_or(self.text.as_bytes())
    }

    /// What the record holds that could not be written.
    pub fn losses(&self) -> &[Loss] {
        &self.losses
    }
}

impl Record {
    /// The game in `format`, with what the format could not keep.
    ///
    /// If the main line stops at a foul or a mate and states no ending, that ending is written too.
    ///
    /// # Errors
    ///
    /// If the format cannot hold the variant at all, or the game is too long for it.
    pub fn write(&self, format: Format) -> Result<Written, WriteError> {
        let Draft { text, mut losses } = self.draft(format)?;
        if text.contains(char::REPLACEMENT_CHARACTER) {
            losses.add(Loss::Undecodable);
        }
        let encoded = (format.encoding() == Encoding::ShiftJis)
            .then(|| shift_jis::encode(&text, &mut losses));
        Ok(Written { format, text, encoded, losses: losses.list })
    }

    /// The game in `format`, for showing. To save it, and to learn what is lost, use
    /// [`write`](Record::write). If writing fails, the error's message is shown.
    pub fn display(&self, format: Format) -> impl fmt::Display {
        fmt::from_fn(move |f| match self.draft(format) {
            Ok(draft) => f.write_str(draft.text.strip_suffix('\n').unwrap_or(&draft.text)),
            Err(why) => write!(f, "{why}"),
        })
    }

    fn draft(&self, format: Format) -> Result<Draft, WriteError> {
        if !matches!(format, Format::Usi | Format::Bod)
            && let Some(record) = self.with_implied_ending()
        {
            return record.draft(format);
        }
        let mut out = Draft::default();
        match format {
            Format::Usi => usi::write(self, &mut out),
            _ if format != Format::Pgn && self.start().is_chess_family() => {
                return Err(WriteError::variant(self, format));
            }
            Format::Psn | Format::Pgn => psn::write(self, format, &mut out),
            Format::Forum => forum::write(self, &mut out)?,
            Format::Usen => usi::usen::write(self, &mut out)?,
            Format::Lishogi => usi::write_link(self, &mut out)?,
            Format::Csa | Format::Csa22 => csa::write(self, format, &mut out)?,
            Format::Jkf => jkf::write(self, &mut out)?,
            _ => kif::write(self, format, &mut out)?,
        }
        if out.text.contains('\0') {
            out.text = out.text.replace('\0', " ");
            out.losses.add(Loss::Nuls);
        }
        Ok(out)
    }
}

/// Writes games one after another to a stream, with the format's separator between them.
///
/// ```
/// use shogi_notation::{Format, Writer};
///
/// let mut writer = Writer::new(Vec::new(), Format::Usi);
/// writer.write(&"1. P-7f P-3d".parse()?)?;
/// let losses = writer.write(&"1. P-2f {Static rook}".parse()?)?;
/// assert_eq!(losses[0].to_string(), "dropped the comments");
/// assert_eq!(writer.into_inner(), b"position startpos moves 7g7f 3c3d\nposition startpos moves 2g2f\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Writer<W> {
    out: W,
    format: Format,
    has_game: bool,
}

impl<W: io::Write> Writer<W> {
    /// A writer of `format` to `out`.
    pub fn new(out: W, format: Format) -> Self {
        Writer { out, format, has_game: false }
    }

    /// Writes `record`, and returns what the format could not keep.
    ///
    /// # Errors
    ///
    /// As [`Record::write`] and [`append`](Writer::append).
    pub fn write(&mut self, record: &Record) -> Result<Vec<Loss>, WriteError> {
        let written = record.write(self.format)?;
        self.append(&written)?;
        Ok(written.losses)
    }

    /// Adds a game that is already written, perhaps by another thread.
    ///
    /// # Errors
    ///
    /// If the stream fails, the game is in another format, or it is the second in a format that
    /// does not [hold many](Format::holds_many_games).
    pub fn append(&mut self, written: &Written) -> Result<(), WriteError> {
        let format = self.format;
        if written.format != format {
            return Err(WriteError::OtherFormat { expected: format, found: written.format });
        }
        let (separator, repeated) = match format {
            _ if !self.has_game => ("", 0),
            Format::Usi | Format::Usen | Format::Lishogi => ("", 0),
            Format::Psn | Format::Pgn | Format::Forum => ("\n", 0),
            Format::Csa => ("/\n", csa::FIRST_LINES.len()),
            Format::Csa22 => ("/\n", 0),
            _ => return Err(WriteError::OneGameAFile { format }),
        };
        self.has_game = true;
        self.out.write_all(separator.as_bytes())?;
        Ok(self.out.write_all(&written.bytes()[repeated..])?)
    }

    /// Returns the stream without flushing it.
    pub fn into_inner(self) -> W {
        self.out
    }
}

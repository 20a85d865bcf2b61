//! Writes games one after another, to standard output or to one file.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::path::{Path, PathBuf};

use shogi_notation::{Encoding, Format, WriteError, Writer, Written};

use super::encode::Content;
use crate::failure::Failure;
use crate::file_format::FileFormat;
use crate::language::localized;
use crate::output::AtomicFile;
use crate::report;

pub enum Stream {
    Records(Writer<Destination>),
    /// Training data, or a terminal's UTF-8 in place of Shift_JIS, which it would garble.
    Plain(Destination),
}

pub enum Destination {
    Stdout(BufWriter<Stdout>),
    File(AtomicFile, PathBuf),
}

impl Stream {
    /// No `path` means standard output.
    pub(super) fn create(path: Option<&Path>, format: FileFormat) -> Result<Stream, Failure> {
        let destination = match path {
            Some(path) => Destination::File(AtomicFile::create(path)?, path.into()),
            None => Destination::Stdout(BufWriter::new(io::stdout())),
        };
        let is_terminal = path.is_none() && io::stdout().is_terminal();
        Ok(match format {
            FileFormat::Record(format) if format.encoding() == Encoding::Utf8 || !is_terminal => {
                Stream::Records(Writer::new(destination, format))
            }
            _ => Stream::Plain(destination),
        })
    }

    pub fn starting_with(
        first: &Written,
        path: Option<&Path>,
        format: Format,
    ) -> Result<Stream, Failure> {
        Stream::with_content(&Content::Record(first.clone()), path, format.into())
    }

    pub(super) fn with_content(
        first: &Content,
        path: Option<&Path>,
        format: FileFormat,
    ) -> Result<Stream, Failure> {
        let mut stream = Stream::create(path, format)?;
        stream.append(first)?;
        Ok(stream)
    }

    pub(super) fn append(&mut self, content: &Content) -> Result<(), Failure> {
        match (self, content) {
            (Stream::Plain(out), Content::Training(bytes)) => Ok(out.write_all(bytes)?),
            (Stream::Plain(out), Content::Record(game)) => {
                Ok(out.write_all(game.text().as_bytes())?)
            }
            (Stream::Records(writer), Content::Record(game)) => {
                writer.append(game).map_err(|why| match why {
                    WriteError::Io(why) => why.into(),
                    why => Failure::input(localized(&why)),
                })
            }
            (Stream::Records(_), Content::Training(_)) => unreachable!("a run has one format"),
        }
    }

    pub fn finish(self) -> Result<(), Failure> {
        self.into_destination().finish()
    }

    /// Ends the stream after some games failed. A new file is created with the other games, but an
    /// existing file is not replaced.
    pub fn finish_incomplete(self) -> Result<(), Failure> {
        let destination = self.into_destination();
        if let Destination::File(_, path) = &destination
            && path.metadata().is_ok_and(|old| old.is_file() && old.len() > 0)
        {
            let path = path.display();
            report::warning(format_args!("{path} was not replaced, because of the errors"));
            return Ok(());
        }
        destination.finish()
    }

    fn into_destination(self) -> Destination {
        match self {
            Stream::Records(writer) => writer.into_inner(),
            Stream::Plain(destination) => destination,
        }
    }
}

impl Destination {
    fn finish(self) -> Result<(), Failure> {
        match self {
            Destination::Stdout(mut out) => Ok(out.flush()?),
            Destination::File(file, _) => file.commit(),
        }
    }

    fn out(&mut self) -> &mut dyn Write {
        match self {
            Destination::Stdout(out) => out,
            Destination::File(file, _) => file,
        }
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out().flush()
    }
}

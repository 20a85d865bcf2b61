//! Writes games one after another, to standard output or to one file.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::path::{Path, PathBuf};

use shogi_notation::{Encoding, Format, WriteError, Writer, Written};

use crate::failure::Failure;
use crate::output::AtomicFile;
use crate::report;

pub enum Stream {
    Stdout(Writer<BufWriter<Stdout>>),
    /// A terminal would garble Shift_JIS, so it gets UTF-8.
    Terminal,
    File(Writer<AtomicFile>, PathBuf),
}

impl Stream {
    /// No `path` means standard output.
    pub fn starting_with(
        first: &Written,
        path: Option<&Path>,
        format: Format,
    ) -> Result<Stream, Failure> {
        let mut stream = match path {
            Some(path) => Stream::File(Writer::new(AtomicFile::create(path)?, format), path.into()),
            None if format.encoding() != Encoding::Utf8 && io::stdout().is_terminal() => {
                Stream::Terminal
            }
            None => Stream::Stdout(Writer::new(BufWriter::new(io::stdout()), format)),
        };
        stream.append(first)?;
        Ok(stream)
    }

    pub fn append(&mut self, written: &Written) -> Result<(), Failure> {
        let appended = match self {
            Stream::Stdout(writer) => writer.append(written),
            Stream::Terminal => return Ok(io::stdout().write_all(written.text().as_bytes())?),
            Stream::File(writer, _) => writer.append(written),
        };
        appended.map_err(|why| match why {
            WriteError::Io(why) => why.into(),
            why => Failure::input(why),
        })
    }

    pub fn finish(self) -> Result<(), Failure> {
        match self {
            Stream::Stdout(writer) => Ok(writer.into_inner().flush()?),
            Stream::Terminal => Ok(io::stdout().flush()?),
            Stream::File(writer, _) => writer.into_inner().commit(),
        }
    }

    /// Ends the stream after some games failed. A new file is created with the other games, but an
    /// existing file is not replaced.
    pub fn finish_incomplete(self) -> Result<(), Failure> {
        if let Stream::File(_, path) = &self
            && path.metadata().is_ok_and(|old| old.is_file() && old.len() > 0)
        {
            let path = path.display();
            report::warning(format_args!("{path} was not replaced, because of the errors"));
            return Ok(());
        }
        self.finish()
    }
}

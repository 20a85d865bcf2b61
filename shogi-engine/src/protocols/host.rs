//! What a protocol session needs from the program around it.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};

use shogi_core::Language;

use crate::SearchError;

/// The outside world of a session: [`Stdio`](crate::usi::Stdio), or a closure that takes each line.
pub trait Host: Send + Sync + 'static {
    /// Delivers one line to the GUI at once. `line` has no line end. Two threads call this.
    fn send(&self, line: &str);

    /// Opens a file that an option names: a book, a network, or the definition of a variant.
    ///
    /// # Errors
    ///
    /// If it cannot be opened. By default no file can.
    fn open(&self, _path: &str) -> io::Result<Box<dyn Read>> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Opens a book as a real file, so that a large one can be searched on disk. If this gives
    /// `None`, as it does by default, the book is read whole through [`open`](Host::open).
    fn open_file(&self, _path: &str) -> Option<File> {
        None
    }

    /// The language of the error messages that the session sends. By default it is English.
    fn language(&self) -> Language {
        Language::English
    }

    /// The seed for a new game, unless the option `Seed` is set. By default it is always the same.
    fn seed(&self) -> u64 {
        0
    }
}

impl<F: Fn(&str) + Send + Sync + 'static> Host for F {
    fn send(&self, line: &str) {
        self(line);
    }
}

/// Opens the file at `path` and parses it.
pub(super) fn read_file<T, E: Display>(
    host: &dyn Host,
    path: &str,
    parse: impl FnOnce(Box<dyn Read>) -> Result<T, E>,
) -> Result<T, SearchError> {
    let file = host.open(path).map_err(|why| SearchError::file(path, why))?;
    parse(file).map_err(|why| SearchError::file(path, why))
}

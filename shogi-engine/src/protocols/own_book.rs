//! The book that the option `BookFile` names. A large one stays on disk.

use std::fs::File;

use shogi_core::{Localize, Position};

use super::Host;
use crate::SearchError;
use crate::book::{Book, BookError, BookFile, Format, Loader};

#[derive(Default)]
pub(super) struct OwnBook {
    /// Empty for the built-in book.
    path: String,
    /// `None` until it is first needed.
    source: Option<Source>,
}

enum Source {
    Memory(Book),
    Disk(BookFile<File>),
}

impl OwnBook {
    pub fn set_path(&mut self, path: String) {
        if path != self.path {
            *self = OwnBook { path, source: None };
        }
    }

    /// A file that cannot be read leaves the book empty, so that it is reported only once.
    pub fn load(&mut self, host: &dyn Host) -> Result<(), SearchError> {
        if self.source.is_none() {
            self.source = Some(Source::Memory(Book::new()));
            self.source = Some(self.open(host)?);
        }
        Ok(())
    }

    fn open(&self, host: &dyn Host) -> Result<Source, SearchError> {
        if self.path.is_empty() {
            return Ok(Source::Memory(Book::built_in()));
        }
        let mut loader = Loader::new().with_format_hint(Format::from_path(&self.path));
        let opened = match host.open_file(&self.path) {
            Some(file) => loader.open(file).map(Source::Disk),
            None => {
                let reader =
                    host.open(&self.path).map_err(|why| SearchError::file(&self.path, why))?;
                loader.load(reader).map(Source::Memory)
            }
        };
        opened.map_err(|why| failure(host, &self.path, &why))
    }

    /// A book that has this one's moves for `position`.
    pub fn excerpt(&mut self, host: &dyn Host, position: &Position) -> Result<Book, SearchError> {
        self.load(host)?;
        match &mut self.source {
            Some(Source::Memory(book)) => Ok(book.clone()),
            Some(Source::Disk(file)) => {
                file.excerpt(position).map_err(|why| failure(host, &self.path, &why))
            }
            None => Ok(Book::new()),
        }
    }
}

fn failure(host: &dyn Host, path: &str, why: &BookError) -> SearchError {
    SearchError::file(path, why.display(host.language()))
}

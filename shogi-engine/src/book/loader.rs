//! Reading a book of any format into memory.

use std::io::{BufReader, Read};

use super::builder::Builder;
use super::format::HEAD_BYTES;
use super::{Book, BookError, Cause, Format, Loss, MemoryLimit, apery, text, ybb};

/// The settings for reading books of any [`Format`]: into memory with [`load`](Loader::load), or
/// for a search on disk with [`open`](Loader::open).
///
/// ```
/// use shogi_engine::book::{Book, Loader};
///
/// let mut file = Vec::new();
/// Book::built_in().write_ybb(&mut file)?;
/// let book = Loader::new().skipping(|why| eprintln!("{why}")).load(&file[..])?;
/// assert_eq!(book.len(), Book::built_in().len());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Loader<F = fn(BookError)> {
    pub(super) hint: Option<Format>,
    memory: MemoryLimit,
    on_skip: Option<F>,
}

impl Loader {
    /// A loader that detects the format, stops at the first fault, and has the default memory limit.
    pub fn new() -> Loader {
        Loader { hint: None, memory: MemoryLimit::default(), on_skip: None }
    }
}

impl Default for Loader {
    fn default() -> Loader {
        Loader::new()
    }
}

impl<F: FnMut(BookError)> Loader<F> {
    /// Gives the format that the file's name suggests. It is used unless the content is plainly in
    /// one of YaneuraOu's formats, and makes the error for a damaged file fit its format.
    #[must_use]
    pub fn with_format_hint(self, hint: impl Into<Option<Format>>) -> Loader<F> {
        Loader { hint: hint.into(), ..self }
    }

    /// Sets how much memory a book may take.
    #[must_use]
    pub fn with_memory_limit(self, memory: MemoryLimit) -> Loader<F> {
        Loader { memory, ..self }
    }

    /// Hands each bad line, move or position to `skipped` and goes on, up to 1,000 times a file.
    /// [Unreachable](Cause::Unreachable) moves are reported in the same way.
    pub fn skipping<G: FnMut(BookError)>(self, skipped: G) -> Loader<G> {
        Loader { hint: self.hint, memory: self.memory, on_skip: Some(skipped) }
    }

    /// Reads a whole book into memory.
    ///
    /// An Apery book holds no positions, so they are found by playing moves from the usual start and
    /// from each handicap. [`open`](Loader::open) has no such restriction.
    ///
    /// # Errors
    ///
    /// If the reader fails, the book has a fault that is not skipped, or it does not fit in memory.
    pub fn load(&mut self, reader: impl Read) -> Result<Book, BookError> {
        let mut book = Book::new();
        self.load_into(&mut book, reader)?;
        Ok(book)
    }

    /// Merges a file into `book`. A move that both have gets the sum of the counts and the score of
    /// the deeper search. It returns what the file has that a book does not keep, such as comments.
    ///
    /// # Errors
    ///
    /// As [`load`](Loader::load). The book then has the moves that came before the fault.
    pub fn load_into(
        &mut self,
        book: &mut Book,
        mut reader: impl Read,
    ) -> Result<Vec<Loss>, BookError> {
        let head = read_head(&mut reader)?;
        let format = Format::detect(&head, self.hint);
        let (reader, mut builder) = (head.as_slice().chain(reader), self.builder(book));
        match format {
            Format::Db => text::load(reader, &mut builder),
            Format::Ybb => ybb::load(BufReader::new(reader), &mut builder),
            Format::Apery => apery::load(BufReader::new(reader), &mut builder),
            #[cfg(feature = "sbk")]
            Format::Sbk => super::sbk::load(BufReader::new(reader), &mut builder),
            #[cfg(not(feature = "sbk"))]
            Format::Sbk => Err(Cause::SbkDisabled.anywhere()),
        }?;
        Ok(builder.into_losses())
    }

    pub(super) fn builder<'a>(&'a mut self, book: &'a mut Book) -> Builder<'a> {
        let on_skip = self.on_skip.as_mut().map(|on_skip| on_skip as &mut dyn FnMut(BookError));
        Builder::new(book, self.memory.clone(), on_skip)
    }
}

pub(super) fn read_head(reader: impl Read) -> Result<Vec<u8>, BookError> {
    let mut head = Vec::new();
    reader.take(HEAD_BYTES).read_to_end(&mut head).map_err(|why| Cause::Io(why).anywhere())?;
    Ok(head)
}

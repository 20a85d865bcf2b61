//! Searching a book on disk.

use std::fmt;
use std::io::{Read, Seek, SeekFrom};

use shogi_core::{Move, Position, Rules};

use super::loader::read_head;
use super::{Book, BookError, Cause, Entry, Format, Loader, apery, sorted_text, ybb};

/// A file of up to this size is read whole, which is quick and finds every fault in it.
const SMALL_FILE_BYTES: u64 = 256 << 10;

/// A book that is searched on disk, so that its size costs neither time nor memory.
///
/// That works for `.ybb` and Apery books, and for a `.db` that is sorted, as YaneuraOu and
/// [`Book`] write it. Any other book is read into memory when it is opened. The order of a file
/// over 8 MB is only checked in 32 places.
///
/// ```
/// use std::io::Cursor;
/// use shogi_core::Position;
/// use shogi_engine::book::{Book, BookFile};
///
/// let file = Cursor::new(Book::built_in().to_string()); // or a `File`
/// let mut book = BookFile::open(file)?;
/// assert_eq!(book.entries(&Position::new())?, Book::built_in().entries(&Position::new()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct BookFile<R, F = fn(BookError)> {
    reader: R,
    loader: Loader<F>,
    source: Source,
}

#[derive(Debug)]
enum Source {
    Memory(Book),
    Text { len: u64 },
    Ybb(ybb::Header),
    Apery { len: u64 },
}

impl<F: FnMut(BookError)> Loader<F> {
    /// Opens a book for a search on disk. The reader needs no buffer.
    ///
    /// # Errors
    ///
    /// If the reader fails, or the file is not a book. A book that must be read into memory can
    /// also fail as in [`load`](Loader::load).
    pub fn open<R: Read + Seek>(mut self, mut reader: R) -> Result<BookFile<R, F>, BookError> {
        let failed = |why| Cause::Io(why).anywhere();
        let len = reader.seek(SeekFrom::End(0)).map_err(failed)?;
        reader.rewind().map_err(failed)?;
        let head = read_head(&mut reader)?;
        let on_disk = match Format::detect(&head, self.hint) {
            Format::Apery => {
                apery::check(&mut reader, len).map(|()| Some(Source::Apery { len }))?
            }
            _ if len <= SMALL_FILE_BYTES => None,
            Format::Db => sorted_text::is_sorted(&mut reader, len).then_some(Source::Text { len }),
            Format::Ybb => ybb::open(&mut reader, len)?.map(Source::Ybb),
            Format::Sbk => None,
        };
        let source = match on_disk {
            Some(source) => source,
            None => {
                reader.rewind().map_err(failed)?;
                Source::Memory(self.load(&mut reader)?)
            }
        };
        Ok(BookFile { reader, loader: self, source })
    }
}

impl<R: Read + Seek> BookFile<R> {
    /// Opens a book of any format with the default settings of a [`Loader`].
    ///
    /// # Errors
    ///
    /// As [`Loader::open`].
    pub fn open(reader: R) -> Result<BookFile<R>, BookError> {
        Loader::new().open(reader)
    }
}

impl<R: Read + Seek, F: FnMut(BookError)> BookFile<R, F> {
    /// The moves for `position`, as [`Book::entries`] gives them.
    ///
    /// # Errors
    ///
    /// If the reader fails, or the part of the file that is read has a fault.
    pub fn entries(&mut self, position: &Position) -> Result<Vec<Entry>, BookError> {
        Ok(self.excerpt(position)?.entries(position))
    }

    /// Picks a move for `position`, as [`Book::choose`] does.
    ///
    /// # Errors
    ///
    /// As [`entries`](BookFile::entries).
    pub fn choose(&mut self, position: &Position, random: u64) -> Result<Option<Move>, BookError> {
        Ok(self.excerpt(position)?.choose(position, random))
    }

    /// A book in memory that has this one's moves for `position`. Put it in an engine's
    /// `Options::book` before each search.
    ///
    /// # Errors
    ///
    /// As [`entries`](BookFile::entries).
    pub fn excerpt(&mut self, position: &Position) -> Result<Book, BookError> {
        let mut book = Book::new();
        for position in [position, &position.flipped()] {
            let (reader, builder) = (&mut self.reader, &mut self.loader.builder(&mut book));
            match &self.source {
                Source::Memory(whole) => return Ok(whole.clone()),
                Source::Text { len } => sorted_text::find(reader, *len, position, builder)?,
                Source::Ybb(header) => header.find(reader, position, builder)?,
                Source::Apery { len } => apery::find(reader, *len, position, builder)?,
            }
            if !book.is_empty() {
                break;
            }
        }
        Ok(book)
    }
}

impl<R, F> fmt::Debug for BookFile<R, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("BookFile").field(&self.source).finish()
    }
}

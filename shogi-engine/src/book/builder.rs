//! What every format's reader adds its positions through.

use shogi_core::{Move, Position, Rules};

use super::{Book, BookError, Cause, Entry, Loss, MemoryLimit};

/// The most bad parts that are skipped. An input with more is probably not a book.
const SKIP_LIMIT: usize = 1000;
/// The most moves that a binary book may list for one position. None has over 593 legal ones.
pub const MOVE_LIMIT: usize = 1024;

pub struct Builder<'a> {
    book: &'a mut Book,
    memory: MemoryLimit,
    /// The size of the reader's own tables.
    working_bytes: u64,
    /// `None` makes every bad part an error.
    on_skip: Option<&'a mut dyn FnMut(BookError)>,
    skipped: usize,
    losses: Vec<Loss>,
}

impl<'a> Builder<'a> {
    pub fn new(
        book: &'a mut Book,
        memory: MemoryLimit,
        on_skip: Option<&'a mut dyn FnMut(BookError)>,
    ) -> Builder<'a> {
        Builder { book, memory, working_bytes: 0, on_skip, skipped: 0, losses: Vec::new() }
    }

    /// Adds legal moves of `position`.
    pub fn add(&mut self, position: &Position, entries: &[Entry]) -> Result<(), Cause> {
        self.book.add_entries(position, entries);
        self.claim(0)
    }

    /// Passes over a bad line, move or position, if that is allowed.
    pub fn skip(&mut self, error: BookError) -> Result<(), BookError> {
        self.skipped += 1;
        match &mut self.on_skip {
            Some(on_skip) if self.skipped <= SKIP_LIMIT => on_skip(error),
            _ => return Err(error),
        }
        Ok(())
    }

    /// Notes something in the file that the book does not keep.
    pub fn lose(&mut self, loss: Loss) {
        if !self.losses.contains(&loss) {
            self.losses.push(loss);
        }
    }

    pub fn into_losses(self) -> Vec<Loss> {
        self.losses
    }

    /// Grows one of the reader's own tables, within the memory limit.
    pub fn push<T>(&mut self, table: &mut Vec<T>, item: T) -> Result<(), Cause> {
        self.claim(size_of::<T>() as u64)?;
        table.try_reserve(1).map_err(|_| Cause::OutOfMemory)?;
        table.push(item);
        Ok(())
    }

    /// Counts `bytes` of working memory against the limit.
    pub fn claim(&mut self, bytes: u64) -> Result<(), Cause> {
        self.working_bytes = self.working_bytes.saturating_add(bytes);
        self.memory.check_with(self.book, self.working_bytes)
    }
}

/// An entry for `mv` with a count of 1 and nothing else, if the move is legal.
pub fn legal_entry(position: &Position, mv: Move) -> Result<Entry, Cause> {
    position.validate(mv).map_err(|why| Cause::IllegalMove { mv, why })?;
    Ok(Entry { mv, reply: None, score: 0, depth: 0, count: 1 })
}

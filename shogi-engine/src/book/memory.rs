//! Refusing a book before it exhausts the memory.

use std::hint::black_box;

use super::{Book, Cause, Entry};

/// What a position costs beside its moves: its SFEN, its share of the map, and the allocator's own.
const POSITION_BYTES: u64 = 224;
/// After this much growth the allocator is asked again.
const PROBE_STEP: u64 = 1 << 20;
/// How much the allocator must still be able to give. A map cannot survive a refusal, so this is
/// far more than one step can use.
const HEADROOM: usize = 64 << 20;

/// Watches a growing [`Book`], so that it can be given up before an allocation aborts the process.
///
/// A [`Loader`](super::Loader) has one. Use your own while you build a large book from games.
#[derive(Clone, Debug)]
pub struct MemoryLimit {
    megabytes: u64,
    next_probe: u64,
}

impl MemoryLimit {
    /// The limit of a new [`Loader`](super::Loader), in megabytes. It holds about 1.5 GB of text.
    pub const DEFAULT_MEGABYTES: u64 = 4096;

    /// A limit of so many megabytes.
    pub fn megabytes(megabytes: u64) -> MemoryLimit {
        MemoryLimit { megabytes, next_probe: PROBE_STEP }
    }

    /// Checks `book`. This is cheap enough to do after every game that is added.
    ///
    /// # Errors
    ///
    /// If the book is past the limit, or the allocator is close to refusing more.
    pub fn check(&mut self, book: &Book) -> Result<(), Cause> {
        self.check_with(book, 0)
    }

    /// Checks `book` together with `other_bytes` of working memory.
    pub(super) fn check_with(&mut self, book: &Book, other_bytes: u64) -> Result<(), Cause> {
        let moves = book.move_count as u64 * size_of::<Entry>() as u64;
        let bytes = (book.len() as u64 * POSITION_BYTES + moves).saturating_add(other_bytes);
        if bytes >> 20 >= self.megabytes {
            return Err(Cause::TooLarge { megabytes: self.megabytes });
        }
        if bytes >= self.next_probe {
            self.next_probe = bytes.saturating_add(PROBE_STEP);
            let mut probe = Vec::<u8>::new();
            probe.try_reserve_exact(HEADROOM).map_err(|_| Cause::OutOfMemory)?;
            black_box(probe);
        }
        Ok(())
    }
}

impl Default for MemoryLimit {
    fn default() -> MemoryLimit {
        MemoryLimit::megabytes(MemoryLimit::DEFAULT_MEGABYTES)
    }
}

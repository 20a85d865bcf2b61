//! The bytes of one input file, wherever they come from.

use std::io::{self, Cursor, Read};
use std::path::PathBuf;

/// How many bytes are read at a time. A smaller file is held whole.
const CHUNK_BYTES: usize = 64 << 10;

/// Room for a file of one game, which then takes one `read` call and one to see its end.
const USUAL_BYTES: usize = 16 << 10;

/// A plain file, a decompressed file, or a file in an archive.
pub struct Member {
    /// Its path: `a.csa` for `a.csa.gz`, and `a.zip/2024/b.csa` in an archive.
    pub name: PathBuf,
    /// Its path within an archive. This is relative, and has no `..`.
    pub inner: Option<PathBuf>,
    head: Cursor<Vec<u8>>,
    rest: Option<Box<dyn Read + Send>>,
}

impl Member {
    pub(super) fn new(
        name: PathBuf,
        inner: Option<PathBuf>,
        head: Vec<u8>,
        rest: Option<Box<dyn Read + Send>>,
    ) -> Member {
        Member { name, inner, head: Cursor::new(head), rest }
    }

    /// The size of a small file, all of which is already in memory.
    pub fn small_size(&self) -> Option<u64> {
        self.rest.is_none().then(|| self.head().len() as u64)
    }

    pub(super) fn head(&self) -> &[u8] {
        self.head.get_ref()
    }
}

impl Read for Member {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match (self.head.read(buffer)?, &mut self.rest) {
            (0, Some(rest)) => rest.read(buffer),
            (count, _) => Ok(count),
        }
    }
}

/// Reads the next bytes into the empty `chunk`, and returns whether `source` has ended. After an
/// error, `chunk` holds what came before it.
pub(super) fn read_chunk(source: &mut dyn Read, chunk: &mut Vec<u8>) -> io::Result<bool> {
    chunk.reserve(USUAL_BYTES);
    Ok(source.take(CHUNK_BYTES as u64).read_to_end(chunk)? < CHUNK_BYTES)
}

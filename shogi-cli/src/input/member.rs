//! The bytes of one input file, wherever they come from.

use std::cell::Cell;
use std::io::{self, Cursor, Read};
use std::path::PathBuf;

/// How many bytes are read at a time. A smaller file is held whole.
const CHUNK_BYTES: usize = 64 << 10;

thread_local! {
    /// With one buffer for all files, a small file takes one `read` call and one to see its end.
    static BUFFER: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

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
    let (mut buffer, mut filled) = (BUFFER.take(), 0);
    buffer.resize(CHUNK_BYTES, 0);
    let has_ended = loop {
        match source.read(&mut buffer[filled..]) {
            Ok(0) => break Ok(true),
            Ok(count) if filled + count < CHUNK_BYTES => filled += count,
            Ok(_) => {
                filled = CHUNK_BYTES;
                break Ok(false);
            }
            Err(why) if why.kind() == io::ErrorKind::Interrupted => {}
            Err(why) => break Err(why),
        }
    };
    chunk.extend_from_slice(&buffer[..filled]);
    BUFFER.set(buffer);
    has_ended
}

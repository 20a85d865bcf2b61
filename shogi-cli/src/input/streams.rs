//! The small adapters of `Read` that unpacking needs.

use std::cell::Cell;
use std::io::{self, Cursor, Read, Take};
use std::sync::mpsc::Receiver;

/// The bytes that another thread sends in chunks.
pub struct Pipe {
    pub chunks: Receiver<io::Result<Vec<u8>>>,
    pub chunk: Cursor<Vec<u8>>,
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.chunk.position() == self.chunk.get_ref().len() as u64 {
            let Ok(next) = self.chunks.recv() else { return Ok(0) };
            self.chunk = Cursor::new(next?);
        }
        self.chunk.read(buffer)
    }
}

/// Fails once `left` bytes have been read. The owner can change `left` between reads.
pub struct Rationed<'a> {
    pub source: &'a mut dyn Read,
    pub left: &'a Cell<u64>,
}

impl Read for Rationed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        let left = self.left.get().checked_sub(count as u64);
        self.left.set(left.ok_or_else(|| io::Error::other("a header is too long"))?);
        Ok(count)
    }
}

/// Fails if its source ends before the limit, so that a cut file does not read as a short one.
pub struct Exactly<R>(pub Take<R>);

impl<R: Read> Read for Exactly<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.read(buffer)? {
            0 if self.0.limit() > 0 && !buffer.is_empty() => {
                Err(io::ErrorKind::UnexpectedEof.into())
            }
            count => Ok(count),
        }
    }
}

//! Standard input and output as a GUI's line to the engine. Both programs compile this file.

use std::fs::File;
use std::io::{self, BufRead, Read, Write};
use std::process;
use std::time::SystemTime;

use shogi_engine::usi::{Host, MAX_LINE_BYTES};

pub struct Console;

impl Host for Console {
    fn send(&self, line: &str) {
        let mut out = io::stdout().lock();
        if writeln!(out, "{line}").and_then(|()| out.flush()).is_err() {
            // The GUI has gone, and the main thread may be waiting for a line from it.
            process::exit(0);
        }
    }

    fn open(&self, path: &str) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(File::open(path)?))
    }

    fn seed(&self) -> u64 {
        clock_seed()
    }
}

/// A seed that differs from run to run.
pub fn clock_seed() -> u64 {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    now.as_nanos() as u64 ^ u64::from(process::id()) << 32
}

/// The lines of `reader`, in any encoding and with any ends, up to its end or an error.
/// An overlong one is cut just past the limit, so that it is still seen to be too long.
pub fn lines(mut reader: impl BufRead) -> impl Iterator<Item = String> {
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        loop {
            let buffer = match reader.fill_buf() {
                Err(why) if why.kind() == io::ErrorKind::Interrupted => continue,
                Ok([]) | Err(_) if line.is_empty() => return None,
                Ok([]) | Err(_) => break,
                Ok(buffer) => buffer,
            };
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(buffer.len());
            line.extend_from_slice(&buffer[..length.min(MAX_LINE_BYTES + 1 - line.len())]);
            reader.consume(length + usize::from(end.is_some()));
            if end.is_some() && !line.is_empty() {
                break;
            }
        }
        Some(String::from_utf8_lossy(&line).into_owned())
    })
}

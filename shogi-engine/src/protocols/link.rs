//! A connection that carries lines of text, and the reader that splits bytes into such lines.

use std::io::{self, BufRead};
use std::time::Duration;

/// The longest line that is acted on. A longer one is refused, so a program may cut a line anywhere
/// past this length.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// A two-way stream of lines with a clock, such as the pipes of a process or a socket.
pub trait Link {
    /// Sends `line`, which has no line end. If the other side has gone, the next
    /// [`receive`](Link::receive) says so.
    fn send(&mut self, line: &str);

    /// Waits at most `timeout` for a line.
    fn receive(&mut self, timeout: Duration) -> Heard;

    /// The time since any fixed moment.
    fn now(&self) -> Duration;
}

/// The result of waiting for a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Heard {
    /// A line, without its end.
    Line(String),
    /// The time ran out.
    Nothing,
    /// The other side has gone.
    Closed,
}

/// The lines of `reader` that are not empty, with any line ends, up to its end or an error. Invalid
/// UTF-8 is replaced. An overlong line is given as soon as it passes the limit, and its rest is
/// skipped.
pub(crate) fn lines(mut reader: impl BufRead) -> impl Iterator<Item = String> {
    let mut is_skipping = false;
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
            if !is_skipping {
                line.extend_from_slice(&buffer[..length.min(MAX_LINE_BYTES + 1 - line.len())]);
            }
            reader.consume(length + usize::from(end.is_some()));
            let is_overlong = line.len() > MAX_LINE_BYTES;
            is_skipping = (is_skipping || is_overlong) && end.is_none();
            if is_overlong || (end.is_some() && !line.is_empty()) {
                break;
            }
        }
        Some(String::from_utf8_lossy(&line).into_owned())
    })
}

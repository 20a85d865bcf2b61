//! What a protocol session needs from the program around it.

use std::io::{self, Read};

/// The longest line that a session acts on. A longer one is refused, so a program may cut a line
/// anywhere past this length.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// The most characters of a bad line that a reply repeats.
const EXCERPT_CHARS: usize = 80;

/// The outside world of a session. A closure that takes each line will do.
pub trait Host: Send + Sync + 'static {
    /// Delivers one line to the GUI at once. `line` has no line end. Two threads call this.
    fn send(&self, line: &str);

    /// Opens a file that an option names: a book, a network, or the definition of a variant.
    ///
    /// # Errors
    ///
    /// If it cannot be opened. By default no file can.
    fn open(&self, _path: &str) -> io::Result<Box<dyn Read>> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// The seed for a new game, unless the option `Seed` is set. By default it is always the same.
    fn seed(&self) -> u64 {
        0
    }
}

impl<F: Fn(&str) + Send + Sync + 'static> Host for F {
    fn send(&self, line: &str) {
        self(line);
    }
}

/// The start of `text`, fit to stand within one line.
pub(crate) fn excerpt(text: &str) -> String {
    let mut kept = text.trim().chars().map(|it| if it.is_control() { ' ' } else { it });
    let start: String = kept.by_ref().take(EXCERPT_CHARS).collect();
    if kept.next().is_some() { start + "..." } else { start }
}

//! JSON Kifu Format.

mod json;
mod read;
mod schema;
mod write;

pub(crate) use self::read::read;
pub(crate) use self::write::write;
use crate::formats::{Sign, Splitter};
use crate::text::scan::trim;

/// A line that begins with one of the three keys of a record.
pub(crate) fn sign(line: &str) -> Option<Sign> {
    let keys = ["\"header\"", "\"initial\"", "\"moves\""];
    let is_key = |text: &str| {
        keys.iter()
            .any(|key| text.strip_prefix(key).is_some_and(|it| it.trim_start().starts_with(':')))
    };
    let is_record = match line.strip_prefix('{').map(str::trim_start) {
        Some(inside) => inside.starts_with('"') && keys.iter().any(|key| inside.contains(key)),
        None => is_key(line),
    };
    is_record.then_some(Sign::Certain)
}

/// A game ends with the line that closes its object, so a file can hold one a line.
#[derive(Default)]
pub(crate) struct Split {
    has_game: bool,
    depth: usize,
}

impl Splitter for Split {
    fn cut(&mut self, line: &str, offset: usize, _: &str) -> Option<usize> {
        if self.has_game && line.starts_with("{\"header\"") {
            return Some(offset);
        }
        self.has_game |= trim(line).starts_with('{');
        let (mut is_quoted, mut is_escaped) = (false, false);
        for byte in line.bytes().filter(|_| self.has_game) {
            match byte {
                _ if is_escaped => is_escaped = false,
                b'\\' => is_escaped = true,
                b'"' => is_quoted = !is_quoted,
                b'{' if !is_quoted => self.depth += 1,
                b'}' if !is_quoted => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
        }
        (self.depth == 0).then_some(offset + line.len() + 1)
    }

    fn has_game(&self) -> bool {
        self.has_game
    }
}

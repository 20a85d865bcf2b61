//! What a format tells the reader: which lines are its own, and where each game ends.

/// How much of the text after a line a splitter is shown, unless the input ends sooner.
pub(crate) const LOOKAHEAD_BYTES: usize = 16 << 10;

/// How strongly one line suggests a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sign {
    /// The line could be a comment or a header, so its text must not count for another format.
    Possible,
    /// The line is of this format, but a mail above a record might quote it.
    Likely,
    /// Only a record has such a line.
    Certain,
}

/// Finds where one game's text ends, a line at a time and without playing its moves.
pub(crate) trait Splitter: Default {
    /// Takes the `line` that begins at `offset` in the game's text, and has `ahead` after it.
    /// Returns the length of that text, which is never 0, once it is known.
    fn cut(&mut self, line: &str, offset: usize, ahead: &str) -> Option<usize>;

    /// How many bytes at the start of `text` are whole lines that can be skipped without `cut`.
    fn passable(&self, _text: &str) -> usize {
        0
    }

    /// Whether the text holds a game, and not only prose or blank lines.
    fn has_game(&self) -> bool;
}

/// Tells whether a line begins a record in any format. The caller supplies it, because no format
/// knows the others.
pub(crate) type BeginsRecord = fn(&str) -> bool;

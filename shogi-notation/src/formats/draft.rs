//! The text that a format's writer produces, with its losses.

use std::fmt;

use super::Losses;

/// A game's text as it grows. Writing to it cannot fail.
#[derive(Default)]
pub(crate) struct Draft {
    pub text: String,
    pub losses: Losses,
}

impl Draft {
    /// Lets `write!` and `writeln!` be used without a `Result` to handle.
    pub fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) {
        fmt::Write::write_fmt(&mut self.text, arguments).expect("a string takes any text");
    }
}

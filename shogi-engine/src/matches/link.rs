//! The line to another engine.

use std::time::Duration;

use super::Fault;

/// A two-way stream of lines with a clock: as a rule, the pipes of a process.
pub trait Link {
    /// Delivers `line`, which has no line end. If the engine has gone, the next
    /// [`receive`](Link::receive) says so.
    fn send(&mut self, line: &str);

    /// Waits at most `timeout` for a line.
    fn receive(&mut self, timeout: Duration) -> Heard;

    /// The time since any fixed moment.
    fn now(&self) -> Duration;
}

/// What came of waiting for a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Heard {
    /// A line, without its end.
    Line(String),
    /// The time ran out.
    Nothing,
    /// The engine has gone.
    Closed,
}

/// The next line that comes by `deadline`, as its first word and the rest.
pub(super) fn next_line(
    link: &mut dyn Link,
    deadline: Duration,
) -> Result<(String, String), Fault> {
    let timeout = deadline.checked_sub(link.now()).ok_or(Fault::Timeout)?;
    match link.receive(timeout) {
        Heard::Line(line) => {
            let line = line.trim();
            let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            Ok((word.to_owned(), rest.trim_start().to_owned()))
        }
        Heard::Nothing => Err(Fault::Timeout),
        Heard::Closed => Err(Fault::Crash),
    }
}

/// Sends `question`, and skips lines up to one that starts with the word `answer`.
pub(super) fn ask(
    link: &mut dyn Link,
    question: &str,
    answer: &str,
    patience: Duration,
) -> Result<(), Fault> {
    let deadline = link.now().saturating_add(patience);
    link.send(question);
    while next_line(link, deadline)?.0 != answer {}
    Ok(())
}

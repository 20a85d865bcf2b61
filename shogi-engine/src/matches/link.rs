//! The connection to another engine.

use std::time::Duration;

use super::Fault;

/// A two-way stream of lines, with a clock. Usually it is the pipes of a process.
pub trait Link {
    /// Sends `line`, which has no line ending. If the other side has closed the connection, the
    /// next [`receive`](Link::receive) reports that.
    fn send(&mut self, line: &str);

    /// Waits at most `timeout` for a line.
    fn receive(&mut self, timeout: Duration) -> Heard;

    /// The time since any fixed moment.
    fn now(&self) -> Duration;
}

/// The result of waiting for a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Heard {
    /// A line, without its line ending.
    Line(String),
    /// The time ran out.
    Nothing,
    /// The other side has exited or closed the connection.
    Closed,
}

/// The next line that arrives before `deadline`, as its first word and the rest.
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
    timeout: Duration,
) -> Result<(), Fault> {
    let deadline = link.now().saturating_add(timeout);
    link.send(question);
    while next_line(link, deadline)?.0 != answer {}
    Ok(())
}

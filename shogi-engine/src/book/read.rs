//! Reading YaneuraOu's text format.

use std::io::{self, Read};
use std::str::FromStr;

use shogi_core::{IllegalMove, Move, ParsePositionError, Position, Rules, Setup, Strictness};

use super::lines::Lines;
use super::{Book, Entry};

/// What every version's header starts with.
const SIGNATURE: &str = "#YANEURAOU-DB";
const NO_MOVE: [&str; 3] = ["none", "None", "resign"];
/// The most characters of the input that an error quotes.
const EXCERPT_LIMIT: usize = 24;
/// The most bad lines that are skipped. An input with more is probably not a book.
const SKIP_LIMIT: usize = 1000;

/// Where and why a book could not be read.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct BookError {
    /// The number of the line, from 1.
    pub line: u64,
    /// What is wrong with it.
    pub cause: Cause,
}

/// What is wrong with a line of a book.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what its fields are")]
pub enum Cause {
    /// The reader failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The input is empty, or has something else before its first position.
    #[error("expected a book in YaneuraOu's text format, where moves follow an `sfen` line")]
    NotABook,
    /// The line is too long.
    #[error("the line is longer than the limit of {limit} characters")]
    LongLine { limit: usize },
    /// An `sfen` line does not give a position.
    #[error("in the SFEN, {0}")]
    Position(#[from] ParsePositionError),
    /// A field on a move's line cannot be parsed.
    #[error("expected {expected}, found {found:?}")]
    Field { expected: &'static str, found: String },
    /// The move cannot be played in its position.
    #[error("{mv} is illegal: {why}")]
    IllegalMove { mv: Move, why: IllegalMove },
}

impl Book {
    /// Reads a book in YaneuraOu's text format (`.db`) from a file, a slice of bytes or the like.
    ///
    /// The order of the lines does not matter. A move that is listed twice gets the sum of the
    /// counts and the score of the deeper search. Comments and illegal replies are dropped.
    ///
    /// ```
    /// use shogi_core::Position;
    /// use shogi_engine::book::Book;
    ///
    /// let text = format!("sfen {}\n7g7f 3c3d 40 24 120\n", Position::new());
    /// let book = Book::read(text.as_bytes())?;
    /// assert_eq!(book.entries(&Position::new())[0].count, 120);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// At the first bad line, or if the reader fails.
    pub fn read(reader: impl Read) -> Result<Book, BookError> {
        read(reader, Err)
    }

    /// Reads as [`read`](Book::read) does, but hands each bad move or position to `skipped` and
    /// goes on. The moves of a bad position are skipped with it.
    ///
    /// # Errors
    ///
    /// If the reader fails, the input is not a book, or over 1,000 lines are bad.
    pub fn read_skipping(
        reader: impl Read,
        mut skipped: impl FnMut(BookError),
    ) -> Result<Book, BookError> {
        let mut count = 0;
        read(reader, |error| {
            count += 1;
            if count > SKIP_LIMIT || matches!(error.cause, Cause::NotABook) {
                return Err(error);
            }
            skipped(error);
            Ok(())
        })
    }
}

impl FromStr for Book {
    type Err = BookError;

    fn from_str(text: &str) -> Result<Book, BookError> {
        Book::read(text.as_bytes())
    }
}

fn read(
    reader: impl Read,
    mut on_bad_line: impl FnMut(BookError) -> Result<(), BookError>,
) -> Result<Book, BookError> {
    let mut lines = Lines::new(reader).map_err(|why| BookError { line: 1, cause: why.into() })?;
    let mut parser = Parser::default();
    for line in 1.. {
        let at_line = |cause| BookError { line, cause };
        let Some(bytes) = lines.next_line().map_err(at_line)? else { break };
        let text = String::from_utf8_lossy(bytes);
        parser.line(text.trim()).map_err(at_line).or_else(&mut on_bad_line)?;
    }
    if !(parser.saw_header || parser.saw_position) {
        return Err(BookError { line: 1, cause: Cause::NotABook });
    }
    Ok(parser.book)
}

#[derive(Default)]
struct Parser {
    book: Book,
    saw_header: bool,
    saw_position: bool,
    /// The position of the last `sfen` line, unless that was bad.
    position: Option<Position>,
}

impl Parser {
    fn line(&mut self, line: &str) -> Result<(), Cause> {
        self.saw_header |= line.starts_with(SIGNATURE);
        let line = without_comment(line);
        if line.is_empty() {
            return Ok(());
        }
        if let Some(sfen) = line.strip_prefix("sfen") {
            (self.saw_position, self.position) = (true, None);
            self.position = Some(parse_position(sfen.trim())?);
        } else if !self.saw_position {
            return Err(Cause::NotABook);
        } else if let Some(position) = &self.position
            && let Some(entry) = parse_entry(position, line)?
        {
            self.book.add_entry(position, entry);
        }
        Ok(())
    }
}

fn without_comment(line: &str) -> &str {
    let line = line.split_once('#').map_or(line, |(before, _)| before);
    line.split_once("//").map_or(line, |(before, _)| before).trim_end()
}

fn parse_position(sfen: &str) -> Result<Position, ParsePositionError> {
    let setup: Setup = sfen.parse()?;
    Ok(Position::from_setup(&setup, Strictness::Lenient)?)
}

/// The entry on a move's line, unless the line says that there is no move.
fn parse_entry(position: &Position, line: &str) -> Result<Option<Entry>, Cause> {
    let [mv, reply, score, depth, count] = fields(line);
    let Some(mv) = field(mv, "a move")? else { return Ok(None) };
    let mut next = position.clone();
    next.play(mv).map_err(|why| Cause::IllegalMove { mv, why })?;
    Ok(Some(Entry {
        mv,
        reply: field(reply, "a reply or `none`")?.filter(|&reply| next.validate(reply).is_ok()),
        score: field(score, "a score")?.unwrap_or(0),
        depth: field(depth, "a depth")?.unwrap_or(0),
        count: field(count, "a count")?.unwrap_or(1),
    }))
}

/// The five fields of a move's line, empty where they are missing. What follows them is a comment.
///
/// Several spaces are usually one separator, as in a file with aligned columns. But ShogiHome
/// writes an unknown score or depth as an empty field between two single spaces.
fn fields(line: &str) -> [&str; 5] {
    fn first_five<'a>(mut parts: impl Iterator<Item = &'a str>) -> [&'a str; 5] {
        std::array::from_fn(|_| parts.next().unwrap_or(""))
    }
    let numbers = |fields: &[&str]| fields.iter().filter(|it| it.parse::<i128>().is_ok()).count();
    let words = first_five(line.split_whitespace());
    let slots = first_five(line.split(' '));
    let has_blanks = slots[..2] == words[..2] && numbers(&slots) == numbers(&words);
    if has_blanks { slots } else { words }
}

fn field<T: FromStr>(text: &str, expected: &'static str) -> Result<Option<T>, Cause> {
    if text.is_empty() || NO_MOVE.contains(&text) {
        return Ok(None);
    }
    let found = || text.chars().take(EXCERPT_LIMIT).collect();
    text.parse().map(Some).map_err(|_| Cause::Field { expected, found: found() })
}

//! Reading YaneuraOu's text format.

use std::io::Read;
use std::str::FromStr;

use shogi_core::{ParsePositionError, Position, Rules, Setup, Strictness};

use super::builder::{Builder, MOVE_LIMIT};
use super::{Book, BookError, Cause, Entry, Loss, MemoryLimit, lines};

/// What every version's header starts with.
const SIGNATURE: &str = "#YANEURAOU-DB";
/// What the line that gives the number of positions starts with.
const SIZE_PREFIX: &str = "# NOE:";
const NO_MOVE: [&str; 3] = ["none", "None", "resign"];
/// The most characters of the input that an error quotes.
const EXCERPT_LIMIT: usize = 24;
/// What each field of a move's line holds, in English and in Japanese.
pub const FIELD_NAMES: [(&str, &str); 5] = [
    ("a move", "指し手"),
    ("a reply or `none`", "予想応手か none"),
    ("a score", "評価値"),
    ("a depth", "探索深さ"),
    ("a count", "出現回数"),
];

impl Book {
    /// Reads a book in YaneuraOu's text format (`.db`) from a file, a slice of bytes or the like.
    /// A [`Loader`](super::Loader) reads the other formats too.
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
    /// At the first bad line, if the reader fails, or if the book does not fit in memory.
    pub fn read(reader: impl Read) -> Result<Book, BookError> {
        read(reader, None)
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
        read(reader, Some(&mut skipped))
    }
}

impl FromStr for Book {
    type Err = BookError;

    fn from_str(text: &str) -> Result<Book, BookError> {
        Book::read(text.as_bytes())
    }
}

/// Only the allocator limits the size of the book.
fn read(reader: impl Read, on_skip: Option<&mut dyn FnMut(BookError)>) -> Result<Book, BookError> {
    let mut book = Book::new();
    let on_skip = on_skip.map(|on_skip| on_skip as &mut dyn FnMut(BookError));
    load(reader, &mut Builder::new(&mut book, MemoryLimit::megabytes(u64::MAX), on_skip))?;
    Ok(book)
}

pub fn load(reader: impl Read, builder: &mut Builder<'_>) -> Result<(), BookError> {
    let mut lines = lines::decode(reader).map_err(|why| Cause::Io(why).at_line(1))?;
    let mut parser = Parser::default();
    for line in 1.. {
        let at_line = |cause: Cause| cause.at_line(line);
        let Some(bytes) = lines.next_line().map_err(at_line)? else { break };
        parser.line(bytes, builder, at_line)?;
    }
    if !(parser.saw_header || parser.saw_position) {
        return Err(Cause::NotABook.at_line(1));
    }
    parser.flush(builder).map_err(Cause::anywhere)
}

/// Whether a file that begins with `head` is plainly a text book.
pub fn is_start_of_book(head: &[u8]) -> bool {
    let Ok(mut lines) = lines::decode(head) else { return false };
    while let Ok(Some(line)) = lines.next_line() {
        match line.trim_ascii_start() {
            line if line.starts_with(SIGNATURE.as_bytes()) || line.starts_with(b"sfen ") => {
                return true;
            }
            [] | [b'#', ..] | [b'/', b'/', ..] if !line.iter().any(u8::is_ascii_control) => {}
            _ => break,
        }
    }
    false
}

#[derive(Default)]
pub struct Parser {
    saw_header: bool,
    saw_position: bool,
    /// The position of the last `sfen` line, unless that was bad.
    position: Option<Position>,
    /// Its moves that have not been added to the book yet.
    entries: Vec<Entry>,
}

impl Parser {
    /// Takes the next line. `place` says where that is in an error.
    pub fn line(
        &mut self,
        bytes: &[u8],
        builder: &mut Builder<'_>,
        place: impl Fn(Cause) -> BookError,
    ) -> Result<(), BookError> {
        let line = String::from_utf8_lossy(bytes);
        let whole = line.trim();
        let line = without_comment(whole);
        if whole.starts_with(SIGNATURE) {
            self.saw_header = true;
        } else if line.len() < whole.len() && !whole.starts_with(SIZE_PREFIX) {
            builder.lose(Loss::Comments);
        }
        let sfen = line.strip_prefix("sfen");
        if sfen.is_some() || self.entries.len() == MOVE_LIMIT {
            self.flush(builder).map_err(&place)?;
        }
        let parsed = match (sfen, &self.position) {
            _ if line.is_empty() => Ok(()),
            (Some(sfen), _) => {
                (self.saw_position, self.position) = (true, None);
                let parsed = parse_position(sfen.trim()).map_err(Cause::from);
                parsed.map(|position| self.position = Some(position))
            }
            _ if !self.saw_position => return Err(place(Cause::NotABook)),
            (None, Some(position)) => {
                if line.split_ascii_whitespace().nth(FIELD_NAMES.len()).is_some() {
                    builder.lose(Loss::Comments);
                }
                parse_entry(position, line).map(|it| self.entries.extend(it))
            }
            (None, None) => Ok(()),
        };
        parsed.or_else(|why| builder.skip(place(why)))
    }

    /// Adds the moves that have been read.
    pub fn flush(&mut self, builder: &mut Builder<'_>) -> Result<(), Cause> {
        let added = self.position.as_ref().map(|position| builder.add(position, &self.entries));
        self.entries.clear();
        added.unwrap_or(Ok(()))
    }
}

fn without_comment(line: &str) -> &str {
    let line = line.split_once('#').map_or(line, |(before, _)| before);
    line.split_once("//").map_or(line, |(before, _)| before).trim_end()
}

pub fn parse_position(sfen: &str) -> Result<Position, ParsePositionError> {
    let setup: Setup = sfen.parse()?;
    Ok(Position::from_setup(&setup, Strictness::Lenient)?)
}

/// The entry on a move's line, unless the line says that there is no move.
fn parse_entry(position: &Position, line: &str) -> Result<Option<Entry>, Cause> {
    let texts = fields(line);
    let [mv, reply, score, depth, count] = std::array::from_fn(|at| (texts[at], FIELD_NAMES[at].0));
    let Some(mv) = field(mv)? else { return Ok(None) };
    let mut next = position.clone();
    next.play(mv).map_err(|why| Cause::IllegalMove { mv, why })?;
    Ok(Some(Entry {
        mv,
        reply: field(reply)?.filter(|&reply| next.validate(reply).is_ok()),
        score: field(score)?.unwrap_or(0),
        depth: field(depth)?.unwrap_or(0),
        count: field(count)?.unwrap_or(1),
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

fn field<T: FromStr>((text, expected): (&str, &'static str)) -> Result<Option<T>, Cause> {
    if text.is_empty() || NO_MOVE.contains(&text) {
        return Ok(None);
    }
    let found = || text.chars().take(EXCERPT_LIMIT).collect();
    text.parse().map(Some).map_err(|_| Cause::Field { expected, found: found() })
}

//! Reading one game of CSA.

use super::start::Layout;
use super::{KEYS, ending_of, sign};
use crate::formats::{BeginsRecord, Builder, Fault, Parsed, fault_at};
use crate::moves::csa::{Csa, scan_side};
use crate::record::Record;
use crate::record::headers::PLAYERS;
use crate::text::scan::{Scanner, first_line, narrowed, offset_in, trim};

pub(crate) fn read(text: &str, begins_record: BeginsRecord) -> Parsed<'_, Record> {
    let (mut builder, head, mut scanner) = read_start(text)?;
    let mut notes = Scanner::new(head);
    while !notes.rest.is_empty() {
        if !read_note(&mut notes, &mut builder)? {
            take_statement(&mut notes);
        }
        notes.take_while(is_separator);
    }
    loop {
        scanner.take_while(is_separator);
        let start = scanner;
        match scanner.peek() {
            None => return Ok(builder.finish()),
            Some('+' | '-') if !is_signature(scanner, &builder, begins_record) => {
                let text = Csa::scan(&mut scanner).map_err(|it| fault_at(scanner, it))?;
                builder.play(scanner.since(start), |position, _| text.intended(position))?;
            }
            Some('T') if !is_signature(scanner, &builder, begins_record) => {
                scanner.eat('T');
                builder
                    .time((scanner.seconds().ok_or_else(|| fault_at(scanner, "seconds"))?, None));
            }
            Some('%') => {
                scanner.eat('%');
                let word =
                    narrowed(scanner.take_while(|it| matches!(it, 'A'..='Z' | '_' | '+' | '-')));
                if word.is_empty() {
                    return Err(fault_at(scanner, "an ending such as TORYO"));
                }
                builder.end(scanner.since(start), ending_of(&word, builder.turn()))?;
            }
            _ if read_note(&mut scanner, &mut builder)? => {}
            _ if is_signature(scanner, &builder, begins_record)
                || trim(first_line(scanner.rest).0) == "/" =>
            {
                take_line(&mut scanner);
            }
            _ => return Err(fault_at(scanner, "a move, a time or an ending")),
        }
        scanner.spaces();
        if !matches!(scanner.peek(), None | Some('\n' | ',')) {
            return Err(fault_at(scanner, "a comma or the end of the line"));
        }
    }
}

#[inline]
fn is_separator(character: char) -> bool {
    matches!(character, '\n' | ',' | ' ')
}

/// Whether the line is prose after the ending, as at the foot of a mail.
#[inline(always)]
fn is_signature(
    mut scanner: Scanner<'_>,
    builder: &Builder<'_>,
    begins_record: BeginsRecord,
) -> bool {
    builder.is_ended() && {
        let rest = scanner.rest;
        scanner.take(Some);
        // The digit is looked at first, since one line can hold any number of times.
        scanner.digit().is_none() && !begins_record(first_line(rest).0)
    }
}

/// Reads up to the line end, and not past it.
fn take_line<'t>(scanner: &mut Scanner<'t>) -> &'t str {
    let line = first_line(scanner.rest).0;
    scanner.rest = &scanner.rest[line.len()..];
    line
}

fn take_statement<'t>(scanner: &mut Scanner<'t>) -> &'t str {
    const WIDE_COMMA: &[u8] = "，".as_bytes();
    let bytes = scanner.rest.as_bytes();
    let end = memchr::memchr3_iter(b',', b'\n', WIDE_COMMA[0], bytes)
        .find(|&index| bytes[index].is_ascii() || bytes[index..].starts_with(WIDE_COMMA));
    let statement;
    (statement, scanner.rest) = scanner.rest.split_at(end.unwrap_or(bytes.len()));
    statement
}

/// Reads as far as the side to move. Returns the text of that part, and what follows it.
fn read_start(text: &str) -> Parsed<'_, (Builder<'_>, &str, Scanner<'_>)> {
    let mut scanner = Scanner::new(text);
    let is_prose = |line: &str| sign(line).is_none();
    let mut layout = Layout::default();
    let (mut first, mut has_statement) = (None, false);
    loop {
        scanner.take_while(is_separator);
        let start = scanner;
        if !has_statement && !scanner.rest.is_empty() && is_prose(trim(first_line(scanner.rest).0))
        {
            take_line(&mut scanner);
            continue;
        }
        let first = *first.get_or_insert(offset_in(text, scanner.rest));
        has_statement |= scanner.peek() != Some('\'');
        match scanner.peek() {
            Some('\'' | 'N' | '$') => _ = take_line(&mut scanner),
            Some('V') => _ = take_statement(&mut scanner),
            Some('P') => layout.add(take_statement(&mut scanner))?,
            _ => {
                let side = scan_side(&mut scanner);
                let side = side.filter(|_| trim(take_statement(&mut scanner)).is_empty());
                let side = side.ok_or_else(|| {
                    fault_at(start, "the start, then + or - for the side to move")
                })?;
                let builder = Builder::new(layout.finish(scanner.since(start), side)?);
                return Ok((builder, &text[first..offset_in(text, start.rest)], scanner));
            }
        }
    }
}

/// Reads a comment, a name or a `$` line if one is next. Commas do not end those.
fn read_note<'t>(scanner: &mut Scanner<'t>, builder: &mut Builder<'t>) -> Parsed<'t, bool> {
    let Some(mark @ ('\'' | 'N' | '$')) = scanner.peek() else { return Ok(false) };
    let mut ahead = *scanner;
    let whole = take_line(&mut ahead);
    let mut line = Scanner::new(whole);
    line.eat(mark);
    match mark {
        'N' => match scan_side(&mut line) {
            Some(color) => builder.header(whole, PLAYERS[color.index()], line.rest)?,
            None if builder.is_ended() => return Ok(false),
            None => return Err(fault_at(line, "+ or - before a name")),
        },
        '$' => read_header(whole, line.rest, builder)?,
        _ if line.eat('*') => builder.comment(line.rest),
        // Floodgate adds the end time as a comment.
        _ if line.rest.starts_with("$END_TIME:") => read_header(whole, &line.rest[1..], builder)?,
        _ => {}
    }
    *scanner = ahead;
    Ok(true)
}

fn read_header<'t>(line: &'t str, text: &str, builder: &mut Builder<'t>) -> Parsed<'t> {
    let parts = text.split_once(':').or_else(|| text.split_once('：'));
    let (name, value) = parts.ok_or_else(|| Fault::expected(line, "$KEY:value"))?;
    match KEYS.iter().find(|it| it.0 == narrowed(name)).map_or(name, |it| it.1) {
        "Note" => builder.header(line, "Note", &unescaped(value)),
        key => builder.header(line, key, value),
    }
}

fn unescaped(note: &str) -> String {
    note.split(r"\\").map(|part| part.replace(r"\n", "\n")).collect::<Vec<_>>().join(r"\")
}

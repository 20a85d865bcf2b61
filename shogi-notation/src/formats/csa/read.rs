//! Reading one game of CSA.

use std::time::Duration;

use shogi_variants::AnyPosition;

use super::start::Layout;
use super::{KEYS, ending, sign};
use crate::formats::{BeginsRecord, Builder, Fault, Parsed, fault_at, remark, start};
use crate::moves::csa::{Csa, scan_side};
use crate::record::Record;
use crate::record::headers::PLAYERS;
use crate::text::scan::{Scanner, first_line, narrowed, offset_in, trim};

pub(crate) fn read(text: &str, begins_record: BeginsRecord) -> Parsed<'_, Record> {
    let (start, head, moves) = read_start(text)?;
    let read = |start| read_from(start, head, moves, begins_record);
    read(start.clone())
        .or_else(|fault| start::with_spare_pieces(&start).and_then(|it| read(it).ok()).ok_or(fault))
}

fn read_from<'t>(
    start: AnyPosition,
    head: &'t str,
    moves: Scanner<'t>,
    begins_record: BeginsRecord,
) -> Parsed<'t, Record> {
    let mut builder = Builder::new(start);
    let mut notes = Scanner::new(head);
    while !notes.rest.is_empty() {
        if notes.rest.starts_with("'summary:") {
            // Above the moves it cannot end the game.
            take_line(&mut notes);
        } else if !read_note(&mut notes, &mut builder)? {
            take_statement(&mut notes);
        }
        notes.take_while(is_separator);
    }
    let read = read_moves(moves, &mut builder, begins_record);
    builder.finish_after(read)
}

fn read_moves<'t>(
    mut scanner: Scanner<'t>,
    builder: &mut Builder<'t>,
    begins_record: BeginsRecord,
) -> Parsed<'t> {
    loop {
        scanner.rest = read_plain_lines(scanner.rest, builder)?;
        scanner.take_while(is_separator);
        let start = scanner;
        match scanner.peek() {
            None => return Ok(()),
            Some('+' | '-') if !is_signature(scanner, builder, begins_record) => {
                let text = Csa::scan(&mut scanner).map_err(|it| fault_at(scanner, it))?;
                builder
                    .play_or_hold(scanner.since(start), |position, _| text.intended(position))?;
            }
            Some('T') if !is_signature(scanner, builder, begins_record) => {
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
                let ending = ending::read(&word, builder);
                builder.end(scanner.since(start), ending)?;
            }
            _ if read_note(&mut scanner, builder)? => {}
            _ if is_signature(scanner, builder, begins_record)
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

/// The fast path for moves, times and analysis as programs write them. Returns the text from the
/// first statement that is anything else.
#[inline]
fn read_plain_lines<'t>(mut text: &'t str, builder: &mut Builder<'t>) -> Parsed<'t, &'t str> {
    if builder.is_ended() {
        return Ok(text);
    }
    loop {
        text = match *text.as_bytes() {
            [b'\n' | b',', ..] => &text[1..],
            [sign @ (b'+' | b'-'), a, b, c, d, e, f, b'\n' | b',', ..] => {
                let Some(mv) = Csa::from_plain(&[sign, a, b, c, d, e, f]) else { return Ok(text) };
                builder.play_or_hold(&text[..7], |position, _| mv.intended(position))?;
                &text[8..]
            }
            [b'T', ref digits @ ..] => {
                let (mut seconds, mut length) = (0, 0);
                while let Some(digit @ b'0'..=b'9') = digits.get(length).filter(|_| length < 9) {
                    (seconds, length) = (seconds * 10 + u64::from(digit - b'0'), length + 1);
                }
                if length == 0 || digits.get(length) != Some(&b'\n') {
                    return Ok(text);
                }
                builder.time((Duration::from_secs(seconds), None));
                &text[length + 2..]
            }
            [b'\'', b'*', ..] => {
                let (comment, rest) = first_line(&text[2..]);
                builder.comment(comment);
                rest
            }
            _ => return Ok(text),
        };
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

/// Reads as far as the side to move. Returns the start, its text, and what follows it.
fn read_start(text: &str) -> Parsed<'_, (AnyPosition, &str, Scanner<'_>)> {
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
                let position = layout.finish(scanner.since(start), side)?;
                return Ok((position, &text[first..offset_in(text, start.rest)], scanner));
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
        _ => read_result(whole, line.rest, builder)?,
    }
    *scanner = ahead;
    Ok(true)
}

/// Reads the comment `text` if it is shogi-server's summary or our own remark on the ending.
fn read_result<'t>(line: &'t str, text: &str, builder: &mut Builder<'t>) -> Parsed<'t> {
    if let Some(summary) = text.strip_prefix("summary:") {
        match ending::of_summary(summary, builder.record()) {
            Some(ending) if builder.is_ended() => builder.amend(ending),
            Some(ending) => builder.end(line, ending)?,
            None => {}
        }
    } else if builder.is_ended()
        && let Some(exact) = remark::read(text, builder.turn())
    {
        builder.refine(exact);
    }
    Ok(())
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

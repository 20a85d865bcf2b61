//! Searching a sorted book in YaneuraOu's text format by bisection.

use std::io::{Read, Seek, SeekFrom};

use shogi_core::Position;

use super::builder::Builder;
use super::lines::Lines;
use super::table::{FULL_CHECK_BYTES, windows};
use super::text::Parser;
use super::{BookError, Cause, without_move_number};

/// A range of up to this many bytes is read from its start instead of being halved.
const SCAN_BYTES: u64 = 4 << 10;
const HAND_ORDER: &[u8] = b"RBGSNLPrbgsnlp";

/// Whether bisection will work. A fault also gives `false`, and is then found by reading the book.
pub fn is_sorted(file: &mut (impl Read + Seek), len: u64) -> bool {
    let mut previous = Vec::new();
    let is_in_order = |window: std::ops::Range<u64>| {
        let Ok(mut lines) = lines_after(file, window.start) else { return false };
        while lines.offset() < window.end {
            let Ok(Some(line)) = lines.next_line() else { return lines.offset() == len };
            match key(line) {
                Some(key) if key < &previous[..] => return false,
                Some(key) if len <= FULL_CHECK_BYTES && !is_canonical(key) => return false,
                Some(key) => key.clone_into(&mut previous),
                // Only comments come before the first position.
                None if previous.is_empty() && window.start == 0 && !is_comment(line) => {
                    return false;
                }
                None => {}
            }
        }
        true
    };
    windows(len).all(is_in_order) && !previous.is_empty()
}

/// Adds the moves that the file has for `position`.
pub fn find(
    file: &mut (impl Read + Seek),
    len: u64,
    position: &Position,
    builder: &mut Builder<'_>,
) -> Result<(), BookError> {
    let sfen = position.to_string();
    let wanted = without_move_number(&sfen).as_bytes();
    // Every position whose line starts at or before `low` sorts before the wanted one, unless `low` is 0.
    let (mut low, mut high) = (0, len);
    while high - low > SCAN_BYTES {
        let middle = low.midpoint(high);
        match next_is_before(file, middle, high, wanted).map_err(|why| why.at_byte(middle))? {
            true => low = middle,
            false => high = middle,
        }
    }

    let mut lines = lines_after(file, low).map_err(|why| why.at_byte(low))?;
    let (mut parser, mut is_inside) = (Parser::default(), false);
    loop {
        let offset = lines.offset();
        let at_offset = |why: Cause| why.at_byte(offset);
        match lines.next_line().map_err(at_offset)? {
            Some(line) if key(line).is_none_or(|key| key <= wanted) => {
                is_inside |= key(line) == Some(wanted);
                if is_inside {
                    parser.line(line, builder, at_offset)?;
                }
            }
            _ => return parser.flush(builder).map_err(at_offset),
        }
    }
}

/// Whether the first position between `start` and `end` sorts before `wanted`.
fn next_is_before(
    file: &mut (impl Read + Seek),
    start: u64,
    end: u64,
    wanted: &[u8],
) -> Result<bool, Cause> {
    let mut lines = lines_after(file, start)?;
    while lines.offset() <= end
        && let Some(line) = lines.next_line()?
    {
        if let Some(key) = key(line) {
            return Ok(key < wanted);
        }
    }
    Ok(false)
}

/// The lines after the one that holds byte `offset`. For 0 it is every line.
fn lines_after<R: Read + Seek>(file: &mut R, offset: u64) -> Result<Lines<&mut R>, Cause> {
    file.seek(SeekFrom::Start(offset))?;
    let mut lines = Lines::of_bytes(file, offset);
    if offset > 0 {
        lines.next_line()?;
    }
    Ok(lines)
}

fn is_comment(line: &[u8]) -> bool {
    matches!(line.trim_ascii_start(), [] | [b'#', ..] | [b'/', b'/', ..])
}

/// The board, the turn and the hands, if this is an `sfen` line.
fn key(line: &[u8]) -> Option<&[u8]> {
    let sfen = line.trim_ascii_start().strip_prefix(b"sfen")?.trim_ascii();
    let end = memchr::memchr2_iter(b' ', b'\t', sfen).nth(2).unwrap_or(sfen.len());
    Some(&sfen[..end])
}

/// Whether the turn and the hands are spelt as we spell them, so that a search will find the key.
fn is_canonical(key: &[u8]) -> bool {
    let Some(space) = memchr::memchr(b' ', key) else { return false };
    let [b'b' | b'w', b' ', hands @ ..] = &key[space + 1..] else { return false };
    let mut later_kinds = HAND_ORDER.iter();
    let is_next_kind = |part: &[u8]| match part {
        [b'0', ..] | [b'1', _] | [] => false,
        [.., letter] => later_kinds.any(|kind| kind == letter),
    };
    hands == b"-"
        || !hands.is_empty() && hands.split_inclusive(u8::is_ascii_alphabetic).all(is_next_kind)
}

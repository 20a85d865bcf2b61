//! What keyboards and word processors put in place of ASCII.

use std::borrow::Cow;

/// How far the full-width forms lie from ASCII.
const FULL_WIDTH_SHIFT: u32 = '！' as u32 - '!' as u32;

/// Whether `letter` is white space, a byte order mark or a space of no width.
pub fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}')
}

/// `text` with each look-alike replaced by its ASCII character, one for one.
pub fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { Cow::Borrowed(text) } else { text.chars().map(plain_letter).collect() }
}

fn plain_letter(letter: char) -> char {
    match letter {
        '！'..='～' => char::from((u32::from(letter) - FULL_WIDTH_SHIFT) as u8),
        '\u{2010}'..='\u{2015}' | '\u{2212}' | 'ー' => '-',
        '\u{2018}' | '\u{2019}' | '\u{2032}' | '´' => '\'',
        '×' => 'x',
        '∗' => '*',
        _ => letter,
    }
}

/// The byte offset in `text` that follows `count` characters.
pub fn offset_of(text: &str, count: usize) -> usize {
    text.char_indices().nth(count).map_or(text.len(), |(offset, _)| offset)
}

//! What people add to the turns of a post: move numbers, and a result or an ending after them.

use shogi_core::Color;

use super::grammar::{RawError, is_space};
use super::post::Marker;
use super::tag::Tag;
use super::{Side, ending};
use crate::record::{Turn, ending_words};

/// Checks that the move numbers of a block leave none out.
#[derive(Default)]
pub struct Numbers {
    last: Option<u32>,
}

impl Numbers {
    /// Reads `12.`, `12...`, `12)` or `...`, and returns what follows.
    pub fn read<'a>(&mut self, text: &'a str) -> Result<Option<&'a str>, RawError<'a>> {
        let (digits, marked) =
            text.split_at(text.find(|it: char| !it.is_ascii_digit()).unwrap_or(0));
        let rest = marked.trim_start_matches(['.', '…', ')', ':']);
        if rest.len() == marked.len() && (digits.is_empty() || !rest.starts_with(is_space)) {
            return Ok(None);
        }
        if let Ok(number) = digits.parse::<u32>() {
            // Numbers may count turns or rounds, so each is the last one or the next.
            if self
                .last
                .replace(number)
                .is_some_and(|last| !matches!(number.checked_sub(last), Some(0 | 1)))
            {
                return Err(RawError::expected(text, "the next move number"));
            }
        }
        Ok(Some(rest))
    }
}

/// No text that closes a game is longer, in bytes.
const LONGEST_CLOSING: usize = 120;

/// The text from `item` to the end of the block, if it is only a result or an ending in words.
pub fn closing(item: &str) -> Option<&str> {
    let end = item[..item.floor_char_boundary(LONGEST_CLOSING)].find('[')?;
    let text = &item[..end];
    Marker::at(&item[end..]).and(tags_for(text, Side::Black)).map(|_| text)
}

/// The `Result` and `Termination` tags that say the same as `closing`.
pub fn tags_for(closing: &str, to_move: Side) -> Option<Vec<Tag>> {
    let turn = Turn { to_move: to_move.color().unwrap_or(Color::Black), follows_foul: false };
    let (scores, words): (Vec<_>, Vec<_>) = closing
        .split(is_space)
        .filter(|it| !it.is_empty())
        .partition(|it| ending::score_tag(it).is_some());
    let mut tags: Vec<_> =
        scores.first().and_then(|it| ending::score_tag(it)).into_iter().collect();
    if !words.is_empty() {
        // A turn must never pass for a part of a sentence.
        let is_turn =
            |word: &&str| word.contains(char::is_numeric) && word.contains(char::is_alphabetic);
        (!words.iter().any(is_turn)).then_some(())?;
        let stated = ending_words::of_sentence(&words.join(" "), turn, ending_words::side_named)?;
        tags.extend(ending::write(&stated, turn).into_iter().skip(tags.len()));
    }
    (scores.len() <= 1).then_some(tags)
}

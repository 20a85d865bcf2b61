//! A game's ending as the `Result` and `Termination` tags.

use shogi_core::Color;

use super::tag::Tag;
use crate::record::ending_words::{of_words, words_for};
use crate::record::{Ending, Turn};

const RESULT: &str = "Result";
/// This library's own tag: how the game ended, in the words that PSN uses.
const TERMINATION: &str = "Termination";

/// As in chess PGN, the score of the player in the `White` tag comes first.
const SCORES: [(&str, Option<Ending>); 5] = [
    ("0-1", Some(Ending::Win(Color::Black))),
    ("1-0", Some(Ending::Win(Color::White))),
    ("1/2-1/2", Some(Ending::Draw)),
    ("½-½", Some(Ending::Draw)),
    ("*", None),
];

/// The ending that `tags` state. If the two tags disagree, `Result` wins.
pub fn read(tags: &[Tag], turn: Turn) -> Option<Ending> {
    let score = tags.iter().find_map(|tag| score(tag).flatten());
    let detailed = tags.iter().find_map(|tag| termination(tag, turn));
    detailed.filter(|it| score.as_ref().is_none_or(|score| it.has_result_of(score))).or(score)
}

/// Whether [`read`] uses `tag` for the ending. Such a tag is not a header.
pub fn is_part(tag: &Tag, turn: Turn) -> bool {
    score(tag).is_some() || termination(tag, turn).is_some()
}

pub fn write(ending: &Ending, turn: Turn) -> Vec<Tag> {
    let is_its = |score: &Option<Ending>| match score {
        Some(score) => ending.has_result_of(score),
        None => true,
    };
    let (text, score) = SCORES.into_iter().find(|it| is_its(&it.1)).expect("`*` fits any ending");
    let mut tags = vec![Tag::new(RESULT, Some(text))];
    if score.as_ref() != Some(ending) {
        tags.push(Tag::new(TERMINATION, Some(&words_for(ending, turn))));
    }
    tags
}

/// `Some(None)` for `*`, the result of an unfinished game.
fn score(tag: &Tag) -> Option<Option<Ending>> {
    let text = tag.value().filter(|_| tag.is(RESULT))?.trim();
    SCORES.into_iter().find(|it| it.0 == text).map(|it| it.1)
}

/// The `Result` tag for `word`, if that is a score.
pub fn score_tag(word: &str) -> Option<Tag> {
    Some(Tag::new(RESULT, Some(&word.replace(['–', '—'], "-")))).filter(|tag| score(tag).is_some())
}

/// Adds the `typed` tags, which stand for the words after the last turn. Like the result after the
/// moves of PGN, they replace the tags that disagree with them.
pub fn add_typed(tags: &mut Vec<Tag>, typed: Vec<Tag>) {
    for new in typed {
        match tags.iter_mut().find(|tag| tag.is(new.name())) {
            Some(_) if score(&new) == Some(None) => {}
            Some(old) => *old = new,
            None => tags.push(new),
        }
    }
}

fn termination(tag: &Tag, turn: Turn) -> Option<Ending> {
    of_words(tag.value().filter(|_| tag.is(TERMINATION))?, turn)
}

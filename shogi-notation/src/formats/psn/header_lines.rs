//! Headers that are typed as plain lines: `Black: Habu`, `Handicap: 2 piece`.

use shogi_variants::Variant;

use super::prose::Line;
use super::token::is_move;
use crate::text::scan::{lines, trim};

/// Each key that a line can have, with the tag that it stands for.
const KEYS: [(&str, &str); 19] = [
    ("Black", "Black"),
    ("White", "White"),
    ("Sente", "Sente"),
    ("Gote", "Gote"),
    ("Shitate", "Sente"),
    ("Uwate", "Gote"),
    ("Event", "Event"),
    ("Tournament", "Event"),
    ("Site", "Site"),
    ("Place", "Site"),
    ("Venue", "Site"),
    ("Date", "Date"),
    ("Round", "Round"),
    ("Opening", "Opening"),
    ("Time control", "TimeControl"),
    ("Result", "Result"),
    ("Handicap", "Handicap"),
    ("Variant", "Variant"),
    ("SFEN", "SFEN"),
];

/// The keys that can begin a second header on the line of a player: `Black: Ann. White: Bo.`
const SECOND_KEYS: [&str; 4] = ["White", "Gote", "Black", "Sente"];

/// What can stand between a key and its value.
const SEPARATORS: [&str; 6] = [":", "：", " - ", " – ", " — ", " = "];

/// The marks of emphasis, lists, quotations and headings that can surround a key.
const MARKUP: [&str; 11] = ["*", "_", "#", ">", "- ", "•", "'''", "[b]", "[/b]", "<b>", "</b>"];

/// The headers of a mail, whose `Date` is not that of the game.
const MAIL_KEYS: [&str; 4] = ["From:", "To:", "Subject:", "Message-"];

/// The headers on `line`, as tag names and values.
pub(super) fn parse(line: &str) -> Vec<(&'static str, &str)> {
    let line = trim(line);
    let seconds = SECOND_KEYS.iter().filter_map(|key| line.rfind(key));
    let is_second = |&at: &usize| header(&line[..at]).is_some() && header(&line[at..]).is_some();
    let second = seconds.filter(is_second).max();
    let Some((first, second)) = second.map(|at| line.split_at(at)) else {
        return header(line).into_iter().collect();
    };
    let bare = |part| trim(part).trim_end_matches(['.', ',', ';', '/', '*', ' ']);
    [first, second].into_iter().filter_map(|part| header(bare(part))).collect()
}

fn without_markup(mut text: &str) -> &str {
    loop {
        text = trim(text);
        let strip = |mark| text.strip_prefix(mark).or(text.strip_suffix(mark));
        match MARKUP.into_iter().find_map(strip) {
            Some(inner) => text = inner,
            None => return text,
        }
    }
}

fn tag_of(key: &str) -> Option<&'static str> {
    KEYS.iter().find(|it| it.0.eq_ignore_ascii_case(key)).map(|it| it.1)
}

fn header(text: &str) -> Option<(&'static str, &str)> {
    let splits = SEPARATORS.iter().filter_map(|separator| text.split_once(separator));
    let (key, value) = splits.min_by_key(|(key, _)| key.len())?;
    // `Black (sente): Habu`.
    let tag = tag_of(without_markup(key.split('(').next().unwrap_or(key)))?;
    // Emphasis can close after the separator. A name may have an underscore of its own.
    let closers = ["**", "__", "* ", "'''", "[/b]", "</b>"];
    let value = trim(closers.iter().find_map(|it| value.strip_prefix(it)).unwrap_or(value));
    let value = value.strip_suffix("**").map_or(value, |it| it.trim_start_matches('*'));
    let start = Line::sample(value, 2);
    let is_header = match tag {
        "SFEN" => true,
        // `Black - White` is the heading of a table.
        _ if SECOND_KEYS.contains(&value) && !text.contains([':', '：']) => false,
        "Variant" => value.parse::<Variant>().is_ok(),
        _ => !(start.opens_with_move() && start.first_word.is_some_and(is_played_move)),
    };
    is_header.then_some((tag, value))
}

/// A name on a server, such as `Rook77`, has the syntax of a move too.
fn is_played_move(word: &str) -> bool {
    is_move(word) && word.chars().take_while(|it| it.is_alphabetic() && *it != 'x').count() <= 1
}

/// The headers in `title`, the text above a game.
pub(super) fn in_title(title: &str) -> impl Iterator<Item = (&'static str, &str)> {
    title.split("\n\n").flat_map(|paragraph| {
        let is_mail = lines(paragraph).any(|line| MAIL_KEYS.iter().any(|it| line.starts_with(it)));
        lines(paragraph).flat_map(parse).filter(move |&(tag, _)| !(is_mail && tag == "Date"))
    })
}

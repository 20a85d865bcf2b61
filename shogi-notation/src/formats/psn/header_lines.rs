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
const SECOND_KEYS: [&str; 4] = ["White:", "Gote:", "Black:", "Sente:"];

/// The headers of a mail, whose `Date` is not that of the game.
const MAIL_KEYS: [&str; 4] = ["From:", "To:", "Subject:", "Message-"];

/// The headers on `line`, as tag names and values.
pub(super) fn parse(line: &str) -> Vec<(&'static str, &str)> {
    let line = trim(trim(line).trim_start_matches('#'));
    let second = SECOND_KEYS.iter().filter_map(|key| line.rfind(key)).max().filter(|&at| at > 0);
    let Some((first, second)) = second.map(|at| line.split_at(at)) else {
        return header(line).into_iter().collect();
    };
    let both =
        [first, second].map(|part| header(trim(part).trim_end_matches(['.', ',', ';', '/'])));
    both[0].map(|_| both.into_iter().flatten().collect()).unwrap_or_default()
}

fn header(text: &str) -> Option<(&'static str, &str)> {
    let (key, value) = text.split_once(':')?;
    // `Black (sente): Habu`.
    let key = trim(key.split('(').next().unwrap_or(key));
    let &(_, tag) = KEYS.iter().find(|it| it.0.eq_ignore_ascii_case(key))?;
    let value = trim(value);
    let start = Line::sample(value, 2);
    let is_header = match tag {
        "SFEN" => true,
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

//! Telling a text's format from its content.

use crate::formats::{Format, Sign, csa, forum, jkf, kif, psn, usi};
use crate::text::scan::{lines, trim};

/// How many lines of moves decide the format when there is no header.
const ENOUGH_LINES: usize = 16;

type Detector = fn(&str) -> Option<Sign>;

/// A line counts for the first of these formats that recognises it.
const DETECTORS: [(Format, Detector); 5] = [
    (Format::Jkf, jkf::sign),
    (Format::Csa, csa::sign),
    (Format::Kif, kif::sign),
    (Format::Usi, usi::sign),
    (Format::Psn, psn::sign),
];

/// Whether `line` certainly belongs to a record or is itself a game. Such a line cannot be skipped
/// as the signature of a mail.
pub(crate) fn begins_record(line: &str) -> bool {
    let line = trim(line);
    if line.is_empty() {
        return false;
    }
    let signs = DETECTORS.map(|(_, detector)| detector(line));
    let is_game = || {
        usi::is_game(line)
            || kif::is_moves(line)
            || line.starts_with("1.") && psn::sign(line).is_some()
            || forum::opens_block(line)
    };
    signs.contains(&Some(Sign::Certain)) || !signs.contains(&Some(Sign::Possible)) && is_game()
}

/// Whether a line of `text` opens a forum block, and is not a KIF header that quotes one.
fn has_forum_block(text: &str) -> bool {
    let opens = |line: &str| line.starts_with('[') && !line.contains('：');
    text.contains('[') && lines(text).map(trim).any(|it| opens(it) && forum::opens_block(it))
}

/// The format of the first line that is certain, or else the one with the most likely lines.
pub(super) fn detect(text: &str) -> Option<Format> {
    let mut votes = DETECTORS.map(|(format, _)| (format, 0));
    let (mut is_in_comment, mut quotes_post) = (false, false);
    for line in lines(text).map(trim).filter(|line| !line.is_empty()) {
        if is_in_comment {
            is_in_comment = psn::leaves_comment_open(line, psn::Braces::Open);
            continue;
        }
        let found =
            DETECTORS.iter().zip(&mut votes).find_map(|(it, vote)| Some((it.1(line)?, vote)));
        // A record's own header may quote a forum tag, and a post's prose may quote moves.
        let is_prose = matches!(found, None | Some((Sign::Likely, (Format::Psn | Format::Usi, _))));
        if forum::opens_block(line) {
            if is_prose {
                return Some(Format::Forum);
            }
            quotes_post = true;
        }
        if let Some((sign @ (Sign::Likely | Sign::Certain), (format, count))) = found {
            *count += 1;
            if sign == Sign::Certain || *count == ENOUGH_LINES {
                // A post may name its handicap as KIF does.
                let is_post = *format == Format::Kif && has_forum_block(text);
                return Some(if is_post { Format::Forum } else { *format });
            }
            is_in_comment =
                *format == Format::Psn && psn::leaves_comment_open(line, psn::Braces::Closed);
        }
    }
    let likeliest = votes.into_iter().filter(|vote| vote.1 > 0).max_by_key(|vote| vote.1);
    likeliest.map(|vote| vote.0).or(quotes_post.then_some(Format::Forum))
}

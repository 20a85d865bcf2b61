//! Writing one game as CSA version 3.

use shogi_core::{Color, Reason, Rules};

use super::{KEYS, ending_of, endings, start};
use crate::formats::{Draft, Format, Loss, WriteError};
use crate::moves::csa::{Csa, sign_of};
use crate::record::headers::{PLAYERS, standard_key};
use crate::record::{Ending, Moment, Node, Record, time_control};

/// The lines that only the first game of a file has.
pub(crate) const FIRST_LINES: &str = "'CSA encoding=UTF-8\nV3.0\n";

pub(crate) fn write(record: &Record, out: &mut Draft) -> Result<(), WriteError> {
    let mut position =
        record.start.as_standard().ok_or_else(|| WriteError::variant(record, Format::Csa))?.clone();
    write!(out, "{FIRST_LINES}");
    for color in Color::ALL {
        let key = PLAYERS[color.index()];
        for (_, name) in record.headers().filter(|header| header.0 == key) {
            let name = out.losses.flattened(key, name);
            writeln!(out, "N{}{name}", sign_of(color));
        }
    }
    for (key, value) in record.headers_with_one_date().filter(|it| !PLAYERS.contains(&it.0)) {
        write_header(key, value, out);
    }
    start::write(&position, out);
    for node in record.root().line() {
        if let Some(mv) = node.mv() {
            writeln!(out, "{}", Csa::from_move(&position, mv).expect("the move is standard"));
            // A foul is refused, and no move follows it.
            _ = position.play(mv);
        } else if let Some(ending) = node.ending() {
            write_ending(node, ending, out);
        }
        if let Some(time) = node.time() {
            let text = format!("{}.{:03}", time.as_secs(), time.subsec_millis());
            writeln!(out, "T{}", text.trim_end_matches('0').trim_end_matches('.'));
        }
        for line in node.comment().into_iter().flat_map(|comment| comment.split('\n')) {
            writeln!(out, "'*{line}");
        }
    }
    let lacking = [Loss::MoveNumber, Loss::Variations, Loss::Bookmarks, Loss::TotalTimes];
    out.losses.lacks(record, &lacking);
    Ok(())
}

fn write_header(key: &str, value: &str, out: &mut Draft) {
    let standard = KEYS.iter().find(|it| it.1 == key).map(|it| it.0);
    let (name, value) = match (standard, time_control::parse(value)) {
        (Some("NOTE"), _) => ("NOTE", value.replace('\\', r"\\").replace('\n', r"\n")),
        (Some("TIME"), _) if time_control::is_hours_and_minutes(value) => {
            ("TIME_LIMIT", value.into())
        }
        (Some(name @ ("TIME" | "TIME+" | "TIME-")), Some(control)) => {
            (name, time_control::in_seconds(control))
        }
        // Other programs expect numbers under the standard key.
        (Some("TIME" | "TIME+" | "TIME-"), None) => (key, value.into()),
        (Some(name @ ("START_TIME" | "END_TIME")), _) => {
            (name, Moment::parse(value).map_or(value.into(), |moment| moment.to_string()))
        }
        (Some(name), _) => (name, value.into()),
        (None, _)
            if key.is_empty() || key.contains([':', '\n']) || KEYS.iter().any(|it| it.0 == key) =>
        {
            return out.losses.add(Loss::Header(key.to_owned()));
        }
        (None, _) => (key, value.into()),
    };
    let name = if standard_key(name).is_some() { name.to_uppercase() } else { name.to_owned() };
    let value = out.losses.flattened(key, &value);
    writeln!(out, "${name}:{value}");
}

fn write_ending(node: Node<'_>, ending: &Ending, out: &mut Draft) {
    let turn = node.turn_at_end();
    let own_word = match ending {
        Ending::Other(word) if word.bytes().all(|it| it.is_ascii_uppercase() || it == b'_') => word,
        _ => "",
    };
    let own_word = (!own_word.is_empty()).then(|| (own_word, ending_of(own_word, turn)));
    let words = endings(turn).into_iter().chain([("MAX_MOVES", Ending::draw(Reason::MoveLimit))]);
    let word = out.losses.word_for(node, ending, words.chain(own_word));
    writeln!(out, "%{}", word.unwrap_or("CHUDAN"));
}

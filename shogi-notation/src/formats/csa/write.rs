//! Writing one game as CSA version 3.0 or 2.2.

use shogi_core::{Color, Rules, TimeControl};

use super::{KEYS, Version, ending, start};
use crate::formats::{Draft, Format, Loss, WriteError, remark};
use crate::moves::csa::{Csa, sign_of};
use crate::record::headers::{PLAYERS, standard_key};
use crate::record::{Ending, Moment, Node, Record, time_control};

/// The lines that only the first game of a file of version 3 has.
pub(crate) const FIRST_LINES: &str = "'CSA encoding=UTF-8\nV3.0\n";

pub(crate) fn write(record: &Record, format: Format, out: &mut Draft) -> Result<(), WriteError> {
    let mut position =
        record.start.as_standard().ok_or_else(|| WriteError::variant(record, format))?.clone();
    let version = if format == Format::Csa22 { Version::V2 } else { Version::V3 };
    write!(out, "{}", if version == Version::V2 { "V2.2\n" } else { FIRST_LINES });
    for color in Color::ALL {
        let key = PLAYERS[color.index()];
        for (_, name) in record.headers().filter(|header| header.0 == key) {
            let name = out.losses.flattened(key, name);
            writeln!(out, "N{}{name}", sign_of(color));
        }
    }
    write_headers(record, version, out);
    start::write(&position, out);
    for node in record.root().line() {
        if let Some(mv) = node.mv() {
            writeln!(out, "{}", Csa::from_move(&position, mv).expect("the move is standard"));
            // A foul is refused, and no move follows it.
            _ = position.play(mv);
        } else if let Some(ending) = node.ending() {
            write_ending(node, ending, version, out);
        }
        if let Some(time) = node.time() {
            let millis = if version == Version::V2 { 0 } else { time.subsec_millis() };
            let text = format!("{}.{millis:03}", time.as_secs());
            writeln!(out, "T{}", text.trim_end_matches('0').trim_end_matches('.'));
        }
        for line in node.comment().into_iter().flat_map(|comment| comment.split('\n')) {
            writeln!(out, "'*{line}");
        }
    }
    let lacking = [Loss::MoveNumber, Loss::Variations, Loss::Bookmarks, Loss::TotalTimes];
    out.losses.lacks(record, &lacking);
    if version == Version::V2 {
        out.losses.lacks(record, &[Loss::Fractions]);
    }
    Ok(())
}

fn write_headers(record: &Record, version: Version, out: &mut Draft) {
    // KIF gives the byoyomi a header of its own. Here it is a part of the time control.
    let byoyomi = record.header("Byoyomi").and_then(time_control::parse_byoyomi);
    let merged =
        byoyomi.and(record.time_control(Color::Black).zip(record.time_control(Color::White)));
    let merged = merged.filter(|(black, white)| has_one_period(black) && has_one_period(white));
    let is_merged = |key: &str| {
        merged.is_some()
            && matches!(key, "Byoyomi" | "TimeControl" | "SenteTimeControl" | "GoteTimeControl")
    };
    for (key, value) in record.headers_with_one_date() {
        if !PLAYERS.contains(&key) && !is_merged(key) {
            write_header(key, value, version, out);
        }
    }
    let controls = match merged {
        Some((black, white)) if black == white => vec![shared_control(black, version)],
        Some((black, white)) => {
            vec![
                ("TIME+", time_control::in_seconds(black)),
                ("TIME-", time_control::in_seconds(white)),
            ]
        }
        None => Vec::new(),
    };
    controls.into_iter().for_each(|(name, value)| writeln!(out, "${name}:{value}"));
}

/// CSA has no way to say several periods of byoyomi.
fn has_one_period(control: &TimeControl) -> bool {
    control.periods == 1
}

/// The key and the value for both players' time. Version 2.2 has no key for an increment or for odd
/// seconds, but its readers skip a key that they do not know.
fn shared_control(control: TimeControl, version: Version) -> (&'static str, String) {
    match time_control::in_hours_and_minutes(control) {
        Some(text) if version == Version::V2 => ("TIME_LIMIT", text),
        _ => ("TIME", time_control::in_seconds(control)),
    }
}

fn write_header(key: &str, value: &str, version: Version, out: &mut Draft) {
    let standard = KEYS.iter().find(|it| it.1 == key).map(|it| it.0);
    let (name, value) = match (standard, time_control::parse(value).filter(has_one_period)) {
        (Some("NOTE"), _) => ("NOTE", value.replace('\\', r"\\").replace('\n', r"\n")),
        (Some("TIME"), _) if time_control::is_hours_and_minutes(value) => {
            ("TIME_LIMIT", value.into())
        }
        (Some("TIME"), Some(control)) => shared_control(control, version),
        (Some(name @ ("TIME+" | "TIME-")), Some(control)) => {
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

fn write_ending(node: Node<'_>, ending: &Ending, version: Version, out: &mut Draft) {
    let turn = node.turn_at_end();
    let (word, needs_remark) = ending::word_for(ending, turn, version);
    writeln!(out, "%{word}");
    if needs_remark && let Some(remark) = remark::write(ending, turn, &mut out.losses) {
        writeln!(out, "'{remark}");
    }
}

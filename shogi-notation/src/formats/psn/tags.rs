//! Converting between tags and a record's headers, start and result.

use shogi_core::{Color, Handicap, Position, Rules, Setup, Size, Strictness, SyntaxError};
use shogi_variants::{AnyPosition, Variant};

use super::chess::ROSTER;
use super::token::{escaped, result_of, unescaped};
use crate::formats::{Builder, Draft, Fault, Format, Loss, Parsed, start};
use crate::positions::fen;
use crate::record::headers::PLAYERS;
use crate::record::{Moment, Record, time_control};
use crate::text::scan::{narrowed, trim};
use crate::usi::Spelling;

/// The tag that carries a header whose key cannot be a tag's name: `[Header "対局ID：7"]`.
const HEADER_TAG: &str = "Header";

/// The tags that mean something other than a header of their name.
const RESERVED: [&str; 10] =
    ["Black", "White", "Result", "SFEN", "FEN", "SetUp", "Handicap", "Variant", "Time", HEADER_TAG];

/// What PGN puts in a required tag that has no value.
const PLACEHOLDERS: [&str; 2] = ["?", "????.??.??"];

/// Each tag's name and its value as written.
#[derive(Default)]
pub(super) struct Tags<'t>(pub Vec<(&'t str, &'t str)>);

impl<'t> Tags<'t> {
    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|tag| tag.0.eq_ignore_ascii_case(name))
    }

    pub fn get(&self, name: &str) -> Option<&'t str> {
        let values = self.0.iter().filter(|tag| tag.0.eq_ignore_ascii_case(name));
        values.map(|tag| trim(tag.1)).find(|value| !value.is_empty())
    }

    /// Adds each of `others` whose name no tag has yet.
    pub fn add_missing(&mut self, others: &[(&'t str, &'t str)]) {
        for &(name, value) in others {
            if !self.has(name) {
                self.0.push((name, value));
            }
        }
    }

    pub fn is_from_pychess(&self) -> bool {
        let mentions =
            |name| self.get(name).is_some_and(|it| it.to_lowercase().contains("pychess"));
        mentions("Site") || mentions("Event")
    }

    /// The variant's name. Two are ignored, as some programs mean chess by them, and others shogi.
    pub fn variant(&self) -> Option<&'t str> {
        let is_vague = |name: &str| {
            ["standard", "from position"].iter().any(|vague| vague.eq_ignore_ascii_case(name))
        };
        self.get("Variant").filter(|name| !is_vague(name))
    }

    /// The start in the chess family's variant of `like`.
    pub fn chess_start(&self, like: &AnyPosition) -> Parsed<'t, AnyPosition> {
        let Some(text) = self.get("FEN").or_else(|| self.get("SFEN")) else {
            return Ok(like.clone());
        };
        let setup = like.variant().setup(&narrowed(text));
        let setup = setup.map_err(|why| Fault::expected(text, why.expected()))?;
        let start = start::checked(text, like, &setup)?;
        if super::chess::is_chess960(&setup, &start) {
            return Err(Fault::expected(text, "the usual castling; Chess960 is not supported"));
        }
        Ok(start)
    }

    /// The start in the shogi family. `first_mover` is White if dots stand for a missing first move.
    pub fn start(
        &self,
        format: Format,
        first_mover: Color,
        like: Option<&AnyPosition>,
    ) -> Parsed<'t, AnyPosition> {
        let like = like.cloned();
        let Some(text) = self.get("SFEN").or_else(|| self.get("FEN")) else {
            return match (like, self.get("Handicap")) {
                (Some(like), None) => Ok(like),
                (Some(like @ AnyPosition::Variant(_)), Some(name)) => match start::named(name)? {
                    even if even == Position::new() => Ok(like),
                    _ => Err(Fault::expected(name, "an SFEN tag for a handicap in this variant")),
                },
                (_, name) => Ok(start::named(name.unwrap_or_default())?.into()),
            };
        };
        let is_fen = format == Format::Pgn && self.get("SFEN").is_none() || text.contains('[');
        let plain = narrowed(text);
        let plain = match &like {
            Some(like) if is_fen => Spelling::FairyStockfish.decode(&plain, like),
            _ => plain.as_ref().into(),
        };
        let setup = if is_fen { fen::read_fen(&plain) } else { read_sfen(&plain, first_mover) };
        let setup = setup.map_err(|why| Fault::expected(text, why.expected()))?;
        match like.or_else(|| (setup.size() == Size::STANDARD).then(AnyPosition::default)) {
            Some(like) => start::checked(text, &like, &setup),
            None => start::in_likeliest_variant(&setup).map_err(|why| Fault::new(text, why)),
        }
    }

    pub fn add_headers(&self, format: Format, builder: &mut Builder<'t>) -> Parsed<'t> {
        let is_chess_like = format == Format::Pgn || self.is_from_pychess();
        let sides = match is_chess_like {
            true if self.has("Red") && !self.has("White") => ["Red", "Black"],
            true => ["White", "Black"],
            false => ["Black", "White"],
        };
        let timed_date =
            self.get("Date").zip(self.get("Time")).map(|(date, time)| format!("{date} {time}"));
        // Only the first `Date` and the first `Time` are joined. Any others are headers of their own.
        let mut timed_date = timed_date.filter(|text| Moment::parse(text).is_some());
        let mut skips_time = timed_date.is_some();
        for &(name, written) in &self.0 {
            let value = unescaped(written);
            let is = |wanted: &str| name.eq_ignore_ascii_case(wanted);
            let (key, value) = match sides.into_iter().position(is) {
                _ if PLACEHOLDERS.contains(&trim(written)) => continue,
                Some(index) => (PLAYERS[index], value),
                None if is("Date") && !trim(written).is_empty() => {
                    (name, timed_date.take().unwrap_or(value))
                }
                None if is("Time") && skips_time => {
                    skips_time = trim(written).is_empty();
                    continue;
                }
                None if is("Time") => (name, value),
                None if is("TimeControl") => {
                    (name, time_control::parse_pgn(&value).map_or(value, time_control::in_seconds))
                }
                None if is("Result") && result_of(trim(written)).is_none() && !value.is_empty() => {
                    (name, value)
                }
                None if is(HEADER_TAG) => {
                    let (key, text) = value.split_once('：').unwrap_or((name, &value));
                    builder.header(name, key, text)?;
                    continue;
                }
                None if RESERVED.into_iter().any(is) => continue,
                None => (name, value),
            };
            builder.header(name, key, &value)?;
        }
        Ok(())
    }
}

/// If `text` is only a board, White is to move when it is a handicap or the moves begin with dots.
fn read_sfen(text: &str, first_mover: Color) -> Result<Setup, SyntaxError> {
    let text = text.trim_start_matches("position ").trim_start_matches("sfen ");
    match text {
        "startpos" => return Ok(Position::new().to_setup()),
        _ if text.contains(' ') => return text.parse(),
        _ => {}
    }
    let mut setup: Setup = format!("{text} w").parse()?;
    let given = Position::new().with_setup(&setup, Strictness::Lenient);
    if !given.is_ok_and(|position| Handicap::of(&position).is_some()) {
        setup.side_to_move = first_mover;
    }
    Ok(setup)
}

pub(super) fn write(record: &Record, format: Format, result: &str, out: &mut Draft) {
    let is_pgn = format == Format::Pgn;
    let sides = if is_pgn { ["White", "Black"] } else { PLAYERS };
    let mut tags = Vec::new();
    for (key, value) in record.headers_with_one_date() {
        let value = out.losses.flattened(key, value);
        let is_name = key.starts_with(|it: char| it.is_ascii_alphabetic())
            && key.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
            && !RESERVED.iter().any(|it| it.eq_ignore_ascii_case(key));
        let is_misread = PLACEHOLDERS.contains(&value.as_str())
            || key == "TimeControl" && time_control::parse_pgn(&value).is_some();
        match PLAYERS.iter().position(|&player| player == key) {
            _ if key.contains(['：', '\n']) => out.losses.add(Loss::Header(key.to_owned())),
            _ if !is_name || is_misread => tags.push((HEADER_TAG, format!("{key}：{value}"))),
            Some(index) => tags.push((sides[index], value)),
            None if is_pgn => tags.extend(in_pgn_form(key, value)),
            None => tags.push((key, value)),
        }
    }
    let roster: &[&str] = if is_pgn { &ROSTER[..ROSTER.len() - 1] } else { &sides };
    for &name in roster {
        let own = tags.iter().position(|tag| tag.0 == name).map(|index| tags.remove(index).1);
        let placeholder = if is_pgn { PLACEHOLDERS[usize::from(name == "Date")] } else { "" };
        write_tag(name, own.as_deref().unwrap_or(placeholder), out);
    }
    write_tag("Result", result, out);
    write_start(record, format, out);
    tags.into_iter().for_each(|(name, value)| write_tag(name, &value, out));
}

fn in_pgn_form(key: &str, value: String) -> Vec<(&str, String)> {
    let control =
        time_control::parse(&value).filter(|it| key == "TimeControl" && it.byoyomi.is_zero());
    match (Moment::parse(&value).filter(|_| key == "Date"), control) {
        (Some(Moment { date, time }), _) => {
            let time = time.map(|time| ("Time", time.to_string()));
            [(key, date.strftime("%Y.%m.%d").to_string())].into_iter().chain(time).collect()
        }
        (_, Some(control)) => {
            let (main, increment) = (control.main.as_secs_f64(), control.increment.as_secs_f64());
            vec![(
                key,
                if increment > 0.0 { format!("{main}+{increment}") } else { main.to_string() },
            )]
        }
        _ => vec![(key, value)],
    }
}

fn write_start(record: &Record, format: Format, out: &mut Draft) {
    let start = record.start();
    // Some programs refuse chess under any name, and all take it for granted.
    let is_implied = match format {
        Format::Pgn => start.is_chess_family() && *start.variant() == Variant::chess(),
        _ => start.as_standard().is_some(),
    };
    if !is_implied {
        write_tag("Variant", start.variant_name(), out);
    }
    if *start == start.initial() && (start.move_number(), start.halfmove_clock()) == (1, 0) {
        return;
    }
    if format == Format::Pgn {
        let fen = fen::write_fen(start);
        write_tag("FEN", &fen, out);
        write_tag("SetUp", "1", out);
        out.losses.lacks(record, &[Loss::CounterStrike]);
        let (setup, is_chess) = (start.to_setup(), start.is_chess_family());
        let has_rights =
            !setup.castling.is_empty() || setup.en_passant.is_some() || setup.halfmove_clock > 0;
        let read_back = if is_chess { start.variant().read_fen(&fen) } else { fen::read_fen(&fen) };
        if has_rights && !is_chess {
            // The FEN of shogi has no room for castling, en passant or a move count.
            write_tag("SFEN", &start.to_string(), out);
        } else if !read_back.is_ok_and(|it| it.move_number == start.move_number()) {
            out.losses.add(Loss::MoveNumber);
        }
    } else {
        if let Some(handicap) = record.start.as_standard().and_then(Handicap::of) {
            write_tag("Handicap", &handicap.to_string().replace('-', " "), out);
        }
        write_tag("SFEN", &start.to_string(), out);
    }
}

fn write_tag(name: &str, value: &str, out: &mut Draft) {
    writeln!(out, "[{name} \"{}\"]", escaped(value));
}

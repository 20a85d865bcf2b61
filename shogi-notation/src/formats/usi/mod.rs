//! Files with a game a line: USI, and also a FEN, UCI's line, USEN or a link to lishogi.

pub(crate) mod usen;

use shogi_core::{Move, Reason, Rules, Setup};
use shogi_variants::{AnyPosition, Variant};

use crate::formats::{
    Builder, Draft, Fault, Format, Loss, Parsed, Sign, Splitter, WriteError, start,
};
use crate::moves::Notation;
use crate::moves::xboard::Coordinates;
use crate::positions::fen::write_fen;
use crate::positions::sfen::link::{self, Link};
use crate::positions::sfen::usen::{in_link as usen_in_link, is_usen};
use crate::positions::sfen::{Closing, PositionLine};
use crate::record::Record;
use crate::text::limits;
use crate::text::scan::{Scanner, is_blank, narrowed, offset_in, trim};

/// How many words of a line are looked at to tell a game, even a damaged one, from prose.
const SAMPLE_WORDS: usize = 6;

/// The most words in a line that are not moves.
const START_WORDS: usize = 8;

pub(crate) fn sign(line: &str) -> Option<Sign> {
    if line.starts_with(['#', '[', '{', ';']) || line.starts_with("//") {
        return None;
    }
    let words = line.split(is_blank).filter(|word| !word.is_empty()).take(SAMPLE_WORDS);
    let (mut evidence, mut others) = (0, 0);
    for word in words.map(narrowed) {
        let is_keyword =
            |keywords: &[&str]| keywords.iter().any(|it| it.eq_ignore_ascii_case(&word));
        let is_board = word.matches('/').count() >= 3 && word.contains(char::is_alphabetic);
        if is_link(&word) {
            return Some(Sign::Likely);
        } else if evidence > 0 && (word.starts_with('[') || word.parse::<u32>().is_ok()) {
            // The hands and the counters of a FEN.
        } else if is_keyword(&["startpos"]) || (is_board && !word.contains(['.', ':', '(', '"'])) {
            evidence += 2;
        } else if word.parse::<Move>().is_ok() && !word.contains('*') {
            evidence += 1;
        } else if !is_keyword(&["position", "sfen", "fen", "moves", "b", "w", "-"]) {
            others += 1;
        } else if is_keyword(&["sfen", "moves"]) && others <= 1 {
            evidence += 1;
        }
    }
    (evidence > 0 && evidence >= others).then_some(Sign::Likely)
}

fn is_link(word: &str) -> bool {
    word.contains(['.', '~'])
        && (Link::parse(word).is_some() || is_usen(word) || usen_in_link(word).is_some())
}

/// Whether `line` is a game from its first word on, and not prose that has moves or a path in it.
pub(crate) fn is_game(line: &str) -> bool {
    let mut words = line.split(is_blank).filter(|word| !word.is_empty());
    let opens = match (words.next().unwrap_or_default(), words.next()) {
        ("position" | "startpos" | "sfen", _) | (_, Some("b" | "w")) => true,
        (first, _) => first.parse::<Move>().is_ok(),
    };
    opens && sign(line).is_some()
}

fn begins_with_move(text: &str) -> bool {
    let mut scanner = Scanner::new(text);
    scanner.spaces();
    let word = narrowed(scanner.take_while(|character| !is_blank(character)));
    // A mistyped move counts, so that it is reported and not dropped with its line.
    let is_like_move = matches!(
        word.as_bytes(),
        [b'1'..=b'9', b'a'..=b'l', b'1'..=b'9', ..] | [_, b'*', b'1'..=b'9', ..]
    );
    matches!(&*word, "moves" | "resign")
        || word.parse::<Move>().is_ok()
        || is_like_move && !word.contains('/')
}

#[derive(Default)]
pub(crate) struct Split {
    has_game: bool,
    has_start: bool,
}

impl Splitter for Split {
    /// A mail wraps a long line, so a line of bare moves under a start continues that game.
    fn cut(&mut self, line: &str, offset: usize, ahead: &str) -> Option<usize> {
        if offset == 0 {
            self.has_game = line.starts_with("position s") || sign(trim(line)).is_some();
            self.has_start = self.has_game && !begins_with_move(line) && !line.contains(['~', ':']);
        }
        let is_wrapped = self.has_start && begins_with_move(ahead);
        (!is_wrapped).then_some(offset + line.len() + 1)
    }

    fn has_game(&self) -> bool {
        self.has_game
    }
}

pub(crate) fn read<'t>(text: &'t str, given: Option<&AnyPosition>) -> Parsed<'t, Record> {
    let text = trim(text);
    // A line is parsed whole before it is played, so the limit is applied first.
    if let Some(word) = (text.len() > limits::MOVES)
        .then(|| text.split_whitespace().nth(limits::MOVES + START_WORDS))
        .flatten()
    {
        return Err(Fault::past_limit(word, limits::MOVES, "moves"));
    }
    // Words may stand around a link: `Look at https://...`.
    let link = text.split(is_blank).take(SAMPLE_WORDS).find(|word| is_link(word));
    let text = link.unwrap_or(text);
    if is_usen(text) {
        return usen::read(text);
    }
    if let Some(inner) = link.and_then(usen_in_link) {
        return usen::read(&inner).map_err(|fault| Fault::new(text, *fault.cause));
    }
    let guessed = given.is_none().then(|| chess_start(text)).flatten();
    let given = given.or(guessed.as_ref());
    let line = given.map_or_else(|| text.parse(), |like| PositionLine::parse_in(text, like));
    let line = line.map_err(|why| Fault::expected(&text[why.span()], why.expected()))?;
    let named = line.variant.as_deref().and_then(|name| name.parse::<Variant>().ok());
    let named = named.map(|variant| variant.start());
    let given = named.as_ref().or(given);
    let mut builder = Builder::new(match (line.setup(), given) {
        (None, _) => given.map(Rules::initial).unwrap_or_default(),
        (Some(setup), Some(given)) => start::checked(text, given, setup)?,
        (Some(setup), None) => {
            start::in_likeliest_variant(setup).map_err(|why| Fault::new(text, why))?
        }
    });
    for (index, &mv) in line.moves().iter().enumerate() {
        builder.play(line.span(index).map_or(text, |span| &text[span]), |_, _| Ok(mv))?;
    }
    match line.closing() {
        Some(Closing::Resign) => builder.end(text, builder.turn().lost_by(Reason::Resignation))?,
        Some(Closing::Win) => builder.end(text, builder.turn().won_by(Reason::Declaration))?,
        None => {}
    }
    Ok(builder.finish())
}

/// The start of the chess family's variant that `text` is a line of, if it is one.
fn chess_start(text: &str) -> Option<AnyPosition> {
    let is_keyword = |word: &&str| matches!(*word, "" | "position" | "fen" | "startpos" | "moves");
    let first = text.split(is_blank).find(|word| !is_keyword(word))?;
    if !first.contains('/') {
        let is_uci = first.starts_with(char::is_lowercase) && first.parse::<Coordinates>().is_ok();
        return is_uci.then(|| Variant::chess().start());
    }
    let is_field = |word: &&str| *word != "moves" && word.parse::<Coordinates>().is_err();
    let fields = text[offset_in(text, first)..].split_whitespace().take(START_WORDS);
    let fields: Vec<_> = fields.take_while(is_field).collect();
    let fen = fields.join(" ");
    fen.parse::<Setup>().is_err().then(|| start::of_chess_fen(&fen))?
}

/// No closing word is written, so that an engine can be sent the line as it is.
pub(crate) fn write(record: &Record, out: &mut Draft) {
    let start = record.start();
    let moves = record.main_line().filter_map(|node| node.mv());
    if record.start.as_standard().is_some() {
        write!(out, "{}", PositionLine::new(start, moves));
    } else if start.is_chess_family() {
        let fen = write_fen(start);
        let moves = Notation::Uci.spell_line(start, None, moves).expect("the moves are possible");
        let keyword = if moves.is_empty() { "" } else { " moves " };
        write!(out, "position fen {fen}{keyword}{}", moves.join(" "));
        if start::of_chess_fen(&fen).is_none_or(|it| it.variant() != start.variant()) {
            out.losses.add(Loss::Variant);
        }
        if !start.variant().read_fen(&fen).is_ok_and(|it| it.move_number == start.move_number()) {
            out.losses.add(Loss::MoveNumber);
        }
    } else {
        // `startpos` would be read as standard shogi.
        write!(out, "position sfen {start}");
        for (index, mv) in moves.enumerate() {
            write!(out, "{} {mv}", if index == 0 { " moves" } else { "" });
        }
        let read_back = start::in_likeliest_variant(&start.to_setup());
        if !read_back.is_ok_and(|it| it.variant() == start.variant()) {
            out.losses.add(Loss::Variant);
        }
    }
    writeln!(out);
    lose_all_but_moves(record, out);
}

pub(crate) fn write_link(record: &Record, out: &mut Draft) -> Result<(), WriteError> {
    let format = Format::Lishogi;
    let moves: Vec<_> = record.main_line().filter_map(|node| node.mv()).collect();
    if moves.len() > link::MAX_MOVES {
        return Err(WriteError::PastLimit { format, what: "moves", limit: link::MAX_MOVES });
    }
    let link =
        link::write(record.start(), &moves).ok_or_else(|| WriteError::variant(record, format))?;
    writeln!(out, "{link}");
    lose_all_but_moves(record, out);
    Ok(())
}

/// Reports the headers, `kinds`, and the notes on the moves as lost.
fn lose_notes(record: &Record, kinds: &[Loss], out: &mut Draft) {
    record.headers().for_each(|(key, _)| out.losses.add(Loss::Header(key.to_owned())));
    out.losses.lacks(record, kinds);
    out.losses.lacks(record, &[Loss::Comments, Loss::Bookmarks, Loss::Times]);
}

fn lose_all_but_moves(record: &Record, out: &mut Draft) {
    lose_notes(record, &[Loss::Variations], out);
    if let Some(ending) = record.ending() {
        out.losses.add(Loss::Ending(ending.clone()));
    }
}

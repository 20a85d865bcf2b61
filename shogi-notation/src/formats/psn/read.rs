//! Reading one game of PSN or PGN: its tags, and which notation its moves are in.

use shogi_core::{Color, Handicap};
use shogi_variants::AnyPosition;

use super::moves::{MoveReader, MoveSyntax};
use super::prose::{Look, is_rule, look_of};
use super::split::{begins_game, is_important_tag};
use super::tags::Tags;
use super::token::{self, Number, Token};
use super::{fairy, header_lines};
use crate::formats::{Builder, Fault, Format, Parsed};
use crate::moves::western::Western;
use crate::moves::xboard::San;
use crate::record::Record;
use crate::text::limits;
use crate::text::scan::{Scanner, first_line, lines, offset_in, trim};

pub(crate) fn read<'t>(
    text: &'t str,
    named: Option<Format>,
    given: Option<&AnyPosition>,
) -> Parsed<'t, Record> {
    let first = lines(text).find(|line| begins_game(trim(line)));
    let (title, text) = text.split_at(first.map_or(0, |line| offset_in(text, line)));
    let Preamble { tags, first_word, first_mover } = Preamble::scan(title, text)?;
    let format = named.unwrap_or_else(|| format_of(&tags, first_word));
    let is_marked =
        named.is_some() || given.is_some() || tags.variant().is_some() || tags.has("FEN");
    if let Some(word) = first_word.filter(|_| format == Format::Pgn && !is_marked) {
        return Err(Fault::expected(word, "[Variant \"shogi\"] above moves that could be chess"));
    }
    let syntax = match format {
        Format::Pgn if is_fairy(&tags, text, first_word) => MoveSyntax::Fairy,
        Format::Pgn => MoveSyntax::Xboard,
        _ => MoveSyntax::Western,
    };
    let read_as = |start: AnyPosition, syntax| {
        let mut builder = Builder::new(start);
        tags.add_headers(format, &mut builder)?;
        MoveReader::new(builder, text, format, syntax).read(tags.get("Result"))
    };
    let start = tags.start(format, first_mover, given)?;
    read_as(start.clone(), syntax).or_else(|fault| {
        // Two things are not always marked, and show only in which reading fits the moves.
        let second = match other_seven_piece(&tags, &start) {
            Some(other) => read_as(other.into(), syntax),
            None if syntax == MoveSyntax::Xboard => read_as(start, MoveSyntax::Fairy),
            None => return Err(fault),
        };
        second.map_err(|_| fault)
    })
}

/// A seven-piece handicap that names no side may lack either silver.
fn other_seven_piece(tags: &Tags<'_>, start: &AnyPosition) -> Option<Handicap> {
    let name = tags.get("Handicap").filter(|_| !tags.has("SFEN") && !tags.has("FEN"))?;
    let has_side = ["left", "right", "左", "右"].iter().any(|it| name.to_lowercase().contains(it));
    match Handicap::of(start.as_standard()?)? {
        Handicap::SevenPieceRight if !has_side => Some(Handicap::SevenPieceLeft),
        _ => None,
    }
}

/// What comes before the first move.
struct Preamble<'t> {
    tags: Tags<'t>,
    first_word: Option<&'t str>,
    /// White if dots stand for a missing first move, or that move is marked as White's.
    first_mover: Color,
}

impl<'t> Preamble<'t> {
    fn scan(title: &'t str, text: &'t str) -> Parsed<'t, Preamble<'t>> {
        let mut preamble =
            Preamble { tags: Tags::default(), first_word: None, first_mover: Color::Black };
        let mut plain: Vec<_> = header_lines::in_title(title).take(limits::HEADERS).collect();
        let mut scanner = Scanner::new(text);
        while let Some((token, at)) = token::next(&mut scanner)? {
            match token {
                Token::Tag(..) if preamble.tags.0.len() == limits::HEADERS => {
                    return Err(Fault::past_limit(at, limits::HEADERS, "headers"));
                }
                Token::Tag(name, value) => preamble.tags.0.push((name, value)),
                Token::Remark(_) if is_important_tag(at) => {
                    return Err(Fault::expected(at, "a tag such as [Key \"value\"]"));
                }
                Token::Number(Number { has_ellipsis: true, .. })
                | Token::Ellipsis
                | Token::SideMark(Color::White) => preamble.first_mover = Color::White,
                Token::Word if look_of(at) == Look::Move => {
                    preamble.first_word = Some(at);
                    break;
                }
                Token::Word if !is_rule(at) => {
                    let line;
                    (line, scanner.rest) = first_line(&text[offset_in(text, at)..]);
                    let room = limits::HEADERS - plain.len();
                    plain.extend(header_lines::parse(line).into_iter().take(room));
                }
                _ => {}
            }
        }
        preamble.tags.add_missing(&plain);
        Ok(preamble)
    }
}

/// Either format can have a `Variant` tag, so the first move tells more.
fn format_of(tags: &Tags<'_>, first_word: Option<&str>) -> Format {
    let has_pgn_tag = tags.has("Variant") || tags.has("FEN");
    // `p26` is a Western move in lower case, unless the board may have 26 ranks.
    let is_san = |word: &str| {
        word.parse::<San>().is_ok_and(|san| san.is_unlike_western())
            && (has_pgn_tag || word.matches(char::is_numeric).count() == 1)
    };
    let is_pgn = match first_word {
        _ if ["Sente", "Gote", "SFEN"].iter().any(|name| tags.has(name)) => false,
        Some(word) if is_san(word) || fairy::is_sure_sign(word) => true,
        Some(word) if word.parse::<Western>().is_ok() => false,
        Some(word) if token::is_move(word) && word.parse::<San>().is_err() => false,
        _ => has_pgn_tag,
    };
    if is_pgn { Format::Pgn } else { Format::Psn }
}

/// Whether the moves are Fairy-Stockfish's, where `+` is check, and not XBoard's.
fn is_fairy(tags: &Tags<'_>, text: &str, first_word: Option<&str>) -> bool {
    let mut scanner = Scanner::new(text);
    let tokens = std::iter::from_fn(|| token::next(&mut scanner).ok()?);
    let (mut has_sure_sign, mut has_xboard_sign) = (false, false);
    for (_, word) in tokens.filter(|&(token, word)| token == Token::Word && is_san_like(word)) {
        has_sure_sign |= fairy::is_sure_sign(word);
        has_xboard_sign |= !word.starts_with(char::is_uppercase) || word.ends_with('=');
    }
    // pychess capitalises the variant, and gives a FEN even for the usual start.
    let is_from_pychess = tags.is_from_pychess()
        || tags.has("FEN")
            && tags.variant().is_some_and(|name| name.starts_with(char::is_uppercase));
    first_word.is_some() && (has_sure_sign || is_from_pychess && !has_xboard_sign)
}

fn is_san_like(word: &str) -> bool {
    word.contains(|it: char| it.is_ascii_digit()) && look_of(word) == Look::Move
}

//! Reading one game of PSN or PGN: its tags, and which notation its moves are in.

use shogi_core::{Color, Handicap, Rules};
use shogi_variants::AnyPosition;

use super::moves::{MoveReader, MoveSyntax};
use super::prose::{Look, is_rule, look_of};
use super::split::{begins_game, is_important_tag};
use super::tags::Tags;
use super::token::{self, Number, Token};
use super::{chess, fairy, header_lines};
use crate::formats::{Builder, Fault, Format, Parsed, start};
use crate::moves::western::Western;
use crate::moves::xboard::{Ranks, San};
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
    let game = Game::scan(title, text)?;
    let format = named.unwrap_or_else(|| format_of(&game.tags, game.first_word));
    let like = match game.tags.variant() {
        Some(name) => Some(start::of_variant(name, given)?),
        None => given.map(Rules::initial),
    };
    match like {
        Some(like) if like.is_chess_family() => game.read_chess(&like),
        Some(like) => game.read_shogi(format, Some(&like)),
        None => game.read_unmarked(format, named),
    }
}

struct Game<'t> {
    text: &'t str,
    tags: Tags<'t>,
    first_word: Option<&'t str>,
    /// White if dots stand for a missing first move, or that move is marked as White's.
    first_mover: Color,
}

impl<'t> Game<'t> {
    /// PGN that names no variant is chess, unless its FEN or the caller says otherwise.
    fn read_unmarked(&self, format: Format, named: Option<Format>) -> Parsed<'t, Record> {
        let has_roster = chess::has_roster(&self.tags);
        let is_pgn =
            format == Format::Pgn || named.is_none() && has_roster && self.first_word.is_none();
        let as_shogi = || self.read_shogi(format, None);
        let Some(like) = is_pgn.then(|| chess::implied_start(&self.tags)).flatten() else {
            return as_shogi();
        };
        if self.tags.has("FEN") {
            return self.read_chess(&like);
        }
        match (self.read_chess(&like), named) {
            (Ok(chess), Some(_)) if !has_roster => as_shogi().or(Ok(chess)),
            (Ok(chess), _) => Ok(chess),
            (Err(fault), Some(_)) => as_shogi().map_err(|other| later(fault, other)),
            (Err(fault), None) => Err(match (self.first_word, as_shogi()) {
                (Some(word), Ok(_)) => {
                    Fault::expected(word, "[Variant \"shogi\"] above moves that are not chess")
                }
                _ => fault,
            }),
        }
    }

    fn read_chess(&self, like: &AnyPosition) -> Parsed<'t, Record> {
        let start = self.tags.chess_start(like)?;
        let read = |ranks| self.read_as(start.clone(), Format::Pgn, MoveSyntax::Chess(ranks));
        if like.size().ranks() != 10 {
            return read(Ranks::Xboard);
        }
        let [first, second] = chess::rank_numberings(&self.tags, self.text);
        read(first).or_else(|fault| read(second).map_err(|other| later(fault, other)))
    }

    fn read_shogi(&self, format: Format, like: Option<&AnyPosition>) -> Parsed<'t, Record> {
        let start = self.tags.start(format, self.first_mover, like)?;
        // With a choice of promotions, `=Q` is no sign of Fairy-Stockfish.
        let has_choice = start.kinds().iter().any(|&it| start.promotion_choices(it).len() > 1);
        let syntax = match format {
            Format::Pgn if !has_choice && is_fairy(&self.tags, self.text, self.first_word) => {
                MoveSyntax::Fairy
            }
            Format::Pgn => MoveSyntax::Xboard,
            _ => MoveSyntax::Western,
        };
        self.read_as(start.clone(), format, syntax).or_else(|fault| {
            // Two things are not always marked, and show only in which reading fits the moves.
            let second = match other_seven_piece(&self.tags, &start) {
                Some(other) => self.read_as(other.into(), format, syntax),
                None if syntax == MoveSyntax::Xboard => {
                    self.read_as(start, format, MoveSyntax::Fairy)
                }
                None => return Err(fault),
            };
            second.map_err(|_| fault)
        })
    }

    fn read_as(
        &self,
        start: AnyPosition,
        format: Format,
        syntax: MoveSyntax,
    ) -> Parsed<'t, Record> {
        let mut builder = Builder::new(start);
        self.tags.add_headers(format, &mut builder)?;
        MoveReader::new(builder, self.text, format, syntax).read(self.tags.get("Result"))
    }
}

/// Of the faults of two readings, that of the one which got further.
fn later<'t>(first: Fault<'t>, second: Fault<'t>) -> Fault<'t> {
    if second.at.as_ptr() > first.at.as_ptr() { second } else { first }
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

impl<'t> Game<'t> {
    /// Reads what comes before the first move.
    fn scan(title: &'t str, text: &'t str) -> Parsed<'t, Game<'t>> {
        let mut game =
            Game { text, tags: Tags::default(), first_word: None, first_mover: Color::Black };
        let mut plain: Vec<_> = header_lines::in_title(title).take(limits::HEADERS).collect();
        let mut scanner = Scanner::new(text);
        while let Some((token, at)) = token::next(&mut scanner)? {
            match token {
                Token::Tag(..) if game.tags.0.len() == limits::HEADERS => {
                    return Err(Fault::past_limit(at, limits::HEADERS, "headers"));
                }
                Token::Tag(name, value) => game.tags.0.push((name, value)),
                Token::Remark(_) if is_important_tag(at) => {
                    return Err(Fault::expected(at, "a tag such as [Key \"value\"]"));
                }
                Token::Number(Number { has_ellipsis: true, .. })
                | Token::Ellipsis
                | Token::SideMark(Color::White) => game.first_mover = Color::White,
                Token::Word if look_of(at) == Look::Move => {
                    game.first_word = Some(at);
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
        game.tags.add_missing(&plain);
        Ok(game)
    }
}

/// Either format can have a `Variant` tag, so the first move tells more.
fn format_of(tags: &Tags<'_>, first_word: Option<&str>) -> Format {
    let has_pgn_tag = ["Variant", "FEN", "Red"].iter().any(|name| tags.has(name));
    // `p26` is a Western move in lower case, unless the board may have 26 ranks.
    let is_san = |word: &str| {
        word.parse::<San>().is_ok_and(|san| san.is_unlike_western())
            && (has_pgn_tag || !has_two_digits(word))
    };
    let is_pgn = match first_word {
        _ if tags.has("Sente") || tags.has("Gote") || tags.has("SFEN") && !tags.has("FEN") => false,
        Some(word) if is_san(word) || fairy::is_sure_sign(word) => true,
        Some(word) if word.parse::<Western>().is_ok() => false,
        Some(word) if token::is_move(word) && word.parse::<San>().is_err() => false,
        _ => has_pgn_tag,
    };
    if is_pgn { Format::Pgn } else { Format::Psn }
}

fn has_two_digits(word: &str) -> bool {
    word.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_digit))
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

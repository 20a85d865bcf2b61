//! The text of `--position`: a position line whose moves may be in any notation.

use std::fmt::Display;
use std::ops::Range;

use shogi_core::{Language, Localize, Move, Rules};
use shogi_notation::sfen::{Closing, PositionLine, ReplayError};
use shogi_notation::western::PlayError;
use shogi_notation::{Notation, read_move, split_moves};
use shogi_variants::AnyPosition;

use crate::failure::Failure;
use crate::language::{self, localized};
use crate::report;

/// Reads `text` in the variant of `like`, and gives the line to `replay`.
pub fn replay<T>(
    text: &str,
    like: &AnyPosition,
    replay: impl FnOnce(&PositionLine, &AnyPosition) -> Result<T, ReplayError>,
) -> Result<T, Failure> {
    let argument = Argument { text: &text.replace(['\n', '\r'], " "), like };
    let (line, spans) = argument.read()?;
    replay(&line, like).map_err(|why| argument.refuse(&why, &spans))
}

/// A line, and where each of its moves stands in the text.
type Placed = (PositionLine, Vec<Range<usize>>);

struct Argument<'a> {
    text: &'a str,
    like: &'a AnyPosition,
}

impl Argument<'_> {
    /// Reads as much as possible as a USI or UCI position line, and the rest move by move.
    fn read(&self) -> Result<Placed, Failure> {
        let why = match PositionLine::parse_in(self.text, self.like) {
            Ok(line) if self.first_foreign_drop(&line).is_some() => {
                return self.read_on(&line, self.text.len());
            }
            Ok(line) => {
                let spans = spans(&line, line.moves().len());
                return Ok((line, spans));
            }
            Err(why) => why,
        };
        let as_usi = || self.underline(localized(&why), why.span());
        let head = self.text[..why.span().start].trim_end_matches(|it: char| !it.is_whitespace());
        let line = match head.trim() {
            "" => PositionLine::default(),
            _ => (PositionLine::parse_in(head, self.like).ok())
                .filter(|line: &PositionLine| line.closing().is_none())
                .ok_or_else(as_usi)?,
        };
        let last_word = head.split_whitespace().last().unwrap_or_default().to_ascii_lowercase();
        let is_among_moves =
            !line.moves().is_empty() || last_word == "moves" || last_word == "startpos";
        let word = split_moves(&self.text[head.len()..]).next().unwrap_or_default();
        match read_move(word, self.like, None) {
            Err(PlayError::Usi(_)) => Err(as_usi()),
            Err(
                PlayError::Western(_) | PlayError::NotAMove { notation: Notation::Algebraic, .. },
            ) if !is_among_moves => Err(as_usi()),
            _ => self.read_on(&line, head.len()),
        }
    }

    /// A Western drop looks like USI, but in a variant it may have another letter for the piece.
    /// This is the index and the offset of the first drop that makes no sense as USI.
    fn first_foreign_drop(&self, line: &PositionLine) -> Option<(usize, usize)> {
        let is_foreign =
            |mv: &Move| matches!(mv, Move::Drop { kind, .. } if self.like.names(*kind).is_none());
        let index = line.moves().iter().position(is_foreign)?;
        Some((index, line.span(index)?.start))
    }

    /// The moves of `head`, followed by those in the text from `offset` on.
    fn read_on(&self, head: &PositionLine, offset: usize) -> Result<Placed, Failure> {
        let (count, offset) = self.first_foreign_drop(head).unwrap_or((head.moves().len(), offset));
        let (mut moves, mut spans) = (head.moves()[..count].to_vec(), spans(head, count));
        let start = head.start(self.like).map_err(|why| self.refuse(&why, &spans))?;
        let position = PositionLine::new(&start, moves.clone()).to_position(&start);
        let mut position = position.map_err(|why| self.refuse(&why, &spans))?;
        let mut words: Vec<_> = split_moves(&self.text[offset..]).collect();
        let closing = words.last().and_then(|word| closing(word)).inspect(|_| _ = words.pop());
        for word in words {
            let from = word.as_ptr().addr() - self.text.as_ptr().addr();
            spans.push(from..from + word.len());
            let played = read_move(word, &position, moves.last().copied())
                .and_then(|mv| Ok(position.play(mv).map(|_| mv)?));
            moves.push(played.map_err(|why| self.refuse_move(&why, &spans))?);
        }
        let line = PositionLine::new(&start, moves);
        Ok((closing.into_iter().fold(line, PositionLine::with_closing), spans))
    }

    fn refuse(&self, why: &ReplayError, spans: &[Range<usize>]) -> Failure {
        let message = why.display_in(language::current(), self.like);
        match why {
            ReplayError::Move { ply, .. } if *ply <= spans.len() => {
                self.underline(message, spans[ply - 1].clone())
            }
            _ => Failure::input(format_args!("--position: {message}")),
        }
    }

    /// Reports the last of the moves at `spans`.
    fn refuse_move(&self, why: &PlayError, spans: &[Range<usize>]) -> Failure {
        let (ply, language) = (spans.len(), language::current());
        let why = why.display_in(language, self.like);
        let message = match language {
            Language::Japanese => format!("{ply}手目：{why}"),
            _ => format!("move {ply}: {why}"),
        };
        self.underline(message, spans[ply - 1].clone())
    }

    fn underline(&self, message: impl Display, span: Range<usize>) -> Failure {
        report::error_in_argument(format_args!("--position: {message}"), self.text, span);
        Failure::Reported
    }
}

fn spans(line: &PositionLine, count: usize) -> Vec<Range<usize>> {
    (0..count).map_while(|index| line.span(index)).collect()
}

fn closing(word: &str) -> Option<Closing> {
    match word.to_ascii_lowercase().as_str() {
        "resign" | "投了" | "%toryo" => Some(Closing::Resign),
        "win" | "入玉勝ち" | "%kachi" => Some(Closing::Win),
        _ => None,
    }
}

//! Why text is not a move, and why a move has no text.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};
use shogi_core::{Color, Glossary, IllegalMove, Localize, Move, Size, Square};

use crate::text::scan::{Scanner, offset_in, trim};

/// Text that is not a move in the notation, whatever the position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(tag = "code", rename = "not-a-move")]
#[error("expected {expected} at character {column}")]
pub struct ParseMoveError {
    offset: usize,
    column: usize,
    expected: Cow<'static, str>,
}

impl ParseMoveError {
    pub(crate) fn at(text: &str, offset: usize, expected: Expected) -> ParseMoveError {
        ParseMoveError {
            offset,
            column: text[..offset].chars().count() + 1,
            expected: expected.into(),
        }
    }

    /// The byte offset of the fault in the text.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// What should have stood there, in words.
    pub fn expected(&self) -> &str {
        &self.expected
    }

    /// A stable word for programs: `not-a-move`.
    pub fn code(&self) -> &'static str {
        "not-a-move"
    }
}

impl Localize for ParseMoveError {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, _: Glossary<'_>) -> fmt::Result {
        let expected = in_japanese(&self.expected).unwrap_or(&self.expected);
        write!(f, "{}文字目には{expected}が必要です", self.column)
    }
}

/// Why a text is not exactly one legal move. Each `piece` field is the piece's English name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(tag = "code", rename_all = "kebab-case", rename_all_fields = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what its fields are")]
pub enum ResolveError {
    /// Several legal moves fit. `spellings` has each of the `candidates` with its origin.
    #[error("more than one move fits: {}", spellings.join(", "))]
    Ambiguous { candidates: Vec<Move>, spellings: Vec<String> },
    /// No legal move fits, but exactly one [foul](IllegalMove::is_foul) does. A record may end with
    /// such a move.
    #[error("{reason}")]
    Foul { mv: Move, reason: IllegalMove },
    /// The variant has no piece with this abbreviation, Japanese name or CSA code.
    #[error("this game has no piece {abbreviation}")]
    UnknownPiece { abbreviation: String },
    /// The text names a file or a rank that the board lacks.
    #[error("the move does not fit a board of {size}")]
    OtherBoard { size: Size },
    /// The mover has no such piece. `place` is in words: `on file 4`, `on the board`.
    #[error("{color} has no {piece} {place}")]
    NoSuchPiece { color: Color, piece: String, place: String },
    /// The text has `x` where nothing is captured.
    #[error("there is nothing to capture on {on}")]
    NothingToCapture { on: Square },
    /// The text has `-` where a piece is captured.
    #[error("the move captures on {on}, so it takes `x` in place of `-`")]
    UnmarkedCapture { on: Square },
    /// The text refers to the previous move, as `xP` and `同` do, but there is none.
    #[error("the move names no square, and there is no move before it to take one from")]
    NoPreviousMove,
    /// The text marks the move as the other player's, as Japanese and CSA text can.
    #[error("the move is marked as {}'s, but it is {to_move}'s turn", !*to_move)]
    OutOfTurn { to_move: Color },
    /// The text is `pass`, but no piece can step away and back.
    #[error("{color} has no piece that can pass")]
    NoPass { color: Color },
    /// The text is `O-O` or `O-O-O`, but the variant has no castling or the king is not at home.
    #[error("{color} cannot castle")]
    NoCastling { color: Color },
    /// Neither a legal move nor a single foul fits. It holds the reason why the most likely piece
    /// cannot make the move.
    #[error(transparent)]
    #[serde(untagged)]
    Illegal(#[from] IllegalMove),
}

impl ResolveError {
    /// A stable word for programs, such as `ambiguous`. `Illegal` has the word of its rule.
    pub fn code(&self) -> &'static str {
        match self {
            ResolveError::Ambiguous { .. } => "ambiguous",
            ResolveError::Foul { .. } => "foul",
            ResolveError::UnknownPiece { .. } => "unknown-piece",
            ResolveError::OtherBoard { .. } => "other-board",
            ResolveError::NoSuchPiece { .. } => "no-such-piece",
            ResolveError::NothingToCapture { .. } => "nothing-to-capture",
            ResolveError::UnmarkedCapture { .. } => "unmarked-capture",
            ResolveError::NoPreviousMove => "no-previous-move",
            ResolveError::OutOfTurn { .. } => "out-of-turn",
            ResolveError::NoPass { .. } => "no-pass",
            ResolveError::NoCastling { .. } => "no-castling",
            ResolveError::Illegal(reason) => reason.code(),
        }
    }
}

impl Localize for ResolveError {
    fn fmt_english(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        let (at, side) = (|square| glossary.show(square), |color| glossary.show(color));
        match self {
            Self::Foul { reason, .. } | Self::Illegal(reason) => reason.fmt_english(f, glossary),
            Self::NoSuchPiece { color, piece, place } => {
                write!(f, "{} has no {piece} ", side(color))?;
                match place.strip_prefix("on ").and_then(|it| it.parse::<Square>().ok()) {
                    Some(square) => write!(f, "on {}", glossary.show(&square)),
                    None => f.write_str(place),
                }
            }
            Self::NothingToCapture { on } => write!(f, "there is nothing to capture on {}", at(on)),
            Self::NoCastling { color } => write!(f, "{} cannot castle", side(color)),
            _ => write!(f, "{self}"),
        }
    }

    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        let (at, side) = (|square| glossary.show(square), |color| glossary.show(color));
        match self {
            Self::Ambiguous { spellings, .. } => {
                write!(f, "当てはまる手が複数あります：{}", spellings.join("、"))
            }
            Self::Foul { reason, .. } | Self::Illegal(reason) => reason.fmt_japanese(f, glossary),
            Self::UnknownPiece { abbreviation } => {
                write!(f, "この将棋に「{abbreviation}」という駒はありません")
            }
            Self::OtherBoard { size } => write!(f, "{size}の盤には収まらない手です"),
            Self::NoSuchPiece { color, piece, place } => {
                let place = place_in_japanese(place, glossary);
                write!(f, "{place}{}の{}はありません", side(color), glossary.piece(piece))
            }
            Self::NothingToCapture { on } => write!(f, "{}に取れる駒がありません", at(on)),
            Self::UnmarkedCapture { on } => {
                write!(f, "{}の駒を取る手なので、`-` ではなく `x` と書きます", at(on))
            }
            Self::NoPreviousMove => f.write_str("直前の手がないので、移動先が決まりません"),
            Self::OutOfTurn { to_move } => {
                let other = !*to_move;
                write!(f, "{}の手ですが、手番は{}です", glossary.show(&other), side(to_move))
            }
            Self::NoPass { color } => write!(f, "{}にはじっとできる駒がありません", side(color)),
            Self::NoCastling { color } => write!(f, "{}はキャスリングできません", side(color)),
        }
    }
}

/// The `place` of [`ResolveError::NoSuchPiece`], which is public as English text.
fn place_in_japanese(place: &str, glossary: Glossary<'_>) -> String {
    let square = |text: &str| match text.parse::<Square>() {
        Ok(square) => glossary.show(&square).to_string(),
        Err(_) => text.to_owned(),
    };
    match place.split(' ').collect::<Vec<_>>()[..] {
        ["on", "file", file] => format!("{file}筋に"),
        ["on", "rank", rank] => format!("{rank}段に"),
        ["on", on] => format!("{}に", square(on)),
        ["that", "can", "go", "to", to, ..] => format!("その表記で{}へ動ける", square(to)),
        _ => "盤上に".to_owned(),
    }
}

/// Why a move has no text in a notation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SpellError {
    /// The notation lacks the piece or the square, as CSA lacks all but those of standard shogi.
    #[error("the notation has no way to write this move")]
    Unspellable,
    /// The piece cannot physically make the move. A [foul](IllegalMove::is_foul) can be written.
    #[error(transparent)]
    #[serde(untagged)]
    Illegal(#[from] IllegalMove),
}

impl SpellError {
    /// A stable word for programs: `unspellable`, or the word of the rule that the move breaks.
    pub fn code(&self) -> &'static str {
        match self {
            SpellError::Unspellable => "unspellable",
            SpellError::Illegal(reason) => reason.code(),
        }
    }
}

impl Localize for SpellError {
    fn fmt_english(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match self {
            SpellError::Unspellable => write!(f, "{self}"),
            SpellError::Illegal(reason) => reason.fmt_english(f, glossary),
        }
    }

    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match self {
            SpellError::Unspellable => f.write_str("この表記法では書けない手です"),
            SpellError::Illegal(reason) => reason.fmt_japanese(f, glossary),
        }
    }
}

/// What should have been at the scanner's place, for an error message.
pub(crate) type Expected = &'static str;

/// The Japanese for what one of the move scanners, or that of USI and SFEN, [expected](Expected).
pub(crate) fn in_japanese(expected: &str) -> Option<&'static str> {
    Some(match expected {
        "the end of the move" => "指し手の終わり",
        "a piece" => "駒の名前",
        "a piece in upper case" => "駒を表す英字",
        "a piece such as FU" => "FU のような駒の記号",
        "a square" => "マス",
        "a square or 同" => "マスか「同」",
        "a square such as c4" => "c4 のようなマス",
        "a rank" => "段",
        "`-`, `x`, `*` or a square" => "記号（`-`、`x`、`*`）かマス",
        "an origin on the board for a move, and none for a drop" => {
            "盤上の移動元（打つ手には不要）"
        }
        "an origin of two digits" => "2桁の移動元",
        "a destination of two digits" => "2桁の移動先",
        "`@` after the piece to drop" => "打つ駒に続く `@`",
        "only a square after `@`" => "`@` に続くマスのみ",
        "the square on which the first leg ended" => "一歩目の移動先のマス",
        _ => return shogi_core::backend::expected_in_japanese(expected),
    })
}

/// Runs `scan` and requires it to read all of `text`, apart from surrounding spaces.
pub(crate) fn parse_whole<T>(
    text: &str,
    scan: impl FnOnce(&mut Scanner<'_>) -> Result<T, Expected>,
) -> Result<T, ParseMoveError> {
    let mut scanner = Scanner::new(trim(text));
    let expected = match scan(&mut scanner) {
        Ok(value) if scanner.rest.is_empty() => return Ok(value),
        Ok(_) => "the end of the move",
        Err(expected) => expected,
    };
    Err(ParseMoveError::at(text, offset_in(text, scanner.rest), expected))
}

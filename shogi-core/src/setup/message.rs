//! The wording of each fault of a setup.

use core::fmt;

use super::{InvalidSetup, Setup};
use crate::{Glossary, Localize};

impl fmt::Display for InvalidSetup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fmt_english(f, Glossary::plain())
    }
}

impl Localize for InvalidSetup {
    fn fmt_english(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match self {
            Self::WrongSize { expected, found } => {
                write!(f, "the board is {found}, but this game is played on {expected}")
            }
            Self::OffBoard { square } => {
                write!(f, "{square} is not on the board", square = glossary.show(square))
            }
            Self::UnknownPiece { kind, square } => write!(
                f,
                "this game has no piece {kind}, as stands on {square}",
                square = glossary.show(square)
            ),
            Self::CannotBeHeld { color, kind } => {
                write!(f, "{color} cannot hold {kind} in hand", color = glossary.show(color))
            }
            Self::TooManyKings { color } => {
                write!(f, "{color} has more than one king", color = glossary.show(color))
            }
            Self::OpponentInCheck { color, by } => write!(
                f,
                "{color} is in check from {by}, but it is not {color}'s turn",
                color = glossary.show(color),
                by = glossary.show(by)
            ),
            Self::PastPieceLimit { piece, count, limit } => {
                write!(f, "too many pieces: {count} x {piece}, and the limit is {limit}")
            }
            Self::PastMoveLimit { number } => {
                write!(f, "move number {number} is past the limit of {}", Setup::MAX_MOVE_NUMBER)
            }
            Self::NeedlessLionSquare { square } => write!(
                f,
                "this game has no counter-strike rule, so {square} cannot stand in place of the hands",
                square = glossary.show(square)
            ),
            Self::TooManyPieces { piece, count, in_set } => {
                write!(f, "too many pieces: {count} x {piece}, and a set has {in_set}")
            }
            Self::CrowdedFile { color, piece, file, limit } => write!(
                f,
                "file {file} is too full: the limit for {color}'s unpromoted {piece} is {limit}",
                color = glossary.show(color),
                file = glossary.file(*file)
            ),
            Self::DeadPiece { piece, square } => {
                write!(f, "the {piece} on {square} can never move", square = glossary.show(square))
            }
            Self::FacingKings { file } => {
                write!(f, "the kings face each other on file {file}", file = glossary.file(*file))
            }
            Self::PastClockLimit { plies, limit } => {
                write!(f, "the halfmove clock {plies} is past the limit of {limit}")
            }
            Self::OutsideRegion { piece, square, region } => write!(
                f,
                "the {piece} on {square} is outside the region `{region}`",
                square = glossary.show(square)
            ),
            Self::FalseCastling { square } => write!(
                f,
                "there can be no right to castle with a rook on {square}",
                square = glossary.show(square)
            ),
            Self::FalseEnPassant { square } => write!(
                f,
                "no double step can just have crossed {square}",
                square = glossary.show(square)
            ),
            Self::NeedlessClock { plies } => {
                write!(f, "this game has no halfmove clock, so it cannot stand at {plies}")
            }
        }
    }

    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        let (at, side) = (|square| glossary.show(square), |color| glossary.show(color));
        let name = |piece| glossary.piece(piece);
        match self {
            Self::WrongSize { expected, found } => {
                write!(f, "盤の大きさが{found}ですが、この将棋の盤は{expected}です")
            }
            Self::OffBoard { square } => write!(f, "{}は盤の外です", at(square)),
            Self::UnknownPiece { kind, square } => {
                write!(f, "{}の駒 {kind} は、この将棋にはありません", at(square))
            }
            Self::CannotBeHeld { color, kind } => {
                write!(f, "{}は{}を持駒にできません", side(color), glossary.show(kind))
            }
            Self::TooManyKings { color } => write!(f, "{}の玉が2枚以上あります", side(color)),
            Self::OpponentInCheck { color, by } => {
                write!(f, "手番でない{}の玉に、{}の駒の王手がかかっています", side(color), at(by))
            }
            Self::PastPieceLimit { piece, count, limit } => {
                write!(f, "{}が{count}枚ありますが、上限は{limit}枚です", name(piece))
            }
            Self::PastMoveLimit { number } => {
                write!(f, "手数{number}が上限の{}を超えています", Setup::MAX_MOVE_NUMBER)
            }
            Self::NeedlessLionSquare { square } => {
                write!(f, "この将棋に先獅子の規則はないので、持駒の欄に {square} は書けません")
            }
            Self::TooManyPieces { piece, count, in_set } => write!(
                f,
                "{}が{count}枚ありますが、駒一式には{in_set}枚しかありません",
                name(piece)
            ),
            Self::CrowdedFile { color, piece, file, limit } => {
                let file = glossary.file(*file);
                write!(f, "{file}筋に置ける{}の{}は{limit}枚までです", side(color), name(piece))
            }
            Self::DeadPiece { piece, square } => {
                write!(f, "{}の{}は行き所のない駒です", at(square), name(piece))
            }
            Self::FacingKings { file } => {
                write!(f, "{file}筋で玉同士が向かい合っています", file = glossary.file(*file))
            }
            Self::PastClockLimit { plies, limit } => {
                write!(f, "無進展手数{plies}が上限の{limit}を超えています")
            }
            Self::OutsideRegion { piece, square, region } => write!(
                f,
                "{square}の{piece}が領域 `{region}` の外にあります",
                piece = glossary.piece(piece),
                square = glossary.show(square)
            ),
            Self::FalseCastling { square } => write!(
                f,
                "{square}のルークとキャスリングする権利はありえません",
                square = glossary.show(square)
            ),
            Self::FalseEnPassant { square } => write!(
                f,
                "直前の手が{square}を通る2マス前進だったはずはありません",
                square = glossary.show(square)
            ),
            Self::NeedlessClock { plies } => {
                write!(f, "この将棋は無進展手数を数えないので、{plies}は指定できません")
            }
        }
    }
}

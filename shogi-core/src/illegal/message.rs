//! The wording of each refusal of a move.

use core::fmt;

use super::IllegalMove;
use crate::{Glossary, Localize};

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fmt_english(f, Glossary::plain())
    }
}

impl Localize for IllegalMove {
    fn fmt_english(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match self {
            Self::GameOver { outcome } => {
                write!(f, "the game is over: {outcome}", outcome = glossary.show(outcome))
            }
            Self::OffBoard { square } => {
                write!(f, "{square} is not on the board", square = glossary.show(square))
            }
            Self::NoPiece { from } => {
                write!(f, "there is no piece on {from}", from = glossary.show(from))
            }
            Self::OpponentsPiece { from, owner } => write!(
                f,
                "the piece on {from} is {owner}'s, and it is not {owner}'s turn",
                from = glossary.show(from),
                owner = glossary.show(owner)
            ),
            Self::Unreachable { piece, from, to } => write!(
                f,
                "the {piece} on {from} does not move to {to}",
                from = glossary.show(from),
                to = glossary.show(to)
            ),
            Self::NoSecondLeg { piece, from, via } => write!(
                f,
                "the {piece} on {from} does not move in two steps by way of {via}",
                from = glossary.show(from),
                via = glossary.show(via)
            ),
            Self::Blocked { by } => write!(f, "the way is blocked on {by}", by = glossary.show(by)),
            Self::OwnPiece { to } => {
                write!(f, "{to} holds a piece of the same side", to = glossary.show(to))
            }
            Self::Unpromotable { piece } => write!(f, "the {piece} does not promote"),
            Self::CannotPromote => f.write_str("this move gives no right to promote"),
            Self::MustPromote => f.write_str("the piece must promote on this move"),
            Self::NotInHand { color, piece } => {
                write!(f, "{color} has no {piece} in hand", color = glossary.show(color))
            }
            Self::Occupied { to } => write!(
                f,
                "a drop needs an empty square, and {to} is occupied",
                to = glossary.show(to)
            ),
            Self::DeadSquare { to } => {
                write!(f, "a piece dropped on {to} could never move", to = glossary.show(to))
            }
            Self::TwoPawnsOnFile { file } => write!(
                f,
                "two unpromoted pawns of one side may not stand on file {file}",
                file = glossary.file(*file)
            ),
            Self::FileLimit { piece, file, limit } => write!(
                f,
                "file {file} is full: the limit for each side's {piece} is {limit}",
                file = glossary.file(*file)
            ),
            Self::PawnDropMate => f.write_str("a pawn may not be dropped to give checkmate"),
            Self::DropMate { piece } => {
                write!(f, "the {piece} may not be dropped to give checkmate")
            }
            Self::LeavesKingInCheck { by } => {
                write!(f, "the king would be in check from {by}", by = glossary.show(by))
            }
            Self::ProtectedLion { on } => write!(
                f,
                "a lion may not capture the protected lion on {on}",
                on = glossary.show(on)
            ),
            Self::LionCounterStrike { on } => write!(
                f,
                "the lion on {on} may not be captured straight after a lion was lost",
                on = glossary.show(on)
            ),
            Self::MustCapture { piece, from, to } => write!(
                f,
                "the {piece} on {from} moves to {to} only to capture",
                from = glossary.show(from),
                to = glossary.show(to)
            ),
            Self::CannotCapture { piece, from, to } => write!(
                f,
                "the {piece} on {from} cannot capture on {to}",
                from = glossary.show(from),
                to = glossary.show(to)
            ),
            Self::NoScreen { piece, from, to } => write!(
                f,
                "the {piece} on {from} has no piece to hop over on its way to {to}",
                from = glossary.show(from),
                to = glossary.show(to)
            ),
            Self::OutsideRegion { piece, to, region } => write!(
                f,
                "the {piece} may not move to {to}, which is outside the region `{region}`",
                to = glossary.show(to)
            ),
            Self::NotFromRegion { piece, from, region } => write!(
                f,
                "the {piece} on {from} moves that way only from the region `{region}`",
                from = glossary.show(from)
            ),
            Self::DropOutsideRegion { piece, to, region } => write!(
                f,
                "the {piece} may not be dropped on {to}, which is outside the region `{region}`",
                to = glossary.show(to)
            ),
            Self::MustChoosePromotion { piece } => {
                write!(f, "the move must say what the {piece} promotes to")
            }
            Self::NoPromotionChoice { piece } => {
                write!(f, "the {piece} has no choice of promotions")
            }
            Self::NoSuchPromotion { piece, choice } => {
                write!(f, "the {piece} does not promote to {choice}")
            }
            Self::NoCastlingRight { color } => write!(
                f,
                "{color} has no right to castle on that side",
                color = glossary.show(color)
            ),
            Self::CastlingThroughCheck { square, by } => write!(
                f,
                "the king may not castle while {square} is attacked from {by}",
                square = glossary.show(square),
                by = glossary.show(by)
            ),
            Self::FacingKings { file } => write!(
                f,
                "the kings may not face each other on file {file}",
                file = glossary.file(*file)
            ),
        }
    }

    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        let (at, name) = (|square| glossary.show(square), |piece| glossary.piece(piece));
        match self {
            Self::GameOver { outcome } => {
                write!(f, "対局は終了しています（{}）", glossary.show(outcome))
            }
            Self::OffBoard { square } => write!(f, "{}は盤の外です", at(square)),
            Self::NoPiece { from } => write!(f, "{}に駒がありません", at(from)),
            Self::OpponentsPiece { from, owner } => {
                write!(f, "{}は{}の駒なので動かせません", at(from), glossary.show(owner))
            }
            Self::Unreachable { piece, from, to } => {
                write!(f, "{}の{}は{}へ動けません", at(from), name(piece), at(to))
            }
            Self::NoSecondLeg { piece, from, via } => {
                write!(f, "{}の{}は{}を経由して動けません", at(from), name(piece), at(via))
            }
            Self::Blocked { by } => write!(f, "{}の駒を飛び越えることはできません", at(by)),
            Self::OwnPiece { to } => write!(f, "{}には自分の駒があります", at(to)),
            Self::Unpromotable { piece } => write!(f, "{}は成れない駒です", name(piece)),
            Self::CannotPromote => f.write_str("この手では成れません"),
            Self::MustPromote => f.write_str("この手では成らなければなりません"),
            Self::NotInHand { color, piece } => {
                write!(f, "{}の持駒に{}がありません", glossary.show(color), name(piece))
            }
            Self::Occupied { to } => write!(f, "{}には駒があるので打てません", at(to)),
            Self::DeadSquare { to } => {
                write!(f, "{}に打つと行き所のない駒になります", at(to))
            }
            Self::TwoPawnsOnFile { .. } => f.write_str("二歩です"),
            Self::FileLimit { piece, file, limit } => {
                write!(
                    f,
                    "{}筋に置ける自分の{}は{limit}枚までです",
                    glossary.file(*file),
                    name(piece)
                )
            }
            Self::PawnDropMate => f.write_str("打ち歩詰めです"),
            Self::DropMate { piece } => {
                write!(f, "{}を打って詰ませることはできません", name(piece))
            }
            Self::LeavesKingInCheck { by } => {
                write!(f, "自玉に{}の駒の王手がかかります", at(by))
            }
            Self::ProtectedLion { on } => {
                write!(f, "{}の獅子には足があるので、獅子では取れません", at(on))
            }
            Self::LionCounterStrike { on } => {
                write!(f, "先獅子の規則により、{}の獅子は取れません", at(on))
            }
            Self::MustCapture { piece, from, to } => write!(
                f,
                "{from}の{piece}は、駒を取るときしか{to}へ動けません",
                piece = glossary.piece(piece),
                from = glossary.show(from),
                to = glossary.show(to)
            ),
            Self::CannotCapture { piece, from, to } => write!(
                f,
                "{from}の{piece}は{to}の駒を取れません",
                piece = glossary.piece(piece),
                from = glossary.show(from),
                to = glossary.show(to)
            ),
            Self::NoScreen { piece, from, to } => write!(
                f,
                "{from}の{piece}が{to}へ行くには、飛び越える駒が必要です",
                piece = glossary.piece(piece),
                from = glossary.show(from),
                to = glossary.show(to)
            ),
            Self::OutsideRegion { piece, to, region } => write!(
                f,
                "{to}は領域 `{region}` の外なので、{piece}は動けません",
                piece = glossary.piece(piece),
                to = glossary.show(to)
            ),
            Self::NotFromRegion { piece, from, region } => write!(
                f,
                "{from}の{piece}は、領域 `{region}` からしかその動きができません",
                piece = glossary.piece(piece),
                from = glossary.show(from)
            ),
            Self::DropOutsideRegion { piece, to, region } => write!(
                f,
                "{to}は領域 `{region}` の外なので、{piece}を打てません",
                piece = glossary.piece(piece),
                to = glossary.show(to)
            ),
            Self::MustChoosePromotion { piece } => {
                write!(f, "{piece}が何に成るかを指定してください", piece = glossary.piece(piece))
            }
            Self::NoPromotionChoice { piece } => {
                write!(f, "{piece}は成る駒を選べません", piece = glossary.piece(piece))
            }
            Self::NoSuchPromotion { piece, choice } => write!(
                f,
                "{piece}は{choice}には成れません",
                piece = glossary.piece(piece),
                choice = glossary.piece(choice)
            ),
            Self::NoCastlingRight { color } => write!(
                f,
                "{color}にはその側へキャスリングする権利がありません",
                color = glossary.show(color)
            ),
            Self::CastlingThroughCheck { square, by } => write!(
                f,
                "{square}に{by}の駒が利いているので、キャスリングできません",
                square = glossary.show(square),
                by = glossary.show(by)
            ),
            Self::FacingKings { file } => write!(
                f,
                "{file}筋で玉同士を向かい合わせることはできません",
                file = glossary.file(*file)
            ),
        }
    }
}

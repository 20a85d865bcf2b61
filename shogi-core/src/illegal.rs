//! Why a move is refused.

use alloc::string::String;
use core::fmt;

use crate::{Color, Glossary, Localize, Outcome, Square};

/// The rule that a move breaks. Each `piece` field is the piece's English name in the variant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "code", rename_all = "kebab-case"))]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what its fields are")]
pub enum IllegalMove {
    /// The game has ended.
    #[error("the game is over: {outcome}")]
    GameOver { outcome: Outcome },
    /// The move names a square that this board lacks.
    #[error("{square} is not on the board")]
    OffBoard { square: Square },
    /// The move starts on an empty square.
    #[error("there is no piece on {from}")]
    NoPiece { from: Square },
    /// The piece belongs to the player who is not to move.
    #[error("the piece on {from} is {owner}'s, and it is not {owner}'s turn")]
    OpponentsPiece { from: Square, owner: Color },
    /// The piece does not move that way.
    #[error("the {piece} on {from} does not move to {to}")]
    Unreachable { piece: String, from: Square, to: Square },
    /// The piece cannot make this move in two legs.
    #[error("the {piece} on {from} does not move in two steps by way of {via}")]
    NoSecondLeg { piece: String, from: Square, via: Square },
    /// Another piece is in the way of a slide.
    #[error("the way is blocked on {by}")]
    Blocked { by: Square },
    /// The move ends on a piece of the mover's own.
    #[error("{to} holds a piece of the same side")]
    OwnPiece { to: Square },
    /// The piece has no promoted form.
    #[error("the {piece} does not promote")]
    Unpromotable { piece: String },
    /// The piece can promote, but not on this move. In shogi the move has to start or end in the
    /// promotion zone.
    #[error("this move gives no right to promote")]
    CannotPromote,
    /// The move is legal only with promotion. In shogi that is when the piece could otherwise never
    /// move again.
    #[error("the piece must promote on this move")]
    MustPromote,
    /// The mover does not hold the piece to drop.
    #[error("{color} has no {piece} in hand")]
    NotInHand { color: Color, piece: String },
    /// The drop is on an occupied square.
    #[error("a drop needs an empty square, and {to} is occupied")]
    Occupied { to: Square },
    /// The dropped piece could never move.
    #[error("a piece dropped on {to} could never move")]
    DeadSquare { to: Square },
    /// The file already has an unpromoted pawn of the mover's (nifu).
    #[doc(alias = "nifu")]
    #[error("two unpromoted pawns of one side may not stand on file {file}")]
    TwoPawnsOnFile { file: u8 },
    /// The file already has as many of the piece as the variant allows, such as two swallows in
    /// tori.
    #[error("file {file} is full: the limit for each side's {piece} is {limit}")]
    FileLimit { piece: String, file: u8, limit: u8 },
    /// A dropped pawn would give mate at once (uchifuzume).
    #[doc(alias = "uchifuzume")]
    #[error("a pawn may not be dropped to give checkmate")]
    PawnDropMate,
    /// The variant forbids mating with a drop of this piece, as tori does for the swallow.
    #[error("the {piece} may not be dropped to give checkmate")]
    DropMate { piece: String },
    /// After the move the mover's king is attacked.
    #[error("the king would be in check from {by}")]
    LeavesKingInCheck { by: Square },
    /// Chu: a lion may not take a protected lion from a distance.
    #[error("a lion may not capture the protected lion on {on}")]
    ProtectedLion { on: Square },
    /// Chu: straight after a non-lion has captured a lion, a non-lion may not capture one in
    /// return.
    #[error("the lion on {on} may not be captured straight after a lion was lost")]
    LionCounterStrike { on: Square },
}

impl IllegalMove {
    /// A stable word for programs, such as `two-pawns-on-file`. The message may be reworded in any
    /// release, and this will not.
    pub fn code(&self) -> &'static str {
        match self {
            IllegalMove::GameOver { .. } => "game-over",
            IllegalMove::OffBoard { .. } => "off-board",
            IllegalMove::NoPiece { .. } => "no-piece",
            IllegalMove::OpponentsPiece { .. } => "opponents-piece",
            IllegalMove::Unreachable { .. } => "unreachable",
            IllegalMove::NoSecondLeg { .. } => "no-second-leg",
            IllegalMove::Blocked { .. } => "blocked",
            IllegalMove::OwnPiece { .. } => "own-piece",
            IllegalMove::Unpromotable { .. } => "unpromotable",
            IllegalMove::CannotPromote => "cannot-promote",
            IllegalMove::MustPromote => "must-promote",
            IllegalMove::NotInHand { .. } => "not-in-hand",
            IllegalMove::Occupied { .. } => "occupied",
            IllegalMove::DeadSquare { .. } => "dead-square",
            IllegalMove::TwoPawnsOnFile { .. } => "two-pawns-on-file",
            IllegalMove::FileLimit { .. } => "file-limit",
            IllegalMove::PawnDropMate => "pawn-drop-mate",
            IllegalMove::DropMate { .. } => "drop-mate",
            IllegalMove::LeavesKingInCheck { .. } => "leaves-king-in-check",
            IllegalMove::ProtectedLion { .. } => "protected-lion",
            IllegalMove::LionCounterStrike { .. } => "lion-counter-strike",
        }
    }

    /// Whether the piece could physically make the move, though a rule forbids it.
    ///
    /// Real games are lost by such moves, so a game or a record can end with one.
    pub fn is_foul(&self) -> bool {
        matches!(
            self,
            IllegalMove::CannotPromote
                | IllegalMove::MustPromote
                | IllegalMove::DeadSquare { .. }
                | IllegalMove::TwoPawnsOnFile { .. }
                | IllegalMove::FileLimit { .. }
                | IllegalMove::PawnDropMate
                | IllegalMove::DropMate { .. }
                | IllegalMove::LeavesKingInCheck { .. }
                | IllegalMove::ProtectedLion { .. }
                | IllegalMove::LionCounterStrike { .. }
        )
    }
}

impl Localize for IllegalMove {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        let (at, name) = (|square| glossary.show(square), |piece| glossary.piece(piece));
        match self {
            IllegalMove::GameOver { outcome } => {
                write!(f, "対局は終了しています（{}）", glossary.show(outcome))
            }
            IllegalMove::OffBoard { square } => write!(f, "{}は盤の外です", at(square)),
            IllegalMove::NoPiece { from } => write!(f, "{}に駒がありません", at(from)),
            IllegalMove::OpponentsPiece { from, owner } => {
                write!(f, "{}は{}の駒なので動かせません", at(from), glossary.show(owner))
            }
            IllegalMove::Unreachable { piece, from, to } => {
                write!(f, "{}の{}は{}へ動けません", at(from), name(piece), at(to))
            }
            IllegalMove::NoSecondLeg { piece, from, via } => {
                write!(f, "{}の{}は{}を経由して動けません", at(from), name(piece), at(via))
            }
            IllegalMove::Blocked { by } => write!(f, "{}の駒を飛び越えることはできません", at(by)),
            IllegalMove::OwnPiece { to } => write!(f, "{}には自分の駒があります", at(to)),
            IllegalMove::Unpromotable { piece } => write!(f, "{}は成れない駒です", name(piece)),
            IllegalMove::CannotPromote => f.write_str("この手では成れません"),
            IllegalMove::MustPromote => f.write_str("この手では成らなければなりません"),
            IllegalMove::NotInHand { color, piece } => {
                write!(f, "{}の持駒に{}がありません", glossary.show(color), name(piece))
            }
            IllegalMove::Occupied { to } => write!(f, "{}には駒があるので打てません", at(to)),
            IllegalMove::DeadSquare { to } => {
                write!(f, "{}に打つと行き所のない駒になります", at(to))
            }
            IllegalMove::TwoPawnsOnFile { .. } => f.write_str("二歩です"),
            IllegalMove::FileLimit { piece, file, limit } => {
                write!(f, "{file}筋に置ける自分の{}は{limit}枚までです", name(piece))
            }
            IllegalMove::PawnDropMate => f.write_str("打ち歩詰めです"),
            IllegalMove::DropMate { piece } => {
                write!(f, "{}を打って詰ませることはできません", name(piece))
            }
            IllegalMove::LeavesKingInCheck { by } => {
                write!(f, "自玉に{}の駒の王手がかかります", at(by))
            }
            IllegalMove::ProtectedLion { on } => {
                write!(f, "{}の獅子には足があるので、獅子では取れません", at(on))
            }
            IllegalMove::LionCounterStrike { on } => {
                write!(f, "先獅子の規則により、{}の獅子は取れません", at(on))
            }
        }
    }
}

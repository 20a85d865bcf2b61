//! Why a move is refused.

mod message;

use alloc::string::String;

use crate::{Color, Outcome, Square};

/// The rule that a move breaks. Each `piece` field is the piece's English name in the variant.
/// [`display_in`](crate::Localize::display_in) names sides and squares as the variant does.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "code", rename_all = "kebab-case"))]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are named for what they hold")]
pub enum IllegalMove {
    /// The game has ended.
    GameOver { outcome: Outcome },
    /// The move names a square that this board lacks.
    OffBoard { square: Square },
    /// The move starts on an empty square.
    NoPiece { from: Square },
    /// The piece belongs to the player who is not to move.
    OpponentsPiece { from: Square, owner: Color },
    /// The piece does not move that way.
    Unreachable { piece: String, from: Square, to: Square },
    /// The piece cannot make this move in two legs.
    NoSecondLeg { piece: String, from: Square, via: Square },
    /// Another piece is in the way of a slide.
    Blocked { by: Square },
    /// The move ends on a piece of the mover's own.
    OwnPiece { to: Square },
    /// The piece has no promoted form.
    Unpromotable { piece: String },
    /// The piece can promote, but not on this move. In shogi the move has to start or end in the
    /// promotion zone.
    CannotPromote,
    /// The move is legal only with promotion. In shogi that is when the piece could otherwise never
    /// move again.
    MustPromote,
    /// The mover does not hold the piece to drop.
    NotInHand { color: Color, piece: String },
    /// The drop is on an occupied square.
    Occupied { to: Square },
    /// The dropped piece could never move.
    DeadSquare { to: Square },
    /// The file already has an unpromoted pawn of the mover's (nifu).
    #[doc(alias = "nifu")]
    TwoPawnsOnFile { file: u8 },
    /// The file already has as many of the piece as the variant allows, such as two swallows in
    /// tori.
    FileLimit { piece: String, file: u8, limit: u8 },
    /// A dropped pawn would give mate at once (uchifuzume).
    #[doc(alias = "uchifuzume")]
    PawnDropMate,
    /// The variant forbids mating with a drop of this piece, as tori does for the swallow.
    DropMate { piece: String },
    /// After the move the mover's king is attacked.
    LeavesKingInCheck { by: Square },
    /// Chu: a lion may not take a protected lion from a distance.
    ProtectedLion { on: Square },
    /// Chu: straight after a non-lion has captured a lion, a non-lion may not capture one in
    /// return.
    LionCounterStrike { on: Square },
    /// The piece moves that way only to capture, as the pawn of chess does diagonally.
    MustCapture { piece: String, from: Square, to: Square },
    /// The piece moves that way only to an empty square.
    CannotCapture { piece: String, from: Square, to: Square },
    /// The piece has to hop over exactly one other piece, as a cannon does to capture.
    NoScreen { piece: String, from: Square, to: Square },
    /// The piece, or this move of it, is confined to a region of the board.
    OutsideRegion { piece: String, to: Square, region: String },
    /// The piece has this move only while it stands in a region, as with a double step.
    NotFromRegion { piece: String, from: Square, region: String },
    /// The piece may be dropped only in a region of the board.
    DropOutsideRegion { piece: String, to: Square, region: String },
    /// The piece has a choice of promotions, and the move names none.
    MustChoosePromotion { piece: String },
    /// The move names a promotion, but the piece has no choice.
    NoPromotionChoice { piece: String },
    /// The promotion that the move names is not among the piece's choices.
    NoSuchPromotion { piece: String, choice: String },
    /// The king or that rook has moved, or the rook is gone.
    NoCastlingRight { color: Color },
    /// The king would castle out of or across an attacked square.
    CastlingThroughCheck { square: Square, by: Square },
    /// After the move two opposing kings would stand on one file with nothing between them.
    FacingKings { file: u8 },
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
            IllegalMove::MustCapture { .. } => "must-capture",
            IllegalMove::CannotCapture { .. } => "cannot-capture",
            IllegalMove::NoScreen { .. } => "no-screen",
            IllegalMove::OutsideRegion { .. } => "outside-region",
            IllegalMove::NotFromRegion { .. } => "not-from-region",
            IllegalMove::DropOutsideRegion { .. } => "drop-outside-region",
            IllegalMove::MustChoosePromotion { .. } => "must-choose-promotion",
            IllegalMove::NoPromotionChoice { .. } => "no-promotion-choice",
            IllegalMove::NoSuchPromotion { .. } => "no-such-promotion",
            IllegalMove::NoCastlingRight { .. } => "no-castling-right",
            IllegalMove::CastlingThroughCheck { .. } => "castling-through-check",
            IllegalMove::FacingKings { .. } => "facing-kings",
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
                | IllegalMove::DropOutsideRegion { .. }
                | IllegalMove::NoCastlingRight { .. }
                | IllegalMove::CastlingThroughCheck { .. }
                | IllegalMove::FacingKings { .. }
        )
    }
}

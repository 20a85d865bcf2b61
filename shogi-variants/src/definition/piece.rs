//! One kind of piece as plain data.

use serde::{Deserialize, Serialize};
use shogi_core::PieceKind;

use super::{RegionalMoves, is_default};

/// One kind of piece. The promoted side (face) of a piece has a definition of its own.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct PieceDefinition {
    /// Its spelling in SFEN and USI: `P`, `+P`, `L!`.
    pub kind: PieceKind,
    /// Its English name, in lower case.
    pub name: String,
    /// Its Japanese name. The abbreviation stands in if there is none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kanji: Option<String>,
    /// What diagrams show. The default is the first character of `kanji`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub symbol: Option<String>,
    /// Its letters in Western notation. The default is its spelling, or for a `+` kind, `+` and the
    /// abbreviation of the unpromoted kind.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub abbreviation: Option<String>,
    /// How it moves, in the Betza notation of [`MovePattern`](crate::MovePattern).
    pub moves: String,
    /// What it promotes to. That kind may promote back to this one, as in kyoto.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub promotes_to: Option<PieceKind>,
    /// Whether it is a king, or counts as one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub royal: bool,
    /// Whether it counts for nothing in the lion-trading and bare-king rules, as chu's pawn does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub minor: bool,
    /// It may not be dropped on a file where the player already has this many of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file_limit: Option<u8>,
    /// Whether it is forbidden to drop it so that it gives checkmate.
    #[serde(default, skip_serializing_if = "is_default")]
    pub no_drop_mate: bool,
    /// What it may promote to, best first, if the player has a choice. Use this or `promotes_to`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub promotion_choices: Vec<PieceKind>,
    /// The [region](crate::Definition::regions) that it may not move out of or be dropped outside.
    #[serde(default, skip_serializing_if = "is_default")]
    pub region: Option<String>,
    /// The region that it may be dropped in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub drop_region: Option<String>,
    /// Its further moves, which it has only in some regions.
    #[serde(default, skip_serializing_if = "is_default")]
    pub regional_moves: Vec<RegionalMoves>,
    /// The region from which it may go two squares forward if both are empty.
    #[serde(default, skip_serializing_if = "is_default")]
    pub double_step: Option<String>,
    /// Whether it may capture a piece that has just made a double step, by moving to the crossed
    /// square as if that piece stood there.
    #[serde(default, skip_serializing_if = "is_default")]
    pub en_passant: bool,
    /// Whether its moves reset the [move count](crate::Definition::move_count), as a pawn's do.
    #[serde(default, skip_serializing_if = "is_default")]
    pub resets_count: bool,
    /// When it counts as [insufficient material](crate::Definition::insufficient_material).
    #[serde(default, skip_serializing_if = "is_default")]
    pub cannot_mate: Option<CannotMate>,
    /// Whether its threats never count as a chase, as with xiangqi's general and soldier.
    #[serde(default, skip_serializing_if = "is_default")]
    pub may_chase: bool,
    /// The region in which threats to it never count as a chase.
    #[serde(default, skip_serializing_if = "is_default")]
    pub may_be_chased_in: Option<String>,
    /// The kinds whose threats to it count as a chase even if it is protected.
    #[serde(default, skip_serializing_if = "is_default")]
    pub chased_by: Vec<PieceKind>,
    /// What diagrams show for the second player's piece, if that is not `symbol`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub second_symbol: Option<String>,
    /// Another spelling that FEN may have for it on the board, such as `N` for xiangqi's horse.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fen_alias: Option<PieceKind>,
}

impl PieceDefinition {
    /// An ordinary piece that does not promote.
    pub fn new(kind: PieceKind, name: impl Into<String>, moves: impl Into<String>) -> Self {
        PieceDefinition {
            kind,
            name: name.into(),
            kanji: None,
            symbol: None,
            abbreviation: None,
            moves: moves.into(),
            promotes_to: None,
            royal: false,
            minor: false,
            file_limit: None,
            no_drop_mate: false,
            promotion_choices: Vec::new(),
            region: None,
            drop_region: None,
            regional_moves: Vec::new(),
            double_step: None,
            en_passant: false,
            resets_count: false,
            cannot_mate: None,
            may_chase: false,
            may_be_chased_in: None,
            chased_by: Vec::new(),
            second_symbol: None,
            fen_alias: None,
        }
    }

    /// Everything that it can promote to.
    pub(crate) fn targets(&self) -> impl Iterator<Item = PieceKind> {
        self.promotes_to.into_iter().chain(self.promotion_choices.iter().copied())
    }
}

/// When a kind of piece is too weak to give checkmate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum CannotMate {
    /// When it is the only piece that counts, as with the knight of chess.
    Alone,
    /// When all the pieces that count are like it in this and stand on squares of one colour, as
    /// with bishops.
    OnOneColor,
    /// Always, so that it does not count, as with xiangqi's advisor.
    Ever,
}

//! The rules of a variant as plain data that can be edited.

mod check;
mod error;
mod file;
mod options;

use serde::{Deserialize, Serialize};
use shogi_core::{PieceKind, RepetitionRule, Setup};

pub use self::error::InvalidDefinition;
pub(crate) use self::error::clipped;
pub use self::options::{CheckRule, Drops, Endings, ForcedPromotion, Promotion, PromotionTrigger};

/// The rules of a variant, unchecked. [`Variant::new`](crate::Variant::new) checks them.
///
/// Build one from nothing with [`Definition::new`], or start from another variant:
///
/// ```
/// use shogi_core::{PieceKind, Rules};
/// use shogi_variants::Variant;
///
/// let mut definition = Variant::shogi().derive("seven");
/// definition.start = "nsgkgsn/1r3b1/ppppppp/7/PPPPPPP/1B3R1/NSGKGSN b - 1".parse()?;
/// definition.promotion.zone = 2;
/// definition.remove_piece(PieceKind::LANCE);
/// assert_eq!(Variant::new(definition)?.start().hand_kinds().len(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Definition {
    /// What the variant is called. The names of the built-in variants are taken.
    pub name: String,
    /// The first position. It also gives the size of the board and the pieces of a set.
    pub start: Setup,
    /// Whether chu's rules against trading lions apply to the pieces that have the move `L`.
    #[serde(default, skip_serializing_if = "is_false")]
    pub lion_trading: bool,
    /// Whether a piece moves as the friendly piece directly behind it does, as in annan.
    #[serde(default, skip_serializing_if = "is_false")]
    pub borrowed_moves: bool,
    /// When pieces promote.
    #[serde(default)]
    pub promotion: Promotion,
    /// What happens to captured pieces.
    #[serde(default)]
    pub drops: Drops,
    /// How a game is won.
    #[serde(default)]
    pub endings: Endings,
    /// What a repeated position leads to.
    #[serde(default)]
    pub repetition: RepetitionRule,
    /// Every kind of piece, promoted kinds included.
    pub pieces: Vec<PieceDefinition>,
}

impl Definition {
    /// A game from `start` that has no pieces, promotion zone or drops yet, and ends as shogi does.
    pub fn new(name: impl Into<String>, start: Setup) -> Definition {
        Definition {
            name: name.into(),
            start,
            lion_trading: false,
            borrowed_moves: false,
            promotion: Promotion::default(),
            drops: Drops::default(),
            endings: Endings::default(),
            repetition: RepetitionRule::default(),
            pieces: Vec::new(),
        }
    }

    /// The piece spelt `kind`.
    pub fn piece(&self, kind: PieceKind) -> Option<&PieceDefinition> {
        self.pieces.iter().find(|piece| piece.kind == kind)
    }

    /// The piece spelt `kind`, to edit.
    pub fn piece_mut(&mut self, kind: PieceKind) -> Option<&mut PieceDefinition> {
        self.pieces.iter_mut().find(|piece| piece.kind == kind)
    }

    /// Removes `kind` and its `+` form from the pieces, the hand and every promotion.
    /// The start position is left as it is.
    pub fn remove_piece(&mut self, kind: PieceKind) {
        let stays = |other: PieceKind| other != kind && other != kind.promoted();
        self.pieces.retain(|piece| stays(piece.kind));
        self.drops.hand.retain(|&held| stays(held));
        for piece in &mut self.pieces {
            piece.promotes_to = piece.promotes_to.filter(|&face| stays(face));
        }
    }
}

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
    #[serde(default, skip_serializing_if = "is_false")]
    pub royal: bool,
    /// Whether it counts for nothing in the lion-trading and bare-king rules, as chu's pawn does.
    #[serde(default, skip_serializing_if = "is_false")]
    pub minor: bool,
    /// It may not be dropped on a file where the player already has this many of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file_limit: Option<u8>,
    /// Whether it is forbidden to drop it so that it gives checkmate.
    #[serde(default, skip_serializing_if = "is_false")]
    pub no_drop_mate: bool,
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
        }
    }
}

fn is_false(flag: &bool) -> bool {
    !flag
}

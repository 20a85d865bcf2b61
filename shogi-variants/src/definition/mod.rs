//! The rules of a variant as plain data that can be edited.

mod check;
mod check_chess;
mod error;
mod file;
mod options;
mod piece;
mod region;

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize};
use shogi_core::backend::read_fen;
use shogi_core::{Coordinates, PieceKind, RepetitionRule, Setup};

pub(crate) use self::check::reachable;
pub use self::error::InvalidDefinition;
pub(crate) use self::error::clipped;
pub use self::options::{
    Castling, CheckRule, Drops, Endings, ForcedPromotion, Promotion, PromotionTrigger, Sides,
    Stalemate,
};
pub use self::piece::{CannotMate, PieceDefinition};
pub use self::region::{Region, RegionalMoves};
use crate::fen::further;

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
    /// What the variant is called. See [`Variant::new`](crate::Variant::new) for the names that are
    /// taken.
    pub name: String,
    /// The first position. It also gives the size of the board and the pieces of a set.
    /// It has every right to castle that `castling` allows.
    #[serde(deserialize_with = "sfen_or_fen")]
    pub start: Setup,
    /// Whether chu's rules against trading lions apply to the pieces that have the move `L`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lion_trading: bool,
    /// Whether a piece moves as the friendly piece directly behind it does, as in annan.
    #[serde(default, skip_serializing_if = "is_default")]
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
    /// How messages and boards name the squares.
    #[serde(default, skip_serializing_if = "is_default")]
    pub coordinates: Coordinates,
    /// What the players are called.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sides: Sides,
    /// Whether a position may have more pieces of a kind than the start has, as chess problems do.
    #[serde(default, skip_serializing_if = "is_default")]
    pub any_material: bool,
    /// The parts of the board that pieces refer to by name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub regions: BTreeMap<String, Region>,
    /// How a king castles, if it can.
    #[serde(default, skip_serializing_if = "is_default")]
    pub castling: Option<Castling>,
    /// Whether it is forbidden to leave two opposing royal pieces on one file with nothing between
    /// them, as in xiangqi.
    #[serde(default, skip_serializing_if = "is_default")]
    pub facing_kings: bool,
    /// What it means to have no legal move while not in check.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stalemate: Stalemate,
    /// The game is drawn after this many plies without a capture or a move by a piece that
    /// [resets the count](PieceDefinition::resets_count).
    #[serde(default, skip_serializing_if = "is_default")]
    pub move_count: Option<u16>,
    /// Whether the game is drawn when only royal pieces are left, and pieces that
    /// [cannot mate](PieceDefinition::cannot_mate).
    #[serde(default, skip_serializing_if = "is_default")]
    pub insufficient_material: bool,
    /// Whether a player with only a royal piece loses, unless the next move leaves the opponent
    /// with only one too, which draws.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shatranj_bare_king: bool,
    /// Whether a player loses who repeats a position by chasing one piece on every move, as in
    /// xiangqi.
    #[serde(default, skip_serializing_if = "is_default")]
    pub perpetual_chase_loses: bool,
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
            coordinates: Coordinates::default(),
            sides: Sides::default(),
            any_material: false,
            regions: BTreeMap::new(),
            castling: None,
            facing_kings: false,
            stalemate: Stalemate::default(),
            move_count: None,
            insufficient_material: false,
            shatranj_bare_king: false,
            perpetual_chase_loses: false,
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

    /// Removes `kind` and its `+` form from the pieces, the hand, every promotion and castling.
    /// The start position is left as it is.
    pub fn remove_piece(&mut self, kind: PieceKind) {
        let stays = |other: PieceKind| other != kind && other != kind.promoted();
        self.pieces.retain(|piece| stays(piece.kind));
        self.drops.hand.retain(|&held| stays(held));
        for piece in &mut self.pieces {
            piece.promotes_to = piece.promotes_to.filter(|&face| stays(face));
            piece.promotion_choices.retain(|&face| stays(face));
            piece.chased_by.retain(|&chaser| stays(chaser));
        }
        self.castling = self.castling.filter(|it| stays(it.king) && stays(it.rook));
    }
}

/// Reads a start as SFEN, or else as FEN. The `castling` rule gives its rights, whatever it says.
fn sfen_or_fen<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Setup, D::Error> {
    let text = String::deserialize(deserializer)?;
    let as_fen =
        |why| read_fen(&text, None).map(|(setup, _)| setup).map_err(|other| further(why, other));
    text.parse().or_else(as_fen).map_err(serde::de::Error::custom)
}

/// Such a value is left out when a definition is written.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

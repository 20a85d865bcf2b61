//! A definition's choices for promotion, drops, castling, endings and the names of the sides.

use serde::{Deserialize, Serialize};
use shogi_core::PieceKind;

/// When pieces promote.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Promotion {
    /// The moves that give the right to promote.
    pub when: PromotionTrigger,
    /// The depth of the promotion zone, in ranks from the far side.
    pub zone: u8,
    /// When a piece that may promote has to.
    pub forced: ForcedPromotion,
}

/// The moves that give the right to promote.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum PromotionTrigger {
    /// A move that starts or ends in the zone, as in shogi.
    #[default]
    Zone,
    /// As in chu: a move into the zone from outside, a capture that starts or ends in it, or a
    /// move to the last rank by a piece that could not move on from there.
    EntryOrCapture,
    /// Any capture, as in micro.
    Capture,
    /// Any move on the board, as in kyoto.
    EveryMove,
}

/// When a piece that may promote has to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ForcedPromotion {
    /// When it could otherwise never move again, as in shogi.
    #[default]
    WhenStuck,
    /// Every time, as in tori.
    Always,
    /// Never, as in chu.
    Never,
}

/// What happens to captured pieces. By default they leave the game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Drops {
    /// What a hand can hold, in the order that SFEN writes. A captured piece is held as itself if
    /// it is listed, or else as the listed piece that promotes to it. Any other leaves the game.
    pub hand: Vec<PieceKind>,
    /// Whether a piece may also be dropped turned over, as in micro and kyoto.
    pub either_face: bool,
    /// Whether a piece may be dropped where it could never move.
    pub on_dead_squares: bool,
}

/// How a game is won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Endings {
    /// What an attack on a royal piece means.
    pub check: CheckRule,
    /// Whether a royal piece wins by standing unattacked on the last rank, as in dobutsu.
    pub try_rule: bool,
    /// Whether a player with nothing left but one royal piece loses, under chu's bare-king rule.
    pub bare_king: bool,
    /// Whether shogi's entering-king rules apply. This has an effect only on a 9x9 board.
    pub impasse: bool,
}

/// What an attack on a royal piece means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum CheckRule {
    /// A move may not leave the player's only royal piece attacked, as in shogi and sho.
    #[default]
    MustAnswer,
    /// Check may be ignored. A royal piece can be captured, and a player with no royal piece left
    /// loses, as in chu.
    MayIgnore,
    /// The same as `MustAnswer`, and a player who gives check wins at once, as in checkshogi.
    Wins,
}

/// The fate of a player who has no legal move and is not in check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Stalemate {
    /// The player loses, as in shogi.
    #[default]
    Loses,
    /// The game is drawn, as in chess.
    Draws,
    /// The player wins.
    Wins,
}

/// How a king castles: it goes `steps` squares towards the outermost rook on its rank in the start,
/// and that rook lands on the last square that the king crossed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Castling {
    /// The royal piece that castles.
    pub king: PieceKind,
    /// The piece that it castles with.
    pub rook: PieceKind,
    /// How far the king goes: 2 in chess.
    pub steps: u8,
}

impl Castling {
    /// Castling in which `king` goes `steps` squares towards `rook`.
    pub fn new(king: PieceKind, rook: PieceKind, steps: u8) -> Castling {
        Castling { king, rook, steps }
    }
}

/// The names of the two players. The first sits at the bottom and is [`Color::Black`] in code.
///
/// [`Color::Black`]: shogi_core::Color::Black
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Sides {
    /// In English. The default is Black and White.
    pub english: [String; 2],
    /// In Japanese. The default is 先手 and 後手.
    pub japanese: [String; 2],
}

impl Default for Sides {
    fn default() -> Sides {
        Sides {
            english: ["Black", "White"].map(String::from),
            japanese: ["先手", "後手"].map(String::from),
        }
    }
}

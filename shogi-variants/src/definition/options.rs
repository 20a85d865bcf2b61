//! A definition's choices for promotion, drops and endings.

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

/// How a game is won. A player with no legal move always loses.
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

//! The owners that a piece can have in a forum post.

use std::fmt;

use shogi_core::Color;

/// Who owns a piece in a forum post: one of up to four players, or nobody.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// Sente, written `b`.
    Black,
    /// Gote, written `w`.
    White,
    /// A third player, written `r`.
    Red,
    /// A fourth player, written `g`.
    Green,
    /// No player, written `n`.
    Neutral,
}

impl Side {
    pub(crate) const ALL: [Side; 5] =
        [Side::Black, Side::White, Side::Red, Side::Green, Side::Neutral];

    /// The same player in a game for two.
    pub fn color(self) -> Option<Color> {
        match self {
            Side::Black => Some(Color::Black),
            Side::White => Some(Color::White),
            Side::Red | Side::Green | Side::Neutral => None,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        ["Black", "White", "Red", "Green", "Neutral"][self as usize]
    }

    pub(crate) fn letter(self) -> char {
        ['b', 'w', 'r', 'g', 'n'][self as usize]
    }

    /// The default rotation of the side's pieces, in degrees clockwise.
    pub(crate) fn facing(self) -> u16 {
        [0, 180, 270, 90, 0][self as usize]
    }
}

impl From<Color> for Side {
    fn from(color: Color) -> Side {
        match color {
            Color::Black => Side::Black,
            Color::White => Side::White,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

//! The two players.

use core::fmt;
use core::ops::Not;
use core::str::FromStr;

use crate::{Glossary, Language, Localize};

/// A player. `!color` is the opponent.
///
/// It parses from `black`, `b`, `sente`, `先手`, `下手` or `▲` and their opposites, in either case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Color {
    /// Sente, who sits at the bottom and starts an even game.
    #[doc(alias = "sente")]
    Black,
    /// Gote, who sits at the top, and gives the handicap and starts a handicap game.
    #[doc(alias = "gote")]
    White,
}

impl Color {
    /// Black, then White.
    pub const ALL: [Color; 2] = [Color::Black, Color::White];

    /// 0 for Black and 1 for White, for indexing a pair.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    pub(crate) fn shogi_name(self, language: Language) -> &'static str {
        match language {
            Language::English => ["Black", "White"][self.index()],
            Language::Japanese => ["先手", "後手"][self.index()],
        }
    }
}

impl Not for Color {
    type Output = Color;

    #[inline]
    fn not(self) -> Color {
        match self {
            Color::Black => Color::White,
            Color::White => Color::Black,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.shogi_name(Language::English))
    }
}

impl Localize for Color {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        f.write_str(glossary.side(*self))
    }

    fn fmt_english(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        f.write_str(glossary.side(*self))
    }
}

impl FromStr for Color {
    type Err = UnknownColor;

    fn from_str(text: &str) -> Result<Color, UnknownColor> {
        match text.trim().to_ascii_lowercase().as_str() {
            "black" | "b" | "sente" | "shitate" | "先手" | "下手" | "▲" | "☗" => {
                Ok(Color::Black)
            }
            "white" | "w" | "gote" | "uwate" | "後手" | "上手" | "△" | "☖" => {
                Ok(Color::White)
            }
            _ => Err(UnknownColor),
        }
    }
}

/// Text that names neither player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no such player; the names are black (sente) and white (gote)")]
#[non_exhaustive]
pub struct UnknownColor;

impl UnknownColor {
    /// A stable word for programs: `unknown-color`.
    pub fn code(&self) -> &'static str {
        "unknown-color"
    }
}

impl Localize for UnknownColor {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, _: Glossary<'_>) -> fmt::Result {
        f.write_str("先手 (black) か後手 (white) を指定してください")
    }
}

//! The formats of game records.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use shogi_core::{Glossary, Localize};

use crate::text::encoding::Encoding;

/// A format of game records. Its text is its [`name`](Format::name).
///
/// For reading, the four kinds of KIF and KI2 and `Bod` are one format, and so are both
/// kinds of CSA.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// A game a line: `position startpos moves 7g7f 3c3d`. The chess family has UCI's line.
    Usi,
    /// Western notation under `[Key "value"]` tags, or a bare score.
    Psn,
    /// Kakinoki's format with a numbered move a line, in Shift_JIS.
    Kif,
    /// KIF in UTF-8.
    Kifu,
    /// Kakinoki's format with moves as in print, in Shift_JIS.
    Ki2,
    /// KI2 in UTF-8.
    Ki2u,
    /// The Computer Shogi Association's format. Every version is read, and 3.0 is written.
    Csa,
    /// JSON Kifu Format.
    Jkf,
    /// PGN, with chess coordinates. The shogi family is written as XBoard has it.
    Pgn,
    /// A post in the [`forum`](crate::forum) syntax.
    Forum,
    /// The board diagram of KIF on its own, in Shift_JIS. It holds the start and no moves.
    Bod,
    /// CSA version 2.2, for programs that refuse version 3. Its times are whole seconds.
    Csa22,
    /// A game of standard shogi as one word that fits in a URL: `~0.7ku2jm.r`.
    Usen,
    /// A link to the game on lishogi's analysis board.
    Lishogi,
}

/// Text that names no format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no such format; the names are {}", names())]
#[non_exhaustive]
pub struct UnknownFormat;

fn names() -> String {
    Format::ALL.iter().map(|it| it.name()).collect::<Vec<_>>().join(", ")
}

shogi_core::serde_unit_error!(UnknownFormat);

impl UnknownFormat {
    /// A stable word for programs: `unknown-format`.
    pub fn code(&self) -> &'static str {
        "unknown-format"
    }
}

impl Localize for UnknownFormat {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, _: Glossary<'_>) -> fmt::Result {
        write!(f, "形式は {} のいずれかで指定してください", names())
    }
}

impl Format {
    /// Every format.
    pub const ALL: &[Format] = &[
        Format::Usi,
        Format::Psn,
        Format::Kif,
        Format::Kifu,
        Format::Ki2,
        Format::Ki2u,
        Format::Csa,
        Format::Jkf,
        Format::Pgn,
        Format::Forum,
        Format::Bod,
        Format::Csa22,
        Format::Usen,
        Format::Lishogi,
    ];

    /// The name in lower case: `kif`.
    pub fn name(self) -> &'static str {
        match self {
            Format::Usi => "usi",
            Format::Psn => "psn",
            Format::Kif => "kif",
            Format::Kifu => "kifu",
            Format::Ki2 => "ki2",
            Format::Ki2u => "ki2u",
            Format::Csa => "csa",
            Format::Jkf => "jkf",
            Format::Pgn => "pgn",
            Format::Forum => "forum",
            Format::Bod => "bod",
            Format::Csa22 => "csa22",
            Format::Usen => "usen",
            Format::Lishogi => "lishogi",
        }
    }

    /// The usual extension of a file, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Format::Forum | Format::Lishogi => "txt",
            Format::Csa22 => "csa",
            _ => self.name(),
        }
    }

    /// The format that a file's extension suggests, in either case and without the dot.
    /// A reader needs no such hint.
    pub fn from_extension(extension: &str) -> Option<Format> {
        match extension.to_ascii_lowercase().as_str() {
            "sfen" => Some(Format::Usi),
            "json" => Some(Format::Jkf),
            name => name.parse().ok(),
        }
    }

    /// Whether other programs expect more than one game in a file.
    pub fn holds_many_games(self) -> bool {
        use Format::{Bod, Jkf, Ki2, Ki2u, Kif, Kifu};
        !matches!(self, Kif | Kifu | Ki2 | Ki2u | Jkf | Bod)
    }

    /// The encoding in which the format is written.
    pub fn encoding(self) -> Encoding {
        match self {
            Format::Kif | Format::Ki2 | Format::Bod => Encoding::ShiftJis,
            _ => Encoding::Utf8,
        }
    }
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(text: &str) -> Result<Format, UnknownFormat> {
        let is_named = |format: &Format| format.name().eq_ignore_ascii_case(text);
        Format::ALL.iter().copied().find(is_named).ok_or(UnknownFormat)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

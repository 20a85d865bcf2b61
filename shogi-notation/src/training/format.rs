//! The file formats of training data.

use std::fmt;
use std::str::FromStr;

/// A file format of training data. Its text is its [`name`](Format::name).
///
/// None has a header, so a file's format cannot be detected, and files can be joined end to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// YaneuraOu's PackedSfenValue: 40 bytes a sample. Such files are often named `.bin`.
    #[doc(alias = "PackedSfenValue")]
    Psv,
    /// Apery's and dlshogi's HuffmanCodedPosAndEval: 38 bytes a sample, with no move number.
    #[doc(alias = "HuffmanCodedPosAndEval")]
    Hcpe,
    /// dlshogi's whole games, with the visits of each candidate move.
    Hcpe3,
    /// YaneuraOu's whole games, at 4 bytes a move.
    Pack,
}

/// Text that names no format of training data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no such training format; the names are psv, hcpe, hcpe3, pack")]
#[non_exhaustive]
pub struct UnknownFormat;

shogi_core::serde_unit_error!(UnknownFormat);

impl UnknownFormat {
    /// A stable name for the error, for programs.
    pub fn code(&self) -> &'static str {
        "unknown-format"
    }
}

impl Format {
    /// Every format.
    pub const ALL: &[Format] = &[Format::Psv, Format::Hcpe, Format::Hcpe3, Format::Pack];

    /// The name in lower case, which is also the extension of a file: `hcpe`.
    pub fn name(self) -> &'static str {
        match self {
            Format::Psv => "psv",
            Format::Hcpe => "hcpe",
            Format::Hcpe3 => "hcpe3",
            Format::Pack => "pack",
        }
    }

    /// The format with this file extension, in either case and without the dot.
    pub fn from_extension(extension: &str) -> Option<Format> {
        extension.parse().ok()
    }

    /// The size of a sample, or `None` for a format of whole games. A sample begins with the 32
    /// bytes of its position.
    pub const fn sample_bytes(self) -> Option<usize> {
        match self {
            Format::Psv => Some(40),
            Format::Hcpe => Some(38),
            Format::Hcpe3 | Format::Pack => None,
        }
    }
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(text: &str) -> Result<Format, UnknownFormat> {
        let mut formats = Format::ALL.iter().copied();
        formats.find(|format| text.eq_ignore_ascii_case(format.name())).ok_or(UnknownFormat)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

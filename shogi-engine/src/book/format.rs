//! The file formats of books, and telling them apart.

use std::path::Path;

use serde::Serialize;

use super::{apery, text, ybb};

/// How many bytes from the start of a file are enough to detect its format.
pub const HEAD_BYTES: u64 = 4096;

/// A file format of books.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    /// YaneuraOu's text format, `.db`.
    Db,
    /// YaneuraOu's binary format, `.ybb`. It has scores and depths, but no counts or replies.
    Ybb,
    /// Apery's `.bin`. It has counts and scores, and knows a position only by its hash.
    Apery,
    /// ShogiGUI's `.sbk`. Its weights are read as counts. Reading it needs the feature `sbk`.
    Sbk,
}

impl Format {
    /// The usual extension of a file, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Format::Db => "db",
            Format::Ybb => "ybb",
            Format::Apery => "bin",
            Format::Sbk => "sbk",
        }
    }

    /// The format that the extension of `path` suggests.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Format> {
        let extension = path.as_ref().extension()?;
        let mut all = [Format::Db, Format::Ybb, Format::Apery, Format::Sbk].into_iter();
        all.find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    /// YaneuraOu's two formats announce themselves. The other two do not, so for those the hint
    /// comes before a guess.
    pub(super) fn detect(head: &[u8], hint: Option<Format>) -> Format {
        // The tags of the fields that a .sbk file can begin with.
        let starts_like_sbk = matches!(head.first(), Some(0x0a | 0x12 | 0x1a));
        let is_binary =
            head.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
        match hint {
            _ if head.starts_with(ybb::MAGIC) => Format::Ybb,
            _ if text::is_start_of_book(head) => Format::Db,
            Some(format) => format,
            None if is_binary && apery::is_start_of_book(head) => Format::Apery,
            None if is_binary && starts_like_sbk => Format::Sbk,
            None => Format::Db,
        }
    }
}

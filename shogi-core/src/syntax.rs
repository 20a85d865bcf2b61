//! The scanner that reads USI and SFEN text, and its error.

use core::fmt;
use core::ops::RangeInclusive;

use crate::{Glossary, Language, Localize};

/// Text that is not a square, a piece, a USI move or an SFEN.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "code", rename = "syntax"))]
pub struct SyntaxError {
    offset: usize,
    expected: Expected,
    found: Option<char>,
}

impl SyntaxError {
    /// The byte offset of the fault in the text.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// What should have stood there, in words.
    pub fn expected(&self) -> &str {
        self.expected_in(Language::English)
    }

    /// What should have stood there, in the words of `language`.
    pub fn expected_in(&self, language: Language) -> &'static str {
        let row = WORDS.iter().find(|row| row.0 == self.expected);
        let &(_, english, japanese) = row.expect("every value has a row");
        match language {
            Language::English => english,
            Language::Japanese => japanese,
        }
    }

    /// A stable word for programs: `syntax`.
    pub fn code(&self) -> &'static str {
        "syntax"
    }
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {} at character {}, ", self.expected(), self.offset + 1)?;
        match self.found {
            Some(found) => write!(f, "found {found:?}"),
            None => f.write_str("found the end of the text"),
        }
    }
}

impl Localize for SyntaxError {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, _: Glossary<'_>) -> fmt::Result {
        write!(
            f,
            "{}文字目には{}が必要ですが、",
            self.offset + 1,
            self.expected_in(Language::Japanese)
        )?;
        match self.found {
            Some(found) => write!(f, "{found:?} があります"),
            None => f.write_str("そこでテキストが終わっています"),
        }
    }
}

/// What should have been at the place of a [`SyntaxError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub(crate) enum Expected {
    NothingMore,
    File,
    Rank,
    Piece,
    UpperCasePiece,
    SquareOrPiece,
    DropMark,
    Board,
    FewerRanks,
    FewerFiles,
    EqualRank,
    EmptySquares,
    Side,
    Count,
    FewerPieces,
    MoveNumber,
    Clock,
    Castling,
    EnPassant,
    State,
}

/// Each [`Expected`] in English and in Japanese.
#[rustfmt::skip]
const WORDS: [(Expected, &str, &str); 20] = [
    (Expected::NothingMore, "nothing more", "テキストの終わり"),
    (Expected::File, "a file from 1 to 26", "1から26までの筋"),
    (Expected::Rank, "a rank letter", "段を表す英小文字"),
    (Expected::Piece, "a piece letter", "駒を表す英字"),
    (Expected::UpperCasePiece, "an upper-case piece letter", "駒を表す英大文字"),
    (Expected::SquareOrPiece, "a square or an upper-case piece letter", "マスか、駒を表す英大文字"),
    (Expected::DropMark, "`*` after the piece to drop", "打つ駒に続く `*`"),
    (Expected::Board, "a board", "盤面"),
    (Expected::FewerRanks, "at most 26 ranks", "26段以内の盤面"),
    (Expected::FewerFiles, "at most 26 squares in a rank", "26マス以内の段"),
    (Expected::EqualRank, "a rank with as many squares as the first", "一段目と同じマス数の段"),
    (Expected::EmptySquares, "1 to 26 empty squares", "1から26までの空きマスの数"),
    (Expected::Side, "`b` or `w` for the side to move", "手番を表す `b` か `w`"),
    (Expected::Count, "a count from 1 to 255", "1から255までの枚数"),
    (Expected::FewerPieces, "at most 255 pieces of a kind", "1種類につき255枚以内の持駒"),
    (Expected::MoveNumber, "a move number", "手数"),
    (Expected::Clock, "a halfmove clock of at most 32767", "32767以下の無進展手数"),
    (Expected::Castling, "`-` or castling letters such as `KQkq`", "`-` か `KQkq` などのキャスリングの文字"),
    (Expected::EnPassant, "`-` or an en passant square", "`-` かアンパッサンのマス"),
    (Expected::State, "`castling=`, `en-passant=` or `clock=`, in that order", "`castling=`、`en-passant=`、`clock=` のいずれか（この順）"),
];

/// The Japanese for a [`SyntaxError::expected`] that was kept as English text.
pub fn expected_in_japanese(english: &str) -> Option<&'static str> {
    WORDS.iter().find(|row| row.1 == english).map(|row| row.2)
}

/// A place in a text. It only steps over ASCII, so it is always on a character boundary.
#[derive(Clone, Copy)]
pub(crate) struct Scanner<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> Scanner<'a> {
    /// Runs `scan` and requires it to use up `text`.
    pub fn whole<T>(
        text: &'a str,
        scan: impl FnOnce(&mut Scanner<'a>) -> Result<T, SyntaxError>,
    ) -> Result<T, SyntaxError> {
        let mut scanner = Scanner { text, offset: 0 };
        let value = scan(&mut scanner)?;
        match scanner.peek() {
            None => Ok(value),
            Some(_) => Err(scanner.expected(Expected::NothingMore)),
        }
    }

    #[inline]
    pub fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.offset).copied()
    }

    #[inline]
    pub fn at_digit(&self) -> bool {
        self.peek().is_some_and(|byte| byte.is_ascii_digit())
    }

    #[inline]
    pub fn take(&mut self, wanted: impl FnOnce(u8) -> bool) -> Option<u8> {
        let byte = self.peek().filter(|&byte| wanted(byte))?;
        self.offset += 1;
        Some(byte)
    }

    #[inline]
    pub fn eat(&mut self, wanted: u8) -> bool {
        self.take(|byte| byte == wanted).is_some()
    }

    /// Steps over `word`, which is ASCII, if it comes next.
    pub fn eat_word(&mut self, word: &str) -> bool {
        let found = self.text[self.offset..].starts_with(word);
        self.offset += if found { word.len() } else { 0 };
        found
    }

    pub fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a str {
        let start = self.offset;
        while self.take(&wanted).is_some() {}
        &self.text[start..self.offset]
    }

    pub fn require(&mut self, wanted: u8, expected: Expected) -> Result<(), SyntaxError> {
        if self.eat(wanted) { Ok(()) } else { Err(self.expected(expected)) }
    }

    /// Skips white space, and says whether there was any.
    pub fn spaces(&mut self) -> bool {
        !self.take_while(|byte| byte.is_ascii_whitespace()).is_empty()
    }

    /// Reads a number in `range` that has no leading zero.
    #[inline]
    pub fn number(
        &mut self,
        range: RangeInclusive<u32>,
        expected: Expected,
    ) -> Result<u32, SyntaxError> {
        let start = *self;
        let mut value = None;
        while let Some(digit) = self.take(|byte| byte.is_ascii_digit()) {
            let longer = value.map_or(0, u64::from) * 10 + u64::from(digit - b'0');
            if value == Some(0) || longer > u64::from(*range.end()) {
                return Err(start.expected(expected));
            }
            value = Some(longer as u32);
        }
        value.filter(|value| range.contains(value)).ok_or_else(|| start.expected(expected))
    }

    #[cold]
    pub fn expected(&self, expected: Expected) -> SyntaxError {
        let found = self.text.get(self.offset..).and_then(|rest| rest.chars().next());
        SyntaxError { offset: self.offset, expected, found }
    }
}

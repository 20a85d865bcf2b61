//! The encodings of record files, and detecting them.

use std::fmt;
use std::str::FromStr;

use shogi_core::{Glossary, Localize};

/// A text encoding. It parses from any of its usual labels, such as `sjis` or `utf-8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// UTF-8, with or without a byte order mark.
    Utf8,
    /// Shift_JIS in its Windows form, code page 932.
    ShiftJis,
    /// EUC-JP.
    EucJp,
    /// UTF-16 with the low byte first.
    Utf16Le,
    /// UTF-16 with the high byte first.
    Utf16Be,
    /// Latin-1 in its Windows form, code page 1252. Old Western scores use it.
    Latin1,
}

const NAMES: &str = "utf-8, shift_jis, euc-jp, utf-16le, utf-16be, latin1";

/// Text that names no encoding of record files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no such encoding; the names are {NAMES}")]
#[non_exhaustive]
pub struct UnknownEncoding;

shogi_core::serde_unit_error!(UnknownEncoding);

impl UnknownEncoding {
    /// A stable word for programs: `unknown-encoding`.
    pub fn code(&self) -> &'static str {
        "unknown-encoding"
    }
}

impl Localize for UnknownEncoding {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, _: Glossary<'_>) -> fmt::Result {
        write!(f, "文字コードは {NAMES} のいずれかで指定してください")
    }
}

/// The ASCII-compatible encodings. An earlier one wins a tie.
const BYTE_ENCODINGS: [Encoding; 4] =
    [Encoding::ShiftJis, Encoding::EucJp, Encoding::Latin1, Encoding::Utf8];

/// How many bytes are decoded in each encoding to choose among them.
const SAMPLE_BYTES: usize = 512;

/// How many of those bytes are tried as Shift_JIS first.
const FIRST_SAMPLE_BYTES: usize = 128;

/// How many non-ASCII bytes are needed to accept Shift_JIS without trying the others.
const CONVINCING_BYTES: i32 = 32;

/// What a file's own `encoding=` line adds to that encoding's score. The line is only a hint,
/// because people convert files and leave it unchanged.
const DECLARATION_SCORE: i32 = 8;

impl Encoding {
    pub(crate) fn codec(self) -> &'static encoding_rs::Encoding {
        match self {
            Encoding::Utf8 => encoding_rs::UTF_8,
            Encoding::ShiftJis => encoding_rs::SHIFT_JIS,
            Encoding::EucJp => encoding_rs::EUC_JP,
            Encoding::Utf16Le => encoding_rs::UTF_16LE,
            Encoding::Utf16Be => encoding_rs::UTF_16BE,
            Encoding::Latin1 => encoding_rs::WINDOWS_1252,
        }
    }

    /// The kind of UTF-16 that a file begins in, if any: by its mark, or by its ASCII characters.
    pub(crate) fn utf16_of(bytes: &[u8]) -> Option<Encoding> {
        let sample = &bytes[..bytes.len().min(SAMPLE_BYTES)];
        let pairs = sample.chunks_exact(2);
        let count = |low: usize| {
            let is_ascii = |pair: &&[u8]| pair[1 - low] == 0 && matches!(pair[low], b'\n'..=b'~');
            pairs.clone().filter(is_ascii).count()
        };
        match bytes {
            [0xff, 0xfe, ..] => Some(Encoding::Utf16Le),
            [0xfe, 0xff, ..] => Some(Encoding::Utf16Be),
            _ if !sample.contains(&0) => None,
            _ => match (count(0), count(1)) {
                (little, big) if little > big + 1 => Some(Encoding::Utf16Le),
                (little, big) if big > little + 1 => Some(Encoding::Utf16Be),
                _ => None,
            },
        }
    }

    /// The encoding in which `bytes`, whole lines that are not valid UTF-8, read best.
    pub(crate) fn likeliest(bytes: &[u8]) -> Encoding {
        let lines = byte_lines(bytes).filter(|line| !line.is_ascii());
        let from_last_ascii = |line: &[u8]| {
            line.iter().position(|byte| !byte.is_ascii()).unwrap_or(0).saturating_sub(1)
        };
        let mut sample = Vec::with_capacity(SAMPLE_BYTES);
        for line in lines {
            let part = &line[from_last_ascii(line)..];
            sample.extend_from_slice(&part[..part.len().min(SAMPLE_BYTES - sample.len())]);
            if sample.len() == SAMPLE_BYTES {
                break;
            }
        }
        let declared = Encoding::declared_in(bytes);
        let score = |encoding: Encoding, sample: &[u8]| {
            let text = encoding.codec().decode_without_bom_handling(sample).0;
            encoding.score(&text) + if declared == Some(encoding) { DECLARATION_SCORE } else { 0 }
        };
        // Shift_JIS is the commonest. If it scores clearly well, the others need not be tried.
        let is_clearly_shift_jis = |sample: &[u8]| {
            let high_bytes = sample.iter().filter(|byte| !byte.is_ascii()).count() as i32;
            high_bytes >= CONVINCING_BYTES && score(Encoding::ShiftJis, sample) >= 2 * high_bytes
        };
        if is_clearly_shift_jis(&sample[..sample.len().min(FIRST_SAMPLE_BYTES)]) {
            return Encoding::ShiftJis;
        }
        let best = BYTE_ENCODINGS.into_iter().rev().max_by_key(|&it| score(it, &sample));
        best.unwrap_or(Encoding::ShiftJis)
    }

    fn declared_in(bytes: &[u8]) -> Option<Encoding> {
        let first_line = bytes.split(|&byte| byte == b'\n').next()?;
        str::from_utf8(first_line).ok()?.split_once("encoding=")?.1.parse().ok()
    }

    /// How much `text`, decoded from this encoding, looks like something that a person wrote.
    ///
    /// Next to an ASCII letter, an accented letter is likely and a kanji is not: it is usually
    /// misread Latin-1. EUC-JP misread as Shift_JIS is mostly half-width kana.
    fn score(self, text: &str) -> i32 {
        let weight = if self == Encoding::Utf8 { 2 } else { 1 };
        let mut characters = text.chars().peekable();
        let (mut before, mut score) = (' ', 0);
        while let Some(character) = characters.next() {
            let after = characters.peek().copied().unwrap_or(' ');
            let is_in_word = before.is_ascii_alphabetic() || after.is_ascii_alphabetic();
            score += match character {
                '\0'..='\x7f' | '｡'..='ﾟ' => 0,
                '\u{80}'..='\u{9f}' | '\u{e000}'..='\u{f8ff}' | char::REPLACEMENT_CHARACTER => -5,
                'À'..='ÿ' | '‘'..='”' | 'Š' | 'š' | 'Ž' | 'ž' if is_in_word => 2 * weight,
                '■'.. if is_in_word => 1,
                '■'.. => 4 * weight,
                _ => -1,
            };
            before = character;
        }
        score
    }
}

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(text: &str) -> Result<Encoding, UnknownEncoding> {
        let label = if text.eq_ignore_ascii_case("cp932") { "ms932" } else { text };
        let codec = encoding_rs::Encoding::for_label(label.as_bytes());
        let mut all = BYTE_ENCODINGS.into_iter().chain([Encoding::Utf16Le, Encoding::Utf16Be]);
        all.find(|encoding| Some(encoding.codec()) == codec).ok_or(UnknownEncoding)
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.codec().name())
    }
}

/// The lines of `bytes`, each with its LF.
pub(crate) fn byte_lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    let ends = memchr::memchr_iter(b'\n', bytes).map(|end| end + 1).chain([bytes.len()]);
    ends.scan(0, |start, end| Some(&bytes[std::mem::replace(start, end)..end]))
}

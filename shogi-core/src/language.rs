//! Showing errors, outcomes and the like in English or Japanese.

use core::fmt::{self, Display, Formatter};
use core::str::FromStr;

use crate::padding::padded;
use crate::{PieceKind, PieceNames, Position, Rules};

/// A language for messages. It parses from `english`, `japanese`, `en`, `ja`, or a locale such as
/// `ja_JP.UTF-8`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Language {
    /// English, which is what `Display` gives.
    #[default]
    English,
    /// Japanese.
    Japanese,
}

/// A value that can be shown in each [`Language`].
///
/// ```
/// use shogi_core::{Language, Localize, Position, Rules};
///
/// let position: Position = "4k4/9/9/9/9/9/4P4/9/4K4 b P 1".parse()?;
/// let why = position.validate("P*5e".parse()?).unwrap_err();
/// assert_eq!(why.display(Language::Japanese).to_string(), "二歩です");
/// assert_eq!(why.display(Language::English).to_string(), why.to_string());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Localize: Display {
    /// Writes the value in Japanese. `Display` writes it in English.
    ///
    /// # Errors
    ///
    /// If writing to `f` fails.
    fn fmt_japanese(&self, f: &mut Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result;

    /// The value in `language`. A piece that standard shogi lacks keeps its English name, unless
    /// you use [`display_in`](Localize::display_in).
    fn display(&self, language: Language) -> impl Display
    where
        Self: Sized,
    {
        static STANDARD: Position = Position::new();
        self.display_in(language, &STANDARD)
    }

    /// The value in `language`, with the names that the variant of `position` gives its pieces.
    fn display_in(&self, language: Language, position: &impl Rules) -> impl Display
    where
        Self: Sized,
    {
        fmt::from_fn(move |f| match language {
            Language::English => padded(f, |f| write!(f, "{self}")),
            Language::Japanese => padded(f, |f| self.fmt_japanese(f, Glossary(position))),
        })
    }
}

/// The Japanese names of one variant's pieces, for implementing [`Localize`].
#[derive(Clone, Copy)]
pub struct Glossary<'a>(&'a dyn PieceSet);

/// The part of [`Rules`] that a glossary needs, as a trait that can be `dyn`.
trait PieceSet {
    fn all_kinds(&self) -> &[PieceKind];
    fn names_of(&self, kind: PieceKind) -> Option<PieceNames<'_>>;
}

impl<P: Rules> PieceSet for P {
    fn all_kinds(&self) -> &[PieceKind] {
        self.kinds()
    }

    fn names_of(&self, kind: PieceKind) -> Option<PieceNames<'_>> {
        self.names(kind)
    }
}

impl<'a> Glossary<'a> {
    /// The Japanese name of the piece called `english`, or `english` if there is no such piece.
    pub fn piece(self, english: &'a str) -> &'a str {
        let mut all = self.0.all_kinds().iter().filter_map(|&kind| self.names(kind));
        all.find(|names| names.english == english).map_or(english, |names| names.kanji)
    }

    /// Another value in Japanese, to put inside a message.
    pub fn show(self, value: &impl Localize) -> impl Display {
        fmt::from_fn(move |f| value.fmt_japanese(f, self))
    }

    pub(crate) fn names(self, kind: PieceKind) -> Option<PieceNames<'a>> {
        self.0.names_of(kind)
    }
}

impl fmt::Debug for Glossary<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Glossary").field(&self.0.all_kinds()).finish()
    }
}

/// Text that names no [`Language`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no such language; the names are english (en) and japanese (ja)")]
#[non_exhaustive]
pub struct UnknownLanguage;

impl UnknownLanguage {
    /// A stable word for programs: `unknown-language`.
    pub fn code(&self) -> &'static str {
        "unknown-language"
    }
}

impl Localize for UnknownLanguage {
    fn fmt_japanese(&self, f: &mut Formatter<'_>, _: Glossary<'_>) -> fmt::Result {
        f.write_str("言語は english (en) か japanese (ja) で指定してください")
    }
}

impl FromStr for Language {
    type Err = UnknownLanguage;

    fn from_str(text: &str) -> Result<Language, UnknownLanguage> {
        let name = text.trim().split(['-', '_', '.']).next().unwrap_or_default();
        match name.to_ascii_lowercase().as_str() {
            "english" | "en" | "英語" => Ok(Language::English),
            "japanese" | "ja" | "jp" | "日本語" => Ok(Language::Japanese),
            _ => Err(UnknownLanguage),
        }
    }
}

impl Display for Language {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Language::English => "english",
            Language::Japanese => "japanese",
        })
    }
}

//! Showing errors, outcomes and the like in English or Japanese.

use core::fmt::{self, Display, Formatter};
use core::str::FromStr;

use crate::padding::padded;
use crate::{Color, Coordinates, PieceKind, PieceNames, Position, Rules, Size};

static STANDARD: Position = Position::new();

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
    /// Writes the value in Japanese.
    ///
    /// # Errors
    ///
    /// If writing to `f` fails.
    fn fmt_japanese(&self, f: &mut Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result;

    /// Writes the value in English, with the variant's names for its sides and squares. By default
    /// it writes what `Display` does.
    ///
    /// # Errors
    ///
    /// If writing to `f` fails.
    fn fmt_english(&self, f: &mut Formatter<'_>, _glossary: Glossary<'_>) -> fmt::Result {
        write!(f, "{self}")
    }

    /// The value in `language`. A piece that standard shogi lacks keeps its English name, unless
    /// you use [`display_in`](Localize::display_in).
    fn display(&self, language: Language) -> impl Display
    where
        Self: Sized,
    {
        self.display_in(language, &STANDARD)
    }

    /// The value in `language`, with the names that the variant of `position` gives its pieces,
    /// sides and squares. `Display` knows no variant, so use this in the chess family.
    fn display_in(&self, language: Language, position: &impl Rules) -> impl Display
    where
        Self: Sized,
    {
        let glossary = Glossary { variant: position, language };
        fmt::from_fn(move |f| padded(f, |f| write!(f, "{}", glossary.show(self))))
    }
}

/// One variant's names for its pieces, sides and squares in one language, for implementing
/// [`Localize`].
#[derive(Clone, Copy)]
pub struct Glossary<'a> {
    variant: &'a dyn Names,
    language: Language,
}

/// The part of [`Rules`] that a glossary needs, as a trait that can be `dyn`.
trait Names {
    fn all_kinds(&self) -> &[PieceKind];
    fn names_of(&self, kind: PieceKind) -> Option<PieceNames<'_>>;
    fn name_of(&self, color: Color, language: Language) -> &str;
    fn board(&self) -> (Coordinates, Size);
}

impl<P: Rules> Names for P {
    fn all_kinds(&self) -> &[PieceKind] {
        self.kinds()
    }

    fn names_of(&self, kind: PieceKind) -> Option<PieceNames<'_>> {
        self.names(kind)
    }

    fn name_of(&self, color: Color, language: Language) -> &str {
        self.side_name(color, language)
    }

    fn board(&self) -> (Coordinates, Size) {
        (self.coordinates(), self.size())
    }
}

impl<'a> Glossary<'a> {
    /// The name of the piece called `english`, or `english` if there is no such piece.
    pub fn piece(self, english: &'a str) -> &'a str {
        let mut all = self.variant.all_kinds().iter().filter_map(|&kind| self.names(kind));
        match self.language {
            Language::English => english,
            Language::Japanese => {
                all.find(|names| names.english == english).map_or(english, |names| names.kanji)
            }
        }
    }

    /// Another value in the same language, to put inside a message.
    pub fn show(self, value: &impl Localize) -> impl Display {
        fmt::from_fn(move |f| match self.language {
            Language::English => value.fmt_english(f, self),
            Language::Japanese => value.fmt_japanese(f, self),
        })
    }

    /// What `Display` uses: standard shogi in English.
    pub(crate) fn plain() -> Glossary<'static> {
        Glossary { variant: &STANDARD, language: Language::English }
    }

    pub(crate) fn names(self, kind: PieceKind) -> Option<PieceNames<'a>> {
        self.variant.names_of(kind)
    }

    pub(crate) fn side(self, color: Color) -> &'a str {
        self.variant.name_of(color, self.language)
    }

    pub(crate) fn board(self) -> (Coordinates, Size) {
        self.variant.board()
    }

    pub(crate) fn file(self, file: u8) -> impl Display {
        let (coordinates, size) = self.board();
        coordinates.file(file, size)
    }
}

impl fmt::Debug for Glossary<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Glossary").field(&self.variant.all_kinds()).finish()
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

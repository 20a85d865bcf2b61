//! Choosing between English and Japanese, and the error that carries both.

use shogi_core::{Language, Localize, Rules};

/// A result whose error is shown to the user as text.
pub type Answer<T> = Result<T, Refusal>;

/// Why a request cannot be answered.
pub struct Refusal {
    english: String,
    japanese: String,
}

impl Refusal {
    pub fn new(english: impl Into<String>, japanese: impl Into<String>) -> Refusal {
        Refusal { english: english.into(), japanese: japanese.into() }
    }

    /// `why` in the words of the variant of `position`.
    pub fn within(why: &impl Localize, position: &impl Rules) -> Refusal {
        Refusal::new(
            say_in(Language::English, why, position),
            say_in(Language::Japanese, why, position),
        )
    }

    pub fn text(self, language: Language) -> String {
        pick(language, self.english, self.japanese)
    }
}

impl<E: Localize> From<E> for Refusal {
    fn from(why: E) -> Refusal {
        Refusal::new(why.to_string(), say(Language::Japanese, &why))
    }
}

pub fn pick<T>(language: Language, english: T, japanese: T) -> T {
    if language == Language::Japanese { japanese } else { english }
}

pub fn say(language: Language, value: &impl Localize) -> String {
    value.display(language).to_string()
}

/// Names sides, squares and pieces as the variant of `position` does.
pub fn say_in(language: Language, value: &impl Localize, position: &impl Rules) -> String {
    value.display_in(language, position).to_string()
}

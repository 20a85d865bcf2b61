//! The language that the user chose with `--language`, for every command to read.

use std::fmt::Display;
use std::sync::OnceLock;

use shogi_core::{Language, Localize, Rules};

static CHOSEN: OnceLock<Language> = OnceLock::new();

/// Sets the language for the rest of the run.
pub fn choose(language: Language) {
    CHOSEN.get_or_init(|| language);
}

pub fn current() -> Language {
    CHOSEN.get().copied().unwrap_or_default()
}

/// `value` in the user's language.
pub fn localized(value: &impl Localize) -> impl Display {
    value.display(current())
}

/// `value` in the user's language, with the sides, squares and pieces of the variant of `like`.
pub fn localized_in(value: &impl Localize, like: &impl Rules) -> impl Display {
    value.display_in(current(), like)
}

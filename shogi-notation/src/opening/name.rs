//! One name of a catalogue, as callers see it.

use std::hash::{Hash, Hasher};
use std::{fmt, ptr};

use super::catalogue::{Catalogue, Entry};

/// Whether a name is that of a castle or of an opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A formation that guards the king (囲い).
    #[doc(alias = "kakoi")]
    Castle,
    /// An opening or a strategy (戦法).
    #[doc(alias = "senpou")]
    Opening,
}

/// A castle or an opening of a [`Catalogue`]. It displays in both languages: `舟囲い / Boat`.
#[derive(Clone, Copy)]
pub struct Name<'c> {
    pub(super) catalogue: &'c Catalogue,
    pub(super) index: usize,
}

impl<'c> Name<'c> {
    /// The name in Japanese. No other entry of the catalogue has it.
    pub fn japanese(self) -> &'c str {
        &self.entry().definition.japanese
    }

    /// The name in English.
    pub fn english(self) -> &'c str {
        &self.entry().definition.english
    }

    /// Whether it is a castle or an opening.
    pub fn kind(self) -> Kind {
        self.entry().kind
    }

    /// The more general names that this one implies, the most general first.
    pub fn ancestors(self) -> impl Iterator<Item = Name<'c>> {
        self.entry().ancestors.iter().map(move |&index| Name { index, ..self })
    }

    pub(super) fn entry(self) -> &'c Entry {
        &self.catalogue.entries[self.index]
    }
}

impl PartialEq for Name<'_> {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.entry(), other.entry())
    }
}

impl Eq for Name<'_> {}

impl Hash for Name<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.index.hash(state);
    }
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} / {}", self.japanese(), self.english()))
    }
}

impl fmt::Debug for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Name({self})")
    }
}

//! The names that were found in one game.

use std::fmt;

use shogi_core::Color;

use super::catalogue::{Catalogue, Entry};
use super::name::{Kind, Name};

/// The castles and openings of both sides in one game, from [`Catalogue::classify`].
#[derive(Clone)]
pub struct Classification<'c> {
    catalogue: &'c Catalogue,
    /// By entry and colour: the ply at which that side earned that name.
    pub(super) plies: Vec<[Option<u32>; 2]>,
}

/// A name, and when it first appeared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Appearance<'c> {
    /// The castle or opening.
    pub name: Name<'c>,
    /// How many moves of the record had been played. It is 0 for the start position.
    pub ply: u32,
}

impl<'c> Classification<'c> {
    pub(super) fn empty(catalogue: &'c Catalogue) -> Classification<'c> {
        Classification { catalogue, plies: vec![[None; 2]; catalogue.entries.len()] }
    }

    /// The castles that `color` built, in order of time. A name is left out if a more specific one
    /// implies it.
    pub fn castles(&self, color: Color) -> Vec<Appearance<'c>> {
        self.most_specific(color, Kind::Castle)
    }

    /// The openings and strategies that `color` played, in order of time. A name is left out if a
    /// more specific one implies it.
    pub fn openings(&self, color: Color) -> Vec<Appearance<'c>> {
        self.most_specific(color, Kind::Opening)
    }

    /// The ply at which `color` first had `name`, or a more specific name that implies it.
    /// A name from another catalogue is looked up by its Japanese name.
    pub fn ply(&self, color: Color, name: Name<'_>) -> Option<u32> {
        let is_own = std::ptr::eq(self.catalogue, name.catalogue);
        let name = if is_own { name } else { self.catalogue.get(name.kind(), name.japanese())? };
        self.plies[name.index][color.index()]
    }

    /// The one broad name under which the game is filed, for a record's `Opening` header (戦型).
    #[doc(alias = "senkei")]
    pub fn header(&self) -> Option<Name<'c>> {
        let found = self.catalogue.names().filter(|name| self.plies[name.index] != [None; 2]);
        found.filter(|name| name.entry().definition.header).last()
    }

    #[inline]
    pub(super) fn has(&self, color: Color, entry: usize) -> bool {
        self.plies[entry][color.index()].is_some()
    }

    /// Whether the `unless` or `unless_against` of `entry` keeps `color` from earning it.
    pub(super) fn rules_out(&self, color: Color, entry: &Entry) -> bool {
        entry.unless.iter().any(|&name| self.has(color, name))
            || entry.unless_against.iter().any(|&name| self.has(!color, name))
    }

    fn most_specific(&self, color: Color, kind: Kind) -> Vec<Appearance<'c>> {
        let mut found: Vec<Appearance<'c>> = Vec::new();
        for name in self.catalogue.names().filter(|name| name.kind() == kind) {
            if let Some(ply) = self.plies[name.index][color.index()] {
                found.retain(|it| !name.entry().ancestors.contains(&it.name.index));
                found.push(Appearance { name, ply });
            }
        }
        found.sort_by_key(|it| it.ply);
        found
    }
}

impl fmt::Debug for Classification<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = |color| (color, [self.openings(color), self.castles(color)].concat());
        f.debug_map().entries(Color::ALL.map(names)).finish()
    }
}

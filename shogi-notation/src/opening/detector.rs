//! Looks for one name in many games, without testing the entries that cannot affect it.

use std::{fmt, mem};

use shogi_core::Color;

use super::catalogue::Entry;
use super::name::Name;
use super::triggers::Triggers;
use crate::record::Record;

#[derive(Clone)]
pub(crate) struct Detector<'c> {
    name: Name<'c>,
    triggers: Triggers,
}

impl<'c> Detector<'c> {
    pub fn new(name: Name<'c>) -> Detector<'c> {
        let entries = &name.catalogue.entries;
        Detector { name, triggers: Triggers::new(entries, &relevant_entries(entries, name.index)) }
    }

    /// By colour: whether that side earns the name in `record`.
    pub fn sides(&self, record: &Record) -> [bool; 2] {
        let names = self.name.catalogue.classify_line(&self.triggers, record, record.moves());
        Color::ALL.map(|color| names.ply(color, self.name).is_some())
    }
}

/// By entry: whether it can give the name `wanted`, or a name on which such an entry depends.
fn relevant_entries(entries: &[Entry], wanted: usize) -> Vec<bool> {
    let mut givers = vec![Vec::new(); entries.len()];
    for index in 0..entries.len() {
        names_given_by(entries, index).into_iter().for_each(|name| givers[name].push(index));
    }
    let mut is_relevant = vec![false; entries.len()];
    let mut needed = vec![wanted];
    while let Some(name) = needed.pop() {
        for index in mem::take(&mut givers[name]) {
            if !mem::replace(&mut is_relevant[index], true) {
                let Entry { ancestors, after, against, unless, unless_against, .. } =
                    &entries[index];
                // An ancestor is relevant too, so its own conditions are added in their turn.
                needed.extend(
                    [ancestors, after, against, unless, unless_against].into_iter().flatten(),
                );
            }
        }
    }
    is_relevant
}

/// The names that can be new to a side when entry `index` is awarded. Those that its `after`
/// implies are not new to its owner, but a shared name can bring them to the opponent.
fn names_given_by(entries: &[Entry], index: usize) -> Vec<usize> {
    let entry = &entries[index];
    let is_implied = |name: &usize| {
        entry
            .after
            .iter()
            .any(|it| it == name || entries[*it].ancestors.binary_search(name).is_ok())
    };
    let lineage = entry.ancestors.iter().copied().chain([index]);
    let new: Vec<_> = lineage.clone().filter(|name| *name == index || !is_implied(name)).collect();
    if new.iter().any(|&name| entries[name].definition.shared) { lineage.collect() } else { new }
}

impl fmt::Debug for Detector<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

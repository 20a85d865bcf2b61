//! Looks for one name in many games, without testing the entries that cannot affect it.

use std::{fmt, mem};

use shogi_core::Color;

use super::catalogue::Entry;
use super::classification::Classification;
use super::name::Name;
use super::triggers::Triggers;
use crate::record::Record;

#[derive(Clone)]
pub(crate) struct Detector<'c> {
    name: Name<'c>,
    triggers: Triggers,
    /// Whether a side that has the name can still give it to the other, through a shared one.
    can_spread: bool,
}

impl<'c> Detector<'c> {
    pub fn new(name: Name<'c>) -> Detector<'c> {
        let entries = &name.catalogue.entries;
        let triggers = Triggers::new(entries, &relevant_entries(entries, name.index));
        let spreads = |it: &Entry| it.definition.shared && it.ancestors.contains(&name.index);
        Detector { name, triggers, can_spread: entries.iter().any(spreads) }
    }

    /// By colour: whether that side earns the name in `record`.
    pub fn sides(&self, record: &Record) -> [bool; 2] {
        let sides =
            |names: &Classification<'_>| Color::ALL.map(|it| names.has(it, self.name.index));
        let is_settled = |names: &Classification<'_>| {
            let has = sides(names);
            Color::ALL.iter().all(|&it| has[it.index()] || names.rules_out(it, self.name.entry()))
                && (has[0] == has[1] || !self.can_spread)
        };
        sides(&self.name.catalogue.classify_line(
            &self.triggers,
            record,
            record.moves(),
            is_settled,
        ))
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

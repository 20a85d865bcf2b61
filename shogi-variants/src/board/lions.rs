//! Chu's rules against trading lions.

use super::Turn;
use super::view::{Path, View, Without};
use crate::tables::Index;

impl<V: View> Turn<'_, V> {
    /// The square of a lion that a move along `path` would capture illegally.
    #[inline]
    pub(super) fn forbidden_lion(&self, path: Path) -> Option<Index> {
        let mut victims = path.landings().filter(|&index| self.cells.at(index).is_lion());
        if self.cells.at(path.from).is_lion() {
            victims.find(|&victim| self.is_protected_from(path, victim))
        } else {
            let lost_on = usize::from(self.board.lion_square?);
            victims.find(|&victim| victim != lost_on)
        }
    }

    /// Whether the lion on `victim` is protected against the lion that moves along `path`.
    fn is_protected_from(&self, path: Path, victim: Index) -> bool {
        let on_the_way = self.cells.at(path.via);
        let captures_major =
            on_the_way.is(!self.us) && !self.tables.face(on_the_way).definition.minor;
        if captures_major || self.are_adjacent(path.from, victim) {
            return false;
        }
        // A minor piece that is taken on the way still protects, and so does a slider behind it.
        let lifted = Without { before: self.cells, emptied: path.from };
        let cleared = Without { before: lifted, emptied: path.via };
        self.with_cells(lifted).attacker(victim, !self.us).is_some()
            || self.with_cells(cleared).attacker(victim, !self.us).is_some()
    }
}

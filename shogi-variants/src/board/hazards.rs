//! Keeping a king safe from what pins cannot describe: fairy pieces, and the other king's file.

use std::ops::ControlFlow::Break;

use super::Turn;
use super::view::{After, Path, View};
use crate::tables::{Cell, Index, Probe};

/// The squares that no move may leave or enter without the full legality test.
///
/// Squares whose indices differ by a multiple of 128 share a bit. That costs only a needless test.
#[derive(Clone, Copy)]
pub struct Hazards(u128);

impl Hazards {
    pub const NONE: Hazards = Hazards(0);
    const ALL: Hazards = Hazards(u128::MAX);

    #[inline(always)]
    pub fn contain(self, index: Index) -> bool {
        self.0 >> (index % 128) & 1 != 0
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    fn add(&mut self, index: Index) {
        self.0 |= 1 << (index % 128);
    }
}

impl<V: View> Turn<'_, V> {
    pub(super) fn hazards(&self) -> Hazards {
        let mut hazards = Hazards::NONE;
        if let Some(crossed) = self.board.marks.crossed() {
            hazards.add(crossed);
        }
        if self.tables.facing_kings {
            let [Some(one), Some(other)] = self.board.royals.map(|it| it.sole()) else {
                return Hazards::ALL;
            };
            let stride = self.tables.side(self.us).steps[0].unsigned_abs();
            if one.abs_diff(other) % stride == 0 {
                (one.min(other)..one.max(other)).step_by(stride).for_each(|it| hazards.add(it));
            }
        }
        let Some(royal) = self.checkable_royal() else { return hazards };
        if self.visit_fairy_attackers(royal, !self.us, |_| Break(())).is_break() {
            return Hazards::ALL;
        }
        for &probe in &self.tables.side(!self.us).probes {
            hazards.0 |= self.line_of_fire(royal, probe).0;
        }
        hazards
    }

    /// The squares between `royal` and the enemy pieces that could attack it along `probe`.
    #[inline]
    fn line_of_fire(&self, royal: Index, Probe { track, range }: Probe) -> Hazards {
        let (mut from, mut passed, mut hazards) = (royal, Hazards::NONE, Hazards::NONE);
        for _ in 0..range {
            from = from.wrapping_add_signed(-track.step);
            let cell = self.cells.at(from);
            if cell == Cell::WALL {
                break;
            }
            track.blockers(from).for_each(|index| passed.add(index));
            if cell.is(!self.us)
                && self.moves_of(from, cell, !self.us).ways.iter().any(|it| it.track == track)
            {
                hazards = passed;
            }
            passed.add(from);
        }
        hazards
    }

    /// A royal piece of the mover's that would face the opponent's after a move along `path` that
    /// leaves `placed` at its end, if the variant forbids that.
    #[inline]
    pub(super) fn facing_after(&self, path: Path, placed: Cell) -> Option<Index> {
        if !self.tables.facing_kings {
            return None;
        }
        let after = self.with_cells(After { before: self.cells, path, placed });
        let arrived = Some(path.to).filter(|&to| placed.is_royal() && after.faces_royal(to));
        arrived.or_else(|| after.find_royal(self.us, |royal| after.faces_royal(royal)))
    }

    /// Whether an opposing royal piece is the next piece on the file of `index`.
    pub(super) fn faces_royal(&self, index: Index) -> bool {
        let [forward, ..] = self.tables.side(self.us).steps;
        [forward, -forward].into_iter().any(|step| {
            let (_, cell, _) = self.cells.first_obstacle(index, step);
            cell.is_royal() && cell.is(!self.us)
        })
    }
}

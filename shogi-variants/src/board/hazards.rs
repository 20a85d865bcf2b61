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
                let between = (one.min(other) + stride..one.max(other)).step_by(stride);
                let mut pieces = between.filter(|&it| !self.cells.at(it).is_empty());
                if let (Some(only), None) = (pieces.next(), pieces.next()) {
                    hazards.add(only);
                }
            }
        }
        let Some(royal) = self.checkable_royal() else { return hazards };
        let probes = self.tables.side(!self.us).probes.get(royal).into_iter().flatten();
        let lines = probes.fold(0, |lines, &probe| lines | self.line_of_fire(royal, probe).0);
        if lines != 0 && self.visit_fairy_attackers(royal, !self.us, Break).is_break() {
            return Hazards::ALL;
        }
        Hazards(hazards.0 | lines)
    }

    /// The squares that decide whether an enemy piece attacks `royal` along `probe`, if one move
    /// could bring that about. It is not empty if one does so already.
    #[inline(always)]
    fn line_of_fire(&self, royal: Index, Probe { track, range }: Probe) -> Hazards {
        let (mut from, mut pieces, mut hazards) = (royal, 0, Hazards::NONE);
        for distance in 1..range + 1 {
            from = from.wrapping_add_signed(-track.step);
            let cell = self.cells.at(from);
            let ways = || self.moves_of(from, cell, !self.us).ways.iter();
            if cell.is(!self.us) && ways().any(|it| it.track == track) {
                let mut index = royal;
                for _ in 0..distance {
                    // With a piece too many on the line, only a departure can open it.
                    if pieces <= u8::from(track.hops) || !self.cells.at(index).is_empty() {
                        hazards.add(index);
                    }
                    index = index.wrapping_add_signed(-track.step);
                    track.blockers(index).for_each(|blocker| hazards.add(blocker));
                }
            }
            pieces += u8::from(!cell.is_empty());
            if pieces > 1 + u8::from(track.hops) {
                break;
            }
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

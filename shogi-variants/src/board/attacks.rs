//! Attacks, checks and pins, found by looking outwards from the attacked square.

use std::ops::ControlFlow::{self, Break, Continue};

use shogi_core::{Color, Square, SquareList};

use super::Turn;
use super::view::{After, Path, View, Without};
use crate::tables::{Cell, Index, Shift};

/// The squares from beside a royal piece up to an attacker. For a jump that is the attacker alone.
#[derive(Clone, Copy, Default)]
pub struct Line {
    step: i16,
    length: u8,
}

impl Line {
    #[inline(always)]
    fn new(step: Shift, length: u8) -> Line {
        Line { step: step as i16, length }
    }

    #[inline(always)]
    pub fn contains(self, royal: Index, index: Index) -> bool {
        let (gap, step) = (index as i32 - royal as i32, i32::from(self.step));
        gap % step == 0 && (1..=self.length.into()).contains(&(gap / step))
    }

    /// The squares between the royal piece and the attacker.
    #[inline]
    pub fn between(self, royal: Index) -> impl Iterator<Item = Index> {
        let step = Shift::from(self.step);
        (1..self.length)
            .map(move |distance| royal.wrapping_add_signed(step * Shift::from(distance)))
    }
}

/// The checks and pins against one royal piece.
#[derive(Clone, Copy, Default)]
pub struct Threats {
    pub royal: Index,
    pub checks: u8,
    /// The line of the check, if there is just one.
    pub check: Line,
    pin_count: u8,
    /// Each pinned piece, and the line that it must stay on.
    pins: [(u16, Line); 8],
}

impl Threats {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.checks == 0 && self.pin_count == 0
    }

    #[inline(always)]
    fn pins(&self) -> &[(u16, Line)] {
        &self.pins[..self.pin_count.into()]
    }

    #[inline(always)]
    pub fn pin_on(&self, index: Index) -> Option<Line> {
        self.pins().iter().find(|&&(pinned, _)| usize::from(pinned) == index).map(|&(_, line)| line)
    }

    /// Whether there is a check that no interposition can answer: a double, contact or jumping
    /// check.
    #[inline(always)]
    pub fn is_unblockable(&self) -> bool {
        self.checks > 1 || self.check.length == 1
    }
}

impl<V: View> Turn<'_, V> {
    /// Calls `found` with each piece of `by` that attacks `target`. One that attacks it in two
    /// ways may come twice.
    #[inline(always)]
    fn visit_attackers<B>(
        &self,
        target: Index,
        by: Color,
        mut found: impl FnMut(Index) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let side = self.tables.side(by);
        for (direction, &step) in side.steps.iter().enumerate() {
            if side.longest[direction] == 0 {
                continue;
            }
            let (index, cell, distance) = self.cells.first_obstacle(target, -step);
            if self.reaches(index, cell, by, direction, distance) {
                found(index)?;
            }
        }
        self.visit_jumpers(target, by, &mut found)?;
        if side.probes.is_empty() {
            Continue(())
        } else {
            self.visit_fairy_attackers(target, by, found)
        }
    }

    /// Whether `cell` on `index` is a piece of `by` that goes `distance` squares in `direction`.
    #[inline(always)]
    fn reaches(&self, index: Index, cell: Cell, by: Color, direction: usize, distance: u8) -> bool {
        cell.is(by) && self.moves_of(index, cell, by).ranges[direction] >= distance
    }

    #[inline(always)]
    fn visit_jumpers<B>(
        &self,
        target: Index,
        by: Color,
        mut found: impl FnMut(Index) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        for (bit, &jump) in self.tables.side(by).jumps.iter().enumerate() {
            let index = target.wrapping_add_signed(-jump);
            let cell = self.cells.at(index);
            if cell.is(by) && self.moves_of(index, cell, by).jump_bits >> bit & 1 != 0 {
                found(index)?;
            }
        }
        Continue(())
    }

    /// Some piece of `by` that attacks `target`.
    pub(super) fn attacker(&self, target: Index, by: Color) -> Option<Index> {
        self.visit_attackers(target, by, Break).break_value()
    }

    pub fn is_royal_attacked(&self, color: Color) -> bool {
        self.find_royal(color, |royal| self.attacker(royal, !color).is_some()).is_some()
    }

    /// What threatens the royal piece of `color` on `royal`, fairy pieces apart.
    #[inline]
    pub(super) fn threats(&self, royal: Index, color: Color) -> Threats {
        let side = self.tables.side(!color);
        let mut threats = Threats { royal, ..Threats::default() };
        for (direction, &step) in side.steps.iter().enumerate() {
            let (near, cell, distance) = self.cells.first_obstacle(royal, -step);
            if self.reaches(near, cell, !color, direction, distance) {
                threats.checks += 1;
                threats.check = Line::new(-step, distance);
            } else if cell.is(color) && side.longest[direction] > distance {
                let (far, cell, further) = self.cells.first_obstacle(near, -step);
                if self.reaches(far, cell, !color, direction, distance + further) {
                    let line = Line::new(-step, distance + further);
                    threats.pins[usize::from(threats.pin_count)] = (near as u16, line);
                    threats.pin_count += 1;
                }
            }
        }
        let _ = self.visit_jumpers(royal, !color, |jumper| {
            threats.checks += 1;
            threats.check = Line::new(jumper as Shift - royal as Shift, 1);
            Continue::<()>(())
        });
        threats
    }

    /// A piece that would check the mover after a move along `path` that leaves `placed` at its
    /// end. This is the full legality test; [`Threats`] is a shortcut for the ordinary cases.
    #[inline]
    pub(super) fn checker_after(&self, path: Path, placed: Cell) -> Option<Index> {
        let royals = self.board.royals[self.us.index()];
        let becomes_royal = placed.is_royal() && !self.cells.at(path.from).is_royal();
        if !self.has_check_rule() || royals.count + u16::from(becomes_royal) != 1 {
            return None;
        }
        if placed.is_royal() && !path.has_two_legs() && !self.tables.borrowed_moves {
            // The royal piece cannot block an attack on its own square, so it is enough to lift it.
            let lifted = self.with_cells(Without { before: self.cells, emptied: path.from });
            return lifted.attacker(path.to, !self.us);
        }
        let royal = if placed.is_royal() { path.to } else { royals.squares.into() };
        self.with_cells(After { before: self.cells, path, placed }).attacker(royal, !self.us)
    }
}

impl Turn<'_> {
    pub fn attackers(&self, square: Square, by: Color) -> SquareList {
        let mut squares = SquareList::new();
        if let Some(target) = self.tables.grid.find(square) {
            let _ = self.visit_attackers(target, by, |index| {
                self.list_once(&mut squares, index);
                Continue::<()>(())
            });
        }
        squares
    }

    pub fn pinned(&self, color: Color) -> SquareList {
        let mut squares = SquareList::new();
        for royal in self.royals_of(color) {
            for &(pinned, _) in self.threats(royal, color).pins() {
                self.list_once(&mut squares, pinned.into());
            }
        }
        if self.tables.is_fairy {
            let turn = Turn { us: color, ..*self };
            let own = self.squares_of(color).filter(|&it| !self.cells.at(it).is_royal());
            own.filter(|&it| turn.shields_royal(it))
                .for_each(|it| self.list_once(&mut squares, it));
        }
        squares
    }

    /// Whether a royal piece would be exposed to something new without the piece on `index`.
    fn shields_royal(&self, index: Index) -> bool {
        let lifted = self.with_cells(Without { before: self.cells, emptied: index });
        self.royals_of(self.us).any(|royal| {
            let old = self.attackers(self.square(royal), !self.us);
            let is_new =
                |from| if old.contains(&self.square(from)) { Continue(()) } else { Break(()) };
            lifted.visit_attackers(royal, !self.us, is_new).is_break()
                || (self.tables.facing_kings && lifted.faces_royal(royal))
        })
    }

    #[inline]
    fn list_once(&self, squares: &mut SquareList, index: Index) {
        let square = self.tables.grid.square(index);
        if !squares.contains(&square) {
            squares.push(square);
        }
    }
}

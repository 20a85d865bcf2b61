//! Generating the legal moves of the pieces on the board.

use std::ops::ControlFlow::Continue;

use shogi_core::{Color, Move};

use super::Turn;
use super::attacks::Threats;
use super::sink::{Flow, Sink, Visit};
use super::view::{Path, View};
use crate::tables::{Index, Mover, PromotionChoice, PromotionContext};

// The visitors are `dyn` so that the generator is compiled here, once, and not in every caller.
impl Turn<'_> {
    pub fn visit_moves(&self, visit: &mut dyn FnMut(Move)) {
        let _ = self.generate(&mut Visit::<_, false> { grid: &self.tables.grid, visit });
    }

    pub fn visit_captures(&self, visit: &mut dyn FnMut(Move)) {
        let _ = self.generate(&mut Visit::<_, true> { grid: &self.tables.grid, visit });
    }

    /// Gives `sink` every legal move. A finished game has none.
    #[inline]
    pub(super) fn generate<S: Sink>(&self, sink: &mut S) -> Flow {
        if self.sudden_outcome().is_some() {
            return Continue(());
        }
        let threats = self.own_threats();
        self.board_moves(&threats, sink)?;
        if S::CAPTURES_ONLY { Continue(()) } else { self.drops(&threats, sink) }
    }
}

impl<V: View> Turn<'_, V> {
    /// The checks and pins that restrict the side to move.
    #[inline(always)]
    pub(super) fn own_threats(&self) -> Threats {
        self.checkable_royal().map_or_else(Threats::default, |royal| self.threats(royal, self.us))
    }

    pub(super) fn board_moves<S: Sink>(&self, threats: &Threats, sink: &mut S) -> Flow {
        let tables = self.tables;
        let has_check_rule = self.has_check_rule();
        let bans_counter_strike = self.board.lion_square.is_some();
        let zone = &tables.side(self.us).zone;
        for from in self.squares_of(self.us) {
            let cell = self.cells.at(from);
            let (piece, moves) = (tables.mover(cell), self.moves_of(from, cell, self.us));
            let starts_in_zone = zone.contains(from);
            let choice =
                |to, captures| piece.choice(to, PromotionContext { starts_in_zone, captures });
            // The pin and check shortcuts do not apply to a piece that is or becomes royal, to a
            // move that empties a second square, or to borrowed moves. Test those on the resulting
            // board.
            let needs_full_test = piece.turned.is_royal()
                || !moves.legs.is_empty()
                || tables.borrowed_moves
                || threats.checks > 1;
            let pin = threats.pin_on(from);
            if (has_check_rule && needs_full_test) || cell.is_lion() || bans_counter_strike {
                self.paths::<S>(from, moves, |path, captures| {
                    self.emit_legal(path, piece, choice(path.to, captures), sink)
                })?;
            } else if threats.checks > 0 || pin.is_some() {
                let Threats { royal, checks, check, .. } = *threats;
                self.paths::<S>(from, moves, |path, captures| {
                    let is_safe = (checks == 0 || check.contains(royal, path.to))
                        && pin.is_none_or(|line| line.contains(royal, path.to));
                    if is_safe { sink.moves(path, choice(path.to, captures)) } else { Continue(()) }
                })?;
            } else {
                self.paths::<S>(from, moves, |path, captures| {
                    sink.moves(path, choice(path.to, captures))
                })?;
            }
        }
        Continue(())
    }

    /// Gives `sink` those moves along `path` that the check and lion-trading rules allow.
    #[inline]
    fn emit_legal(
        &self,
        path: Path,
        piece: &Mover,
        choice: PromotionChoice,
        sink: &mut impl Sink,
    ) -> Flow {
        if self.tables.lion_trading && self.forbidden_lion(path).is_some() {
            return Continue(());
        }
        for (option, placed) in
            [(PromotionChoice::PROMOTE, piece.turned), (PromotionChoice::KEEP, piece.cell)]
        {
            if choice.allows(option) && self.checker_after(path, placed).is_none() {
                sink.moves(path, option)?;
            }
        }
        Continue(())
    }

    /// Calls `found` with each path that `moves` allows from `from`, and whether it captures.
    #[inline(always)]
    fn paths<S: Sink>(
        &self,
        from: Index,
        moves: &Mover,
        mut found: impl FnMut(Path, bool) -> Flow,
    ) -> Flow {
        let mut offer = |path, captures| match captures || !S::CAPTURES_ONLY {
            true => found(path, captures),
            false => Continue(()),
        };
        self.destinations(from, moves, self.us, |to, captures| {
            offer(Path::direct(from, to), captures)
        })?;
        for &(first, second) in &moves.legs {
            let via = from.wrapping_add_signed(first);
            if self.cells.at(via).admits(self.us) {
                let to = via.wrapping_add_signed(second);
                if to == from || self.cells.at(to).admits(self.us) {
                    let path = Path { from, via, to };
                    offer(path, self.captures_along(path))?;
                }
            }
        }
        Continue(())
    }

    /// Calls `found` with each square that `owner`'s `moves` reach from `from` in one leg, and
    /// whether an enemy stands there.
    #[inline(always)]
    pub(super) fn destinations(
        &self,
        from: Index,
        moves: &Mover,
        owner: Color,
        mut found: impl FnMut(Index, bool) -> Flow,
    ) -> Flow {
        for &leap in &moves.leaps {
            let to = from.wrapping_add_signed(leap);
            let cell = self.cells.at(to);
            if cell.admits(owner) {
                found(to, !cell.is_empty())?;
            }
        }
        for slide in &moves.slides {
            let mut to = from;
            for distance in 1..slide.range + 1 {
                to = to.wrapping_add_signed(slide.step);
                let cell = self.cells.at(to);
                if cell.admits(owner) && slide.jumped >> distance & 1 == 0 {
                    found(to, !cell.is_empty())?;
                }
                if !cell.is_empty() {
                    break;
                }
            }
        }
        Continue(())
    }

    #[inline(always)]
    pub(super) fn captures_along(&self, path: Path) -> bool {
        self.cells.at(path.via).is(!self.us) || self.cells.at(path.to).is(!self.us)
    }
}

//! Generating the legal moves of the pieces on the board.

use std::ops::ControlFlow::Continue;

use shogi_core::Move;

use super::Turn;
use super::attacks::Threats;
use super::hazards::Hazards;
use super::sink::{Flow, Sink, Visit};
use super::view::{Path, View};
use crate::tables::{Cell, Index, Mover, PromotionChoice, PromotionContext, Shift};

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
        self.generate_playing_on(sink)
    }

    /// The moves that there would be if no sudden ending had stopped the game.
    #[inline(always)]
    pub(super) fn generate_playing_on<S: Sink>(&self, sink: &mut S) -> Flow {
        if self.tables.is_fairy {
            return self.generate_fairy(sink);
        }
        let threats = self.own_threats();
        self.board_moves::<S, false>(&threats, Hazards::NONE, sink)?;
        if S::CAPTURES_ONLY {
            Continue(())
        } else {
            self.drops::<false>(&threats, Hazards::NONE, sink)
        }
    }

    #[inline(never)]
    fn generate_fairy<S: Sink>(&self, sink: &mut S) -> Flow {
        let (threats, hazards) = (self.own_threats(), self.hazards());
        self.board_moves::<S, true>(&threats, hazards, sink)?;
        self.en_passant_moves(sink)?;
        if S::CAPTURES_ONLY {
            return Continue(());
        }
        self.castling_moves(sink)?;
        self.drops::<true>(&threats, hazards, sink)
    }
}

impl<V: View> Turn<'_, V> {
    /// The checks and pins that restrict the side to move.
    #[inline(always)]
    pub(super) fn own_threats(&self) -> Threats {
        self.checkable_royal().map_or_else(Threats::default, |royal| self.threats(royal, self.us))
    }

    /// Castling and en passant are not among these. Only a `FAIRY` variant has `hazards`.
    pub(super) fn board_moves<S: Sink, const FAIRY: bool>(
        &self,
        threats: &Threats,
        hazards: Hazards,
        sink: &mut S,
    ) -> Flow {
        let tables = self.tables;
        let guards_royals = self.has_check_rule() || (FAIRY && tables.facing_kings);
        let bans_counter_strike = self.board.lion_square.is_some();
        let zone = &tables.side(self.us).zone;
        let is_calm = threats.is_empty()
            && hazards.is_empty()
            && !tables.borrowed_moves
            && !bans_counter_strike;
        for from in self.squares_of(self.us) {
            let cell = self.cells.at(from);
            if FAIRY
                && is_calm
                && let piece = tables.mover(cell)
                && piece.free_squares.contains(from)
            {
                self.paths::<S, FAIRY>(from, [piece; 2], |path, _| {
                    sink.moves(path, PromotionChoice::KEEP)
                })?;
                continue;
            }
            let (piece, moves) = (tables.mover(cell), self.moves_of(from, cell, self.us));
            let starts_in_zone = zone.contains(from);
            let choice =
                |to, captures| piece.choice(to, PromotionContext { starts_in_zone, captures });
            let needs_full_test = piece.is_delicate
                || tables.borrowed_moves
                || threats.checks > 1
                || (FAIRY && hazards.contain(from));
            let pin = threats.pin_on(from);
            if (guards_royals && needs_full_test) || cell.is_lion() || bans_counter_strike {
                self.paths::<S, FAIRY>(from, [piece, moves], |path, captures| {
                    self.emit_legal::<FAIRY>(path, piece, choice(path.to, captures), sink)
                })?;
            } else if FAIRY || threats.checks > 0 || pin.is_some() {
                let Threats { royal, checks, check, .. } = *threats;
                self.paths::<S, FAIRY>(
                    from,
                    [piece, moves],
                    #[inline(always)]
                    |path, captures| {
                        let is_safe = (checks == 0 || check.contains(royal, path.to))
                            && pin.is_none_or(|line| line.contains(royal, path.to));
                        if !is_safe {
                            return Continue(());
                        }
                        let choice = choice(path.to, captures);
                        let chooses = choice != PromotionChoice::KEEP && !piece.options.is_empty();
                        match FAIRY && (chooses || hazards.contain(path.to)) {
                            true => self.emit_legal::<FAIRY>(path, piece, choice, sink),
                            false => sink.moves(path, choice),
                        }
                    },
                )?;
            } else {
                self.paths::<S, FAIRY>(from, [piece, moves], |path, captures| {
                    sink.moves(path, choice(path.to, captures))
                })?;
            }
        }
        Continue(())
    }

    /// Gives `sink` those moves along `path` that the full legality test allows.
    #[inline]
    fn emit_legal<const FAIRY: bool>(
        &self,
        path: Path,
        piece: &Mover,
        choice: PromotionChoice,
        sink: &mut impl Sink,
    ) -> Flow {
        if FAIRY {
            // A move that can capture en passant does, so it is generated with those.
            let is_en_passant =
                Turn::new(self.tables, self.board).en_passant_victim(path).is_some();
            return if is_en_passant {
                Continue(())
            } else {
                self.emit_tested(path, path, piece, choice, sink)
            };
        }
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

    /// The same in a fairy variant, for a move that changes the board as one along `effect` would.
    pub(super) fn emit_tested(
        &self,
        path: Path,
        effect: Path,
        piece: &Mover,
        choice: PromotionChoice,
        sink: &mut impl Sink,
    ) -> Flow {
        if self.tables.lion_trading && self.forbidden_lion(effect).is_some() {
            return Continue(());
        }
        let is_safe = |placed| {
            self.checker_after(effect, placed).is_none()
                && self.facing_after(effect, placed).is_none()
        };
        if choice.allows(PromotionChoice::PROMOTE) {
            if piece.options.is_empty() && is_safe(piece.turned) {
                sink.moves(path, PromotionChoice::PROMOTE)?;
            }
            for &option in piece.options.iter().filter(|&&option| is_safe(option)) {
                sink.promotion(path, self.tables.mover(option).piece.kind)?;
            }
        }
        if choice.allows(PromotionChoice::KEEP) && is_safe(piece.cell) {
            sink.moves(path, PromotionChoice::KEEP)?;
        }
        Continue(())
    }

    /// Calls `found` with each path that `moves` allows `piece` from `from`, and whether it
    /// captures.
    #[inline(always)]
    fn paths<S: Sink, const FAIRY: bool>(
        &self,
        from: Index,
        [piece, moves]: [&Mover; 2],
        mut found: impl FnMut(Path, bool) -> Flow,
    ) -> Flow {
        let mut offer = |path, captures| match captures || !S::CAPTURES_ONLY {
            true => found(path, captures),
            false => Continue(()),
        };
        let admits = |cell: Cell| cell.admits(self.us);
        let mut arrive = |to, cell: Cell| offer(Path::direct(from, to), !cell.is_empty());
        if FAIRY && !moves.ways.is_empty() {
            self.follow_ways(
                from,
                [piece, moves],
                |way, cell| admits(cell) && way.suits(!cell.is_empty()),
                arrive,
            )?;
            if moves.fairy_legs.is_empty() {
                return Continue(());
            }
            return self
                .follow_legs(from, [piece, moves], |path| offer(path, self.captures_along(path)));
        }
        self.follow_plain(from, moves, admits, &mut arrive)?;
        for &steps in &moves.legs {
            if let Some(path) = self.two_leg_path(from, steps) {
                offer(path, self.captures_along(path))?;
            }
        }
        Continue(())
    }

    /// The path of two steps from `from`, if the side to move may land on both squares.
    #[inline(always)]
    pub(super) fn two_leg_path(
        &self,
        from: Index,
        (first, second): (Shift, Shift),
    ) -> Option<Path> {
        let via = from.wrapping_add_signed(first);
        let to = via.wrapping_add_signed(second);
        let admits = |index| self.cells.at(index).admits(self.us);
        (admits(via) && (to == from || admits(to))).then_some(Path { from, via, to })
    }

    /// Calls `found` with each square that the steps, jumps and slides of `moves` reach from `from`,
    /// and what stands there, if `admits` that.
    #[inline(always)]
    pub(super) fn follow_plain(
        &self,
        from: Index,
        moves: &Mover,
        admits: impl Fn(Cell) -> bool,
        found: &mut impl FnMut(Index, Cell) -> Flow,
    ) -> Flow {
        for &leap in &moves.leaps {
            let to = from.wrapping_add_signed(leap);
            let cell = self.cells.at(to);
            if admits(cell) {
                found(to, cell)?;
            }
        }
        for slide in &moves.slides {
            let mut to = from;
            for distance in 1..slide.range + 1 {
                to = to.wrapping_add_signed(slide.step);
                let cell = self.cells.at(to);
                if admits(cell) && slide.jumped >> distance & 1 == 0 {
                    found(to, cell)?;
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

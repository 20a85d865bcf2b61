//! Following the ways of fairy pieces: forwards to list moves, and backwards to find attacks.

use std::ops::ControlFlow::{self, Continue};

use shogi_core::Color;

use super::Turn;
use super::sink::Flow;
use super::view::{Path, View};
use crate::pattern::Purpose;
use crate::tables::{Cell, Index, Legs, Mover, Probe, Track, Way};

/// What keeps a piece from going along a way that leads to its destination.
#[derive(Clone, Copy)]
pub enum Hindrance<'a> {
    NotFrom(&'a str),
    NotTo(&'a str),
    Blocked(Index),
    NoScreen,
}

impl Way {
    #[inline(always)]
    pub(super) fn suits(&self, captures: bool) -> bool {
        self.purpose != if captures { Purpose::Move } else { Purpose::Capture }
    }
}

impl Legs {
    /// Whether it allows `path`, for a piece with the region of `piece`.
    pub(super) fn allow(&self, path: Path, piece: &Mover) -> bool {
        let Path { from, via, to } = path;
        (from.wrapping_add_signed(self.steps.0), via.wrapping_add_signed(self.steps.1)) == (via, to)
            && self.from.admit(from)
            && path.landings().all(|index| self.to.admit(index) && piece.region.admit(index))
    }
}

impl<V: View> Turn<'_, V> {
    /// Calls `found` with each square that the ways of `moves` lead `piece` to from `from`, and what
    /// stands there, once each. `suits` says which ways to use for that cell.
    #[inline(always)]
    pub(super) fn follow_ways(
        &self,
        from: Index,
        [piece, moves]: [&Mover; 2],
        suits: impl Fn(&Way, Cell) -> bool,
        mut found: impl FnMut(Index, Cell) -> Flow,
    ) -> Flow {
        let mut leaps = moves.fairy_leaps.allowed[from];
        while leaps != 0 {
            let way = &moves.ways[leaps.trailing_zeros() as usize];
            leaps &= leaps - 1;
            let to = from.wrapping_add_signed(way.track.step);
            let cell = self.cells.at(to);
            if suits(way, cell) && self.blocker(way.track, from).is_none() {
                found(to, cell)?;
            }
        }
        for (place, way) in moves.ways.iter().enumerate().skip(moves.fairy_leaps.count) {
            if !way.from.admit(from) {
                continue;
            }
            let (mut to, mut needs_screen) = (from, way.track.hops);
            for _ in 0..way.range {
                if self.blocker(way.track, to).is_some() {
                    break;
                }
                to = to.wrapping_add_signed(way.track.step);
                let cell = self.cells.at(to);
                if cell == Cell::WALL {
                    break;
                }
                if needs_screen {
                    needs_screen = cell.is_empty();
                    continue;
                }
                let gave_it = |earlier: &Way| {
                    suits(earlier, cell) && matches!(self.try_way(earlier, from, to), Some(Ok(())))
                };
                if suits(way, cell)
                    && way.to.admit(to)
                    && piece.region.admit(to)
                    && !(way.may_repeat && moves.ways[..place].iter().any(gave_it))
                {
                    found(to, cell)?;
                }
                if !cell.is_empty() || way.stops_behind_screen {
                    break;
                }
            }
        }
        Continue(())
    }

    /// Calls `found` with each two-leg path of a fairy piece, once.
    pub(super) fn follow_legs(
        &self,
        from: Index,
        [piece, moves]: [&Mover; 2],
        mut found: impl FnMut(Path) -> Flow,
    ) -> Flow {
        for (place, legs) in moves.fairy_legs.iter().enumerate() {
            if let Some(path) = self.two_leg_path(from, legs.steps)
                && moves.fairy_legs.iter().position(|it| it.allow(path, piece)) == Some(place)
            {
                found(path)?;
            }
        }
        Continue(())
    }

    /// Whether `way` is open from `from` to `to`, or `None` if it does not lead there at all.
    pub(super) fn try_way<'w>(
        &self,
        way: &'w Way,
        from: Index,
        to: Index,
    ) -> Option<Result<(), Hindrance<'w>>> {
        let (mut at, mut blocker, mut screen) = (from, None, None);
        for _ in 0..way.range {
            blocker = blocker.or_else(|| self.blocker(way.track, at));
            let last = at;
            at = at.wrapping_add_signed(way.track.step);
            if at == to {
                let early_screen = screen.filter(|&it| way.stops_behind_screen && it != last);
                let hindrance = (way.from.refuse(from).map(Hindrance::NotFrom))
                    .or(way.to.refuse(to).map(Hindrance::NotTo))
                    .or(blocker.or(early_screen).map(Hindrance::Blocked))
                    .or((way.track.hops && screen.is_none()).then_some(Hindrance::NoScreen));
                return Some(hindrance.map_or(Ok(()), Err));
            }
            match self.cells.at(at) {
                Cell::WALL => break,
                Cell::EMPTY => {}
                _ if way.track.hops && screen.is_none() => screen = Some(at),
                _ => blocker = blocker.or(Some(at)),
            }
        }
        None
    }

    /// Calls `found` with each fairy piece of `by` that attacks `target`, once for each track.
    pub(super) fn visit_fairy_attackers<B>(
        &self,
        target: Index,
        by: Color,
        mut found: impl FnMut(Index) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        for &Probe { track, range } in &self.tables.side(by).probes[target] {
            let (mut from, mut screen_distance) = (target, 0);
            for distance in 1..range + 1 {
                from = from.wrapping_add_signed(-track.step);
                let cell = self.cells.at(from);
                if cell.is_empty() || (track.hops && screen_distance == 0) {
                    if distance == range || self.blocker(track, from).is_some() {
                        break;
                    }
                    screen_distance += if cell.is_empty() { 0 } else { distance };
                    continue;
                }
                let attacks = |way: &Way| {
                    way.track == track
                        && way.suits(true)
                        && way.range >= distance
                        && (!way.stops_behind_screen || screen_distance == 1)
                        && way.from.admit(from)
                        && way.to.admit(target)
                };
                if cell.is(by)
                    && self.moves_of(from, cell, by).ways.iter().any(attacks)
                    && self.blocker(track, from).is_none()
                    && self.tables.mover(cell).region.admit(target)
                {
                    found(from)?;
                }
                break;
            }
        }
        Continue(())
    }

    /// What blocks one step along `track` from `index`.
    #[inline(always)]
    fn blocker(&self, track: Track, index: Index) -> Option<Index> {
        let blocker = |shift: i16| {
            Some(index.wrapping_add_signed(shift.into()))
                .filter(|&it| !self.cells.at(it).is_empty())
        };
        match track.blockers {
            [0, _] => None,
            [only, 0] => blocker(only),
            [first, second] => blocker(first).or_else(|| blocker(second)),
        }
    }
}

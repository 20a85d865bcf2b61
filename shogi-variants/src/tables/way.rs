//! The moves of fairy pieces, laid out on the grid.
//!
//! A piece is a fairy piece here if any of its moves is more than a plain step, jump, slide or lion
//! move. All of its moves are then [`Way`]s, so that no other piece pays for their conditions.

use std::collections::BTreeMap;
use std::sync::Arc;

use shogi_core::Color;

use super::{Compiler, Face, Index, Mover, Shift, SquareSet};
use crate::pattern::{Hop, Offset, Purpose, Ray};

/// One player's squares of a region.
#[derive(Debug)]
pub struct Area {
    pub name: String,
    pub squares: SquareSet,
}

/// An [`Area`] to keep within, or no limit.
#[derive(Clone, Debug, Default)]
pub struct Bounds(pub Option<Arc<Area>>);

impl Bounds {
    #[inline(always)]
    pub fn admit(&self, index: Index) -> bool {
        self.0.as_ref().is_none_or(|area| area.squares.contains(index))
    }

    /// The name of the region, if `index` is outside it.
    pub fn refuse(&self, index: Index) -> Option<&str> {
        self.0.as_ref().filter(|_| !self.admit(index)).map(|area| &*area.name)
    }
}

/// The squares that a move passes over, whichever piece makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Track {
    pub step: Shift,
    /// The squares that block a step, from where it starts. A 0 stands for none.
    pub blockers: [i16; 2],
    pub hops: bool,
}

impl Track {
    /// The squares that block the step from `index`.
    #[inline(always)]
    pub fn blockers(self, index: Index) -> impl Iterator<Item = Index> {
        let shifts = self.blockers.into_iter().take_while(|&shift| shift != 0);
        shifts.map(move |shift| index.wrapping_add_signed(shift.into()))
    }
}

/// One direction of a fairy piece's moves.
#[derive(Debug)]
pub struct Way {
    pub track: Track,
    pub range: u8,
    pub purpose: Purpose,
    pub stops_behind_screen: bool,
    /// Whether an earlier way of the piece may give the same move.
    pub may_repeat: bool,
    pub from: Bounds,
    pub to: Bounds,
}

/// The two steps of a fairy piece's lion move.
#[derive(Debug)]
pub struct Legs {
    pub steps: (Shift, Shift),
    pub from: Bounds,
    pub to: Bounds,
}

/// A track on which a square could be attacked, and how far back to look along it.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    pub track: Track,
    pub range: u8,
}

/// The first ways of a piece, which are single steps or jumps, with their regions worked out.
#[derive(Debug, Default)]
pub struct Leaps {
    pub count: usize,
    /// For each place, one bit for each of those ways that the board and the regions allow from it.
    pub allowed: Box<[u32]>,
}

impl Compiler<'_> {
    pub(super) fn bounds(&self, color: Color, region: Option<&String>) -> Bounds {
        Bounds(region.map(|name| self.areas[&**name][color.index()].clone()))
    }

    pub(super) fn ways(&self, face: &Face, color: Color) -> Box<[Way]> {
        let mut rays: Vec<_> =
            face.repertoire().flat_map(|it| it.pattern.rays().map(move |ray| (ray, it))).collect();
        rays.sort_by_key(|&((_, range), _)| range > 1);
        let ways = rays.iter().enumerate().map(|(place, &((ray, range), moves))| {
            let mut blockers = [0; 2];
            for (shift, offset) in blockers.iter_mut().zip(ray.blockers()) {
                *shift = self.grid.shift(color, offset) as i16;
            }
            let step = self.grid.shift(color, ray.offset);
            let overlaps = |&((other, other_range), _): &((Ray, u8), _)| {
                ray.overlaps(range, other, other_range)
            };
            Way {
                track: Track { step, blockers, hops: ray.hop != Hop::Never },
                range,
                purpose: ray.purpose,
                stops_behind_screen: ray.hop == Hop::Grasshopper,
                may_repeat: rays[..place].iter().any(overlaps),
                from: self.bounds(color, moves.from),
                to: self.bounds(color, moves.to),
            }
        });
        ways.collect()
    }

    pub(super) fn leaps(&self, ways: &[Way], region: &Bounds) -> Leaps {
        let is_leap = |way: &&Way| way.range == 1 && !way.may_repeat;
        // Lent moves keep to the region of the borrower, which is not known here.
        let most = if self.rules.borrowed_moves { 0 } else { u32::BITS as usize };
        let leaps = &ways[..ways.iter().take(most).take_while(is_leap).count()];
        let allowed = |from: Index| {
            let allows = |way: &Way| {
                let to = from.wrapping_add_signed(way.track.step);
                self.grid.is_square(from)
                    && self.grid.is_square(to)
                    && way.from.admit(from)
                    && way.to.admit(to)
                    && region.admit(to)
            };
            leaps.iter().enumerate().map(|(bit, way)| u32::from(allows(way)) << bit).sum()
        };
        let places = if ways.is_empty() { 0 } else { self.grid.places() };
        Leaps { count: leaps.len(), allowed: (0..places).map(allowed).collect() }
    }

    /// For each place, the tracks on which one of `movers` could attack it. It is empty if they
    /// have no fairy piece.
    pub(super) fn probes<'a>(
        &self,
        movers: impl Iterator<Item = &'a Mover>,
    ) -> Box<[Box<[Probe]>]> {
        let grid = self.grid;
        let mut tracks: BTreeMap<Track, Vec<u8>> = BTreeMap::new();
        for mover in movers {
            let is_inside = |target| self.rules.borrowed_moves || mover.region.admit(target);
            for way in mover.ways.iter().filter(|way| way.purpose != Purpose::Move) {
                let ranges = tracks.entry(way.track).or_insert_with(|| vec![0; grid.places()]);
                for (target, range) in ranges.iter_mut().enumerate() {
                    if *range < way.range && way.to.admit(target) && is_inside(target) {
                        *range = way.range;
                    }
                }
            }
        }
        let probes_of = |target: Index| {
            let tracks = tracks.iter().filter(|_| grid.is_square(target));
            let probes = tracks.map(|(&track, ranges)| {
                let line = grid.line(target, -track.step).take(ranges[target].into());
                Probe { track, range: line.count() as u8 }
            });
            probes.filter(|probe| probe.range > u8::from(probe.track.hops)).collect()
        };
        (0..if tracks.is_empty() { 0 } else { grid.places() }).map(probes_of).collect()
    }

    pub(super) fn legs(&self, face: &Face, color: Color) -> Box<[Legs]> {
        let shift = |offset: Offset| self.grid.shift(color, offset);
        let legs = face.repertoire().flat_map(|moves| {
            moves.pattern.legs.iter().map(move |&(first, second)| Legs {
                steps: (shift(first), shift(second)),
                from: self.bounds(color, moves.from),
                to: self.bounds(color, moves.to),
            })
        });
        legs.collect()
    }
}

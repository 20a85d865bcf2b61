//! The moves of fairy pieces, laid out on the grid.
//!
//! A piece is a fairy piece here if any of its moves is more than a plain step, jump, slide or lion
//! move. All of its moves are then [`Way`]s, so that no other piece pays for their conditions.

use std::sync::Arc;

use shogi_core::Color;

use super::{Compiler, Face, Index, Shift, SquareSet};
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// A track on which some piece of a player captures, and the longest range of any on it.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    pub track: Track,
    pub range: u8,
}

impl Probe {
    pub fn all_of<'a>(ways: impl Iterator<Item = &'a Way>) -> Box<[Probe]> {
        let mut probes: Vec<Probe> = Vec::new();
        for &Way { track, range, .. } in ways.filter(|way| way.purpose != Purpose::Move) {
            match probes.iter_mut().find(|probe| probe.track == track) {
                Some(probe) => probe.range = probe.range.max(range),
                None => probes.push(Probe { track, range }),
            }
        }
        probes.into()
    }
}

impl Compiler<'_> {
    pub(super) fn bounds(&self, color: Color, region: Option<&String>) -> Bounds {
        Bounds(region.map(|name| self.areas[&**name][color.index()].clone()))
    }

    pub(super) fn ways(&self, face: &Face, color: Color) -> Box<[Way]> {
        let rays: Vec<_> =
            face.repertoire().flat_map(|it| it.pattern.rays().map(move |ray| (ray, it))).collect();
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

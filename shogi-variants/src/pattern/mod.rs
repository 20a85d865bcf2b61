//! How a piece moves, as offsets from where it stands.

mod betza;
mod diagram;
mod ray;

use std::collections::{BTreeMap, BTreeSet};

use shogi_core::Size;

pub use self::betza::InvalidBetza;
pub use self::ray::Purpose;
pub(crate) use self::ray::{Hop, Ray};

/// Squares to the owner's right, and squares forward.
pub(crate) type Offset = (i8, i8);

/// The eight neighbours, clockwise from straight ahead.
pub(crate) const DIRECTIONS: [Offset; 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

/// A range that crosses any board.
const UNLIMITED: u8 = Size::MAX_SIDE - 1;

/// The moves of one piece. It parses from Betza notation and displays as a small diagram.
///
/// The notation is a list of terms, with or without spaces. A term is an atom, with an optional
/// lower-case prefix that puts conditions on it or limits it to some directions, as the piece's
/// owner sees them.
///
/// | Atom | Move |
/// |---|---|
/// | `W`, `F`, `K` | One step orthogonally, diagonally, or either |
/// | `R`, `B`, `Q` | A slide in those directions; `W2` or `R2` slides two squares at most |
/// | `D`, `A`, `H`, `G` | A jump of two squares orthogonally or diagonally, or of three |
/// | `N`, `C`, `Z` | A jump of two by one, three by one, or three by two |
/// | `NN`, `N2` | Any jump repeated in one direction while it lands on empty squares, or twice at most |
/// | `L` | The lion: a jump to any square within two, or two king steps that may each capture |
/// | `W!`, `F!`, `K!` | The lion along one line: a step, a jump, or a step and then a second one onward or back |
///
/// | Prefix | Directions |
/// |---|---|
/// | `f`, `b`, `l`, `r` | Forward, back, left, right: `fF` is both forward diagonals |
/// | `v`, `s` | Forward and back; left and right |
/// | `fl`, `fr`, `bl`, `br` | On a diagonal atom, that one diagonal |
/// | `ff`, `fs`, `fh` | On `N`, `C` and `Z`: the two most forward, the other two, or all four |
///
/// | Prefix | Condition |
/// |---|---|
/// | `m`, `c` | Only to an empty square; only to capture |
/// | `p` | It hops over exactly one piece and goes on, as a cannon does |
/// | `g` | It hops over exactly one piece and stops right behind it, as a grasshopper does |
/// | `n` | A jump that is blocked by a piece on its way, which goes straight first and then diagonally |
///
/// ```
/// use shogi_variants::MovePattern;
///
/// let pheasant: MovePattern = "fD bF".parse()?;
/// assert_eq!(pheasant.to_string(), "\
/// . . * . .
/// . . . . .
/// . . @ . .
/// . o . o .
/// . . . . .");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "betza")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MovePattern {
    /// How far it goes in each of [`DIRECTIONS`] while the way is free.
    pub(crate) ranges: [u8; 8],
    /// The squares past its neighbours that it reaches whatever stands between.
    pub(crate) jumps: BTreeSet<Offset>,
    /// The two steps of each move with two legs. Their squares are reached directly too.
    pub(crate) legs: BTreeSet<(Offset, Offset)>,
    /// The moves that have a condition or repeat a jump, each with its range.
    pub(crate) fairy: BTreeMap<Ray, u8>,
}

/// One way that a piece moves, as its owner sees the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stride {
    /// Squares to the right, or to the left if negative.
    pub right: i8,
    /// Squares forward, or back if negative.
    pub forward: i8,
    /// How the piece gets there.
    pub gait: Gait,
    /// Whether it moves, captures or does both that way.
    pub purpose: Purpose,
    /// Whether a piece on the way stops the jump, as with xiangqi's horse.
    pub blockable: bool,
}

/// Whether a [`Stride`] is a step, a jump, a slide, a hop or a lion move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Gait {
    /// It steps to that neighbouring square.
    Step,
    /// It jumps to that square over whatever is between.
    Jump,
    /// It repeats that step or jump while the way is free.
    Slide {
        /// The most squares that it goes, if there is a limit.
        limit: Option<u8>,
    },
    /// It goes there directly, or as part of a move with two legs.
    Lion,
    /// It slides over exactly one piece, and stops anywhere from there to the next.
    Hop {
        /// The most squares that it goes, if there is a limit.
        limit: Option<u8>,
    },
    /// It slides over exactly one piece, and stops right behind it.
    Grasshop {
        /// The most squares that it goes, if there is a limit.
        limit: Option<u8>,
    },
}

impl MovePattern {
    /// Every step, jump, slide, hop and lion square. A slide can cover squares that another stride
    /// reaches too.
    pub fn strides(&self) -> impl Iterator<Item = Stride> + use<> {
        let ends = self.legs.iter().flat_map(|&(a, b)| [a, (a.0 + b.0, a.1 + b.1)]);
        let lion: BTreeSet<Offset> = ends.filter(|&end| end != (0, 0)).collect();
        let is_lions = |&(ray, range): &(Ray, u8)| {
            range == 1 && ray == Ray::plain(ray.offset) && lion.contains(&ray.offset)
        };
        let others = self.rays().filter(|it| !is_lions(it)).map(|(ray, range)| ray.stride(range));
        let lions = lion.iter().map(|&it| Stride { gait: Gait::Lion, ..Ray::plain(it).stride(1) });
        others.chain(lions).collect::<Vec<_>>().into_iter()
    }

    /// Every move of one leg, with its range.
    pub(crate) fn rays(&self) -> impl Iterator<Item = (Ray, u8)> {
        let leaps = self.steps().chain(self.jumps.iter().copied()).map(|offset| (offset, 1));
        let plain = leaps.chain(self.slides()).map(|(offset, range)| (Ray::plain(offset), range));
        plain.chain(self.fairy.iter().map(|(&ray, &range)| (ray, range)))
    }

    /// A pattern with no moves.
    pub(crate) const fn none() -> MovePattern {
        MovePattern {
            ranges: [0; 8],
            jumps: BTreeSet::new(),
            legs: BTreeSet::new(),
            fairy: BTreeMap::new(),
        }
    }

    /// The directions in which it goes exactly one square.
    pub(crate) fn steps(&self) -> impl Iterator<Item = Offset> {
        DIRECTIONS.into_iter().zip(self.ranges).filter(|&(_, range)| range == 1).map(|(it, _)| it)
    }

    /// The directions in which it goes further, each with its range.
    pub(crate) fn slides(&self) -> impl Iterator<Item = (Offset, u8)> {
        DIRECTIONS.into_iter().zip(self.ranges).filter(|&(_, range)| range > 1)
    }

    /// Whether it moves to the left as it does to the right.
    pub(crate) fn is_symmetric(&self) -> bool {
        let mirrored = |(right, forward): Offset| (-right, forward);
        let has_image = |(ray, range): (Ray, u8)| {
            self.rays().any(|it| it == (Ray { offset: mirrored(ray.offset), ..ray }, range))
        };
        self.rays().all(has_image)
            && self.legs.iter().all(|&(a, b)| self.legs.contains(&(mirrored(a), mirrored(b))))
    }

    /// Whether it has the whole lion move, and not just that along some lines.
    pub(crate) fn is_lion(&self) -> bool {
        self.legs.len() == DIRECTIONS.len() * DIRECTIONS.len()
    }
}

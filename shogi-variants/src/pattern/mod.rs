//! How a piece moves, as offsets from where it stands.

mod betza;
mod diagram;

use std::collections::BTreeSet;

use shogi_core::Size;

pub use self::betza::InvalidBetza;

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
/// lower-case prefix that limits it to some directions, as the piece's owner sees them.
///
/// | Atom | Move |
/// |---|---|
/// | `W`, `F`, `K` | One step orthogonally, diagonally, or either |
/// | `R`, `B`, `Q` | A slide in those directions; `W2` or `R2` slides two squares at most |
/// | `D`, `A`, `H`, `G` | A jump of two squares orthogonally or diagonally, or of three |
/// | `N`, `C`, `Z` | A jump of two by one, three by one, or three by two |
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
}

/// Whether a [`Stride`] is a step, a jump, a slide or a lion move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Gait {
    /// It steps to that neighbouring square.
    Step,
    /// It jumps to that square over whatever is between.
    Jump,
    /// It repeats that step while the way is free.
    Slide {
        /// The most squares that it goes, if there is a limit.
        limit: Option<u8>,
    },
    /// It goes there directly, or as part of a move with two legs.
    Lion,
}

impl MovePattern {
    /// Every step, jump, slide and lion square. A slide can cover squares that another stride
    /// reaches too.
    pub fn strides(&self) -> impl Iterator<Item = Stride> + use<> {
        let ends = self.legs.iter().flat_map(|&(a, b)| [a, (a.0 + b.0, a.1 + b.1)]);
        let lion: BTreeSet<Offset> = ends.filter(|&end| end != (0, 0)).collect();
        let leaps = self.steps().map(|it| (it, Gait::Step));
        let leaps = leaps.chain(self.jumps.iter().map(|&it| (it, Gait::Jump)));
        let slides = self.slides().map(|(direction, range)| {
            (direction, Gait::Slide { limit: (range < UNLIMITED).then_some(range) })
        });
        let strides: Vec<Stride> = (leaps.filter(|(offset, _)| !lion.contains(offset)))
            .chain(slides)
            .chain(lion.iter().map(|&offset| (offset, Gait::Lion)))
            .map(|((right, forward), gait)| Stride { right, forward, gait })
            .collect();
        strides.into_iter()
    }

    /// The directions in which it goes exactly one square.
    pub(crate) fn steps(&self) -> impl Iterator<Item = Offset> {
        DIRECTIONS.into_iter().zip(self.ranges).filter(|&(_, range)| range == 1).map(|(it, _)| it)
    }

    /// The directions in which it goes further, each with its range.
    pub(crate) fn slides(&self) -> impl Iterator<Item = (Offset, u8)> {
        DIRECTIONS.into_iter().zip(self.ranges).filter(|&(_, range)| range > 1)
    }

    /// The nearest square of each step, slide and jump.
    pub(crate) fn nearest(&self) -> impl Iterator<Item = Offset> {
        self.steps().chain(self.slides().map(|(it, _)| it)).chain(self.jumps.iter().copied())
    }

    /// Whether it moves to the left as it does to the right.
    pub(crate) fn is_symmetric(&self) -> bool {
        let mirrored = |(right, forward): Offset| (-right, forward);
        (1..DIRECTIONS.len()).all(|way| self.ranges[way] == self.ranges[DIRECTIONS.len() - way])
            && self.jumps.iter().all(|&jump| self.jumps.contains(&mirrored(jump)))
            && self.legs.iter().all(|&(a, b)| self.legs.contains(&(mirrored(a), mirrored(b))))
    }

    /// Whether it has the whole lion move, and not just that along some lines.
    pub(crate) fn is_lion(&self) -> bool {
        self.legs.len() == DIRECTIONS.len() * DIRECTIONS.len()
    }
}

//! One direction of a piece's moves, with every condition that the notation can put on it.

use super::{Gait, Offset, Stride, UNLIMITED};

/// Whether a move may go to an empty square, capture, or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Purpose {
    /// It may do either.
    Any,
    /// It never captures: Betza's `m`.
    Move,
    /// It only captures: Betza's `c`.
    Capture,
}

/// Whether a move has to pass over one other piece, its screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Hop {
    Never,
    /// It goes on past the screen, as a cannon does.
    Cannon,
    /// It stops right behind the screen.
    Grasshopper,
}

/// A step or jump that a piece repeats, up to a range that is kept beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Ray {
    pub offset: Offset,
    pub purpose: Purpose,
    pub hop: Hop,
    pub blockable: bool,
}

impl Ray {
    pub fn plain(offset: Offset) -> Ray {
        Ray { offset, purpose: Purpose::Any, hop: Hop::Never, blockable: false }
    }

    /// The longer side of the offset.
    pub fn length(self) -> u8 {
        self.offset.0.unsigned_abs().max(self.offset.1.unsigned_abs())
    }

    /// Where each of `range` repeats ends.
    pub fn landings(self, range: u8) -> impl Iterator<Item = Offset> {
        (1..=range as i8).map(move |repeats| (self.offset.0 * repeats, self.offset.1 * repeats))
    }

    /// The offsets to the end of a move from each square on which a piece could affect it.
    pub fn sight_lines(self, range: u8) -> impl Iterator<Item = Offset> {
        let from_blockers =
            move |(x, y): Offset| self.blockers().map(move |it| (x - it.0, y - it.1));
        self.landings(range - 1).chain(self.landings(range).flat_map(from_blockers))
    }

    /// The squares on which a piece blocks the jump. The way goes straight first, then diagonally.
    pub fn blockers(self) -> impl Iterator<Item = Offset> {
        let ((x, y), length) = (self.offset, self.length() as i8);
        let along = move |end: i8, left: i8| end.signum() * (end.abs() - left).max(0);
        (1..if self.blockable { length } else { 0 })
            .map(move |left| (along(x, left), along(y, left)))
    }

    /// Whether one move on one board could be made along both rays.
    pub fn overlaps(self, range: u8, other: Ray, other_range: u8) -> bool {
        let ((x, y), (other_x, other_y)) = (self.offset, other.offset);
        let is_parallel = x * other_y == y * other_x && x * other_x + y * other_y > 0;
        let purposes = [self.purpose, other.purpose];
        let share_purpose = self.purpose == other.purpose || purposes.contains(&Purpose::Any);
        let only_one_hops = (self.hop == Hop::Never) != (other.hop == Hop::Never);
        let mut distances = (1..=range).map(|repeats| repeats * self.length());
        is_parallel
            && share_purpose
            && !(only_one_hops && self.offset == other.offset)
            && distances.any(|it| it % other.length() == 0 && it / other.length() <= other_range)
    }

    pub fn stride(self, range: u8) -> Stride {
        let limit = (range < UNLIMITED).then_some(range);
        let gait = match self.hop {
            Hop::Cannon => Gait::Hop { limit },
            Hop::Grasshopper => Gait::Grasshop { limit },
            Hop::Never if range > 1 => Gait::Slide { limit },
            Hop::Never if self.length() > 1 => Gait::Jump,
            Hop::Never => Gait::Step,
        };
        let Ray { offset: (right, forward), purpose, blockable, .. } = self;
        Stride { right, forward, gait, purpose, blockable }
    }
}

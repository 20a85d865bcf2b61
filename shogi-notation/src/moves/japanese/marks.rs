//! The marks that say which of several identical pieces moves: 左 右 直 and 上 引 寄.

use std::cmp::Ordering;

use shogi_core::{Color, PieceKind, Square};

use super::Name;
use crate::moves::candidates::Origins;

/// Where the piece stands, as the mover sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Flank {
    Left,
    Straight,
    Right,
}

/// Which way the piece goes, as the mover sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Motion {
    Forward,
    Sideways,
    Backward,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Marks {
    pub flank: Option<Flank>,
    pub motion: Option<Motion>,
}

impl Motion {
    /// Each with its letter in JKF.
    pub const LETTERS: [(Motion, char); 3] =
        [(Motion::Forward, 'U'), (Motion::Sideways, 'M'), (Motion::Backward, 'D')];

    fn of(mover: Color, from: Square, to: Square) -> Motion {
        match (to.rank().cmp(&from.rank()), mover) {
            (Ordering::Equal, _) => Motion::Sideways,
            (Ordering::Less, Color::Black) | (Ordering::Greater, Color::White) => Motion::Forward,
            _ => Motion::Backward,
        }
    }
}

impl Marks {
    /// Those of `rivals`, which all reach `to`, that the marks allow.
    pub fn apply(self, mover: Color, mut rivals: Origins, to: Square) -> Origins {
        let is_straight = self.flank == Some(Flank::Straight);
        if let Some(motion) = self.motion.or(is_straight.then_some(Motion::Forward)) {
            rivals.retain(|from| Motion::of(mover, *from, to) == motion);
        }
        let files = rivals.iter().map(|from| from.file());
        let file = match (self.flank, mover) {
            (None, _) => return rivals,
            (Some(Flank::Straight), _) => Some(to.file()),
            (Some(Flank::Left), Color::Black) | (Some(Flank::Right), Color::White) => files.max(),
            _ => files.min(),
        };
        rivals.retain(|from| Some(from.file()) == file);
        rivals
    }

    /// The fewest marks that pick `from` out of `rivals`. It is `None` if no marks can. In standard
    /// shogi that takes more pieces than a set has.
    pub fn needed(
        mover: Color,
        name: Name,
        rivals: &Origins,
        (from, to): (Square, Square),
    ) -> Option<Marks> {
        let motion = Some(Motion::of(mover, from, to));
        let is_slider = matches!(name, Name::Standard(PieceKind::DRAGON | PieceKind::HORSE));
        let straight = (!is_slider).then_some(Flank::Straight);
        let (left, right) = (Some(Flank::Left), Some(Flank::Right));
        [(None, None), (None, motion), (straight, None)]
            .into_iter()
            .chain([(left, None), (right, None), (left, motion), (right, motion)])
            .map(|(flank, motion)| Marks { flank, motion })
            .find(|marks| marks.apply(mover, rivals.clone(), to)[..] == [from])
    }
}

impl Flank {
    /// Each with its letter in JKF.
    pub const LETTERS: [(Flank, char); 3] =
        [(Flank::Left, 'L'), (Flank::Straight, 'C'), (Flank::Right, 'R')];
}

//! Where the king and the rook stand before and after castling.

use shogi_core::{Color, Piece, Setup, Square};

use super::{Cell, Compiler, Index, Shift};
use crate::pattern::Hop;
use crate::{Castling, InvalidDefinition};

/// One piece's part in castling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Passage {
    pub cell: Cell,
    pub from: Index,
    pub to: Index,
}

/// One way to castle.
#[derive(Clone, Copy, Debug)]
pub struct Castle {
    /// Its right's place in FEN's `KQkq`.
    pub right: usize,
    pub king: Passage,
    pub rook: Passage,
    /// From the king towards the rook.
    pub step: Shift,
    /// False if only a flipped or mirrored position has it.
    pub is_of_start: bool,
}

impl Castle {
    /// The squares from the king's up to `end`, which is left out.
    #[inline]
    pub fn squares_before(&self, end: Index) -> impl Iterator<Item = Index> + use<> {
        let step = self.step;
        let squares =
            std::iter::successors(Some(self.king.from), move |it| it.checked_add_signed(step));
        squares.take_while(move |&index| index != end)
    }
}

impl Compiler<'_> {
    /// The castles of the start, and then those of its images.
    pub(super) fn castles(&self) -> Result<Box<[Castle]>, InvalidDefinition> {
        let Some(rule) = self.rules.castling else { return Ok(Box::default()) };
        let refuse = |problem| Err(InvalidDefinition::field("castling", problem));
        let start = &self.rules.start;
        let images = [start.clone(), start.flipped(), start.mirrored(), start.flipped().mirrored()];
        let mut castles: Vec<Castle> = Vec::new();
        for (image, setup) in images.iter().enumerate() {
            for castle in (0..4).filter_map(|right| self.castle(rule, setup, right)) {
                if castles.iter().all(|it| (it.king, it.rook) != (castle.king, castle.rook)) {
                    castles.push(Castle { is_of_start: image == 0, ..castle });
                }
            }
        }
        if castles.is_empty() {
            return refuse(
                "the start needs one king with a rook on its rank, more than `steps` squares away",
            );
        }
        let mut of_start = castles.iter().filter(|castle| castle.is_of_start);
        of_start
            .find_map(|castle| self.castle_fault(rule, castle))
            .map_or(Ok(castles.clone().into()), refuse)
    }

    /// The castle of one right, with the outermost rook on that side.
    fn castle(&self, rule: Castling, setup: &Setup, right: usize) -> Option<Castle> {
        let (color, step) = (Color::ALL[right / 2], [1, -1][right % 2]);
        let squares_of = |kind| {
            let pieces = setup.pieces().filter(move |&(_, it)| it == Piece::new(color, kind));
            pieces.map(|(square, _)| square)
        };
        let [king] = squares_of(rule.king).collect::<Vec<_>>()[..] else { return None };
        let distance = |rook: &Square| (Shift::from(king.file()) - Shift::from(rook.file())) * step;
        let on_rank = squares_of(rule.rook).filter(|rook| rook.rank() == king.rank());
        let rook = on_rank.max_by_key(distance).filter(|it| distance(it) > rule.steps.into())?;
        let passage = |kind, from, steps: u8| Passage {
            cell: self.cell(color, kind),
            from: self.grid.index(from),
            to: self.grid.index(king).wrapping_add_signed(step * Shift::from(steps)),
        };
        let (king, rook) =
            (passage(rule.king, king, rule.steps), passage(rule.rook, rook, rule.steps - 1));
        Some(Castle { right, king, rook, step, is_of_start: true })
    }

    fn castle_fault(&self, rule: Castling, castle: &Castle) -> Option<&'static str> {
        let color = Color::ALL[castle.right / 2];
        let face = |passage: Passage| &self.faces[passage.cell.number() / 2];
        let stays_inside =
            |it: Passage| self.bounds(color, face(it).definition.region.as_ref()).admit(it.to);
        let mut rays = face(castle.king).repertoire().flat_map(|it| it.pattern.rays());
        let is_ordinary = rays.any(|(ray, range)| {
            let repeats = rule.steps / ray.length();
            let fewest = if ray.hop == Hop::Never { 1 } else { 2 };
            ray.offset.1 == 0
                && rule.steps.is_multiple_of(ray.length())
                && (fewest..=range).contains(&repeats)
        });
        let is_on_first_rank = self.grid.depth(!color, castle.king.from) == 1;
        if is_ordinary || (self.rules.borrowed_moves && !is_on_first_rank) {
            Some(
                "the king could go as far sideways by an ordinary move, and the two would be written alike",
            )
        } else if !stays_inside(castle.king) || !stays_inside(castle.rook) {
            Some("it would take the king or the rook out of its region")
        } else {
            None
        }
    }
}

//! The kind of board and pieces that a variant is played with.

use shogi_core::{Color, Rules, Square};
use shogi_variants::Variant;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    /// Wedges on plain squares.
    Shogi,
    /// Figures on light and dark squares, as in chess.
    Chequered,
    /// Discs on the points where lines cross, as in xiangqi.
    Lines {
        /// The squares of each side's palace.
        palaces: [Vec<Square>; 2],
        /// The rank that the river runs below.
        river: Option<u8>,
    },
}

impl Look {
    /// A palace is where a royal piece must stay. A river is where the ranks of another piece end.
    pub fn of(position: &impl Rules) -> Look {
        if !position.is_chess_family() {
            return Look::Shogi;
        }
        let (variant, size) = (Variant::of(position), position.size());
        let definition = variant.definition();
        let confined = definition.pieces.iter().filter_map(|piece| {
            let region = definition.regions.get(piece.region.as_ref()?)?;
            let squares =
                |color| size.squares().filter(|&it| region.contains(size, color, it)).collect();
            Some((piece.royal, Color::ALL.map::<_, Vec<Square>>(squares)))
        });
        let (royal, others): (Vec<_>, Vec<_>) = confined.partition(|(is_royal, _)| *is_royal);
        let Some((_, palaces)) = royal.into_iter().next() else { return Look::Chequered };
        let half = size.ranks() / 2;
        let far_half = || size.squares().filter(|square| square.rank() <= half);
        let has_river = others.iter().any(|(_, [_, far])| far.iter().copied().eq(far_half()));
        Look::Lines { palaces, river: has_river.then_some(half) }
    }

    pub fn is_in_palace(&self, square: Square) -> bool {
        matches!(self, Look::Lines { palaces, .. } if palaces.iter().any(|it| it.contains(&square)))
    }

    /// Whether the river runs between the ranks of two squares that are one rank apart.
    pub fn has_river_between(&self, a: Square, b: Square) -> bool {
        matches!(*self, Look::Lines { river, .. } if river == Some(a.rank().min(b.rank())))
    }
}

//! What sets the chess family apart on the page: its boards, its FEN and its way of counting moves.

use serde::Serialize;
use shogi_core::{Color, Coordinates, Rules, Setup, Square};
use shogi_variants::{Definition, Variant};

/// SFEN, or FEN in the chess family. [`Variant::setup`] reads it back.
pub fn position_text(variant: &Variant, setup: &Setup) -> String {
    match variant.definition().coordinates {
        Coordinates::Shogi => setup.to_string(),
        _ => variant.write_fen(setup),
    }
}

/// How many moves players call `plies`. In the chess family a move is a turn by each side.
pub fn moves_in(plies: usize, position: &impl Rules) -> usize {
    if position.is_chess_family() { plies.div_ceil(2) } else { plies }
}

/// The kind of board and pieces that a variant is played with.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Look {
    /// Wedges on plain squares.
    Shogi,
    /// Figures on light and dark squares.
    Chess,
    /// Discs on the points where lines cross, with a river across the middle.
    Xiangqi,
}

impl Look {
    pub fn of(rules: &Definition) -> Look {
        match rules.coordinates {
            Coordinates::Shogi => Look::Shogi,
            _ if palaces(rules).is_empty() => Look::Chess,
            _ => Look::Xiangqi,
        }
    }
}

/// Two opposite corners of each side's palace, if the variant has palaces.
pub fn palaces(rules: &Definition) -> Vec<[Square; 2]> {
    let size = rules.start.size();
    let corners = |color| {
        let palace = rules.regions.get("palace")?;
        let mut squares = size.squares().filter(|&it| palace.contains(size, color, it));
        Some([squares.next()?, squares.next_back()?])
    };
    Color::ALL.into_iter().filter_map(corners).collect()
}

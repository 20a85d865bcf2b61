//! Parts of the board, and the moves that are limited to them.

use serde::{Deserialize, Serialize};
use shogi_core::{Color, Size, Square};

/// A part of the board as each player sees it, such as xiangqi's palace.
///
/// Files count from 1 at the player's left, and ranks from 1 at the player's own side. A negative
/// number counts from the other edge, so -1 is the last. The region is the rectangle of `files` and
/// `ranks`, together with `squares`. If only `squares` is given, there is no rectangle.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Region {
    /// The first and the last file. The default is every file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub files: Option<[i8; 2]>,
    /// The first and the last rank. The default is every rank.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ranks: Option<[i8; 2]>,
    /// Single squares, each as its file and its rank.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub squares: Vec<[i8; 2]>,
}

impl Region {
    /// Whether `square` is in the region of `color` on a board of `size`.
    pub fn contains(&self, size: Size, color: Color, square: Square) -> bool {
        let seen = match color {
            Color::Black => square.flipped(size),
            Color::White => square,
        };
        let (file, rank) = (i16::from(seen.file()), i16::from(seen.rank()));
        let spans = |ends: Option<[i8; 2]>, count, line| {
            ends.is_none_or(|[first, last]| {
                (resolve(first, count)..=resolve(last, count)).contains(&line)
            })
        };
        let has_rectangle = self.files.or(self.ranks).is_some() || self.squares.is_empty();
        let in_rectangle =
            spans(self.files, size.files(), file) && spans(self.ranks, size.ranks(), rank);
        let is_it = |&[x, y]: &[i8; 2]| {
            (resolve(x, size.files()), resolve(y, size.ranks())) == (file, rank)
        };
        size.contains(square) && ((has_rectangle && in_rectangle) || self.squares.iter().any(is_it))
    }

    /// What is wrong with the region on a board of `size`.
    pub(super) fn fault(&self, size: Size) -> Option<String> {
        if self.squares.len() > size.squares().count() {
            return Some("it lists more squares than the board has".to_owned());
        }
        let axes = [("file", self.files, size.files()), ("rank", self.ranks, size.ranks())];
        for (axis, (noun, ends, count)) in axes.into_iter().enumerate() {
            let mut lines =
                ends.into_iter().flatten().chain(self.squares.iter().map(|it| it[axis]));
            if let Some(line) = lines.find(|it| !(1..=count).contains(&it.unsigned_abs())) {
                return Some(format!("a board of {size} has no {noun} {line}"));
            }
            if let Some([first, last]) = ends
                && resolve(first, count) > resolve(last, count)
            {
                return Some(format!("{noun} {first} comes after {noun} {last}"));
            }
        }
        None
    }
}

/// The number of `line` among `count` files or ranks, counted from the near edge.
fn resolve(line: i8, count: u8) -> i16 {
    i16::from(line) + if line < 0 { i16::from(count) + 1 } else { 0 }
}

/// Moves that a piece has only from one region, or only into one.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RegionalMoves {
    /// The moves, in the Betza notation of [`MovePattern`](crate::MovePattern).
    pub moves: String,
    /// The region in which they must start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// The region in which they must end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
}

impl RegionalMoves {
    /// `moves`, not yet limited to any region.
    pub fn new(moves: impl Into<String>) -> RegionalMoves {
        RegionalMoves { moves: moves.into(), from: None, to: None }
    }
}

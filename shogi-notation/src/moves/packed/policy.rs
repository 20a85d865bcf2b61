//! dlshogi's policy labels.

use shogi_core::raw::{Bitboard, Face, PackedMove, Square81};
use shogi_core::{Color, Move, Position};

/// A board move's class is its direction, plus this if it promotes.
const DIRECTIONS: usize = 10;
const FIRST_DROP_CLASS: usize = 2 * DIRECTIONS;

/// The index of a move in the output of dlshogi's policy network.
///
/// It holds the destination and the direction, as the mover sees them. No two legal moves of a
/// position have the same label.
///
/// ```
/// use shogi_core::{Color, Position};
/// use shogi_notation::training::PolicyLabel;
///
/// let label = PolicyLabel::from_move("7g7f".parse()?, Color::Black).unwrap();
/// assert_eq!(label.index(), 59);
/// assert_eq!(label.to_move(&Position::new()), Some("7g7f".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PolicyLabel(u16);

impl PolicyLabel {
    /// The number of labels: 2,187.
    pub const COUNT: usize = 81 * (FIRST_DROP_CLASS + Face::IN_HAND.len());

    /// The label with this index, if it is below [`COUNT`](PolicyLabel::COUNT).
    pub fn from_index(index: usize) -> Option<PolicyLabel> {
        (index < PolicyLabel::COUNT).then_some(PolicyLabel(index as u16))
    }

    /// A number below [`COUNT`](PolicyLabel::COUNT).
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The label of a move by `mover`, or `None` if no piece of standard shogi moves that way.
    #[inline]
    pub fn from_move(mv: Move, mover: Color) -> Option<PolicyLabel> {
        PolicyLabel::from_packed(PackedMove::new(mv)?, mover)
    }

    /// The legal move of `position` that has this label, if there is one.
    pub fn to_move(self, position: &Position) -> Option<Move> {
        let board = position.board();
        let mover = board.side_to_move();
        let to = Square81::from_index(self.index() % 81)?.seen_by(mover);
        let mut found = None;
        board.generate(Bitboard::from(to), |moves| {
            moves.for_each(|mv| {
                if PolicyLabel::from_packed(mv, mover) == Some(self) {
                    found = Some(mv.into());
                }
            });
        });
        found
    }

    #[inline]
    fn from_packed(mv: PackedMove, mover: Color) -> Option<PolicyLabel> {
        let to = mv.destination().seen_by(mover);
        let class = match mv.origin() {
            Some(from) => {
                direction(from.seen_by(mover), to)? + DIRECTIONS * usize::from(mv.is_promotion())
            }
            None => FIRST_DROP_CLASS + mv.dropped()?.index(),
        };
        PolicyLabel::from_index(81 * class + to.index())
    }
}

#[inline]
fn direction(from: Square81, to: Square81) -> Option<usize> {
    let ranks = to.rank() as i8 - from.rank() as i8;
    let files = to.file() as i8 - from.file() as i8;
    let is_line = ranks == 0 || files == 0 || ranks.abs() == files.abs();
    match (ranks, files) {
        (-2, 1) => Some(8),
        (-2, -1) => Some(9),
        _ if !is_line => None,
        (..0, 0) => Some(0),
        (..0, 1..) => Some(1),
        (..0, ..0) => Some(2),
        (0, 0) => None,
        (0, 1..) => Some(3),
        (0, ..0) => Some(4),
        (1.., 0) => Some(5),
        (1.., 1..) => Some(6),
        (1.., ..0) => Some(7),
    }
}

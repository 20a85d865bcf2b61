//! The input features of K-P and HalfKP, which number each piece as Bonanza did (BonaPiece).

use shogi_core::Color;
use shogi_core::raw::Board;

use crate::evaluation::accumulators::{Location, visit_new_pieces};

/// The piece numbers without those of the kings.
pub const WITHOUT_KINGS: usize = 1548;

/// The first number of each kind in hand, by the index of its face: the own side's, and the enemy's.
const IN_HAND: [[usize; 2]; 7] =
    [[1, 20], [39, 44], [49, 54], [59, 64], [79, 82], [85, 88], [69, 74]];

/// The first number of each face on the board, for the own side. The enemy's is 81 more.
const ON_BOARD: [usize; 14] =
    [90, 252, 414, 576, 900, 1224, 738, 1548, 738, 738, 738, 738, 1062, 1386];

/// How many of each kind a set has, by the index of its face.
const FULL_SET: [usize; 8] = [18, 4, 4, 4, 2, 2, 4, 2];

/// The number of `piece` as `us` sees it.
#[inline(always)]
pub fn number(us: Color, piece: Location) -> usize {
    match piece {
        Location::OnBoard(piece, square) => {
            let owner = usize::from(piece.color() != us);
            ON_BOARD[piece.face().index()] + 81 * owner + square.seen_by(us).index()
        }
        Location::InHand(piece, before) => {
            IN_HAND[piece.face().index()][usize::from(piece.color() != us)] + usize::from(before)
        }
    }
}

/// How many pieces of a full set `board` lacks, as in a handicap. Each counts as piece number 0.
///
/// It is `None` if the features cannot describe the board: a king is missing, or a kind has too
/// many pieces. No move changes the answer.
pub fn missing_pieces(board: &Board) -> Option<usize> {
    let mut counts = [0; 8];
    visit_new_pieces(None, board, |(Location::OnBoard(piece, _) | Location::InHand(piece, _))| {
        counts[piece.face().unpromoted().index()] += 1;
    });
    let has_kings = Color::ALL.iter().all(|&color| board.king(color).is_some());
    let missing = FULL_SET.iter().zip(counts).map(|(full, count)| full.checked_sub(count));
    missing.sum::<Option<usize>>().filter(|_| has_kings)
}

//! Static exchange evaluation (SEE) in mini.

use shogi_core::raw::Face;

use super::board::MiniBoard;
use super::moves::MiniMove;
use super::squares;

/// Centipawns on the board, by the index of the face.
const VALUES: [i32; 16] = [110, 0, 0, 400, 440, 600, 480, 10_000, 440, 0, 0, 480, 720, 900, 0, 0];

/// A capture counts twice: the piece leaves the board, and arrives in the captor's hand.
#[inline(always)]
fn capture_value(face: Face) -> i32 {
    VALUES[face.index()] + VALUES[face.unpromoted().index()]
}

#[inline(always)]
pub fn gain(board: &MiniBoard, mv: MiniMove) -> i32 {
    let promotion = VALUES[board.arriving(mv).index()] - VALUES[board.face(mv.source()).index()];
    board.victim(mv).map_or(0, capture_value) + promotion
}

/// Whether the mover comes out with at least `threshold`. Pins and later promotions are ignored.
#[inline]
pub fn at_least(board: &MiniBoard, mv: MiniMove, threshold: i32) -> bool {
    // How far the side that captured last is above what it needs, if the exchange stops here.
    let mut balance = gain(board, mv) - threshold;
    if balance < 0 {
        return false;
    }
    let (mut exposed, mut last) = (capture_value(board.arriving(mv)), board.turn());
    let mut occupied = board.occupied() ^ mv.origin();
    while balance < exposed {
        let attackers = board.attackers(mv.destination(), !last, occupied) & occupied;
        let costs = squares::each(attackers).map(|from| (capture_value(board.face(from)), from));
        let Some((cost, from)) = costs.min() else { break };
        (balance, exposed, last) = (exposed - balance - 1, cost, !last);
        occupied ^= 1 << from;
    }
    last == board.turn()
}

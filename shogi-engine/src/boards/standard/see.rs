//! What a move wins or loses in material once the captures on its square are played out.

use shogi_core::raw::{Bitboard, Board, Face, PackedMove};

/// Centipawns on the board, by the index of the face.
const VALUES: [i32; 16] =
    [100, 300, 380, 520, 780, 920, 580, 10_000, 520, 520, 530, 560, 1020, 1280, 0, 0];

/// The ways of moving, from the piece that it costs least to lose.
const CHEAPEST_FIRST: [Face; 10] = [
    Face::PAWN,
    Face::LANCE,
    Face::KNIGHT,
    Face::SILVER,
    Face::GOLD,
    Face::BISHOP,
    Face::HORSE,
    Face::ROOK,
    Face::DRAGON,
    Face::KING,
];

/// A capture counts twice: the piece leaves the board, and arrives in the captor's hand.
#[inline]
fn capture_value(face: Face) -> i32 {
    VALUES[face.index()] + VALUES[face.unpromoted().index()]
}

/// The face of the moving piece before `mv`, and after it.
#[inline(always)]
pub fn faces(board: &Board, mv: PackedMove) -> (Face, Face) {
    let moved = mv.origin().and_then(|from| board.piece_at(from)).map(|piece| piece.face());
    let face = moved.or(mv.dropped()).unwrap_or(Face::PAWN);
    (face, if mv.is_promotion() { face.promoted() } else { face })
}

#[inline]
pub fn gain(board: &Board, mv: PackedMove) -> i32 {
    let (before, after) = faces(board, mv);
    let captured = board.piece_at(mv.destination()).map_or(0, |it| capture_value(it.face()));
    captured + VALUES[after.index()] - VALUES[before.index()]
}

/// Whether the mover comes out with at least `threshold`. Pins and later promotions are ignored.
pub fn reaches(board: &Board, mv: PackedMove, threshold: i32) -> bool {
    let (us, to) = (board.side_to_move(), mv.destination());
    // How far the side that captured last is above what it needs, if the exchange stops here.
    let mut surplus = gain(board, mv) - threshold;
    if surplus < 0 {
        return false;
    }
    let mut exposed = faces(board, mv).1;
    let mut occupied = board.occupied() - mv.origin().map_or(Bitboard::EMPTY, Bitboard::from);
    let mut last = us;
    while surplus < capture_value(exposed) {
        let attackers = board.attackers(to, !last, occupied) & occupied;
        if attackers.is_empty() {
            break;
        }
        let cheapest =
            CHEAPEST_FIRST.iter().find_map(|&face| (attackers & board.like(face)).first());
        let Some((from, piece)) = cheapest.and_then(|from| Some((from, board.piece_at(from)?)))
        else {
            break;
        };
        surplus = capture_value(exposed) - surplus - 1;
        (exposed, last) = (piece.face(), !last);
        occupied -= from.into();
    }
    last == us
}

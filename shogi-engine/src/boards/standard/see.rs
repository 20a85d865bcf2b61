//! Static exchange evaluation (SEE): the material that a move wins once the captures on its square
//! are played out.

use shogi_core::raw::{Bitboard, Board, Face, PackedMove};

/// Centipawns on the board, by the index of the face.
const VALUES: [i32; 16] =
    [100, 300, 380, 520, 780, 920, 580, 10_000, 520, 520, 530, 560, 1020, 1280, 0, 0];

/// The attackers, from the least valuable.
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
pub fn at_least(board: &Board, mv: PackedMove, threshold: i32) -> bool {
    let (us, to) = (board.side_to_move(), mv.destination());
    // How far the side that captured last is above what it needs, if the exchange stops here.
    let mut balance = gain(board, mv) - threshold;
    if balance < 0 {
        return false;
    }
    let mut exposed = faces(board, mv).1;
    let mut occupied = board.occupied() - mv.origin().map_or(Bitboard::EMPTY, Bitboard::from);
    let mut last = us;
    while balance < capture_value(exposed) {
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
        balance = capture_value(exposed) - balance - 1;
        (exposed, last) = (piece.face(), !last);
        occupied -= from.into();
    }
    last == us
}

#[test]
fn see_agrees_with_playing_out_the_captures() {
    use shogi_core::Color;
    use shogi_core::raw::{Square81, attacks};

    /// What `color` wins by capturing `exposed` on `to` with its cheapest piece, or by stopping.
    fn play_out(
        board: &Board,
        to: Square81,
        exposed: Face,
        color: Color,
        occupied: Bitboard,
    ) -> i32 {
        let attackers = (occupied & board.side(color)).into_iter().filter_map(|from| {
            let piece = board.piece_at(from)?;
            let order = CHEAPEST_FIRST.iter().position(|&it| board.like(it).contains(from));
            attacks::of(piece, from, occupied).contains(to).then_some((order, from, piece.face()))
        });
        attackers.min_by_key(|it| it.0).map_or(0, |(_, from, face)| {
            (capture_value(exposed) - play_out(board, to, face, !color, occupied - from.into()))
                .max(0)
        })
    }

    let mut exchanges = 0;
    for super::StandardBoard { board, .. } in super::random_boards(4, 10) {
        board.generate(Bitboard::FULL, |moves| {
            moves.for_each(|mv| {
                let occupied =
                    board.occupied() - mv.origin().map_or(Bitboard::EMPTY, Bitboard::from);
                let loss = play_out(
                    &board,
                    mv.destination(),
                    faces(&board, mv).1,
                    !board.side_to_move(),
                    occupied,
                );
                let value = gain(&board, mv) - loss;
                assert!(
                    at_least(&board, mv, value) && !at_least(&board, mv, value + 1),
                    "{mv:?} on {board:?}"
                );
                exchanges += usize::from(loss > 0);
            });
        });
    }
    assert!(exchanges > 5_000, "{exchanges}");
}

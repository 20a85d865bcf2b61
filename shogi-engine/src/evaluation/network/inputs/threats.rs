//! The inputs that say who attacks and defends what.

use shogi_core::raw::{Bitboard, Board, Face, Hand, PackedPiece, Square81, attacks};

use super::pieces::Perspective;
use super::{
    DROP_CHECK, FLIGHTS, HOLES, Inputs, KING_AREA, LOOSE, MAJOR, MOVEMENTS, OPEN_FILES, PAWN_DROPS,
    PINNED, SPACE, THREATENED, WEAK,
};
use crate::boards::standard::{AttackMap, within_two_steps};

/// The attacks on and by one player's pieces.
struct Side<'a> {
    board: &'a Board,
    view: Perspective,
    turn: usize,
    own: Bitboard,
    ours: &'a AttackMap,
    theirs: &'a AttackMap,
}

#[inline(always)]
pub fn list(board: &Board, view: Perspective, attack_maps: &[AttackMap; 2]) -> Inputs {
    let side = Side {
        board,
        view,
        turn: usize::from(view.us != board.side_to_move()),
        own: board.side(view.us),
        ours: &attack_maps[view.us.index()],
        theirs: &attack_maps[(!view.us).index()],
    };
    let mut inputs = Inputs::EMPTY;
    side.king_area(&mut inputs);
    side.king_danger(&mut inputs);
    side.threats(&mut inputs);
    side.majors(&mut inputs, Face::BISHOP, attacks::bishop);
    side.majors(&mut inputs, Face::ROOK, attacks::rook);
    side.space(&mut inputs);
    inputs
}

fn count(squares: Bitboard) -> usize {
    squares.count() as usize
}

/// How much a hand adds to an attack on the king, from 0 up.
#[inline(always)]
fn power(hand: Hand) -> usize {
    let held = |face| usize::from(hand.count(face));
    let generals = held(Face::GOLD) + held(Face::SILVER) + held(Face::BISHOP);
    let light = held(Face::KNIGHT) + held(Face::LANCE) + held(Face::PAWN).min(1);
    (3 * held(Face::ROOK) + 2 * generals + light).div_ceil(2)
}

impl Side<'_> {
    #[inline(always)]
    fn king_area(&self, inputs: &mut Inputs) {
        let Side { board, view, own, ours, theirs, .. } = *self;
        // The area spans 41 bits, so from its first square on it fits in one word.
        let first = view.king.index().saturating_sub(20);
        let window = |squares: Bitboard| (squares.bits() >> first) as u64;
        let mut squares =
            window(attacks::king(view.king) | within_two_steps(view.king) & theirs.once);
        let attackers = [window(theirs.once), window(theirs.twice)];
        let defenders = [window(ours.once), window(ours.twice)];
        let occupants = [window(board.occupied()), window(board.occupied() - own)];
        let [king_file, king_rank] = view.see(view.king);
        while let Some(square) = Square81::from_index(first + squares.trailing_zeros() as usize)
            && squares != 0
        {
            let bit = squares.trailing_zeros();
            let level = |[a, b]: [u64; 2]| ((a >> bit & 1) + (b >> bit & 1)) as usize;
            let [file, rank] = view.see(square);
            let (files, ranks) = (2 + file - king_file, 2 + rank - king_rank);
            let (attackers, defenders) = (level(attackers), level(defenders));
            inputs.push(KING_AREA.within([files, ranks, attackers, defenders, level(occupants)]));
            squares &= squares - 1;
        }
    }

    #[inline(always)]
    fn king_danger(&self, inputs: &mut Inputs) {
        let Side { board, view, turn, own, ours, theirs } = *self;
        let (occupied, hand) = (board.occupied(), board.hand(!view.us));
        let ring = attacks::king(view.king);
        let attacked = ring & theirs.once;
        inputs.push(FLIGHTS.at([turn, count(attacked), count(ring - own - attacked)]));
        inputs.push(WEAK.at([turn, count(attacked - ours.once), power(hand)]));

        let safe = !occupied - ours.once - (ring - attacked);
        let steps = |face| attacks::steps(PackedPiece::new(view.us, face), view.king);
        for (face, checks) in [
            (Face::LANCE, attacks::lance(view.us, view.king, occupied)),
            (Face::KNIGHT, steps(Face::KNIGHT)),
            (Face::SILVER, steps(Face::SILVER)),
            (Face::BISHOP, attacks::bishop(view.king, occupied)),
            (Face::ROOK, attacks::rook(view.king, occupied)),
            (Face::GOLD, steps(Face::GOLD)),
        ] {
            let checks = count(checks & safe);
            let place = DROP_CHECK.at([turn, face.index(), checks.saturating_sub(1)]);
            inputs.push_if((hand.count(face) > 0) & (checks > 0), place);
        }

        let open = (!(board.like(Face::PAWN) - own).files()).bits() << 9 >> view.king.index();
        let [lower, same, higher] = [0, 9, 18].map(|bit| (open >> bit & 1) as usize);
        let (inside, outside) =
            if view.reverses_files() { (higher, lower) } else { (lower, higher) };
        inputs.push(PAWN_DROPS.at([hand.count(Face::PAWN).into(), inside, same, outside]));
    }

    #[inline(always)]
    fn threats(&self, inputs: &mut Inputs) {
        let Side { board, view, turn, own, ours, theirs } = *self;
        let face = |square| board.piece_at(square).map_or(0, |it: PackedPiece| it.face().index());
        let pieces = own - board.like(Face::KING);
        let ours = ours.with_king(view.king);
        let theirs = board.king(!view.us).map_or(*theirs, |king| theirs.with_king(king));
        for square in pieces & theirs.once {
            let has = |squares: Bitboard| usize::from(squares.contains(square));
            let defenders = has(ours.once) + has(ours.twice);
            let cheapest = 2 - has(theirs.by_minors) - has(theirs.by_pawns);
            let several = has(theirs.twice);
            inputs.push(THREATENED.within([turn, face(square), defenders, cheapest, several]));
        }
        for square in pieces - ours.once - board.like(Face::PAWN) - board.like(Face::LANCE) {
            let [file, rank] = view.see(square);
            inputs.push(LOOSE.within([MOVEMENTS[face(square)] - 2, file, rank]));
        }
        for square in board.shields(view.us) & pieces {
            inputs.push(PINNED.within([turn, MOVEMENTS[face(square)]]));
        }
    }

    #[inline(always)]
    fn majors(
        &self,
        inputs: &mut Inputs,
        face: Face,
        slides: impl Fn(Square81, Bitboard) -> Bitboard,
    ) {
        let Side { board, view: Perspective { us, .. }, turn, own, theirs, .. } = *self;
        let their_king = Perspective::new(board, !us).king;
        let safe = !own - theirs.once - attacks::king(their_king);
        let to_king = slides(their_king, board.occupied());
        for from in (board.like(face) | board.like(face.promoted())) & own {
            let is_promoted = !board.like(face).contains(from);
            let piece = PackedPiece::new(us, if is_promoted { face.promoted() } else { face });
            let moves = (slides(from, board.occupied()) | attacks::steps(piece, from)) & safe;
            let (enters, checks) = (moves.meets(Bitboard::far_ranks(us, 3)), moves.meets(to_king));
            let which = usize::from(face == Face::ROOK) + 2 * usize::from(is_promoted);
            inputs.push(MAJOR.at([turn, which, enters.into(), checks.into(), count(moves)]));
        }
    }

    #[inline(always)]
    fn space(&self, inputs: &mut Inputs) {
        let Side { board, view: Perspective { us, king, .. }, own, ours, .. } = *self;
        let open_files = 9_usize.saturating_sub(count(board.like(Face::PAWN) & own));
        inputs.push(OPEN_FILES.at([board.hand(us).count(Face::PAWN).into(), open_files]));

        let (enemy_camp, own_camp) = (Bitboard::far_ranks(us, 3), Bitboard::far_ranks(!us, 3));
        inputs.push(SPACE.at([0, count(ours.once & enemy_camp)]));
        inputs.push(SPACE.at([1, count(ours.once - enemy_camp - own_camp)]));
        let holes = own_camp - board.occupied() - ours.once - attacks::king(king);
        let held = |face| usize::from(board.hand(!us).count(face));
        inputs.push(HOLES.at([held(Face::ROOK), held(Face::BISHOP), count(holes)]));
    }
}

//! What the evaluation notices in a position of standard shogi, as weights to add up.

mod geometry;

use shogi_core::Color;
use shogi_core::raw::{Bitboard, Board, Face, Hand, PackedPiece, Square81, attacks};

use self::geometry::GAITS;
use super::terms;
use crate::standard::Coverage;

/// One player's view of the position.
struct Side<'a> {
    board: &'a Board,
    us: Color,
    /// 0 if this side is to move, and 1 if not.
    turn: usize,
    king: Square81,
    ours: &'a Coverage,
    theirs: &'a Coverage,
}

/// Calls `note` with the place of each weight that counts for `us`, and how many times it does.
#[inline(always)]
pub fn visit(board: &Board, coverage: &[Coverage; 2], us: Color, mut note: impl FnMut(usize, i32)) {
    let side = Side {
        board,
        us,
        turn: usize::from(us != board.side_to_move()),
        king: geometry::king_or_home(board, us),
        ours: &coverage[us.index()],
        theirs: &coverage[(!us).index()],
    };
    if side.turn == 0 {
        note(terms::TEMPO.nth(0), 1);
    }
    side.pieces(&mut note);
    side.activity(&mut note);
    side.threats(&mut note);
    side.king_ring(&mut note);
    side.king_danger(&mut note);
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
    fn pieces(&self, note: &mut impl FnMut(usize, i32)) {
        let Side { board, us, .. } = *self;
        let king = self.king.seen_by(us);
        let places = geometry::places(king);
        let from_own_king = geometry::offsets(king);
        let from_enemy_king = geometry::offsets(geometry::king_or_home(board, !us).seen_by(us));
        for square in board.side(us) {
            let Some(face) = board.piece_at(square).map(PackedPiece::face) else { continue };
            let (gait, seen) = (GAITS[face.index()], square.seen_by(us).index());
            note(terms::MATERIAL.nth(face.index()), 1);
            note(terms::PLACE.nth(gait * 81 + usize::from(places[seen])), 1);
            note(terms::NEAR_OWN_KING.nth(gait * 153 + usize::from(from_own_king[seen])), 1);
            note(terms::NEAR_ENEMY_KING.nth(gait * 153 + usize::from(from_enemy_king[seen])), 1);
        }
        for face in Face::IN_HAND {
            let held = board.hand(us).count(face);
            note(terms::HELD.nth(face.index()), held.into());
            note(terms::HELD_COUNT.at([0, face.index(), held.into()]), 1);
        }
    }

    #[inline(always)]
    fn activity(&self, note: &mut impl FnMut(usize, i32)) {
        const SLIDERS: [Face; 5] =
            [Face::LANCE, Face::BISHOP, Face::ROOK, Face::HORSE, Face::DRAGON];
        let Side { board, us, ours, theirs, .. } = *self;
        let own = board.side(us);
        for (slider, face) in SLIDERS.into_iter().enumerate() {
            for from in board.like(face) & own {
                let reach = attacks::of(PackedPiece::new(us, face), from, board.occupied());
                note(terms::MOBILITY.at([0, slider, count(reach - own - theirs.once)]), 1);
            }
        }
        let open_files = 9_usize.saturating_sub(count(board.like(Face::PAWN) & own));
        note(terms::OPEN_FILES.at([0, board.hand(us).count(Face::PAWN).into(), open_files]), 1);

        let (enemy_camp, own_camp) = (Bitboard::far_ranks(us, 3), Bitboard::far_ranks(!us, 3));
        for (area, squares) in [enemy_camp, !(enemy_camp | own_camp)].into_iter().enumerate() {
            note(terms::SPACE.at([0, area, 0]), (ours.once & squares).count() as i32);
            note(terms::SPACE.at([0, area, 1]), (ours.twice & squares).count() as i32);
        }
        let holes = own_camp - board.occupied() - ours.once - attacks::king(self.king);
        let held = |face| usize::from(board.hand(!us).count(face));
        note(terms::CAMP_HOLE.at([0, held(Face::ROOK), held(Face::BISHOP)]), holes.count() as i32);
    }

    #[inline(always)]
    fn threats(&self, note: &mut impl FnMut(usize, i32)) {
        let Side { board, us, turn, ours, theirs, .. } = *self;
        let pieces = board.side(us) - board.like(Face::KING);
        let defended = ours.once | attacks::king(self.king);
        for square in pieces & theirs.once {
            let gait = board.piece_at(square).map_or(0, |piece| GAITS[piece.face().index()]);
            let plight = match (defended.contains(square), theirs.by_pawns.contains(square)) {
                (false, _) => 0,
                (true, false) => 1,
                (true, true) => 2,
            };
            note(terms::THREATENED.at([turn, plight, gait]), 1);
        }
        let loose = pieces - defended - board.like(Face::PAWN) - board.like(Face::LANCE);
        note(terms::LOOSE.at([0, 0, count(loose)]), 1);
        note(terms::PINNED.at([0, turn, count(board.shields(us) & pieces)]), 1);
    }

    #[inline(always)]
    fn king_ring(&self, note: &mut impl FnMut(usize, i32)) {
        let Side { board, us, king, ours, theirs, .. } = *self;
        let [ring, own, attacked, attacked_twice, defended, defended_twice] =
            [attacks::king(king), board.side(us), theirs.once, theirs.twice, ours.once, ours.twice]
                .map(|squares| geometry::window(squares, king));
        for (bit, direction) in geometry::RING[us.index()] {
            let has = |window: u32| (window >> bit & 1) as usize;
            let contest =
                3 * (has(attacked) + has(attacked_twice)) + has(defended) + has(defended_twice);
            note(terms::KING_RING.nth((direction * 9 + contest) * 2 + has(own)), has(ring) as i32);
        }
    }

    #[inline(always)]
    fn king_danger(&self, note: &mut impl FnMut(usize, i32)) {
        let Side { board, us, turn, king, ours, theirs } = *self;
        let (own, occupied, hand) = (board.side(us), board.occupied(), board.hand(!us));
        let (ring, area, power) = (attacks::king(king), geometry::area(king), power(hand));
        let attacked = ring & theirs.once;
        let guards = area & own & (board.like(Face::GOLD) | board.like(Face::SILVER));
        note(terms::KING_FLIGHTS.at([0, power, count(ring - own - attacked)]), 1);
        note(terms::KING_ATTACKED.at([turn, power, count(attacked)]), 1);
        note(terms::KING_WEAK.at([turn, power, count(attacked - ours.once)]), 1);
        note(terms::KING_BESIEGED.at([0, power, count((area - ring) & theirs.once)]), 1);
        note(terms::KING_GUARDS.at([0, power, count(guards)]), 1);
        note(terms::KING_HOLES.at([0, power, count(area - occupied - ours.once) / 2]), 1);
        note(terms::KING_RANK.at([0, power, usize::from(king.seen_by(us).rank() - 1)]), 1);

        let safe = !occupied - ours.once - (ring - attacked);
        for &face in &Face::IN_HAND[1..] {
            let checks = attacks::of(PackedPiece::new(us, face), king, occupied);
            let can_check = (hand.count(face) > 0) & checks.meets(safe);
            note(terms::DROP_CHECK.at([0, turn, face.index()]), can_check.into());
        }
    }
}

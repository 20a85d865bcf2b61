//! The inputs for a king's safety.

use shogi_core::raw::{Bitboard, Face, Hand, PackedPiece, Square81, attacks};

use super::{Inputs, Side, count};
use crate::boards::standard::within_two_steps;
use crate::evaluation::network::inputs::{DROP_CHECK, FLIGHTS, KING_AREA, PAWN_DROPS, WEAK};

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
    pub(super) fn king_safety(&self, inputs: &mut impl Inputs) {
        self.king_area(inputs);
        self.king_danger(inputs);
    }

    #[inline(always)]
    fn king_area(&self, inputs: &mut impl Inputs) {
        let Side { board, view, own, ours, theirs, .. } = *self;
        // The area spans 41 bits, so from its first square on it fits in one word.
        let first = view.king.index().saturating_sub(20);
        let area = attacks::king(view.king) | within_two_steps(view.king) & theirs.once;
        let area = (area.bits() >> first) as u64;
        let window = |squares: Bitboard| (squares.bits() >> first) as u64 & area;
        let attackers = [window(theirs.once), window(theirs.twice)];
        let defenders = [window(ours.once), window(ours.twice)];
        let occupants = [window(board.occupied()), window(board.occupied() - own)];
        let king = (2 * view.king.index() + view.us.index()) as u64;
        let [[a, b], [c, d], [e, f]] = [attackers, defenders, occupants];
        inputs.push_group(
            [a, b, c, d, e, f, king, u64::MAX],
            #[inline(always)]
            |inputs| {
                let ([king_file, king_rank], mut squares) = (view.see(view.king), area);
                while let bit = squares.trailing_zeros()
                    && let Some(square) = Square81::from_index(first + bit as usize)
                    && squares != 0
                {
                    let level = |[a, b]: [u64; 2]| ((a >> bit & 1) + (b >> bit & 1)) as usize;
                    let [file, rank] = view.see(square);
                    let (files, ranks) = (2 + file - king_file, 2 + rank - king_rank);
                    let (attackers, defenders) = (level(attackers), level(defenders));
                    inputs.push(KING_AREA.within([
                        files,
                        ranks,
                        attackers,
                        defenders,
                        level(occupants),
                    ]));
                    squares &= squares - 1;
                }
            },
        );
    }

    #[inline(always)]
    fn king_danger(&self, inputs: &mut impl Inputs) {
        let Side { board, view, turn, own, ours, theirs, .. } = *self;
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
}

//! A quick look for a mate by a piece next to the royal, in any variant.

use shogi_core::{Move, PieceKind, Rules};
use smallvec::SmallVec;

use super::attack_map::{AttackMap, RING, neighbour_at};

/// The checks that seem to leave the royal no way out. They need not even be legal.
pub fn candidates(map: &AttackMap<'_>) -> SmallVec<[Move; 8]> {
    let AttackMap { position, values, .. } = *map;
    let (us, them) = (position.side_to_move(), !position.side_to_move());
    let mut moves = SmallVec::new();
    let targets = map
        .ring(them, |it| it.is_covered(us) && it.cover[them.index()] == 0 && it.owner != Some(us));
    let Some(royal) = map.royals[them.index()].filter(|_| targets != 0) else { return moves };
    let flights = map.ring(them, |it| !it.is_covered(us) && it.owner != Some(them));
    for place in (0..RING.len()).filter(|place| targets >> place & 1 != 0) {
        let Some(to) = neighbour_at(royal, place) else { continue };
        let closes_in = |kind: &PieceKind| {
            values.of(*kind).ring_reach[us.index()][place]
                .is_some_and(|reach| flights & !reach == 0)
        };
        if position.piece_at(to).is_none() {
            let held = position.hand(us).map(|(kind, _)| kind);
            moves.extend(held.filter(closes_in).map(|kind| Move::Drop { kind, to }));
        }
        for &from in &position.attackers(to, us) {
            let kind = position.piece_at(from).map(|piece| piece.kind);
            for (face, promote) in [(kind, false), (kind.and_then(|it| position.turned(it)), true)]
            {
                moves.extend(face.filter(closes_in).map(|_| Move::Board { from, to, promote }));
            }
        }
    }
    moves
}

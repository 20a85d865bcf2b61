//! A move of any variant in 32 bits, for the transposition table.
//!
//! From the lowest bit: the destination (10 bits), the origin or the dropped kind (10), the middle
//! square as a neighbour of the origin counted from 1 (4), promotion (1), drop (1), and the place
//! of a chosen promotion among the choices, counted from 1 (6).

use shogi_core::{Move, PieceKind, Rules, Square};
use shogi_variants::VariantPosition;

use super::PieceValues;
use super::attack_map::{neighbour, neighbour_at};

const PROMOTES: u32 = 1 << 24;
const DROPS: u32 = 1 << 25;
const CHOICE_SHIFT: u32 = 26;

pub fn encode(mv: Move, position: &VariantPosition, values: &PieceValues) -> u32 {
    let code = |square: Square| u32::from(square.file()) << 5 | u32::from(square.rank());
    let source = match (mv, mv.origin()) {
        (Move::Drop { kind, .. }, _) => DROPS | u32::from(values.of(kind).id) << 10,
        (_, from) => from.map_or(0, code) << 10,
    };
    let via = mv.origin().zip(mv.via()).and_then(|(from, via)| neighbour(from, via));
    let promotes = if mv.is_promotion() { PROMOTES } else { 0 };
    let choice = mv
        .promotion_choice()
        .and_then(|kind| choices_on(position, mv.origin()?).iter().position(|&it| it == kind));
    let counted = |place: Option<usize>| place.map_or(0, |place| place as u32 + 1);
    code(mv.destination())
        | source
        | counted(via) << 20
        | promotes
        | counted(choice) << CHOICE_SHIFT
}

fn choices_on(position: &VariantPosition, square: Square) -> &[PieceKind] {
    position.piece_at(square).map_or(&[], |piece| position.promotion_choices(piece.kind))
}

pub fn decode(tag: u32, position: &VariantPosition) -> Option<Move> {
    let square = |code: u32| Square::new((code >> 5 & 31) as u8, (code & 31) as u8);
    let (to, promote) = (square(tag)?, tag & PROMOTES != 0);
    if tag & DROPS != 0 {
        return Some(Move::Drop { kind: *position.kinds().get((tag >> 10 & 255) as usize)?, to });
    }
    let from = square(tag >> 10)?;
    let via = match tag >> 20 & 15 {
        0 => None,
        place => Some(neighbour_at(from, place as usize - 1)?),
    };
    Some(match ((tag >> CHOICE_SHIFT).checked_sub(1), via) {
        (Some(place), _) => Move::Promotion {
            from,
            via,
            to,
            kind: *choices_on(position, from).get(place as usize)?,
        },
        (None, Some(via)) => Move::TwoLeg { from, via, to, promote },
        (None, None) => Move::Board { from, to, promote },
    })
}

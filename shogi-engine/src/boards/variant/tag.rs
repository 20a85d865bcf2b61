//! A move of any variant in 32 bits, for the transposition table.
//!
//! From the lowest bit: the destination (10 bits), the origin or the dropped kind (10), the middle
//! square as a neighbour of the origin counted from 1 (4), promotion (1), and drop (1).

use shogi_core::{Move, PieceKind, Square};

use super::PieceValues;
use super::attack_map::{neighbour, neighbour_at};

const PROMOTES: u32 = 1 << 24;
const DROPS: u32 = 1 << 25;

pub fn encode(mv: Move, values: &PieceValues) -> u32 {
    let code = |square: Square| u32::from(square.file()) << 5 | u32::from(square.rank());
    let source = match (mv, mv.origin()) {
        (Move::Drop { kind, .. }, _) => DROPS | u32::from(values.of(kind).id) << 10,
        (_, from) => from.map_or(0, code) << 10,
    };
    let via = mv.origin().zip(mv.via()).and_then(|(from, via)| neighbour(from, via));
    let promotes = if mv.is_promotion() { PROMOTES } else { 0 };
    code(mv.destination()) | source | via.map_or(0, |place| place as u32 + 1) << 20 | promotes
}

pub fn decode(tag: u32, kinds: &[PieceKind]) -> Option<Move> {
    let square = |code: u32| Square::new((code >> 5 & 31) as u8, (code & 31) as u8);
    let (to, promote) = (square(tag)?, tag & PROMOTES != 0);
    if tag & DROPS != 0 {
        return Some(Move::Drop { kind: *kinds.get((tag >> 10 & 255) as usize)?, to });
    }
    let from = square(tag >> 10)?;
    Some(match tag >> 20 & 15 {
        0 => Move::Board { from, to, promote },
        place => Move::TwoLeg { from, via: neighbour_at(from, place as usize - 1)?, to, promote },
    })
}

//! The estimate of a position in any variant: material, placement and the safety of the royals.

use shogi_core::{Color, Piece, Rules, Square};
use shogi_variants::VariantPosition;
use smallvec::SmallVec;

use super::values::Values;

const TEMPO: i32 = 30;
/// By the steps between a short-range piece and its own royal, for a piece worth 512.
const GUARDING: [i32; 5] = [0, 50, 35, 10, 0];
/// The same by the steps to the enemy royal.
const BESIEGING: [i32; 5] = [0, 70, 60, 20, 0];
/// For a piece worth 512 that has crossed the whole board.
const ADVANCE: i32 = 60;
/// For a piece worth 512 on the middle file.
const CENTRE: i32 = 24;
/// Placement counts for no more than it would for a piece of this worth.
const MOST_PLACED_WORTH: i32 = 700;
/// For a royal that has crossed the whole board, with as much against it as [`FULL_THREAT`].
const ROYAL_ADVANCE: i32 = -240;
const FULL_THREAT: i32 = 4_000;
/// For each attacker of a square next to a royal.
const RING_ATTACK: i32 = -22;
/// By the royal's safe moves.
const FLIGHTS: [i32; 4] = [-50, -20, -5, 0];
/// Ring attacks and lost flights count double when the opponent holds this much.
const DOUBLING_HAND: i32 = 900;

/// Centipawns for the side to move.
pub fn estimate(position: &VariantPosition, values: &Values) -> i32 {
    let mut pieces = SmallVec::<[(Square, Piece); 192]>::new();
    let mut royals = [None; 2];
    let mut material = [0; 2];
    for (square, piece) in position.pieces() {
        let (worth, side) = (values.of(piece.kind), piece.color.index());
        material[side] += worth.on_board;
        if worth.is_royal && royals[side].is_none() {
            royals[side] = Some(square);
        } else {
            pieces.push((square, piece));
        }
    }
    let held = Color::ALL.map(|color| -> i32 {
        position.hand(color).map(|(kind, count)| values.of(kind).in_hand * i32::from(count)).sum()
    });
    let mut totals = [material[0] + held[0], material[1] + held[1]];
    for (square, piece) in pieces {
        totals[piece.color.index()] += placement(position, values, square, piece, royals);
    }
    for color in Color::ALL {
        let (us, them) = (color.index(), (!color).index());
        if let Some(royal) = royals[us] {
            let threat = (material[them] + held[them]).min(FULL_THREAT);
            totals[us] +=
                ROYAL_ADVANCE * progress(position, royal, color) / 256 * threat / FULL_THREAT;
            let with_hand = DOUBLING_HAND + held[them].min(2 * DOUBLING_HAND);
            totals[us] += ring(position, royal, color) * with_hand / DOUBLING_HAND;
        }
    }
    let mover = position.side_to_move();
    TEMPO + totals[mover.index()] - totals[(!mover).index()]
}

/// How far `square` is from `color`'s back rank, where 256 is the whole board.
fn progress(position: &VariantPosition, square: Square, color: Color) -> i32 {
    let ranks = position.size().ranks();
    let crossed = if color == Color::Black { ranks - square.rank() } else { square.rank() - 1 };
    256 * i32::from(crossed) / i32::from(ranks)
}

fn placement(
    position: &VariantPosition,
    values: &Values,
    square: Square,
    piece: Piece,
    royals: [Option<Square>; 2],
) -> i32 {
    let worth = values.of(piece.kind);
    let by_distance = |table: [i32; 5], color: Color| {
        royals[color.index()].map_or(0, |royal: Square| {
            let steps =
                royal.file().abs_diff(square.file()).max(royal.rank().abs_diff(square.rank()));
            table[usize::from(steps).min(table.len() - 1)]
        })
    };
    let files = i32::from(position.size().files());
    let mut bonus = CENTRE - CENTRE * (2 * i32::from(square.file()) - files - 1).abs() / files;
    bonus += by_distance(BESIEGING, !piece.color);
    if !worth.is_ranging {
        bonus += by_distance(GUARDING, piece.color);
        // Without drops, short-range pieces only get to the fight by walking.
        if !values.has_drops {
            bonus += ADVANCE * progress(position, square, piece.color) / 256;
        }
    }
    bonus * worth.on_board.min(MOST_PLACED_WORTH) / 512
}

/// The attacks on the squares next to `color`'s royal, and the flights that they leave.
fn ring(position: &VariantPosition, royal: Square, color: Color) -> i32 {
    let (mut attacks, mut flights) = (0, 0);
    for file in royal.file() - 1..=royal.file() + 1 {
        for rank in royal.rank() - 1..=royal.rank() + 1 {
            let square = Square::new(file, rank);
            if let Some(square) = square.filter(|&it| it != royal && position.size().contains(it)) {
                let attackers = position.attackers(square, !color).len();
                let is_open = position.piece_at(square).is_none_or(|piece| piece.color != color);
                attacks += attackers as i32;
                flights += usize::from(attackers == 0 && is_open);
            }
        }
    }
    RING_ATTACK * attacks + FLIGHTS[flights.min(FLIGHTS.len() - 1)]
}

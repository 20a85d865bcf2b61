//! The evaluation of the chess family, whose kings hide until the ending and whose pawns race.
//!
//! The shared weights are fitted to games with neither habit. These are set by hand, in centipawns.

use shogi_core::{Color, Rules, Square};
use shogi_variants::Stalemate;

use super::features::{advance, from_side, steps};
use crate::boards::variant::{AttackMap, PlacedPiece, RING};

const TEMPO: i32 = 12;
/// The phase of a side that has all its pieces. One with only pawns has 0.
const FULL_PHASE: i32 = 64;

/// A piece's value divides this to give the worth of each square that it attacks.
const MOBILITY_SCALE: i32 = 1_600;
/// The most for a square. A soldier that has crossed the river gets it for each of three.
const MAX_MOBILITY: i32 = 22;
/// For each step that a piece stands from the edges.
const CENTRE: i32 = 3;
/// For a light piece that has not left its back rank.
const UNDEVELOPED: i32 = -14;
/// For each step towards the enemy king of a piece that promotes to nothing.
const SOLDIER_APPROACH: i32 = 5;
/// A piece in hand is worth this many sixteenths of one on the board.
const HELD_SIXTEENTHS: i32 = 19;
/// For a piece of the side that has just moved, if it can be taken for free or by a pawn.
const HANGING: i32 = -30;

const DOUBLED_PAWN: i32 = -10;
const ISOLATED_PAWN: i32 = -10;
/// For each of its first two steps, by how far a pawn's file is from the edge.
const PAWN_CENTRE: [i32; 4] = [0, 0, 4, 11];
/// The 256ths of its promotion that a passed pawn has in the ending, by the steps that are left.
const PASSED_PAWN: [i32; 7] = [0, 44, 26, 14, 7, 4, 3];
/// What a passed pawn's promotion counts as at least, since even a ferz is a piece.
const MIN_PROMOTION: i32 = 250;

/// While the opponent has pieces: for each rank that the king has left home by, for each step from
/// the side, for each pawn before it, and for the square of the number of attacks next to it.
const KING_ADVANCE: i32 = -28;
const KING_FILE: [i32; 4] = [10, 25, 8, -14];
const KING_SHELTER: i32 = 13;
const KING_ATTACKS: i32 = -4;
const MAX_KING_ATTACKS: i32 = 10;
/// For each hundred in the opponent's hand, and each empty square that only the king guards.
const KING_HOLE: i32 = -3;
/// In the ending, for each step that the king stands from the edges.
const KING_CENTRE: i32 = 10;

/// Against a nearly bare king: for each step that it is from the edges, and from the other king.
const DRIVE_TO_EDGE: i32 = -18;
const KING_DISTANCE: i32 = -10;
/// Without pawns, a smaller lead than this seldom mates.
const MATING_LEAD: i32 = 420;
/// The score fades over this many plies without a capture or a pawn's move.
const FADING_PLIES: i32 = 200;

/// What one side has, in sum.
#[derive(Clone, Copy, Default)]
struct Army {
    /// The value of the pieces that can attack a king, those in hand included.
    force: i32,
    held: i32,
    /// The pawns and soldiers.
    pawns: i32,
    /// For each file, a bit for each rank that has a pawn. There is a spare file on either side.
    pawn_ranks: [u32; 28],
}

/// Centipawns for the side to move.
pub fn evaluate(map: &AttackMap<'_>) -> i32 {
    let us = map.position.side_to_move();
    let armies = Color::ALL.map(|color| army(map, color));
    let score = TEMPO + side(map, us, &armies) - side(map, !us, &armies);
    if map.values.has_drops {
        return score;
    }
    let leader = if score > 0 { us } else { !us };
    let [ahead, behind] = [leader, !leader].map(|color| &armies[color.index()]);
    let draws_by_stalemate = map.position.variant().definition().stalemate == Stalemate::Draws;
    let is_drawish =
        draws_by_stalemate && ahead.pawns == 0 && ahead.force - behind.force < MATING_LEAD;
    let plies_left = FADING_PLIES - i32::from(map.position.halfmove_clock()).min(FADING_PLIES / 2);
    score * plies_left / FADING_PLIES / if is_drawish { 8 } else { 1 }
}

fn army(map: &AttackMap<'_>, color: Color) -> Army {
    let mut army = Army::default();
    for (kind, count) in map.position.hand(color) {
        army.held += map.values.of(kind).on_board * i32::from(count);
    }
    army.force = army.held;
    for PlacedPiece { square, worth, .. } in map.units.iter().filter(|it| it.color == color) {
        army.force += worth.as_force();
        army.pawns += i32::from(worth.is_minor && !worth.is_confined);
        army.pawn_ranks[usize::from(square.file())] |=
            u32::from(worth.is_chess_pawn) << square.rank();
    }
    army
}

fn side(map: &AttackMap<'_>, us: Color, armies: &[Army; 2]) -> i32 {
    let [own, other] = [us, !us].map(|color| &armies[color.index()]);
    let phase = match map.values.has_drops {
        true => FULL_PHASE,
        false => (FULL_PHASE * other.force / map.values.army.max(1)).min(FULL_PHASE),
    };
    let mut score = own.held * HELD_SIXTEENTHS / 16;
    for unit in map.units.iter().filter(|unit| unit.color == us) {
        score += unit.worth.on_board;
        score += if unit.worth.is_chess_pawn {
            pawn(map, unit, [own, other], phase)
        } else {
            piece(map, unit)
        };
    }
    let Some(king) = map.royals[us.index()] else { return score };
    score += (phase * king_safety(map, us, king, other)
        + (FULL_PHASE - phase) * KING_CENTRE * centrality(map, king))
        / FULL_PHASE;
    let is_hunting = phase < FULL_PHASE / 4 && own.force > other.force && other.pawns == 0;
    if let Some(prey) = map.royals[(!us).index()].filter(|_| is_hunting) {
        let distance = king.file().abs_diff(prey.file()) + king.rank().abs_diff(prey.rank());
        // Counted from the worst case, so that trading into the hunt never looks like a loss.
        let span = i32::from(map.position.size().files());
        score += DRIVE_TO_EDGE * (centrality(map, prey) - span)
            + KING_DISTANCE * (i32::from(distance) - span);
    }
    score
}

fn piece(map: &AttackMap<'_>, unit: &PlacedPiece<'_>) -> i32 {
    let PlacedPiece { square, color, worth, mobility } = *unit;
    if worth.is_confined {
        return 0;
    }
    let mut score = mobility * (MOBILITY_SCALE / worth.on_board.max(1)).clamp(1, MAX_MOBILITY);
    if worth.is_minor {
        let target = map.royals[(!color).index()].filter(|_| mobility > 1);
        let nearness =
            |king| i32::from(map.position.size().ranks()) - i32::from(steps(square, king));
        return score + SOLDIER_APPROACH * target.map_or(0, nearness) - MAX_MOBILITY;
    }
    if worth.on_board < MATING_LEAD {
        score += CENTRE * centrality(map, square)
            + UNDEVELOPED * i32::from(advance(map, square, color) == 0);
    }
    let cell = map.cell(square, (0, 0)).unwrap_or_default();
    let is_hanging =
        cell.by_minor[(!color).index()] || cell.is_covered(!color) && !cell.is_covered(color);
    score + HANGING * i32::from(is_hanging && color != map.position.side_to_move())
}

fn pawn(map: &AttackMap<'_>, unit: &PlacedPiece<'_>, [own, other]: [&Army; 2], phase: i32) -> i32 {
    let PlacedPiece { square, color, worth, .. } = *unit;
    let (file, bit) = (usize::from(square.file()), 1_u32 << square.rank());
    let ahead = if color == Color::Black { bit - 1 } else { !(2 * bit - 1) };
    let crossed = advance(map, square, color);
    let centre = PAWN_CENTRE[from_side(map, square).min(PAWN_CENTRE.len() - 1)];
    let mut score =
        (centre * (crossed - 1).min(2) * phase + 4 * crossed * (FULL_PHASE - phase)) / FULL_PHASE;
    if own.pawn_ranks[file - 1] | own.pawn_ranks[file + 1] == 0 {
        score += ISOLATED_PAWN;
    }
    if own.pawn_ranks[file] & ahead != 0 {
        return score + DOUBLED_PAWN;
    }
    if other.pawn_ranks[file - 1..=file + 1].iter().any(|ranks| ranks & ahead != 0) {
        return score;
    }
    let left = i32::from(map.position.size().ranks()) - 1 - crossed;
    let share = PASSED_PAWN[(left as usize).min(PASSED_PAWN.len() - 1)];
    // Each king counts by its steps from the pawn, and more so as the pawn nears its goal.
    let distance =
        |side: Color| map.royals[side.index()].map_or(0, |king| i32::from(steps(king, square)));
    let escort = (2 * distance(!color) - distance(color)) * share / 5;
    let prize = worth.promotion.max(MIN_PROMOTION) * share / 256;
    score + (prize * (2 * FULL_PHASE - phase) / 2 + escort * (FULL_PHASE - phase)) / FULL_PHASE
}

fn king_safety(map: &AttackMap<'_>, us: Color, king: Square, other: &Army) -> i32 {
    let (ours, theirs) = (us.index(), (!us).index());
    let attacks: i32 = RING
        .iter()
        .filter_map(|&it| map.cell(king, it))
        .map(|it| i32::from(it.cover[theirs]))
        .sum();
    let holes = map.ring(us, |it| it.owner.is_none() && it.cover[ours] == 0).count_ones() as i32;
    let danger =
        KING_ATTACKS * attacks.min(MAX_KING_ATTACKS).pow(2) * if other.held > 0 { 2 } else { 1 }
            + KING_HOLE * holes * other.held.min(1_500) / 100;
    let mut score = danger + KING_ADVANCE * advance(map, king, us);
    if !map.position.piece_at(king).is_some_and(|it| map.values.of(it.kind).is_confined) {
        let is_shelter = |unit: &&PlacedPiece<'_>| {
            unit.color == us
                && unit.worth.is_chess_pawn
                && unit.square.file().abs_diff(king.file()) <= 1
                && steps(unit.square, king) <= 2
        };
        score += KING_SHELTER * map.units.iter().filter(is_shelter).take(3).count() as i32;
        score += KING_FILE[from_side(map, king).min(KING_FILE.len() - 1)];
    }
    score
}

/// The steps from the nearer side and from the nearer end together.
fn centrality(map: &AttackMap<'_>, square: Square) -> i32 {
    let from_end = advance(map, square, Color::Black).min(advance(map, square, Color::White));
    from_side(map, square) as i32 + from_end
}

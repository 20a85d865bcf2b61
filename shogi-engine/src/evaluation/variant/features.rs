//! The features of a position of any variant: which weights apply, and how many times.

use shogi_core::{Color, Rules, Square};

use super::terms;
use crate::boards::variant::{AttackMap, PlacedPiece};

/// A count of 1.0 in fixed point.
pub const UNIT: i32 = 16;
/// A weight that scales with a piece's value counts once for this many centipawns.
const VALUE_STEP: i32 = 128;
/// A hand's `power` rises by one for this many centipawns.
const POWER_STEP: i32 = 330;
/// Against fewer pieces than this, a royal can safely join the attack.
const FEW_PIECES: usize = 3;
const BANDS: usize = 5;

/// Calls `note` with the index of each weight that applies to `us`, and its count in [`UNIT`]s.
#[inline]
pub fn visit(map: &AttackMap<'_>, us: Color, mut note: impl FnMut(usize, i32)) {
    let AttackMap { position, values, .. } = *map;
    let drops = usize::from(values.has_drops);
    let turn = usize::from(us != position.side_to_move());
    note(terms::TEMPO.at([drops]), UNIT * i32::from(turn == 0));
    for (kind, count) in position.hand(us) {
        let worth = values.of(kind);
        note(terms::HELD.at([worth.class]), by_value(worth.on_board) * i32::from(count));
        note(terms::HELD_KIND.at([worth.class]), UNIT);
    }
    for unit in map.units.iter().filter(|unit| unit.color == us) {
        placement(map, unit, &mut note);
        let cell = map.cell(unit.square, (0, 0)).unwrap_or_default();
        let threat = match (cell.is_covered(!us), cell.is_covered(us)) {
            (false, true) => continue,
            (false, false) => 0,
            (true, false) => 1,
            (true, true) if cell.by_minor[(!us).index()] && !unit.worth.is_minor => 2,
            (true, true) => 3,
        };
        note(terms::PLIGHT.at([drops, turn, threat]), by_value(unit.worth.on_board));
    }
    if let Some(royal) = map.royals[us.index()] {
        royal_danger(map, us, royal, turn, &mut note);
    }
    if let Some(target) = map.royals[(!us).index()].filter(|_| !values.has_drops) {
        approach(map, us, target, &mut note);
    }
}

/// Without drops, pieces get to the enemy royal only by walking, however far that is.
fn approach(map: &AttackMap<'_>, us: Color, target: Square, note: &mut impl FnMut(usize, i32)) {
    let mut own = 0;
    for unit in map.units.iter().filter(|unit| unit.color == us) {
        let distance = i32::from(steps(unit.square, target));
        note(terms::DISTANCE.at([unit.worth.class]), UNIT * distance);
        own += 1;
    }
    let others = map.units.len() - own;
    if let Some(royal) = map.royals[us.index()].filter(|_| others < own.min(FEW_PIECES)) {
        note(terms::HUNT.start, UNIT * i32::from(steps(royal, target)));
    }
}

pub(super) fn steps(a: Square, b: Square) -> u8 {
    a.file().abs_diff(b.file()).max(a.rank().abs_diff(b.rank()))
}

fn by_value(centipawns: i32) -> i32 {
    UNIT * centipawns / VALUE_STEP
}

/// Which fifth of the board `square` is in, from `color`'s back rank.
fn band(map: &AttackMap<'_>, square: Square, color: Color) -> usize {
    let ranks = map.position.size().ranks();
    (2 * advance(map, square, color) as usize + 1) * BANDS / (2 * usize::from(ranks))
}

/// How many ranks `square` is from `color`'s back rank.
pub(super) fn advance(map: &AttackMap<'_>, square: Square, color: Color) -> i32 {
    let ranks = map.position.size().ranks();
    i32::from(if color == Color::Black { ranks - square.rank() } else { square.rank() - 1 })
}

/// How many files `square` is from the nearer side.
pub(super) fn from_side(map: &AttackMap<'_>, square: Square) -> usize {
    usize::from((square.file() - 1).min(map.position.size().files() - square.file()))
}

/// 0 for the edge files, 2 for the middle fifth, and 1 between.
fn centrality(map: &AttackMap<'_>, square: Square) -> usize {
    (2 * from_side(map, square) + 1) * BANDS / (2 * usize::from(map.position.size().files()))
}

#[inline]
fn placement(map: &AttackMap<'_>, unit: &PlacedPiece<'_>, note: &mut impl FnMut(usize, i32)) {
    let PlacedPiece { square, color, worth, mobility } = *unit;
    let (drops, class) = (usize::from(map.values.has_drops), worth.class);
    note(terms::MATERIAL.at([drops, class]), by_value(worth.on_board));
    note(terms::MOBILITY.at([drops, class]), UNIT * mobility);
    note(terms::ADVANCE.at([drops, class, band(map, square, color)]), UNIT);
    note(terms::CENTRE.at([drops, class, centrality(map, square)]), UNIT);
    for (term, side) in [(terms::GUARDING, color), (terms::BESIEGING, !color)] {
        if let Some(royal) = map.royals[side.index()] {
            note(term.at([drops, class, usize::from(steps(royal, square) - 1)]), UNIT);
        }
    }
}

#[inline]
fn royal_danger(
    map: &AttackMap<'_>,
    us: Color,
    royal: Square,
    turn: usize,
    note: &mut impl FnMut(usize, i32),
) {
    let AttackMap { position, values, .. } = *map;
    let (ours, theirs) = (us.index(), (!us).index());
    let own = map.ring(us, |it| it.owner == Some(us));
    let empty = map.ring(us, |it| it.owner.is_none());
    let attacked = map.ring(us, |it| it.is_covered(!us));
    let bare = map.ring(us, |it| it.cover[ours] == 0);
    let outnumbered = map.ring(us, |it| it.cover[theirs].saturating_sub(it.cover[ours]) > 1);

    let (mut held, mut checking) = (0, 0);
    for (kind, count) in position.hand(!us) {
        held += values.of(kind).on_board * i32::from(count);
        checking |= if values.of(kind).is_minor { 0 } else { values.of(kind).ring_checks[theirs] };
    }
    // Without drops the grade is fixed, and has a row of its own.
    let power = if values.has_drops { 1 + (held / POWER_STEP) as usize } else { 0 };
    let count = |ring: u8| ring.count_ones() as usize;
    note(terms::ROYAL_ADVANCE.at([power, band(map, royal, us)]), UNIT);
    note(terms::ROYAL_CENTRE.at([power, centrality(map, royal)]), UNIT);
    note(terms::ROYAL_FLIGHTS.at([turn, power, count(empty & !attacked)]), UNIT);
    note(terms::ROYAL_GUARDS.at([power, count(own)]), UNIT);
    note(terms::ROYAL_HOLES.at([power, count(empty & bare)]), UNIT);
    note(terms::ROYAL_ATTACKED.at([turn, power, count(attacked)]), UNIT);
    note(terms::ROYAL_WEAK.at([turn, power, count(attacked & bare | outnumbered)]), UNIT);
    note(terms::ROYAL_DROP_CHECKS.at([turn, count(checking & empty & attacked & bare)]), UNIT);
}

//! What the evaluation notices in a position of any variant, as weights to add up.

use shogi_core::{Color, Rules, Square};

use super::terms;
use crate::boards::variant::{Survey, Unit};

/// A weight that counts once is noted this many times, so that others can count in fractions.
pub const UNIT: i32 = 16;
/// A weight that goes by a piece's worth counts once for this many centipawns.
const WORTH_STEP: i32 = 128;
/// A hand gains a grade of power with this many centipawns.
const POWER_STEP: i32 = 330;
/// A side with fewer pieces than this cannot harm a royal that comes to hunt its own.
const FEW_PIECES: usize = 3;
const BANDS: usize = 5;

/// Calls `note` with the place of each weight that counts for `us`, and how many [`UNIT`]s it does.
#[inline]
pub fn visit(survey: &Survey<'_>, us: Color, mut note: impl FnMut(usize, i32)) {
    let Survey { position, values, .. } = *survey;
    let drops = usize::from(values.has_drops);
    let turn = usize::from(us != position.side_to_move());
    note(terms::TEMPO.at([drops]), UNIT * i32::from(turn == 0));
    for (kind, count) in position.hand(us) {
        let worth = values.of(kind);
        note(terms::HELD.at([worth.class]), by_worth(worth.on_board) * i32::from(count));
        note(terms::HELD_KIND.at([worth.class]), UNIT);
    }
    for unit in survey.units.iter().filter(|unit| unit.color == us) {
        placement(survey, unit, &mut note);
        let cell = survey.cell(unit.square, (0, 0)).unwrap_or_default();
        let plight = match (cell.is_covered(!us), cell.is_covered(us)) {
            (false, true) => continue,
            (false, false) => 0,
            (true, false) => 1,
            (true, true) if cell.by_minor[(!us).index()] && !unit.worth.is_minor => 2,
            (true, true) => 3,
        };
        note(terms::PLIGHT.at([drops, turn, plight]), by_worth(unit.worth.on_board));
    }
    if let Some(royal) = survey.royals[us.index()] {
        royal_danger(survey, us, royal, turn, &mut note);
    }
    if let Some(target) = survey.royals[(!us).index()].filter(|_| !values.has_drops) {
        approach(survey, us, target, &mut note);
    }
}

/// Without drops, pieces get to the enemy royal only by walking, however far that is.
fn approach(survey: &Survey<'_>, us: Color, target: Square, note: &mut impl FnMut(usize, i32)) {
    let mut own = 0;
    for unit in survey.units.iter().filter(|unit| unit.color == us) {
        let distance = i32::from(steps(unit.square, target));
        note(terms::DISTANCE.at([unit.worth.class]), UNIT * distance);
        own += 1;
    }
    let others = survey.units.len() - own;
    if let Some(royal) = survey.royals[us.index()].filter(|_| others < own.min(FEW_PIECES)) {
        note(terms::HUNT.start, UNIT * i32::from(steps(royal, target)));
    }
}

fn steps(a: Square, b: Square) -> u8 {
    a.file().abs_diff(b.file()).max(a.rank().abs_diff(b.rank()))
}

fn by_worth(centipawns: i32) -> i32 {
    UNIT * centipawns / WORTH_STEP
}

/// Which fifth of the board `square` is in, from `color`'s back rank.
fn band(survey: &Survey<'_>, square: Square, color: Color) -> usize {
    let ranks = survey.position.size().ranks();
    let crossed = if color == Color::Black { ranks - square.rank() } else { square.rank() - 1 };
    (2 * usize::from(crossed) + 1) * BANDS / (2 * usize::from(ranks))
}

/// 0 for the edge files, 2 for the middle fifth, and 1 between.
fn centrality(survey: &Survey<'_>, square: Square) -> usize {
    let files = survey.position.size().files();
    let from_edge = (square.file() - 1).min(files - square.file());
    (2 * usize::from(from_edge) + 1) * BANDS / (2 * usize::from(files))
}

#[inline]
fn placement(survey: &Survey<'_>, unit: &Unit<'_>, note: &mut impl FnMut(usize, i32)) {
    let Unit { square, color, worth, mobility } = *unit;
    let (drops, class) = (usize::from(survey.values.has_drops), worth.class);
    note(terms::MATERIAL.at([drops, class]), by_worth(worth.on_board));
    note(terms::MOBILITY.at([drops, class]), UNIT * mobility);
    note(terms::ADVANCE.at([drops, class, band(survey, square, color)]), UNIT);
    note(terms::CENTRE.at([drops, class, centrality(survey, square)]), UNIT);
    for (term, side) in [(terms::GUARDING, color), (terms::BESIEGING, !color)] {
        if let Some(royal) = survey.royals[side.index()] {
            note(term.at([drops, class, usize::from(steps(royal, square) - 1)]), UNIT);
        }
    }
}

#[inline]
fn royal_danger(
    survey: &Survey<'_>,
    us: Color,
    royal: Square,
    turn: usize,
    note: &mut impl FnMut(usize, i32),
) {
    let Survey { position, values, .. } = *survey;
    let (ours, theirs) = (us.index(), (!us).index());
    let own = survey.ring(us, |it| it.owner == Some(us));
    let empty = survey.ring(us, |it| it.owner.is_none());
    let attacked = survey.ring(us, |it| it.is_covered(!us));
    let bare = survey.ring(us, |it| it.cover[ours] == 0);
    let outnumbered = survey.ring(us, |it| it.cover[theirs].saturating_sub(it.cover[ours]) > 1);

    let (mut held, mut checking) = (0, 0);
    for (kind, count) in position.hand(!us) {
        held += values.of(kind).on_board * i32::from(count);
        checking |= if values.of(kind).is_minor { 0 } else { values.of(kind).ring_checks[theirs] };
    }
    // Without drops the grade is fixed, and has a row of its own.
    let power = if values.has_drops { 1 + (held / POWER_STEP) as usize } else { 0 };
    let count = |ring: u8| ring.count_ones() as usize;
    note(terms::ROYAL_ADVANCE.at([power, band(survey, royal, us)]), UNIT);
    note(terms::ROYAL_CENTRE.at([power, centrality(survey, royal)]), UNIT);
    note(terms::ROYAL_FLIGHTS.at([turn, power, count(empty & !attacked)]), UNIT);
    note(terms::ROYAL_GUARDS.at([power, count(own)]), UNIT);
    note(terms::ROYAL_HOLES.at([power, count(empty & bare)]), UNIT);
    note(terms::ROYAL_ATTACKED.at([turn, power, count(attacked)]), UNIT);
    note(terms::ROYAL_WEAK.at([turn, power, count(attacked & bare | outnumbered)]), UNIT);
    note(terms::ROYAL_DROP_CHECKS.at([turn, count(checking & empty & attacked & bare)]), UNIT);
}

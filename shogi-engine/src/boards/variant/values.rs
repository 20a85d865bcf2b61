//! Piece values for a variant, derived from how the pieces move.

use shogi_core::{Color, PieceKind, Rules, Size};
use shogi_variants::{Gait, PieceDescription, PromotionTrigger, Stride, Variant};

use super::attack_map::RING;

/// Centipawns for one square reached forward, sideways and backward on an endless board.
const FORWARD: f64 = 125.0;
const SIDEWAYS: f64 = 100.0;
const BACKWARD: f64 = 80.0;
const JUMP_FACTOR: f64 = 1.3;
const LION_FACTOR: f64 = 1.7;
/// The chance that a square lets a slide through. Drops keep a board full.
const CLEAR_WITH_DROPS: f64 = 0.76;
const CLEAR_WITHOUT_DROPS: f64 = 0.88;
/// The share of its gain from promotion that a piece is worth before it promotes.
const PROMOTION_SHARE_IN_ZONE: f64 = 0.08;
const PROMOTION_SHARE_BY_TURNING: f64 = 0.4;
/// A piece worth no more than this is minor, like a pawn or a knight.
const MAX_MINOR_VALUE: f64 = 260.0;
/// Keeps the sum over a large board within the search's scale.
const MAX_VALUE: f64 = 5_000.0;

/// One direction of a piece's move, on the board.
#[derive(Clone, Copy)]
pub struct Ray {
    pub files: i32,
    pub ranks: i32,
    pub length: i32,
}

/// What the search knows of one face. Each pair is for Black and for White.
#[derive(Clone, Default)]
pub struct PieceValue {
    /// Its index among the variant's kinds.
    pub id: u8,
    pub on_board: i32,
    /// What capturing it wins: its value on the board plus its value in the captor's hand.
    pub captured: i32,
    /// What promotion adds.
    pub promotion: i32,
    /// 0 for a minor piece, 1 for a short-range one, 2 for one that slides, and 3 and 4 for the
    /// last two when promoted.
    pub class: usize,
    pub is_minor: bool,
    pub is_royal: bool,
    pub rays: [Vec<Ray>; 2],
    /// For each neighbour of a royal from which the piece checks: the neighbours that it covers.
    pub ring_reach: [[Option<u8>; 8]; 2],
    /// The neighbours of a royal from which the piece checks.
    pub ring_checks: [u8; 2],
}

/// The value of each face, by the index of its kind.
pub struct PieceValues {
    values: Vec<PieceValue>,
    pub has_drops: bool,
}

impl PieceValues {
    pub fn new(variant: &Variant) -> PieceValues {
        let definition = variant.definition();
        let has_drops = !definition.drops.hand.is_empty();
        let clear = if has_drops { CLEAR_WITH_DROPS } else { CLEAR_WITHOUT_DROPS };
        let promotion_share = match definition.promotion.when {
            PromotionTrigger::Capture | PromotionTrigger::EveryMove => PROMOTION_SHARE_BY_TURNING,
            _ => PROMOTION_SHARE_IN_ZONE,
        };
        let strength = |piece: PieceDescription<'_>| -> f64 {
            piece
                .pattern()
                .strides()
                .map(|stride| stride_value(stride, variant.size(), clear))
                .sum()
        };
        let worth = |kind: Option<PieceKind>| -> Option<f64> {
            let piece = variant.piece(kind?)?;
            let turned = piece.promotes_to().and_then(|kind| variant.piece(kind));
            let own = strength(piece);
            Some((own + promotion_share * (turned.map_or(own, strength) - own)).min(MAX_VALUE))
        };
        let start = variant.start();
        let mut values = vec![PieceValue::default(); 256];
        for (piece, id) in start.kinds().iter().filter_map(|&it| variant.piece(it)).zip(0..) {
            let on_board = worth(Some(piece.kind())).unwrap_or_default();
            let held = worth(piece.held_as()).filter(|_| has_drops).unwrap_or_default();
            let slides = piece.pattern().strides().any(|it| it.gait == Gait::Slide { limit: None });
            let class = 1 + usize::from(slides) + 2 * usize::from(piece.kind().is_promoted());
            let rays = Color::ALL.map(|color| rays(piece, color));
            let ring_reach = rays.each_ref().map(|rays| RING.map(|from| ring_reach(rays, from)));
            values[piece.kind().index()] = PieceValue {
                id,
                on_board: on_board as i32,
                captured: (on_board + held) as i32,
                promotion: worth(piece.promotes_to()).map_or(0, |it| (it - on_board) as i32),
                class: if on_board <= MAX_MINOR_VALUE { 0 } else { class },
                is_minor: on_board <= MAX_MINOR_VALUE,
                is_royal: start.is_royal(piece.kind()),
                ring_checks: ring_reach.map(|reach| bits(reach.map(|it| it.is_some()))),
                ring_reach,
                rays,
            };
        }
        PieceValues { values, has_drops }
    }

    #[inline]
    pub fn of(&self, kind: PieceKind) -> &PieceValue {
        &self.values[kind.index()]
    }
}

fn rays(piece: PieceDescription<'_>, color: Color) -> Vec<Ray> {
    // Black's right and forward are towards the lower files and ranks.
    let sign = if color == Color::Black { -1 } else { 1 };
    let ray = |stride: Stride| Ray {
        files: sign * i32::from(stride.right),
        ranks: sign * i32::from(stride.forward),
        length: reach(stride).into(),
    };
    piece.pattern().strides().map(ray).collect()
}

/// The neighbours of a royal that a piece at `from` covers, if it also attacks the royal.
fn ring_reach(rays: &[Ray], from: (i32, i32)) -> Option<u8> {
    let covers = |to: (i32, i32)| {
        let lands =
            |ray: &Ray, steps| (from.0 + steps * ray.files, from.1 + steps * ray.ranks) == to;
        rays.iter().any(|ray| (1..=ray.length.min(2)).any(|steps| lands(ray, steps)))
    };
    covers((0, 0)).then(|| bits(RING.map(covers)))
}

fn bits(flags: [bool; 8]) -> u8 {
    flags.into_iter().rev().fold(0, |bits, flag| bits << 1 | u8::from(flag))
}

/// How many times a stride can be repeated.
fn reach(stride: Stride) -> u8 {
    match stride.gait {
        Gait::Slide { limit } => limit.unwrap_or(Size::MAX_SIDE),
        _ => 1,
    }
}

/// Each square of a stride counts by the chance that it is on the board and can be reached.
fn stride_value(stride: Stride, size: Size, clear: f64) -> f64 {
    let factor = match stride.gait {
        Gait::Jump => JUMP_FACTOR,
        Gait::Lion => LION_FACTOR,
        _ => 1.0,
    };
    let direction = [BACKWARD, SIDEWAYS, FORWARD][(stride.forward.signum() + 1) as usize];
    let (mut squares, mut open) = (0.0, 1.0);
    for distance in 1..=reach(stride) {
        let fits = |offset: i8, length: u8| {
            (1.0 - f64::from(distance) * f64::from(offset.abs()) / f64::from(length)).max(0.0)
        };
        squares += open * fits(stride.right, size.files()) * fits(stride.forward, size.ranks());
        open *= clear;
    }
    factor * direction * squares
}

//! Piece values for a variant, derived from how the pieces move.

use shogi_core::{Color, PieceKind, Rules, Size};
use shogi_variants::{Gait, PieceDescription, PromotionTrigger, Purpose, Stride, Variant};

use super::attack_map::RING;

/// Centipawns for one square reached forward, sideways and backward on an endless board.
const FORWARD: f64 = 125.0;
const SIDEWAYS: f64 = 100.0;
const BACKWARD: f64 = 80.0;
const JUMP_FACTOR: f64 = 1.3;
const LION_FACTOR: f64 = 1.7;
/// What a hop is worth beside a slide, without drops and with them. A full board has more screens.
const HOP_FACTORS: [f64; 2] = [0.3, 0.5];
const GRASSHOP_FACTOR: f64 = 0.25;
/// The share of a stride's value that lies in capturing. The rest lies in moving.
const CAPTURE_SHARE: f64 = 2.0 / 3.0;
/// A piece that is confined keeps its share of the board to this power.
const CONFINEMENT_EXPONENT: f64 = 0.25;
/// The chance that a square lets a slide through. Drops keep a board full.
const CLEAR_WITH_DROPS: f64 = 0.76;
const CLEAR_WITHOUT_DROPS: f64 = 0.88;
/// The share of its gain from promotion that a piece is worth before it promotes.
const PROMOTION_SHARE_IN_ZONE: f64 = 0.08;
const PROMOTION_SHARE_BY_TURNING: f64 = 0.4;
/// The most that promotion adds to a pawn of chess, as a share of its own value. It seldom gets there.
const MAX_PAWN_PREMIUM: f64 = 0.22;
/// The chess family's values are scaled so that a pawn is about 100.
const CHESS_SCALE: f64 = 0.5;
/// A piece worth no more than this is minor, like a pawn or a knight.
const MAX_MINOR_VALUE: f64 = 260.0;
/// Keeps the sum over a large board within the search's scale.
const MAX_VALUE: f64 = 5_000.0;

/// One direction in which a piece attacks its surroundings.
#[derive(Clone, Copy)]
struct Ray {
    files: i32,
    ranks: i32,
    length: i32,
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
    /// Whether it moves one way and captures another, a step at a time, as the pawn of chess does.
    pub is_chess_pawn: bool,
    /// Whether it must stay in a half of the board or less, and so only defends.
    pub is_confined: bool,
    /// For each neighbour of a royal from which the piece checks: the neighbours that it covers.
    pub ring_reach: [[Option<u8>; 8]; 2],
    /// The neighbours of a royal from which the piece checks.
    pub ring_checks: [u8; 2],
}

impl PieceValue {
    /// What it adds to the pieces that can attack a king.
    #[inline]
    pub fn as_force(&self) -> i32 {
        if self.is_royal || self.is_minor { 0 } else { self.on_board }
    }
}

/// The value of each face, by the index of its kind.
pub struct PieceValues {
    values: Vec<PieceValue>,
    pub has_drops: bool,
    pub is_chess_family: bool,
    /// What one side's pieces are worth at the start, but for royal and minor ones.
    pub army: i32,
}

impl PieceValues {
    pub fn new(variant: &Variant) -> PieceValues {
        let definition = variant.definition();
        let start = variant.start();
        let is_chess_family = start.is_chess_family();
        let scale = if is_chess_family { CHESS_SCALE } else { 1.0 };
        let has_drops = !definition.drops.hand.is_empty();
        let clear = if has_drops { CLEAR_WITH_DROPS } else { CLEAR_WITHOUT_DROPS };
        let promotion_share = match definition.promotion.when {
            PromotionTrigger::Capture | PromotionTrigger::EveryMove => PROMOTION_SHARE_BY_TURNING,
            _ => PROMOTION_SHARE_IN_ZONE,
        };
        let strength = |piece: PieceDescription<'_>| -> f64 {
            let value = |stride| stride_value(stride, variant.size(), clear, has_drops);
            let free: f64 = piece.pattern().strides().map(value).sum();
            free * share_of_board(variant, piece.kind()).powf(CONFINEMENT_EXPONENT)
        };
        let worth = |kind: Option<PieceKind>| -> Option<f64> {
            let piece = variant.piece(kind?)?;
            let turned = piece.promotes_to().and_then(|kind| variant.piece(kind));
            let own = strength(piece);
            let premium = promotion_share * (turned.map_or(own, strength) - own);
            let most = if is_chess_pawn(piece) { MAX_PAWN_PREMIUM * own } else { premium };
            Some(scale * (own + premium.min(most)).min(MAX_VALUE))
        };
        let mut values = vec![PieceValue::default(); 256];
        for (piece, id) in start.kinds().iter().filter_map(|&it| variant.piece(it)).zip(0..) {
            let on_board = worth(Some(piece.kind())).unwrap_or_default();
            let held = worth(piece.held_as()).filter(|_| has_drops).unwrap_or_default();
            let slides = piece.pattern().strides().any(|it| it.gait == Gait::Slide { limit: None });
            let class = 1 + usize::from(slides) + 2 * usize::from(piece.kind().is_promoted());
            let is_minor = on_board <= scale * MAX_MINOR_VALUE;
            let rays = Color::ALL.map(|color| rays(piece, color));
            let ring_reach = rays.each_ref().map(|rays| RING.map(|from| ring_reach(rays, from)));
            values[piece.kind().index()] = PieceValue {
                id,
                on_board: on_board as i32,
                captured: (on_board + held) as i32,
                promotion: worth(piece.promotes_to()).map_or(0, |it| (it - on_board) as i32),
                class: if is_minor { 0 } else { class },
                is_minor,
                is_chess_pawn: is_chess_pawn(piece),
                is_confined: share_of_board(variant, piece.kind()) <= 0.5,
                is_royal: start.is_royal(piece.kind()),
                ring_checks: ring_reach.map(|reach| bits(reach.map(|it| it.is_some()))),
                ring_reach,
            };
        }
        let own = start.pieces().filter(|(_, piece)| piece.color == Color::Black);
        let army = own.map(|(_, piece)| values[piece.kind.index()].as_force()).sum();
        PieceValues { values, has_drops, is_chess_family, army }
    }

    #[inline]
    pub fn of(&self, kind: PieceKind) -> &PieceValue {
        &self.values[kind.index()]
    }
}

fn is_chess_pawn(piece: PieceDescription<'_>) -> bool {
    piece.promotes_to().is_some()
        && piece.pattern().strides().all(|it| it.gait == Gait::Step && it.purpose != Purpose::Any)
}

/// How much of the board `kind` may stand on.
fn share_of_board(variant: &Variant, kind: PieceKind) -> f64 {
    let (definition, size) = (variant.definition(), variant.size());
    let region = || definition.regions.get(definition.piece(kind)?.region.as_ref()?);
    region().map_or(1.0, |region| {
        let inside = size.squares().filter(|&it| region.contains(size, Color::Black, it));
        inside.count() as f64 / size.squares().count() as f64
    })
}

fn rays(piece: PieceDescription<'_>, color: Color) -> Vec<Ray> {
    // Black's right and forward are towards the lower files and ranks.
    let sign = if color == Color::Black { -1 } else { 1 };
    let ray = |stride: Stride| Ray {
        files: sign * i32::from(stride.right),
        ranks: sign * i32::from(stride.forward),
        length: reach(stride).into(),
    };
    let is_direct = |it: &Stride| {
        it.purpose != Purpose::Move && !matches!(it.gait, Gait::Hop { .. } | Gait::Grasshop { .. })
    };
    piece.pattern().strides().filter(is_direct).map(ray).collect()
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
        Gait::Slide { limit } | Gait::Hop { limit } | Gait::Grasshop { limit } => {
            limit.unwrap_or(Size::MAX_SIDE)
        }
        _ => 1,
    }
}

/// Each square of a stride counts by the chance that it is on the board and can be reached.
fn stride_value(stride: Stride, size: Size, clear: f64, has_drops: bool) -> f64 {
    let factor = match stride.gait {
        Gait::Jump if !stride.blockable => JUMP_FACTOR,
        Gait::Lion => LION_FACTOR,
        Gait::Hop { .. } => HOP_FACTORS[usize::from(has_drops)],
        Gait::Grasshop { .. } => GRASSHOP_FACTOR,
        _ => 1.0,
    };
    let share = match stride.purpose {
        Purpose::Capture => CAPTURE_SHARE,
        Purpose::Move => 1.0 - CAPTURE_SHARE,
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
    factor * share * direction * squares
}

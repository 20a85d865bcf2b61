//! What a variant's pieces are worth, worked out from how they move.

use shogi_core::{PieceKind, Rules, Size};
use shogi_variants::{Gait, PieceDescription, PromotionTrigger, Stride, Variant};

/// Centipawns for one square reached forward, sideways and backward on an endless board.
const FORWARD: f64 = 125.0;
const SIDEWAYS: f64 = 100.0;
const BACKWARD: f64 = 80.0;
const JUMP_FACTOR: f64 = 1.3;
const LION_FACTOR: f64 = 1.7;
/// The chance that a square lets a slide through. Drops keep a board full.
const CLEAR_WITH_DROPS: f64 = 0.76;
const CLEAR_WITHOUT_DROPS: f64 = 0.88;
/// The share of its other face's extra worth that a piece has before it turns.
const PROMISE_IN_ZONE: f64 = 0.08;
const PROMISE_BY_TURNING: f64 = 0.4;
const HAND_FACTOR: f64 = 1.12;
/// Keeps the sum over a large board within the search's scale.
const MOST: f64 = 5_000.0;

/// One face's worth.
#[derive(Clone, Copy, Default)]
pub struct Worth {
    /// A small number that no other face of the variant has.
    pub id: u8,
    pub on_board: i32,
    pub in_hand: i32,
    /// What its capture changes in all: its worth on the board, and in the captor's hand.
    pub captured: i32,
    /// What turning over adds.
    pub promotion: i32,
    /// Whether it slides a long way, so that it matters little where it stands.
    pub is_ranging: bool,
    pub is_royal: bool,
}

/// The worth of each face, by the index of its kind.
pub struct Values {
    worths: [Worth; 256],
    pub has_drops: bool,
}

impl Values {
    pub fn new(variant: &Variant) -> Values {
        let definition = variant.definition();
        let has_drops = !definition.drops.hand.is_empty();
        let clear = if has_drops { CLEAR_WITH_DROPS } else { CLEAR_WITHOUT_DROPS };
        let promise = match definition.promotion.when {
            PromotionTrigger::Capture | PromotionTrigger::EveryMove => PROMISE_BY_TURNING,
            _ => PROMISE_IN_ZONE,
        };
        let strength = |piece: PieceDescription<'_>| -> f64 {
            piece
                .pattern()
                .strides()
                .map(|stride| stride_worth(stride, variant.size(), clear))
                .sum()
        };
        let worth = |kind: Option<PieceKind>| -> Option<f64> {
            let piece = variant.piece(kind?)?;
            let turned = piece.promotes_to().and_then(|kind| variant.piece(kind));
            let own = strength(piece);
            Some((own + promise * (turned.map_or(own, strength) - own)).min(MOST))
        };
        let start = variant.start();
        let mut worths = [Worth::default(); 256];
        for (piece, id) in variant.pieces().zip(0..) {
            let on_board = worth(Some(piece.kind())).unwrap_or_default();
            let held = worth(piece.held_as()).filter(|_| has_drops).unwrap_or_default();
            worths[piece.kind().index()] = Worth {
                id,
                on_board: on_board as i32,
                in_hand: (HAND_FACTOR * on_board) as i32,
                captured: (on_board + HAND_FACTOR * held) as i32,
                promotion: worth(piece.promotes_to()).map_or(0, |it| (it - on_board) as i32),
                is_ranging: piece
                    .pattern()
                    .strides()
                    .any(|it| it.gait == Gait::Slide { limit: None }),
                is_royal: start.is_royal(piece.kind()),
            };
        }
        Values { worths, has_drops }
    }

    #[inline]
    pub fn of(&self, kind: PieceKind) -> &Worth {
        &self.worths[kind.index()]
    }
}

/// Each square of a stride counts by the chance that it is on the board and can be reached.
fn stride_worth(stride: Stride, size: Size, clear: f64) -> f64 {
    let (factor, reach) = match stride.gait {
        Gait::Slide { limit } => (1.0, limit.unwrap_or(Size::LIMIT)),
        Gait::Jump => (JUMP_FACTOR, 1),
        Gait::Lion => (LION_FACTOR, 1),
        _ => (1.0, 1),
    };
    let direction = [BACKWARD, SIDEWAYS, FORWARD][(stride.forward.signum() + 1) as usize];
    let (mut squares, mut open) = (0.0, 1.0);
    for distance in 1..=reach {
        let fits = |offset: i8, length: u8| {
            (1.0 - f64::from(distance) * f64::from(offset.abs()) / f64::from(length)).max(0.0)
        };
        squares += open * fits(stride.right, size.files()) * fits(stride.forward, size.ranks());
        open *= clear;
    }
    factor * direction * squares
}

//! The estimate of a position: a sum of weights, fitted to the engine's own games.

mod standard;
mod terms;
#[cfg(feature = "tuning")]
mod tuning;
mod variant;

use std::sync::{Arc, LazyLock};

use shogi_core::raw::Board;
use shogi_core::{Color, Rules};

use self::terms::{TERMS, WEIGHT_COUNT};
use crate::standard::Coverage;
use crate::variant::Survey;

/// A power of two, so that masking an index stands in for checking it.
const CAPACITY: usize = WEIGHT_COUNT.next_power_of_two();

/// The search's one way to estimate a position.
///
/// Its text has each table's name on a line, and then its numbers in centipawns.
#[derive(Clone, Debug)]
pub struct Evaluator {
    weights: Arc<[i16; CAPACITY]>,
}

impl Evaluator {
    /// The evaluator with the weights that ship.
    pub fn builtin() -> Evaluator {
        static BUILTIN: LazyLock<Evaluator> = LazyLock::new(|| {
            Evaluator::parse(include_str!("weights.txt")).expect("the weights fit the terms")
        });
        BUILTIN.clone()
    }

    /// Reads weights, if they are for exactly these tables.
    pub fn parse(text: &str) -> Option<Evaluator> {
        let mut words = text.split_ascii_whitespace();
        let mut weights = [0; CAPACITY];
        for term in TERMS {
            words.next().filter(|&name| name == term.name)?;
            for weight in &mut weights[term.nth(0)..term.end()] {
                *weight = words.next()?.parse().ok()?;
            }
        }
        words.next().is_none().then(|| Evaluator { weights: Arc::new(weights) })
    }

    /// Centipawns for the side to move.
    #[inline(always)]
    pub(crate) fn evaluate(&self, board: &Board, coverage: &[Coverage; 2]) -> i32 {
        let weights = &*self.weights;
        let (mut black, mut white) = (0, 0);
        let weigh = |place: usize, times: i32| i32::from(weights[place % CAPACITY]) * times;
        standard::visit(board, coverage, Color::Black, |place, times| black += weigh(place, times));
        standard::visit(board, coverage, Color::White, |place, times| white += weigh(place, times));
        if board.side_to_move() == Color::Black { black - white } else { white - black }
    }

    /// The same in any variant.
    pub(crate) fn evaluate_variant(&self, survey: &Survey<'_>) -> i32 {
        let (us, mut total) = (survey.position.side_to_move(), 0);
        let weigh =
            |place: usize, times| i64::from(self.weights[place % CAPACITY]) * i64::from(times);
        variant::visit(survey, us, |place, times| total += weigh(place, times));
        variant::visit(survey, !us, |place, times| total -= weigh(place, times));
        (total / i64::from(variant::UNIT)).clamp(i16::MIN.into(), i16::MAX.into()) as i32
    }
}

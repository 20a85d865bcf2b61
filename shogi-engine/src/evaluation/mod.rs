//! The estimate of a standard position: a sum of weights, fitted to the engine's own games.

mod features;
mod geometry;
mod terms;

use std::fmt;
use std::sync::{Arc, LazyLock};

use shogi_core::Color;
use shogi_core::raw::Board;

use self::terms::{TERMS, WEIGHT_COUNT};
use crate::standard::Coverage;

/// A power of two, so that masking an index stands in for checking it.
const CAPACITY: usize = WEIGHT_COUNT.next_power_of_two();

/// The search's one way to estimate a position of standard shogi.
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
        features::visit(board, coverage, Color::Black, |place, times| black += weigh(place, times));
        features::visit(board, coverage, Color::White, |place, times| white += weigh(place, times));
        if board.side_to_move() == Color::Black { black - white } else { white - black }
    }
}

/// What fitting the weights needs.
#[cfg(feature = "tuning")]
impl Evaluator {
    /// The weights, table after table.
    pub fn weights(&self) -> &[i16] {
        &self.weights[..WEIGHT_COUNT]
    }

    /// The same, to change.
    pub fn weights_mut(&mut self) -> &mut [i16] {
        &mut Arc::make_mut(&mut self.weights)[..WEIGHT_COUNT]
    }

    /// The name, first place and shape of each table.
    pub fn tables() -> impl Iterator<Item = (&'static str, usize, [usize; 3])> {
        TERMS.iter().map(|term| (term.name, term.nth(0), term.shape))
    }

    /// Calls `note` with the place of each weight that counts in `board`, and how many times it
    /// does for the side to move.
    pub fn features(board: &Board, mut note: impl FnMut(usize, i32)) {
        let (coverage, us) = (Coverage::of_both(board), board.side_to_move());
        features::visit(board, &coverage, us, &mut note);
        features::visit(board, &coverage, !us, |place, times| note(place, -times));
    }
}

impl fmt::Display for Evaluator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for term in TERMS {
            writeln!(f, "{}", term.name)?;
            for row in self.weights[term.nth(0)..term.end()].chunks(term.shape[2]) {
                row.iter().try_for_each(|weight| write!(f, " {weight:4}"))?;
                writeln!(f)?;
            }
        }
        Ok(())
    }
}

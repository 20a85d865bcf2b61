//! What fitting the weights needs.

use std::fmt;
use std::sync::Arc;

use shogi_core::Rules;
use shogi_variants::{AnyPosition, Variant};

use super::terms::{TERMS, WEIGHT_COUNT};
use super::{Evaluator, standard, variant};
use crate::standard::Coverage;
use crate::variant::{Survey, Values};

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

    /// Makes a function that lists, for a position of `variant`, the place of each weight that
    /// counts, and how many times it does for the side to move.
    pub fn features(variant: &Variant) -> impl Fn(&AnyPosition) -> Vec<(u16, f32)> + use<> {
        let values = Values::new(variant);
        move |position| {
            let (us, mut features) = (position.side_to_move(), Vec::new());
            for (side, sign) in [(us, 1.0), (!us, -1.0)] {
                let mut note = |place, times: f32| features.push((place as u16, sign * times));
                match position {
                    AnyPosition::Standard(position) => {
                        let (board, coverage) =
                            (position.board(), Coverage::of_both(position.board()));
                        standard::visit(board, &coverage, side, |place, times| {
                            note(place, times as f32)
                        });
                    }
                    AnyPosition::Variant(position) => {
                        variant::visit(&Survey::new(position, &values), side, |place, times| {
                            note(place, times as f32 / variant::UNIT as f32);
                        });
                    }
                }
            }
            features.into_iter().filter(|&(_, times)| times != 0.0).collect()
        }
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

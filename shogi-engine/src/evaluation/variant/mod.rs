//! The evaluation of variants: a sum of weights, fitted to the engine's own games. The chess family
//! has terms of its own.

mod chess;
mod evaluator;
pub mod features;
pub mod terms;

use std::fmt;
use std::sync::{Arc, LazyLock};

use shogi_core::Rules;

use crate::boards::variant::AttackMap;

/// A power of two, so that a mask can replace the bounds check.
const CAPACITY: usize = terms::COUNT.next_power_of_two();

/// The weights that all the variants of the shogi family share.
///
/// Their text has each table's name on a line, and then its numbers in centipawns.
#[derive(Clone, Debug)]
pub struct VariantWeights(pub(crate) Arc<[i16; CAPACITY]>);

impl VariantWeights {
    /// The weights that ship.
    pub fn built_in() -> VariantWeights {
        static BUILT_IN: LazyLock<VariantWeights> = LazyLock::new(|| {
            VariantWeights::parse(include_str!("weights.txt")).expect("the weights fit the terms")
        });
        BUILT_IN.clone()
    }

    /// Reads weights, if they are for exactly these tables.
    pub fn parse(text: &str) -> Option<VariantWeights> {
        let mut words = text.split_ascii_whitespace();
        let mut weights = [0; CAPACITY];
        for table in terms::TABLES {
            words.next().filter(|&name| name == table.name)?;
            for weight in &mut weights[table.places()] {
                *weight = words.next()?.parse().ok()?;
            }
        }
        words.next().is_none().then(|| VariantWeights(Arc::new(weights)))
    }

    /// Centipawns for the side to move.
    pub(crate) fn evaluate(&self, map: &AttackMap<'_>) -> i32 {
        if map.values.is_chess_family {
            return chess::evaluate(map);
        }
        let (us, mut total) = (map.position.side_to_move(), 0);
        let weigh = |place: usize, times| i64::from(self.0[place % CAPACITY]) * i64::from(times);
        features::visit(map, us, |place, times| total += weigh(place, times));
        features::visit(map, !us, |place, times| total -= weigh(place, times));
        (total / i64::from(features::UNIT)).clamp(i16::MIN.into(), i16::MAX.into()) as i32
    }
}

impl fmt::Display for VariantWeights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for table in terms::TABLES {
            writeln!(f, "{}", table.name)?;
            for row in self.0[table.places()].chunks(table.shape[table.shape.len() - 1]) {
                row.iter().try_for_each(|weight| write!(f, " {weight:4}"))?;
                writeln!(f)?;
            }
        }
        Ok(())
    }
}

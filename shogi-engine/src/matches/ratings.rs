//! Ratings for any number of engines, from their results against each other.
//!
//! The model is Bradley and Terry's, which is Elo's with a draw as half a win. It is fitted by
//! Newton's method. The intervals come from the sandwich estimator with a pair of games as the
//! unit, so they allow for draws and for lopsided openings.

use std::f64::consts::LN_10;

use super::pairs::Sample;
use super::statistics::Z_95;
use super::{Elo, PairedTally};

/// Ratings are fitted as natural logarithms of the odds of winning.
const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
/// A lost pair and a won pair, at half weight. They keep every rating finite.
const PRIOR: [Sample; 2] =
    [Sample { count: 0.5, games: 2.0, score: 0.0 }, Sample { count: 0.5, games: 2.0, score: 1.0 }];
/// A very weak pull towards 0. Games fix only the differences, so the equations need it.
const RIDGE: f64 = 1e-8;
/// A larger standard error, in logits, can only come from the ridge.
const MAX_STANDARD_ERROR: f64 = 100.0;
const MAX_STEPS: u32 = 100;
/// The fit is done when no rating moves by more logits than this.
const TOLERANCE: f64 = 1e-7;

/// The results of a tournament, between engines that are numbered from 0.
///
/// ```
/// use shogi_engine::matches::{Crosstable, PairedTally};
///
/// let three_in_four = PairedTally { pairs: [0, 0, 50, 0, 50], ..PairedTally::default() };
/// let mut table = Crosstable::new(3);
/// table.add([0, 1], three_in_four);
/// table.add([1, 2], three_in_four);
/// let ratings: Vec<f64> = table.ratings().iter().map(|it| it.estimate.round()).collect();
/// assert_eq!(ratings, [189.0, 0.0, -189.0]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crosstable {
    engines: usize,
    results: Vec<([usize; 2], PairedTally)>,
}

/// The log-likelihood's derivatives at some ratings.
struct Derivatives {
    gradient: Vec<f64>,
    /// The negated second derivatives.
    information: Vec<Vec<f64>>,
    /// The covariance of the gradient.
    covariance: Vec<Vec<f64>>,
}

impl Crosstable {
    /// A table for this many engines, with no games.
    pub fn new(engines: usize) -> Crosstable {
        Crosstable { engines, results: Vec::new() }
    }

    /// Adds the `results` of the first of `engines` against the second.
    ///
    /// # Panics
    ///
    /// If an engine is not in the table, or both are the same.
    pub fn add(&mut self, engines: [usize; 2], results: PairedTally) {
        let [first, second] = engines;
        assert!(first != second && first.max(second) < self.engines, "no such pairing");
        if results.games() > 0 {
            self.results.push((engines, results));
        }
    }

    /// Each engine's difference from the average of all, in the order of their numbers.
    ///
    /// Each set of results counts as two games longer than it was, with one win for each engine.
    /// So an engine that won every game still has a finite rating. The intervals are infinite
    /// until games connect all the engines.
    pub fn ratings(&self) -> Vec<Elo> {
        let ratings = self.fit();
        let Derivatives { information, covariance, .. } = self.derivatives(&ratings);
        let share = 1.0 / self.engines as f64;
        let rate = |engine: usize| {
            let mut contrast = vec![-share; self.engines];
            contrast[engine] += 1.0;
            let estimate = ELO_PER_LOGIT * dot(&contrast, &ratings);
            let weights = solve(information.clone(), contrast);
            let spread: Vec<f64> = covariance.iter().map(|row| dot(row, &weights)).collect();
            let radius = match dot(&weights, &spread).sqrt() {
                error @ ..MAX_STANDARD_ERROR => Z_95 * ELO_PER_LOGIT * error,
                _ => f64::INFINITY,
            };
            Elo { estimate, low: estimate - radius, high: estimate + radius }
        };
        (0..self.engines).map(rate).collect()
    }

    fn fit(&self) -> Vec<f64> {
        let mut ratings = vec![0.0; self.engines];
        for _ in 0..MAX_STEPS {
            let Derivatives { gradient, information, .. } = self.derivatives(&ratings);
            let steps = solve(information, gradient);
            let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
            // A long step can overshoot, so none is longer than one logit.
            ratings.iter_mut().zip(steps).for_each(|(it, step)| *it += step / longest.max(1.0));
            if longest < TOLERANCE {
                break;
            }
        }
        ratings
    }

    fn derivatives(&self, ratings: &[f64]) -> Derivatives {
        let mut gradient: Vec<f64> = ratings.iter().map(|rating| -RIDGE * rating).collect();
        let mut information = vec![vec![0.0; self.engines]; self.engines];
        (0..self.engines).for_each(|engine| information[engine][engine] = RIDGE);
        let mut covariance = information.clone();
        for &([first, second], results) in &self.results {
            let expected = 1.0 / (1.0 + (ratings[second] - ratings[first]).exp());
            for Sample { count, games, score } in results.samples().chain(PRIOR) {
                let surplus = games * (score - expected);
                gradient[first] += count * surplus;
                gradient[second] -= count * surplus;
                let curvature = games * expected * (1.0 - expected);
                connect(&mut information, [first, second], count * curvature);
                connect(&mut covariance, [first, second], count * surplus * surplus);
            }
        }
        Derivatives { gradient, information, covariance }
    }
}

/// Adds the matrix of `weight` times the squared difference of two ratings.
fn connect(matrix: &mut [Vec<f64>], [first, second]: [usize; 2], weight: f64) {
    for (row, other) in [(first, second), (second, first)] {
        matrix[row][row] += weight;
        matrix[row][other] -= weight;
    }
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

/// Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
fn solve(mut matrix: Vec<Vec<f64>>, mut values: Vec<f64>) -> Vec<f64> {
    for column in 0..values.len() {
        let (pivot, value) = (matrix[column].clone(), values[column]);
        for row in (0..values.len()).filter(|&row| row != column) {
            let factor = matrix[row][column] / pivot[column];
            matrix[row].iter_mut().zip(&pivot).for_each(|(it, pivot)| *it -= factor * pivot);
            values[row] -= factor * value;
        }
    }
    values.iter().enumerate().map(|(row, value)| value / matrix[row][row]).collect()
}

//! The network's quantised weights and their scales.

use super::policy::RerankerRow;

/// The width of each side's accumulator.
pub const WIDTH: usize = 64;
/// The units of the hidden layer.
pub const HIDDEN: usize = 32;

/// 1.0 in a [`Row`].
pub const ONE: i16 = 1 << 10;
/// 1.0 once a sum is clipped and squared.
pub const ACTIVE_ONE: i32 = 1 << 9;
/// 1.0 in [`Dense`].
pub const DENSE_ONE: i32 = 1 << 11;
/// The centipawns in an output of 1.0. The win probability is `sigmoid(score / 600)`.
pub const CENTIPAWNS: i32 = 600;

/// The weights of one input, or a sum of them. Sums wrap, so their order never matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Row(pub [i16; WIDTH]);

impl Row {
    /// The sum of no rows.
    pub const ZERO: Row = Row([0; WIDTH]);
}

/// For each hidden unit in turn, the weights of two neighbouring numbers of a sum. This is the
/// order in which vector instructions multiply and add pairs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Dense(pub [i16; 2 * HIDDEN]);

/// All of a network's weights.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// One for each input.
    pub rows: Vec<Row>,
    /// Half for the sum of the side to move, and then half for the other's.
    pub dense: Box<[Dense; WIDTH]>,
    /// Where each hidden unit starts, with 1.0 at [`ACTIVE_ONE`] times [`DENSE_ONE`].
    pub biases: [i32; HIDDEN],
    /// The centipawns in 1.0 of each hidden unit.
    pub outputs: [i16; HIDDEN],
    /// One for each input of the policy's linear model.
    pub policy: Vec<i16>,
    /// One for each input of the policy's reranker, or none. Mini's policy has two for each input.
    pub reranker: Vec<RerankerRow>,
}

impl Weights {
    /// Weights that evaluate every position as zero, for a number of inputs and of policy weights.
    pub fn zero(inputs: usize, policy: usize) -> Weights {
        Weights {
            rows: vec![Row::ZERO; inputs],
            dense: Box::new([Dense([0; 2 * HIDDEN]); WIDTH]),
            biases: [0; HIDDEN],
            outputs: [0; HIDDEN],
            policy: vec![0; policy],
            reranker: Vec::new(),
        }
    }

    /// Centipawns for the side to move, from the two `sums` and what they give each hidden unit.
    #[inline(always)]
    pub(crate) fn output(&self, sums: &[Row; 2], hidden: &[i32; HIDDEN]) -> i32 {
        const TO_ONE: u32 = (ACTIVE_ONE * DENSE_ONE / ONE as i32).ilog2();
        let mut total = CENTIPAWNS * (i32::from(sums[0].0[0]) - i32::from(sums[1].0[0]));
        for ((&unit, bias), weight) in hidden.iter().zip(self.biases).zip(self.outputs) {
            let active = unit.wrapping_add(bias).max(0) >> TO_ONE;
            total = total.wrapping_add(active.wrapping_mul(weight.into()));
        }
        total / i32::from(ONE)
    }
}

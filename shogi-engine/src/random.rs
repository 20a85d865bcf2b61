//! Random-looking numbers that a seed repeats.

use shogi_core::backend::{GOLDEN_RATIO, scramble};

/// The next number of the SplitMix64 sequence that `state` is in.
pub(crate) const fn next(state: &mut u64) -> u64 {
    let number = mix(*state);
    *state = state.wrapping_add(GOLDEN_RATIO);
    number
}

/// Scrambles `bits`: one step of SplitMix64.
pub(crate) const fn mix(bits: u64) -> u64 {
    scramble(bits.wrapping_add(GOLDEN_RATIO))
}

//! Random-looking numbers that a seed repeats.

const STEP: u64 = 0x9e37_79b9_7f4a_7c15;

/// The next number of the SplitMix64 sequence that `state` is in.
pub(crate) const fn next(state: &mut u64) -> u64 {
    let number = mix(*state);
    *state = state.wrapping_add(STEP);
    number
}

/// Scrambles `bits`: one step of SplitMix64.
pub(crate) const fn mix(bits: u64) -> u64 {
    let mut bits = bits.wrapping_add(STEP);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

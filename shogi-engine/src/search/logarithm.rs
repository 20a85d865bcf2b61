//! A logarithm in integers, for reductions and probabilities.

/// 256 times the logarithm, linear between powers of two, and the same on every machine.
#[inline]
pub fn log2(number: i32) -> i32 {
    let whole = number.max(1).ilog2() as i32;
    256 * whole + ((number.max(1) << 8) >> whole) - 256
}

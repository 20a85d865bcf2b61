//! The two steps, for vectors of any width.

use crate::evaluation::network::inputs::Input;
use crate::evaluation::network::weights::{Dense, HIDDEN, Row, WIDTH};

/// A clipped number is shifted this far before it is multiplied by itself and loses 15 bits.
pub const SQUARE_SHIFT: u32 = 4;

/// Lanes of `i16`, whose arithmetic wraps.
pub trait Vector: Copy {
    const LANES: usize;
    /// Half as many lanes of `i32`.
    type Wide: Copy;

    /// From the start of `numbers`.
    fn load(numbers: &[i16]) -> Self;
    fn store(self, numbers: &mut [i16]);
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    /// Clips each lane to between 0 and 1.0, and squares it, rounding to nearest.
    fn activate(self) -> Self;
    /// `pair` over and over.
    fn repeat(pair: [i16; 2]) -> Self;

    fn wide_zero() -> Self::Wide;
    /// Multiplies lane by lane, and adds each two neighbouring products to a lane of `sum`.
    fn add_products(self, other: Self, sum: Self::Wide) -> Self::Wide;
    fn store_wide(wide: Self::Wide, numbers: &mut [i32]);
}

/// A row is `N` vectors, which stay in registers throughout.
#[inline(always)]
pub fn combine<V: Vector, const N: usize>(
    rows: &[Row],
    base: &Row,
    added: &[Input],
    removed: &[Input],
    sum: &mut Row,
) {
    const { assert!(N * V::LANES == WIDTH) };
    let mut parts = [V::load(&base.0); N];
    for (index, part) in parts.iter_mut().enumerate() {
        *part = V::load(&base.0[index * V::LANES..]);
    }
    for &input in added {
        let row = &rows[usize::from(input)].0;
        for (index, part) in parts.iter_mut().enumerate() {
            *part = part.add(V::load(&row[index * V::LANES..]));
        }
    }
    for &input in removed {
        let row = &rows[usize::from(input)].0;
        for (index, part) in parts.iter_mut().enumerate() {
            *part = part.sub(V::load(&row[index * V::LANES..]));
        }
    }
    for (index, part) in parts.into_iter().enumerate() {
        part.store(&mut sum.0[index * V::LANES..]);
    }
}

/// The hidden units are `N` wide vectors.
#[inline(always)]
pub fn propagate<V: Vector, const N: usize>(
    sums: &[Row; 2],
    dense: &[Dense; WIDTH],
) -> [i32; HIDDEN] {
    const { assert!(N * V::LANES == 2 * HIDDEN) };
    let mut active = [[0; WIDTH]; 2];
    for (active, sum) in active.iter_mut().zip(sums) {
        for start in (0..WIDTH).step_by(V::LANES) {
            V::load(&sum.0[start..]).activate().store(&mut active[start..]);
        }
    }
    let mut units = [V::wide_zero(); N];
    for (&pair, weights) in active.as_flattened().as_chunks().0.iter().zip(dense) {
        let pair = V::repeat(pair);
        for (index, unit) in units.iter_mut().enumerate() {
            *unit = pair.add_products(V::load(&weights.0[index * V::LANES..]), *unit);
        }
    }
    let mut hidden = [0; HIDDEN];
    for (index, unit) in units.into_iter().enumerate() {
        V::store_wide(unit, &mut hidden[index * V::LANES / 2..]);
    }
    hidden
}

/// Two `i16` as the `i32` that has them in memory order on a little-endian machine.
#[cfg(any(target_arch = "x86_64", all(target_arch = "wasm32", target_feature = "simd128")))]
#[inline(always)]
pub fn join([low, high]: [i16; 2]) -> i32 {
    i32::from(low as u16) | i32::from(high) << 16
}

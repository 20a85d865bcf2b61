//! WebAssembly's 128-bit vectors. They cannot be detected at run time, so the build must ask for
//! them with `-C target-feature=+simd128`.

use std::arch::wasm32::{
    i16x8_add, i16x8_max, i16x8_min, i16x8_q15mulr_sat, i16x8_shl, i16x8_splat, i16x8_sub,
    i32x4_add, i32x4_dot_i16x8, i32x4_splat, v128, v128_load, v128_store,
};

use super::Kernel;
use super::vector::{self, SQUARE_SHIFT, Vector};
use crate::evaluation::network::weights::{HIDDEN, ONE, WIDTH};

pub const KERNEL: Kernel = Kernel {
    combine: vector::combine::<v128, { WIDTH / 8 }>,
    propagate: vector::propagate::<v128, { HIDDEN / 4 }>,
};

#[allow(unsafe_code)]
impl Vector for v128 {
    const LANES: usize = 8;
    type Wide = v128;

    #[inline(always)]
    fn load(numbers: &[i16]) -> v128 {
        // SAFETY: the slice has a vector's bytes, and the load needs no alignment.
        unsafe { v128_load(numbers[..8].as_ptr().cast()) }
    }

    #[inline(always)]
    fn store(self, numbers: &mut [i16]) {
        // SAFETY: as in `load`.
        unsafe { v128_store(numbers[..8].as_mut_ptr().cast(), self) }
    }

    #[inline(always)]
    fn add(self, other: v128) -> v128 {
        i16x8_add(self, other)
    }

    #[inline(always)]
    fn sub(self, other: v128) -> v128 {
        i16x8_sub(self, other)
    }

    #[inline(always)]
    fn activate(self) -> v128 {
        let clipped = i16x8_min(i16x8_max(self, i16x8_splat(0)), i16x8_splat(ONE));
        i16x8_q15mulr_sat(i16x8_shl(clipped, SQUARE_SHIFT), clipped)
    }

    #[inline(always)]
    fn repeat(pair: [i16; 2]) -> v128 {
        i32x4_splat(vector::join(pair))
    }

    #[inline(always)]
    fn wide_zero() -> v128 {
        i32x4_splat(0)
    }

    #[inline(always)]
    fn add_products(self, other: v128, sum: v128) -> v128 {
        i32x4_add(sum, i32x4_dot_i16x8(self, other))
    }

    #[inline(always)]
    fn store_wide(wide: v128, numbers: &mut [i32]) {
        // SAFETY: as in `load`.
        unsafe { v128_store(numbers[..4].as_mut_ptr().cast(), wide) }
    }
}

//! Vectors as arrays of 128 bits, which the compiler turns into NEON on ARM and SSE2 on x86.

use std::array::from_fn;

use super::Kernel;
use super::vector::{self, SQUARE_SHIFT, Vector};
use crate::evaluation::network::weights::{HIDDEN, ONE, WIDTH};

pub const KERNEL: Kernel = Kernel {
    combine: vector::combine::<Lanes, { WIDTH / 8 }>,
    propagate: vector::propagate::<Lanes, { HIDDEN / 4 }>,
};

#[derive(Clone, Copy)]
struct Lanes([i16; 8]);

impl Vector for Lanes {
    const LANES: usize = 8;
    type Wide = [i32; 4];

    #[inline(always)]
    fn load(numbers: &[i16]) -> Lanes {
        Lanes(from_fn(|lane| numbers[lane]))
    }

    #[inline(always)]
    fn store(self, numbers: &mut [i16]) {
        numbers[..8].copy_from_slice(&self.0);
    }

    #[inline(always)]
    fn add(self, other: Lanes) -> Lanes {
        Lanes(from_fn(|lane| self.0[lane].wrapping_add(other.0[lane])))
    }

    #[inline(always)]
    fn sub(self, other: Lanes) -> Lanes {
        Lanes(from_fn(|lane| self.0[lane].wrapping_sub(other.0[lane])))
    }

    #[inline(always)]
    fn activate(self) -> Lanes {
        Lanes(from_fn(|lane| {
            let clipped = self.0[lane].clamp(0, ONE);
            ((i32::from(clipped << SQUARE_SHIFT) * i32::from(clipped) + (1 << 14)) >> 15) as i16
        }))
    }

    #[inline(always)]
    fn repeat(pair: [i16; 2]) -> Lanes {
        Lanes(from_fn(|lane| pair[lane % 2]))
    }

    #[inline(always)]
    fn wide_zero() -> [i32; 4] {
        [0; 4]
    }

    #[inline(always)]
    fn add_products(self, other: Lanes, sum: [i32; 4]) -> [i32; 4] {
        let product = |lane: usize| i32::from(self.0[lane]) * i32::from(other.0[lane]);
        from_fn(|lane| {
            sum[lane].wrapping_add(product(2 * lane).wrapping_add(product(2 * lane + 1)))
        })
    }

    #[inline(always)]
    fn store_wide(wide: [i32; 4], numbers: &mut [i32]) {
        numbers[..4].copy_from_slice(&wide);
    }
}

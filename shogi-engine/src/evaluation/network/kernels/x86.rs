//! AVX2 and AVX-512, each used only if the processor turns out to have it.
#![allow(unsafe_code)]

use std::arch::x86_64 as arch;

use super::Kernel;
use super::vector::{self, SQUARE_SHIFT, Vector};
use crate::evaluation::network::inputs::Input;
use crate::evaluation::network::weights::{Dense, HIDDEN, ONE, Row, WIDTH};

/// Declares a function that gives the kernel for one instruction set, if the processor has it.
///
/// The vector type is local to that function, so that nothing can reach it without the check.
macro_rules! kernel {
    ($name:ident, $feature:tt, $register:ident, $lanes:literal, $($op:ident = $intrinsic:ident),*) => {
        pub fn $name() -> Option<Kernel> {
            use arch::{$register as Register, $($intrinsic as $op),*};

            #[derive(Clone, Copy)]
            struct Lanes(Register);

            #[allow(clippy::undocumented_unsafe_blocks, reason = "one reason holds for them all")]
            // SAFETY: a `Lanes` is made only in the two functions below, which run with the feature.
            // Each pointer comes from a slice of a register's size, and needs no alignment.
            impl Vector for Lanes {
                const LANES: usize = $lanes;
                type Wide = Register;

                #[inline(always)]
                fn load(numbers: &[i16]) -> Lanes {
                    Lanes(unsafe { load(numbers[..$lanes].as_ptr().cast()) })
                }

                #[inline(always)]
                fn store(self, numbers: &mut [i16]) {
                    unsafe { store(numbers[..$lanes].as_mut_ptr().cast(), self.0) }
                }

                #[inline(always)]
                fn add(self, other: Lanes) -> Lanes {
                    Lanes(unsafe { add(self.0, other.0) })
                }

                #[inline(always)]
                fn sub(self, other: Lanes) -> Lanes {
                    Lanes(unsafe { sub(self.0, other.0) })
                }

                #[inline(always)]
                fn activate(self) -> Lanes {
                    unsafe {
                        let clipped = min(max(self.0, splat(0)), splat(ONE));
                        Lanes(multiply(shift::<{ SQUARE_SHIFT as _ }>(clipped), clipped))
                    }
                }

                #[inline(always)]
                fn repeat(pair: [i16; 2]) -> Lanes {
                    Lanes(unsafe { splat_wide(vector::join(pair)) })
                }

                #[inline(always)]
                fn wide_zero() -> Register {
                    unsafe { splat_wide(0) }
                }

                #[inline(always)]
                fn add_products(self, other: Lanes, sum: Register) -> Register {
                    unsafe { add_wide(sum, multiply_pairs(self.0, other.0)) }
                }

                #[inline(always)]
                fn store_wide(wide: Register, numbers: &mut [i32]) {
                    unsafe { store(numbers[..$lanes / 2].as_mut_ptr().cast(), wide) }
                }
            }

            #[target_feature(enable = $feature)]
            fn combine(rows: &[Row], base: &Row, added: &[Input], removed: &[Input], sum: &mut Row) {
                vector::combine::<Lanes, { WIDTH / $lanes }>(rows, base, added, removed, sum);
            }

            #[target_feature(enable = $feature)]
            fn propagate(sums: &[Row; 2], dense: &[Dense; WIDTH]) -> [i32; HIDDEN] {
                vector::propagate::<Lanes, { 2 * HIDDEN / $lanes }>(sums, dense)
            }

            is_x86_feature_detected!($feature).then_some(Kernel {
                // SAFETY: the kernel is handed out only if the processor has the feature.
                combine: |rows, base, added, removed, sum| unsafe {
                    combine(rows, base, added, removed, sum)
                },
                // SAFETY: the same.
                propagate: |sums, dense| unsafe { propagate(sums, dense) },
            })
        }
    };
}

kernel! {
    avx2, "avx2", __m256i, 16,
    load = _mm256_loadu_si256, store = _mm256_storeu_si256,
    splat = _mm256_set1_epi16, splat_wide = _mm256_set1_epi32,
    add = _mm256_add_epi16, sub = _mm256_sub_epi16, add_wide = _mm256_add_epi32,
    min = _mm256_min_epi16, max = _mm256_max_epi16, shift = _mm256_slli_epi16,
    multiply = _mm256_mulhrs_epi16, multiply_pairs = _mm256_madd_epi16
}

kernel! {
    avx512, "avx512bw", __m512i, 32,
    load = _mm512_loadu_si512, store = _mm512_storeu_si512,
    splat = _mm512_set1_epi16, splat_wide = _mm512_set1_epi32,
    add = _mm512_add_epi16, sub = _mm512_sub_epi16, add_wide = _mm512_add_epi32,
    min = _mm512_min_epi16, max = _mm512_max_epi16, shift = _mm512_slli_epi16,
    multiply = _mm512_mulhrs_epi16, multiply_pairs = _mm512_madd_epi16
}

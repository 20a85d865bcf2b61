//! The accumulator update and the hidden layer, in the widest vectors that the processor has.
//!
//! They are written once, in [`vector`]. Each instruction set only says how to do a few operations,
//! and gives bit for bit what the plain loops of `scalar` give.

mod portable;
#[cfg(test)]
mod scalar;
mod vector;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use super::inputs::Input;
use super::weights::{Dense, HIDDEN, Row, WIDTH};

type Combine = fn(&[Row], &Row, &[Input], &[Input], &mut Row);
type Propagate = fn(&[Row; 2], &[Dense; WIDTH]) -> [i32; HIDDEN];

/// The steps for one instruction set. One exists only if the processor can run it.
#[derive(Clone, Copy)]
pub struct Kernel {
    combine: Combine,
    propagate: Propagate,
}

impl Kernel {
    pub fn best() -> Kernel {
        Kernel::special().next().unwrap_or(portable::KERNEL)
    }

    /// The kernels for this processor's own instructions, the fastest first.
    fn special() -> impl Iterator<Item = Kernel> {
        let kernels: [Option<Kernel>; _] = [
            #[cfg(target_arch = "x86_64")]
            x86::avx512(),
            #[cfg(target_arch = "x86_64")]
            x86::avx2(),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(wasm::KERNEL),
        ];
        kernels.into_iter().flatten()
    }

    /// Sets `sum` to `base`, with some of `rows` added and others taken away.
    #[inline(always)]
    pub fn combine(
        self,
        rows: &[Row],
        base: &Row,
        added: &[Input],
        removed: &[Input],
        sum: &mut Row,
    ) {
        (self.combine)(rows, base, added, removed, sum);
    }

    /// Clips and squares `sums`, and gives what they add to each hidden unit.
    #[inline(always)]
    pub fn propagate(self, sums: &[Row; 2], dense: &[Dense; WIDTH]) -> [i32; HIDDEN] {
        (self.propagate)(sums, dense)
    }
}

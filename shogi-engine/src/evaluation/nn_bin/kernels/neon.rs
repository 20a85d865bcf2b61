//! A hidden layer in NEON.
#![allow(unsafe_code)]

use std::arch::aarch64::{
    int8x16_t, int32x4_t, vdupq_n_s32, vget_low_s8, vmull_high_s8, vmull_s8, vpadalq_s16,
    vpaddq_s16, vreinterpretq_s8_s32,
};
use std::mem::transmute;

use super::{Kernel, Layer, MAX_OUTPUTS, Tile, activate, for_width};

pub const KERNEL: Kernel = Kernel(|layer, inputs, outputs| {
    // SAFETY: this module is compiled only for targets that have NEON.
    unsafe { for_width!(propagate(layer, inputs, outputs)) }
});

#[target_feature(enable = "neon")]
fn propagate<const N: usize>(layer: &Layer, inputs: &[u8], outputs: &mut [u8; MAX_OUTPUTS]) {
    let mut sums = [[vdupq_n_s32(0); 2]; N];
    for (sum, &biases) in sums.iter_mut().zip(layer.biases.as_chunks().0) {
        // SAFETY: both types are 32 bytes, in which any bits are valid.
        *sum = unsafe { transmute::<[i32; 8], [int32x4_t; 2]>(biases) };
    }
    for (&quad, tiles) in inputs.as_chunks().0.iter().zip(layer.tiles.as_chunks::<N>().0) {
        if quad == [0; 4] {
            continue;
        }
        // Inputs are at most 127, so they fit signed bytes, and the sum of a pair fits 16 bits.
        let quad = vreinterpretq_s8_s32(vdupq_n_s32(i32::from_le_bytes(quad)));
        for (halves, &tile) in sums.iter_mut().zip(tiles) {
            // SAFETY: as above.
            let tile = unsafe { transmute::<Tile, [int8x16_t; 2]>(tile) };
            for (sum, weights) in halves.iter_mut().zip(tile) {
                let low = vmull_s8(vget_low_s8(quad), vget_low_s8(weights));
                *sum = vpadalq_s16(*sum, vpaddq_s16(low, vmull_high_s8(quad, weights)));
            }
        }
    }
    // SAFETY: as above.
    let totals = sums.map(|sum| unsafe { transmute::<[int32x4_t; 2], [i32; 8]>(sum) });
    activate(totals.as_flattened(), outputs);
}

//! A hidden layer in AVX2, used only if the processor turns out to have it.
#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m256i, _mm256_add_epi32, _mm256_castsi256_ps, _mm256_cmpgt_epi32, _mm256_madd_epi16,
    _mm256_maddubs_epi16, _mm256_movemask_ps, _mm256_set1_epi16, _mm256_set1_epi32,
    _mm256_setzero_si256,
};
use std::mem::transmute;

use super::{Kernel, Layer, MAX_OUTPUTS, Tile, activate, for_width};

pub fn avx2() -> Option<Kernel> {
    let is_supported = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1");
    is_supported.then_some(Kernel(|layer, inputs, outputs| {
        // SAFETY: the kernel is handed out only if the processor has the features.
        unsafe { for_width!(propagate(layer, inputs, outputs)) }
    }))
}

#[target_feature(enable = "avx2,bmi1")]
fn propagate<const N: usize>(layer: &Layer, inputs: &[u8], outputs: &mut [u8; MAX_OUTPUTS]) {
    let mut sums = [_mm256_setzero_si256(); N];
    for (sum, &biases) in sums.iter_mut().zip(layer.biases.as_chunks().0) {
        // SAFETY: both types are 32 bytes, in which any bits are valid.
        *sum = unsafe { transmute::<[i32; 8], __m256i>(biases) };
    }
    // 256 inputs at a time, so that one word has a bit for each four.
    for (inputs, columns) in inputs.chunks(256).zip(layer.tiles.as_chunks::<N>().0.chunks(64)) {
        let mut nonzero = 0_u64;
        for (index, &bytes) in inputs.as_chunks().0.iter().enumerate() {
            // SAFETY: as above.
            let quads = unsafe { transmute::<[u8; 32], __m256i>(bytes) };
            let is_positive = _mm256_cmpgt_epi32(quads, _mm256_setzero_si256());
            nonzero |= (_mm256_movemask_ps(_mm256_castsi256_ps(is_positive)) as u64) << (8 * index);
        }
        let quads = &inputs.as_chunks().0[..columns.len()];
        while nonzero != 0 {
            let index = nonzero.trailing_zeros() as usize;
            nonzero &= nonzero - 1;
            let quad = _mm256_set1_epi32(i32::from_le_bytes(quads[index]));
            for (sum, &tile) in sums.iter_mut().zip(&columns[index]) {
                // SAFETY: as above.
                let weights = unsafe { transmute::<Tile, __m256i>(tile) };
                // Inputs are at most 127, so the sum of a pair cannot saturate.
                let pairs = _mm256_maddubs_epi16(quad, weights);
                *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
            }
        }
    }
    let mut totals = [[0; 8]; N];
    for (totals, sum) in totals.iter_mut().zip(sums) {
        // SAFETY: as above.
        *totals = unsafe { transmute::<__m256i, [i32; 8]>(sum) };
    }
    activate(totals.as_flattened(), outputs);
}

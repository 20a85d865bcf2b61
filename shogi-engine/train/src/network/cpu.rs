//! Choosing the widest vectors at run time.

use shogi_core::raw::accelerated;

/// The same as [`accelerated`], but with AVX-512 where the processor has it.
#[inline(always)]
pub fn widest<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx512f") {
        #[target_feature(enable = "avx512f")]
        fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        #[allow(unsafe_code)]
        // SAFETY: the processor has the feature.
        return unsafe { with_avx512(work) };
    }
    accelerated(work)
}

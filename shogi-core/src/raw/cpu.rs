//! Choosing the processor's instructions at run time.

/// Runs `work`, compiled a second time for AVX2, BMI2 and POPCNT where an x86-64 processor has them.
///
/// A default build uses none of these, so a popcount takes a dozen instructions instead of one.
/// Only what is inlined into `work` gains, so mark the closure with `#[inline(always)]`.
/// Without the `std` feature, and on other processors, this just calls `work`.
#[inline(always)]
pub fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(all(feature = "std", target_arch = "x86_64", not(target_feature = "avx2")))]
    {
        x86::dispatch(work)
    }
    #[cfg(not(all(feature = "std", target_arch = "x86_64", not(target_feature = "avx2"))))]
    {
        work()
    }
}

#[cfg(all(feature = "std", target_arch = "x86_64", not(target_feature = "avx2")))]
#[allow(unsafe_code)]
mod x86 {
    use std::sync::LazyLock;

    static HAS_FEATURES: LazyLock<bool> = LazyLock::new(|| {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
    });

    #[inline(always)]
    pub fn dispatch<T>(work: impl FnOnce() -> T) -> T {
        if *HAS_FEATURES {
            // SAFETY: the processor has every feature that `with_features` enables.
            unsafe { with_features(work) }
        } else {
            without_features(work)
        }
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn with_features<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(never)]
    fn without_features<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}

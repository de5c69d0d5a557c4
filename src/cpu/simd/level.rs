//! Which instruction set a batch runs on.

use super::cpu::best;
use core::fmt;

/// A SIMD instruction set.
///
/// Results may differ between levels in their last bits, since only some fuse a multiply and an
/// add, and AVX-512 takes `pow`'s logarithm from a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// No SIMD: what remains on other CPUs, and on wasm without `+simd128`.
    Portable,
    /// wasm's 128-bit SIMD.
    Wasm,
    /// AArch64's NEON.
    Neon,
    /// The baseline of x86-64.
    Sse2,
    /// AVX2 with FMA: Haswell, Zen and later.
    Avx2,
    /// AVX-512 as of Skylake's servers and Zen 4.
    Avx512,
}

#[cfg(feature = "std")]
std::thread_local! {
    static CURRENT: core::cell::Cell<Level> = core::cell::Cell::new(best());
}

impl Level {
    /// The level that every CPU of the target has.
    pub(super) const BASELINE: Self = if cfg!(target_feature = "sse2") {
        Self::Sse2
    } else if cfg!(all(target_arch = "aarch64", target_feature = "neon")) {
        Self::Neon
    } else if cfg!(target_feature = "simd128") {
        Self::Wasm
    } else {
        Self::Portable
    };

    /// The level that a batch on this thread uses.
    ///
    /// With std that is the CPU's best, unless [`limit`](Self::limit) has lowered it. Without,
    /// it is the target's baseline.
    #[inline]
    #[must_use]
    pub fn current() -> Self {
        #[cfg(feature = "std")]
        return CURRENT.get();
        #[cfg(not(feature = "std"))]
        return best();
    }

    /// The levels that this CPU can run, lowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let wider = [Self::Avx2, Self::Avx512].into_iter().filter(|&level| level <= best());
        core::iter::once(Self::BASELINE).chain(wider)
    }

    /// Runs `work` with this thread's batches at no higher a level than `self`, or at the
    /// target's baseline if that is higher.
    ///
    /// ```
    /// use rimlight::batch::Level;
    ///
    /// assert!(Level::Avx2.limit(Level::current) <= Level::Avx2);
    /// ```
    #[cfg(feature = "std")]
    pub fn limit<T>(self, work: impl FnOnce() -> T) -> T {
        struct Restore(Level);

        impl Drop for Restore {
            fn drop(&mut self) {
                CURRENT.set(self.0);
            }
        }

        let _restore = Restore(CURRENT.replace(self.clamp(Self::BASELINE, best())));
        work()
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Portable => "portable",
            Self::Wasm => "wasm SIMD",
            Self::Neon => "NEON",
            Self::Sse2 => "SSE2",
            Self::Avx2 => "AVX2",
            Self::Avx512 => "AVX-512",
        })
    }
}

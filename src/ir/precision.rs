//! The number formats that shaders compute in.

use super::Interval;

/// The format that a function's floats are computed in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Precision {
    /// 32 bits, for all of them.
    #[default]
    Single,
    /// 16 bits, for all of them.
    Half,
    /// As each is declared, which is how a phone computes: 16 bits for `half`, `min16float`, `f16` and
    /// `mediump`, and 32 for the rest. A `mediump int` or a `min16int` has 16 bits too, as it has in
    /// [`Self::Half`]. An audit also takes them all as 32, as other GPUs do.
    Declared,
}

impl Precision {
    /// The distance from 1 to the next number.
    #[inline]
    pub(crate) const fn epsilon(self) -> f64 {
        match self {
            Self::Half => 1.0 / 1024.0,
            _ => f32::EPSILON as f64,
        }
    }

    /// The smallest normal number.
    #[inline]
    pub(crate) const fn tiny(self) -> f64 {
        match self {
            Self::Half => 1.0 / 16_384.0,
            _ => f32::MIN_POSITIVE as f64,
        }
    }

    /// The largest number.
    #[inline]
    pub(crate) const fn max(self) -> f64 {
        match self {
            Self::Half => 65_504.0,
            _ => f32::MAX as f64,
        }
    }

    /// The distance between the numbers next to `magnitude`, and 0 at 0.
    #[inline]
    pub(crate) fn ulp(self, magnitude: f64) -> f64 {
        const EXPONENT: u64 = 0x7ff << 52;
        if magnitude == 0.0 {
            return 0.0;
        }
        f64::from_bits(magnitude.to_bits() & EXPONENT).max(self.tiny()) * self.epsilon()
    }

    /// The nearest number, or an infinity.
    #[inline]
    pub(crate) fn nearest(self, x: f64) -> f64 {
        if self != Self::Half {
            return (x as f32).into();
        }
        let rounded = self.on_grid(x, f64::round_ties_even);
        if rounded.abs() > self.max() { f64::INFINITY.copysign(x) } else { rounded }
    }

    /// Moves the ends outwards to numbers of this format, which covers every rounding mode. An end
    /// past [`Self::max`] stays past it.
    #[inline]
    pub(crate) fn outwards(self, exact: Interval) -> Interval {
        if self == Self::Half {
            let low = self.on_grid(exact.low, f64::floor);
            return Interval::new(low, self.on_grid(exact.high, f64::ceil));
        }
        let (low, high) = (exact.low as f32, exact.high as f32);
        let low = if f64::from(low) > exact.low { low.next_down() } else { low };
        let high = if f64::from(high) < exact.high { high.next_up() } else { high };
        Interval::new(low.into(), high.into())
    }

    /// Allows a subnormal to become 0.
    #[inline]
    pub(crate) fn flushed(self, Interval { low, high }: Interval) -> Interval {
        let low = if 0.0 < low && low < self.tiny() { 0.0 } else { low };
        Interval::new(low, if -self.tiny() < high && high < 0.0 { 0.0 } else { high })
    }

    fn on_grid(self, x: f64, whole: fn(f64) -> f64) -> f64 {
        let ulp = self.ulp(x.abs());
        if x == 0.0 || !x.is_finite() { x } else { whole(x / ulp) * ulp }
    }
}

//! Intervals with f32 ends, and rounding outwards to them.

use super::Bound;

/// The smallest normal f32.
pub const TINY: f64 = f32::MIN_POSITIVE as f64;

/// An upper bound on an f32's unit in the last place, relative to it.
pub const EPSILON: f64 = f32::EPSILON as f64;

/// The values that a step may have. A mask is 0, 1 or both.
#[derive(Clone, Copy, Debug, Default)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
    /// See [`Bound::on_edge`].
    pub on_edge: bool,
}

impl Interval {
    pub const ZERO: Self = Self::new(0.0, 0.0);

    pub const fn new(low: f64, high: f64) -> Self {
        Self { low, high, on_edge: false }
    }

    /// The smallest interval with all of the values.
    pub fn around<const N: usize>(values: [f64; N]) -> Self {
        let low = values.into_iter().fold(f64::INFINITY, f64::min);
        Self::new(low, values.into_iter().fold(f64::NEG_INFINITY, f64::max))
    }

    /// The range of a function that is monotone in each argument.
    pub fn corners(self, other: Self, f: impl Fn(f64, f64) -> f64) -> Self {
        let (a, b) = (self, other);
        Self::around([f(a.low, b.low), f(a.low, b.high), f(a.high, b.low), f(a.high, b.high)])
    }

    /// The range of a monotone function.
    pub fn map(self, f: impl Fn(f64) -> f64) -> Self {
        Self::around([f(self.low), f(self.high)])
    }

    pub fn hull(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    pub fn is(self, value: f64) -> bool {
        self.low == value && self.high == value
    }

    pub fn magnitude(self) -> f64 {
        self.high.max(-self.low)
    }

    pub fn abs(self) -> Self {
        Self::new(self.low.max(-self.high).max(0.0), self.magnitude())
    }

    /// Allows each end the error that `error` gives for its magnitude.
    pub fn widen(self, error: impl Fn(f64) -> f64) -> Self {
        Self::new(self.low - error(self.low.abs()), self.high + error(self.high.abs()))
    }

    /// The exact sum, or where f64 cannot hold that, the next f64 outwards.
    pub fn plus(self, other: Self) -> Self {
        let directed = |a: f64, b: f64, outwards: f64| -> f64 {
            let sum = a + b;
            let from_b = sum - a;
            let lost = (a - (sum - from_b)) + (b - from_b);
            if lost * outwards > 0.0 { sum + outwards * sum.abs() * f64::EPSILON } else { sum }
        };
        Self::new(directed(self.low, other.low, -1.0), directed(self.high, other.high, 1.0))
    }

    /// Moves the ends outwards to f32 values, which covers every rounding mode.
    pub fn rounded(self) -> Self {
        let (low, high) = (self.low as f32, self.high as f32);
        let low = if f64::from(low) > self.low { low.next_down() } else { low };
        let high = if f64::from(high) < self.high { high.next_up() } else { high };
        Self::new(low.into(), high.into())
    }

    /// Allows a subnormal to become 0.
    pub fn flushed(self) -> Self {
        let low = if 0.0 < self.low && self.low < TINY { 0.0 } else { self.low };
        Self::new(low, if -TINY < self.high && self.high < 0.0 { 0.0 } else { self.high })
    }

    pub fn to_bound(self) -> Bound {
        Bound { low: self.low as f32, high: self.high as f32, on_edge: self.on_edge }
    }
}

/// The distance between the f32 values next to `magnitude`, and 0 at 0.
pub fn ulp(magnitude: f64) -> f64 {
    const EXPONENT: u64 = 0x7ff << 52;
    if magnitude == 0.0 {
        return 0.0;
    }
    f64::from_bits(magnitude.to_bits() & EXPONENT).max(TINY) * EPSILON
}

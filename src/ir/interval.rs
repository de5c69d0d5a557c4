//! Ranges of real numbers.

use core::f64::consts::TAU;

/// The values that a step may have. A mask is 0, 1 or both.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    pub const ZERO: Self = Self::point(0.0);
    pub const UNIT: Self = Self::new(0.0, 1.0);

    pub const fn new(low: f64, high: f64) -> Self {
        Self { low, high }
    }

    pub const fn point(value: f64) -> Self {
        Self::new(value, value)
    }

    /// From `-reach` to `reach`.
    pub const fn within(reach: f64) -> Self {
        Self::new(-reach, reach)
    }

    /// A comparison's result, from whether it holds for all values and for any.
    pub fn mask(surely: bool, maybe: bool) -> Self {
        Self::new(surely.into(), maybe.into())
    }

    /// The smallest interval with both values.
    #[inline]
    pub fn around(a: f64, b: f64) -> Self {
        if a < b { Self::new(a, b) } else { Self::new(b, a) }
    }

    /// The range of a function that is monotone in each argument.
    #[inline]
    pub fn corners(self, other: Self, f: impl Fn(f64, f64) -> f64) -> Self {
        other.map(|b| f(self.low, b)).hull(other.map(|b| f(self.high, b)))
    }

    /// The range of a monotone function.
    #[inline]
    pub fn map(self, f: impl Fn(f64) -> f64) -> Self {
        Self::around(f(self.low), f(self.high))
    }

    /// The smallest interval that holds both.
    #[inline]
    pub fn hull(self, other: Self) -> Self {
        let low = if self.low < other.low { self.low } else { other.low };
        Self::new(low, if self.high > other.high { self.high } else { other.high })
    }

    /// With both ends moved into `limits`.
    #[inline]
    pub fn clamped(self, limits: Self) -> Self {
        self.map(|x| x.clamp(limits.low, limits.high))
    }

    /// With both ends raised to `floor`.
    pub fn at_least(self, floor: f64) -> Self {
        self.map(|x| x.max(floor))
    }

    #[inline]
    pub fn is(self, value: f64) -> bool {
        self.low == value && self.high == value
    }

    #[inline]
    pub fn is_point(self) -> bool {
        self.low == self.high
    }

    #[inline]
    pub fn contains(self, value: f64) -> bool {
        self.low <= value && value <= self.high
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.low <= other.high && other.low <= self.high
    }

    #[inline]
    pub fn width(self) -> f64 {
        self.high - self.low
    }

    /// The largest absolute value in it.
    #[inline]
    pub fn magnitude(self) -> f64 {
        if self.high > -self.low { self.high } else { -self.low }
    }

    #[inline]
    pub fn negated(self) -> Self {
        Self::new(-self.high, -self.low)
    }

    #[inline]
    pub fn abs(self) -> Self {
        Self::new(self.low.max(-self.high).max(0.0), self.magnitude())
    }

    /// Allows each finite end the error that `error` gives for its magnitude.
    #[inline]
    pub fn widen(self, error: impl Fn(f64) -> f64) -> Self {
        let error = |end: f64| if end.is_finite() { error(end.abs()) } else { 0.0 };
        Self::new(self.low - error(self.low), self.high + error(self.high))
    }

    /// The exact sum, or where f64 cannot hold that, the next f64 outwards.
    #[inline]
    pub fn plus(self, other: Self) -> Self {
        let directed = |a: f64, b: f64, outwards: f64| -> f64 {
            let sum = a + b;
            let from_b = sum - a;
            let lost = (a - (sum - from_b)) + (b - from_b);
            if lost * outwards > 0.0 { sum + outwards * sum.abs() * f64::EPSILON } else { sum }
        };
        Self::new(directed(self.low, other.low, -1.0), directed(self.high, other.high, 1.0))
    }

    #[inline]
    pub fn times(self, other: Self) -> Self {
        // An infinite end stands for numbers that are large, and 0 times each of those is 0.
        self.corners(other, |a, b| if a == 0.0 || b == 0.0 { 0.0 } else { a * b })
    }

    /// The quotients by the divisors other than 0.
    pub fn over(self, divisor: Self) -> Self {
        let by = |divisor: Self| self.corners(divisor, |a, b| a / b);
        let positive = || by(divisor.at_least(NEAREST_ZERO));
        let negative = || by(divisor.negated().at_least(NEAREST_ZERO).negated());
        match (divisor.low < 0.0, divisor.high > 0.0) {
            (true, true) => positive().hull(negative()),
            (true, false) => negative(),
            _ => positive(),
        }
    }

    /// The range of a sine or a cosine, given where it has a crest.
    pub fn wave(self, f: fn(f64) -> f64, crest: f64) -> Self {
        let passes = |at: f64| ((self.low - at) / TAU).ceil() * TAU + at <= self.high;
        // Far from 0, f64 cannot tell where in a period an end lies.
        let lost = self.magnitude() > 1e9 && !self.is_point();
        let ends = self.map(f);
        let low = if lost || passes(crest + TAU / 2.0) { -1.0 } else { ends.low };
        Self::new(low, if lost || passes(crest) { 1.0 } else { ends.high })
    }
}

/// The smallest f32 above 0.
pub const NEAREST_ZERO: f64 = f32::from_bits(1) as f64;

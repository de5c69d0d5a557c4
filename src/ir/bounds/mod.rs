//! Error bounds, from running a program over intervals.

mod bounder;
mod edge;
mod factoring;
mod grouping;
pub(crate) mod model;
pub(crate) mod proof;

use core::fmt;

pub use bounder::Bounder;
pub use model::Machine;

/// Whose arithmetic a bound allows for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// Scalar and SIMD code at every level: IEEE arithmetic, fused or not, and the measured
    /// errors of rimlight's own `pow`, `exp2`, `log2` and sine.
    Cpu,
    /// Any GPU that keeps to the errors that WGSL or Direct3D allows, flushing subnormals or not,
    /// with a compiler that may regroup sums and products and multiply brackets out.
    Gpu,
}

/// The interval in which one component of a result lies. The exact value lies in it too.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bound {
    /// The lowest result.
    pub low: f32,
    /// The highest result.
    pub high: f32,
    /// Whether the input is within rounding of a jump, so that the interval spans both sides.
    pub on_edge: bool,
    /// The ends for an integer, which `low` and `high` round outwards.
    integers: Option<[f64; 2]>,
}

impl Bound {
    /// The lowest and the highest result. For an integer these are exact, where f32 is not.
    #[must_use]
    pub fn ends(&self) -> [f64; 2] {
        self.integers.unwrap_or([self.low.into(), self.high.into()])
    }

    /// Whether the two intervals have no value in common.
    pub(crate) fn is_apart_from(&self, other: &Self) -> bool {
        self.ends()[1] < other.ends()[0] || other.ends()[1] < self.ends()[0]
    }

    /// Whether `value` lies in the interval. NaN does not.
    #[must_use]
    pub fn contains(&self, value: f64) -> bool {
        self.ends()[0] <= value && value <= self.ends()[1]
    }

    /// Whether a result of the f64 reference lies in the interval, give or take 1e-12 for its own
    /// rounding and for floors such as 1e-30 under a root.
    #[must_use]
    pub fn contains_reference(&self, value: f64) -> bool {
        let nearest = value.clamp(self.ends()[0], self.ends()[1]);
        (value - nearest).abs() <= 1e-12 * nearest.abs().max(1.0)
    }

    /// `high - low`.
    #[must_use]
    pub fn width(&self) -> f64 {
        self.ends()[1] - self.ends()[0]
    }
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.integers {
            Some([low, high]) => write!(f, "[{low}, {high}]"),
            None => write!(f, "[{:?}, {:?}]", self.low, self.high),
        }
    }
}

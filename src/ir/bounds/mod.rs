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
}

impl Bound {
    /// Whether `value` lies in the interval. NaN does not.
    #[must_use]
    pub fn contains(&self, value: f64) -> bool {
        f64::from(self.low) <= value && value <= f64::from(self.high)
    }

    /// Whether a result of the f64 reference lies in the interval, give or take 1e-12 for its own
    /// rounding and for floors such as 1e-30 under a root.
    #[must_use]
    pub fn contains_reference(&self, value: f64) -> bool {
        let nearest = value.clamp(self.low.into(), self.high.into());
        (value - nearest).abs() <= 1e-12 * nearest.abs().max(1.0)
    }

    /// `high - low`.
    #[must_use]
    pub fn width(&self) -> f64 {
        f64::from(self.high) - f64::from(self.low)
    }
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{:?}, {:?}]", self.low, self.high)
    }
}

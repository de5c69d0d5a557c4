//! What each operation may return: the one table of allowed errors.
//!
//! The GPU's are the looser of WGSL's and Direct3D's. The CPU's are measured, and `sweep.rs` checks
//! them for every f32.

use super::Target::{self, Cpu, Gpu};
use crate::ir::Precision::{self, Half, Single};
use crate::ir::module::Scalar;
use crate::ir::{Fault, Interval, Op, meant};
use crate::math::internal::MAX_POW_LOG2;
use core::f64::consts::{LOG2_E, PI};

/// The error that WGSL allows a division.
pub const GPU_DIVISION_ULPS: f64 = 2.5;

/// The absolute error that WGSL allows `tanh`, where it inherits no more.
const GPU_TANH: f64 = 1e-5;

/// The errors of a GPU that depend on the format.
struct GpuErrors {
    /// Relative.
    inverse_sqrt: f64,
    /// In ULP, to which twice the argument's magnitude is added.
    exp2: f64,
    /// Absolute, for arguments near 1.
    logarithm_near_one: f64,
    /// Relative.
    logarithm: f64,
    /// Absolute, for the sine and the cosine.
    wave: f64,
    /// Beyond this angle, only [−1, 1] is assumed of them.
    farthest_angle: f64,
    /// Absolute, for `asin` and `acos`. They may also inherit the error of `atan2`.
    arc: f64,
    /// In ULP.
    atan: f64,
}

/// All but `exp2`, `arc` and `atan` are Direct3D's, which cover WGSL's.
const GPU_SINGLE: GpuErrors = GpuErrors {
    inverse_sqrt: 4.0 * Single.epsilon(),
    exp2: 3.0,
    logarithm_near_one: 4.0 * Single.epsilon(),
    logarithm: 4.0 * Single.epsilon(),
    wave: 0.0008,
    farthest_angle: FARTHEST_ANGLE,
    arc: 6.77e-5,
    atan: 4096.0,
};

const GPU_HALF: GpuErrors = GpuErrors {
    inverse_sqrt: 2.0 * Half.epsilon(),
    exp2: 1.0,
    logarithm_near_one: 1.0 / 128.0,
    logarithm: 3.0 * Half.epsilon(),
    wave: 1.0 / 128.0,
    farthest_angle: PI * (1.0 + 8.0 * Half.epsilon()),
    arc: 3.91e-3,
    atan: 5.0,
};

/// Relative.
pub const CPU_INVERSE_SQRT: f64 = Single.epsilon();
/// Relative.
pub const CPU_EXP2: f64 = 2.5e-7;
/// From this argument on, the CPU's `exp2` is infinite.
const CPU_EXP2_LIMIT: f64 = 127.5;
/// Relative.
pub const CPU_LOG2: f64 = 2.5e-7;
/// Absolute, for the sine and the cosine.
pub const CPU_WAVE: f64 = 1.5e-7;
/// Absolute, for `asin`, `acos` and `atan2`.
pub const CPU_ARC: f64 = 1e-6;
/// Relative, for the hyperbolic functions. `sinh` and `cosh` add the rounding of their exponent.
pub const CPU_HYPERBOLIC: f64 = 2e-6;
/// The error of `pow`'s logarithm, relative to it; above a base of 1, to no less than 1.
pub const CPU_POW_LOG2: f64 = 1.3e-6;
/// What `pow` adds after that, relative. Seven multiplications are within it too.
pub const CPU_POW: f64 = 4.5e-7;

/// WGSL bounds a sine only on [−π, π], and Direct3D this far, in single precision.
const FARTHEST_ANGLE: f64 = 100.0 * PI;

/// Whose arithmetic, in which format.
#[derive(Clone, Copy, Debug)]
pub struct Machine {
    pub target: Target,
    pub precision: Precision,
}

impl Machine {
    /// The machine for a step of this format.
    #[inline]
    pub fn of(target: Target, format: Scalar) -> Self {
        Self { target, precision: format.precision() }
    }

    /// The values that a step with these results may have once it is rounded.
    #[inline]
    pub fn stored(self, exact: Interval) -> Interval {
        let rounded = self.precision.outwards(exact);
        if self.target == Gpu { self.precision.flushed(rounded) } else { rounded }
    }

    #[inline]
    pub fn overflows(self, value: Interval) -> bool {
        value.magnitude() > self.precision.max()
    }

    /// A literal such as 0.4 stands for a number that the format cannot hold, and a compiler may
    /// round it either way. One that it can hold, such as 0.5 or 100, is itself.
    pub fn literal(self, value: f32) -> Interval {
        if meant(value) == f64::from(value) {
            return self.stored(Interval::point(value.into()));
        }
        let ends = Interval::new(value.next_down().into(), value.next_up().into());
        self.stored(ends.clamped(Interval::within(Single.max())))
    }

    /// The results that a primitive may have, before they are rounded, for those of these operands
    /// that it is defined for.
    #[inline]
    pub fn results(self, op: Op, operands @ [a, b, c]: [Interval; 3]) -> Interval {
        let Self { target, precision } = self;
        let gpu = if precision == Single { &GPU_SINGLE } else { &GPU_HALF };
        let ulps = |count: f64| move |x: f64| count * precision.ulp(x);
        let exact = || op.range(operands);
        // The relative error of a GPU's e^x, with the roundings around it.
        let exponential = |x: f64| (gpu.exp2 + 3.0 + 4.0 * x) * precision.epsilon();
        match (op, target) {
            (Op::Div, Gpu) => self.quotient(exact(), b),
            (Op::Sqrt, Gpu) => {
                exact().widen(|x| gpu.inverse_sqrt * x).widen(ulps(GPU_DIVISION_ULPS)).at_least(0.0)
            }
            (Op::InverseSqrt, Gpu) => exact().widen(|x| gpu.inverse_sqrt * x),
            (Op::InverseSqrt, Cpu) => exact().widen(|x| CPU_INVERSE_SQRT * x),
            (Op::Exp2, Cpu) if a.high >= CPU_EXP2_LIMIT => Interval::new(0.0, f64::INFINITY),
            (Op::Exp2, _) => {
                let error = |x: f64| match target {
                    Cpu => CPU_EXP2,
                    Gpu => (gpu.exp2 + 2.0 * x.abs()) * precision.epsilon(),
                };
                let Interval { low, high } = exact();
                let high = high * (1.0 + error(a.high));
                self.underflow(Interval::new(low * (1.0 - error(a.low)).max(0.0), high))
            }
            (Op::Log2 | Op::Log, Gpu) => {
                exact().widen(|x| gpu.logarithm_near_one.max(gpu.logarithm * x))
            }
            (Op::Log2, Cpu) => exact().widen(|x| CPU_LOG2 * x),
            (Op::Log, Cpu) => exact().widen(|x| (CPU_LOG2 + Single.epsilon()) * x),
            // Adding the half turn rounds once, and the way back to radians three times at most.
            (Op::SinOfTurns | Op::CosOfTurns, _) => {
                let moved = op.range([a.widen(|turns| precision.epsilon() * (turns + 3.0)); 3]);
                moved.widen(|_| gpu.wave)
            }
            (Op::Sin | Op::Cos, Gpu) if a.magnitude() > gpu.farthest_angle => Interval::within(1.0),
            (Op::Sin | Op::Cos, Gpu) => exact().widen(|_| gpu.wave),
            (Op::Sin | Op::Cos, Cpu) => exact().widen(|_| CPU_WAVE),
            (Op::Asin | Op::Acos, Gpu) => exact().widen(|x| gpu.arc + ulps(gpu.atan)(x.max(1.0))),
            (Op::Atan2, Gpu) => exact().widen(|x| ulps(gpu.atan)(x) + precision.tiny()),
            // The CPU takes the longer side for no less than the smallest normal number.
            (Op::Atan2, Cpu) if a.abs().low.max(b.abs().low) < precision.tiny() => {
                exact().widen(|_| PI / 4.0 + CPU_ARC)
            }
            (Op::Asin | Op::Acos | Op::Atan2, Cpu) => exact().widen(|_| CPU_ARC),
            (Op::Sinh | Op::Cosh, Cpu) if a.magnitude() * LOG2_E >= CPU_EXP2_LIMIT => {
                Interval::within(f64::INFINITY)
            }
            (Op::Sinh | Op::Cosh, Cpu) => {
                exact().widen(|y| (CPU_HYPERBOLIC + a.magnitude() * Single.epsilon()) * y)
            }
            (Op::Tanh | Op::Asinh | Op::Atanh, Cpu) => exact().widen(|y| CPU_HYPERBOLIC * y),
            (Op::Acosh, Cpu) => exact().widen(|y| CPU_HYPERBOLIC * y.max(1.0)).at_least(0.0),
            // A GPU inherits these from its exponentials, and so keeps no relative error near 0.
            (Op::Sinh | Op::Cosh, Gpu) => {
                exact().widen(|y| exponential((2.0 * y + 2.0).ln()) * (1.0 + y))
            }
            (Op::Tanh, Gpu) => exact().widen(|_| GPU_TANH.max(2.0 * exponential(a.magnitude()))),
            (Op::Asinh | Op::Acosh | Op::Atanh, Gpu) => {
                // Near 1, the root of x² − 1 keeps only half of the digits.
                let is_steep = op == Op::Acosh && a.low < 1.1;
                let inside =
                    if is_steep { precision.epsilon().sqrt() } else { precision.epsilon() };
                exact().widen(|y| 8.0 * inside + gpu.logarithm_near_one.max(gpu.logarithm * y))
            }
            (Op::Pow, _) => self.cpu_pow(a, b),
            (Op::ClampedPow, _) => self.cpu_pow(a, b.at_least(0.0)),
            (Op::LoosePow, _) => self.cpu_pow(a.map(|x| x.min(1.0)), b.at_least(0.0)),
            (Op::GpuPow, _) => self.gpu_pow(a, b),
            (Op::Mix, _) if c.is(0.0) => a,
            (Op::Mix, _) => exact().widen(|_| self.mix_error(a, b, c)),
            (Op::Smoothstep | Op::StrictSmoothstep, _) => self.smoothstep(a, b, c),
            _ => exact(),
        }
    }

    /// A primitive's `results`, and what a GPU's compiler may make of it where the operands are constants.
    ///
    /// A compiler that takes a subnormal f32 for 0 may fold its product with 0 to the subnormal itself,
    /// as NVIDIA's does. Proofs need not allow for that, since such a GPU takes the result for 0 too.
    #[inline]
    pub fn with_folding(self, op: Op, [a, b, t]: [Interval; 3], results: Interval) -> Interval {
        if self.target != Gpu || self.precision != Single || !matches!(op, Op::Mul | Op::Mix) {
            return results;
        }
        let kept = |factor: Interval, other: Interval| {
            let is_kept = factor.magnitude() < Single.tiny() && other.contains(0.0);
            if is_kept { factor.hull(Interval::ZERO) } else { Interval::ZERO }
        };
        let product = |a: Interval, b: Interval| kept(a, b).hull(kept(b, a));
        // A mix is `a * (1 - t) + b * t` or `a + (b - a) * t`.
        let error = match op {
            Op::Mul => product(a, b),
            _ => product(a, t.map(|t| 1.0 - t))
                .plus(product(b, t))
                .hull(product(b.plus(a.negated()), t)),
        };
        if error.is(0.0) {
            return results;
        }
        results.hull(results.plus(error).map(|x| Single.nearest(x)))
    }

    /// The `results` of converting an f32's reciprocal to this format. A compiler may turn a half's product with
    /// that into a division of halves, and so round the divisor first, as NVIDIA's does for OpenGL ES.
    pub fn converted_reciprocal(self, results: Interval) -> Interval {
        if self.target != Gpu || self.precision != Half {
            return results;
        }
        results.widen(|x| (1.0 + GPU_DIVISION_ULPS) * Half.epsilon() * x)
    }

    /// Why a primitive may be undefined for these operands, or overflow on the way to its result.
    #[inline]
    pub fn fault(self, op: Op, operands @ [a, b, c]: [Interval; 3]) -> Option<Fault> {
        match op {
            // The CPU takes a subnormal for 0.
            Op::Log2 | Op::Log | Op::GpuPow => op.fault([self.precision.flushed(a), b, c]),
            _ => op.fault(operands).or(self.overflow_inside(op, operands)),
        }
    }

    /// An overflow on the way to a primitive's result.
    #[inline]
    pub fn overflow_inside(self, op: Op, [a, b, c]: [Interval; 3]) -> Option<Fault> {
        let inner = match op {
            Op::Mix => mix_terms(a, b, c).max(b.plus(a.negated()).magnitude()),
            Op::Smoothstep | Op::StrictSmoothstep => b.hull(c).plus(a.negated()).magnitude(),
            _ => 0.0,
        };
        let overflows = inner > self.precision.max() || op.overflows_inside(a, self.precision);
        overflows.then_some(Fault::Overflow)
    }

    /// Why no accuracy is promised for these operands. A formula keeps clear of that too.
    #[inline]
    pub fn unpromised(self, op: Op, [a, b, _]: [Interval; 3]) -> Option<&'static str> {
        let tiny = self.precision.tiny();
        Some(match op {
            Op::Div if b.abs().low < tiny => "a divisor may be 0",
            Op::Div if b.magnitude() > 1.0 / tiny => {
                "a divisor may exceed the largest normal reciprocal"
            }
            Op::Sqrt if self.target == Gpu && a.low < tiny => {
                "the argument of sqrt may be 0 or less"
            }
            Op::InverseSqrt if a.low < tiny => "the argument of inverse_sqrt may be 0 or less",
            Op::Exp2 if a.high > 127.0 => "exp2 may overflow",
            Op::Log2 if a.low < tiny => "the argument of log2 may be 0 or less",
            // An angle that is computed to be π may be a few roundings more.
            Op::Sin | Op::Cos
                if self.target == Gpu
                    && a.magnitude() > PI * (1.0 + 8.0 * self.precision.epsilon()) =>
            {
                "the argument of tan may be outside [-pi, pi]"
            }
            _ => return None,
        })
    }

    /// A GPU may multiply by the reciprocal, and flush that.
    fn quotient(self, exact: Interval, divisor: Interval) -> Interval {
        let widened = exact.widen(|x| GPU_DIVISION_ULPS * self.precision.ulp(x));
        let signed = keeping_sign(widened, exact);
        if divisor.magnitude() > 1.0 / self.precision.tiny() {
            signed.hull(Interval::ZERO)
        } else {
            signed
        }
    }

    /// A positive result near the smallest normal number may be anything from 0 up.
    fn underflow(self, result: Interval) -> Interval {
        let tiny = self.precision.tiny();
        Interval::new(if result.low < 2.0 * tiny { 0.0 } else { result.low }, result.high.max(tiny))
    }

    /// Covers both `a * (1 - t) + b * t` and `a + (b - a) * t`.
    fn mix_error(self, a: Interval, b: Interval, t: Interval) -> f64 {
        let towards = t.magnitude() * (a.magnitude() + b.magnitude());
        let away = t.map(|t| 1.0 - t).magnitude() * a.magnitude();
        let flush =
            if towards > 0.0 { 2.0 * self.precision.tiny() * t.magnitude().max(1.0) } else { 0.0 };
        2.0 * self.precision.epsilon() * (towards + away) + flush
    }

    /// The roundings before the clamp count as a shift of `x`, and those after it are relative.
    fn smoothstep(self, edge0: Interval, edge1: Interval, x: Interval) -> Interval {
        let epsilon = self.precision.epsilon();
        let shift = 6.0 * epsilon * (edge0.magnitude() + edge1.magnitude()) + self.precision.tiny();
        let shifted = Op::Smoothstep.range([edge0, edge1, x.widen(|_| shift)]);
        if edge1.plus(edge0.negated()).magnitude() > 1.0 / self.precision.tiny() {
            // The width's reciprocal may be flushed.
            Interval::new(0.0, 1.0 + 4.0 * epsilon)
        } else if shifted.is(1.0) {
            shifted
        } else {
            // Just short of the upper edge, the product may round to more than 1.
            shifted.widen(|y| 4.0 * epsilon * y).at_least(0.0)
        }
    }

    /// As `exp2(exponent * log2(base))`, and 0 for a base of 0.
    fn gpu_pow(self, base: Interval, exponent: Interval) -> Interval {
        if base.high <= 0.0 {
            return Interval::ZERO;
        }
        let logarithm = self.stored(self.results(Op::Log2, [base; 3]));
        let power = self.results(Op::Exp2, [self.precision.outwards(logarithm.times(exponent)); 3]);
        if base.low < self.precision.tiny() { power.hull(Interval::ZERO) } else { power }
    }

    fn cpu_pow(self, base: Interval, exponent: Interval) -> Interval {
        let tiny = self.precision.tiny();
        if exponent.is(0.0) || base.is(1.0) {
            return Interval::point(1.0);
        }
        let at_zero = Op::Pow.range([Interval::ZERO, exponent, exponent]);
        if base.high <= 0.0 {
            return at_zero;
        }
        // A subnormal base counts as 0, but on AVX-512 as anything up to twice itself.
        let log = base.map(|x| if x < tiny { 2.0 * tiny } else { x }.log2());
        let floor = if base.high > 1.0 { 1.0 } else { 0.0 };
        let product = log.widen(|log| CPU_POW_LOG2 * log.max(floor)).times(exponent);
        let power = product.map(|x| x.min(MAX_POW_LOG2.into()).exp2()).widen(|x| CPU_POW * x);
        let stops_at_one = base.high <= 1.0 && exponent.low >= 0.0;
        let power = self.underflow(if stops_at_one { power.map(|x| x.min(1.0)) } else { power });
        if base.low < tiny { power.hull(at_zero) } else { power }
    }
}

/// The largest term or partial sum in any way of computing a mix.
pub fn mix_terms(a: Interval, b: Interval, t: Interval) -> f64 {
    let at = |t: f64| {
        let (from, moved, to) = (a.magnitude(), t.abs() * a.magnitude(), t.abs() * b.magnitude());
        (from + moved).max(from + to).max(moved + to)
    };
    at(t.low).max(at(t.high))
}

/// No rounding takes a result to the other side of 0 from `exact`.
#[inline]
pub fn keeping_sign(widened: Interval, exact: Interval) -> Interval {
    let low = if exact.low >= 0.0 { widened.low.max(0.0) } else { widened.low };
    Interval::new(low, if exact.high <= 0.0 { widened.high.min(0.0) } else { widened.high })
}

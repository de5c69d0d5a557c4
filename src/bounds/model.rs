//! What each operation may return: the one table of allowed errors.
//!
//! The GPU's come from the WGSL specification. The CPU's are measured, and `sweep.rs`
//! checks them for every f32.

use super::Target::{self, Cpu, Gpu};
use super::interval::{EPSILON, Interval, TINY, ulp};
use crate::math::internal::MAX_POW_LOG2;
use crate::program::Op;
use core::f64::consts::{FRAC_PI_2, PI};

const GPU_DIVISION_ULPS: f64 = 2.5;
/// Direct3D's relative 2⁻²¹, which covers WGSL's 2 ULP.
const GPU_INVERSE_SQRT: f64 = 4.0 * EPSILON;
/// Absolute, on [0.5, 2]: 2⁻²¹.
const GPU_LOG2_NEAR_ONE: f64 = 4.0 * EPSILON;
const GPU_LOG2_ULPS: f64 = 3.0;
/// Absolute, on [−π, π].
const GPU_SIN: f64 = 1.0 / 2048.0;

/// Relative.
pub(super) const CPU_INVERSE_SQRT: f64 = EPSILON;
/// Relative.
pub(super) const CPU_EXP2: f64 = 2.5e-7;
/// Relative.
pub(super) const CPU_LOG2: f64 = 2.5e-7;
/// Absolute, on [−π, π].
pub(super) const CPU_SIN: f64 = 1.5e-7;
/// The error of `pow`'s logarithm, relative to it; above a base of 1, to no less than 1.
pub(super) const CPU_POW_LOG2: f64 = 1.3e-6;
/// What `pow` adds after that, relative. Seven multiplications are within it too.
pub(super) const CPU_POW: f64 = 4.5e-7;

/// Why an operation has no bound.
pub type Undefined = &'static str;

/// The results that `op` may have, before they are rounded to f32.
pub fn apply(target: Target, op: Op, [a, b, c]: [Interval; 3]) -> Result<Interval, Undefined> {
    let require = |holds: bool, why: Undefined| holds.then_some(()).ok_or(why);
    let mask = |surely: bool, maybe: bool| Interval::new(surely.into(), maybe.into());
    Ok(match op {
        Op::Add => a.plus(b),
        Op::Sub => a.plus(b.map(|x| -x)),
        Op::Mul => product(a, b, false, 0),
        Op::Div => {
            require(b.abs().low >= TINY, "a divisor may be 0")?;
            require(b.magnitude() <= 1.0 / TINY, "a divisor may exceed 2^126")?;
            let ulps = if target == Gpu { GPU_DIVISION_ULPS } else { 0.0 };
            a.corners(b, |a, b| a / b).widen(|x| ulps * ulp(x))
        }
        Op::Neg => a.map(|x| -x),
        Op::Min => a.corners(b, f64::min),
        Op::Max => a.corners(b, f64::max),
        Op::Abs => a.abs(),
        Op::Floor => jump(a.map(f64::floor), a.low.floor() != a.high.floor()),
        Op::Fract if a.low.floor() == a.high.floor() => {
            a.plus(a.map(|x| -x.floor())).map(|x| x.min(1.0))
        }
        Op::Fract => jump(Interval::new(0.0, 1.0), true),
        // A ramp that is crossed within rounding is a jump.
        Op::Saturate => jump(a.map(|x| x.clamp(0.0, 1.0)), a.low <= 0.0 && a.high >= 1.0),
        Op::Sqrt if target == Cpu => {
            require(a.low >= 0.0, "the argument of sqrt may be negative")?;
            a.map(f64::sqrt)
        }
        Op::Sqrt => {
            require(a.low >= TINY, "the argument of sqrt may be 0 or less")?;
            a.map(f64::sqrt).widen(|x| GPU_INVERSE_SQRT * x).widen(|x| GPU_DIVISION_ULPS * ulp(x))
        }
        Op::InverseSqrt => {
            require(a.low >= TINY, "the argument of inverse_sqrt may be 0 or less")?;
            match target {
                Cpu => a.map(|x| x.sqrt().recip()).widen(|x| CPU_INVERSE_SQRT * x),
                Gpu => a.map(|x| x.sqrt().recip()).widen(|x| GPU_INVERSE_SQRT * x),
            }
        }
        Op::Exp2 => {
            require(a.high <= 127.0, "exp2 may overflow")?;
            let error = |x: f64| match target {
                Cpu => CPU_EXP2,
                Gpu => (3.0 + 2.0 * x.abs()) * EPSILON,
            };
            let end = |x: f64, outwards: f64| x.exp2() * (1.0 + outwards * error(x)).max(0.0);
            underflow(Interval::new(end(a.low, -1.0), end(a.high, 1.0)))
        }
        Op::Log2 => {
            require(a.low >= TINY, "the argument of log2 may be 0 or less")?;
            let exact = a.map(f64::log2);
            let log = match target {
                Cpu => exact.widen(|log| CPU_LOG2 * log),
                // Near 1 the error is absolute, and just outside it is no smaller than this.
                Gpu => exact.widen(|log| GPU_LOG2_NEAR_ONE.max(GPU_LOG2_ULPS * ulp(log))),
            };
            jump(log, at_pole(a))
        }
        Op::Sin => {
            let limit = f64::from(PI as f32);
            require(a.magnitude() <= limit, "the argument of sin may be outside [-pi, pi]")?;
            let nearest = |peak: f64| peak.clamp(a.low, a.high).sin();
            let exact = Interval::around([nearest(-FRAC_PI_2), nearest(FRAC_PI_2)]);
            exact.hull(a.map(f64::sin)).widen(|_| if target == Gpu { GPU_SIN } else { CPU_SIN })
        }
        Op::Mix => mix(a, b, c),
        Op::Less => mask(a.high < b.low, a.low < b.high),
        Op::AtMost => mask(a.high <= b.low, a.low <= b.high),
        Op::Greater => mask(a.low > b.high, a.high > b.low),
        Op::AtLeast => mask(a.low >= b.high, a.high >= b.low),
        Op::Equal => mask(a.is(b.low) && b.is(a.low), a.low <= b.high && b.low <= a.high),
        Op::And => a.corners(b, f64::min),
        Op::Or => a.corners(b, f64::max),
        Op::Not => a.map(|x| 1.0 - x),
        Op::Select | Op::Case if a.is(1.0) => b,
        Op::Select | Op::Case if a.is(0.0) => c,
        Op::Select | Op::Case => {
            jump(b.hull(c), b.high < c.low || c.high < b.low || a.on_edge || b.on_edge || c.on_edge)
        }
        Op::Dot | Op::Cross => unreachable!("these are split into products and sums"),
    })
}

fn jump(interval: Interval, on_edge: bool) -> Interval {
    Interval { on_edge, ..interval }
}

/// Whether a logarithm's argument is so near 0 that rounding leaves it uncertain by 1%. A small
/// power of it then rises like a jump.
fn at_pole(argument: Interval) -> bool {
    argument.high > 1.01 * argument.low
}

/// A positive result near the smallest normal f32 may be anything from 0 up.
fn underflow(result: Interval) -> Interval {
    let low = if result.low < 2.0 * TINY { 0.0 } else { result.low };
    Interval::new(low, result.high.max(TINY))
}

/// Covers both `a * (1 - t) + b * t` and `a + (b - a) * t`.
fn mix(a: Interval, b: Interval, t: Interval) -> Interval {
    if t.is(0.0) {
        return a;
    }
    let at = |t: f64| a.corners(b, |a, b| a * (1.0 - t) + b * t);
    let towards = t.magnitude() * (a.magnitude() + b.magnitude());
    let away = t.map(|t| 1.0 - t).magnitude() * a.magnitude();
    let flush = if towards > 0.0 { TINY } else { 0.0 };
    at(t.low).hull(at(t.high)).widen(|_| 2.0 * EPSILON * (towards + away) + flush)
}

/// `a * b`. Where `regrouped` of the two are products themselves, a compiler may group the factors
/// otherwise, and so round to the other side. A result that is exact is exact in every order.
pub fn product(a: Interval, b: Interval, is_square: bool, regrouped: u8) -> Interval {
    let exact = if is_square { a.abs().map(|x| x * x) } else { a.corners(b, |a, b| a * b) };
    if regrouped == 0 || exact.rounded().is(exact.low) {
        return exact;
    }
    exact.widen(|x| f64::from(regrouped) * EPSILON * x)
}

/// A sum whose terms a compiler may add in any order.
pub fn sum(terms: impl Iterator<Item = Interval> + Clone) -> Interval {
    let terms = terms.filter(|term| !term.is(0.0));
    let exact = terms.clone().fold(Interval::ZERO, Interval::plus);
    let extremes = terms.clone().map(|term| term.hull(Interval::ZERO));
    let largest_partial = extremes.fold(Interval::ZERO, Interval::plus).magnitude();
    let spacing = ulp(largest_partial * (1.0 + 4.0 * EPSILON)).max(TINY);
    // Multiples of that spacing, such as small whole numbers, add without rounding.
    let on_grid = |term: Interval| term.is(term.low) && (term.low / spacing).fract() == 0.0;
    let roundings = terms.clone().count().saturating_sub(2);
    if roundings == 0 || terms.clone().all(on_grid) {
        return exact;
    }
    exact.widen(|_| roundings as f64 * spacing)
}

/// The CPU's `pow`.
pub fn cpu_pow(base: Interval, exponent: Interval) -> Interval {
    let exponent = exponent.map(|y| y.max(0.0));
    if exponent.is(0.0) || base.is(1.0) {
        return Interval::new(1.0, 1.0);
    }
    let at_zero = exponent.map(|y| f64::from(y == 0.0));
    if base.high <= 0.0 {
        return jump(at_zero, !at_zero.is(0.0));
    }
    // A subnormal base counts as 0, but on AVX-512 as anything up to twice itself.
    let log = base.map(|x| if x < TINY { 2.0 * TINY } else { x }.log2());
    let floor = if base.high > 1.0 { 1.0 } else { 0.0 };
    let product = log.widen(|log| CPU_POW_LOG2 * log.max(floor)).corners(exponent, |l, y| l * y);
    let power = product.map(|x| x.min(MAX_POW_LOG2.into()).exp2()).widen(|x| CPU_POW * x);
    let power = underflow(if base.high <= 1.0 { power.map(|x| x.min(1.0)) } else { power });
    if base.low < TINY { jump(power.hull(at_zero), true) } else { jump(power, at_pole(base)) }
}

//! Measures the CPU's `pow`, `exp2`, `log2`, `inverse_sqrt` and trigonometry against the errors that the
//! bounds assume, as scalars and at every SIMD level.

use crate::cpu::batch::{self, Level};
use crate::ir::bounds::model::*;
use crate::math::*;
use core::ops::RangeInclusive;
use std::string::ToString;
use std::vec::Vec;
use std::{format, println, thread, vec};

/// An operation, on a slice and on one number.
struct Operation<'a> {
    batch: &'a (dyn Fn(&[f32], &mut [f32]) + Sync),
    scalar: &'a (dyn Fn(&[f32], &mut [f32]) + Sync),
}

macro_rules! operation {
    ($op:ident) => {{
        shader!(
            fn wrapped<R: Real>(x: R) -> R {
                $op(x)
            }
        );
        Operation {
            batch: &|x, out| batch::apply::<wrapped>((x,), out).unwrap(),
            scalar: &|x, out| out.iter_mut().zip(x).for_each(|(out, &x)| *out = $op(x)),
        }
    }};
}

impl Operation<'_> {
    /// Checks its results at a SIMD level, or else as a scalar, and gives the worst printed error.
    fn check(&self, name: &str, level: Option<Level>, inputs: &[f32], model: &[[f64; 3]]) -> f64 {
        let mut results = vec![0.0; inputs.len()];
        match level {
            Some(level) => level.limit(|| (self.batch)(inputs, &mut results)),
            None => (self.scalar)(inputs, &mut results),
        }
        let may_pass_one = name.contains("sin") || name.starts_with('a');
        let mut worst = 0.0;
        for ((x, got), &[exact, allowed, scale]) in inputs.iter().zip(results).zip(model) {
            let error = (f64::from(got) - exact).abs();
            assert!(error <= allowed, "{name} at {x:e} on {level:?}: {got:e}, not {exact:e}");
            assert!(got <= 1.0 || exact > 1.0 || may_pass_one, "{name} at {x:e} exceeds 1");
            if error > worst * scale {
                worst = error / scale;
            }
        }
        worst
    }
}

/// Runs over every `stride`th f32 of a range of one sign, on all cores. `model` gives the exact result, the error
/// allowed, and what the printed error is relative to. Gives the worst printed error.
fn sweep(
    name: &str,
    range: RangeInclusive<f32>,
    stride: usize,
    operation: &Operation<'_>,
    model: impl Fn(f64) -> [f64; 3] + Sync,
) -> f64 {
    let levels: Vec<Option<Level>> =
        [None].into_iter().chain(Level::available().map(Some)).collect();
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let share = |first: usize| -> Vec<f64> {
        let mut worst = vec![0.0_f64; levels.len()];
        let mut bits = (range.start().to_bits()..=range.end().to_bits())
            .skip(first * stride)
            .step_by(threads * stride)
            .peekable();
        while bits.peek().is_some() {
            let inputs: Vec<f32> = bits.by_ref().take(1024).map(f32::from_bits).collect();
            let expected: Vec<[f64; 3]> = inputs.iter().map(|&x| model(x.into())).collect();
            for (&level, worst) in levels.iter().zip(&mut worst) {
                *worst = worst.max(operation.check(name, level, &inputs, &expected));
            }
        }
        worst
    };
    let worst: Vec<f64> = thread::scope(|scope| {
        let running: Vec<_> = (0..threads).map(|first| scope.spawn(move || share(first))).collect();
        let shares = running.into_iter().map(|own| own.join().unwrap());
        shares.reduce(|a, b| a.iter().zip(b).map(|(a, b)| a.max(b)).collect()).unwrap()
    });
    let label = |level: &Option<Level>| level.map_or("scalar".into(), |level| level.to_string());
    let cells =
        levels.iter().zip(&worst).map(|(level, error)| format!("{} {error:.1e}", label(level)));
    println!("{name} on {range:?}: {}", cells.collect::<Vec<_>>().join(", "));
    worst.into_iter().fold(0.0, f64::max)
}

/// The angles of the second quadrant, which take every branch of `atan2` and round the most.
#[inline(always)]
fn behind<R: Real>(y: R) -> R {
    atan2(y, -1.0)
}

#[inline(always)]
fn paired_sin<R: Real>(angle: R) -> R {
    sin_cos(angle).0
}

#[inline(always)]
fn paired_cos<R: Real>(angle: R) -> R {
    sin_cos(angle).1
}

fn elementary(stride: usize) {
    let relative = |exact: f64, error: f64| [exact, error * exact.abs(), exact.abs()];
    let normal = || f32::MIN_POSITIVE..=f32::MAX;
    let (exp2, sin) = (operation!(exp2), operation!(sin));
    for range in [0.0..=127.0, -0.0..=-125.0] {
        sweep("exp2", range, stride, &exp2, |x| relative(x.exp2(), CPU_EXP2));
    }
    sweep("log2", normal(), stride, &operation!(log2), |x| relative(x.log2(), CPU_LOG2));
    sweep("inverse_sqrt", normal(), stride, &operation!(inverse_sqrt), |x| {
        relative(x.sqrt().recip(), CPU_INVERSE_SQRT)
    });
    for range in [0.0..=f32::MAX, -0.0..=-f32::MAX] {
        sweep("sin", range.clone(), stride, &sin, |x| [x.sin(), CPU_WAVE, 1.0]);
        sweep("sin of sin_cos", range.clone(), stride, &operation!(paired_sin), |x| {
            [x.sin(), CPU_WAVE, 1.0]
        });
        sweep("cos of sin_cos", range.clone(), stride, &operation!(paired_cos), |x| {
            [x.cos(), CPU_WAVE, 1.0]
        });
        sweep("cos", range, stride, &operation!(cos), |x| [x.cos(), CPU_WAVE, 1.0]);
    }
    for range in [0.0..=1.0, -0.0..=-1.0] {
        sweep("asin", range.clone(), stride, &operation!(asin), |x| [x.asin(), CPU_ARC, 1.0]);
        sweep("acos", range, stride, &operation!(acos), |x| [x.acos(), CPU_ARC, 1.0]);
    }
    let hyperbolic = |exact: fn(f64) -> f64| move |x: f64| relative(exact(x), CPU_HYPERBOLIC);
    let growing = |exact: fn(f64) -> f64| {
        move |x: f64| relative(exact(x), CPU_HYPERBOLIC + x.abs() * f64::from(f32::EPSILON))
    };
    for sign in [1.0, -1.0] {
        let up_to = |end: f32| sign * f32::MIN_POSITIVE..=sign * end;
        sweep("sinh", up_to(88.0), stride, &operation!(sinh), growing(f64::sinh));
        sweep("cosh", up_to(88.0), stride, &operation!(cosh), growing(f64::cosh));
        sweep("tanh", up_to(f32::MAX), stride, &operation!(tanh), hyperbolic(f64::tanh));
        sweep("asinh", up_to(1e19), stride, &operation!(asinh), hyperbolic(libm::asinh));
        let below_one = up_to(1.0_f32.next_down());
        sweep("atanh", below_one, stride, &operation!(atanh), hyperbolic(libm::atanh));
    }
    sweep("acosh", 1.0..=1e19, stride, &operation!(acosh), |x| {
        let exact = libm::acosh(x);
        [exact, CPU_HYPERBOLIC * exact.max(1.0), exact.max(1.0)]
    });
    sweep("atan2(x, -1)", normal(), stride, &operation!(behind), |x| [x.atan2(-1.0), CPU_ARC, 1.0]);
}

fn powers(stride: usize) {
    for y in [0.01, 1.0 / 2.4, 2.4, 8.0, 48.5, 2048.0_f32] {
        let largest = (119.0 / y).exp2().min(1e12);
        assert!(power(y, f32::MIN_POSITIVE..=1.0, stride) <= 5e-7);
        power(y, 1.0..=largest, stride);
        power(-y, largest.recip()..=1e12, stride);
    }
}

/// Sweeps the bases of one exponent.
fn power(y: f32, bases: RangeInclusive<f32>, stride: usize) -> f64 {
    let operation = Operation {
        batch: &|x, out| batch::pow(x, y, out).unwrap(),
        scalar: &|x, out| out.iter_mut().zip(x).for_each(|(out, &x)| *out = pow(x, y)),
    };
    let model = |x: f64| -> [f64; 3] {
        let (log, y) = (x.log2(), f64::from(y));
        let exact = (y * log).max(-200.0).exp2();
        let slip = y.abs() * CPU_POW_LOG2 * if x > 1.0 { log.max(1.0) } else { -log };
        let tiny = f64::from(f32::MIN_POSITIVE);
        let underflow = if exact < 4.0 * tiny { 4.0 * tiny } else { 0.0 };
        [exact, exact * (slip * core::f64::consts::LN_2 + CPU_POW) + underflow, exact.max(1.0)]
    };
    sweep(&format!("pow(x, {y})"), bases, stride, &operation, model)
}

#[test]
fn sampled_floats_are_within_the_model() {
    elementary(4099);
    powers(4099);
}

#[test]
#[ignore = "takes minutes: see docs/accuracy.md"]
fn every_float_is_within_the_model() {
    elementary(1);
    powers(1);
}

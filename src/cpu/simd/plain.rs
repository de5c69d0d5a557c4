//! The vectors of x86-64 without std: arrays, which the compiler turns into SSE2. The module `x86`
//! cannot serve there, since archmage needs an allocator.

use super::level::Level;
use super::register::{Register, load_lanes, store_lanes};
use super::run::Job;
use crate::math::internal::{Float, Primitives};
use core::array::from_fn;

/// The only level of this build.
#[inline]
pub fn best() -> Level {
    Level::BASELINE
}

/// Does a job at that level.
#[inline(never)]
pub fn dispatch(_level: Level, job: impl Job) {
    job.run::<Plain>(());
}

#[derive(Clone, Copy)]
pub struct Plain([f32; 4]);

/// All ones where it holds, and 0 elsewhere.
type Mask = [u32; 4];

/// Operations that are the same for each lane. A name in `$value` stands for that operand's lane.
macro_rules! each_lane {
    ($($name:ident($($operand:ident),+) = $value:expr;)*) => {$(
        #[inline(always)]
        fn $name($($operand: Self),+) -> Self {
            Self(from_fn(|lane| {
                $(let $operand = $operand.0[lane];)+
                $value
            }))
        }
    )*};
}

macro_rules! comparisons {
    ($($name:ident = $operator:tt;)*) => {$(
        #[inline(always)]
        fn $name(a: Self, b: Self) -> Mask {
            from_fn(|lane| if a.0[lane] $operator b.0[lane] { u32::MAX } else { 0 })
        }
    )*};
}

/// A bit for each lane.
#[inline(always)]
fn bits([a, b, c, d]: Mask) -> u32 {
    a & 1 | b & 2 | c & 4 | d & 8
}

impl Register for Plain {
    type Token = ();
    type Mask = Mask;
    const WIDTH: usize = 4;
    const NATIVE: bool = true;

    each_lane! {
        add(a, b) = a + b;
        sub(a, b) = a - b;
        mul(a, b) = a * b;
        div(a, b) = a / b;
        neg(a) = -a;
        mul_add(a, b, c) = a * b + c;
        min(a, b) = a.op_min(b);
        max(a, b) = a.op_max(b);
        abs(a) = a.op_abs();
        floor(a) = a.op_floor();
        exponent(a) = a.exponent();
        mantissa(a) = a.mantissa();
        remainder(a) = a.remainder();
        scale(a, factor) = a.scale(factor);
    }

    comparisons! {
        less = <;
        at_most = <=;
        equal = ==;
    }

    /// Without std a float's root is a call, which the compiler would leave as it is.
    #[inline(always)]
    fn sqrt(a: Self) -> Self {
        Self(glam::Vec4::from(a.0).sqrt().into())
    }

    #[inline(always)]
    fn inverse_sqrt(a: Self) -> Self {
        Self::div(Self([1.0; 4]), Self::sqrt(a))
    }

    #[inline(always)]
    fn and(a: Mask, b: Mask) -> Mask {
        from_fn(|lane| a[lane] & b[lane])
    }

    #[inline(always)]
    fn or(a: Mask, b: Mask) -> Mask {
        from_fn(|lane| a[lane] | b[lane])
    }

    #[inline(always)]
    fn not(a: Mask) -> Mask {
        from_fn(|lane| !a[lane])
    }

    #[inline(always)]
    fn select(mask: Mask, yes: Self, no: Self) -> Self {
        Self(from_fn(|lane| if mask[lane] != 0 { yes.0[lane] } else { no.0[lane] }))
    }

    #[inline(always)]
    fn any(mask: Mask) -> bool {
        bits(mask) != 0
    }

    #[inline(always)]
    fn token(&self) {}

    #[inline(always)]
    fn splat((): (), value: f32) -> Self {
        Self([value; 4])
    }

    #[inline(always)]
    fn load((): (), from: &[f32]) -> Self {
        Self(*from.first_chunk().expect("a whole vector"))
    }

    #[inline(always)]
    fn load3((): (), from: &[f32]) -> [Self; 3] {
        let from = &from[..12];
        from_fn(|component| Self(from_fn(|lane| from[3 * lane + component])))
    }

    #[inline(always)]
    fn store(self, to: &mut [f32]) {
        to[..4].copy_from_slice(&self.0);
    }

    #[inline(always)]
    fn store3(components: [Self; 3], to: &mut [f32]) {
        to[..12].copy_from_slice(&from_fn::<f32, 12, _>(|at| components[at % 3].0[at / 3]));
    }

    #[inline(always)]
    fn store_where(self, mask: Mask, to: &mut [f32]) -> usize {
        store_lanes(self, bits(mask), to)
    }

    #[inline(always)]
    fn load_where((): (), mask: Mask, from: &[f32]) -> (Self, usize) {
        load_lanes((), bits(mask), from)
    }

    #[inline]
    fn outline<T>((): (), work: impl FnOnce() -> T) -> T {
        work()
    }
}

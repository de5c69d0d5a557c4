//! The vectors of every CPU but x86-64, on fearless_simd.

use super::level::Level;
use super::register::{Register, load_lanes, store_lanes};
use super::run::Job;
use crate::math::internal::{EXPONENT_BITS, MANTISSA_START, ROUNDER};
use fearless_simd::prelude::*;

/// The best level of this CPU.
#[inline]
pub fn best() -> Level {
    Level::BASELINE
}

/// Does a job at the target's one level.
#[inline(never)]
pub fn dispatch(_level: Level, job: impl Job) {
    #[inline(always)]
    fn run<S: Simd>(simd: S, job: impl Job) {
        job.run::<Portable<S>>(simd);
    }

    let baseline = fearless_simd::Level::baseline();
    #[cfg(target_feature = "sse2")]
    run(baseline.as_sse2().expect("the target has SSE2"), job);
    #[cfg(not(target_feature = "sse2"))]
    fearless_simd::dispatch!(baseline, simd => run(simd, job));
}

/// The widest vector of the instruction set `S`.
#[derive(Clone, Copy)]
pub struct Portable<S: Simd>(S::f32s);

impl<S: Simd> Portable<S> {
    /// From three vectors of x y z x y z … to one vector for each component.
    #[inline(always)]
    fn unpack([a, b, c]: [Self; 3]) -> [Self; 3] {
        Self::shuffle(
            [a, b, c],
            #[inline(always)]
            |at| 3 * (at % Self::WIDTH) + at / Self::WIDTH,
        )
    }

    /// The inverse of `unpack`.
    #[inline(always)]
    fn pack(components: [Self; 3]) -> [Self; 3] {
        Self::shuffle(
            components,
            #[inline(always)]
            |at| at % 3 * Self::WIDTH + at / 3,
        )
    }

    /// Three vectors whose lane number `at` is the given ones' lane number `source(at)`.
    #[inline(always)]
    fn shuffle(from: [Self; 3], source: impl Fn(usize) -> usize + Copy) -> [Self; 3] {
        [Self::pick(from, 0, source), Self::pick(from, 1, source), Self::pick(from, 2, source)]
    }

    #[inline(always)]
    fn pick(from: [Self; 3], vector: usize, source: impl Fn(usize) -> usize) -> Self {
        Self(S::f32s::from_fn(
            from[0].token(),
            #[inline(always)]
            |lane| {
                let at = source(vector * Self::WIDTH + lane);
                from[at / Self::WIDTH].0[at % Self::WIDTH]
            },
        ))
    }
}

/// The lane-wise operations that fearless_simd has as they are.
macro_rules! direct {
    ($($name:ident($($argument:ident),*) = $value:expr;)*) => {$(
        #[inline(always)]
        fn $name($(Self($argument): Self),*) -> Self {
            Self($value)
        }
    )*};
}

impl<S: Simd> Register for Portable<S> {
    type Token = S;
    type Mask = S::mask32s;
    const WIDTH: usize = S::f32s::LEN;
    const NATIVE: bool = true;

    direct! {
        add(a, b) = a + b;
        sub(a, b) = a - b;
        mul(a, b) = a * b;
        div(a, b) = a / b;
        neg(a) = -a;
        mul_add(a, b, c) = a.mul_add(b, c);
        min(a, b) = a.min(b);
        max(a, b) = a.max(b);
        abs(a) = a.abs();
        floor(a) = a.floor();
        sqrt(a) = a.sqrt();
    }

    #[inline(always)]
    fn token(&self) -> S {
        self.0.token()
    }

    #[inline(always)]
    fn splat(simd: S, value: f32) -> Self {
        Self(S::f32s::splat(simd, value))
    }

    #[inline(always)]
    fn load(simd: S, from: &[f32]) -> Self {
        Self(S::f32s::from_slice(simd, &from[..Self::WIDTH]))
    }

    #[inline(always)]
    fn load3(simd: S, from: &[f32]) -> [Self; 3] {
        let (b, c) = (&from[Self::WIDTH..], &from[2 * Self::WIDTH..]);
        Self::unpack([Self::load(simd, from), Self::load(simd, b), Self::load(simd, c)])
    }

    #[inline(always)]
    fn store(self, to: &mut [f32]) {
        self.0.store_slice(&mut to[..Self::WIDTH]);
    }

    #[inline(always)]
    fn store3(components: [Self; 3], to: &mut [f32]) {
        let [a, b, c] = Self::pack(components);
        a.store(to);
        b.store(&mut to[Self::WIDTH..]);
        c.store(&mut to[2 * Self::WIDTH..]);
    }

    #[inline(always)]
    fn inverse_sqrt(a: Self) -> Self {
        Self(a.0.sqrt().recip())
    }

    #[inline(always)]
    fn less(a: Self, b: Self) -> S::mask32s {
        a.0.simd_lt(b.0)
    }

    #[inline(always)]
    fn at_most(a: Self, b: Self) -> S::mask32s {
        a.0.simd_le(b.0)
    }

    #[inline(always)]
    fn equal(a: Self, b: Self) -> S::mask32s {
        a.0.simd_eq(b.0)
    }

    #[inline(always)]
    fn and(a: S::mask32s, b: S::mask32s) -> S::mask32s {
        a & b
    }

    #[inline(always)]
    fn or(a: S::mask32s, b: S::mask32s) -> S::mask32s {
        a | b
    }

    #[inline(always)]
    fn not(a: S::mask32s) -> S::mask32s {
        !a
    }

    #[inline(always)]
    fn outline<T>(simd: S, work: impl FnOnce() -> T) -> T {
        simd.vectorize(work)
    }

    #[inline(always)]
    fn any(mask: S::mask32s) -> bool {
        mask.any_true()
    }

    #[inline(always)]
    fn store_where(self, mask: S::mask32s, to: &mut [f32]) -> usize {
        store_lanes(self, mask.to_bitmask() as u32, to)
    }

    #[inline(always)]
    fn load_where(simd: S, mask: S::mask32s, from: &[f32]) -> (Self, usize) {
        load_lanes(simd, mask.to_bitmask() as u32, from)
    }

    #[inline(always)]
    fn select(mask: S::mask32s, yes: Self, no: Self) -> Self {
        Self(mask.select(yes.0, no.0))
    }

    #[inline(always)]
    fn exponent(a: Self) -> Self {
        let bits: S::i32s = a.0.bitcast();
        Self(((bits - MANTISSA_START) >> 23).to_float())
    }

    #[inline(always)]
    fn mantissa(a: Self) -> Self {
        let bits: S::i32s = a.0.bitcast();
        Self((bits - ((bits - MANTISSA_START) & EXPONENT_BITS)).bitcast())
    }

    #[inline(always)]
    fn remainder(a: Self) -> Self {
        Self(a.0 - ((a.0 + ROUNDER) - ROUNDER))
    }

    #[inline(always)]
    fn scale(a: Self, factor: Self) -> Self {
        Self(factor.0 * S::f32s::from_bits((a.0 + ROUNDER).to_bits() << 23))
    }
}

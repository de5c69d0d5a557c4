//! SIMD lanes as a [`Real`], with their two faster ways to `pow`.

use super::register::{MAX_WIDTH, Register};
use crate::math::internal::{
    Flat, Float, MAX_POW_LOG2, Operator, Primitives, Triple, float_clamped_pow, float_exp2,
    float_pow,
};
use crate::math::*;
use core::ops::{Add, Div, Mul, Neg, Sub};

/// One scalar of a formula, for many elements at once.
///
/// What depends only on constants, and on arguments given once for all elements, is *uniform*. It
/// is computed as a scalar, which the optimiser moves out of the loop; it will not move
/// intrinsics. The flag is known at compile time, so only one of the two computations remains.
#[derive(Clone, Copy)]
pub struct Lanes<R> {
    pub register: R,
    uniform: bool,
    /// The value, if it is uniform.
    scalar: f32,
}

/// The result of a comparison, in the same two forms.
#[derive(Clone, Copy)]
pub struct Bools<M> {
    mask: M,
    uniform: bool,
    scalar: bool,
}

impl<R: Register> Lanes<R> {
    #[inline(always)]
    pub fn varying(register: R) -> Self {
        Self { register, uniform: false, scalar: 0.0 }
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn uniform(token: R::Token, scalar: f32) -> Self {
        Self { register: R::splat(token, scalar), uniform: true, scalar }
    }

    /// A result that was computed both ways.
    #[inline(always)]
    fn either(uniform: bool, scalar: f32, register: R) -> Self {
        let register = if uniform { R::splat(register.token(), scalar) } else { register };
        Self { register, uniform, scalar }
    }
}

impl<R: Register> Mask<Lanes<R>> {
    #[inline(always)]
    pub(crate) fn register(self) -> R::Mask {
        self.bits.mask
    }
}

impl_back_end!([R: Register] Lanes<R>);

/// Methods that are the same operation on the register and on the scalar.
macro_rules! forward {
    ($($name:ident($($argument:ident),*) = $op:ident;)*) => {$(
        #[cfg_attr(debug_assertions, inline)]
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn $name(self $(, $argument: Self)*) -> Self {
            Self::either(
                self.uniform $(& $argument.uniform)*,
                self.scalar.$name($($argument.scalar),*),
                R::$op(self.register $(, $argument.register)*),
            )
        }
    )*};
}

macro_rules! comparisons {
    ($($name:ident = $op:ident;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self::Bool {
            Bools {
                mask: R::$op(self.register, other.register),
                uniform: self.uniform & other.uniform,
                scalar: self.scalar.$name(other.scalar),
            }
        }
    )*};
}

macro_rules! logic {
    ($($name:ident($($mask:ident),*) = $op:ident;)*) => {$(
        #[inline(always)]
        fn $name($($mask: Self::Bool),*) -> Self::Bool {
            Bools {
                mask: R::$op($($mask.mask),*),
                uniform: $($mask.uniform)&*,
                scalar: f32::$name($($mask.scalar),*),
            }
        }
    )*};
}

macro_rules! operators {
    ($($Op:ident $op:ident($($argument:ident)?)),*) => {$(
        #[allow(clippy::suspicious_arithmetic_impl, reason = "`&` joins the uniform flags")]
        impl<R: Register> $Op for Lanes<R> {
            type Output = Self;

            forward!($op($($argument)?) = $op;);
        }
    )*};
}

operators!(Add add(other), Sub sub(other), Mul mul(other), Div div(other), Neg neg());

impl<R: Register> Primitives for Lanes<R> {
    type Bool = Bools<R::Mask>;

    const IS_INTERLEAVED: bool = !R::IS_CALLED_WHOLE;

    float_primitives!();

    forward! {
        op_min(other) = min;
        op_max(other) = max;
        op_abs() = abs;
        op_floor() = floor;
        op_sqrt() = sqrt;
        op_inverse_sqrt() = inverse_sqrt;
        op_mul_add(factor, addend) = mul_add;
    }

    comparisons! {
        op_less = less;
        op_at_most = at_most;
        op_equal = equal;
    }

    logic! {
        op_and(a, b) = and;
        op_or(a, b) = or;
        op_not(a) = not;
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn op_constant(self, constant: f32) -> Self {
        Self::uniform(self.register.token(), constant)
    }

    #[inline(always)]
    fn op_pow(self, exponent: Self) -> Self {
        self.op_call(
            #[inline(always)]
            || lanes_pow(self, exponent),
        )
    }

    #[inline(always)]
    fn op_clamped_pow(self, exponent: Self) -> Self {
        self.op_call(
            #[inline(always)]
            || lanes_clamped_pow(self, exponent),
        )
    }

    #[inline(always)]
    fn op_loose_pow(self, exponent: Self) -> Self {
        self.op_call(
            #[inline(always)]
            || lanes_loose_pow(self, exponent),
        )
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn op_select(bools: Self::Bool, yes: Self, no: Self) -> Self {
        Self::either(
            bools.uniform & yes.uniform & no.uniform,
            f32::op_select(bools.scalar, yes.scalar, no.scalar),
            R::select(bools.mask, yes.register, no.register),
        )
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn op_bits<O: Operator>(self, other: Self) -> Self {
        Self::either(
            self.uniform & other.uniform,
            self.scalar.op_bits::<O>(other.scalar),
            R::integer::<O>(self.register, other.register),
        )
    }

    #[inline(always)]
    fn op_compare<O: Operator>(self, other: Self) -> Self::Bool {
        Bools {
            mask: R::compare::<O>(self.register, other.register),
            uniform: self.uniform & other.uniform,
            scalar: self.scalar.op_compare::<O>(other.scalar),
        }
    }

    #[inline(always)]
    fn op_element<T: Value<Scalar = Self>, const N: usize>(array: &[T; N], index: usize) -> T {
        super::arrays::element(array, index)
    }

    #[inline(always)]
    fn op_of_element<
        F: Formula,
        T: Value<Scalar = Self>,
        U: Value<Scalar = Self>,
        const N: usize,
    >(
        array: &[T; N],
        index: impl Value<Scalar = Self>,
    ) -> Option<U> {
        super::arrays::of_element::<R, F, T, U, N>(array, index.first_component())
    }

    #[inline(always)]
    fn op_uniform(self) -> Option<f32> {
        if self.uniform { Some(self.scalar) } else { None }
    }

    #[inline(always)]
    fn op_varying(self) -> Self {
        Self::varying(self.register)
    }

    /// Unoptimised code gives every temporary its own stack slot, so a whole kernel inlined would
    /// need megabytes.
    #[cfg(debug_assertions)]
    #[inline(always)]
    fn op_call<T>(self, body: impl FnOnce() -> T) -> T {
        R::outline(self.register.token(), body)
    }

    #[inline(always)]
    fn op_outlined<T>(self, body: impl FnOnce() -> T) -> T {
        R::outline(self.register.token(), body)
    }

    #[inline(always)]
    fn op_each_vector<F: Formula, const IN: usize, const OUT: usize>(
        arguments: [Self; IN],
    ) -> [Self; OUT] {
        R::call::<F, IN, OUT>(arguments.map(|lanes| lanes.register)).map(Self::varying)
    }

    #[inline(always)]
    fn op_any(bools: Self::Bool) -> bool {
        R::any(bools.mask)
    }

    #[inline(always)]
    fn op_any_above(self, bound: f32) -> bool {
        self.register.any_above(bound)
    }

    #[inline(always)]
    fn op_any_below(self, bound: f32) -> bool {
        self.register.any_below(bound)
    }
}

impl<R: Register> Float for Lanes<R> {
    const IS_FUSED: bool = R::IS_FUSED;

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn each(self, function: fn(f32) -> f32) -> Self {
        #[cold]
        #[inline(never)]
        fn apply(lanes: &mut [f32], function: fn(f32) -> f32) {
            lanes.iter_mut().for_each(|lane| *lane = function(*lane));
        }

        let mut lanes = [0.0; MAX_WIDTH];
        self.register.store(&mut lanes);
        apply(&mut lanes[..R::WIDTH], function);
        Self::varying(R::load(self.register.token(), &lanes))
    }

    forward! {
        exponent() = exponent;
        mantissa() = mantissa;
        remainder() = remainder;
        scale(factor) = scale;
    }
}

/// See [`Register::call`].
#[inline(always)]
pub fn call<R: Register, F: Formula, const IN: usize, const OUT: usize>(
    arguments: [R; IN],
) -> [R; OUT] {
    let mut results = [Lanes::varying(arguments[0]); OUT];
    let arguments = Flat(
        0,
        #[inline(always)]
        |at| Lanes::varying(arguments[at]),
    );
    F::call::<Triple<Lanes<R>>>(arguments, &mut results[..]);
    results.map(|lanes| lanes.register)
}

/// Up to this exponent, multiplying is faster than the general way and as accurate.
const MAX_WHOLE_EXPONENT: f32 = 8.0;

/// 2^f on [0, 1), exact at 0 and below 2 throughout. Relative error 8.3e-8.
const EXP2: [f32; 6] = [1.0, 0.6931513, 0.24016444, 0.055799913, 0.009017029, 0.0018671305];

/// See [`pow()`].
#[inline(always)]
fn lanes_pow<R: Register>(base: Lanes<R>, exponent: Lanes<R>) -> Lanes<R> {
    let uniform = exponent.op_uniform();
    if let Some(n) = uniform
        && (0.0..=MAX_WHOLE_EXPONENT).contains(&n) & (n == n.op_floor())
    {
        return whole_pow(base, n as u8);
    }
    if const { !R::HAS_POW } {
        return float_pow(base, exponent).op_varying();
    }
    let power = avx512_pow(max(base, 0.0), exponent);
    if uniform.is_some() { power } else { select(equal(exponent, 0.0), 1.0, power) }
}

/// `pow(base, max(exponent, 0))`.
#[inline(always)]
fn lanes_clamped_pow<R: Register>(base: Lanes<R>, exponent: Lanes<R>) -> Lanes<R> {
    let uniform = exponent.op_uniform();
    if let Some(n) = uniform
        && (n <= MAX_WHOLE_EXPONENT) & ((n <= 0.0) | (n == n.op_floor()))
    {
        return whole_pow(base, n as u8);
    }
    if const { !R::HAS_POW } {
        return float_clamped_pow(base, exponent).op_varying();
    }
    let power = avx512_pow(base, exponent);
    if uniform.is_some() { power } else { select(greater(exponent, 0.0), power, 1.0) }
}

/// `pow(min(base, 1), max(exponent, 0))`. It has no branch for whole exponents, so that cel's two powers overlap.
#[inline(always)]
fn lanes_loose_pow<R: Register>(base: Lanes<R>, exponent: Lanes<R>) -> Lanes<R> {
    let base = min(base, 1.0);
    if const { !R::HAS_POW } {
        return float_clamped_pow(base, exponent).op_varying();
    }
    select(
        greater(exponent, 0.0),
        avx512_exp2(Lanes::varying(R::pow_log2(base.register)) * exponent),
        1.0,
    )
}

#[inline(always)]
fn whole_pow<R: Register>(base: Lanes<R>, exponent: u8) -> Lanes<R> {
    let token = base.register.token();
    let (one, ceiling) = (R::splat(token, 1.0), R::splat(token, float_exp2(MAX_POW_LOG2)));
    let base = R::max(base.register, R::splat(token, 0.0));
    let square = R::mul(base, base);
    let fourth = R::mul(square, square);
    let power = match exponent {
        0 => one,
        1 => base,
        2 => square,
        3 => R::mul(square, base),
        4 => fourth,
        5 => R::mul(fourth, base),
        6 => R::mul(fourth, square),
        7 => R::mul(fourth, R::mul(square, base)),
        _ => R::mul(fourth, fourth),
    };
    Lanes::varying(R::min(power, ceiling))
}

/// `pow` on AVX-512's own instructions, for an exponent other than 0. A negative base gives 0.
#[inline(always)]
fn avx512_pow<R: Register>(base: Lanes<R>, exponent: Lanes<R>) -> Lanes<R> {
    // x86's `min` passes on a NaN in its second place, and `pow_scale` makes 0 of that.
    avx512_exp2(min(base.lift(MAX_POW_LOG2), Lanes::varying(R::pow_log2(base.register)) * exponent))
}

/// 2^x for an x of at most 127, and 0 for NaN.
#[inline(always)]
fn avx512_exp2<R: Register>(x: Lanes<R>) -> Lanes<R> {
    let f = Lanes::varying(R::pow_fract(x.register));
    let factor = polynomial!(f, EXP2[0 1 2 3 4 5]);
    Lanes::varying(R::pow_scale(x.register, factor.register))
}

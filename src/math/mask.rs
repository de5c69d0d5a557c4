//! Comparisons and selects, which stand in for branches.

use super::{Channels, Choice, Operand, Real};
use core::ops::{BitAnd, BitOr, Not};

/// The result of a comparison, for [`select`]. Combine masks with `&`, `|` and `!`.
///
/// It is no `bool`, since SIMD lanes can disagree and a traced value has no value yet.
#[derive(Clone, Copy)]
pub struct Mask<R: Real> {
    pub(crate) bits: R::Bool,
    /// A value from the same back end, which literal arms of a select are lifted to.
    pub(crate) like: R,
}

impl<R: Real> Mask<R> {
    /// False only if it holds in no lane.
    #[inline(always)]
    pub(crate) fn any(self) -> bool {
        R::op_any(self.bits)
    }
}

impl<R: Real> core::fmt::Debug for Mask<R> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Mask").finish_non_exhaustive()
    }
}

impl<R: Real> BitAnd for Mask<R> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        let bits = R::op_and(self.bits, other.bits);
        Self { bits, ..self }
    }
}

impl<R: Real> BitOr for Mask<R> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        let bits = R::op_or(self.bits, other.bits);
        Self { bits, ..self }
    }
}

impl<R: Real> Not for Mask<R> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        let bits = R::op_not(self.bits);
        Self { bits, ..self }
    }
}

/// `a < b`.
#[inline(always)]
#[must_use]
pub fn less<R: Real>(a: R, b: impl Operand<R>) -> Mask<R> {
    let bits = a.op_less(b.resolve(a));
    Mask { bits, like: a }
}

/// `a > b`.
#[inline(always)]
#[must_use]
pub fn greater<R: Real>(a: R, b: impl Operand<R>) -> Mask<R> {
    let bits = a.op_greater(b.resolve(a));
    Mask { bits, like: a }
}

/// `a <= b`.
#[inline(always)]
#[must_use]
pub fn at_most<R: Real>(a: R, b: impl Operand<R>) -> Mask<R> {
    let bits = a.op_at_most(b.resolve(a));
    Mask { bits, like: a }
}

/// `a >= b`.
#[inline(always)]
#[must_use]
pub fn at_least<R: Real>(a: R, b: impl Operand<R>) -> Mask<R> {
    let bits = a.op_at_least(b.resolve(a));
    Mask { bits, like: a }
}

/// `a == b`.
#[inline(always)]
#[must_use]
pub fn equal<R: Real>(a: R, b: impl Operand<R>) -> Mask<R> {
    let bits = a.op_equal(b.resolve(a));
    Mask { bits, like: a }
}

/// `yes` where the mask holds, else `no`. Both are evaluated, so both must be defined.
///
/// ```
/// use rimlight::math::{greater, select};
///
/// assert_eq!(select(greater(0.7, 0.5), 1.0, 0.2), 1.0);
/// ```
#[inline(always)]
#[must_use]
pub fn select<R: Real, T: Channels<Scalar = R>>(
    mask: Mask<R>,
    yes: impl Choice<R, Output = T>,
    no: impl Choice<R, Output = T>,
) -> T {
    yes.choice(mask.like).zip(
        no.choice(mask.like),
        #[inline(always)]
        |yes, no| R::op_select(mask.bits, yes, no),
    )
}

/// The arm whose number equals `code`, or 0.
///
/// Where the code is the same in every lane only that arm runs, and a shader gets a chain of
/// `if`s. It is a macro because an arm in a closure might not be inlined into the SIMD kernel.
macro_rules! cases {
    ($code:ident { $($number:expr => $arm:expr,)* }) => {{
        let uniform: Option<f32> = $code.op_uniform();
        let mut result = $code.lift(0.0);
        $(if uniform.is_none_or(|code| code == $number) {
            let arm = $arm;
            result = match uniform {
                Some(_) => arm,
                None => $crate::math::internal::Primitives::op_case($crate::math::equal($code, $number).bits, arm, result),
            };
        })*
        result.op_varying()
    }};
}

pub(crate) use cases;

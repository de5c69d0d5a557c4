//! Comparisons and selects, which stand in for branches.

use super::numbers::{Arm, Numbers, Ordered};
use super::{Join, Real, Value};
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

macro_rules! comparisons {
    ($($(#[$doc:meta])* $name:ident = $test:ident;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        #[must_use]
        pub fn $name<A: Join<B, Output = T>, B, T: Ordered>(a: A, b: B) -> Mask<T::Scalar> {
            let [a, b] = a.join(b);
            Mask { bits: T::$test(a, b), like: a.first_component() }
        }
    )*};
}

comparisons! {
    /// `a < b`.
    less = is_less;
    /// `a > b`.
    greater = is_greater;
    /// `a <= b`.
    at_most = is_at_most;
    /// `a >= b`.
    at_least = is_at_least;
    /// `a == b`.
    equal = is_equal;
}

/// `yes` where the mask holds, else `no`. Both are evaluated, so both must be defined.
///
/// ```
/// use rimlight::math::{greater, select};
///
/// assert_eq!(select(greater(0.7, 0.5), 1.0, 0.2), 1.0);
/// ```
#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
#[must_use]
pub fn select<R, A, B, Arms, T>(mask: Mask<R>, yes: A, no: B) -> T
where
    R: Real,
    A: Join<B, Output = Arms>,
    Arms: Arm<R, Output = T>,
    T: Numbers<Scalar = R>,
{
    let [yes, no] = yes.join(no);
    T::selected(mask.bits, yes.beside(mask.like), no.beside(mask.like))
}

/// [`select`] between two matrices, structs, arrays or tuples.
///
/// ```
/// use rimlight::math::{choose, greater};
///
/// assert_eq!(choose(greater(0.7, 0.5), [1.0, 2.0], [3.0, 4.0]), [1.0, 2.0]);
/// ```
#[inline(always)]
#[must_use]
pub fn choose<R: Real, T: Value<Scalar = R>>(mask: Mask<R>, yes: T, no: T) -> T {
    T::build(
        0,
        #[inline(always)]
        |at| R::op_select(mask.bits, yes.component(at), no.component(at)),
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

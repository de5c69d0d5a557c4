//! What the built-ins need that take both floats and integers.

use super::real::Primitives;
use super::{Channels, Constant, Join, Real, Value};

/// Floats or integers, as a scalar or a vector. Sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a shading scalar or vector",
    note = "use `f32`, or a `Vec2`, `Vec4`, `glam::Vec3` or `glam::Vec3A`, by value; for `f64` see `rimlight::reference`"
)]
#[expect(missing_docs, reason = "`min`, `max`, `abs` and `select` document these")]
pub trait Numbers: Value {
    fn least(a: Self, b: Self) -> Self;
    fn greatest(a: Self, b: Self) -> Self;
    fn magnitude(x: Self) -> Self;
    fn selected(mask: <Self::Scalar as Primitives>::Bool, yes: Self, no: Self) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Channels> Numbers for T {
    #[inline(always)]
    fn least(a: T, b: T) -> T {
        a.zip(
            b,
            #[inline(always)]
            |a, b| a.op_min(b),
        )
    }

    #[inline(always)]
    fn greatest(a: T, b: T) -> T {
        a.zip(
            b,
            #[inline(always)]
            |a, b| a.op_max(b),
        )
    }

    #[inline(always)]
    fn magnitude(x: T) -> T {
        x.zip(
            x,
            #[inline(always)]
            |x, _| x.op_abs(),
        )
    }

    #[inline(always)]
    fn selected(mask: <T::Scalar as Primitives>::Bool, yes: T, no: T) -> T {
        yes.zip(
            no,
            #[inline(always)]
            |yes, no| Primitives::op_select(mask, yes, no),
        )
    }
}

/// One float or one integer, on the back end of `R`. Sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a shading scalar",
    note = "compare one component at a time; for `f64` see `rimlight::reference`"
)]
#[expect(missing_docs, reason = "the comparisons document these")]
pub trait Ordered: Value {
    fn is_less(a: Self, b: Self) -> <Self::Scalar as Primitives>::Bool;
    fn is_at_most(a: Self, b: Self) -> <Self::Scalar as Primitives>::Bool;
    fn is_greater(a: Self, b: Self) -> <Self::Scalar as Primitives>::Bool;
    fn is_at_least(a: Self, b: Self) -> <Self::Scalar as Primitives>::Bool;
    fn is_equal(a: Self, b: Self) -> <Self::Scalar as Primitives>::Bool;
}

macro_rules! comparisons {
    ($($name:ident = $op:ident;)*) => {$(
        #[inline(always)]
        fn $name(a: R, b: R) -> R::Bool {
            a.$op(b)
        }
    )*};
}

#[diagnostic::do_not_recommend]
impl<R: Real> Ordered for R {
    comparisons! {
        is_less = op_less;
        is_at_most = op_at_most;
        is_greater = op_greater;
        is_at_least = op_at_least;
        is_equal = op_equal;
    }
}

/// An arm of a select whose mask is on the back end of `R`. Sealed.
pub trait Arm<R> {
    /// Its type on that back end.
    type Output;
    /// It, lifted if it is a literal.
    fn beside(self, like: R) -> Self::Output;
}

impl<R: Real, T: Join<R> + Float> Arm<R> for T {
    type Output = T::Output;

    #[inline(always)]
    fn beside(self, like: R) -> T::Output {
        let [arm, _] = self.join(like);
        arm
    }
}

/// An operand that is no integer.
pub trait Float {}

impl<T: Channels> Float for T {}
impl Float for Constant {}

//! What makes the compiler name the way out of a common mistake inside
//! [`shader!`](super::shader). None of it is ever run.

use super::Channels;
use core::ops::AddAssign;

/// A bound that nothing meets, so that a call of one of the [`Methods`] fails with this advice.
#[diagnostic::on_unimplemented(
    message = "a shading value has none of `f32`'s or glam's methods",
    label = "not a method here",
    note = "write the free function of `rimlight::math`, as in a shader: `dot(a, b)`, `normalize(v)`, \
            `max(x, 0.0)`, `pow(x, y)`, `mix(a, b, t)`, `log(x)`"
)]
pub trait HasMethods {}

macro_rules! methods {
    ($($name:ident($($Argument:ident)*))*) => {
        /// The methods that people reach for. They take `&mut self`, so that any real method of
        /// the same name is found first.
        #[expect(missing_docs, reason = "they cannot be called")]
        pub trait Methods: Channels {$(
            fn $name<$($Argument),*>(&mut self $(, _: $Argument)*) -> Self
            where
                Self: HasMethods,
            {
                *self
            }
        )*}
    };
}

methods! {
    abs() floor() ceil() round() fract() signum() sqrt() recip() exp() exp2() ln() log2() sin() cos()
    tan() asin() acos() saturate() length() normalize() min(A) max(A) powf(A) powi(A) atan2(A) dot(A)
    cross(A) distance(A) reflect(A) clamp(A B) lerp(A B) mul_add(A B)
}

impl<T: Channels> Methods for T {}

/// A variable that can take this value in with `+=` and its like.
#[diagnostic::on_unimplemented(
    message = "a `{Value}` cannot be accumulated in a `{Self}`",
    note = "start from a value of the right type, not a literal: `let mut sum = x.lift(0.0);` for a \
            scalar, and `let mut sum = v * 0.0;` for a vector"
)]
pub trait Accumulates<Value> {}

#[diagnostic::do_not_recommend]
impl<T: AddAssign<Value>, Value> Accumulates<Value> for T {}

/// Returns `value`. The call is there so that a `+=` of the wrong type gets `Accumulates`' advice.
#[inline(always)]
pub fn accumulated<T: Accumulates<Value>, Value>(_variable: &T, value: Value) -> Value {
    value
}

//! Numbers that keep their name and their reason in a printed shader.

use super::real::Primitives;
use super::value::{Decompose, Sink, Type};
use super::{Channels, Operand, Value};
use core::ops::{Add, Div, Mul, Sub};

/// A number with a name and a reason, such as the floor that guards a division.
///
/// Declare it inside [`shader!`](super::shader), and use it wherever a literal may stand. A printed
/// shader gets it as a constant with its comment.
///
/// ```
/// use rimlight::math::*;
///
/// shader!(
///     /// Closer than this, a lamp gets no brighter.
///     const NEAREST: Constant = 0.01;
///
///     fn falloff<R: Real>(distance: R) -> R {
///         1.0 / max(distance, NEAREST)
///     }
/// );
///
/// assert_eq!(falloff(0.0), 1.0 / NEAREST.get());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Constant {
    pub(crate) name: &'static str,
    pub(crate) doc: &'static str,
    value: f32,
}

impl Constant {
    #[doc(hidden)]
    pub const fn declare(name: &'static str, doc: &'static str, value: f32) -> Self {
        Self { name, doc, value }
    }

    /// Its value.
    #[inline(always)]
    #[must_use]
    pub const fn get(self) -> f32 {
        self.value
    }
}

impl Value for Constant {
    type Scalar = f32;
}

impl Decompose<f32> for Constant {
    const TYPE: Type = Type::Scalar;
    type Plain = f32;

    fn build(first: usize, component: impl Fn(usize) -> f32 + Copy) -> Self {
        Self::declare("", "", component(first))
    }

    #[inline(always)]
    fn visit(self, first: usize, sink: &mut impl Sink<f32>) {
        sink.put(first, self.value);
    }

    #[inline(always)]
    fn first_component(self) -> f32 {
        self.value
    }
}

impl<T: Channels> Operand<T> for Constant {
    #[inline(always)]
    fn resolve(self, like: T) -> T {
        like.filled(like.first_component().op_named(self))
    }
}

macro_rules! on_the_left {
    ($($Op:ident $op:ident),*) => {$(
        impl<T: Channels> $Op<T> for Constant {
            type Output = T;

            #[inline(always)]
            fn $op(self, other: T) -> T {
                $Op::<T>::$op(self.resolve(other), other)
            }
        }
    )*};
}

on_the_left!(Add add, Sub sub, Mul mul, Div div);

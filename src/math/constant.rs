//! Numbers that keep their name and their reason in a printed shader.

use super::formula::Event;
use super::real::Primitives;
use super::shape::Shape;
use super::value::{Decompose, Sink};
use super::{Channels, Operand, Value};
use core::ops::{Add, Div, Mul, Sub};

/// A number with a name and a reason, such as the floor that guards a division.
///
/// Declare it inside [`shader!`](super::shader), and use it wherever a literal may stand. A printed
/// shader gets it as a constant with its comment. Any other value, such as a `Constant<[f32; 4]>`, is
/// read through [`Value::lift_value`].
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
pub struct Constant<T = f32> {
    name: &'static str,
    doc: &'static str,
    value: T,
}

impl<T: Copy> Constant<T> {
    #[doc(hidden)]
    pub const fn declare(name: &'static str, doc: &'static str, value: T) -> Self {
        Self { name, doc, value }
    }

    /// Its value.
    #[inline(always)]
    #[must_use]
    pub const fn get(self) -> T {
        self.value
    }
}

impl<T: Value<Scalar = f32>> Value for Constant<T> {
    type Scalar = f32;
}

impl<T: Value<Scalar = f32>> Decompose<f32> for Constant<T> {
    const SHAPE: Shape = T::SHAPE;
    type Plain = T::Plain;

    fn build(first: usize, component: impl Fn(usize) -> f32 + Copy) -> Self {
        Self::declare("", "", T::build(first, component))
    }

    #[inline(always)]
    fn visit(self, first: usize, sink: &mut impl Sink<f32>) {
        self.value.visit(first, sink);
    }

    #[inline(always)]
    fn first_component(self) -> f32 {
        self.value.first_component()
    }

    #[inline(always)]
    fn component(self, index: usize) -> f32 {
        self.value.component(index)
    }

    #[inline(always)]
    fn as_constant(self) -> Event {
        Event::Constant(self.name, self.doc)
    }
}

impl<T: Channels> Operand<T> for Constant {
    #[inline(always)]
    fn resolve(self, like: T) -> T {
        like.filled(Primitives::op_observe(self.as_constant(), like.lift(self.value)))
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

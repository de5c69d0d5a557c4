//! What a formula can take or return, seen as a flat run of scalars.

use super::convert::{SameShape, lifted};
use super::formula::Event;
use super::integer::{Int, Uint};
use super::real::Primitives;
use super::shape::{Number, Shape};
use super::{Mask, Real, equal};

/// A scalar, a vector, a matrix, a struct from [`shader!`](super::shader), an array of values, or a
/// tuple of up to four. Sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a shading value",
    note = "use `f32`, `glam::Vec3` or `glam::Vec3A`, by value; for `f64` see `rimlight::reference`",
    note = "an integer is an `Int` or a `Uint` of `rimlight::math`",
    note = "declare a struct of your own inside `rimlight::shader!( … )`"
)]
pub trait Value: Decompose<Self::Scalar> {
    /// The type of one component: `f32`, unless the formula is running as SIMD or being traced.
    type Scalar: Real;

    /// A constant on the same back end as `self`, for where no other operand says which that is.
    ///
    /// ```
    /// use rimlight::math::*;
    ///
    /// fn grey<V: Vector>(color: V) -> V {
    ///     V::splat(color.lift(0.5))
    /// }
    /// # assert_eq!(grey(rimlight::glam::Vec3::Z).x, 0.5);
    /// ```
    #[inline(always)]
    fn lift(self, constant: f32) -> Self::Scalar {
        self.first_component().op_constant(constant)
    }

    /// A signed integer on the same back end as `self`.
    #[inline(always)]
    fn lift_int(self, constant: i32) -> Int<Self::Scalar> {
        Int::lifted([constant], self.first_component())
    }

    /// An unsigned integer on the same back end as `self`.
    #[inline(always)]
    fn lift_uint(self, constant: u32) -> Uint<Self::Scalar> {
        Uint::lifted([constant], self.first_component())
    }

    /// A mask on the same back end as `self`, which holds everywhere or nowhere.
    #[inline(always)]
    fn lift_mask(self, holds: bool) -> Mask<Self::Scalar> {
        equal(self.lift(holds.into()), 1.0)
    }

    /// Any constant on the same back end as `self`: a glam vector or matrix, a struct, an array, or a
    /// [`Constant`](super::Constant) of one, whose name a shader keeps.
    ///
    /// ```
    /// use rimlight::{glam::{Mat3, Vec3}, math::*};
    ///
    /// const SWAP: Mat3 = Mat3::from_cols(Vec3::Y, Vec3::X, Vec3::Z);
    ///
    /// fn swapped<V: Vector>(color: V) -> V {
    ///     let swap: V::Mat3 = color.lift_value(SWAP);
    ///     swap * color
    /// }
    /// assert_eq!(swapped(Vec3::X), Vec3::Y);
    /// ```
    #[inline(always)]
    fn lift_value<T: Value<Scalar = Self::Scalar>>(self, constant: impl SameShape<T>) -> T {
        Primitives::op_observe(constant.as_constant(), lifted(constant, self.first_component()))
    }
}

/// How a value comes apart into scalars of type `R`, and goes back together.
pub trait Decompose<R: Copy>: Copy {
    /// How its components are arranged.
    const SHAPE: Shape;
    /// The number of scalars.
    const LEN: usize = Self::SHAPE.scalars();
    /// The same shape in `f32` and `glam::Vec3`.
    type Plain;

    /// Assembles a value from the components numbered `first` onwards.
    fn build(first: usize, component: impl Fn(usize) -> R + Copy) -> Self;

    /// Hands over each component, numbered `first` onwards.
    fn visit(self, first: usize, sink: &mut impl Sink<R>);

    /// Component 0.
    fn first_component(self) -> R;

    /// How the tracer is to record it, once it is lifted.
    #[inline(always)]
    fn as_constant(self) -> Event {
        Event::Literal
    }

    /// The elements' components as one run of floats, if they lie in memory like that.
    #[inline(always)]
    fn as_floats(_elements: &[Self]) -> Option<&[R]> {
        None
    }

    /// The same, to write to.
    #[inline(always)]
    fn as_floats_mut(_elements: &mut [Self]) -> Option<&mut [R]> {
        None
    }

    /// One component. With a constant index this compiles to a field access.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn component(self, index: usize) -> R {
        let found = self.first_component();
        let mut pick = Pick { index, found };
        self.visit(0, &mut pick);
        pick.found
    }
}

/// The value with no part known to be uniform: see [`Primitives::op_varying`].
#[inline(always)]
pub fn varying<T: Value>(value: T) -> T {
    T::build(
        0,
        #[inline(always)]
        |index| value.component(index).op_varying(),
    )
}

/// Whether two values have the same integers, and floats that pass `test`.
pub fn agree<T: Value<Scalar = f32>>(a: T, b: T, test: impl Fn(&f32, &f32) -> bool) -> bool {
    (0..T::LEN).all(|index| {
        match (T::SHAPE.number(index), a.component(index), b.component(index)) {
            (Number::Float, a, b) => test(&a, &b),
            (_, a, b) => a.to_bits() == b.to_bits(),
        }
    })
}

/// Takes the components of a value.
pub trait Sink<R> {
    /// Takes one component.
    fn put(&mut self, index: usize, component: R);
}

impl<R> Sink<R> for &mut [R] {
    #[inline(always)]
    fn put(&mut self, index: usize, component: R) {
        self[index] = component;
    }
}

struct Pick<R> {
    index: usize,
    found: R,
}

impl<R> Sink<R> for Pick<R> {
    #[inline(always)]
    fn put(&mut self, index: usize, component: R) {
        if index == self.index {
            self.found = component;
        }
    }
}

//! What a batch's slices hold.

use crate::math::Value;
use crate::math::internal::Decompose;
use glam::{Vec2, Vec3, Vec4};

/// A shading value in `f32`, or an array that stands for a vector.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an element of a batch",
    note = "use `f32`, glam's vectors, `[f32; 2]` to `[f32; 4]`, or a struct from `rimlight::shader!`"
)]
pub trait Element: Copy {
    /// Its shape, in `f32` and glam's vectors.
    type Plain;
    /// The number of floats in it.
    const FLOATS: usize;

    /// The float of this number.
    fn float(self, index: usize) -> f32;

    /// Copies its floats.
    fn write(self, to: &mut [f32]);

    /// The element with one float replaced.
    fn with_float(self, index: usize, float: f32) -> Self;

    /// The elements as one run of floats, if they lie in memory like that.
    fn flat(elements: &[Self]) -> Option<&[f32]>;

    /// The same, to write to.
    fn flat_mut(elements: &mut [Self]) -> Option<&mut [f32]>;
}

impl<E: Value<Scalar = f32>> Element for E {
    type Plain = <E as Decompose<f32>>::Plain;
    const FLOATS: usize = E::LEN;

    #[inline(always)]
    fn float(self, index: usize) -> f32 {
        self.component(index)
    }

    #[inline(always)]
    fn write(self, mut to: &mut [f32]) {
        self.visit(0, &mut to);
    }

    #[inline(always)]
    fn with_float(self, index: usize, float: f32) -> Self {
        Self::build(0, |at| if at == index { float } else { self.component(at) })
    }

    #[inline(always)]
    fn flat(elements: &[Self]) -> Option<&[f32]> {
        E::as_floats(elements)
    }

    #[inline(always)]
    fn flat_mut(elements: &mut [Self]) -> Option<&mut [f32]> {
        E::as_floats_mut(elements)
    }
}

macro_rules! arrays {
    ($($len:literal $Vector:ident),*) => {$(
        impl Element for [f32; $len] {
            type Plain = $Vector;
            const FLOATS: usize = $len;

            #[inline(always)]
            fn float(self, index: usize) -> f32 {
                self[index]
            }

            #[inline(always)]
            fn write(self, to: &mut [f32]) {
                to.copy_from_slice(&self);
            }

            #[inline(always)]
            fn with_float(mut self, index: usize, float: f32) -> Self {
                self[index] = float;
                self
            }

            #[inline(always)]
            fn flat(elements: &[Self]) -> Option<&[f32]> {
                Some(elements.as_flattened())
            }

            #[inline(always)]
            fn flat_mut(elements: &mut [Self]) -> Option<&mut [f32]> {
                Some(elements.as_flattened_mut())
            }
        }
    )*};
}

arrays!(2 Vec2, 3 Vec3, 4 Vec4);

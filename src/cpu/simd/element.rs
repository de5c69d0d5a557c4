//! What a batch's slices hold.

use crate::math::internal::Decompose;
use crate::math::{Integer, Value};

/// A shading value in `f32`, or plain integers. An integer counts as a float that has its bits.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an element of a batch",
    note = "use `f32`, `u32`, `i32`, glam's vectors and matrices, a struct from `rimlight::shader!`, or an array"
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
        crate::math::convert::float(&self, index)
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

macro_rules! integers {
    ($($Element:ty: $W:ident $len:literal),*) => {$(
        impl Element for $Element {
            type Plain = Integer<$W, f32, $len>;
            const FLOATS: usize = $len;

            #[inline(always)]
            fn float(self, index: usize) -> f32 {
                Self::Plain::from(self).float(index)
            }

            #[inline(always)]
            fn write(self, to: &mut [f32]) {
                Self::Plain::from(self).write(to);
            }

            #[inline(always)]
            fn with_float(self, index: usize, float: f32) -> Self {
                Self::Plain::from(self).with_float(index, float).into()
            }

            #[inline(always)]
            fn flat(elements: &[Self]) -> Option<&[f32]> {
                Some(bytemuck::cast_slice(elements))
            }

            #[inline(always)]
            fn flat_mut(elements: &mut [Self]) -> Option<&mut [f32]> {
                Some(bytemuck::cast_slice_mut(elements))
            }
        }
    )*};
    ($glam:ident) => {
        integers!($glam::IVec2: i32 2, $glam::IVec3: i32 3, $glam::IVec4: i32 4);
        integers!($glam::UVec2: u32 2, $glam::UVec3: u32 3, $glam::UVec4: u32 4);
    };
}

integers!(i32: i32 1, u32: u32 1);
integers!(glam);
#[cfg(feature = "glam-033")]
integers!(glam_033);
#[cfg(feature = "glam-032")]
integers!(glam_032);

/// The shape of an element that can be read as a `T`: that of `T`, or an array for a vector.
pub trait StandsFor<T> {}

impl<T> StandsFor<T> for T {}
impl StandsFor<glam::Vec2> for [f32; 2] {}
impl StandsFor<glam::Vec3> for [f32; 3] {}
impl StandsFor<glam::Vec4> for [f32; 4] {}

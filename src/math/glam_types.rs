//! glam's vectors and matrices as shading values, for each supported version of glam.

use super::integer::Integer;
use super::shape::Shape;
use super::struct_macros::Blank;
use super::swizzle::{Swizzles2, Swizzles4, impl_picks};
use super::value::{Decompose, Sink};
use super::{AnyMatrix, Matrix, Narrow, Value, Widen, impl_vector};

macro_rules! impl_glam {
    ($glam:ident) => {
        impl_vector!(Vector2[] for $glam::Vec2, scalar f32, plain glam::Vec2,
            components [2: x 0 y 1], siblings { Vec3 = $glam::Vec3, Mat2 = $glam::Mat2 });
        impl_glam!(@three $glam::Vec3, layout {
            #[cfg(feature = "simd")]
            #[inline(always)]
            fn as_floats(elements: &[Self]) -> Option<&[f32]> {
                Some(bytemuck::cast_slice(elements))
            }

            #[cfg(feature = "simd")]
            #[inline(always)]
            fn as_floats_mut(elements: &mut [Self]) -> Option<&mut [f32]> {
                Some(bytemuck::cast_slice_mut(elements))
            }
        });
        impl_glam!(@three $glam::Vec3A);
        impl_vector!(Vector4[] for $glam::Vec4, scalar f32, plain glam::Vec4,
            components [4: x 0 y 1 z 2 w 3], siblings { Vec3 = $glam::Vec3, Mat4 = $glam::Mat4 });

        // The other vectors lead back to a `Vec3A` too.
        impl Widen<$glam::Vec3A> for $glam::Vec2 {}
        impl Narrow<$glam::Vec3A> for $glam::Vec4 {}
        impl_picks!([] Swizzles2<$glam::Vec2, $glam::Vec3A, $glam::Vec4> for $glam::Vec2);
        impl_picks!([] Swizzles4<$glam::Vec2, $glam::Vec3A, $glam::Vec4> for $glam::Vec4);

        impl_glam!(@matrix $glam::Mat2 2: Vec2);
        impl_glam!(@matrix $glam::Mat3 3: Vec3 Vec3A);
        impl_glam!(@matrix $glam::Mat4 4: Vec4);
        impl_glam!(@integers $glam i32: IVec2 2 IVec3 3 IVec4 4);
        impl_glam!(@integers $glam u32: UVec2 2 UVec3 3 UVec4 4);
    };
    (@three $glam:ident::$Vector:ident $($layout:tt)*) => {
        impl_vector!(Vector[] for $glam::$Vector, scalar f32, plain glam::Vec3,
            components [3: x 0 y 1 z 2],
            siblings {
                Vec2 = $glam::Vec2, Vec4 = $glam::Vec4,
                Mat2 = $glam::Mat2, Mat3 = $glam::Mat3, Mat4 = $glam::Mat4
            } $($layout)*);
    };
    (@matrix $glam:ident::$Matrix:ident $len:literal: $($Column:ident)+) => {
        impl AnyMatrix for $glam::$Matrix {}
        $(impl Matrix<$glam::$Column, $len> for $glam::$Matrix {})+

        impl Value for $glam::$Matrix {
            type Scalar = f32;
        }

        impl Decompose<f32> for $glam::$Matrix {
            const SHAPE: Shape = Shape::Matrix($len);
            type Plain = glam::$Matrix;

            #[inline(always)]
            fn build(first: usize, component: impl Fn(usize) -> f32 + Copy) -> Self {
                Self::from_cols_array(&Decompose::build(first, component))
            }

            #[inline(always)]
            fn visit(self, first: usize, sink: &mut impl Sink<f32>) {
                self.to_cols_array().visit(first, sink);
            }

            #[inline(always)]
            fn first_component(self) -> f32 {
                self.x_axis.x
            }

            #[inline(always)]
            fn component(self, index: usize) -> f32 {
                self.to_cols_array()[index]
            }
        }
    };
    (@integers $glam:ident $W:ident: $($Vector:ident $len:literal)+) => {$(
        impl From<$glam::$Vector> for Integer<$W, f32, $len> {
            #[inline]
            fn from(vector: $glam::$Vector) -> Self {
                Self::from_array(vector.to_array())
            }
        }

        impl From<Integer<$W, f32, $len>> for $glam::$Vector {
            #[inline]
            fn from(integers: Integer<$W, f32, $len>) -> Self {
                Self::from_array(integers.words())
            }
        }
    )+};
}

impl_glam!(glam);
#[cfg(feature = "glam-033")]
impl_glam!(glam_033);
#[cfg(feature = "glam-032")]
impl_glam!(glam_032);

macro_rules! zeros {
    ($($Type:ident)*) => {$(
        impl Blank for glam::$Type {
            const BLANK: Self = Self::ZERO;
        }
    )*};
}

zeros!(Vec2 Vec3 Vec4 Mat2 Mat3 Mat4);

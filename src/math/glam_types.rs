//! glam's vectors as [`Vector`]s, for each supported version of glam.

use super::value::{Layout, Sink, Type};
use super::vector::{impl_layout, impl_vector};
use super::{Channels, Value, Vector, impl_operand};

macro_rules! impl_glam {
    ($glam:ident) => {
        impl_layout!([] $glam::Vec2, f32, glam::Vec2, 2: 0 1);
        impl_vector!([] $glam::Vec3, f32, $glam::Vec2, {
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
        impl_vector!([] $glam::Vec3A, f32, $glam::Vec2, {});
    };
}

impl_glam!(glam);
#[cfg(feature = "glam-033")]
impl_glam!(glam_033);
#[cfg(feature = "glam-032")]
impl_glam!(glam_032);

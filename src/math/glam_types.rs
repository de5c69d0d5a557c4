//! glam's vectors as shading vectors, for each supported version of glam.

use super::impl_vector;

macro_rules! impl_glam {
    ($glam:ident) => {
        impl_vector!(Vector2[] for $glam::Vec2, scalar f32, plain glam::Vec2,
            components [2: x 0 y 1], siblings { Vec3 = $glam::Vec3 });
        impl_vector!(Vector[] for $glam::Vec3, scalar f32, plain glam::Vec3,
            components [3: x 0 y 1 z 2], siblings { Vec2 = $glam::Vec2, Vec4 = $glam::Vec4 },
            layout {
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
        impl_vector!(Vector[] for $glam::Vec3A, scalar f32, plain glam::Vec3,
            components [3: x 0 y 1 z 2], siblings { Vec2 = $glam::Vec2, Vec4 = $glam::Vec4 });
        impl_vector!(Vector4[] for $glam::Vec4, scalar f32, plain glam::Vec4,
            components [4: x 0 y 1 z 2 w 3], siblings { Vec3 = $glam::Vec3 });
    };
}

impl_glam!(glam);
#[cfg(feature = "glam-033")]
impl_glam!(glam_033);
#[cfg(feature = "glam-032")]
impl_glam!(glam_032);

//! Outlines drawn as an inverted hull: the mesh once more, swollen, with its front faces culled.

use super::geometry::bounded_unit;
use crate::math::*;

shader!(
    /// The floor under a projection's scale, which is 0 for a field of view of 180 degrees.
    const MIN_PROJECTION_SCALE: Constant = 1e-6;

    /// How far to move a vertex for an outline `width` units wide, which thins with distance:
    /// width * safe_normalize(normal).
    ///
    /// This is MToon's "worldCoordinates" mode, whose width is in metres. Take the normal in world
    /// or view space, so that the model's scale does not count, and add the result to the position
    /// there. Draw the moved mesh with its front faces culled. A negative width counts as 0.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, hull_offset_world};
    /// assert_eq!(hull_offset_world(Vec3::Y * 4.0, 0.01), Vec3::Y * 0.01);
    /// ```
    pub fn hull_offset_world<V: Vector>(normal: V, width: V::Scalar) -> V {
        max(width, 0.0) * bounded_unit(normal)
    }

    /// How far to move a vertex for an outline that is as wide on the screen at every distance:
    /// `hull_offset_world` times depth / projection_scale.
    ///
    /// This is MToon's "screenCoordinates" mode as three-vrm 3.5 has it, in which the width is a
    /// share of half the screen's height. The specification's is a share of the whole height: for
    /// that, pass twice `outlineWidthFactor`. For p pixels pass 2 p / the height in pixels.
    ///
    /// `depth` is the distance in front of the camera along its axis, which is the clip-space w,
    /// and counts as 0 behind it. `projection_scale` is the projection matrix's y scale,
    /// 1 / tan(half the vertical field of view); take its magnitude if it flips y. Under an
    /// orthographic camera the depth is 1, as w is, and the scale 2 / the height of the view.
    ///
    /// ```
    /// # use rimlight::{glam::Vec3, hull_offset_screen};
    /// assert_eq!(hull_offset_screen(Vec3::X, 0.01, 8.0, 2.0), Vec3::X * 0.04);
    /// ```
    pub fn hull_offset_screen<V: Vector>(
        normal: V,
        width: V::Scalar,
        depth: V::Scalar,
        projection_scale: V::Scalar,
    ) -> V {
        let half_height = max(depth, 0.0) / max(projection_scale, MIN_PROJECTION_SCALE);
        hull_offset_world(normal, width) * half_height
    }
);

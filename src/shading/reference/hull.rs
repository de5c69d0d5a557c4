//! How far a vertex moves to draw an outline as an inverted hull.

use glam::DVec3;

use super::geometry::safe_normalize;
use super::math::non_negative;

/// Keeps the offset finite for a degenerate projection.
const MIN_PROJECTION_SCALE: f64 = 1e-6;

/// MToon's outline in world coordinates: `width` along a normal of any length.
#[must_use]
#[inline]
pub fn hull_offset_world(normal: DVec3, width: f64) -> DVec3 {
    non_negative(width) * safe_normalize(normal)
}

/// The outline of three-vrm in screen coordinates: a `width` of 1 is half the screen's height.
///
/// `depth` is the distance in front of the camera, and `projection_scale` is element `[1][1]` of
/// the projection matrix.
#[must_use]
#[inline]
pub fn hull_offset_screen(normal: DVec3, width: f64, depth: f64, projection_scale: f64) -> DVec3 {
    let half_screen_height = non_negative(depth) / projection_scale.max(MIN_PROJECTION_SCALE);
    hull_offset_world(normal, width) * half_screen_height
}

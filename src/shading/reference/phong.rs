//! The classic: diffuse, a white highlight and ambient.

use glam::DVec3;

use super::diffuse::lambert;
use super::geometry::safe_normalize;
use super::specular::blinn_phong;
use crate::Phong;

/// Lambert, a white highlight and ambient light, after wgld.org. Renormalises `normal`.
#[must_use]
#[inline]
pub fn shade_phong(normal: DVec3, light: DVec3, view: DVec3, phong: Phong) -> DVec3 {
    let normal = safe_normalize(normal);
    phong.albedo.as_dvec3() * lambert(normal, light)
        + blinn_phong(normal, light, view, phong.shininess.into())
        + phong.ambient.as_dvec3()
}

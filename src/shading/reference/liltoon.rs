//! lilToon's first and second shadow.

use glam::DVec3;

use super::band::linearstep;
use super::math::{mix, non_negative, saturate};
use crate::LilToon;

/// What the main light adds. `pixel_width` widens each edge on its lit side only.
#[must_use]
#[inline]
pub fn shade_liltoon(
    normal: DVec3,
    light: DVec3,
    light_color: DVec3,
    shadow: f64,
    toon: LilToon,
    pixel_width: f64,
) -> DVec3 {
    let exposure = saturate(normal.dot(light) / 2.0 + 0.5) * saturate(shadow);
    let edge = |border: f32, blur: f32, range: f32| {
        let [border, blur, range] = [border, blur, range].map(|x| saturate(x.into()));
        let start = saturate(border - blur / 2.0 - range);
        let width = saturate(border + blur / 2.0) - start + non_negative(pixel_width);
        linearstep(0.0, width.min(1.0), exposure - start)
    };
    let first = edge(toon.border, toon.blur, 0.0);
    let second = edge(toon.second_border, toon.second_blur, 0.0);
    let fringe = toon.border_color.as_dvec3() * edge(toon.border, toon.blur, toon.border_range);

    let lit = toon.albedo.as_dvec3() * light_color;
    let tint = mix(toon.second_color.as_dvec3(), toon.shadow_color.as_dvec3(), second);
    let dark = lit.min(lit * tint);
    let fringed = dark * (1.0 - fringe) + lit * fringe;
    mix(fringed, lit, mix(1.0, first, saturate(toon.strength.into())))
}

//! What a light delivers to a point.

use glam::DVec3;

use super::attenuation::{
    UNLIMITED_RANGE, attenuation_gltf, attenuation_godot, attenuation_godot3,
    attenuation_inverse_square, attenuation_polynomial, attenuation_threejs,
    attenuation_threejs_legacy, attenuation_unity_quadratic, attenuation_urp, attenuation_windowed,
};
use super::cone::{spot_bevy, spot_gltf, spot_godot, spot_godot3, spot_opengl, spot_threejs};
use super::geometry::safe_normalize;
use crate::{DirectionalLight, PointLight, SpotLight};

/// One light as it arrives at a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Incident {
    /// The unit vector from the surface to the light, or zero at the light itself.
    pub direction: DVec3,
    /// The light's own colour, before attenuation.
    pub color: DVec3,
    /// The falloff with distance, times the cone's.
    pub attenuation: f64,
}

/// A directional light, which arrives everywhere alike.
#[must_use]
#[inline]
pub fn directional_light(light: DirectionalLight) -> Incident {
    Incident {
        direction: safe_normalize(-light.direction.as_dvec3()),
        color: light.color.as_dvec3(),
        attenuation: 1.0,
    }
}

/// A point light at `surface`. An unknown falloff code gives an attenuation of 0.
#[must_use]
#[inline]
pub fn point_light(surface: DVec3, light: PointLight) -> Incident {
    let to_light = light.position.as_dvec3() - surface;
    let distance = to_light.length();
    let range = f64::from(light.range).min(UNLIMITED_RANGE);
    let decay = f64::from(light.decay);
    let [constant, linear, quadratic] = light.polynomial.as_dvec3().to_array();
    let attenuation = match light.falloff {
        0.0 => attenuation_inverse_square(distance),
        1.0 => attenuation_polynomial(distance, constant, linear, quadratic),
        2.0 => attenuation_windowed(distance, range),
        3.0 => attenuation_gltf(distance, range),
        4.0 => attenuation_urp(distance, range),
        5.0 => attenuation_threejs(distance, range, decay),
        6.0 => attenuation_godot(distance, range, decay),
        7.0 => attenuation_godot3(distance, range, decay),
        8.0 => attenuation_threejs_legacy(distance, range, decay),
        9.0 => attenuation_unity_quadratic(distance, range),
        _ => 0.0,
    };
    Incident { direction: safe_normalize(to_light), color: light.color.as_dvec3(), attenuation }
}

/// A spot light at `surface`. An unknown cone code gives an attenuation of 0.
#[must_use]
#[inline]
pub fn spot_light(surface: DVec3, light: SpotLight) -> Incident {
    let mut incident = point_light(surface, light.bulb);
    let cos_angle = safe_normalize(light.direction.as_dvec3()).dot(-incident.direction);
    let cos_inner = f64::from(light.cos_inner);
    let cos_outer = f64::from(light.cos_outer);
    incident.attenuation *= match light.cone {
        0.0 => spot_gltf(cos_angle, cos_inner, cos_outer),
        1.0 => spot_bevy(cos_angle, cos_inner, cos_outer),
        2.0 => spot_threejs(cos_angle, cos_inner, cos_outer),
        3.0 => spot_godot(cos_angle, cos_outer, light.cone_decay.into()),
        4.0 => spot_opengl(cos_angle, cos_outer, light.cone_decay.into()),
        5.0 => spot_godot3(cos_angle, cos_outer, light.cone_decay.into()),
        _ => 0.0,
    };
    incident
}

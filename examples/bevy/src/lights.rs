//! Bevy's lights as rimlight's, so that code on the CPU sees the light that is drawn.

use bevy::camera::Exposure;
use bevy::prelude::*;
use rimlight::{Cone, Falloff, Light, candela_from_lumens};
use std::f32::consts::PI;

/// A directional light, to a camera with this exposure.
pub fn directional(sun: &DirectionalLight, at: &GlobalTransform, exposure: Exposure) -> Light {
    Light::directional(*at.forward(), exposed(sun.color, sun.illuminance / PI, exposure))
}

/// A point light, to a camera with this exposure.
pub fn point(lamp: &PointLight, at: &GlobalTransform, exposure: Exposure) -> Light {
    let color = exposed(lamp.color, candela_from_lumens(lamp.intensity) / PI, exposure);
    Light::point(at.translation(), color, Falloff::Windowed { range: lamp.range })
}

/// A spot light, to a camera with this exposure.
pub fn spot(spot: &SpotLight, at: &GlobalTransform, exposure: Exposure) -> Light {
    let color = exposed(spot.color, candela_from_lumens(spot.intensity) / PI, exposure);
    let falloff = Falloff::Windowed { range: spot.range };
    let cone = Cone::Bevy { inner_angle: spot.inner_angle, outer_angle: spot.outer_angle };
    Light::spot(at.translation(), *at.forward(), color, falloff, cone)
}

/// The ambient light, which the albedo multiplies.
pub fn ambient(light: &GlobalAmbientLight, exposure: Exposure) -> Vec3 {
    exposed(light.color, light.brightness, exposure)
}

fn exposed(color: Color, strength: f32, exposure: Exposure) -> Vec3 {
    color.to_linear().to_vec3() * strength * exposure.exposure()
}

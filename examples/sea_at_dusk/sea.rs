//! The water: its waves, where a ray meets them, and their colour.

use crate::{Scene, TIME, sky};
use rimlight::glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use rimlight::*;
use std::f32::consts::{FRAC_1_PI, TAU};
use std::sync::LazyLock;

/// A swell from the sun's side, and ever shorter waves across it.
static WAVES: LazyLock<[GerstnerWave; 8]> = LazyLock::new(|| {
    std::array::from_fn(|number| {
        let wavelength = 21.0 * 0.66_f32.powi(number as i32);
        GerstnerWave {
            direction: vec2(2.4 * random(number as u32 + 5) - 1.2, 1.0),
            wavelength,
            steepness: 0.09,
            speed: (9.8 * wavelength / TAU).sqrt(),
        }
    })
});

/// No crest is higher than the sum of the waves' radii.
const HIGHEST: f32 = 0.86;

/// Beyond this distance a wave is lower than a pixel, and the sea is taken to be flat.
const FLAT: f32 = 900.0;

pub fn height(place: Vec2) -> f32 {
    waves_height(place, TIME, *WAVES, 8, 3)
}

/// The normal of the `count` longest waves.
pub fn normal(place: Vec2, count: u32) -> Vec3 {
    waves_normal(waves_uv(place, TIME, *WAVES, 8, 3), TIME, *WAVES, count)
}

/// How far along a ray the water is.
pub fn distance(eye: Vec3, ray: Vec3) -> Option<f32> {
    let mut distance = (ray.y < 0.0).then(|| (HIGHEST - eye.y) / ray.y)?;
    while distance < FLAT {
        let point = eye + distance * ray;
        let above = point.y - height(point.xz());
        if above < 2e-4 * distance {
            return Some(distance);
        }
        // The water can come no nearer than this, as its slope is seldom over a third.
        distance += above / (0.33 - ray.y) + 1e-3 * distance;
    }
    Some(distance.max(-eye.y / ray.y))
}

/// Tilts a normal by ripples that are too small to be waves.
fn rippled(normal: Vec3, place: Vec2, strength: f32) -> Vec3 {
    let ripple = |at: Vec2| noise_fractal(vec3(1.1 * at.x, TIME, 2.0 * at.y), 3, 2.3, 0.42);
    let slope = (vec2(ripple(place + 0.01 * Vec2::X), ripple(place + 0.01 * Vec2::Y))
        - ripple(place))
        / 0.01;
    // In tangent space z is up.
    blend_normals(normal.xzy(), (-strength * slope).extend(1.0).normalize()).xzy()
}

pub fn shade(point: Vec3, view: Vec3, distance: f32, scene: &Scene) -> Vec3 {
    // What gets smaller than a pixel leaves the normal, and goes into the roughness.
    let far = smoothstep(10.0, 400.0, distance);
    let normal = rippled(normal(point.xz(), 8), point.xz(), 0.04 * (1.0 - far));
    let normal = offset_normal(normal, (0.06 - normal.dot(view)).max(0.0) * view);
    let roughness = 0.2 + 0.14 * far;

    let mirrored = (-view).reflect(normal);
    let mirrored = mirrored.with_y(mirrored.y.abs());
    let on_buoy = scene.buoy.distance(point, mirrored);
    let surroundings = match on_buoy {
        Some(distance) => scene.buoy.shade(point + distance * mirrored, -mirrored, scene.probe),
        None => sky::color(mirrored),
    };
    let f0 = Vec3::splat(f0_from_ior(1.33));
    let fresnel = fresnel_schlick(normal.dot(view), f0.x, 1.0);

    // Crests are thin, so more of the light that enters them comes out again.
    let ambient = sh_irradiance(normal, scene.probe) * FRAC_1_PI;
    let depth = 2.6 - 2.4 * point.y;
    let body = 0.8 * ambient * transmittance(depth, vec3(0.25, 0.68, 0.62), 1.0);

    let lamp = scene.buoy.lamp().at(point);
    let glitter = |light: Vec3, color: Vec3| {
        color * ggx(normal, light, view, f0, roughness) * lambert(normal, light)
    };
    let water = body.lerp(surroundings, fresnel)
        + glitter(sky::SUN, 0.07 * sky::sunlight())
        + glitter(lamp.direction, lamp.color * lamp.attenuation);

    let churn = smoothstep(1.7, 0.8, point.xz().distance(scene.buoy.position.xz()));
    let bubbles = noise_worley_2d(5.0 * point.xz(), 1.0) + 0.4 * noise_perlin_2d(2.0 * point.xz());
    water.lerp(1.6 * ambient, smoothstep(1.1, 1.5, bubbles + 0.9 * churn) * churn)
}

//! The sky, its clouds and its sun.

use rimlight::glam::{Vec3, Vec3Swizzles, vec3};
use rimlight::{Ramp, Segment, Stop, blackbody, henyey_greenstein, noise_fractal, smoothstep};

/// The unit vector towards the sun, two degrees above the horizon.
pub const SUN: Vec3 = vec3(0.1951, 0.0349, -0.9802);

/// The clear sky, by the upward part of a direction.
const GRADIENT: [Stop; 4] = [
    Stop::new(0.0, vec3(0.5, 0.2, 0.13), Segment::Oklab),
    Stop::new(0.07, vec3(0.33, 0.17, 0.2), Segment::Oklab),
    Stop::new(0.24, vec3(0.06, 0.085, 0.2), Segment::Oklab),
    Stop::new(1.0, vec3(0.015, 0.035, 0.11), Segment::Oklab),
];

pub fn sunlight() -> Vec3 {
    blackbody(2500.0)
}

/// The sky without its clouds, which is also the colour of the fog.
pub fn haze(direction: Vec3) -> Vec3 {
    let gradient = Ramp::new(&GRADIENT).expect("the stops are in order").sample(direction.y);
    let low = 1.0 / (1.0 + 30.0 * direction.y.max(0.0));
    let cos_angle = direction.dot(SUN);
    let glow = 0.2 * henyey_greenstein(cos_angle, 0.7) + 0.016 * henyey_greenstein(cos_angle, 0.95);
    gradient + sunlight() * glow * low
}

/// The radiance from a direction, but for the sun's disc. Below the horizon it is the dark sea's.
pub fn color(direction: Vec3) -> Vec3 {
    if direction.y < 0.0 {
        return 0.25 * haze(direction.with_y(-direction.y));
    }
    // The clouds lie on a layer that curves down to the horizon.
    let layer = direction.xz() / (direction.y + 0.07);
    let at = vec3(0.45 * layer.x + 3.0, 4.5, 0.8 * layer.y);
    let density = |at: Vec3| noise_fractal(at, 5, 2.1, 0.52);
    let (here, sunwards) = (density(at), density(at + 0.16 * SUN));
    let cover = smoothstep(0.0, 0.5, here) * smoothstep(0.015, 0.09, direction.y);
    let lit = smoothstep(-0.1, 0.35, here - sunwards);
    let scattered = 0.1 + 0.6 * henyey_greenstein(direction.dot(SUN), 0.6);
    let cloud = vec3(0.075, 0.05, 0.095) + lit * scattered * sunlight() * vec3(1.0, 0.8, 2.2);
    haze(direction).lerp(cloud, 0.9 * cover)
}

pub fn sun_disc(direction: Vec3) -> Vec3 {
    14.0 * sunlight() * smoothstep(0.0125, 0.0105, direction.distance(SUN))
}

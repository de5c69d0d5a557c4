//! The buoy: where it floats, its shape, its paint and its lamp.

use crate::{sea, sky};
use rimlight::glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use rimlight::*;
use std::f32::consts::FRAC_1_PI;

/// The lamp, above the water line.
const LAMP: Vec3 = vec3(0.0, 3.05, 0.0);

/// The centre and the radius of a ball round the whole buoy.
const BOUNDS: (Vec3, f32) = (vec3(0.0, 1.4, 0.0), 2.1);

pub struct Buoy {
    pub position: Vec3,
    tilt: Quat,
}

impl Buoy {
    /// It rides at the water's height, and leans with the waves that are longer than it is wide.
    pub fn afloat(place: Vec2) -> Self {
        Self {
            position: vec3(place.x, sea::height(place), place.y),
            tilt: Quat::from_rotation_arc(Vec3::Y, sea::normal(place, 5))
                * Quat::from_rotation_y(0.5),
        }
    }

    fn local(&self, point: Vec3) -> Vec3 {
        self.tilt.inverse() * (point - self.position)
    }

    pub fn lamp(&self) -> Light {
        let color = 5.0 * blackbody::<Vec3>(2900.0);
        Light::point(self.position + self.tilt * LAMP, color, Falloff::InverseSquare)
    }

    /// The lamp's light that the mist sends along a ray.
    pub fn glow(&self, eye: Vec3, ray: Vec3) -> Vec3 {
        let lamp = self.lamp().at(eye);
        lamp.color * (1e-4 / (ray.distance_squared(lamp.direction) * 14.0 + 1e-4)).powf(0.8)
    }

    /// How far along a ray the buoy is.
    pub fn distance(&self, eye: Vec3, ray: Vec3) -> Option<f32> {
        let (eye, ray) = (self.local(eye), self.tilt.inverse() * ray);
        let nearest = ray.dot(BOUNDS.0 - eye);
        let inside = BOUNDS.1 * BOUNDS.1 - (eye + nearest * ray).distance_squared(BOUNDS.0);
        let half = (inside > 0.0).then(|| inside.sqrt())?;
        let mut distance = (nearest - half).max(0.0);
        while distance < nearest + half {
            match shape(eye + distance * ray) {
                ..0.002 => return Some(distance),
                clear => distance += 0.9 * clear,
            }
        }
        None
    }

    pub fn shade(&self, point: Vec3, view: Vec3, probe: LightProbe) -> Vec3 {
        let local = self.local(point);
        let slope = Vec3::AXES.map(|axis| shape(local + 1e-3 * axis) - shape(local - 1e-3 * axis));
        let normal = self.tilt * safe_normalize(Vec3::from(slope));

        let is_white = (1.75..2.15).contains(&local.y);
        let paint = if is_white { Vec3::splat(0.8) } else { vec3(0.75, 0.035, 0.02) };
        let weed = smoothstep(0.3, 0.1, local.y + 0.2 * noise_fractal(4.0 * local, 3, 2.0, 0.6));
        let base_color = paint.lerp(vec3(0.03, 0.04, 0.02), weed);
        let material = MetallicRoughness { base_color, metallic: 0.0, roughness: 0.5 };
        let varnish =
            GltfLayers { clearcoat: 1.0, clearcoat_roughness: 0.25, ..GltfLayers::DEFAULT };

        let sun = Light::directional(-sky::SUN, 2.0 * sky::sunlight());
        let direct = Lights::new(&[sun, self.lamp()]).sum(point, |light, _shadow| {
            let Incident { direction, color, attenuation } = light;
            shade_gltf_layered(normal, direction, view, color, attenuation, material, varnish)
        });
        let mirror: Vec2 = ggx_albedo(normal.dot(view), 0.25);
        direct
            + base_color * FRAC_1_PI * sh_irradiance(normal, probe)
            + (0.04 * mirror.x + mirror.y) * sky::color((-view).reflect(normal))
    }
}

/// The distance from a point to the buoy, which is negative inside it.
fn shape(point: Vec3) -> f32 {
    let radius = point.xz().length();
    let drum = |half: Vec2, middle: f32, rounding: f32| -> f32 {
        let beyond = vec2(radius, (point.y - middle).abs()) - half + rounding;
        beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0) - rounding
    };
    // Folding the point into one eighth of the circle makes four of each strut.
    let side = point.xz().abs();
    let folded = vec3(side.max_element(), point.y, side.min_element());
    let strut = |from: Vec3, to: Vec3, radius: f32| -> f32 {
        let along = (folded - from).dot(to - from) / from.distance_squared(to);
        folded.distance(from.lerp(to, along.clamp(0.0, 1.0))) - radius
    };
    let corner = |y: f32| vec3(0.55 - 0.145 * y, y, 0.55 - 0.145 * y);
    [
        drum(vec2(0.95, 0.4), 0.08, 0.14),
        vec2(radius - 0.95, point.y - 0.3).length() - 0.05,
        strut(corner(0.4), corner(2.7), 0.035),
        strut(corner(1.15), corner(1.15).with_z(0.0), 0.022),
        strut(corner(0.5), corner(1.15).with_z(0.0), 0.016),
        strut(corner(1.15), corner(1.75).with_z(0.0), 0.016),
        drum(vec2(0.42, 0.32), 2.05, 0.02),
        drum(vec2(0.3, 0.025), 2.7, 0.02),
        drum(vec2(0.07, 0.12), 2.82, 0.02),
        drum(vec2(0.12, 0.02), 3.18, 0.02),
    ]
    .into_iter()
    .fold(f32::MAX, f32::min)
}

//! Models that a user sums over eight lights, in the three ways of `work`.

use crate::data::{Data, Plane};
use crate::surfaces::{each_surface, light_uniforms};
use crate::work::{Out, ROUNDING, Work, falloff};
use rimlight::glam::Vec3;
use rimlight::math::{self, Vector, dot, shader};
use rimlight::*;
use std::f32::consts::FRAC_1_PI;

shader!(
    fn gltf<V: Vector>(
        light: Incident<V>,
        shadow: V::Scalar,
        normal: V,
        view: V,
        material: MetallicRoughness<V>,
    ) -> V {
        shade_gltf(normal, light.direction, view, light.color, light.attenuation * shadow, material)
    }

    /// A user's own model: light that wraps round, and fuzz that glows against it.
    fn velvet<V: Vector>(
        light: Incident<V>,
        shadow: V::Scalar,
        normal: V,
        view: V,
        wrap: V::Scalar,
        fuzz: V::Scalar,
    ) -> V {
        let wrapped = math::saturate((dot(normal, light.direction) + wrap) * (1.0 / (1.0 + wrap)));
        let edge = 1.0 - math::saturate(dot(normal, view));
        let glow = fuzz * edge * edge * math::saturate(-dot(light.direction, view));
        light.color * (light.attenuation * shadow * (wrapped * wrapped + glow))
    }
);

/// The sum over the lights of `light_uniforms`, given the normal, the light and the view.
fn by_hand(d: &Data, lights: &[f32], out: &mut Out, model: impl Fn(Vec3, Vec3, Vec3) -> Vec3) {
    each_surface(d, out, |Surface { position, normal, view }| {
        let mut sum =
            Vec3::from_slice(&lights[3..]) * model(normal, Vec3::from_slice(lights), view);
        for lamp in lights[6..].chunks_exact(7) {
            let to_light = Vec3::from_slice(lamp) - position;
            let d2 = to_light.length_squared().max(6.1e-5);
            let arriving = Vec3::from_slice(&lamp[3..]) * falloff(d2, lamp[6]);
            sum += arriving * model(normal, to_light * d2.sqrt().recip(), view);
        }
        sum
    });
}

fn material(u: &[f32]) -> MetallicRoughness {
    MetallicRoughness { base_color: Vec3::from_slice(u), metallic: u[3], roughness: u[4] }
}

/// Uniforms: the fields of `MetallicRoughness`; the lights.
pub fn gltf_work() -> Work {
    Work {
        name: "gltf",
        entry: "gltf",
        tolerance: ROUNDING,
        uniforms: [vec![0.95, 0.64, 0.54, 0.3, 0.45], light_uniforms()].concat(),
        planes: |d| [d.position.planar(), d.normal.planar(), d.view.planar()].concat(),
        batch: |d, u, out| {
            let inputs = (d.normal.planar(), d.view.planar(), material(u));
            let out = out.each_mut().map(Plane::get_mut);
            batch::sum_lights::<gltf>(d.position.planar(), Lights::new(&d.lights), inputs, out)
                .unwrap();
        },
        scalar: |d, u, out| {
            let (material, lights) = (material(u), d.lights.map(|light| light.prepare()));
            each_surface(d, out, |at| {
                Lights::prepared(&lights).sum(at.position, |light, shadow| {
                    gltf(light, shadow, at.normal, at.view, material)
                })
            });
        },
        glam: |d, u, out| {
            let (MetallicRoughness { base_color, metallic, .. }, a2) = (material(u), u[4].powi(4));
            by_hand(d, &u[5..], out, |n, l, v| {
                let h = (l + v).normalize_or_zero();
                let [nl, nv, nh, vh] =
                    [n.dot(l), n.dot(v), n.dot(h), v.dot(h)].map(|c| c.clamp(0.0, 1.0));
                let spread = nh * nh * (a2 - 1.0) + 1.0;
                let root = |c: f32| (c * c * (1.0 - a2) + a2).sqrt();
                let masking = (nl * root(nv) + nv * root(nl)).max(1e-6);
                let (peak, weight) =
                    (0.5 * FRAC_1_PI * a2 / (spread * spread * masking), (1.0 - vh).powi(5));
                let dielectric =
                    (base_color * FRAC_1_PI).lerp(Vec3::splat(peak), 0.04 + 0.96 * weight);
                nl * dielectric.lerp(peak * (base_color + (1.0 - base_color) * weight), metallic)
            });
        },
    }
}

/// Uniforms: the wrap and the fuzz; the lights.
pub fn velvet_work() -> Work {
    Work {
        name: "velvet",
        entry: "velvet_lit",
        uniforms: [vec![0.4, 0.7], light_uniforms()].concat(),
        batch: |d, u, out| {
            let inputs = (d.normal.planar(), d.view.planar(), u[0], u[1]);
            let out = out.each_mut().map(Plane::get_mut);
            batch::sum_lights::<velvet>(d.position.planar(), Lights::new(&d.lights), inputs, out)
                .unwrap();
        },
        scalar: |d, u, out| {
            let (wrap, fuzz, lights) = (u[0], u[1], d.lights.map(|light| light.prepare()));
            each_surface(d, out, |at| {
                Lights::prepared(&lights).sum(at.position, |light, shadow| {
                    velvet(light, shadow, at.normal, at.view, wrap, fuzz)
                })
            });
        },
        glam: |d, u, out| {
            let (wrap, fuzz) = (u[0], u[1]);
            by_hand(d, &u[2..], out, |n, l, v| {
                let wrapped = ((n.dot(l) + wrap) * (1.0 + wrap).recip()).clamp(0.0, 1.0);
                let edge = 1.0 - n.dot(v).clamp(0.0, 1.0);
                Vec3::splat(wrapped * wrapped + fuzz * edge * edge * (-l.dot(v)).clamp(0.0, 1.0))
            });
        },
        ..gltf_work()
    }
}

//! Whole surfaces under eight lights, in the three ways of `work`.

use crate::data::{Data, Plane};
use crate::work::{Out, ROUNDING, Work, each_color, ease, falloff, lobe};
use rimlight::glam::{Vec3, vec3};
use rimlight::*;

/// The direction to the sun and its colour; then the position, colour and range of seven point
/// lights, which reach every point.
pub fn light_uniforms() -> Vec<f32> {
    let mut uniforms = vec![-0.48, 0.6, 0.64, 1.0, 0.9, 0.8];
    for lamp in 0..7 {
        let (sin, cos) = (lamp as f32).sin_cos();
        uniforms.extend(vec3(2.5 * cos, 0.3 * lamp as f32 - 1.0, 2.5 * sin).to_array());
        uniforms.extend([0.3 + 0.1 * sin, 0.3, 0.3 + 0.1 * cos, 8.0]);
    }
    uniforms
}

/// The lights of [`light_uniforms`].
pub fn lights() -> [Light; 8] {
    let u = light_uniforms();
    let vector = |at: usize| Vec3::from_slice(&u[at..]);
    std::array::from_fn(|index| match (7 * index).checked_sub(1) {
        None => Light::directional(-vector(0), vector(3)),
        Some(at) => Light::point(vector(at), vector(at + 3), Falloff::Urp { range: u[at + 6] }),
    })
}

fn planar(d: &Data) -> Surface<[&[f32]; 3]> {
    Surface { position: d.position.planar(), normal: d.normal.planar(), view: d.view.planar() }
}

/// The uniforms of [`cel_work`], as rimlight's types.
pub struct CelScene {
    pub material: Cel,
    pub albedo: Vec3,
    pub ambient: Vec3,
}

impl CelScene {
    pub fn new(u: &[f32]) -> Self {
        let vector = |at: usize| Vec3::from_slice(&u[at..]);
        let material = Cel {
            smoothness: u[0],
            rim_threshold: u[1],
            edge_diffuse: u[2],
            edge_specular: u[3],
            edge_specular_offset: u[4],
            edge_attenuation: u[5],
            edge_shadow: u[6],
            edge_rim: u[7],
            edge_rim_offset: u[8],
        };
        Self { material, albedo: vector(9), ambient: vector(12) }
    }

    pub fn batch(&self, d: &Data, lights: &[Light], out: impl batch::Output<Vec3>) {
        let (surface, lights) = (planar(d), Lights::new(lights));
        let Self { albedo, ambient, material } = *self;
        batch::cel_surface(surface, albedo, ambient, lights, material, Combine::BandThenSum, out)
            .unwrap();
    }
}

pub fn each_surface(d: &Data, out: &mut Out, shade: impl Fn(Surface<Vec3>) -> Vec3) {
    let [p, n, v] = [&d.position, &d.normal, &d.view].map(|v| &v.packed[..d.len]);
    each_color(d.len, out, |i| shade(Surface { position: p[i], normal: n[i], view: v[i] }));
}

fn cel_by_hand(d: &Data, u: &[f32], out: &mut Out) {
    let CelScene { material: m, albedo, ambient } = CelScene::new(u);
    let (s, shininess) = (m.smoothness, (10.0 * m.smoothness + 1.0).exp2());
    let specular_start = (1.0 - s) * m.edge_specular + m.edge_specular_offset;
    each_surface(d, out, |Surface { position, normal, view }| {
        let edge = (1.0 - normal.dot(view)).max(0.0);
        let toon = |light: Vec3, reach: f32| -> f32 {
            let exposure = normal.dot(light).min(1.0) * reach;
            if exposure <= 0.0 {
                return 0.0;
            }
            let glint = lobe(normal, light, view, shininess) * exposure * s;
            let specular = ease((glint - specular_start) / (s * m.edge_specular));
            let rim = (edge * exposure.powf(m.rim_threshold) - m.edge_rim) / m.edge_rim_offset;
            ease(exposure / m.edge_diffuse) + s * specular.max(ease(rim + 0.5))
        };
        let mut sum = ambient + Vec3::from_slice(&u[18..]) * toon(Vec3::from_slice(&u[15..]), 1.0);
        for lamp in u[21..].chunks_exact(7) {
            let to_light = Vec3::from_slice(lamp) - position;
            let d2 = to_light.length_squared().max(6.1e-5);
            let reach = ease(falloff(d2, lamp[6]) / m.edge_attenuation);
            sum += Vec3::from_slice(&lamp[3..]) * toon(to_light * d2.sqrt().recip(), reach);
        }
        albedo * sum
    });
}

/// Uniforms: the nine fields of `Cel`; albedo; ambient; the lights.
pub fn cel_work() -> Work {
    let mut uniforms = vec![0.46, 0.55, 0.02, 0.01, 0.05, 0.1, 0.1, 0.6, 0.1];
    uniforms.extend([0.8, 0.5, 0.3, 0.1, 0.1, 0.15]);
    uniforms.extend(light_uniforms());
    Work {
        name: "cel",
        entry: "cel",
        // The narrow edge of the highlight magnifies rounding several hundred times.
        tolerance: 2e-3,
        uniforms,
        planes: |d| [d.position.planar(), d.normal.planar(), d.view.planar()].concat(),
        batch: |d, u, out| {
            let scene = CelScene::new(u);
            scene.batch(d, &d.lights, out.each_mut().map(Plane::get_mut));
        },
        scalar: |d, u, out| {
            let CelScene { material, albedo, ambient } = CelScene::new(u);
            let lights = d.lights.map(|light| light.prepare());
            let lights = Lights::prepared(&lights);
            each_surface(d, out, |surface| {
                cel_surface(surface, albedo, ambient, lights, material, Combine::BandThenSum)
            });
        },
        glam: cel_by_hand,
    }
}

/// The scalar calls of [`cel_work`], with lights that are not prepared.
pub fn cel_unprepared(d: &Data, u: &[f32], out: &mut Out) {
    let (CelScene { material, albedo, ambient }, lights) =
        (CelScene::new(u), Lights::new(&d.lights));
    each_surface(d, out, |surface| {
        cel_surface(surface, albedo, ambient, lights, material, Combine::BandThenSum)
    });
}

fn mtoon_material(u: &[f32]) -> MtoonMaterial {
    let [lit_color, shade_color, rim_color] = [0, 3, 6].map(|at| Vec3::from_slice(&u[at..]));
    MtoonMaterial {
        shading: Mtoon { lit_color, shade_color, shading_shift: u[9], shading_toony: u[10] },
        rim: MtoonRim { rim_color, power: u[11], ..MtoonRim::DEFAULT },
        emission: Vec3::ZERO,
    }
}

fn mtoon_by_hand(d: &Data, u: &[f32], out: &mut Out) {
    let (MtoonMaterial { shading: m, rim, .. }, ambient) =
        (mtoon_material(u), Vec3::from_slice(&u[12..]));
    let slope = 0.5 / (1.0 - m.shading_toony);
    each_surface(d, out, |Surface { position, normal, view }| {
        let tone = |light: Vec3| -> Vec3 {
            let lit = (normal.dot(light) + m.shading_shift) * slope + 0.5;
            m.shade_color.lerp(m.lit_color, lit.clamp(0.0, 1.0))
        };
        let sun = Vec3::from_slice(&u[18..]);
        let mut color = m.lit_color * ambient + sun * tone(Vec3::from_slice(&u[15..]));
        let mut lighting = ambient + sun;
        for lamp in u[21..].chunks_exact(7) {
            let to_light = Vec3::from_slice(lamp) - position;
            let d2 = to_light.length_squared().max(6.1e-5);
            let arriving = Vec3::from_slice(&lamp[3..]) * falloff(d2, lamp[6]);
            color += arriving * tone(to_light * d2.sqrt().recip());
            lighting += arriving;
        }
        let edge = (1.0 - normal.dot(view)).clamp(0.0, 1.0).powf(rim.power);
        color + rim.rim_color * edge * lighting
    });
}

/// Uniforms: the lit, shade and rim colours; shift, toony and the rim's power; ambient; the lights.
pub fn mtoon_work() -> Work {
    let mut uniforms = vec![0.9, 0.7, 0.6, 0.6, 0.3, 0.4, 0.2, 0.3, 0.5, -0.1, 0.8, 3.3];
    uniforms.extend([0.1, 0.1, 0.15]);
    uniforms.extend(light_uniforms());
    Work {
        name: "mtoon",
        entry: "mtoon",
        tolerance: ROUNDING,
        uniforms,
        planes: cel_work().planes,
        batch: |d, u, out| {
            let ambient = Vec3::from_slice(&u[12..]);
            let (lights, out) = (Lights::new(&d.lights), out.each_mut().map(Plane::get_mut));
            batch::mtoon_surface(planar(d), ambient, Vec3::ZERO, lights, mtoon_material(u), out)
                .unwrap();
        },
        scalar: |d, u, out| {
            let (ambient, lights) =
                (Vec3::from_slice(&u[12..]), d.lights.map(|light| light.prepare()));
            let (lights, material) = (Lights::prepared(&lights), mtoon_material(u));
            each_surface(d, out, |at| mtoon_surface(at, ambient, Vec3::ZERO, lights, material));
        },
        glam: mtoon_by_hand,
    }
}

/// A mesh's vertex, with more in it than shading needs.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Vertex {
    position: [f32; 3],
    normal: [f32; 3],
    view: [f32; 3],
    uv: [f32; 2],
}

pub fn vertices(d: &Data) -> Vec<Vertex> {
    let vertex = |i: usize| -> Vertex {
        let [position, normal, view] =
            [&d.position, &d.normal, &d.view].map(|v| v.packed[i].into());
        Vertex { position, normal, view, uv: [0.0; 2] }
    };
    (0..d.len).map(vertex).collect()
}

/// The batch of [`cel_work`], from interleaved vertices to RGBA.
pub fn cel_interleaved(mesh: &[Vertex], lights: &[Light], u: &[f32], out: &mut [[f32; 4]]) {
    let CelScene { material, albedo, ambient } = CelScene::new(u);
    let surface = Surface {
        position: batch::field(mesh, |vertex| vertex.position),
        normal: batch::field(mesh, |vertex| vertex.normal),
        view: batch::field(mesh, |vertex| vertex.view),
    };
    let (lights, combine) = (Lights::new(lights), Combine::BandThenSum);
    batch::cel_surface(surface, albedo, ambient, lights, material, combine, out).unwrap();
}

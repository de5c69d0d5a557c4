//! The six works, each as a rimlight batch, as scalar calls, and as a hand-written glam loop.
//!
//! Every parameter is a run-time value, and no exponent is a whole number.

use crate::data::{Data, Plane};
use rimlight::glam::{Vec3, vec3};
use rimlight::math::{Vector, dot, inverse_sqrt, max, shader};
use rimlight::*;

/// The results: one plane, or three for a colour.
pub type Out = [Plane; 3];

/// A way to do a work, given its uniforms.
pub type Contender = fn(&Data, &[f32], &mut Out);

pub struct Work {
    pub name: &'static str,
    pub uniforms: Vec<f32>,
    /// The inputs in the order that the compiled peers take them.
    pub planes: fn(&Data) -> Vec<&[f32]>,
    pub batch: Contender,
    pub scalar: Contender,
    pub glam: Contender,
}

shader!(
    /// URP's falloff times its cone, put together as a user would.
    fn spot<V: Vector>(
        surface: V,
        position: V,
        axis: V,
        range: V::Scalar,
        cos_inner: V::Scalar,
        cos_outer: V::Scalar,
    ) -> V::Scalar {
        let away = surface - position;
        let squared = max(dot(away, away), 1e-8);
        let scale = inverse_sqrt(squared);
        attenuation_urp(squared * scale, range)
            * spot_gltf(dot(away, axis) * scale, cos_inner, cos_outer)
    }
);

/// A plain loop over one, two or three slices.
macro_rules! each {
    ($out:ident, $a:ident in $first:expr => $value:expr) => {
        for (out, &$a) in $out[0].get_mut().iter_mut().zip($first) {
            *out = $value;
        }
    };
    ($out:ident, $a:ident in $first:expr, $b:ident in $second:expr => $value:expr) => {
        for ((out, &$a), &$b) in $out[0].get_mut().iter_mut().zip($first).zip($second) {
            *out = $value;
        }
    };
    ($out:ident, $a:ident in $x:expr, $b:ident in $y:expr, $c:ident in $z:expr => $value:expr) => {
        for (((out, &$a), &$b), &$c) in $out[0].get_mut().iter_mut().zip($x).zip($y).zip($z) {
            *out = $value;
        }
    };
}

fn given<const N: usize>(uniforms: &[f32]) -> [f32; N] {
    std::array::from_fn(|index| uniforms[index])
}

fn ease(ramp: f32) -> f32 {
    let t = ramp.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

fn lobe(n: Vec3, l: Vec3, v: Vec3, shininess: f32) -> f32 {
    n.dot((l + v).normalize_or_zero()).clamp(0.0, 1.0).powf(shininess)
}

fn falloff(d2: f32, range: f32) -> f32 {
    (1.0 - (d2 * (range * range).recip()).powi(2)).max(0.0).powi(2) / d2
}

/// Uniforms: the power.
pub fn rim_work() -> Work {
    Work {
        name: "rim",
        uniforms: vec![3.3],
        planes: |d| [d.normal.planar(), d.view.planar()].concat(),
        batch: |d, u, out| {
            batch::rim(d.normal.planar(), d.view.planar(), u[0], out[0].get_mut()).unwrap();
        },
        scalar: |d, u, out| {
            let [power] = given(u);
            each!(out, n in &d.normal.packed, v in &d.view.packed => rim(n, v, power));
        },
        glam: |d, u, out| {
            let [power] = given(u);
            each!(out, n in &d.normal.packed, v in &d.view.packed => {
                (1.0 - n.dot(v).clamp(0.0, 1.0)).powf(power)
            });
        },
    }
}

/// Uniforms: the shininess.
pub fn blinn_phong_work() -> Work {
    Work {
        name: "blinn_phong",
        uniforms: vec![48.5],
        planes: |d| [d.normal.planar(), d.light.planar(), d.view.planar()].concat(),
        batch: |d, u, out| {
            let (n, l, v) = (d.normal.planar(), d.light.planar(), d.view.planar());
            batch::blinn_phong(n, l, v, u[0], out[0].get_mut()).unwrap();
        },
        scalar: |d, u, out| {
            let [shininess] = given(u);
            each!(out, n in &d.normal.packed, l in &d.light.packed, v in &d.view.packed => {
                blinn_phong(n, l, v, shininess)
            });
        },
        glam: |d, u, out| {
            let [shininess] = given(u);
            each!(out, n in &d.normal.packed, l in &d.light.packed, v in &d.view.packed => {
                if n.dot(l) > 0.0 { lobe(n, l, v, shininess) } else { 0.0 }
            });
        },
    }
}

/// Uniforms: f0 and f90.
pub fn schlick_work() -> Work {
    Work {
        name: "schlick",
        uniforms: vec![0.04, 1.0],
        planes: |d| vec![d.x.get()],
        batch: |d, u, out| batch::fresnel_schlick(d.x.get(), u[0], u[1], out[0].get_mut()).unwrap(),
        scalar: |d, u, out| {
            let [f0, f90] = given(u);
            each!(out, c in d.x.get() => fresnel_schlick(c, f0, f90));
        },
        glam: |d, u, out| {
            let [f0, f90] = given(u);
            each!(out, c in d.x.get() => f0 + (f90 - f0) * (1.0 - c.clamp(0.0, 1.0)).powi(5));
        },
    }
}

/// Uniforms: the count and the softness.
pub fn bands_work() -> Work {
    Work {
        name: "bands",
        uniforms: vec![4.0, 0.2],
        planes: |d| vec![d.x.get()],
        batch: |d, u, out| batch::bands(d.x.get(), u[0], u[1], out[0].get_mut()).unwrap(),
        scalar: |d, u, out| {
            let [count, softness] = given(u);
            each!(out, x in d.x.get() => bands(x, count, softness));
        },
        glam: |d, u, out| {
            let [count, softness] = given(u);
            each!(out, x in d.x.get() => {
                let s = x.clamp(0.0, 1.0) * count;
                let k = (s + 0.5).floor().max(1.0).min(count - 1.0);
                (k - 1.0 + ease((s - k) * softness.recip() + 0.5)) * (count - 1.0).recip()
            });
        },
    }
}

/// Uniforms: the light's position, its axis, its range, and the inner and outer cosines.
pub fn spot_work() -> Work {
    fn light(u: &[f32]) -> (Vec3, Vec3, [f32; 3]) {
        (Vec3::from_slice(u), Vec3::from_slice(&u[3..]), given(&u[6..]))
    }
    Work {
        name: "spot",
        uniforms: vec![0.0, 3.0, 0.0, 0.0, -1.0, 0.0, 6.0, 0.94, 0.77],
        planes: |d| d.position.planar().into(),
        batch: |d, u, out| {
            let (at, axis, [range, inner, outer]) = light(u);
            let inputs = (d.position.planar(), at, axis, range, inner, outer);
            batch::apply::<spot>(inputs, out[0].get_mut()).unwrap();
        },
        scalar: |d, u, out| {
            let (at, axis, [range, inner, outer]) = light(u);
            each!(out, p in &d.position.packed => spot(p, at, axis, range, inner, outer));
        },
        glam: |d, u, out| {
            let (at, axis, [range, inner, outer]) = light(u);
            each!(out, p in &d.position.packed => {
                let d2 = (p - at).length_squared().max(6.1e-5);
                let cone = ((p - at).dot(axis) / d2.sqrt() - outer) * (inner - outer).recip();
                falloff(d2, range) * cone.clamp(0.0, 1.0).powi(2)
            });
        },
    }
}

/// The uniforms of [`cel_work`], as rimlight's types.
pub struct CelScene {
    pub material: Cel,
    pub albedo: Vec3,
    pub ambient: Vec3,
    pub lights: [Light; 8],
}

impl CelScene {
    pub fn new(u: &[f32]) -> Self {
        let vector = |at: usize| Vec3::from_slice(&u[at..]);
        let lights = std::array::from_fn(|index| match 14 + 7 * index {
            14 => Light::directional(-vector(15), vector(18)),
            at => Light::point(vector(at), vector(at + 3), Falloff::Urp { range: u[at + 6] }),
        });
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
        Self { material, albedo: vector(9), ambient: vector(12), lights }
    }

    pub fn batch(&self, d: &Data, lights: &[Light], out: impl batch::Output<Vec3>) {
        let [position, normal, view] = [&d.position, &d.normal, &d.view].map(|v| v.planar());
        let (surface, lights) = (Surface { position, normal, view }, Lights::new(lights));
        let Self { albedo, ambient, material, .. } = *self;
        batch::cel_surface(surface, albedo, ambient, lights, material, Combine::BandThenSum, out)
            .unwrap();
    }
}

fn each_surface(d: &Data, [r, g, b]: &mut Out, shade: impl Fn(Surface<Vec3>) -> Vec3) {
    let (r, g, b) = (r.get_mut(), g.get_mut(), b.get_mut());
    for i in 0..d.len {
        let [position, normal, view] = [&d.position, &d.normal, &d.view].map(|v| v.packed[i]);
        (r[i], g[i], b[i]) = shade(Surface { position, normal, view }).into();
    }
}

fn cel_by_hand(d: &Data, u: &[f32], out: &mut Out) {
    let CelScene { material: m, albedo, ambient, .. } = CelScene::new(u);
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

/// Uniforms: the nine fields of `Cel`; albedo; ambient; the direction to the sun and its colour;
/// then the position, colour and range of seven point lights, which reach every point.
pub fn cel_work() -> Work {
    let mut uniforms = vec![0.46, 0.55, 0.02, 0.01, 0.05, 0.1, 0.1, 0.6, 0.1];
    uniforms.extend([0.8, 0.5, 0.3, 0.1, 0.1, 0.15, -0.48, 0.6, 0.64, 1.0, 0.9, 0.8]);
    for lamp in 0..7 {
        let (sin, cos) = (lamp as f32).sin_cos();
        uniforms.extend(vec3(2.5 * cos, 0.3 * lamp as f32 - 1.0, 2.5 * sin).to_array());
        uniforms.extend([0.3 + 0.1 * sin, 0.3, 0.3 + 0.1 * cos, 8.0]);
    }
    Work {
        name: "cel",
        uniforms,
        planes: |d| [d.position.planar(), d.normal.planar(), d.view.planar()].concat(),
        batch: |d, u, out| {
            let scene = CelScene::new(u);
            scene.batch(d, &scene.lights, out.each_mut().map(Plane::get_mut));
        },
        scalar: |d, u, out| {
            let CelScene { material, albedo, ambient, lights } = CelScene::new(u);
            let lights = Lights::new(&lights);
            each_surface(d, out, |surface| {
                cel_surface(surface, albedo, ambient, lights, material, Combine::BandThenSum)
            });
        },
        glam: cel_by_hand,
    }
}

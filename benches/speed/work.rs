//! Single terms, each as a rimlight batch, as scalar calls, and as a hand-written glam loop.
//!
//! Every parameter is a run-time value, and no exponent is a whole number.

use crate::data::{Data, Plane};
use rimlight::glam::Vec3;
use rimlight::math::{Vector, dot, inverse_sqrt, max, shader};
use rimlight::*;
use std::f32::consts::FRAC_1_PI;

/// The results: one plane, or three for a colour.
pub type Out = [Plane; 3];

/// A way to do a work, given its uniforms.
pub type Contender = fn(&Data, &[f32], &mut Out);

/// The usual tolerance.
pub const ROUNDING: f32 = 5e-5;

pub struct Work {
    pub name: &'static str,
    /// Its name in the compiled peers.
    pub entry: &'static str,
    /// How far a result of at most 1 may be from the glam loop's.
    pub tolerance: f32,
    pub uniforms: Vec<f32>,
    /// The inputs in the order that the compiled peers take them.
    pub planes: fn(&Data) -> Vec<&[f32]>,
    pub batch: Contender,
    pub scalar: Contender,
    pub glam: Contender,
}

shader!(
    /// URP's falloff times its cone, put together as a user would. Like the peers, it takes the cosine first.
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
        let cos_angle = dot(away, axis) * scale;
        attenuation_urp(squared * scale, range) * spot_gltf(cos_angle, cos_inner, cos_outer)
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

pub(crate) use each;

fn given<const N: usize>(uniforms: &[f32]) -> [f32; N] {
    std::array::from_fn(|index| uniforms[index])
}

pub fn ease(ramp: f32) -> f32 {
    let t = ramp.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

pub fn lobe(n: Vec3, l: Vec3, v: Vec3, shininess: f32) -> f32 {
    n.dot((l + v).normalize_or_zero()).clamp(0.0, 1.0).powf(shininess)
}

pub fn falloff(d2: f32, range: f32) -> f32 {
    (1.0 - (d2 * (range * range).recip()).powi(2)).max(0.0).powi(2) / d2
}

/// Uniforms: the power.
pub fn rim_work() -> Work {
    Work {
        name: "rim",
        entry: "rim",
        tolerance: ROUNDING,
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
        entry: "blinn_phong",
        tolerance: ROUNDING,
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
        entry: "schlick",
        tolerance: ROUNDING,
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
        entry: "bands",
        tolerance: ROUNDING,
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
        entry: "spot",
        tolerance: ROUNDING,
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

/// Writes a colour for each element.
pub fn each_color(len: usize, [r, g, b]: &mut Out, color: impl Fn(usize) -> Vec3) {
    let (r, g, b) = (&mut r.get_mut()[..len], &mut g.get_mut()[..len], &mut b.get_mut()[..len]);
    for i in 0..len {
        (r[i], g[i], b[i]) = color(i).into();
    }
}

/// Uniforms: f0 and the roughness.
pub fn ggx_work() -> Work {
    fn each_pair(d: &Data, out: &mut Out, brdf: impl Fn(Vec3, Vec3, Vec3) -> Vec3) {
        let [n, l, v] = [&d.normal, &d.light, &d.view].map(|v| &v.packed[..d.len]);
        each_color(d.len, out, |i| brdf(n[i], l[i], v[i]));
    }
    Work {
        name: "ggx",
        entry: "ggx",
        tolerance: ROUNDING,
        uniforms: vec![0.95, 0.64, 0.54, 0.45],
        planes: |d| [d.normal.planar(), d.light.planar(), d.view.planar()].concat(),
        batch: |d, u, out| {
            let (n, l, v) = (d.normal.planar(), d.light.planar(), d.view.planar());
            let out = out.each_mut().map(Plane::get_mut);
            batch::ggx(n, l, v, Vec3::from_slice(u), u[3], out).unwrap();
        },
        scalar: |d, u, out| {
            let (f0, roughness) = (Vec3::from_slice(u), u[3]);
            each_pair(d, out, |n, l, v| ggx(n, l, v, f0, roughness));
        },
        glam: |d, u, out| {
            let (f0, a2) = (Vec3::from_slice(u), u[3].powi(4));
            each_pair(d, out, |n, l, v| {
                let h = (l + v).normalize_or_zero();
                let [nl, nv, nh, vh] =
                    [n.dot(l), n.dot(v), n.dot(h), v.dot(h)].map(|c| c.clamp(0.0, 1.0));
                let spread = nh * nh * (a2 - 1.0) + 1.0;
                let root = |c: f32| (c * c * (1.0 - a2) + a2).sqrt();
                let masking = (nl * root(nv) + nv * root(nl)).max(1e-6);
                let fresnel = f0 + (1.0 - f0) * (1.0 - vh).powi(5);
                fresnel * (0.5 * FRAC_1_PI * a2 / (spread * spread * masking))
            });
        },
    }
}

//! Functions read from a shader file and interpreted in SIMD, against compiled glam loops.

use crate::data::{Data, Plane};
use crate::work::{Out, each, each_color, ease, lobe};
use crate::{Round, zeros};
use rimlight::catalog::{Column, Simd};
use rimlight::glam::Vec3;
use rimlight::read::Reader;
use std::hint::black_box;

const SHADER: &str = "
    fn rim(n: vec3f, v: vec3f, power: f32) -> f32 {
        return pow(1.0 - saturate(dot(n, v)), power);
    }

    fn cel(n: vec3f, l: vec3f, v: vec3f, color: vec3f, shininess: f32) -> vec3f {
        let exposure = saturate(dot(n, l));
        let glint = pow(saturate(dot(n, normalize(l + v))), shininess) * exposure;
        let edge = max(1.0 - dot(n, v), 0.0) * pow(exposure, 0.55);
        let shine = max(smoothstep(0.05, 0.06, glint), smoothstep(0.55, 0.65, edge));
        return color * (smoothstep(0.0, 0.02, exposure) + 0.5 * shine);
    }
";

pub fn race(c: &mut Round) {
    let d = Data::new(1024);
    let [n, l, v] =
        [&d.normal, &d.light, &d.view].map(|vectors| vectors.planar().map(Column::Each));
    let [normals, lights, views] = [&d.normal, &d.light, &d.view].map(|vectors| &vectors.packed);
    race_one(c, "rim", &[&n[..], &v, &[Column::Same(3.3)]].concat(), |out| {
        let power: f32 = black_box(3.3);
        each!(out, n in normals, v in views => (1.0 - n.dot(v).clamp(0.0, 1.0)).powf(power));
    });
    race_one(
        c,
        "cel",
        &[&n[..], &l, &v, &[1.0, 0.9, 0.8, 48.5].map(Column::Same)].concat(),
        |out| {
            let (color, shininess) = black_box((Vec3::new(1.0, 0.9, 0.8), 48.5));
            each_color(d.len, out, |i| cel(normals[i], lights[i], views[i], color, shininess));
        },
    );
}

fn cel(n: Vec3, l: Vec3, v: Vec3, color: Vec3, shininess: f32) -> Vec3 {
    let exposure = n.dot(l).clamp(0.0, 1.0);
    let glint = lobe(n, l, v, shininess) * exposure;
    let edge = (1.0 - n.dot(v)).max(0.0) * exposure.powf(0.55);
    let shine = ease((glint - 0.05) * 100.0).max(ease((edge - 0.55) * 10.0));
    color * (ease(exposure * 50.0) + 0.5 * shine)
}

fn race_one(c: &mut Round, name: &str, arguments: &[Column], by_hand: impl Fn(&mut Out)) {
    let function = Reader::new().parse("toon.wgsl", SHADER).unwrap().function(name).unwrap();
    let outputs = function.outputs();
    let interpreted = |out: &mut Out| {
        Simd.columns(
            &function,
            black_box(arguments),
            &mut out.each_mut().map(Plane::get_mut)[..outputs],
        )
        .unwrap();
    };
    let (mut got, mut expected) = (zeros(1024), zeros(1024));
    interpreted(&mut got);
    by_hand(&mut expected);
    for (got, expected) in got.iter().flat_map(Plane::get).zip(expected.iter().flat_map(Plane::get))
    {
        // The narrow edge of cel's highlight magnifies rounding.
        assert!((got - expected).abs() <= 2e-3, "{name}: {got}, not {expected}");
    }
    c.bench_function(format!("file {name}/simd"), |b| b.iter(|| interpreted(black_box(&mut got))));
    c.bench_function(format!("file {name}/glam"), |b| b.iter(|| by_hand(black_box(&mut got))));
}

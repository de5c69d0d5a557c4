//! Functions read from a shader file and interpreted in SIMD, against compiled glam loops.

use crate::Round;
use crate::data::Data;
use crate::work::{ease, lobe};
use rimlight::catalog::{Backend, Simd};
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

fn rim(row: &[f32; 7]) -> [f32; 1] {
    let (n, v) = (Vec3::from_slice(row), Vec3::from_slice(&row[3..]));
    [(1.0 - n.dot(v).clamp(0.0, 1.0)).powf(row[6])]
}

fn cel(row: &[f32; 13]) -> [f32; 3] {
    let [n, l, v, color] = [0, 3, 6, 9].map(|at| Vec3::from_slice(&row[at..]));
    let exposure = n.dot(l).clamp(0.0, 1.0);
    let glint = lobe(n, l, v, row[12]) * exposure;
    let edge = (1.0 - n.dot(v)).max(0.0) * exposure.powf(0.55);
    let shine = ease((glint - 0.05) * 100.0).max(ease((edge - 0.55) * 10.0));
    (color * (ease(exposure * 50.0) + 0.5 * shine)).into()
}

pub fn race(c: &mut Round) {
    let d = Data::new(65_536);
    let [n, l, v] = [&d.normal, &d.light, &d.view].map(|vectors| &vectors.packed);
    let row = |vectors: &[Vec3], last: f32| -> Vec<f32> {
        vectors.iter().flat_map(Vec3::to_array).chain([last]).collect()
    };
    let rows: Vec<f32> = (0..d.len).flat_map(|i| row(&[n[i], v[i]], 3.3)).collect();
    race_one(c, "rim", &rows, rim);
    let rows: Vec<f32> =
        (0..d.len).flat_map(|i| row(&[n[i], l[i], v[i], Vec3::ONE], 48.5)).collect();
    race_one(c, "cel", &rows, cel);
}

fn race_one<const IN: usize, const OUT: usize>(
    c: &mut Round,
    name: &str,
    rows: &[f32],
    by_hand: impl Fn(&[f32; IN]) -> [f32; OUT],
) {
    let function = Reader::new().parse("toon.wgsl", SHADER).unwrap().function(name).unwrap();
    let interpreted = || -> Vec<f64> { Simd.evaluate(&function, black_box(rows)).unwrap() };
    let compiled =
        || -> Vec<[f32; OUT]> { black_box(rows).as_chunks().0.iter().map(&by_hand).collect() };
    for (got, expected) in interpreted().into_iter().zip(compiled().into_flattened()) {
        // The narrow edge of cel's highlight magnifies rounding.
        assert!((got - f64::from(expected)).abs() <= 2e-3, "{name}: {got}, not {expected}");
    }
    c.bench_function(format!("file {name}/simd"), |b| b.iter(interpreted));
    c.bench_function(format!("file {name}/glam"), |b| b.iter(compiled));
}

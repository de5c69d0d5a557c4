//! The CPU benchmarks. `benches/run` adds the compiled peers, and turns the times into ratios.

mod data;
#[cfg(feature = "read")]
mod files;
mod memory;
mod models;
mod peers;
mod scene;
mod surfaces;
mod work;

use criterion::{BenchmarkGroup, Criterion, measurement::WallTime};
use data::{Data, Plane, Vectors};
use rimlight::batch::{self, Level};
use rimlight::glam::{Vec3, vec3};
use rimlight::math::*;
use rimlight::{Falloff, Light, attenuation_urp, spot_gltf};
use std::hint::black_box;
use std::time::Duration;
use surfaces::CelScene;
use work::{Contender, Out, Work};

/// One turn for every contender. A shared machine's speed drifts from second to second, so the
/// turns are short and many, and each contender is judged by its best.
type Round<'a> = BenchmarkGroup<'a, WallTime>;

const ROUNDS: usize = 8;

shader!(
    /// `rim`, as a user would write it.
    fn own_rim<V: Vector>(normal: V, view: V, power: V::Scalar) -> V::Scalar {
        pow(1.0 - max(dot(normal, view), 0.0), power)
    }

    /// Falloff × cone with the cosine last, which keeps the vector `away` in registers meanwhile.
    fn cosine_last<V: Vector>(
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

    /// Falloff × cone from the squared distance, with one root and no guard but the peers' own.
    fn own_spot<V: Vector>(
        surface: V,
        position: V,
        axis: V,
        range: V::Scalar,
        cos_inner: V::Scalar,
        cos_outer: V::Scalar,
    ) -> V::Scalar {
        let away = surface - position;
        let squared = max(dot(away, away), 6.1e-5);
        let inverse = inverse_sqrt(squared);
        let scale = 1.0 / (cos_inner - cos_outer);
        let cone = saturate(mul_add(dot(away, axis * scale), inverse, -cos_outer * scale));
        let window =
            max(mul_add(squared * squared, -1.0 / (range * range * range * range), 1.0), 0.0);
        let root = window * cone * inverse;
        root * root
    }
);

fn zeros(len: usize) -> Out {
    [(); 3].map(|()| Plane::zeros(len))
}

/// Asserts that a contender computes what the glam loop does.
fn check(work: &Work, data: &Data, name: &str, contender: impl Fn(&mut Out)) {
    let (mut out, mut expected) = (zeros(data.len), zeros(data.len));
    (work.glam)(data, &work.uniforms, &mut expected);
    contender(&mut out);
    for (got, expected) in out.iter().zip(&expected) {
        for (got, expected) in got.get().iter().zip(expected.get()) {
            let tolerance = work.tolerance * expected.abs().max(1.0);
            assert!(
                (got - expected).abs() <= tolerance,
                "{}/{name}: {got}, not {expected}",
                work.name
            );
        }
    }
}

fn race(c: &mut Round, work: &Work, data: &Data, name: &str, contender: impl Fn(&mut Out)) {
    check(work, data, name, &contender);
    let mut out = zeros(data.len);
    c.bench_function(format!("{}/{name}", work.name), |b| {
        b.iter(|| contender(black_box(&mut out)))
    });
}

/// quick-noise has a hash of its own, so its values are only like ours.
fn race_other_noise(c: &mut Round, work: &Work, data: &Data, contender: impl Fn(&mut Out)) {
    let mut out = zeros(data.len);
    contender(&mut out);
    let mean_square = out[0].get().iter().map(|x| x * x).sum::<f32>() / data.len as f32;
    assert!(
        (0.01..0.5).contains(&mean_square),
        "{}: quick-noise's mean square is {mean_square}",
        work.name
    );
    c.bench_function(format!("{}/quick-noise", work.name), |b| {
        b.iter(|| contender(black_box(&mut out)))
    });
}

fn race_own(c: &mut Round, work: &Work, data: &Data, name: &str, contender: Contender) {
    race(c, work, data, name, |out| contender(data, black_box(&work.uniforms), out));
}

/// 1,024 elements, which stay in the first-level cache.
fn in_cache(c: &mut Round) {
    let (scattered, mesh, image) = (Data::new(1024), Data::mesh(), Data::image());
    let cel = |name: &'static str| Work { name, ..surfaces::cel_work() };
    let coherent = [(cel("cel_mesh"), &mesh), (cel("cel_image"), &image)];
    let peers = peers::load();
    for (work, data) in works().map(|work| (work, &scattered)).chain(coherent) {
        for level in Level::available() {
            level.limit(|| race_own(c, &work, data, &format!("batch {level}"), work.batch));
        }
        for peer in &peers {
            match peer.contender(&work, data) {
                Some(contender) if peer.name == "quick-noise" => {
                    race_other_noise(c, &work, data, contender)
                }
                Some(contender) => race(c, &work, data, &peer.name, contender),
                None => {}
            }
        }
        race_own(c, &work, data, "glam", work.glam);
        race_own(c, &work, data, "scalar", work.scalar);
        if work.entry == "cel" {
            race_own(c, &work, data, "unprepared", surfaces::cel_unprepared);
            interleaved(c, &work, data);
        }
    }
}

fn works() -> impl Iterator<Item = Work> {
    use {models::*, scene::*, surfaces::*, work::*};
    let terms = [rim_work, blinn_phong_work, schlick_work, bands_work, spot_work, ggx_work];
    let others =
        [cel_work, mtoon_work, gltf_work, velvet_work, perlin_work, fractal_work, waves_work];
    terms.into_iter().chain(others).map(|work| work())
}

/// Cel from a mesh's vertices to RGBA.
fn interleaved(c: &mut Round, work: &Work, data: &Data) {
    let (mesh, mut colors) = (surfaces::vertices(data), vec![[0.0; 4]; data.len]);
    surfaces::cel_interleaved(&mesh, &data.lights, &work.uniforms, &mut colors);
    check(work, data, "interleaved", |out| {
        work::each_color(data.len, out, |i| Vec3::from_slice(&colors[i]));
    });
    c.bench_function(format!("{}/interleaved", work.name), |b| {
        b.iter(|| {
            surfaces::cel_interleaved(&mesh, &data.lights, black_box(&work.uniforms), &mut colors)
        });
    });
}

/// Other forms of the inputs and of the functions.
fn variations(c: &mut Round) {
    let (data, rim, blinn_phong) = (Data::new(1024), work::rim_work(), work::blinn_phong_work());
    for level in Level::available() {
        let name = format!("packed {level}");
        level.limit(|| race_own(c, &rim, &data, &name, packed_rim));
        level.limit(|| race_own(c, &blinn_phong, &data, &name, packed_blinn_phong));
    }
    race_own(c, &rim, &data, "own", |d, u, out| {
        let inputs = (d.normal.planar(), d.view.planar(), u[0]);
        batch::apply::<own_rim>(inputs, out[0].get_mut()).unwrap();
    });
    race_own(c, &work::spot_work(), &data, "own", |d, u, out| {
        let (at, axis) = (Vec3::from_slice(u), Vec3::from_slice(&u[3..]));
        let inputs = (d.position.planar(), at, axis, u[6], u[7], u[8]);
        batch::apply::<own_spot>(inputs, out[0].get_mut()).unwrap();
    });
    race_own(c, &work::spot_work(), &data, "cosine last", |d, u, out| {
        let (at, axis) = (Vec3::from_slice(u), Vec3::from_slice(&u[3..]));
        let inputs = (d.position.planar(), at, axis, u[6], u[7], u[8]);
        batch::apply::<cosine_last>(inputs, out[0].get_mut()).unwrap();
    });
    let whole = Work { uniforms: vec![3.0], ..work::rim_work() };
    race_own(c, &whole, &data, "power 3", whole.batch);
}

fn packed_blinn_phong(d: &Data, u: &[f32], out: &mut Out) {
    let (n, l, v) = (&d.normal.packed, &d.light.packed, &d.view.packed);
    batch::blinn_phong(n, l, v, u[0], out[0].get_mut()).unwrap();
}

fn packed_rim(d: &Data, u: &[f32], out: &mut Out) {
    batch::rim(&d.normal.packed, &d.view.packed, u[0], out[0].get_mut()).unwrap();
}

/// A floor of 512 × 512 pixels under 64 lamps, which reach a tenth of it each, or all of it.
fn image(c: &mut Round) {
    const SIDE: usize = 512;
    let pixel = |i: usize| vec3((i % SIDE) as f32, 0.0, (i / SIDE) as f32) / SIDE as f32;
    let position = Vectors::new((0..SIDE * SIDE).map(pixel).collect());
    let data = Data { position, ..Data::new(SIDE * SIDE) };
    let (scene, mut out) = (CelScene::new(&surfaces::cel_work().uniforms), zeros(data.len));
    let tenth = (0.1 / std::f32::consts::PI + 0.05 * 0.05).sqrt();
    for (name, range) in [("image/local", tenth), ("image/everywhere", 2.0)] {
        let along = |step: usize| 0.18 + 0.64 * step as f32 / 7.0;
        let lamp = |i: usize| vec3(along(i % 8), 0.05, along(i / 8));
        let lights: Vec<Light> =
            (0..64).map(|i| Light::point(lamp(i), Vec3::ONE, Falloff::Urp { range })).collect();
        c.bench_function(name, |b| {
            b.iter(|| scene.batch(&data, &lights, out.each_mut().map(Plane::get_mut)));
        });
    }
}

#[cfg(feature = "rayon")]
fn threads(c: &mut Round) {
    let (data, mut out) = (std::cell::LazyCell::new(|| Data::new(4_000_000)), zeros(4_000_000));
    let scene = CelScene::new(&surfaces::cel_work().uniforms);
    c.bench_function("cel/large 4M", |b| {
        let data: &Data = &data;
        b.iter(|| scene.batch(data, &data.lights, out.each_mut().map(Plane::get_mut)));
    });
    c.bench_function("cel/parallel 4M", |b| {
        let data: &Data = &data;
        b.iter(|| {
            scene.batch(data, &data.lights, batch::Parallel(out.each_mut().map(Plane::get_mut)));
        });
    });
    // Two threads that share nothing but their inputs: the most that two cores give here.
    let mut other = zeros(4_000_000);
    c.bench_function("cel/twice 4M", |b| {
        let data: &Data = &data;
        let shade =
            |out: &mut Out| scene.batch(data, &data.lights, out.each_mut().map(Plane::get_mut));
        b.iter(|| rayon::join(|| shade(&mut out), || shade(&mut other)));
    });
}

fn main() {
    let mut c = Criterion::default()
        .warm_up_time(Duration::from_millis(3))
        .measurement_time(Duration::from_millis(15))
        .sample_size(10)
        .nresamples(1001)
        .configure_from_args();
    for round in 0..ROUNDS {
        let round = &mut c.benchmark_group(round.to_string());
        in_cache(round);
        variations(round);
        #[cfg(feature = "read")]
        files::race(round);
    }
    let mut large = c.benchmark_group("large");
    large.measurement_time(Duration::from_millis(400));
    image(&mut large);
    #[cfg(feature = "rayon")]
    threads(&mut large);
    large.finish();
    memory::sizes(&mut c);
    memory::placements(&mut c);
    c.final_summary();
}

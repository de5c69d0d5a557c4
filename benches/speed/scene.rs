//! Noise and water, in the three ways of `work`.

use crate::data::Plane;
use crate::work::{ROUNDING, Work, each, each_color};
use rimlight::glam::{IVec3, Vec2, Vec3, ivec3, vec3};
use rimlight::*;
use std::f32::consts::TAU;

fn corner(cell: IVec3, offset: Vec3) -> f32 {
    let [mut a, mut b, mut c] = cell.to_array().map(|key| 0xdead_bf08_u32.wrapping_add_signed(key));
    let stir =
        |own: u32, other: u32, turn: u32| (own ^ other).wrapping_sub(other.rotate_left(turn));
    c = stir(c, b, 14);
    a = stir(a, c, 11);
    b = stir(b, a, 25);
    c = stir(c, b, 16);
    a = stir(a, c, 4);
    b = stir(b, a, 14);
    let hash = stir(c, b, 24) & 15;
    let u = if hash < 8 { offset.x } else { offset.y };
    let v = if hash < 4 {
        offset.y
    } else if hash | 2 == 14 {
        offset.x
    } else {
        offset.z
    };
    (if hash & 1 == 0 { u } else { -u }) + if hash & 2 == 0 { v } else { -v }
}

fn perlin_by_hand(position: Vec3) -> f32 {
    let (cell, t) = (position.floor().as_ivec3(), position.fract_gl());
    let fade = t * t * t * (t * (6.0 * t - 15.0) + 10.0);
    let lerp = |[a, b]: [f32; 2], t: f32| a + (b - a) * t;
    let at = |step: IVec3| corner(cell + step, t - step.as_vec3());
    let edge = |y: i32, z: i32| lerp([at(ivec3(0, y, z)), at(ivec3(1, y, z))], fade.x);
    let face = |z: i32| lerp([edge(0, z), edge(1, z)], fade.y);
    0.982 * lerp([face(0), face(1)], fade.z)
}

/// Its one uniform is not used.
pub fn perlin_work() -> Work {
    Work {
        name: "perlin",
        entry: "perlin",
        tolerance: ROUNDING,
        uniforms: vec![0.0],
        planes: |d| d.position.planar().into(),
        batch: |d, _, out| batch::noise_perlin(d.position.planar(), out[0].get_mut()).unwrap(),
        scalar: |d, _, out| each!(out, p in &d.position.packed => noise_perlin(p)),
        glam: |d, _, out| each!(out, p in &d.position.packed => perlin_by_hand(p)),
    }
}

/// Uniforms: the octaves, the lacunarity and the gain.
pub fn fractal_work() -> Work {
    Work {
        name: "fractal",
        entry: "fractal",
        uniforms: vec![4.0, 2.0, 0.5],
        batch: |d, u, out| {
            batch::noise_fractal(d.position.planar(), u[0] as u32, u[1], u[2], out[0].get_mut())
                .unwrap();
        },
        scalar: |d, u, out| each!(out, p in &d.position.packed => noise_fractal(p, u[0] as u32, u[1], u[2])),
        glam: |d, u, out| {
            each!(out, p in &d.position.packed => {
                let (mut sum, mut amplitude, mut at) = (0.0, 1.0, p);
                for _ in 0..u[0] as u32 {
                    (sum, amplitude, at) = (sum + amplitude * perlin_by_hand(at), amplitude * u[2], at * u[1]);
                }
                sum
            });
        },
        ..perlin_work()
    }
}

fn sea(u: &[f32]) -> [GerstnerWave; 8] {
    std::array::from_fn(|index| {
        let own = &u[1 + 5 * index..];
        GerstnerWave {
            direction: Vec2::from_slice(own),
            wavelength: own[2],
            steepness: own[3],
            speed: own[4],
        }
    })
}

/// Uniforms: the time, and then the fields of eight `GerstnerWave`s.
pub fn waves_work() -> Work {
    let wave =
        |i: f32| [(2.4 * i).cos(), (2.4 * i).sin() + 0.5, 24.0 / (1.0 + i), 0.1, 4.0 - 0.3 * i];
    Work {
        name: "waves",
        entry: "waves",
        tolerance: ROUNDING,
        uniforms: [3.7].into_iter().chain((0..8).flat_map(|i| wave(i as f32))).collect(),
        planes: |d| d.position.planar()[..2].into(),
        batch: |d, u, out| {
            let out = out.each_mut().map(Plane::get_mut);
            let [x, z, _] = d.position.planar();
            batch::waves_offset([x, z], u[0], sea(u), std::hint::black_box(8_u32), out).unwrap();
        },
        scalar: |d, u, out| {
            let waves = sea(u);
            each_color(d.len, out, |i| waves_offset(d.uv[i], u[0], waves, 8));
        },
        glam: |d, u, out| {
            let waves =
                sea(u).map(|wave| (wave.direction.normalize(), TAU / wave.wavelength, wave));
            each_color(d.len, out, |i| {
                let offset = |&(heading, number, wave): &(Vec2, f32, GerstnerWave)| -> Vec3 {
                    let (sin, cos) =
                        (number * (heading.dot(d.uv[i]) - wave.speed * u[0])).sin_cos();
                    wave.steepness / number * vec3(heading.x * cos, sin, heading.y * cos)
                };
                waves.iter().map(offset).sum()
            });
        },
    }
}

//! The shapes, as triangles.

use core::f64::consts::{PI, TAU};
use glam::{DVec3, Vec3};
use std::vec::Vec;

/// A point of a shape.
#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// A hue that runs once around the shape's axis.
    pub hue: Vec3,
}

/// A shape of radius 1 around the origin. Triangles are anticlockwise from outside.
#[derive(Debug)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[usize; 3]>,
}

impl Mesh {
    /// A sphere of `segments` quads around and half as many from pole to pole.
    pub fn sphere(segments: usize, turn: f64) -> Self {
        Self::lathe(0.0, -PI / 2.0..PI / 2.0, [segments, segments.div_ceil(2)], turn)
    }

    /// A torus of `segments` quads each way, whose ring has twice the radius of its tube.
    pub fn torus(segments: usize, turn: f64) -> Self {
        Self::lathe(2.0 / 3.0, 0.0..TAU, [segments; 2], turn)
    }

    /// Sweeps an arc around the y axis at the distance `ring`, then turns it about (0, 1, 1).
    fn lathe(
        ring: f64,
        arc: core::ops::Range<f64>,
        [around, along]: [usize; 2],
        turn: f64,
    ) -> Self {
        let axis = DVec3::new(0.0, 1.0, 1.0).normalize();
        let (sin, cos) = libm::sincos(turn.to_radians());
        let turned = |v: DVec3| v * cos + axis.cross(v) * sin + axis * axis.dot(v) * (1.0 - cos);

        let mut mesh = Self { vertices: Vec::new(), triangles: Vec::new() };
        for row in 0..=along {
            let latitude = arc.start + (arc.end - arc.start) * row as f64 / along as f64;
            let (up, out) = libm::sincos(latitude);
            for column in 0..around {
                let share = column as f64 / around as f64;
                let (z, x) = libm::sincos(TAU * share);
                let normal = DVec3::new(out * x, up, out * z);
                let position = ring * DVec3::new(x, 0.0, z) + (1.0 - ring) * normal;
                let [position, normal] = [position, normal].map(|v| turned(v).as_vec3());
                mesh.vertices.push(Vertex { position, normal, hue: hue(share as f32) });

                let (a, b) = (row * around + column, row * around + (column + 1) % around);
                if row < along {
                    mesh.triangles.extend([[a, a + around, b], [b, a + around, b + around]]);
                }
            }
        }
        mesh
    }
}

/// The brightest, purest colour that is this share of the way from red round to red.
fn hue(share: f32) -> Vec3 {
    let wheel = (Vec3::new(0.0, 4.0, 2.0) + 6.0 * share) % 6.0;
    ((wheel - 3.0).abs() - 1.0).clamp(Vec3::ZERO, Vec3::ONE)
}

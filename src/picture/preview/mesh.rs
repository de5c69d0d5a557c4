//! The shapes, as triangles.

use core::f64::consts::{PI, TAU};
use glam::{DVec3, Vec2, Vec3};
use std::vec::Vec;

/// A point of a shape.
#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    /// Where it is at rest.
    pub position: Vec3,
    pub normal: Vec3,
    /// A hue that runs once around the shape's axis.
    pub hue: Vec3,
    /// How far a shader's vertex stage moves it.
    pub displacement: Vec3,
}

impl Vertex {
    pub fn new(position: Vec3, normal: Vec3) -> Self {
        Self { position, normal, hue: Vec3::ZERO, displacement: Vec3::ZERO }
    }

    /// Where it is drawn.
    pub fn drawn(&self) -> Vec3 {
        self.position + self.displacement
    }
}

/// A shape around the origin. Triangles are anticlockwise from outside.
#[derive(Debug)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[usize; 3]>,
}

impl Mesh {
    /// A sphere of radius 1, with `segments` quads around and half as many from pole to pole.
    pub fn sphere(segments: usize, turn: f64) -> Self {
        Self::lathe(0.0, -PI / 2.0..PI / 2.0, [segments, segments.div_ceil(2)], turn)
    }

    /// A torus of `segments` quads each way, whose ring has twice the radius of its tube.
    pub fn torus(segments: usize, turn: f64) -> Self {
        Self::lathe(2.0 / 3.0, 0.0..TAU, [segments; 2], turn)
    }

    /// An upright sphere that is cut along the seam of its texture, as an engine's is. A vertex stage that goes by
    /// the texture's coordinates may open it there.
    pub fn uv_sphere(segments: usize) -> Self {
        /// Keeps the vertices at the seam and at the poles on their own side of those, in radians.
        const GAP: f64 = 1e-5;

        let rings = segments.div_ceil(2);
        Self::grid([segments, rings], |column, row| {
            let longitude = (PI - GAP) * (1.0 - 2.0 * column as f64 / segments as f64);
            let latitude = (PI / 2.0 - GAP) * (2.0 * row as f64 / rings as f64 - 1.0);
            let ((x, z), (up, out)) = (libm::sincos(longitude), libm::sincos(latitude));
            let point = DVec3::new(out * x, up, out * z).as_vec3();
            Vertex::new(point, point)
        })
    }

    /// A rectangle that faces +z, and reaches so far from its middle. Its quads are split as Godot splits an item.
    pub fn plane(segments: usize, reach: Vec2) -> Self {
        Self::grid([segments; 2], |column, row| {
            let share = Vec2::new(row as f32, column as f32) / segments as f32;
            Vertex::new((reach * (2.0 * share - 1.0)).extend(0.0), Vec3::Z)
        })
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
        Self::grid([around, along], |column, row| {
            let latitude = arc.start + (arc.end - arc.start) * row as f64 / along as f64;
            let (up, out) = libm::sincos(latitude);
            let share = (column % around) as f64 / around as f64;
            let (z, x) = libm::sincos(TAU * share);
            let normal = DVec3::new(out * x, up, out * z);
            let position = ring * DVec3::new(x, 0.0, z) + (1.0 - ring) * normal;
            let [position, normal] = [position, normal].map(|v| turned(v).as_vec3());
            Vertex { hue: hue(share as f32), ..Vertex::new(position, normal) }
        })
    }

    /// So many columns and rows of quads. Seen from outside with the rows going up, the columns go to the left.
    fn grid([columns, rows]: [usize; 2], vertex: impl Fn(usize, usize) -> Vertex) -> Self {
        let mut mesh = Self { vertices: Vec::new(), triangles: Vec::new() };
        for row in 0..=rows {
            for column in 0..=columns {
                let (own, above) = (mesh.vertices.len(), mesh.vertices.len() + columns + 1);
                mesh.vertices.push(vertex(column, row));
                if row < rows && column < columns {
                    mesh.triangles.extend([[own, above, own + 1], [own + 1, above, above + 1]]);
                }
            }
        }
        mesh
    }

    /// Blends a value of a triangle's vertices, each with its weight.
    pub fn blend(&self, triangle: u32, weights: Vec3, value: impl Fn(usize) -> Vec3) -> Vec3 {
        let [a, b, c] = self.triangles[triangle as usize];
        value(a) * weights.x + value(b) * weights.y + value(c) * weights.z
    }
}

/// The brightest, purest colour that is this share of the way from red round to red.
fn hue(share: f32) -> Vec3 {
    let wheel = (Vec3::new(0.0, 4.0, 2.0) + 6.0 * share) % 6.0;
    ((wheel - 3.0).abs() - 1.0).clamp(Vec3::ZERO, Vec3::ONE)
}

//! Triangle meshes, made from functions of two coordinates.

use rimlight::glam::{Quat, Vec3};
use std::f32::consts::TAU;
use std::ops::{Add, Mul};

/// What a mesh is made of.
#[derive(Clone, Copy, PartialEq)]
pub enum Material {
    Face,
    Body,
    Hair,
    Ribbon,
}

/// A vertex, or a point between vertices.
#[derive(Clone, Copy, Default)]
pub struct Point {
    /// Where it is, with the camera looking down −z.
    pub position: Vec3,
    /// Where it was before its mesh was turned: what textures are painted over.
    pub rest: Vec3,
    /// The unit normal.
    pub normal: Vec3,
    /// How wide the outline is here, from 0 to 1.
    pub ink: f32,
}

pub struct Mesh {
    pub material: Material,
    pub points: Vec<Point>,
    /// Anticlockwise from outside.
    pub triangles: Vec<[usize; 3]>,
}

impl Mesh {
    /// A tube. `shape(t, angle)` goes along it as t goes from 0 to 1, and around it with the angle.
    /// `ink(t)` is the width of its outline.
    pub fn tube(
        material: Material,
        shape: impl Fn(f32, f32) -> Vec3,
        ink: impl Fn(f32) -> f32,
    ) -> Self {
        const RINGS: usize = 48;

        let sides: usize = if material == Material::Hair { 16 } else { 48 };
        let point = |index: usize| -> Point {
            let t = (index / sides) as f32 / RINGS as f32;
            let position = shape(t, TAU * (index % sides) as f32 / sides as f32);
            Point { position, rest: position, normal: Vec3::ZERO, ink: ink(t) }
        };
        let quad = |index: usize| -> [[usize; 3]; 2] {
            let next = index - index % sides + (index + 1) % sides;
            [[index, index + sides, next], [next, index + sides, next + sides]]
        };
        let mut points: Vec<Point> = (0..(RINGS + 1) * sides).map(point).collect();
        let triangles: Vec<[usize; 3]> = (0..RINGS * sides).flat_map(quad).collect();
        for triangle in &triangles {
            let [a, b, c] = triangle.map(|index| points[index].position);
            triangle.iter().for_each(|&index| points[index].normal += (b - a).cross(c - a));
        }
        points.iter_mut().for_each(|point| point.normal = point.normal.normalize_or_zero());
        Self { material, points, triangles }
    }

    /// The mesh turned about `pivot`.
    pub fn turned(mut self, turn: Quat, pivot: Vec3) -> Self {
        for point in &mut self.points {
            point.position = pivot + turn * (point.position - pivot);
            point.normal = turn * point.normal;
        }
        self
    }
}

/// A smooth curve through evenly spaced keys, as t goes from 0 to 1.
pub fn spline<T: Copy + Add<Output = T> + Mul<f32, Output = T>>(keys: &[T], t: f32) -> T {
    let place = t.clamp(0.0, 1.0) * (keys.len() - 1) as f32;
    let (index, s) = (place as usize, place.fract());
    let key = |offset: usize| keys[(index + offset).clamp(1, keys.len()) - 1];
    let r = 1.0 - s;
    key(0) * (-0.5 * s * r * r)
        + key(1) * (r * (1.0 + s - 1.5 * s * s))
        + key(2) * (s * (1.0 + r - 1.5 * r * r))
        + key(3) * (-0.5 * r * s * s)
}

//! The inputs: seeded, and laid out alike for every contender.

use super::surfaces::lights;
use rimlight::Light;
use rimlight::glam::{Vec2, Vec3, vec3};
use std::f32::consts::TAU;
use std::ops::Range;

/// The torus's two radii, and where it is seen from.
const RING: f32 = 1.2;
const TUBE: f32 = 0.5;
const CAMERA: Vec3 = vec3(0.0, 3.0, 4.0);

/// Floats that start on a cache line.
pub struct Plane {
    store: Vec<f32>,
    /// The part of the store that holds them.
    range: Range<usize>,
}

impl Plane {
    pub fn new(values: impl ExactSizeIterator<Item = f32>) -> Self {
        let store = vec![0.0; values.len() + 16];
        let start = store.as_ptr().align_offset(64);
        let mut plane = Self { store, range: start..start + values.len() };
        plane.get_mut().iter_mut().zip(values).for_each(|(slot, value)| *slot = value);
        plane
    }

    pub fn zeros(len: usize) -> Self {
        Self::new(std::iter::repeat_n(0.0, len))
    }

    pub fn get(&self) -> &[f32] {
        &self.store[self.range.clone()]
    }

    pub fn get_mut(&mut self) -> &mut [f32] {
        &mut self.store[self.range.clone()]
    }
}

/// Vectors, both packed and planar.
pub struct Vectors {
    pub packed: Vec<Vec3>,
    planes: [Plane; 3],
}

impl Vectors {
    pub fn new(packed: Vec<Vec3>) -> Self {
        Self { planes: [0, 1, 2].map(|axis| Plane::new(packed.iter().map(|v| v[axis]))), packed }
    }

    /// The peers are handed their planes ready, so this must cost a batch next to nothing too.
    #[inline(always)]
    pub fn planar(&self) -> [&[f32]; 3] {
        let [x, y, z] = &self.planes;
        [x.get(), y.get(), z.get()]
    }
}

/// Visible surface points in a cube from −2 to 2, lit from anywhere.
pub struct Data {
    pub len: usize,
    pub position: Vectors,
    pub normal: Vectors,
    pub light: Vectors,
    pub view: Vectors,
    /// The position's x and y.
    pub uv: Vec<Vec2>,
    /// In [0, 1].
    pub x: Plane,
    /// Those of `light_uniforms`, which is how the peers get them.
    pub lights: [Light; 8],
}

impl Data {
    pub fn new(len: usize) -> Self {
        let mut state: u64 = 1;
        let mut unit = || -> f32 {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 40) as f32 / (1 << 24) as f32
        };
        let x = Plane::new((0..len).map(|_| unit()));
        let mut points = || -> Vec<Vec3> {
            (0..len).map(|_| Vec3::new(unit(), unit(), unit()) * 4.0 - 2.0).collect()
        };
        let position = points();
        let [normal, light, mut view]: [Vec<Vec3>; 3] =
            [(); 3].map(|()| points().iter().map(|point| point.normalize_or(Vec3::Z)).collect());
        view.iter_mut().zip(&normal).for_each(|(view, normal)| *view *= view.dot(*normal).signum());
        let uv = position.iter().map(|point| point.truncate()).collect();
        let [position, normal, light, view] = [position, normal, light, view].map(Vectors::new);
        Self { len, position, normal, light, view, uv, x, lights: lights() }
    }

    /// A torus of 8 rows of 128 vertices, in the order of a mesh. About half face the camera.
    pub fn mesh() -> Self {
        let vertex = |i: usize| -> (Vec3, Vec3) {
            let (sin, cos) = ((i % 128) as f32 / 128.0 * TAU).sin_cos();
            let (up, out) = ((i / 128) as f32 / 8.0 * TAU).sin_cos();
            let normal = vec3(out * cos, up, out * sin);
            (RING * vec3(cos, 0.0, sin) + TUBE * normal, normal)
        };
        Self::seen((0..1024).map(vertex).collect())
    }

    /// 1,024 pixels of the same torus, from every sixteenth row of an image 256 pixels wide.
    pub fn image() -> Self {
        let from_ring = |p: Vec3| p - RING * p.with_y(0.0).normalize();
        let pixel = |i: usize| -> Option<(Vec3, Vec3)> {
            let (x, y) = ((i % 256) as f32 / 128.0 - 1.0, 0.7 - (i / 256) as f32 / 8.0);
            let ray = (vec3(1.8 * x, 1.8 * y, 0.0) - CAMERA).normalize();
            let hit =
                (0..200).fold(CAMERA, |p, _| p + ray * (from_ring(p).length() - TUBE).min(1.0));
            (from_ring(hit).length() < TUBE + 1e-4).then(|| (hit, from_ring(hit).normalize()))
        };
        Self::seen((0..16 * 256).filter_map(pixel).take(1024).collect())
    }

    /// Positions and normals, seen from the camera.
    fn seen(points: Vec<(Vec3, Vec3)>) -> Self {
        assert_eq!(points.len(), 1024);
        let (position, normal): (Vec<Vec3>, Vec<Vec3>) = points.into_iter().unzip();
        let view = position.iter().map(|&point| (CAMERA - point).normalize()).collect();
        let [position, normal, view] = [position, normal, view].map(Vectors::new);
        Self { position, normal, view, ..Self::new(1024) }
    }
}

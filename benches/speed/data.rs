//! The inputs: seeded, and laid out alike for every contender.

use rimlight::glam::Vec3;

/// Floats that start on a cache line.
pub struct Plane {
    store: Vec<f32>,
    len: usize,
}

impl Plane {
    pub fn new(values: impl ExactSizeIterator<Item = f32>) -> Self {
        let len = values.len();
        let mut plane = Self { store: vec![0.0; len + 16], len };
        plane.get_mut().iter_mut().zip(values).for_each(|(slot, value)| *slot = value);
        plane
    }

    pub fn zeros(len: usize) -> Self {
        Self::new(std::iter::repeat_n(0.0, len))
    }

    pub fn get(&self) -> &[f32] {
        &self.store[self.store.as_ptr().align_offset(64)..][..self.len]
    }

    pub fn get_mut(&mut self) -> &mut [f32] {
        let start = self.store.as_ptr().align_offset(64);
        &mut self.store[start..][..self.len]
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

    pub fn planar(&self) -> [&[f32]; 3] {
        self.planes.each_ref().map(Plane::get)
    }
}

/// Visible surface points in a cube from −2 to 2, lit from anywhere.
pub struct Data {
    pub len: usize,
    pub position: Vectors,
    pub normal: Vectors,
    pub light: Vectors,
    pub view: Vectors,
    /// In [0, 1].
    pub x: Plane,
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
        let [position, normal, light, view] = [position, normal, light, view].map(Vectors::new);
        Self { len, position, normal, light, view, x }
    }
}

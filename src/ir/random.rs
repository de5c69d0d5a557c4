//! Seeded random numbers, the same on every platform.

use glam::Vec3;

/// SplitMix64.
#[derive(Clone, Debug)]
pub(crate) struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.next() % count as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        let unit = (self.next() >> 11) as f64 / (1u64 << 53) as f64;
        (f64::from(low) + unit * (f64::from(high) - f64::from(low))) as f32
    }

    /// Evenly over the orders of magnitude.
    pub fn scale(&mut self, low: f32, high: f32) -> f32 {
        libm::exp2f(self.between(libm::log2f(low), libm::log2f(high))).clamp(low, high)
    }

    pub fn direction(&mut self) -> Vec3 {
        loop {
            let point = Vec3::from([(); 3].map(|()| self.between(-1.0, 1.0)));
            if (0.01..=1.0).contains(&point.length_squared()) {
                return point.normalize();
            }
        }
    }

    /// A direction from a millionth of a radian to half of one away from `center`.
    pub fn near(&mut self, center: Vec3) -> Vec3 {
        (center + self.direction() * self.scale(1e-6, 0.5)).normalize()
    }
}

//! An image that steps can sample.

use core::fmt;
use std::sync::Arc;
use std::vec::Vec;

/// An image, with the way that it is sampled. It has no mipmaps.
pub struct Texels {
    /// The width and the height.
    pub size: [usize; 2],
    /// Red, green, blue and alpha as a shader gets them, row by row from the top.
    pub colors: Vec<[f32; 4]>,
    /// Whether it repeats beyond its edges. Otherwise the edges go on.
    pub repeats: bool,
    /// Whether a sample is the nearest texel, and not a blend of four.
    pub is_nearest: bool,
    /// Whether the colours were decoded from sRGB.
    pub is_srgb: bool,
    /// The PNG file that they are from.
    pub file: Vec<u8>,
}

impl Texels {
    /// What [`Op::Texel`](super::Op::Texel) gives among these images.
    pub fn channel(images: &[Arc<Self>], [channel, u, v]: [f64; 3]) -> f64 {
        images[channel as usize / 4].sample(channel as usize % 4, [u, v])
    }

    /// One channel at a point, where v runs down.
    fn sample(&self, channel: usize, point: [f64; 2]) -> f64 {
        let [x, y] = [0, 1].map(|axis| point[axis] * self.size[axis] as f64);
        let texel = |x: f64, y: f64| -> f64 {
            self.colors[self.wrapped(y, 1) * self.size[0] + self.wrapped(x, 0)][channel].into()
        };
        if self.is_nearest {
            return texel(x.floor(), y.floor());
        }
        let mix = |a: f64, b: f64, t: f64| a + (b - a) * t;
        let (left, top) = ((x - 0.5).floor(), (y - 0.5).floor());
        let row = |y: f64| mix(texel(left, y), texel(left + 1.0, y), x - 0.5 - left);
        mix(row(top), row(top + 1.0), y - 0.5 - top)
    }

    fn wrapped(&self, index: f64, axis: usize) -> usize {
        let (index, count) = (index as i64, self.size[axis] as i64);
        (if self.repeats { index.rem_euclid(count) } else { index.clamp(0, count - 1) }) as usize
    }
}

impl fmt::Debug for Texels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Texels").field("size", &self.size).finish_non_exhaustive()
    }
}

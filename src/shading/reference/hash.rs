//! Hashes, and the random numbers made from them. All integer arithmetic wraps.

use glam::DVec2;

use super::math::fract;

/// O'Neill's PCG: one step of its generator, then its output permutation. It is one-to-one.
#[must_use]
#[inline]
pub fn hash_pcg(value: u32) -> u32 {
    let state = value.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
    let shift = 4 + (state >> 28);
    let word = (state ^ (state >> shift)).wrapping_mul(277_803_737);
    word ^ (word >> 22)
}

/// A number in [0, 1) that depends only on `seed`.
#[must_use]
#[inline]
pub fn random(seed: u32) -> f64 {
    unit_interval(hash_pcg(seed))
}

/// Jimenez's dither, in [0, 1), for the centre of a pixel.
#[must_use]
#[inline]
pub fn interleaved_gradient_noise(pixel: DVec2) -> f64 {
    fract(52.9829189 * fract(0.06711056 * pixel.x + 0.00583715 * pixel.y))
}

/// The top 24 bits of `hash` as a fraction in [0, 1), which an `f32` holds exactly.
#[inline]
pub(super) fn unit_interval(hash: u32) -> f64 {
    f64::from(hash >> 8) / f64::from(1 << 24)
}

/// Jenkins's lookup3 of two, three or four keys, seeded as in MaterialX.
#[inline]
pub(super) fn lookup3(keys: &[i32]) -> u32 {
    let key = |index: usize| keys.get(index).map_or(0, |key| key.cast_unsigned());
    let seed = 0xdead_beef + 4 * keys.len() as u32 + 13;
    let [mut a, mut b, mut c] = [0, 1, 2].map(|index| seed.wrapping_add(key(index)));
    if keys.len() == 4 {
        for bits in [4, 6, 8, 16, 19, 4] {
            (a, b, c) = (b, c.wrapping_add(b), a.wrapping_sub(c) ^ c.rotate_left(bits));
        }
        a = a.wrapping_add(key(3));
    }
    for bits in [14, 11, 25, 16, 4, 14, 24] {
        (a, b, c) = (b, (c ^ b).wrapping_sub(b.rotate_left(bits)), a);
    }
    b
}

//! Hashes, and the random numbers made of them. Integers have the same bits on every back end.

use crate::math::*;

/// Where lookup3 starts for this many keys, with MaterialX's seed of 13.
const fn lookup3_start(keys: u32) -> u32 {
    0xdead_beef + 4 * keys + 13
}

shader!(
    /// Scrambles an integer, one to one: O'Neill's PCG, as Jarzynski and Olano 2020 use it.
    ///
    /// To hash several integers, nest the calls: hash_pcg(x + hash_pcg(y)).
    ///
    /// ```
    /// assert_eq!(rimlight::hash_pcg(0).get(), 129_708_002);
    /// ```
    pub fn hash_pcg<R: Real>(value: Uint<R>) -> Uint<R> {
        let state = value * 747_796_405 + 2_891_336_453;
        let word = (state ^ (state >> ((state >> 28) + 4))) * 277_803_737;
        word ^ (word >> 22)
    }

    /// A random number in [0, 1) for each integer: the top 24 bits of `hash_pcg`.
    ///
    /// It is exact. three.js's hash rounds all 32 bits, and can reach 1.
    ///
    /// ```
    /// assert!((rimlight::random(0) - 0.0302).abs() < 1e-4);
    /// ```
    pub fn random<R: Real>(seed: Uint<R>) -> R {
        hash_fraction(hash_pcg(seed))
    }

    /// A dither in [0, 1) that blurs well, from Jimenez 2014, as in three.js.
    ///
    /// Pass the centre of a pixel. This is a hash of floats, and is not exact: at 4K, back ends may
    /// differ by 0.003, and by nearly 1 where the value wraps.
    ///
    /// ```
    /// # use rimlight::{glam::Vec2, interleaved_gradient_noise};
    /// assert!((interleaved_gradient_noise(Vec2::new(0.5, 0.5)) - 0.9325).abs() < 1e-4);
    /// ```
    pub fn interleaved_gradient_noise<V: Vector2>(pixel: V) -> V::Scalar {
        fract(52.982918 * fract(0.06711056 * pixel.x() + 0.00583715 * pixel.y()))
    }

    /// Internal: the top 24 bits of a hash as a number in [0, 1), which a float holds exactly.
    pub(super) fn hash_fraction<R: Real>(hash: Uint<R>) -> R {
        /// A GPU's division is not exact, and Godot keeps too few decimals of 2^-24.
        to_float(hash >> 8)
            * (1.0 / 4096.0)
            * (1.0 / 4096.0)
    }

    /// Internal: Jenkins's lookup3 of two keys.
    pub(super) fn lookup3_2d<R: Real>(keys: Int2<R>) -> Uint<R> {
        let bits = to_uint(keys);
        lookup3_final(Uint3::new(bits.x(), bits.y(), 0) + lookup3_start(2))
    }

    /// Internal: Jenkins's lookup3 of three keys.
    pub(super) fn lookup3<R: Real>(keys: Int3<R>) -> Uint<R> {
        lookup3_final(to_uint(keys) + lookup3_start(3))
    }

    /// Internal: Jenkins's lookup3 of four keys, for each last key from 0 to 2.
    pub(super) fn lookup3_rgb<R: Real>(keys: Int3<R>) -> Uint3<R> {
        let state = lookup3_mix(to_uint(keys) + lookup3_start(4));
        let second = Uint3::new(state.x() + 1, state.y(), state.z());
        let third = Uint3::new(state.x() + 2, state.y(), state.z());
        Uint3::new(lookup3_final(state), lookup3_final(second), lookup3_final(third))
    }

    /// Internal: stirs lookup3's state, so that it can take more keys.
    #[inline(never)]
    fn lookup3_mix<R: Real>(state: Uint3<R>) -> Uint3<R> {
        let [a0, b0, c0] = state.to_array();
        let a1 = (a0 - c0) ^ c0.rotate_left(4);
        let c1 = c0 + b0;
        let b1 = (b0 - a1) ^ a1.rotate_left(6);
        let a2 = a1 + c1;
        let c2 = (c1 - b1) ^ b1.rotate_left(8);
        let b2 = b1 + a2;
        let a3 = (a2 - c2) ^ c2.rotate_left(16);
        let c3 = c2 + b2;
        let b3 = (b2 - a3) ^ a3.rotate_left(19);
        let a4 = a3 + c3;
        Uint3::new(a4, b3 + a4, (c3 - b3) ^ b3.rotate_left(4))
    }

    /// Internal: the hash that lookup3's state ends in.
    #[inline(never)]
    fn lookup3_final<R: Real>(state: Uint3<R>) -> Uint<R> {
        let [a0, b0, c0] = state.to_array();
        let c1 = (c0 ^ b0) - b0.rotate_left(14);
        let a1 = (a0 ^ c1) - c1.rotate_left(11);
        let b1 = (b0 ^ a1) - a1.rotate_left(25);
        let c2 = (c1 ^ b1) - b1.rotate_left(16);
        let a2 = (a1 ^ c2) - c2.rotate_left(4);
        let b2 = (b1 ^ a2) - a2.rotate_left(14);
        (c2 ^ b2) - b2.rotate_left(24)
    }
);

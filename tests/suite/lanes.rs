//! What each SIMD level computes in a way of its own, against the scalar calls.

use rimlight::batch::{self, Level};
use rimlight::glam::{Vec2, Vec3};
use rimlight::math::*;
use rimlight::{GerstnerWave, waves_offset};

#[inline(always)]
fn bit<R: Real>(mask: Mask<R>, value: u32) -> Uint<R> {
    to_uint(select(mask, 1.0, 0.0)) * value
}

shader!(
    fn unsigned<R: Real>(a: Uint<R>, b: Uint<R>) -> [Uint<R>; 9] {
        let order = bit(less(a, b), 1) | bit(at_most(a, b), 2) | bit(equal(a, b), 4);
        let reverse = bit(greater(a, b), 8) | bit(at_least(a, b), 16);
        [a + b, a - b, a * b, a & b, a ^ b, a << b, a >> b, to_bits(to_float(a)), order | reverse]
    }

    fn signed<R: Real>(a: Uint<R>, b: Uint<R>) -> [Uint<R>; 4] {
        let (i, j) = (to_int(a), to_int(b));
        let order = bit(less(i, j), 1) | bit(at_most(i, j), 2) | bit(equal(i, j), 4);
        let reverse = bit(greater(i, j), 8) | bit(at_least(i, j), 16);
        [to_uint(i >> b), to_bits(to_float(i)), to_uint(to_int(from_bits(a))), order | reverse]
    }

    /// Fused and unfused, this differs in its last bits.
    #[inline(never)]
    fn tinted<V: Vector>(color: V, gain: V::Scalar, bias: V::Scalar) -> (V, V::Scalar) {
        (mul_add(color, gain, bias), mul_add(gain, gain, bias))
    }

    fn twice_tinted<V: Vector>(color: V, gain: V::Scalar) -> V {
        let (once, square) = tinted(color, gain, -0.7);
        tinted(once, square, gain).0
    }

    fn weighted<R: Real>(x: R, short: [R; 3], long: [R; 11]) -> R {
        let mut sum = x;
        for i in up_to(11) {
            sum = sum * short.at(i) + long.at(i);
        }
        sum
    }
);

/// Every pair of some integers, among which are the bits of NaN and of floats that no integer holds.
fn pairs() -> (Vec<u32>, Vec<u32>) {
    let floats =
        [f32::NAN, f32::INFINITY, -3e9, 2_147_483_648.0, -2.7, 16_777_216.0].map(f32::to_bits);
    let all =
        [[0, 1, 31, 32, 33, 0x0100_0001], [0x7fff_ffff, 1 << 31, !1, !0, 0xdead_beef, 7], floats]
            .concat();
    all.iter().flat_map(|&a| all.iter().map(move |&b| (a, b))).unzip()
}

#[test]
fn integers_have_the_scalars_bits() {
    let (a, b) = pairs();
    for level in Level::available() {
        let (mut plain, mut with_signs) =
            (vec![[Uint::new(0); 9]; a.len()], vec![[Uint::new(0); 4]; a.len()]);
        level.limit(|| batch::apply::<unsigned>((&a, &b), &mut plain)).unwrap();
        level.limit(|| batch::apply::<signed>((&a, &b), &mut with_signs)).unwrap();
        for (at, (&a, &b)) in a.iter().zip(&b).enumerate() {
            assert_eq!(plain[at], unsigned(Uint::new(a), b), "{level}: {a:#x}, {b:#x}");
            assert_eq!(with_signs[at], signed(Uint::new(a), b), "{level}: {a:#x}, {b:#x}");
        }
    }
}

#[test]
fn a_function_that_is_not_inlined_rounds_alike_everywhere() {
    let colors: Vec<Vec3> = (0..150).map(|i| Vec3::new(0.1, 0.7, -1.3) * i as f32).collect();
    for level in Level::available() {
        let run = |colors: &[Vec3]| -> Vec<Vec3> {
            let mut out = vec![Vec3::NAN; colors.len()];
            level.limit(|| batch::apply::<twice_tinted>((colors, 0.837), &mut out)).unwrap();
            out
        };
        for (&color, together) in colors.iter().zip(run(&colors)) {
            assert_eq!([together], run(&[color])[..], "{level}");
            assert!(together.abs_diff_eq(twice_tinted(color, 0.837), 1e-4), "{level}");
        }
    }
}

#[test]
fn a_loop_reads_uniform_and_varying_arrays() {
    let xs: Vec<f32> = (0..150).map(|i| i as f32 / 8.0).collect();
    let shorts: Vec<[f32; 3]> = xs.iter().map(|&x| [0.5, x, -0.25]).collect();
    let long: [f32; 11] = std::array::from_fn(|i| i as f32 - 3.0);
    for level in Level::available() {
        let (mut uniform, mut varying) = (xs.clone(), xs.clone());
        level.limit(|| batch::apply::<weighted>((&xs, shorts[9], long), &mut uniform)).unwrap();
        level.limit(|| batch::apply::<weighted>((&xs, &shorts, long), &mut varying)).unwrap();
        for (at, &x) in xs.iter().enumerate() {
            assert_eq!(uniform[at], weighted(x, shorts[9], long), "{level}");
            assert_eq!(varying[at], weighted(x, shorts[at], long), "{level}");
        }
    }
}

#[test]
fn one_sea_for_all_points_is_like_a_sea_for_each() {
    let wave = |i: usize| {
        let i = i as f32;
        let direction = Vec2::new(i.cos(), i.sin() - 0.5);
        GerstnerWave { direction, wavelength: 9.0 - i, steepness: 0.1, speed: 1.0 + i }
    };
    // The last points are too far out for the fast way to reduce an angle.
    let x: Vec<f32> = (0..150).map(|i| if i < 140 { 0.1 * i as f32 } else { 1e7 }).collect();
    let uv: Vec<Vec2> = x.iter().map(|&x| Vec2::new(x, x)).collect();
    let sea: [GerstnerWave; 8] = std::array::from_fn(wave);
    for (level, count) in
        Level::available().flat_map(|level| [0_u32, 3, 8, 99].map(|count| (level, count)))
    {
        let (mut one, mut each, mut near) =
            (vec![Vec3::NAN; 150], vec![Vec3::NAN; 150], vec![Vec3::NAN; 140]);
        level.limit(|| batch::waves_offset([&x[..], &x], 2.0, sea, count, &mut one)).unwrap();
        level.limit(|| batch::waves_offset(&uv, 2.0, &vec![sea; 150], count, &mut each)).unwrap();
        level.limit(|| batch::waves_offset(&uv[..140], 2.0, sea, count, &mut near)).unwrap();
        assert_eq!(one[..140], near, "{level}");
        for at in 0..140 {
            let scalar = waves_offset(uv[at], 2.0, sea, count);
            assert!(
                one[at].abs_diff_eq(scalar, 1e-5) && each[at].abs_diff_eq(scalar, 1e-5),
                "{level}"
            );
        }
        assert!(one[140..].iter().all(|offset| offset.length() < 1.0), "{level}");
    }
}

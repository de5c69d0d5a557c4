//! Integers, arrays, matrices and loops in `shader!`, against plain Rust and on every back end.

#[path = "../data/game.rs"]
mod math;

use crate::language::{assert_prints, check};
use math::*;
use rimlight::batch::{self, Level};
use rimlight::catalog::{Backend, Function, Scalar, Simd};
use rimlight::glam::{DVec3, IVec3, Mat2, Mat3, Mat4, UVec2, Vec2, Vec3, Vec3A, Vec4, vec2, vec3};
use rimlight::math::*;
use rimlight::{Ramp, Segment, Stop};

#[test]
fn every_back_end_keeps_within_the_bounds() {
    functions().iter().for_each(|function| check(function, 0));
}

fn plain_hash(key: u32) -> u32 {
    let state = key.wrapping_mul(747796405).wrapping_add(2891336453);
    let word = ((state >> ((state >> 28) + 4)) ^ state).wrapping_mul(277803737);
    (word >> 22) ^ word
}

#[test]
fn a_hash_has_the_same_bits_everywhere() {
    // Among these are the bits of NaNs and of subnormals.
    let keys: Vec<u32> = (0..10_001)
        .map(|at: u32| at.wrapping_mul(0x0006_8db9))
        .chain([0x7f80_0001, u32::MAX])
        .collect();
    let expected: Vec<u32> = keys.iter().copied().map(plain_hash).collect();
    assert_eq!(keys.iter().map(|&key| hash(key).get()).collect::<Vec<u32>>(), expected);
    for level in Level::available() {
        let mut hashes = vec![0_u32; keys.len()];
        level.limit(|| batch::apply::<hash>((&keys,), &mut hashes)).unwrap();
        assert_eq!(hashes, expected, "{level}");
    }
    let [rows, expected] =
        [keys, expected].map(|all| all.into_iter().map(f64::from).collect::<Vec<f64>>());
    #[allow(unused_mut)]
    let mut backends: Vec<&dyn Backend> = vec![&Scalar, &Simd];
    #[cfg(feature = "gpu")]
    backends.push(&*crate::gpu::GPU);
    for backend in backends {
        assert!(
            backend.evaluate_exact(&Function::of::<hash>(), &rows).unwrap() == expected,
            "{}",
            backend.name()
        );
    }
}

#[test]
#[expect(clippy::modulo_one, reason = "that is where Rust would panic")]
fn integers_follow_wgsl_where_rust_would_panic() {
    let (least, zero) = (Int::new(i32::MIN), Int::new(0));
    let signed = [
        least / -1,
        least % -1,
        Int::new(-7) / zero,
        Int::new(-7) % zero,
        Int::new(-7) % 2,
        abs(least),
        -least,
        Int::new(-8) >> 33,
    ];
    assert_eq!(signed.map(Int::get), [i32::MIN, 0, -7, 0, -1, i32::MIN, i32::MIN, -4]);
    assert_eq!(
        [0 - Uint::new(1), Uint::new(1) << 35, to_uint(-1.5), to_uint(1e20)].map(Uint::get),
        [u32::MAX, 8, 0, 4294967040]
    );
    assert_eq!(IVec3::from(to_int(vec3(-1.9, 1e20, -1e20))), IVec3::new(-1, 2147483520, i32::MIN));
    assert_ne!(Sea { seed: Uint::new(1 << 31), ..Sea::DEFAULT }, Sea::DEFAULT);
}

#[test]
fn a_batch_takes_glams_integers_and_matrices() {
    shader!(
        fn shifted<V: Vector2>(
            cell: Uint2<V::Scalar>,
            turn: V::Mat2,
            point: V,
        ) -> Uint2<V::Scalar> {
            cell.yx() + to_uint(turn * point)
        }
    );
    let (cells, mut out) = ([UVec2::new(1, u32::MAX); 37], [UVec2::ZERO; 37]);
    batch::apply::<shifted>((&cells, Mat2::from_diagonal(vec2(2.0, 3.0)), Vec2::ONE), &mut out)
        .unwrap();
    assert_eq!(out, [UVec2::new(1, 4); 37]);
}

#[test]
fn a_buoy_far_out_is_where_f64_puts_it() {
    let (sea, buoy) = (weather(), vec3(160.0, 0.0, -120.0));
    let point = sea.from_world.as_dmat4().transform_point3(DVec3::from(buoy));
    let lift = |wave: &Wave| {
        let number = std::f64::consts::TAU / f64::from(wave.wavelength);
        let along = f64::from(wave.heading.x) * point.x + f64::from(wave.heading.y) * point.z;
        f64::from(wave.amplitude) * (number * along - (9.81 * number).sqrt() * 600.0).sin()
    };
    for count in [0, 3, 8, 1000] {
        let exact: f64 = sea.waves.iter().take(count).map(lift).sum();
        let height = sea_level(buoy, 600.0, Sea { count: Uint::new(count as u32), ..sea });
        assert!((f64::from(height) - exact).abs() < 3e-4, "{count} waves: {height}, not {exact}");
    }
}

#[test]
fn each_element_of_a_batch_has_its_own_count() {
    let counts: Vec<i32> = (0..101).map(|at| at % 9 - 1).collect();
    let expected: Vec<_> =
        counts.iter().map(|&count| loops(vec2(0.25, 0.5), [1.0, 2.0, 4.0], count)).collect();
    for level in Level::available() {
        let mut out = vec![(Vec2::ZERO, 0.0, Vec2::ZERO); counts.len()];
        level
            .limit(|| batch::apply::<loops>((vec2(0.25, 0.5), [1.0, 2.0, 4.0], &counts), &mut out))
            .unwrap();
        assert_eq!(out, expected, "{level}");
    }
    // One round swaps the two and writes the first weight.
    let (a, amplitude, b) = expected[2];
    assert_eq!((a, amplitude), (vec2(0.75, -0.875), 7.0));
    assert!(b.abs_diff_eq(vec2(0.25, 0.5) - (0.75 + 2.0 + 4.0) * 0.07, 1e-6), "{b}");
}

#[test]
fn matrices_are_glams() {
    let m3 = Mat3::from_cols_array(&[2.0, 1.0, 0.5, -1.0, 3.0, 0.25, 0.0, 4.0, 5.0]);
    let m4 = Mat4::from_mat3(m3)
        * Mat4::from_cols_array(&[
            1.2, 0., 0., 0., 0., 1.8, 0., 0., 0., 0., -1.1, -1., 0., 0., -0.1, 0.,
        ]);
    let m2 = Mat2::from_mat3(m3);
    assert!(
        inverse(m2).abs_diff_eq(m2.inverse(), 1e-6) && inverse(m3).abs_diff_eq(m3.inverse(), 1e-6)
    );
    assert!(inverse(m4).abs_diff_eq(m4.inverse(), 1e-5));
    assert_eq!((transpose(m4), determinant(m2), determinant(m3)), (m4.transpose(), 7.0, 31.0));
    assert!((determinant(m4) - m4.determinant()).abs() < 1e-5);
    assert_eq!(Vec3::from(matrices(m3, Vec3A::ONE, 0.5).0), matrices(m3, Vec3::ONE, 0.5).0);
}

#[test]
fn a_loop_is_printed_as_a_loop() {
    assert_prints(
        &Function::of::<sea_level>(),
        &[
            "    waves: array<RlWave, 8>,\n    from_world: mat4x4f,\n    count: u32,",
            "    let point = (sea.from_world * vec4f(position, 1.0)).xz;
    var height = 0.0;
    for (var i = 0u; i < min(sea.count, 8u); i++) {
        let wave = sea.waves[i];",
            "        height += wave.amplitude * rl_any_sin_float(phase);\n    }\n    return height;",
        ],
    );
    assert_prints(
        &Function::of::<loops>(),
        &["// Where the taps of a blur lie.\nconst RL_TAPS = array<RlWave, 2>("],
    );
    assert_prints(&Function::of::<foam>(), &["let cell = vec2u(vec2i(floor(position.xz * 4.0)));"]);
}

#[test]
fn any_scalar_argument_may_be_a_literal() {
    shader!(
        fn mixed<V: Vector>(normal: V, tangent: V::Vec4, uv: V::Vec2, x: V::Scalar) -> V {
            let across =
                cross(normal, tangent.truncate()) + tangent.zyx() + uv.extend(0.5) + uv.xyx();
            let terms = rimlight::fresnel_schlick(x, 0.02, 1.0)
                + rimlight::bands(0.7, x * 4.0, 0.0)
                + rimlight::rim(normal, normal, 2.0);
            across * terms
                + V::new(0.0, clamp(0.5, 0.0, x), smoothstep(0.0, x + 1.0, 0.5))
                + (uv + tangent.wz()).x()
        }
    );
    let terms = rimlight::fresnel_schlick(0.5, 0.02, 1.0) + 1.0;
    let expected =
        vec3(3.0, 5.0, 2.5) * terms + vec3(0.0, 0.5, rimlight::smoothstep(0.0, 1.5, 0.5)) + 5.0;
    assert_eq!(mixed(Vec3::Z, Vec4::new(1.0, 2.0, 3.0, 4.0), vec2(1.0, 1.0), 0.5), expected);
    assert_eq!(
        Vec3::from(mixed(Vec3A::Z, Vec4::new(1.0, 2.0, 3.0, 4.0), vec2(1.0, 1.0), 0.5)),
        expected
    );
}

#[test]
fn glams_own_swizzles_stay_unambiguous() {
    use rimlight::glam::{Vec3Swizzles, Vec4Swizzles};

    assert_eq!((Vec4::W.wzy(), Vec3::Z.zx(), Vec4::X.truncate()), (Vec3::X, Vec2::X, Vec3::X));
}

#[test]
fn nested_fields_that_clash_get_regular_names() {
    shader!(
        struct Two<V: Vector2> {
            a: Wave<V>,
            b: Wave<V>,
            depth: V::Scalar,
        }

        fn first<V: Vector2>(sea: Two<V>, turn: V::Mat2) -> V {
            turn * sea.a.heading
        }
    );
    let function = Function::of::<first>();
    let names: Vec<&str> = function.parameters().iter().map(|own| &*own.name).collect();
    let expected =
        "a_heading a_wavelength a_amplitude b_heading b_wavelength b_amplitude depth turn_0 turn_1";
    assert_eq!(names.join(" "), expected);
    assert_eq!(function.example_row()[9..], [1.0, 0.0, 0.0, 1.0]);
}

#[test]
fn a_ramp_or_a_closure_stands_for_a_texture() {
    shader!(
        fn toon<V: Vector>(normal: V, ramp: impl Lookup<V::Vec2, V::Vec4>) -> V {
            ramp.at(V::vec2(normal.z() * 0.5 + 0.5, 0.5)).xyz()
        }

        fn grey<V: Vector>(normal: V) -> V {
            toon(normal, |uv: V::Vec2| uv.xxxy())
        }
    );
    let stops =
        [Stop::new(0.0, Vec3::X, Segment::Linear), Stop::new(1.0, Vec3::Y, Segment::Linear)];
    assert_eq!(toon(Vec3::X, Ramp::new(&stops).unwrap()), vec3(0.5, 0.5, 0.0));
    check(&Function::of::<grey>(), 100);
}

#[cfg(feature = "approx")]
#[test]
fn approx_compares_what_rimlight_returns() {
    use approx::{assert_relative_eq, assert_relative_ne};
    use rimlight::{Cel, Falloff, Light};

    let lamp = |height: f32| Light::point(Vec3::Y * height, Vec3::ONE, Falloff::InverseSquare);
    assert_relative_eq!(lamp(1.0), lamp(1.0 + 1e-7));
    assert_relative_ne!(lamp(1.0), lamp(1.001));
    assert_relative_ne!(lamp(1.0), Light::directional(Vec3::Y, Vec3::ONE));
    assert_relative_eq!(
        rimlight::halfway(Vec3::X, Vec3::Y),
        vec3(0.70712, 0.70712, 0.0),
        max_relative = 1e-4
    );
    assert_relative_eq!(
        Cel::DEFAULT,
        Cel { smoothness: Cel::DEFAULT.smoothness + 1e-4, ..Cel::DEFAULT },
        epsilon = 1e-3
    );
    assert_relative_ne!(weather(), Sea { seed: 8.into(), ..weather() }, epsilon = 9.0);
}

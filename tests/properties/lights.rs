//! The questions that gameplay code asks of a light.

use crate::support::{color, draw, find, seeded, vector};
use proptest::prelude::*;
use proptest::test_runner::Config;
use rimlight::catalog::{Backend, Function, Reference, Target};
use rimlight::glam::{DVec3, Vec3};
use rimlight::math::internal::Decompose;
use rimlight::*;

fn components<T: Decompose<f32>>(value: T) -> Vec<f32> {
    (0..T::LEN).map(|index| value.component(index)).collect()
}

/// The shader function for a light, and its arguments.
fn call(light: &Light, position: Vec3) -> (&'static Function, Vec<f32>) {
    match *light {
        Light::Directional(sun) => (find("directional_light"), components(sun)),
        Light::Point(bulb) => {
            (find("point_light"), [components(position), components(bulb)].concat())
        }
        Light::Spot(spot) => {
            (find("spot_light"), [components(position), components(spot)].concat())
        }
        _ => unreachable!("a new kind of light needs its function"),
    }
}

/// Requires that `at`, `level` and `illumination` give what `backend` does, within both bounds.
fn assert_queries_match(backend: &dyn Backend) {
    for (lights, position) in draw((prop::collection::vec(kit::light(), 0..5), vector(6.0)), 100) {
        let (mut sum, mut sum_slack) = (DVec3::ZERO, 0.0);
        for light in &lights {
            let (function, row) = call(light, position);
            let theirs = backend.evaluate(function, &row).unwrap();
            let [cpu, other] =
                [Target::Cpu, backend.target()].map(|on| function.bounds(on, &row).unwrap());
            let slack = |at: usize| cpu[at].width() + other[at].width();
            for (at, ours) in components(light.at(position)).into_iter().enumerate() {
                assert!(
                    (f64::from(ours) - theirs[at]).abs() <= slack(at),
                    "{light:?} at {position}"
                );
            }
            // The colours are at most 1, and each product and sum is rounded once.
            let arriving = DVec3::from_slice(&theirs[3..]) * theirs[6];
            sum += arriving;
            let slack = slack(6) + f64::from(f32::EPSILON) * sum.max_element();
            sum_slack += slack;
            assert!((f64::from(light.level(position)) - arriving.max_element()).abs() <= slack);
        }
        assert!(
            illumination(position, &lights).as_dvec3().abs_diff_eq(sum, sum_slack),
            "{lights:?}"
        );
    }
}

#[test]
fn the_queries_match_the_reference() {
    assert_queries_match(&Reference);
}

#[cfg(feature = "gpu")]
#[test]
fn the_queries_match_what_the_gpu_draws() {
    assert_queries_match(&gpu::Gpu::new().unwrap());
}

/// Falloffs with negative decays and coefficients too, which rise before they fall.
fn falloff() -> impl Strategy<Value = Falloff> {
    let range = || prop_oneof![1 => Just(0.0), 1 => Just(UNLIMITED_RANGE), 8 => 0.001..200f32];
    let decay = || prop_oneof![1 => Just(0.0), 6 => -4.0..4f32, 1 => -60.0..60f32];
    let coefficient = || prop_oneof![1 => Just(0.0), 3 => -2.0..3f32];
    prop_oneof![
        1 => Just(Falloff::InverseSquare),
        4 => [coefficient(), coefficient(), coefficient()]
            .prop_map(|[constant, linear, quadratic]| Falloff::Polynomial { constant, linear, quadratic }),
        1 => range().prop_map(|range| Falloff::Windowed { range }),
        1 => range().prop_map(|range| Falloff::Gltf { range }),
        1 => range().prop_map(|range| Falloff::Urp { range }),
        4 => (range(), decay()).prop_map(|(range, decay)| Falloff::ThreeJs { range, decay }),
        4 => (range(), decay()).prop_map(|(range, decay)| Falloff::Godot { range, decay }),
        1 => (range(), decay()).prop_map(|(range, decay)| Falloff::Godot3 { range, decay }),
        2 => (range(), decay()).prop_map(|(range, decay)| Falloff::ThreeJsLegacy { range, decay }),
        1 => range().prop_map(|range| Falloff::UnityQuadratic { range }),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 1000, ..seeded() })]

    #[test]
    fn reach_is_the_largest_distance_with_the_level(
        falloff in falloff(), color in color(),
        share in prop_oneof![0.9..1.1f32, (-12.0..0f32).prop_map(|power| 10f32.powf(power))],
    ) {
        let light = Light::point(Vec3::ZERO, color, falloff);
        let level_at = |distance: f32| light.level(Vec3::X * distance);
        let distances = (-300..=1200).map(|step| 10f32.powf(step as f32 / 100.0).min(UNLIMITED_RANGE));
        // A share of the peak, so that a summit is tried from just below and just above.
        let level = (share * distances.clone().map(level_at).fold(0.0, f32::max)).max(1e-20);
        let reach = light.reach(level);
        match reach {
            Some(f32::INFINITY) => prop_assert!(level_at(UNLIMITED_RANGE) >= level),
            Some(reach) => prop_assert!(level_at(reach) >= level && level_at(reach.next_up()) < level),
            None => {}
        }
        for distance in distances.filter(|&d| Some(d) > reach && level_at(d) >= level) {
            let (function, row) = call(&light, Vec3::X * distance);
            let least = function.bounds(Target::Cpu, &row).unwrap()[6].low * color.max_element();
            prop_assert!(least <= level, "{level} is reached at {distance}, beyond {reach:?}");
        }
    }
}

#[test]
fn reach_at_its_limits() {
    let lamp = Light::point(
        Vec3::ONE,
        Vec3::new(1.0, 4.0, 2.0),
        Falloff::Godot3 { range: 8.0, decay: 1.0 },
    );
    assert_eq!(lamp.reach(0.0), Some(f32::INFINITY));
    assert_eq!(lamp.reach(1e-20), Some(8f32.next_down()));
    assert_eq!(lamp.reach(4.1), None);
    assert_eq!(lamp.reach(f32::NAN), None);
    let sun = Light::directional(Vec3::NEG_Y, Vec3::Z);
    assert_eq!((sun.reach(1.0), sun.reach(1.1)), (Some(f32::INFINITY), None));
}

#[test]
fn a_spot_reaches_as_far_as_its_axis_is_lit() {
    // With this decay Godot's cone peaks at 0.9.
    let cone = Cone::Godot { half_degrees: 30.0, decay: 4.0 };
    let spot = Light::spot(Vec3::Y, Vec3::X * 3.0, Vec3::splat(10.0), Falloff::InverseSquare, cone);
    let reach = spot.reach(1.0).unwrap();
    approx::assert_relative_eq!(reach, 3.0, max_relative = 4.0 * f32::EPSILON);
    approx::assert_relative_eq!(
        spot.level(Vec3::Y + Vec3::X * reach),
        1.0,
        max_relative = 4.0 * f32::EPSILON
    );
}

#[test]
fn a_summit_beyond_the_unlimited_range_does_not_count() {
    let falloff = Falloff::Polynomial { constant: 2.0, linear: -2e-13, quadratic: 1e-26 };
    assert_eq!(Light::point(Vec3::ZERO, Vec3::ONE, falloff).reach(0.9), None);
}

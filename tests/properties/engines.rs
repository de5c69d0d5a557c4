//! Lights take ranges, angles and units as their engines state them.

use approx::assert_relative_eq;
use rimlight::glam::Vec3;
use rimlight::*;
use std::f32::consts::{FRAC_PI_3, FRAC_PI_6, PI};

/// The expected values have six digits.
const DIGITS: f32 = 1e-5;

#[test]
fn each_falloff_is_its_engines() {
    let range = 10.0;
    for (falloff, at_nine) in [
        (Falloff::InverseSquare, 0.0123457),
        (Falloff::Polynomial { constant: 1.0, linear: 2.0, quadratic: 3.0 }, 1.0 / 262.0),
        (Falloff::Windowed { range }, 0.00146009),
        (Falloff::Gltf { range }, 0.00424568),
        (Falloff::Urp { range }, 0.00146009),
        (Falloff::ThreeJs { range, decay: 1.0 }, 0.0131408),
        (Falloff::ThreeJs { range: 0.0, decay: 1.0 }, 1.0 / 9.0),
        (Falloff::Godot { range, decay: 1.0 }, 0.0131408),
        (Falloff::Godot3 { range, decay: 3.0 }, 0.001),
        (Falloff::ThreeJsLegacy { range, decay: 2.0 }, 0.01),
        (Falloff::ThreeJsLegacy { range: 5.0, decay: 0.0 }, 1.0),
        (Falloff::UnityQuadratic { range }, 0.0248366),
    ] {
        let light = Light::point(Vec3::Y * 9.0, Vec3::ONE, falloff);
        assert_relative_eq!(light.level(Vec3::ZERO), at_nine, max_relative = DIGITS);
    }
}

#[test]
fn falloffs_that_agree_elsewhere_differ_at_the_light() {
    let (range, decay) = (10.0, 2.0);
    for (falloff, peak) in [
        (Falloff::Windowed { range }, 1e4),
        (Falloff::Urp { range }, 16384.0),
        (Falloff::ThreeJs { range, decay }, 100.0),
        (Falloff::Godot { range, decay }, 1e8),
    ] {
        let light = Light::point(Vec3::ONE, Vec3::ONE, falloff);
        assert_relative_eq!(light.level(Vec3::ONE), peak, max_relative = DIGITS);
    }
}

/// The cone at this many degrees from the axis, which is given with a length of 3.
fn cone_at(cone: Cone, degrees: f32) -> f32 {
    let flat = Falloff::Polynomial { constant: 1.0, linear: 0.0, quadratic: 0.0 };
    let (sin, cos) = degrees.to_radians().sin_cos();
    Light::spot(Vec3::X, Vec3::NEG_Y * 3.0, Vec3::ONE, flat, cone).level(Vec3::new(1.0, -cos, sin))
}

#[test]
fn each_cone_takes_its_engines_angles() {
    // All end 60° from the axis. At 45° the cosine is 0.565826 of the way to that of 30°.
    for (cone, on_axis, halfway) in [
        (Cone::Gltf { inner_angle: FRAC_PI_6, outer_angle: FRAC_PI_3 }, 1.0, 0.320159),
        (Cone::Bevy { inner_angle: FRAC_PI_6, outer_angle: FRAC_PI_3 }, 1.0, 0.320159),
        (Cone::Urp { inner_degrees: 60.0, outer_degrees: 120.0 }, 1.0, 0.320159),
        (Cone::ThreeJs { angle: FRAC_PI_3, penumbra: 0.5 }, 1.0, 0.598169),
        (Cone::ThreeJs { angle: FRAC_PI_3, penumbra: 0.0 }, 1.0, 1.0),
        (Cone::ThreeJs { angle: FRAC_PI_3, penumbra: -1.0 }, 1.0, 1.0),
        (Cone::ThreeJs { angle: FRAC_PI_3, penumbra: 3.0 }, 1.0, 0.372583),
        (Cone::Godot { half_degrees: 60.0, decay: 2.0 }, 0.99, 0.234633),
        (Cone::Godot3 { half_degrees: 60.0, decay: 0.5 }, 0.99, 0.234633),
        (Cone::OpenGl { half_degrees: 60.0, exponent: 2.0 }, 1.0, 0.5),
    ] {
        assert_relative_eq!(cone_at(cone, 0.0), on_axis, max_relative = DIGITS);
        assert_relative_eq!(cone_at(cone, 45.0), halfway, max_relative = DIGITS);
        assert!(cone_at(cone, 59.9) > 0.0, "{cone:?}");
        assert_eq!([60.1, 180.0].map(|degrees| cone_at(cone, degrees)), [0.0; 2], "{cone:?}");
    }
}

#[test]
fn an_opengl_cutoff_of_180_degrees_is_no_cone() {
    let all_round = Cone::OpenGl { half_degrees: 180.0, exponent: 8.0 };
    assert_eq!([0.0, 100.0, 180.0].map(|degrees| cone_at(all_round, degrees)), [1.0; 3]);
}

#[test]
fn bevys_hard_edge_is_sharper_than_gltfs() {
    let (inner_angle, outer_angle) = (FRAC_PI_3, FRAC_PI_3);
    assert_eq!(cone_at(Cone::Bevy { inner_angle, outer_angle }, 59.98), 1.0);
    assert!(cone_at(Cone::Gltf { inner_angle, outer_angle }, 59.98) < 0.1);
    assert!(cone_at(Cone::Urp { inner_degrees: 120.0, outer_degrees: 120.0 }, 59.98) < 0.1);
}

#[test]
fn units_convert() {
    assert_eq!(candela_from_lumens(8.0 * PI), 2.0);
    assert_relative_eq!(candela_from_blender_watts(4.0 * PI), 683.0, max_relative = DIGITS);
    assert_eq!(lumens_from_candela(2.0), 8.0 * PI);
    assert_eq!(color_from_godot(Vec3::new(PI, 2.0 * PI, 0.0)), Vec3::new(1.0, 2.0, 0.0));
}

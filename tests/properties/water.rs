//! A sea's offset, normal and height describe one surface.

use crate::support::draw;
use proptest::prelude::*;
use rimlight::glam::{DVec2, Vec2, Vec3, Vec3Swizzles, vec2};
use rimlight::*;
use std::f32::consts::TAU;

/// Seas whose steepnesses add up to less than 0.9, each with a place.
fn seas() -> Vec<([GerstnerWave; 8], Vec2)> {
    let wave =
        (0.0..TAU, 1.0..40.0_f32, 0.0..0.11_f32).prop_map(|(angle, wavelength, steepness)| {
            GerstnerWave {
                direction: 2.0 * Vec2::from_angle(angle),
                wavelength,
                steepness,
                speed: 3.0,
            }
        });
    let place = prop::array::uniform2(-20.0..20.0_f32).prop_map(Vec2::from);
    draw((prop::array::uniform8(wave), place), 500)
}

#[test]
fn the_normal_stands_on_the_surface() {
    for (waves, uv) in seas() {
        let surface = |at: DVec2| at.extend(0.0).xzy() + reference::waves_offset(at, 2.0, waves, 8);
        let tangent =
            |way: DVec2| surface(uv.as_dvec2() + 1e-5 * way) - surface(uv.as_dvec2() - 1e-5 * way);
        let normal = tangent(DVec2::Y).cross(tangent(DVec2::X)).normalize().as_vec3();
        assert!(waves_normal(uv, 2.0, waves, 8).abs_diff_eq(normal, 1e-4), "{waves:?} at {uv}");
    }
}

#[test]
fn a_buoy_lies_on_the_moved_water_within_the_stated_error() {
    for (waves, uv) in seas() {
        let offset = waves_offset(uv, 2.0, waves, 8);
        let steepness: f32 = waves.iter().map(|wave| wave.steepness).sum();
        let radii: f32 = waves.iter().map(|wave| wave.steepness * wave.wavelength / TAU).sum();
        for iterations in [0_u32, 1, 4, 16] {
            let error = waves_height(uv + offset.xz(), 2.0, waves, 8, iterations) - offset.y;
            let allowed = radii * steepness.powi(iterations as i32 + 1) + 2e-5;
            assert!(error.abs() <= allowed, "{error} after {iterations}: {waves:?} at {uv}");
        }
    }
}

#[test]
fn waves_past_the_count_have_no_effect() {
    let nan = GerstnerWave { direction: Vec2::NAN, wavelength: f32::NAN, ..Default::default() };
    let (mut waves, uv) = ([nan; 8], vec2(1.0, 2.0));
    waves[0] = GerstnerWave::DEFAULT;
    assert_eq!(waves_offset(uv, 1.0, waves, 1), gerstner_offset(uv, 1.0, Vec2::X, 10.0, 0.5, 4.0));
    let alone = gerstner_normal(uv, 1.0, Vec2::X, 10.0, 0.5, 4.0);
    assert!(waves_normal(uv, 1.0, waves, 1).abs_diff_eq(alone, 1e-6));

    // The third point of this batch does use the waves that are no numbers.
    let (counts, mut heights): ([u32; 3], [f32; 3]) = ([0, 1, 8], [1.0; 3]);
    batch::waves_height(uv, 1.0, waves, &counts, 4_u32, &mut heights).unwrap();
    assert_eq!(heights[0], 0.0);
    assert!((heights[1] - waves_height(uv, 1.0, waves, 1, 4)).abs() < 1e-6);
}

#[test]
fn a_cusp_and_a_fold_still_face_upwards() {
    let crest = vec2(2.5, 0.0);
    assert!(gerstner_normal(crest, 0.0, Vec2::X, 10.0, 1.0, 0.0).abs_diff_eq(Vec3::Y, 1e-2));
    assert!(waves_normal(crest, 0.0, [GerstnerWave::DEFAULT; 8], 8).y > 0.99);
    let bobbing = gerstner_offset(crest, 0.625, Vec2::ZERO, 10.0, 0.5, -4.0);
    assert!(bobbing.abs_diff_eq(Vec3::Y * 5.0 / TAU, 1e-6));
}

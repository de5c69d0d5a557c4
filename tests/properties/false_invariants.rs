//! Plausible invariants that are false, so that nobody comes to rely on them.

use crate::support::{draw, find};
use approx::assert_abs_diff_eq;
use rimlight::catalog::Error;
use rimlight::glam::Vec3;
use rimlight::kit::{self, Property};
use rimlight::*;

#[track_caller]
fn refuted(outcome: Result<(), Error>, why: &str) {
    let message = outcome.expect_err("it should be false").to_string();
    assert!(message.contains(why), "{message}");
}

#[test]
fn attenuation_exceeds_one() {
    for falloff in ["inverse_square", "polynomial", "windowed", "gltf", "urp", "threejs", "godot"] {
        refuted(Property::of(find(&format!("attenuation_{falloff}"))).range(0.0..=1.0), "leaves");
    }
}

#[test]
fn rim_band_jumps_by_one_less_its_softness() {
    for softness in [0.0, 0.25, 0.5, 1.0] {
        let jump = rim_band(0.4, softness) - rim_band(0.4f32.next_down(), softness);
        assert_abs_diff_eq!(jump, 1.0 - softness, epsilon = 4.0 * f32::EPSILON);
    }
}

#[test]
fn the_exponential_schlick_is_not_f0_head_on() {
    let head_on = find("fresnel_schlick_exp2").clone().range("cos_theta", 1.0..=1.0);
    refuted(Property::of(&head_on.range("f0", 0.5..=0.5)).range(0.5..=0.5), "leaves");
}

#[test]
fn a_cel_light_adds_more_than_its_colour() {
    let white = find("shade_cel").clone().range("light_color", 1.0..=1.0);
    refuted(Property::of(&white).range(0.0..=1.0), "leaves");
}

#[test]
fn mtoon_is_not_dark_on_the_unlit_side() {
    let skin = Mtoon { shade_color: Vec3::splat(0.5), ..Mtoon::DEFAULT };
    assert_eq!(shade_mtoon(Vec3::Z, Vec3::NEG_Z, Vec3::ONE, 1.0, skin), skin.shade_color);
}

#[test]
fn godots_cone_peaks_below_one() -> Result<(), Error> {
    Property::of(&find("spot_godot").clone().range("decay", 1.0..=3.0)).range(0.0..=0.9999)
}

#[test]
fn a_conductor_dips_before_grazing() {
    refuted(Property::of(find("fresnel_conductor")).falls_with("cos_theta"), "does not fall");
}

#[test]
fn smoothstep_is_not_monotone_to_the_last_bit() {
    let floats = std::iter::successors(Some(0.9f32), |x| Some(x.next_up())).take(1000);
    assert!(!floats.map(|x| smoothstep(0.0, 1.0, x)).is_sorted());
}

#[test]
fn a_reciprocal_would_lose_the_top_band() {
    assert!(41.0 * 41f32.recip() < 1.0);
    assert_eq!((bands(1.0, 42.0, 0.0), posterize(1.0, 41.0)), (1.0, 1.0));
}

#[test]
fn a_unit_vector_can_have_a_self_dot_above_one() {
    let long: Vec<Vec3> =
        draw(kit::unit_vector(), 1000).into_iter().filter(|unit| unit.dot(*unit) > 1.0).collect();
    assert!(long.len() > 100, "{}", long.len());
    for unit in long {
        assert_eq!((rim(unit, unit, 2.6), lambert(unit, unit)), (0.0, 1.0));
    }
}

#[test]
fn a_matcap_is_not_rotation_invariant() {
    refuted(Property::of(find("matcap_uv")).rotation_invariant(), "changes under a rotation");
}

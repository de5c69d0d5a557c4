//! How the functions relate to each other. The slack is the width of their bounds.

use crate::support::{color, find, seeded, slack, vector};
use approx::assert_abs_diff_eq;
use proptest::prelude::*;
use rimlight::catalog::{Error, Function};
use rimlight::glam::Vec3;
use rimlight::kit::{self, Property};
use rimlight::math::{Vector, shader};
use rimlight::*;

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_length_in_the_stated_range_is_normalised(unit in kit::unit_vector(), power in -12..=18) {
        let vector = unit * 10f32.powi(power);
        let slack = slack("safe_normalize", &vector.to_array());
        prop_assert!(slack < 1e-6 && safe_normalize(vector).abs_diff_eq(unit, slack + f32::EPSILON));
    }

    #[test]
    fn shorter_vectors_come_out_no_longer_than_one(unit in kit::unit_vector(), power in -45..-12) {
        let vector = (unit.as_dvec3() * 10f64.powi(power)).as_vec3();
        prop_assert!(safe_normalize(vector).length() <= 1.0 + slack("safe_normalize", &vector.to_array()));
    }

    #[test]
    fn a_two_sided_rim_is_the_rim_of_the_near_side(at in kit::geometry(), power in 0.0..16f32) {
        let near_side = rim(face_forward(at.normal, at.view), at.view, power);
        prop_assert_eq!(rim_two_sided(at.normal, at.view, power), near_side);
        prop_assert_eq!(rim_lifted(at.normal, at.view, power, 0.0), rim(at.normal, at.view, power));
    }

    #[test]
    fn reversed_edges_give_the_complement(edges in vector(2.0)) {
        let [a, b, x] = edges.to_array();
        prop_assume!(a != b);
        let epsilon = slack("smoothstep", &[a, b, x]) + slack("smoothstep", &[b, a, x]);
        assert_abs_diff_eq!(smoothstep(a, b, x) + smoothstep(b, a, x), 1.0, epsilon = epsilon);
    }

    #[test]
    fn a_conductor_that_absorbs_nothing_is_a_dielectric(cosine in 0.0..=1f32, eta in 0.1..3f32) {
        let epsilon = slack("fresnel_conductor", &[cosine, eta, 0.0])
            + slack("fresnel_dielectric", &[cosine, eta]);
        let dielectric = fresnel_dielectric(cosine, eta);
        assert_abs_diff_eq!(fresnel_conductor(cosine, eta, 0.0), dielectric, epsilon = epsilon);
    }

    #[test]
    fn f0_is_a_dielectric_head_on(ior in 0.0..4f32) {
        let epsilon = slack("f0_from_ior", &[ior]) + slack("fresnel_dielectric", &[1.0, ior]);
        assert_abs_diff_eq!(f0_from_ior(ior), fresnel_dielectric(1.0, ior), epsilon = epsilon);
    }

    #[test]
    fn the_rgb_forms_are_the_scalar_in_each_channel(c in 0.0..=1f32, a in color(), b in color()) {
        for at in 0..3 {
            prop_assert_eq!(fresnel_conductor_rgb(c, a, b)[at], fresnel_conductor(c, a[at], b[at]));
            prop_assert_eq!(fresnel_f82_rgb(c, a, b)[at], fresnel_f82(c, a[at], b[at]));
            prop_assert_eq!(fresnel_schlick_rgb(c, a, b.x)[at], fresnel_schlick(c, a[at], b.x));
        }
    }

    #[test]
    fn the_squared_windows_agree_away_from_the_light(distance in 0.2..12f32, range in 1.0..20f32) {
        let windowed = attenuation_windowed(distance, range);
        for (name, value) in [
            ("attenuation_urp", attenuation_urp(distance, range)),
            ("attenuation_threejs", attenuation_threejs(distance, range, 2.0)),
            ("attenuation_godot", attenuation_godot(distance, range, 2.0)),
        ] {
            let epsilon = slack(name, &[distance, range, 2.0][..find(name).inputs()])
                + slack("attenuation_windowed", &[distance, range]);
            assert_abs_diff_eq!(value, windowed, epsilon = epsilon);
        }
    }

    #[test]
    fn cels_terms_add_up_to_the_whole(
        at in kit::geometry(), cel in kit::cel(), color in color(), [attenuation, shadow] in [0.0..1f32, 0.0..1f32],
    ) {
        let exposure = cel_exposure(at.normal, at.light, attenuation, shadow, cel);
        let specular = cel_specular(at.normal, at.light, at.view, exposure, cel);
        let terms = cel_diffuse(exposure, cel) + specular.max(cel_rim(at.normal, at.view, exposure, cel));
        let whole = shade_cel(at.normal, at.light, at.view, color, attenuation, shadow, cel);
        // The larger of two smoothsteps is the smoothstep of the larger, but for its last bits.
        prop_assert!(whole.abs_diff_eq(color * terms, 4.0 * f32::EPSILON), "{whole} {}", color * terms);
    }

    #[test]
    fn the_unlit_side_has_only_the_ambient(at in kit::geometry(), phong in kit::phong(), toon in kit::roystan()) {
        prop_assume!(at.normal.dot(at.light).abs() > 4.0 * f32::EPSILON);
        let away = -face_forward(at.light, at.normal);
        prop_assert_eq!(shade_phong(at.normal, away, at.view, phong), phong.ambient);
        let shaded = shade_roystan(at.normal, away, at.view, Vec3::ONE, 1.0, toon);
        prop_assert_eq!(shaded, toon.albedo * toon.ambient);
    }

    #[test]
    fn with_no_light_three_point_has_its_shadow_colour(at in kit::geometry(), look in kit::three_point()) {
        let look = ThreePoint { outline_size: 0.0, ..look };
        let shaded = shade_three_point(at.normal, at.view, 0.0, 0.0, 0.0, 0.0, look);
        prop_assert_eq!(shaded, look.albedo * look.shadow_color);
    }
}

#[test]
fn reflectance_falls_from_grazing_for_schlick_and_for_glass() -> Result<(), Error> {
    for name in ["fresnel_schlick", "fresnel_schlick_exp2"] {
        Property::of(&find(name).clone().range("f90", 1.0..=1.0)).falls_with("cos_theta")?;
    }
    let outside = find("fresnel_dielectric").clone().range("cos_theta", 0.0..=1.0);
    Property::of(&outside).falls_with("cos_theta")
}

shader!(
    fn normalised<V: Vector>(normal: V, light: V, view: V, shininess: V::Scalar) -> V::Scalar {
        let lobe = blinn_phong(normal, light, view, shininess);
        blinn_phong_normalization(shininess) * lobe * lambert(normal, light)
    }

    fn head_on<V: Vector>(normal: V, light: V, shininess: V::Scalar) -> V::Scalar {
        normalised(normal, light, normal, shininess)
    }
);

#[test]
fn normalised_blinn_phong_reflects_all_head_on_and_never_more() -> Result<(), Error> {
    Property::of(&Function::of::<head_on>()).energy(1.0..=1.0)?;
    Property::of(&Function::of::<normalised>()).energy(0.0..=1.0)
}

#[test]
fn bands_and_posterize_have_the_stated_number_of_levels() {
    let levels = |quantise: &dyn Fn(f32) -> f32| -> Vec<f32> {
        let mut all: Vec<f32> = (0..=1000).map(|step| quantise(step as f32 / 1000.0)).collect();
        all.dedup();
        all
    };
    for count in 1..=64 {
        let even: Vec<f32> = (0..=count).map(|level| level as f32 / count as f32).collect();
        assert_eq!(levels(&|x| bands(x, count as f32 + 1.0, 0.0)), even);
        assert_eq!(levels(&|x| posterize(x, count as f32)), even);
    }
}

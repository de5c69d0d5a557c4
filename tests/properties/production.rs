//! What the microfacets, the tone curves and the parts of a character are said to do.

use crate::support::{color, seeded, slack};
use approx::assert_relative_eq;
use proptest::prelude::*;
use rimlight::glam::{Quat, Vec3, vec3};
use rimlight::*;

/// A few roundings of an f32.
const ROUNDING: f32 = 8.0 * f32::EPSILON;

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn roughness_and_shininess_are_inverses(roughness in 0.045..=1f32) {
        let back = roughness_from_shininess(shininess_from_roughness(roughness));
        assert_relative_eq!(back, roughness, max_relative = ROUNDING);
    }

    #[test]
    fn ggx_is_the_product_of_its_parts(at in kit::uniform(), f0 in color(), roughness in 0.5..=1f32) {
        let h = halfway(at.light, at.view);
        let parts = fresnel_schlick_rgb(at.view.dot(h), f0, 1.0)
            * ggx_visibility(at.normal.dot(at.light), at.normal.dot(at.view), roughness)
            * ggx_distribution(at.normal.dot(h), roughness);
        let whole = ggx(at.normal, at.light, at.view, f0, roughness);
        // The two sines differ by rounding, which counts twice over alpha², at least 1/16.
        prop_assert!(whole.abs_diff_eq(parts, 32.0 * ROUNDING * parts.max_element()), "{whole} {parts}");
    }

    #[test]
    fn no_anisotropy_is_ggx_away_from_grazing(at in kit::uniform(), f0 in color(), roughness in 0.045..=1f32) {
        let [light, view] = [at.light, at.view].map(|own| (own + 1.25 * at.normal).normalize());
        let tangent = at.normal.any_orthonormal_vector();
        let row = [at.normal, light, view, tangent, f0].map(|own| own.to_array());
        let slack = slack("ggx_anisotropic", &[row.as_flattened(), &[roughness, 0.0]].concat())
            + slack("ggx", &[row[..3].as_flattened(), &row[4], &[roughness]].concat());
        let round = ggx_anisotropic(at.normal, light, view, tangent, f0, roughness, 0.0);
        prop_assert!(round.abs_diff_eq(ggx(at.normal, light, view, f0, roughness), slack));
    }

    #[test]
    fn rolling_the_camera_leaves_the_angel_ring(normal in kit::unit_vector(), roll in -3.2..3.2f32) {
        let (up, turn) = (vec3(0.0, 0.8, 0.6), Quat::from_rotation_z(roll));
        let rolled = angel_ring_uv(turn * normal, turn * up, 0.4, 0.1, 0.5);
        prop_assert!(rolled.abs_diff_eq(angel_ring_uv(normal, up, 0.4, 0.1, 0.5), ROUNDING));
    }

    #[test]
    fn a_face_shadow_ignores_the_lights_elevation(bearing in 0.01..3.1f32, rise in -20.0..20f32, texel in 0.0..1f32) {
        let level = vec3(bearing.sin(), 0.0, bearing.cos());
        let lit = |light: Vec3| face_shadow(0.0, texel, Vec3::Z, Vec3::X, light, 0.5);
        // The edge's slope is at most 3.
        prop_assert!((lit((level + Vec3::Y * rise).normalize()) - lit(level)).abs() <= 3.0 * ROUNDING);
    }

    #[test]
    fn a_screen_outline_is_a_share_of_half_the_height_at_any_depth(depth in 0.1..1e4f32, field in 0.1..2.5f32) {
        let (width, scale) = (0.02, 1.0 / (0.5 * field).tan());
        let offset = hull_offset_screen(Vec3::Y * 3.0, width, depth, scale);
        assert_relative_eq!(scale * offset.y / depth, width, max_relative = ROUNDING);
    }

    #[test]
    fn a_liltoon_shadow_is_never_brighter_than_the_light(at in kit::geometry(), look in kit::liltoon()) {
        let look = LilToon { shadow_color: look.shadow_color * 3.0, ..look };
        let shaded = shade_liltoon(at.normal, at.light, Vec3::ONE, 1.0, look, 0.0);
        prop_assert!(shaded.cmple(look.albedo + ROUNDING).all(), "{shaded}");
    }

    #[test]
    fn uts_has_its_base_colour_facing_the_light(look in kit::uts()) {
        let look = Uts { shadow_level: 0.0, ..look };
        prop_assert!(shade_uts(Vec3::Z, Vec3::Z, Vec3::ONE, 1.0, look).abs_diff_eq(look.base_color, ROUNDING));
    }

    #[test]
    fn godots_rim_ignores_the_light_in_a_shadow(at in kit::geometry(), look in kit::godot_toon()) {
        let shaded = |light: Vec3| shade_godot_toon(at.normal, light, at.view, Vec3::ONE, 1.0, 0.0, look);
        prop_assert_eq!(shaded(at.light), shaded(at.normal));
    }

    #[test]
    fn a_gltf_metal_is_ggx_of_its_colour(at in kit::geometry(), look in kit::metallic_roughness()) {
        let brdf = ggx(at.normal, at.light, at.view, look.base_color, look.roughness);
        let wanted = brdf * lambert(at.normal, at.light);
        let shaded = shade_gltf(at.normal, at.light, at.view, Vec3::ONE, 1.0, MetallicRoughness { metallic: 1.0, ..look });
        prop_assert!(shaded.abs_diff_eq(wanted, ROUNDING * wanted.max_element()), "{shaded} {wanted}");
    }
}

#[test]
fn each_tone_curve_takes_greys_from_black_to_white_in_order() {
    let curves: [fn(Vec3) -> Vec3; 4] =
        [tonemap_reinhard, tonemap_aces, tonemap_neutral, tonemap_agx];
    for (number, curve) in curves.into_iter().enumerate() {
        let greys = (-64..=80).map(|step| curve(Vec3::splat((step as f32 / 8.0).exp2())));
        let greys: Vec<Vec3> = greys.collect();
        assert!(greys.is_sorted_by_key(|grey| grey.y), "curve {number}");
        // The matrices' rows add up to 1 within their four or five digits.
        assert!(greys.iter().all(|grey| grey.max_element() - grey.min_element() < 1e-3));
        assert!(greys[0].y < 0.004 && greys[144].y > 0.995, "curve {number}");
    }
}

/// A batch skips a light that is out of every element's range, which this one never is.
#[test]
fn a_legacy_light_that_does_not_fade_is_not_skipped() {
    for (range, decay) in [(0.0, 2.0), (-1.0, 2.0), (1.0, 0.0), (1.0, -1.0)] {
        let lamp =
            [Light::point(Vec3::Z * 50.0, Vec3::ONE, Falloff::ThreeJsLegacy { range, decay })];
        let surface = Surface { position: &[Vec3::ZERO; 40], normal: Vec3::Z, view: Vec3::Z };
        let (black, mut colors) = (Vec3::ZERO, [Vec3::NAN; 40]);
        batch::mtoon_surface(
            surface,
            black,
            black,
            Lights::new(&lamp),
            MtoonMaterial::DEFAULT,
            &mut colors,
        )
        .unwrap();
        assert_eq!(colors, [Vec3::ONE; 40], "range {range}, decay {decay}");
    }
}

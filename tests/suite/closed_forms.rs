//! Pins the reference to results that are known without it: optics, integrals and worked examples.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use approx::assert_abs_diff_eq;
use glam::{DVec2, DVec3};
use rimlight::reference;

/// What `f64` rounding may add to a result of about 1.
const ROUNDING: f64 = 1e-13;

/// Enough panels for Simpson's rule to stay within `QUADRATURE` on the sharpest lobe.
const PANELS: u32 = 20_000;
const QUADRATURE: f64 = 1e-10;

/// What Simpson's rule leaves on GGX's narrowest lobe, and where an integrand has a kink.
const GGX_QUADRATURE: f64 = 1e-7;

/// From GGX's floor to its ceiling.
const ROUGHNESSES: [f64; 5] = [0.045, 0.1, 0.3, 0.7, 1.0];

/// Relative indices on both sides of 1: glass and water to air, then air to water, glass, diamond.
const DIELECTRICS: [f64; 5] = [1.0 / 1.5, 0.75, 1.333, 1.5, 2.42];

/// (eta, k), from silver-like to nearly a dielectric.
const CONDUCTORS: [(f64, f64); 5] = [(0.05, 4.2), (0.2, 3.0), (1.0, 1.0), (2.9, 3.1), (1.5, 0.01)];

/// 101 evenly spaced values from 0 to 1.
fn unit_interval() -> impl Iterator<Item = f64> {
    (0..=100).map(|i| f64::from(i) / 100.0)
}

/// Integrates over the directions within `half_angle` of +z a function symmetric about that axis.
fn integrate_cap(half_angle: f64, function: impl Fn(DVec3) -> f64) -> f64 {
    let ring = |theta: f64| TAU * theta.sin() * function(DVec3::new(theta.sin(), 0.0, theta.cos()));
    let width = half_angle / f64::from(PANELS);
    (0..PANELS)
        .map(|panel| f64::from(panel) * width)
        .map(|start| ring(start) + 4.0 * ring(start + width / 2.0) + ring(start + width))
        .sum::<f64>()
        * width
        / 6.0
}

/// The share of a head-on light that an unnormalised Blinn-Phong lobe reflects.
fn blinn_phong_energy(shininess: f64) -> f64 {
    integrate_cap(FRAC_PI_2, |view| {
        reference::blinn_phong(DVec3::Z, DVec3::Z, view, shininess) * view.z
    })
}

/// The mean of a pattern over one cell of a grid that is turned by `angle`.
fn mean_over_cell(angle: f64, pattern: impl Fn(DVec2) -> f64) -> f64 {
    // A Fibonacci lattice, on which no two points share a row or a column.
    let (points, stride) = (10_946, 6765);
    (0..points)
        .map(|i| (DVec2::new(i.into(), (i * stride % points).into()) + 0.5) / f64::from(points))
        .map(|point| pattern(DVec2::from_angle(angle).rotate(point)))
        .sum::<f64>()
        / f64::from(points)
}

#[test]
fn only_one_polarisation_reflects_at_brewsters_angle() {
    for eta in DIELECTRICS {
        let perpendicular = ((eta * eta - 1.0) / (eta * eta + 1.0)).powi(2);
        let reflectance = reference::fresnel_dielectric(eta.atan().cos(), eta);
        assert_abs_diff_eq!(reflectance, perpendicular / 2.0, epsilon = ROUNDING);
    }
}

#[test]
fn reflection_becomes_total_at_the_critical_angle() {
    for ior in [1.333_f64, 1.5, 2.42] {
        let critical = (1.0 / ior).asin().cos();
        for (side, eta) in [(1.0, 1.0 / ior), (-1.0, ior)] {
            let at = |cosine: f64| reference::fresnel_dielectric(side * cosine, eta);
            assert_eq!(at(critical / 2.0), 1.0);
            assert_eq!(at(critical - 1e-12), 1.0);
            // The transmitted share starts as the square root of the distance from the angle.
            assert!((1e-6..1e-4).contains(&(1.0 - at(critical + 1e-12))));
        }
    }
}

#[test]
fn a_dielectric_reflects_alike_in_both_directions_of_a_ray() {
    for cos_i in unit_interval().skip(5) {
        let cos_t = (1.0 - (1.0 - cos_i * cos_i) / 2.25).sqrt();
        assert_abs_diff_eq!(
            reference::fresnel_dielectric(cos_i, 1.5),
            reference::fresnel_dielectric(-cos_t, 1.5),
            epsilon = ROUNDING
        );
    }
}

#[test]
fn a_dielectric_at_normal_incidence_reflects_f0() {
    assert_abs_diff_eq!(reference::f0_from_ior(1.5), 0.04, epsilon = ROUNDING);
    assert_abs_diff_eq!(reference::ior_from_f0(0.04), 1.5, epsilon = ROUNDING);
    for eta in DIELECTRICS.into_iter().chain([1e-8, 1e6]) {
        let f0 = ((eta - 1.0) / (eta + 1.0)).powi(2);
        for side in [1.0, -1.0] {
            assert_abs_diff_eq!(reference::fresnel_dielectric(side, eta), f0, epsilon = ROUNDING);
        }
    }
}

#[test]
fn a_conductor_at_normal_incidence_has_its_closed_form() {
    for (eta, k) in CONDUCTORS {
        let f0 = ((eta - 1.0).powi(2) + k * k) / ((eta + 1.0).powi(2) + k * k);
        assert_abs_diff_eq!(reference::fresnel_conductor(1.0, eta, k), f0, epsilon = ROUNDING);
    }
}

#[test]
fn every_interface_is_a_mirror_at_grazing_incidence() {
    for eta in DIELECTRICS {
        assert_eq!(reference::fresnel_dielectric(0.0, eta), 1.0);
    }
    for (eta, k) in CONDUCTORS {
        assert_eq!(reference::fresnel_conductor(0.0, eta, k), 1.0);
    }
}

#[test]
fn a_conductor_without_absorption_is_a_dielectric() {
    for eta in DIELECTRICS.into_iter().chain([0.0, 1.0]) {
        for cosine in unit_interval() {
            assert_abs_diff_eq!(
                reference::fresnel_conductor(cosine, eta, 0.0),
                reference::fresnel_dielectric(cosine, eta),
                epsilon = ROUNDING
            );
        }
    }
}

#[test]
fn f82_is_tinted_schlick_at_one_seventh_and_untinted_at_the_ends() {
    for f0 in [0.0, 0.04, 0.6, 1.0] {
        let schlick = f0 + (1.0 - f0) * 7776.0 / 16807.0;
        for tint in [0.0, 0.3, 0.9, 1.0] {
            let at = |cosine: f64| reference::fresnel_f82(cosine, f0, tint);
            assert_abs_diff_eq!(at(1.0 / 7.0), tint * schlick, epsilon = ROUNDING);
            assert_eq!(at(0.0), 1.0);
            assert_eq!(at(1.0), f0);
        }
    }
}

#[test]
fn wrapped_lambert_conserves_energy() {
    for wrap in [0.0_f64, 0.1, 0.5, 0.9, 1.0] {
        let at = |light: DVec3| reference::wrap_lambert(DVec3::Z, light, wrap);
        // Ending at the terminator keeps the integrand smooth.
        assert_abs_diff_eq!(integrate_cap((-wrap).acos(), at) / PI, 1.0, epsilon = QUADRATURE);
        assert_eq!(at(DVec3::NEG_Z), 0.0);
    }
}

#[test]
fn normalised_blinn_phong_reflects_all_of_a_head_on_light() {
    for shininess in [0.0, 0.5, 1.0, 8.0, 50.0, 2048.0] {
        let energy =
            reference::blinn_phong_normalization(shininess) * blinn_phong_energy(shininess);
        assert_abs_diff_eq!(energy, 1.0, epsilon = QUADRATURE);
    }
}

#[test]
fn the_popular_normalisation_gains_up_to_seven_and_a_half_percent() {
    let peak = (0..=32)
        .map(f64::from)
        .map(|shininess| (shininess + 8.0) / (8.0 * PI) * blinn_phong_energy(shininess))
        .fold(0.0, f64::max);
    assert_abs_diff_eq!(peak, 1.075, epsilon = 5e-4);
}

#[test]
fn ggx_facets_project_to_the_area_of_the_surface() {
    for roughness in ROUGHNESSES {
        let area = integrate_cap(FRAC_PI_2, |h| reference::ggx_distribution(h.z, roughness) * h.z);
        assert_abs_diff_eq!(area, 1.0, epsilon = GGX_QUADRATURE);
    }
}

/// Heitz 2014: the facets that the eye sees project to the same area as the surface.
#[test]
fn ggx_visibility_passes_the_weak_white_furnace() {
    for roughness in ROUGHNESSES {
        for cos_v in [0.05_f64, 0.3, 0.7, 1.0] {
            // A light overhead is never shadowed, which leaves the masking alone.
            let masking = 4.0 * cos_v * reference::ggx_visibility(1.0, cos_v, roughness);
            let facing = integrate_cap(FRAC_PI_2, |h| {
                // Around a ring of facets v·h = a·cos φ + b, which is positive up to φ = `end`.
                let (a, b) = ((1.0 - cos_v * cos_v).sqrt() * h.x, cos_v * h.z);
                let end = if b >= a { PI } else { (-b / a).acos() };
                reference::ggx_distribution(h.z, roughness) * (a * end.sin() + b * end) / PI
            });
            assert_abs_diff_eq!(masking * facing, cos_v, epsilon = GGX_QUADRATURE);
        }
    }
}

#[test]
fn ggx_with_or_without_a_tangent_is_the_product_of_its_terms() {
    let (normal, white) = (DVec3::Z, DVec3::ONE);
    let (light, view) = (DVec3::new(0.6, 0.0, 0.8), DVec3::new(-0.48, 0.64, 0.6));
    for roughness in ROUGHNESSES {
        let product = reference::ggx_distribution((light + view).normalize().z, roughness)
            * reference::ggx_visibility(light.z, view.z, roughness);
        for brdf in [
            reference::ggx(normal, light, view, white, roughness),
            reference::ggx_anisotropic(normal, light, view, DVec3::X, white, roughness, 0.0),
        ] {
            assert_abs_diff_eq!(brdf.x / product, 1.0, epsilon = ROUNDING);
        }
    }
}

#[test]
fn roughness_and_shininess_invert_each_other() {
    for roughness in unit_interval() {
        let shininess = reference::shininess_from_roughness(roughness);
        let round_trip = reference::roughness_from_shininess(shininess);
        assert_abs_diff_eq!(round_trip, roughness.max(0.045), epsilon = ROUNDING);
    }
    assert_eq!(reference::shininess_from_roughness(1.0), 0.0);
}

#[test]
fn the_neutral_tone_map_returns_a_dielectric_to_its_base_colour() {
    let base_color = DVec3::new(0.75, 0.3, 0.05);
    let mapped = reference::tonemap_neutral(base_color + reference::f0_from_ior(1.5));
    assert_abs_diff_eq!(mapped.distance(base_color), 0.0, epsilon = ROUNDING);
}

#[test]
fn a_pattern_covers_its_value() {
    for pattern in [reference::halftone, reference::hatch] {
        for value in unit_interval().step_by(5) {
            // The lattice counts the points inside a hard edge, but integrates a soft one.
            for (angle, softness, epsilon) in
                [(0.0, 0.0, 2e-3), (0.7, 0.2, 1e-4), (-2.0, 3.0, 1e-4)]
            {
                let mean = mean_over_cell(angle, |uv| pattern(uv, value, angle, softness));
                assert_abs_diff_eq!(mean, value, epsilon = epsilon);
            }
        }
    }
}

#[test]
fn every_bayer_block_holds_each_threshold_once() {
    let rank = |pixel: DVec2| 64.0 * reference::bayer(pixel) - 0.5;
    let block = |corner: DVec2| -> Vec<f64> {
        (0..64).map(|i| rank(corner + DVec2::new((i % 8).into(), (i / 8).into()))).collect()
    };
    let first = block(DVec2::ZERO);
    assert_eq!(first[..10], [0, 32, 8, 40, 2, 34, 10, 42, 48, 16].map(f64::from));
    assert_eq!(block(DVec2::new(-7.5, 800.25)), first);
    for corner in [DVec2::ZERO, DVec2::new(-3.0, 5.0)] {
        let mut ranks = block(corner);
        ranks.sort_by(f64::total_cmp);
        assert_eq!(ranks, (0..64).map(f64::from).collect::<Vec<_>>());
    }
}

#[test]
fn a_screen_space_hull_projects_to_the_same_width_at_every_depth() {
    for (depth, projection_scale) in [(0.1, 1.0), (3.0, 2.4), (500.0, 0.6)] {
        let offset = reference::hull_offset_screen(2.0 * DVec3::Y, 0.01, depth, projection_scale);
        assert_abs_diff_eq!(projection_scale * offset.y / depth, 0.01, epsilon = ROUNDING);
    }
}

#[test]
fn falloffs_at_nine_tenths_of_the_range() {
    // 1 − 0.9⁴
    let window = 0.3439;
    for (actual, expected) in [
        (reference::attenuation_inverse_square(9.0), 1.0 / 81.0),
        (reference::attenuation_polynomial(9.0, 1.0, 2.0, 3.0), 1.0 / 262.0),
        (reference::attenuation_windowed(9.0, 10.0), window * window / 81.0),
        (reference::attenuation_gltf(9.0, 10.0), window / 81.0),
        (reference::attenuation_urp(9.0, 10.0), window * window / 81.0),
        (reference::attenuation_threejs(9.0, 10.0, 2.0), window * window / 81.0),
        (reference::attenuation_godot(9.0, 10.0, 1.0), window * window / 9.0),
        (reference::attenuation_godot3(9.0, 10.0, 1.0), 0.1),
        (reference::attenuation_threejs_legacy(9.0, 10.0, 2.0), 0.01),
        (reference::attenuation_unity_quadratic(9.0, 10.0), 0.19 / 0.36 / 21.25),
    ] {
        assert_abs_diff_eq!(actual / expected, 1.0, epsilon = ROUNDING);
    }
}

#[test]
fn a_vrm0_material_converts_to_the_worked_example() {
    assert_abs_diff_eq!(reference::mtoon_shift_from_vrm0(-0.3, 0.5), -0.025, epsilon = ROUNDING);
    assert_abs_diff_eq!(reference::mtoon_toony_from_vrm0(-0.3, 0.5), 0.675, epsilon = ROUNDING);
}

#[test]
fn srgb_round_trips() {
    for x in (-16..=512).map(|code| f64::from(code) / 255.0) {
        let decoded = reference::srgb_to_linear(x);
        assert_abs_diff_eq!(reference::linear_to_srgb(decoded), x, epsilon = ROUNDING);
        let encoded = reference::linear_to_srgb(x);
        assert_abs_diff_eq!(reference::srgb_to_linear(encoded), x, epsilon = ROUNDING);
    }
}

#[test]
fn srgb_has_its_landmarks() {
    assert_eq!(reference::srgb_to_linear(0.0), 0.0);
    assert_abs_diff_eq!(reference::srgb_to_linear(0.5), 0.214_041, epsilon = 5e-7);
    assert_abs_diff_eq!(reference::srgb_to_linear(1.0), 1.0, epsilon = ROUNDING);
}

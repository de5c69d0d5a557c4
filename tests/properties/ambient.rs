//! Probes against the light that they were made of, and the white furnace.

use crate::support::draw;
use rimlight::glam::{Vec2, Vec3, vec3};
use rimlight::*;
use std::f32::consts::{PI, TAU};

/// What a white metal reflects of even light, by `ggx` over a grid of its facets.
fn furnace(n_dot_v: f32, roughness: f32, f0: f32) -> f32 {
    const STEPS: [u16; 2] = [600, 48];

    let (view, alpha) =
        (vec3((1.0 - n_dot_v * n_dot_v).sqrt(), 0.0, n_dot_v), roughness * roughness);
    let mut sum = 0.0;
    for (ring, step) in (0..STEPS[0]).flat_map(|ring| (0..STEPS[1]).map(move |step| (ring, step))) {
        // The rings crowd towards the normal as the lobe narrows: tan θ = α tan u.
        let (sin, cos) = (0.5 * PI * (f32::from(ring) + 0.5) / f32::from(STEPS[0])).sin_cos();
        let theta = (alpha * sin).atan2(cos);
        let width = 0.5 * PI / f32::from(STEPS[0]) * alpha / (cos * cos + (alpha * sin).powi(2));
        let round = Vec2::from_angle(PI * (f32::from(step) + 0.5) / f32::from(STEPS[1]));
        let facet = (round * theta.sin()).extend(theta.cos());
        let light = (-view).reflect(facet);
        let solid_angle =
            4.0 * view.dot(facet).max(0.0) * theta.sin() * width * TAU / f32::from(STEPS[1]);
        let brdf = ggx(Vec3::Z, light, view, Vec3::splat(f0), roughness).x;
        sum += f64::from(brdf * lambert(Vec3::Z, light) * solid_angle);
    }
    sum as f32
}

#[test]
fn a_white_metal_vanishes_in_a_white_furnace() {
    for n_dot_v in [0.1, 0.15, 0.25, 0.4, 0.6, 0.8, 1.0] {
        for roughness in [0.045, 0.1, 0.2, 0.3, 0.4, 0.5, 0.65, 0.8, 0.9, 1.0] {
            let fit: Vec2 = ggx_albedo(n_dot_v, roughness);
            let reflected =
                furnace(n_dot_v, roughness, 1.0) * multiscatter_gain(Vec3::ONE, fit.x, fit.y).x;
            assert!((reflected - 1.0).abs() < 0.01, "{reflected} at {n_dot_v}, {roughness}");
            assert!(
                (furnace(n_dot_v, roughness, 0.0) - fit.y).abs() < 0.01,
                "{n_dot_v}, {roughness}"
            );
        }
    }
}

#[test]
fn karis_fit_does_not_conserve_energy() {
    for (roughness, expected) in [(0.5, 1.26), (1.0, 0.68)] {
        let fit: Vec2 = environment_brdf(1.0, roughness);
        let reflected = furnace(1.0, roughness, 1.0) * multiscatter_gain(Vec3::ONE, fit.x, fit.y).x;
        assert!((reflected - expected).abs() < 0.01, "{reflected}");
    }
}

#[test]
fn a_probe_of_a_quadratic_sky_is_exact() {
    for axis in draw(kit::unit_vector(), 20) {
        let sky = |direction: Vec3| vec3(1.0, direction.dot(axis), direction.dot(axis).powi(2));
        let probe = LightProbe::from_sky(4096, sky);
        for normal in Vec3::AXES.into_iter().chain([axis, -axis]) {
            let cosine = normal.dot(axis);
            let exact = PI * vec3(1.0, 2.0 / 3.0 * cosine, (1.0 + cosine * cosine) / 4.0);
            assert!(sh_irradiance(normal, probe).abs_diff_eq(exact, 1e-3), "{axis} {normal}");
        }
    }
    assert_eq!(LightProbe::from_sky(0, |_| Vec3::ONE), LightProbe::DEFAULT);
}

#[test]
fn a_probe_of_lights_is_within_a_tenth_of_each() {
    for (lights, normal) in draw(([kit::light(), kit::light()], kit::unit_vector()), 1000) {
        let position = vec3(0.5, -1.0, 2.0);
        let exact: Vec3 = Lights::new(&lights).sum(position, |light, _| {
            light.color * light.attenuation * lambert(normal, light.direction)
        });
        let probe = LightProbe::from_lights(position, &lights[..1])
            + LightProbe::from_lights(position, &lights[1..]);
        let error = (sh_irradiance(normal, probe) - exact).abs();
        assert!(error.cmple(0.1 * illumination(position, &lights)).all(), "{lights:?}");
    }
}

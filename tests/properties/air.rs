//! Fog and scattering against their integrals.

use rimlight::glam::Vec3;
use rimlight::*;
use std::f64::consts::TAU;

/// The integral from 0 to 1, by the midpoint rule.
fn integral(of: impl Fn(f64) -> f64) -> f64 {
    (0..20_000).map(|step| of((f64::from(step) + 0.5) / 20_000.0)).sum::<f64>() / 20_000.0
}

#[test]
fn the_phase_function_integrates_to_one_and_has_its_anisotropy_as_its_mean_cosine() {
    for g in [-0.99, -0.5, 0.0, 0.3, 0.9, 0.99] {
        let moment = |power: i32| {
            integral(|share| {
                let (sin, cos) = (0.5 * TAU * share).sin_cos();
                0.5 * TAU
                    * TAU
                    * sin
                    * cos.powi(power)
                    * f64::from(henyey_greenstein(cos as f32, g))
            })
        };
        assert!((moment(0) - 1.0).abs() < 1e-4 && (moment(1) - f64::from(g)).abs() < 1e-4, "{g}");
    }
}

#[test]
fn height_fog_is_the_integral_of_its_density_on_both_sides_of_its_series() {
    for upwards in [-1.0, -0.3, -0.0626, -1e-6, 0.0, 1e-6, 0.0624, 0.0626, 1.0] {
        let depth = 40.0 * integral(|share| 0.01 * (-0.1 * (5.0 + 40.0 * share * upwards)).exp());
        let fog = fog_height(40.0, 5.0, upwards as f32, 0.01, 0.1);
        assert!((f64::from(fog) - (1.0 - (-depth).exp())).abs() < 1e-6, "{upwards}");
    }
    assert_eq!(fog_height(40.0, 5.0, 0.3, 0.01, 0.0), fog_exponential(40.0, 0.01));
    assert_eq!(fog_height(1e12, -1e6, -1.0, 1.0, 1.0), 1.0);
}

#[test]
fn no_distance_no_density_and_no_attenuation_distance_are_clear() {
    for (distance, density) in [(0.0, 1e6), (1e12, 0.0), (-1.0, -1.0)] {
        assert_eq!(fog_exponential(distance, density), 0.0);
        assert_eq!(fog_exponential_squared(distance, density), 0.0);
        assert_eq!(fog_height(distance, -1e6, -1.0, density, 1.0), 0.0);
    }
    assert_eq!(transmittance(0.0, Vec3::ZERO, 1.0), Vec3::ONE);
    assert_eq!(transmittance(5.0, Vec3::ZERO, 0.0), Vec3::ONE);
}

//! The reference keeps its digits where the plain formula would lose them, even in f64.

use approx::assert_relative_eq;
use rimlight::reference::{attenuation_gltf, attenuation_threejs, fresnel_dielectric};

/// The expected values leave out terms that are smaller than this.
const LEFT_OUT: f64 = 1e-12;

#[test]
fn the_window_does_not_cancel_near_the_range() {
    let distance = 3f64.next_down();
    let window = 4.0 * (3.0 - distance) / 3.0;
    assert_relative_eq!(
        attenuation_gltf(distance, 3.0),
        window / 9.0,
        epsilon = 0.0,
        max_relative = LEFT_OUT
    );
}

#[test]
fn the_window_is_exactly_one_far_inside_the_range() {
    for distance in 1..=100 {
        assert_eq!(attenuation_threejs(distance.into(), 1e7, 0.0), 1.0);
    }
}

#[test]
fn a_faint_interface_keeps_its_cosine_at_grazing_incidence() {
    // For an index of nearly 1, both polarisations have this amplitude.
    let cosine = 1e-8;
    let refracted = (2.0 * f64::EPSILON + cosine * cosine).sqrt();
    let amplitude = (refracted - cosine) / (refracted + cosine);
    let reflectance = fresnel_dielectric(cosine, 1.0 + f64::EPSILON);
    assert_relative_eq!(reflectance, amplitude * amplitude, max_relative = LEFT_OUT);
}

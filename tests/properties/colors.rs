//! The round trips between colour spaces, and their guards.

use crate::support::{color, draw, vector};
use rimlight::glam::{Vec3, vec3};
use rimlight::*;

#[test]
fn a_colour_comes_back_from_every_space() {
    for color in draw(color(), 3000) {
        assert!(hsv_to_rgb(rgb_to_hsv(8.0 * color)).abs_diff_eq(8.0 * color, 1e-5), "{color}");
    }
    // These two also keep what is negative or above 1, where a power is good to 7e-6 of itself.
    for color in draw(vector(2.0), 3000) {
        assert!(oklab_to_linear(linear_to_oklab(color)).abs_diff_eq(color, 2e-5), "{color}");
        assert!(
            srgb_to_linear_rgb(linear_to_srgb_rgb(color)).abs_diff_eq(color, 2.0 * 7e-6),
            "{color}"
        );
    }
}

#[test]
fn greys_black_and_the_end_of_the_hues_are_exact() {
    assert_eq!(rgb_to_hsv(Vec3::splat(0.25)), vec3(0.0, 0.0, 0.25));
    assert_eq!(rgb_to_hsv(vec3(-1.0, -2.0, -3.0)), vec3(0.0, 0.0, -1.0));
    assert_eq!(hsv_to_rgb(vec3(-1e-9, 1.0, 1.0)), Vec3::X);
    assert_eq!(linear_to_oklab(Vec3::ZERO), Vec3::ZERO);
}

#[test]
fn a_black_body_gets_bluer_as_it_gets_hotter_and_keeps_its_luminance() {
    let colors: Vec<Vec3> = (20..=250_u8).map(|step| blackbody(100.0 * f32::from(step))).collect();
    assert!(colors.windows(2).all(|pair| pair[0].z / pair[0].x < pair[1].z / pair[1].x));
    assert!(colors.iter().all(|&color| (luminance(color) - 1.0).abs() < 1e-3));
    assert_eq!(blackbody::<Vec3>(0.0), blackbody(1667.0));
}

#[test]
fn a_ramp_in_oklab_is_even_there_and_exact_at_its_stops() {
    let (blue, gold) = (vec3(0.02, 0.05, 0.6), vec3(0.9, 0.6, 0.05));
    let stops = [(0.0, blue), (0.5, gold), (1.0, Vec3::ONE)];
    let stops = stops.map(|(position, color)| Stop::new(position, color, Segment::Oklab));
    let ramp = Ramp::new(&stops).unwrap();
    assert_eq!([-1.0, 0.0, 0.5, 1.0].map(|x| ramp.sample(x)), [blue, blue, gold, Vec3::ONE]);
    let middle = linear_to_oklab(blue).midpoint(linear_to_oklab(gold));
    assert!(linear_to_oklab(ramp.sample(0.25)).abs_diff_eq(middle, 1e-6));
}

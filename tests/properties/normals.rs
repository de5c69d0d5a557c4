//! The round trips and the guards of the functions for normals.

use crate::support::draw;
use rimlight::glam::{Vec2, Vec3, Vec4};
use rimlight::*;

#[test]
fn a_direction_comes_back_from_its_octahedral_coordinates() {
    for direction in draw(kit::unit_vector(), 5000) {
        for length in [1e-20, 1.0, 1e6] {
            let back = octahedral_decode(octahedral_encode(length * direction));
            assert!(back.abs_diff_eq(direction, 1e-6), "{direction} came back as {back}");
        }
    }
    assert_eq!(octahedral_encode(Vec3::ZERO), Vec2::splat(0.5));
}

#[test]
fn a_normal_comes_back_from_its_texel_and_a_flat_one_changes_nothing() {
    let outwards = draw(kit::unit_vector(), 2000).into_iter().filter(|normal| normal.z > 0.1);
    for normal in outwards {
        assert!(unpack_normal(0.5 * normal.truncate() + 0.5, 1.0).abs_diff_eq(normal, 2e-6));
        assert!(blend_normals(normal, Vec3::Z).abs_diff_eq(normal, 1e-6));
        assert!(blend_normals(Vec3::Z, normal).abs_diff_eq(normal, 1e-6));
        assert!(apply_normal_map(Vec3::Z, Vec4::X, normal).abs_diff_eq(normal, 1e-6));
        assert!(apply_normal_map(0.7 * normal, Vec4::ZERO, normal).abs_diff_eq(normal, 1e-6));
    }
    assert!(unpack_normal(Vec2::ONE, 0.0).abs_diff_eq(Vec3::Z, 1e-6));
    assert_eq!(blend_normals(Vec3::NEG_Z, Vec3::X), Vec3::ZERO);
}

#[test]
fn triplanar_weights_add_up_to_one_at_any_length_and_sharpness() {
    for normal in draw(kit::unit_vector(), 500) {
        for (length, sharpness) in [(1.0, 4.0), (1e-6, 150.0), (1e6, 1e6), (0.0, 8.0), (1.0, -1.0)]
        {
            let sum = triplanar_weights(length * normal, sharpness).element_sum();
            assert!((sum - 1.0).abs() < 1e-6, "{normal} {length} {sharpness}");
        }
    }
}

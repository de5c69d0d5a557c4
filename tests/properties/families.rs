//! A family's module has the root's own functions and structs.

use rimlight::families::{light, model};
use rimlight::glam::Vec3;

#[test]
fn a_family_has_each_function_as_a_formula_too() {
    assert_eq!(rimlight::catalog::Function::of::<light::spot_gltf>().name(), "spot_gltf");
}

#[test]
fn a_family_has_the_structs_that_its_functions_take_and_give() {
    let lamp: rimlight::PointLight = light::PointLight::DEFAULT;
    let incident: light::Incident = light::point_light(Vec3::X, lamp);
    assert_eq!(incident, rimlight::point_light(Vec3::X, lamp));
    assert_eq!(model::cel_diffuse(1.0, model::Cel::DEFAULT), 1.0);
}

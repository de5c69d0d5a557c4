//! How much of the light that arrives each BRDF gives back, on a white surface.

use rimlight::catalog::{Error, Function};
use rimlight::kit::Property;
use rimlight::math::*;
use rimlight::*;
use std::f64::consts::LN_2;
use std::ops::RangeInclusive;

/// The roughnesses whose highlights the quadrature resolves.
const RESOLVED: RangeInclusive<f32> = 0.15..=1.0;

shader!(
    /// The area that the facets cover, with `light` standing for their normal.
    fn facet_area<V: Vector>(normal: V, light: V, roughness: V::Scalar) -> V::Scalar {
        ggx_distribution(dot(normal, light), roughness) * lambert(normal, light)
    }

    fn mirror<V: Vector>(normal: V, light: V, view: V, roughness: V::Scalar) -> V {
        let (front, white) = (face_forward(normal, view), normal.lift3(1.0, 1.0, 1.0));
        ggx(front, light, view, white, roughness) * lambert(front, light)
    }

    fn mirror_head_on<V: Vector>(normal: V, light: V, roughness: V::Scalar) -> V {
        mirror(normal, light, normal, roughness)
    }

    fn brushed<V: Vector>(
        normal: V,
        light: V,
        view: V,
        roughness: V::Scalar,
        anisotropy: V::Scalar,
    ) -> V {
        let (front, white) = (face_forward(normal, view), normal.lift3(1.0, 1.0, 1.0));
        let tangent = safe_normalize(cross(front, normal.lift3(0.36, 0.48, 0.8)));
        ggx_anisotropic(front, light, view, tangent, white, roughness, anisotropy)
            * lambert(front, light)
    }

    fn clay<V: Vector>(normal: V, light: V, view: V, roughness: V::Scalar) -> V::Scalar {
        let front = face_forward(normal, view);
        oren_nayar(front, light, view, roughness) * lambert(front, light)
    }

    fn disney<V: Vector>(normal: V, light: V, view: V, roughness: V::Scalar) -> V::Scalar {
        let front = face_forward(normal, view);
        burley(front, light, view, roughness) * lambert(front, light)
    }

    fn velvet<V: Vector>(normal: V, light: V, view: V, roughness: V::Scalar) -> V::Scalar {
        let front = face_forward(normal, view);
        charlie_sheen(front, light, view, roughness) * lambert(front, light)
    }

    fn gltf<V: Vector>(
        normal: V,
        light: V,
        view: V,
        metallic: V::Scalar,
        roughness: V::Scalar,
    ) -> V {
        let white = normal.lift3(1.0, 1.0, 1.0);
        let material = MetallicRoughness { base_color: white, metallic, roughness };
        shade_gltf(face_forward(normal, view), light, view, white, normal.lift(1.0), material)
    }

    /// `shade_gltf` times the other cosine, which makes it symmetric if its BRDF is.
    fn gltf_both_cosines<V: Vector>(
        normal: V,
        light: V,
        view: V,
        material: MetallicRoughness<V>,
    ) -> V {
        let white = normal.lift3(1.0, 1.0, 1.0);
        shade_gltf(normal, light, view, white, normal.lift(1.0), material) * lambert(normal, view)
    }
);

fn rough<F: Formula>(roughness: RangeInclusive<f32>) -> Function {
    Function::of::<F>().range("roughness", roughness)
}

/// Requires that a function reflects more than arrives somewhere, but never more than `most`.
#[track_caller]
fn assert_gains(function: &Function, most: f64) {
    let message = Property::of(function).energy(0.0..=1.0).unwrap_err().to_string();
    assert!(message.contains("has an integral"), "{message}");
    Property::of(function).energy(0.0..=most).unwrap();
}

#[test]
fn ggxs_facets_cover_the_surface_once() -> Result<(), Error> {
    Property::of(&rough::<facet_area>(RESOLVED)).energy(1.0..=1.0)
}

#[test]
fn ggx_creates_no_energy() -> Result<(), Error> {
    Property::of(&rough::<mirror>(RESOLVED)).energy(0.0..=1.0)?;
    Property::of(&rough::<brushed>(0.3..=1.0)).energy(0.0..=1.0)?;
    Property::of(&rough::<gltf>(RESOLVED).range("metallic", 1.0..=1.0)).energy(0.0..=1.0)
}

#[test]
fn ggx_reflects_all_when_smooth_and_a_third_when_rough() -> Result<(), Error> {
    Property::of(&rough::<mirror_head_on>(0.1..=0.15)).energy(1.0..=1.0)?;
    // At a roughness of 1 the integral is that of c / (1 + c) over the cosines.
    Property::of(&rough::<mirror_head_on>(1.0..=1.0)).energy(1.0 - LN_2..=1.0 - LN_2)
}

#[test]
fn smooth_clay_is_lamberts() -> Result<(), Error> {
    Property::of(&rough::<clay>(0.0..=0.0)).energy(1.0..=1.0)?;
    Property::of(&rough::<clay>(0.4..=1.0)).energy(0.62..=1.0)
}

#[test]
fn a_rough_sheen_creates_no_energy() -> Result<(), Error> {
    Property::of(&rough::<velvet>(0.35..=1.0)).energy(0.0..=1.0)
}

#[test]
fn the_approximate_models_gain_energy_at_grazing_angles() {
    assert_gains(&rough::<velvet>(0.07..=0.3), 1.95);
    assert_gains(&rough::<clay>(0.15..=0.25), 1.016);
    assert_gains(&rough::<disney>(0.0..=1.0), 1.56);
    assert_gains(&rough::<gltf>(RESOLVED).range("metallic", 0.0..=0.0), 1.52);
}

#[test]
fn gltfs_brdf_is_reciprocal() -> Result<(), Error> {
    Property::of(&Function::of::<gltf_both_cosines>()).reciprocal()
}

//! The whole cel and MToon surfaces under one light, as functions that a picture can draw.

use crate::catalog::widen::{Argument, Outcome};
use crate::catalog::{self, Function};
use crate::math::*;
use crate::shading::models::cel::{Cel, shade_cel};
use crate::shading::models::mtoon::{MtoonMaterial, mtoon_rim, shade_mtoon_shadowed};
use crate::{Combine, reference};
use std::sync::LazyLock;
use std::vec::Vec;

shader!(
    /// A whole cel-shaded surface under one light: albedo * (ambient + `shade_cel`).
    #[allow(clippy::too_many_arguments, reason = "a picture sets each by its name")]
    fn cel_surface<V: Vector>(
        normal: V,
        view: V,
        albedo: V,
        material: Cel<V::Scalar>,
        ambient: V,
        light: V,
        light_color: V,
        attenuation: V::Scalar,
        shadow: V::Scalar,
    ) -> V {
        let direct = shade_cel(normal, light, view, light_color, attenuation, shadow, material);
        albedo * (ambient + direct)
    }

    /// A whole MToon surface under one light: its shading, ambient, emission and rim.
    ///
    /// It has no matcap.
    #[allow(clippy::too_many_arguments, reason = "a picture sets each by its name")]
    fn mtoon_surface<V: Vector>(
        normal: V,
        view: V,
        material: MtoonMaterial<V>,
        ambient: V,
        light: V,
        light_color: V,
        attenuation: V::Scalar,
        shadow: V::Scalar,
    ) -> V {
        let shading = material.shading;
        let direct = shade_mtoon_shadowed(normal, light, light_color, attenuation, shadow, shading);
        let (matcap, lighting) = (V::splat(shadow.lift(0.0)), ambient + attenuation * light_color);
        let rim = mtoon_rim(normal, view, matcap, lighting, material.rim);
        direct + shading.lit_color * ambient + material.emission + rim
    }
);

/// [`cel_surface`](crate::cel_surface) and [`mtoon_surface`](crate::mtoon_surface) under one light,
/// as functions to draw.
///
/// ```
/// use rimlight::plot::Subject;
/// use rimlight::preview::{Preview, surfaces};
///
/// let mtoon = surfaces().iter().find(|surface| surface.name() == "mtoon_surface").unwrap();
/// let blue_rim = Subject::new(mtoon).set("rim_color", &[0.0, 0.2, 1.0])?;
/// let preview = Preview::new(blue_rim);
/// # Ok::<(), rimlight::catalog::Error>(())
/// ```
#[must_use]
pub fn surfaces() -> &'static [Function] {
    static ALL: LazyLock<[Function; 2]> = LazyLock::new(|| {
        let cel = with_ranges_of(Function::of::<cel_surface>(), "shade_cel")
            .exact_reference(cel_reference)
            .example("albedo", &[0.75, 0.25, 0.1])
            .line("albedo", "The surface's colour, which multiplies all the light.")
            .example("ambient", &[0.12, 0.14, 0.3]);
        let mtoon = with_ranges_of(Function::of::<mtoon_surface>(), "shade_mtoon_shadowed")
            .exact_reference(mtoon_reference)
            .example("lit_color", &[0.75, 0.42, 0.3])
            .example("shade_color", &[0.3, 0.08, 0.14])
            .example("rim_color", &[0.0, 0.25, 1.0])
            .example("power", &[3.0])
            // The light and the ambient add up to 1, so the lit side has the chosen colour.
            .example("light_color", &[0.9])
            .example("ambient", &[0.1]);
        [mtoon, cel]
    });
    &*ALL
}

/// A surface with the usual ranges of the model that it is made of, and twice its budget.
fn with_ranges_of(surface: Function, model: &str) -> Function {
    let model = catalog::find(model).expect("the model is in the table");
    let surface = surface.budget(2.0 * model.max_width()).with_glossary();
    model.parameters().iter().fold(surface, |own, its| own.range(&its.name, its.range.clone()))
}

/// The next argument of a row.
fn next<T: Argument>(row: &mut &[f64]) -> T {
    T::take(row)
}

/// The light and its shadow, with which both surfaces' rows end.
fn lights(row: &mut &[f64]) -> [(reference::Incident, f64); 1] {
    let (direction, color, attenuation) = (next(row), next(row), next(row));
    [(reference::Incident { direction, color, attenuation }, next(row))]
}

fn cel_reference(mut row: &[f64]) -> Vec<f64> {
    let row = &mut row;
    let (normal, view, albedo) = (next(row), next(row), next(row));
    let (material, ambient, lights) = (next(row), next(row), lights(row));
    reference::cel_surface(normal, view, albedo, ambient, &lights, material, Combine::default())
        .into_row()
}

fn mtoon_reference(mut row: &[f64]) -> Vec<f64> {
    let row = &mut row;
    let (normal, view, material, ambient) = (next(row), next(row), next(row), next(row));
    reference::mtoon_surface(normal, view, ambient, glam::DVec3::ZERO, &lights(row), material)
        .into_row()
}

//! The calls for whole surfaces, which check their inputs and erase their types.

use super::erased::Vectors;
use super::input::{Column, check};
use super::models::Mtoon;
use super::shading::Surfaces;
use super::{Input, Output};
use crate::{Cel, Combine, LengthError, Lights, MtoonMaterial, Surface};
use glam::Vec3;

impl<P: Column, N: Column, V: Column> Surface<P, N, V> {
    /// Checks each input against the length of `out`.
    fn check(self, len: usize) -> Result<(), LengthError> {
        check(self.position, "position", len)?;
        check(self.normal, "normal", len)?;
        check(self.view, "view", len)
    }

    fn erased(&self) -> Surface<Vectors<'_>> {
        Surface {
            position: Vectors::of(&self.position),
            normal: Vectors::of(&self.normal),
            view: Vectors::of(&self.view),
        }
    }
}

/// [`cel_surface`](crate::cel_surface) for each element, in one pass over memory.
///
/// A light is skipped for a run of elements that it does not reach, so keep neighbours together.
///
/// ```
/// use rimlight::{Cel, Combine, Falloff, Light, Lights, Surface, batch, glam::Vec3};
///
/// let positions = [Vec3::ZERO, Vec3::X * 9.0];
/// let floor = Surface { position: &positions, normal: Vec3::Y, view: Vec3::Y };
/// let lamp = [Light::point(Vec3::Y, Vec3::ONE, Falloff::Urp { range: 5.0 })];
/// let (albedo, ambient) = (Vec3::ONE, Vec3::splat(0.25));
/// let mut colors = [Vec3::ZERO; 2];
/// let lights = Lights::new(&lamp);
/// batch::cel_surface(floor, albedo, ambient, lights, Cel::DEFAULT, Combine::BandThenSum, &mut colors)?;
/// assert_eq!(colors, [Vec3::splat(1.75), ambient]);
/// # Ok::<(), rimlight::LengthError>(())
/// ```
///
/// # Errors
///
/// If a slice is not as long as `out`, which is then left as it was.
pub fn cel_surface<'a>(
    surface: Surface<impl Input<Vec3>, impl Input<Vec3>, impl Input<Vec3>>,
    albedo: impl Input<Vec3>,
    ambient: impl Input<Vec3>,
    lights: Lights<'a, Option<&'a [f32]>>,
    material: impl Input<Cel>,
    combine: Combine,
    out: impl Output<Vec3>,
) -> Result<(), LengthError> {
    let len = out.elements()?;
    surface.check(len)?;
    lights.check(len)?;
    check(albedo, "albedo", len)?;
    check(ambient, "ambient", len)?;
    check(material, "material", len)?;
    let (surface, ambient, tint) = (surface.erased(), Vectors::of(&ambient), Vectors::of(&albedo));
    out.fill(Surfaces { surface, ambient, tint, lights, material: &material, model: combine });
    Ok(())
}

/// [`mtoon_surface`](crate::mtoon_surface) for each element, in one pass over memory.
///
/// ```
/// use rimlight::{Light, Lights, MtoonMaterial, Surface, batch, glam::Vec3};
///
/// let wall = Surface { position: Vec3::ZERO, normal: Vec3::Z, view: Vec3::Z };
/// let sun = [Light::directional(Vec3::NEG_Z, Vec3::ONE)];
/// let shadows = [Some(&[1.0, 0.0][..])];
/// let lights = Lights::with_shadows(&sun, &shadows)?;
/// let mut skin = MtoonMaterial::DEFAULT;
/// skin.shading.shade_color = Vec3::new(0.8, 0.5, 0.5);
/// let mut colors = [Vec3::ZERO; 2];
/// batch::mtoon_surface(wall, Vec3::ZERO, Vec3::ZERO, lights, skin, &mut colors)?;
/// assert_eq!(colors, [skin.shading.lit_color, skin.shading.shade_color]);
/// # Ok::<(), rimlight::LengthError>(())
/// ```
///
/// # Errors
///
/// If a slice is not as long as `out`, which is then left as it was.
pub fn mtoon_surface<'a>(
    surface: Surface<impl Input<Vec3>, impl Input<Vec3>, impl Input<Vec3>>,
    ambient: impl Input<Vec3>,
    matcap: impl Input<Vec3>,
    lights: Lights<'a, Option<&'a [f32]>>,
    material: impl Input<MtoonMaterial>,
    out: impl Output<Vec3>,
) -> Result<(), LengthError> {
    let len = out.elements()?;
    surface.check(len)?;
    lights.check(len)?;
    check(ambient, "ambient", len)?;
    check(matcap, "matcap", len)?;
    check(material, "material", len)?;
    let (surface, ambient, tint) = (surface.erased(), Vectors::of(&ambient), Vectors::of(&matcap));
    out.fill(Surfaces { surface, ambient, tint, lights, material: &material, model: Mtoon });
    Ok(())
}

//! Many lights in one pass.

use super::input::{Column, check};
use super::{Input, Output};
use crate::math::internal::{Return, Triple};
use crate::scene::surface::{cel_lighting, mtoon_lighting};
use crate::simd::lanes::Lanes;
use crate::simd::register::Register;
use crate::simd::run::Kernel;
use crate::simd::span::Span;
use crate::{Cel, Combine, LengthError, Lights, MtoonMaterial, Surface};
use glam::Vec3;

/// What both models take.
#[derive(Clone, Copy)]
struct LitSurface<'a, P, N, V> {
    surface: Surface<P, N, V>,
    lights: Lights<'a, Option<&'a [f32]>>,
}

impl<P: Column, N: Column, V: Column> LitSurface<'_, P, N, V> {
    fn check(self, len: usize) -> Result<(), LengthError> {
        check(self.surface.position, "position", len)?;
        check(self.surface.normal, "normal", len)?;
        check(self.surface.view, "view", len)?;
        self.lights.check(len)
    }

    #[inline(always)]
    fn surface<R: Register>(self, span: Span<R>) -> Surface<Triple<Lanes<R>>> {
        Surface {
            position: self.surface.position.load(span),
            normal: self.surface.normal.load(span),
            view: self.surface.view.load(span),
        }
    }
}

#[derive(Clone, Copy)]
struct CelKernel<'a, P, N, V, A, B, M> {
    scene: LitSurface<'a, P, N, V>,
    albedo: A,
    ambient: B,
    material: M,
    combine: Combine,
}

impl<P: Column, N: Column, V: Column, A: Column, B: Column, M: Column> Kernel
    for CelKernel<'_, P, N, V, A, B, M>
{
    const INTERLEAVE: usize = 4;

    #[inline(always)]
    fn run<R: Register>(self, span: Span<R>, out: impl Return<Lanes<R>>) {
        let lighting = cel_lighting(
            self.scene.surface(span),
            self.scene.lights.lights,
            #[inline(always)]
            |light| self.scene.lights.shadow(span, light),
            self.material.load(span),
            self.combine,
        );
        let albedo: Triple<Lanes<R>> = self.albedo.load(span);
        let ambient: Triple<Lanes<R>> = self.ambient.load(span);
        out.give(albedo * (ambient + lighting));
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
    let (scene, len) = (LitSurface { surface, lights }, out.elements()?);
    scene.check(len)?;
    check(albedo, "albedo", len)?;
    check(ambient, "ambient", len)?;
    check(material, "material", len)?;
    out.fill(CelKernel { scene, albedo, ambient, material, combine });
    Ok(())
}

#[derive(Clone, Copy)]
struct MtoonKernel<'a, P, N, V, A, C, M> {
    scene: LitSurface<'a, P, N, V>,
    ambient: A,
    matcap: C,
    material: M,
}

impl<P: Column, N: Column, V: Column, A: Column, C: Column, M: Column> Kernel
    for MtoonKernel<'_, P, N, V, A, C, M>
{
    const INTERLEAVE: usize = 4;

    #[inline(always)]
    fn run<R: Register>(self, span: Span<R>, out: impl Return<Lanes<R>>) {
        out.give(mtoon_lighting(
            self.scene.surface(span),
            self.ambient.load(span),
            self.matcap.load(span),
            self.scene.lights.lights,
            #[inline(always)]
            |light| self.scene.lights.shadow(span, light),
            self.material.load(span),
        ));
    }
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
    let (scene, len) = (LitSurface { surface, lights }, out.elements()?);
    scene.check(len)?;
    check(ambient, "ambient", len)?;
    check(matcap, "matcap", len)?;
    check(material, "material", len)?;
    out.fill(MtoonKernel { scene, ambient, matcap, material });
    Ok(())
}

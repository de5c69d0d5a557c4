//! Whole surfaces under a list of lights.

use super::light::{Light, brightness};
use crate::LengthError;
use crate::formulas::light::Incident;
use crate::math::internal::Primitives;
use crate::math::*;
use crate::models::cel::{Cel, cel_bands, cel_exposure, cel_glint};
use crate::models::mtoon::{MtoonMaterial, mtoon_rim, shade_mtoon_shadowed};

/// Where a surface is and how it is seen.
///
/// In a scalar call the fields are vectors; in a batch each is any input, so a slice of
/// positions goes with one view for all.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Surface<P, N = P, V = P> {
    /// Its position, in the lights' space.
    pub position: P,
    /// Its unit normal.
    pub normal: N,
    /// The unit vector from it to the eye.
    pub view: V,
}

/// How the cel shader combines several lights. With one light all three agree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Combine {
    /// Each light has its own bands, and they add up where they overlap. The original's way.
    #[default]
    BandThenSum,
    /// The lights add up to one set of bands, in their average colour.
    SumThenBand,
    /// Only the light with the largest exposure times brightest channel counts; the first wins a
    /// tie.
    StrongestThenBand,
}

/// The light that cel shading gives a surface, before the ambient and the albedo.
#[inline(always)]
pub(crate) fn cel_lighting<V: Vector>(
    Surface { position, normal, view }: Surface<V>,
    lights: &[Light],
    shadows: impl Fn(usize) -> Option<V::Scalar>,
    material: Cel<V::Scalar>,
    combine: Combine,
) -> V {
    let n_dot_v = dot(normal, view);
    let zero = n_dot_v.lift(0.0).op_varying();
    let (mut color, mut exposure, mut glint, mut strongest) = (V::splat(zero), zero, zero, zero);
    for (index, light) in lights.iter().enumerate() {
        if !light.may_reach(position) {
            continue;
        }
        let Incident { direction, color: own_color, attenuation } = arriving(light, position);
        // In two arms, the shadow's edge is computed once for all lights that have none.
        let own_exposure = match shadows(index) {
            Some(shadow) => cel_exposure(normal, direction, attenuation, shadow, material),
            None => cel_exposure(normal, direction, attenuation, zero.lift(1.0), material),
        };
        if !V::Scalar::op_any(greater(own_exposure, 0.0).bits) {
            continue;
        }
        let own_glint = cel_glint(normal, direction, view, own_exposure, material);
        match combine {
            Combine::BandThenSum => {
                let bands = cel_bands(own_exposure, own_glint, n_dot_v, material);
                color = add_scaled(color, own_color, bands);
            }
            Combine::SumThenBand => {
                color = add_scaled(color, own_color, own_exposure);
                (exposure, glint) = (exposure + own_exposure, glint + own_glint);
            }
            Combine::StrongestThenBand => {
                let strength = own_exposure * brightness(own_color);
                let first = equal(exposure, 0.0);
                let wins = greater(own_exposure, 0.0) & (first | greater(strength, strongest));
                strongest = select(wins, strength, strongest);
                color = select(wins, own_color, color);
                exposure = select(wins, own_exposure, exposure);
                glint = select(wins, own_glint, glint);
            }
        }
    }
    if combine == Combine::SumThenBand {
        color /= max(exposure, f32::MIN_POSITIVE);
    }
    match combine {
        Combine::BandThenSum => color,
        _ => color * cel_bands(exposure, glint, n_dot_v, material),
    }
}

/// A whole MToon surface.
#[inline(always)]
pub(crate) fn mtoon_lighting<V: Vector>(
    Surface { position, normal, view }: Surface<V>,
    ambient: V,
    matcap: V,
    lights: &[Light],
    shadows: impl Fn(usize) -> Option<V::Scalar>,
    material: MtoonMaterial<V>,
) -> V {
    let mut color = varying(material.shading.lit_color * ambient + material.emission);
    let mut lighting = varying(ambient);
    for (index, light) in lights.iter().enumerate() {
        if !light.may_reach(position) {
            continue;
        }
        let Incident { direction, color: own_color, attenuation } = arriving(light, position);
        let shadow = varying(shadows(index).unwrap_or(attenuation.lift(1.0)));
        color += shade_mtoon_shadowed(
            normal,
            direction,
            own_color,
            attenuation,
            shadow,
            material.shading,
        );
        lighting = add_scaled(lighting, own_color, attenuation);
    }
    color + mtoon_rim(normal, view, matcap, lighting, material.rim)
}

/// [`Light::at`], in a form that is the same for every kind of light.
#[inline(always)]
pub(super) fn arriving<V: Vector>(light: &Light, position: V) -> Incident<V> {
    varying(position.x().op_call(
        #[inline(always)]
        || light.at(position),
    ))
}

/// See [`Primitives::op_varying`].
#[inline(always)]
pub(super) fn varying<T: Value>(value: T) -> T {
    T::build(
        0,
        #[inline(always)]
        |index| value.component(index).op_varying(),
    )
}

/// `sum + color * scale`.
#[inline(always)]
fn add_scaled<V: Vector>(sum: V, color: V, scale: V::Scalar) -> V {
    color.zip(
        sum,
        #[inline(always)]
        |color, sum| mul_add(color, scale, sum),
    )
}

/// A list of lights, each with a shadow term if you have them.
///
/// `S` is one light's shadow: an `f32` in a scalar call, and in a batch an `Option<&[f32]>` with a
/// term for each point. 1 is in the light, and 0 in shadow.
#[derive(Clone, Copy, Debug)]
pub struct Lights<'a, S = f32> {
    pub(crate) lights: &'a [Light],
    pub(crate) shadows: &'a [S],
}

impl<'a, S> Lights<'a, S> {
    /// Lights that cast no shadows.
    #[must_use]
    pub const fn new(lights: &'a [Light]) -> Self {
        Self { lights, shadows: &[] }
    }

    /// Lights with a shadow each.
    ///
    /// # Errors
    ///
    /// If there are not as many shadows as lights.
    pub fn with_shadows(lights: &'a [Light], shadows: &'a [S]) -> Result<Self, LengthError> {
        LengthError::check("shadows", shadows.len(), "lights", lights.len())?;
        Ok(Self { lights, shadows })
    }
}

/// A whole cel-shaded surface: albedo × (ambient + the lights).
///
/// ```
/// use rimlight::{Cel, Combine, Light, Lights, Surface, cel_surface, glam::Vec3};
///
/// let floor = Surface { position: Vec3::ZERO, normal: Vec3::Y, view: Vec3::Y };
/// let sun = [Light::directional(Vec3::new(1.0, -1.0, 0.0), Vec3::ONE)];
/// let (red, ambient) = (Vec3::X * 0.5, Vec3::splat(0.25));
/// let color = cel_surface(floor, red, ambient, Lights::new(&sun), Cel::DEFAULT, Combine::BandThenSum);
/// assert_eq!(color, red * 1.25);
/// ```
#[must_use]
pub fn cel_surface<V: Vector<Scalar = f32>>(
    surface: Surface<V>,
    albedo: V,
    ambient: V,
    lights: Lights<'_>,
    material: Cel,
    combine: Combine,
) -> V {
    let shadows = |light: usize| lights.shadows.get(light).copied();
    albedo * (ambient + cel_lighting(surface, lights.lights, shadows, material, combine))
}

/// A whole MToon surface: the lights, the ambient, the emission and the rim.
///
/// `ambient` is without albedo: [`mtoon_ambient`](crate::mtoon_ambient()) of white, or one colour
/// for all directions. `matcap` is the texture's colour, or black.
///
/// As in three-vrm, a shadow turns a light's lit colour into the shade colour, and leaves the rim
/// as bright as it was.
///
/// ```
/// use rimlight::{Lights, MtoonMaterial, Surface, glam::Vec3, mtoon_surface};
///
/// let floor = Surface { position: Vec3::ZERO, normal: Vec3::Y, view: Vec3::Y };
/// let ambient = Vec3::splat(0.25);
/// let color = mtoon_surface(floor, ambient, Vec3::ZERO, Lights::new(&[]), MtoonMaterial::DEFAULT);
/// assert_eq!(color, ambient);
/// ```
#[must_use]
pub fn mtoon_surface<V: Vector<Scalar = f32>>(
    surface: Surface<V>,
    ambient: V,
    matcap: V,
    lights: Lights<'_>,
    material: MtoonMaterial<V>,
) -> V {
    let shadows = |light: usize| lights.shadows.get(light).copied();
    mtoon_lighting(surface, ambient, matcap, lights.lights, shadows, material)
}

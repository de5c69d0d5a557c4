//! Whole surfaces under a list of lights.

use super::blend::{Edge, blend};
use super::light::Light;
use super::mixture::{Combine, Mixture};
use super::shine::{least_highlight_cosine, least_rim_exposure};
use crate::LengthError;
use crate::math::internal::Decompose;
use crate::math::*;
use crate::shading::formulas::geometry::halfway_cosine;
use crate::shading::formulas::light::Incident;
use crate::shading::models::cel::{Cel, cel_exposure, cel_lobe, cel_tone};
use crate::shading::models::mtoon::MtoonMaterial;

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

impl<'a> Lights<'a> {
    /// Each light, with its shadow term if it has one.
    #[inline(always)]
    fn iter(self) -> impl Iterator<Item = (&'a Light, Option<f32>)> {
        self.lights.iter().enumerate().map(|(at, light)| (light, self.shadows.get(at).copied()))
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
    let Surface { position, normal, view } = surface;
    let n_dot_v = dot(normal, view);
    // Only a light that is banded by itself can be known to have no highlight and no rim.
    let (least_cosine, least_exposure) = match combine {
        Combine::BandThenSum => {
            (least_highlight_cosine(material), least_rim_exposure(n_dot_v, material))
        }
        _ => (f32::NEG_INFINITY, 0.0),
    };
    let mut mixture = Mixture::<V>::build(0, |_| 0.0);
    for (light, shadow) in lights.iter() {
        if !light.may_light(position, normal) {
            continue;
        }
        let Incident { direction, color, attenuation } = light.at(position);
        // In two arms, the shadow's edge is computed once for all lights that have none.
        let exposure = match shadow {
            Some(shadow) => cel_exposure(normal, direction, attenuation, shadow, material),
            None => cel_exposure(normal, direction, attenuation, 1.0, material),
        };
        if exposure <= 0.0 {
            continue;
        }
        let n_dot_h = halfway_cosine(normal, direction, view);
        if n_dot_h < least_cosine && exposure <= least_exposure {
            mixture.color = mul_add(color, cel_tone(exposure, material), mixture.color);
        } else {
            let glint = cel_lobe(n_dot_h, material) * exposure;
            mixture = mixture.with(color, exposure, glint, n_dot_v, material, combine);
        }
    }
    albedo * (ambient + mixture.lighting(n_dot_v, material, combine))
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
    let Surface { position, normal, view } = surface;
    let (edge, mut all, mut lit) = (Edge::new(material.shading), ambient, ambient);
    for (light, shadow) in lights.iter().filter(|(light, _)| light.may_reach(position)) {
        let Incident { direction, color, attenuation } = light.at(position);
        all = mul_add(color, attenuation, all);
        lit = mul_add(color, attenuation * edge.share(dot(normal, direction), shadow), lit);
    }
    blend(normal, view, matcap, all, lit, material)
}

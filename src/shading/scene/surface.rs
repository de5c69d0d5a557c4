//! Whole surfaces under a list of lights.

use super::cel::{add_banded, add_mixed};
use super::lights::Lights;
use super::mixture::Combine;
use super::mtoon::Shares;
use super::prepared::Needs;
use crate::math::*;
use crate::shading::models::{cel::Cel, mtoon::MtoonMaterial};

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
#[inline(always)]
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
    let (lights, n_dot_v) = (lights.at(position, normal, Needs::LitSide), dot(normal, view));
    if combine == Combine::BandThenSum {
        return albedo * add_banded(ambient, lights, view, n_dot_v, material);
    }
    let mixture = add_mixed(zeros(0.0), lights, view, n_dot_v, material, combine);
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
#[inline(always)]
#[must_use]
pub fn mtoon_surface<V: Vector<Scalar = f32>>(
    surface: Surface<V>,
    ambient: V,
    matcap: V,
    lights: Lights<'_>,
    material: MtoonMaterial<V>,
) -> V {
    let Surface { position, normal, view } = surface;
    let shares = Shares { all: ambient, lit: ambient }
        .with(lights.at(position, normal, Needs::Cosine), material.shading);
    shares.color(normal, view, matcap, material)
}

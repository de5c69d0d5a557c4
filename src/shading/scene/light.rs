//! A light of any kind, and the questions that gameplay code asks of it.

use super::engine::{Cone, Falloff};
use crate::UNLIMITED_RANGE;
use crate::math::*;
use crate::shading::formulas::code;
use crate::shading::formulas::light::*;
use glam::Vec3;

/// Widens a squared range by more than the rounding of a distance, so that skipping a light that
/// is out of range never changes a result.
const RANGE_MARGIN: f32 = 1.0 + 1e-5;

/// A light of any kind, for lists of lights.
///
/// ```
/// use rimlight::{Falloff, Light, glam::Vec3};
///
/// let lamp = Light::point(Vec3::Y * 2.0, Vec3::splat(8.0), Falloff::InverseSquare);
/// assert_eq!(lamp.level(Vec3::ZERO), 2.0);
/// assert_eq!(lamp.reach(0.5), Some(4.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Light {
    /// The same everywhere.
    Directional(DirectionalLight),
    /// From a point, in all directions.
    Point(PointLight),
    /// From a point, in a cone.
    Spot(SpotLight),
}

impl From<DirectionalLight> for Light {
    fn from(light: DirectionalLight) -> Self {
        Self::Directional(light)
    }
}

impl From<PointLight> for Light {
    fn from(light: PointLight) -> Self {
        Self::Point(light)
    }
}

impl From<SpotLight> for Light {
    fn from(light: SpotLight) -> Self {
        Self::Spot(light)
    }
}

/// The brightest channel.
#[inline(always)]
pub(crate) fn brightness<V: Vector>(color: V) -> V::Scalar {
    max(max(color.x(), color.y()), color.z())
}

/// Any library's vector as glam's. [`lifted`] does that too, but looks each component up by its
/// index, which the caller's debug build would not optimise away.
#[inline(always)]
fn plain<V: Vector<Scalar = f32>>(vector: V) -> Vec3 {
    Vec3::new(vector.x(), vector.y(), vector.z())
}

/// [`PointLight::new`], compiled with rimlight in a debug build. Unoptimised, making eight lights
/// takes about as long as shading a thousand points with them.
#[cfg_attr(not(debug_assertions), inline)]
fn new_bulb(position: Vec3, color: Vec3, falloff: Falloff) -> PointLight {
    PointLight::new(position, color, falloff)
}

/// The same for [`SpotLight::new`].
#[cfg_attr(not(debug_assertions), inline)]
fn new_spot(bulb: PointLight, direction: Vec3, cone: Cone) -> SpotLight {
    SpotLight::new(bulb, direction, cone)
}

impl Light {
    /// A light that travels along `direction`. `color` includes the intensity.
    #[must_use]
    pub fn directional<V: Vector<Scalar = f32>>(direction: V, color: V) -> Self {
        Self::Directional(DirectionalLight { direction: plain(direction), color: plain(color) })
    }

    /// A point light. `color` includes the intensity.
    #[must_use]
    pub fn point<V: Vector<Scalar = f32>>(position: V, color: V, falloff: Falloff) -> Self {
        Self::Point(new_bulb(plain(position), plain(color), falloff))
    }

    /// A spot light that shines along `direction`. `color` includes the intensity.
    #[must_use]
    pub fn spot<V: Vector<Scalar = f32>>(
        position: V,
        direction: V,
        color: V,
        falloff: Falloff,
        cone: Cone,
    ) -> Self {
        let bulb = new_bulb(plain(position), plain(color), falloff);
        Self::Spot(new_spot(bulb, plain(direction), cone))
    }

    /// What arrives at `position`, by the same functions that the shaders have.
    #[inline(always)]
    #[must_use]
    pub fn at<V: Vector>(&self, position: V) -> Incident<V> {
        let like = position.x();
        let bulb = match self {
            Self::Directional(sun) => return lifted(directional_light(*sun), like),
            Self::Point(bulb) | Self::Spot(SpotLight { bulb, .. }) => *bulb,
        };
        // This is `spot_light` in its two steps, so that a kernel holds the falloffs only once.
        let mut incident = point_light(position, lifted(bulb, like));
        if let Self::Spot(spot) = self {
            let cone = light_cone(incident.direction, lifted(*spot, like));
            incident.attenuation *= cone;
        }
        incident
    }

    /// How lit `position` is: the brightest channel of the colour times the attenuation.
    /// It knows nothing of shadows, or of which way a surface there faces.
    #[must_use]
    pub fn level<V: Vector<Scalar = f32>>(&self, position: V) -> f32 {
        let incident = self.at(position);
        brightness(incident.color) * incident.attenuation
    }

    /// The largest distance, along a spot light's axis, at which [`level`](Self::level) is at
    /// least `level`.
    ///
    /// `None` if the light is nowhere that bright. Infinite if it still is at
    /// [`UNLIMITED_RANGE`], as for a level of 0.
    #[must_use]
    pub fn reach(&self, level: f32) -> Option<f32> {
        let (bulb, cone) = match *self {
            Self::Directional(sun) => {
                return (brightness(sun.color) >= level).then_some(f32::INFINITY);
            }
            Self::Point(bulb) => (bulb, 1.0),
            Self::Spot(spot) => {
                let on_axis = SpotLight { direction: Vec3::Z, ..spot };
                (spot.bulb, light_cone(Vec3::NEG_Z, on_axis))
            }
        };
        let reaches = |distance: f32| -> bool {
            brightness(bulb.color) * (light_falloff(distance, bulb) * cone) >= level
        };
        if reaches(UNLIMITED_RANGE) {
            return Some(f32::INFINITY);
        }
        // Past its peak a falloff only falls, and positive floats are ordered like their bits.
        let peak = peaks(bulb).into_iter().find(|&distance| reaches(distance))?;
        let (mut near, mut far) = (peak.to_bits(), UNLIMITED_RANGE.to_bits());
        while near + 1 < far {
            let middle = near.midpoint(far);
            *(if reaches(f32::from_bits(middle)) { &mut near } else { &mut far }) = middle;
        }
        Some(f32::from_bits(near))
    }

    /// The distance from which on the light is off. It may be infinite.
    #[inline(always)]
    pub(crate) fn range(&self) -> f32 {
        let (Self::Point(bulb) | Self::Spot(SpotLight { bulb, .. })) = self else {
            return f32::INFINITY;
        };
        let unlimited = match bulb.falloff {
            code::THREEJS => bulb.range <= 0.0,
            code::THREEJS_LEGACY => !(bulb.range > 0.0 && bulb.decay > 0.0),
            falloff => falloff < code::WINDOWED,
        };
        if unlimited { f32::INFINITY } else { clamp(bulb.range, 0.0, UNLIMITED_RANGE) }
    }

    /// False only if the light is out of range for every lane. Cheaper than [`Self::at`].
    #[inline(always)]
    pub(crate) fn may_reach<V: Vector>(&self, position: V) -> bool {
        let (Self::Point(bulb) | Self::Spot(SpotLight { bulb, .. })) = self else {
            return true;
        };
        let to_light = lifted::<V>(bulb.position, position.x()) - position;
        at_most(dot(to_light, to_light), self.range() * self.range() * RANGE_MARGIN).any()
    }

    /// False only if the light is behind the surface.
    #[inline(always)]
    pub(crate) fn may_face<V: Vector<Scalar = f32>>(&self, position: V, normal: V) -> bool {
        let (Self::Point(bulb) | Self::Spot(SpotLight { bulb, .. })) = self else {
            return true;
        };
        // The margin is more than the rounding of the terms, whatever their size.
        let to_light = lifted::<V>(bulb.position, 0.0) - position;
        let terms = normal * to_light;
        let margin = 1e-5 * (abs(terms.x()) + abs(terms.y()) + abs(terms.z()));
        dot(normal, to_light) >= -margin
    }
}

/// The distances at which a falloff may be at its brightest, farthest first.
fn peaks(bulb: PointLight) -> [f32; 3] {
    let [_, linear, quadratic] = bulb.polynomial.to_array();
    let (summit, ceiling) = match bulb.falloff {
        code::POLYNOMIAL if quadratic > 0.0 => (-0.5 * linear / quadratic, 0.0),
        // d^k (1 − (d/r)⁴)² peaks where (d/r)⁴ = k/(k + 8), unless three.js's ceiling of 100
        // comes first.
        code::THREEJS | code::GODOT if bulb.decay < 0.0 => {
            let k = -bulb.decay;
            let summit = min(bulb.range, UNLIMITED_RANGE) * sqrt(sqrt(k / (k + 8.0)));
            (summit, min(pow(100.0, 1.0 / k), summit))
        }
        _ => (0.0, 0.0),
    };
    [summit, ceiling, 0.0].map(|distance| clamp(distance, 0.0, UNLIMITED_RANGE))
}

/// How lit a point is: the sum of each light's colour times its attenuation there.
///
/// ```
/// use rimlight::{Falloff, Light, glam::Vec3, illumination};
///
/// let moon = Light::directional(Vec3::NEG_Y, Vec3::new(0.0, 0.0, 0.25));
/// let torch = Light::point(Vec3::X * 2.0, Vec3::new(4.0, 2.0, 0.0), Falloff::InverseSquare);
/// assert_eq!(illumination(Vec3::ZERO, &[moon, torch]), Vec3::new(1.0, 0.5, 0.25));
/// ```
#[must_use]
pub fn illumination<V: Vector<Scalar = f32>>(position: V, lights: &[Light]) -> V {
    lights
        .iter()
        .map(|light| light.at(position))
        .fold(V::splat(0.0), |sum, incident| sum + incident.color * incident.attenuation)
}

/// Whether two lights are of one kind, and their numbers pass `test`.
#[cfg(feature = "approx")]
fn lights_agree(a: Light, b: Light, test: impl Fn(&f32, &f32) -> bool) -> bool {
    use crate::math::internal::agree;

    match (a, b) {
        (Light::Directional(a), Light::Directional(b)) => agree(a, b, test),
        (Light::Point(a), Light::Point(b)) => agree(a, b, test),
        (Light::Spot(a), Light::Spot(b)) => agree(a, b, test),
        _ => false,
    }
}

crate::__shader_approx!([] Light, lights_agree, f32);

//! A light with the values that are the same at every point worked out once, and its arrival at a point.

use super::light::Light;
use crate::math::internal::{Primitives, varying};
use crate::math::*;
use crate::shading::formulas::attenuation::{
    GLTF_MIN_DISTANCE_SQUARED, MIN_DISTANCE_SQUARED, THREEJS_MAX, URP_MIN_DISTANCE_SQUARED,
};
use crate::shading::formulas::code;
use crate::shading::formulas::light::*;
use glam::Vec3;

/// Below this range URP's floor under the range matters, which [`Fade::Urp`] leaves out.
const SHORTEST_URP_RANGE: f32 = 0.01;

/// A [`Light`] with the values that are the same at every point worked out, for [`Lights::prepared`](crate::Lights::prepared).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PreparedLight {
    pub(crate) light: Light,
    pub(crate) emitter: Emitter,
}

impl Light {
    /// Works out once what is the same at every point, for [`Lights::prepared`](crate::Lights::prepared).
    #[must_use]
    pub fn prepare(&self) -> PreparedLight {
        PreparedLight { light: *self, emitter: Emitter::new(self) }
    }
}

/// The numbers that a loop over lights reads of each. They describe a sun or a usual point light in full.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Emitter {
    position: Vec3,
    /// A unit vector: the way to a directional light, or a spot light's axis.
    direction: Vec3,
    pub color: Vec3,
    range_squared: f32,
    /// 0 for a light that has no range.
    inverse_range_squared: f32,
    /// One over the distance within which an inverse square stops growing. For URP, times the window there.
    most_inverse_distance: f32,
    fade: Fade,
    /// Whether [`Self::lamp_at`] gives the attenuation, with no need of [`Self::attenuation`].
    pub is_plain: bool,
}

/// How a light fades with distance.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Fade {
    /// Not at all: it is directional.
    None,
    /// By the inverse square times the window 1 − (d / range)⁴, as in glTF.
    Window,
    /// The same with the window squared, as in most engines.
    SquaredWindow,
    /// The same, but near the light the window stops growing too.
    Urp,
    /// By another of the falloffs.
    Other,
}

/// What a model needs to know of a light, beside its colour and attenuation.
#[derive(Clone, Copy, PartialEq)]
pub enum Needs {
    /// Its direction.
    Direction,
    /// Only its cosine with the normal.
    Cosine,
    /// Both, and only where the normal faces it.
    LitSide,
}

/// A light at a point.
#[derive(Clone, Copy)]
pub(crate) struct Arrival<V: Vector> {
    pub light: Incident<V>,
    /// n·l, if the model [needs](Needs) it.
    pub cosine: V::Scalar,
}

impl Emitter {
    /// A directional light that gives nothing.
    pub const DARK: Self = Self {
        position: Vec3::ZERO,
        direction: Vec3::ZERO,
        color: Vec3::ZERO,
        range_squared: 0.0,
        inverse_range_squared: 0.0,
        most_inverse_distance: 0.0,
        fade: Fade::None,
        is_plain: false,
    };

    #[inline(always)]
    pub fn new(light: &Light) -> Self {
        let (bulb, direction) = match light {
            Light::Directional(sun) => {
                let Incident { direction, color, .. } = directional_light(*sun);
                return Self { direction, color, is_plain: true, ..Self::DARK };
            }
            Light::Point(bulb) => (bulb, Vec3::ZERO),
            Light::Spot(spot) => (&spot.bulb, normalize(spot.direction)),
        };
        let (range, root) = (light.range(), |floor: Constant| -> f32 { inverse_sqrt(floor.get()) });
        // Rounded up, so that the light is off at the range itself.
        let inverse_range_squared = (1.0 + f32::EPSILON) / (range * range);
        let (fade, most_inverse_distance) = match bulb.falloff {
            code::URP if range >= SHORTEST_URP_RANGE => {
                let ratio = URP_MIN_DISTANCE_SQUARED.get() * inverse_range_squared;
                (Fade::Urp, (1.0 - ratio * ratio) * root(URP_MIN_DISTANCE_SQUARED))
            }
            code::GLTF => (Fade::Window, root(GLTF_MIN_DISTANCE_SQUARED)),
            code::WINDOWED | code::INVERSE_SQUARE => {
                (Fade::SquaredWindow, root(MIN_DISTANCE_SQUARED))
            }
            code::THREEJS if bulb.decay == 2.0 => (Fade::SquaredWindow, sqrt(THREEJS_MAX.get())),
            _ => (Fade::Other, 0.0),
        };
        Self {
            position: bulb.position,
            direction,
            color: bulb.color,
            range_squared: range * range,
            inverse_range_squared,
            most_inverse_distance,
            fade,
            is_plain: fade != Fade::Other && matches!(light, Light::Point(_)),
        }
    }

    #[inline(always)]
    pub fn is_directional(&self) -> bool {
        self.fade == Fade::None
    }

    /// A directional light on a surface, or `None` if the model needs it for no lane.
    #[inline(always)]
    pub fn sun_at<V: Vector>(&self, normal: V, needs: Needs) -> Option<Arrival<V>> {
        let one = normal.lift(1.0);
        let direction: V = varying(lifted(self.direction, one));
        let cosine = dot(normal, direction);
        if needs == Needs::LitSide && !cosine.op_any_above(0.0) {
            return None;
        }
        let light =
            Incident { direction, color: lifted(self.color, one), attenuation: varying(one) };
        Some(Arrival { light, cosine })
    }

    /// A point or spot light on a surface, or `None` if the model needs it for no lane. It takes one inverse root
    /// and no division. Out of range its attenuation is exactly 0.
    /// For [`Fade::Other`], the distance stands in for the attenuation.
    #[inline(always)]
    pub fn lamp_at<V: Vector>(&self, position: V, normal: V, needs: Needs) -> Option<Arrival<V>> {
        let (to_light, squared) = self.way_from(position);
        let facing = dot(normal, to_light);
        if !squared.op_any_below(self.range_squared)
            || needs == Needs::LitSide && !facing.op_any_above(0.0)
        {
            return None;
        }
        let inverse_distance = inverse_sqrt(squared);
        let ratio = squared * self.inverse_range_squared;
        let window = max(mul_add(-ratio, ratio, 1.0), 0.0);
        let attenuation = if self.fade == Fade::Urp {
            let root = min(window * inverse_distance, self.most_inverse_distance);
            root * root
        } else if self.fade == Fade::Other {
            select(less(squared, self.range_squared), squared * inverse_distance, 0.0)
        } else {
            let inverse = min(inverse_distance, self.most_inverse_distance);
            let windowed = window * inverse;
            windowed * if self.fade == Fade::Window { inverse } else { windowed }
        };
        let light = Incident {
            direction: to_light * inverse_distance,
            color: lifted(self.color, ratio),
            attenuation,
        };
        Some(Arrival { light, cosine: facing * inverse_distance })
    }

    /// The attenuation of its light, if that is not plain, given the one from [`Self::lamp_at`].
    #[inline(always)]
    pub fn attenuation<V: Vector>(
        &self,
        light: &Light,
        position: V,
        mut attenuation: V::Scalar,
    ) -> V::Scalar {
        if let (Fade::Other, Light::Point(bulb) | Light::Spot(SpotLight { bulb, .. })) =
            (self.fade, light)
        {
            let distance = attenuation;
            attenuation = select(
                greater(distance, 0.0),
                light_falloff::<V>(distance, lifted(*bulb, distance)),
                0.0,
            );
        }
        if let Light::Spot(spot) = light {
            let (to_light, squared) = self.way_from(position);
            let cos_angle = -dot(to_light, lifted(self.direction, squared)) * inverse_sqrt(squared);
            attenuation *= cone_at::<V>(cos_angle, lifted(*spot, squared));
        }
        attenuation
    }

    /// The vector from a point to the light, and its squared length.
    #[inline(always)]
    fn way_from<V: Vector>(&self, position: V) -> (V, V::Scalar) {
        let to_light = lifted::<V>(self.position, position.x()) - position;
        (to_light, squared_plus(to_light, MIN_SQUARE))
    }
}

/// v·v + least, in as many steps as v·v.
#[inline(always)]
pub(super) fn squared_plus<V: Vector>(v: V, least: Constant) -> V::Scalar {
    mul_add(v.z(), v.z(), mul_add(v.y(), v.y(), mul_add(v.x(), v.x(), least)))
}

//! [`Light::at`] for a tile: what the lights send to each point.

use super::Points;
use crate::cpu::simd::lanes::Lanes;
use crate::cpu::simd::register::Register;
use crate::cpu::simd::tile::{Slot, vectorised};
use crate::math::internal::Triple;
use crate::math::*;
use crate::shading::formulas::attenuation::urp_in_range;
use crate::shading::formulas::code;
use crate::shading::formulas::light::{light_cone, light_falloff};
use crate::*;
use glam::Vec3;

/// How many lights arrive at a time.
pub const LIGHTS: usize = crate::cpu::simd::queue::DEPTH;

/// Which points a model wants a light for.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    /// Those that face it.
    Lit,
    /// All in its range. It gets no `b_dot_b`.
    Both,
}

/// A light at a tile's points. To those that it does not reach it adds exactly 0.
#[derive(Clone, Copy)]
pub struct Arrival<R> {
    /// With b = light + view: b·b, kept above 0.
    pub b_dot_b: Slot<R>,
    /// With the normal.
    pub cosine: Slot<R>,
    pub attenuation: Slot<R>,
    pub color: Vec3,
    /// Its place in the list of lights.
    pub number: usize,
}

/// Brings a list of lights to one tile after another.
pub struct Arrivals<'a, R> {
    lights: &'a [Light],
    side: Side,
    /// The number of the first light that has not come to the tile.
    next: usize,
    room: [Arrival<R>; LIGHTS],
}

impl<'a, R: Register> Arrivals<'a, R> {
    #[inline(always)]
    pub fn new(token: R::Token, lights: &'a [Light], side: Side) -> Self {
        let zero = Slot::zero(token);
        let none = Arrival {
            b_dot_b: zero,
            cosine: zero,
            attenuation: zero,
            color: Vec3::ZERO,
            number: 0,
        };
        Self { lights, side, next: 0, room: [none; _] }
    }

    /// Some more of the lights that reach the points. After `None` it starts again.
    #[inline(always)]
    pub fn next(&mut self, points: &Points<R>) -> Option<&mut [Arrival<R>]> {
        if self.next == self.lights.len() {
            self.next = 0;
            return None;
        }
        let count = self.fill(points);
        Some(&mut self.room[..count])
    }

    /// Fills the room, or as much of it as there are lights for. Gives their number.
    #[inline(never)]
    fn fill(&mut self, points: &Points<R>) -> usize {
        vectorised!(points.position().x().register.token(), {
            let (lights, side, mut number, mut count) = (self.lights, self.side, self.next, 0);
            while count < LIGHTS && number < lights.len() {
                self.room[count].number = number;
                count += usize::from(self.room[count].arrive(points, &lights[number], side));
                number += 1;
            }
            self.next = number;
            count
        })
    }
}

impl<R: Register> Arrival<R> {
    /// `sum` plus this much of the light's colour.
    #[inline(always)]
    pub fn added(&self, sum: Triple<Lanes<R>>, amount: Lanes<R>) -> Triple<Lanes<R>> {
        mul_add(lifted::<Triple<Lanes<R>>>(self.color, amount), amount, sum)
    }

    /// Becomes this light, unless it reaches no point. Tells which.
    #[inline(always)]
    fn arrive(&mut self, points: &Points<R>, light: &Light, side: Side) -> bool {
        let one = points.position().lift(1.0);
        let bulb = match light {
            Light::Directional(sun) => {
                let direction = lifted(directional_light(*sun).direction, one);
                let cosine = dot(points.normal(), direction);
                if side == Side::Lit {
                    self.b_dot_b.set(squared_plus(direction + points.view(), TINY_SQUARE));
                }
                self.cosine.set(cosine);
                self.attenuation.set(one);
                self.color = sun.color;
                return side == Side::Both || greater(cosine, 0.0).any();
            }
            Light::Point(bulb) | Light::Spot(SpotLight { bulb, .. }) => bulb,
        };
        let to_light = lifted::<Triple<Lanes<R>>>(bulb.position, one) - points.position();
        let (squared, facing, end) =
            (squared_plus(to_light, MIN_SQUARE), dot(points.normal(), to_light), light.range());
        let in_range = less(squared, end * abs(end));
        if !in_range.any() || side == Side::Lit && !greater(facing, 0.0).any() {
            return false;
        }
        let scale = inverse_sqrt(squared);
        if side == Side::Lit {
            self.b_dot_b.set(squared_plus(mul_add(to_light, scale, points.view()), TINY_SQUARE));
        }
        self.cosine.set(facing * scale);
        self.color = bulb.color;
        // Out of range a point has no light, whether or not its tile is skipped.
        let distance = select(in_range, squared * scale, end);
        let range = one.lift(min(bulb.range, UNLIMITED_RANGE));
        // The falloffs with no power are short enough to be compiled in this loop.
        match bulb.falloff {
            code::URP => self.attenuation.set(select(in_range, urp_in_range(squared, range), 0.0)),
            code::GLTF => self.attenuation.set(attenuation_gltf(distance, range)),
            code::WINDOWED => self.attenuation.set(attenuation_windowed(distance, range)),
            code::INVERSE_SQUARE => self.attenuation.set(attenuation_inverse_square(distance)),
            _ => {
                self.attenuation.set(distance);
                fall_off(one.register.token(), &mut self.attenuation, bulb);
            }
        }
        if let Light::Spot(spot) = light {
            narrow(one.register.token(), &mut self.attenuation, points, spot);
        }
        true
    }
}

/// Turns distances into attenuations.
#[inline(never)]
fn fall_off<R: Register>(token: R::Token, distance: &mut Slot<R>, bulb: &PointLight) {
    vectorised!(token, {
        distance
            .set(light_falloff::<Triple<Lanes<R>>>(distance.get(), lifted(*bulb, distance.get())));
    });
}

/// Multiplies a light's attenuation by its cone.
#[inline(never)]
fn narrow<R: Register>(
    token: R::Token,
    attenuation: &mut Slot<R>,
    points: &Points<R>,
    spot: &SpotLight,
) {
    vectorised!(token, {
        let spot: SpotLight<Triple<Lanes<R>>> = lifted(*spot, attenuation.get());
        attenuation.set(
            attenuation.get()
                * light_cone(safe_normalize(spot.bulb.position - points.position()), spot),
        );
    });
}

/// v·v + least, in as many steps as v·v.
#[inline(always)]
fn squared_plus<V: Vector>(v: V, least: Constant) -> V::Scalar {
    mul_add(v.z(), v.z(), mul_add(v.y(), v.y(), mul_add(v.x(), v.x(), least)))
}

//! A list of lights in SIMD.
//!
//! A few lights at a time arrive at a register's points, and wait in memory. A model then adds them in a
//! loop of its own. The two short loops are faster than one long one, which runs out of registers.

use super::arrived::{Arrived, Waiting};
use super::input::check;
use crate::cpu::simd::tile::{Planes, Tile, TileJob, Tiled, in_own_frame, vectorised};
use crate::cpu::simd::{
    lanes::Lanes, level::Level, queue::DEPTH, register::Register, run::dispatch,
};
use crate::math::Value;
use crate::math::internal::{Triple, varying};
use crate::shading::scene::prepared::{Arrival, Emitter, Needs};
use crate::{LengthError, Light, Lights};

/// How many of a list's lights a batch keeps prepared. Later ones are prepared for each register that they may reach.
const PREPARED: usize = 64;

/// Lights with a slice of shadow terms, or none, for each.
pub type BatchLights<'a> = Lights<'a, Option<&'a [f32]>>;

impl BatchLights<'_> {
    /// Checks each shadow against the length of `out`.
    pub(super) fn check(self, len: usize) -> Result<(), LengthError> {
        self.shadows.iter().flatten().try_for_each(|&shadow| check(shadow, "shadows", len))
    }
}

/// A model at a register's points.
///
/// Its methods load their inputs by themselves. What is loaded before must wait on the stack while lights arrive.
pub(crate) trait Receiver<R: Register> {
    const NEEDS: Needs;

    /// What the lights so far have added up to.
    type Sum: Value<Scalar = Lanes<R>>;

    /// The points' positions and, unless it needs only directions, their normals.
    fn points(&self) -> [Planes<'_>; 2];

    /// Copies the points' part of a light's shadow terms.
    fn read_shadow(&self, terms: &[f32], to: &mut Tile);

    /// The sum under no lights. No part of it may be uniform, since it does not stay so.
    fn start(&self, token: R::Token) -> Self::Sum;

    fn add(&mut self, sum: Self::Sum, lights: Arrived<'_, R>) -> Self::Sum;
}

/// The memory in which a batch's prepared lights lie, and in which those that have arrived wait.
pub struct Arrivals {
    level: Level,
    prepared: [Emitter; PREPARED],
    waiting: [Waiting; DEPTH],
}

impl Arrivals {
    pub const EMPTY: Self =
        Self { level: Level::Portable, prepared: [Emitter::DARK; _], waiting: [Waiting::NONE; _] };

    /// Prepares the lights that [`Self::sum`] will get at this level.
    #[inline(never)]
    pub fn prepare(&mut self, level: Level, lights: BatchLights<'_>) {
        self.level = level;
        for (number, prepared) in (0..lights.list.len()).zip(&mut self.prepared) {
            *prepared = Emitter::new(lights.list.light(number));
        }
    }

    /// What all the lights add up to for a model.
    #[inline(always)]
    pub(crate) fn sum<R: Register, M: Receiver<R>>(
        &mut self,
        token: R::Token,
        lights: &BatchLights<'_>,
        model: &mut M,
    ) -> M::Sum {
        let (len, has_shadows) = (lights.list.len(), !lights.shadows.is_empty());
        let (mut next, mut carried): (usize, Option<M::Sum>) = (0, None);
        loop {
            let count: usize;
            (count, next) = if next < PREPARED {
                self.bring::<R>(token, lights, next, model.points(), M::NEEDS)
            } else {
                self.bring_unprepared::<R>(token, lights, next, model.points(), M::NEEDS)
            };
            let waiting = &mut self.waiting[..count];
            if has_shadows {
                for light in &mut *waiting {
                    match lights.shadows[light.number] {
                        Some(terms) => model.read_shadow(terms, &mut light.shadow),
                        None => light.shadow = Tile([[1.0; _]]),
                    }
                }
            }
            let sum = if let Some(sum) = carried { varying(sum) } else { model.start(token) };
            let arrived = Arrived { token, waiting, has_shadows, queue: None };
            let sum = in_own_frame!(token, model.add(sum, arrived));
            if next == len {
                return sum;
            }
            // In memory of its own meanwhile, the sum can have registers while lights are added.
            carried = Some(varying(sum));
            core::hint::black_box(&mut carried);
        }
    }

    /// Brings prepared lights from `next` on, as many as can wait. Gives their count, and the light to go on with.
    ///
    /// Any call in the loop, even a cold one, would slow it. So the lights that need one get their attenuation afterwards.
    #[inline(always)]
    fn bring<R: Register>(
        &mut self,
        token: R::Token,
        lights: &BatchLights<'_>,
        mut next: usize,
        points: [Planes<'_>; 2],
        needs: Needs,
    ) -> (usize, usize) {
        let (prepared, mut count, mut are_plain) =
            (&self.prepared[..PREPARED.min(lights.list.len())], 0, true);
        while count < DEPTH && next < prepared.len() {
            let own = &mut self.waiting[count];
            count += usize::from(in_own_frame!(
                token,
                own.arrive::<R>(token, &prepared[next], next, points, needs)
            ));
            are_plain &= prepared[next].is_plain;
            next += 1;
        }
        if !are_plain {
            for own in self.waiting[..count].iter_mut().filter(|own| !prepared[own.number].is_plain)
            {
                let (emitter, light) = (&prepared[own.number], lights.list.light(own.number));
                Attenuate {
                    attenuation: &mut own.attenuation,
                    emitter,
                    light,
                    position: points[0],
                }
                .at(self.level);
            }
        }
        (count, next)
    }

    /// [`Self::bring`] for the lights past the prepared ones.
    #[cold]
    #[inline(never)]
    fn bring_unprepared<R: Register>(
        &mut self,
        token: R::Token,
        lights: &BatchLights<'_>,
        mut next: usize,
        points: [Planes<'_>; 2],
        needs: Needs,
    ) -> (usize, usize) {
        vectorised!(token, {
            let (list, mut count) = (lights.list, 0);
            while count < DEPTH && next < list.len() {
                let (light, own) = (list.light(next), &mut self.waiting[count]);
                if light.may_reach(points[0].get::<R>(token)) {
                    let emitter = Emitter::new(light);
                    if own.arrive::<R>(token, &emitter, next, points, needs) {
                        if !emitter.is_plain {
                            Attenuate {
                                attenuation: &mut own.attenuation,
                                emitter: &emitter,
                                light,
                                position: points[0],
                            }
                            .at(self.level);
                        }
                        count += 1;
                    }
                }
                next += 1;
            }
            (count, next)
        })
    }
}

impl Waiting {
    /// Becomes the light of this number, unless that reaches no point. Tells which.
    #[inline(always)]
    fn arrive<R: Register>(
        &mut self,
        token: R::Token,
        light: &Emitter,
        number: usize,
        [position, normal]: [Planes<'_>; 2],
        needs: Needs,
    ) -> bool {
        // Each arm loads and stores for itself. Vectors that crossed from one to the other would be spilled.
        if light.is_directional() {
            let Some(arrival) = light.sun_at(normal.get::<R>(token), needs) else { return false };
            self.set(arrival, needs, self.is_sun && self.number == number);
        } else {
            let Some(arrival) = light.lamp_at(position.get::<R>(token), normal.get(token), needs)
            else {
                return false;
            };
            self.set(arrival, needs, false);
        }
        (self.color, self.number, self.is_sun) = (light.color, number, light.is_directional());
        true
    }

    /// Keeps what the model needs. A light that has `stayed` differs only in its cosine.
    #[inline(always)]
    fn set<R: Register>(
        &mut self,
        Arrival { light, cosine }: Arrival<Triple<Lanes<R>>>,
        needs: Needs,
        stayed: bool,
    ) {
        if needs != Needs::Direction {
            self.cosine.set(cosine);
        }
        if !stayed {
            self.attenuation.set(light.attenuation);
            if needs != Needs::Cosine {
                self.direction.set(light.direction);
            }
        }
    }
}

/// The job of computing the attenuation of a spot light, or of a light with a rarer falloff.
struct Attenuate<'a> {
    attenuation: &'a mut Tile,
    emitter: &'a Emitter,
    light: &'a Light,
    position: Planes<'a>,
}

impl Attenuate<'_> {
    /// It holds every falloff and cone, and takes seconds to compile. It is not generic, so only rimlight does that.
    #[cold]
    #[inline(never)]
    fn at(self, level: Level) {
        dispatch(level, Tiled(self));
    }
}

impl TileJob for Attenuate<'_> {
    #[inline(always)]
    fn run<R: Register>(self, token: R::Token) {
        let Self { attenuation, emitter, light, position } = self;
        attenuation.set(emitter.attenuation(
            light,
            position.get::<R>(token),
            attenuation.get(token),
        ));
    }
}

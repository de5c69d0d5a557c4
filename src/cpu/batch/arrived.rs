//! Lights that have arrived at a register's points, and a model's loop over them.

use crate::Incident;
use crate::cpu::simd::queue::{Cursor, DEPTH, Queue};
use crate::cpu::simd::{
    lanes::Lanes,
    register::Register,
    tile::{Tile, in_own_frame},
};
use crate::math::internal::Triple;
use crate::math::*;
use crate::shading::scene::lights::{Lighting, Sparse};
use crate::shading::scene::prepared::Arrival;
use glam::Vec3;

/// A light at a register's points. It holds only what the model [needs](crate::shading::scene::prepared::Needs).
#[derive(Clone, Copy)]
pub struct Waiting {
    pub direction: Tile<3>,
    pub cosine: Tile,
    pub attenuation: Tile,
    /// Its shadow term, until a sparse model puts the common part of its amount here.
    pub shadow: Tile,
    pub color: Vec3,
    /// Its place in the list.
    pub number: usize,
    /// Whether it is a directional light, which stays the same for the next register.
    pub is_sun: bool,
}

impl Waiting {
    pub const NONE: Self = Self {
        direction: Tile::ZERO,
        cosine: Tile::ZERO,
        attenuation: Tile::ZERO,
        shadow: Tile::ZERO,
        color: Vec3::ZERO,
        number: 0,
        is_sun: false,
    };

    #[inline(always)]
    fn arrival<R: Register>(&self, token: R::Token) -> Arrival<Triple<Lanes<R>>> {
        let attenuation: Lanes<R> = self.attenuation.get(token);
        let light = Incident {
            direction: self.direction.get(token),
            color: lifted(self.color, attenuation),
            attenuation,
        };
        Arrival { light, cosine: self.cosine.get(token) }
    }
}

/// Some lights that have arrived at a register's points.
pub struct Arrived<'a, R: Register> {
    pub token: R::Token,
    pub waiting: &'a mut [Waiting],
    pub has_shadows: bool,
    /// What [`Lighting::add_sparse`] needs.
    pub queue: Option<&'a mut Queue>,
}

impl<R: Register> Lighting<Triple<Lanes<R>>> for Arrived<'_, R> {
    #[inline(always)]
    fn fold<T: Value<Scalar = Lanes<R>>>(
        self,
        mut sum: T,
        mut add: impl FnMut(T, Arrival<Triple<Lanes<R>>>, Option<Lanes<R>>) -> T,
    ) -> T {
        for light in &*self.waiting {
            let shadow = if self.has_shadows { Some(light.shadow.get(self.token)) } else { None };
            sum = add(sum, light.arrival(self.token), shadow);
        }
        sum
    }

    /// The lanes that need the rare part are queued, so that it is computed for whole registers of them.
    #[inline(always)]
    fn add_sparse(
        self,
        mut sum: Triple<Lanes<R>>,
        amount: impl Fn(Arrival<Triple<Lanes<R>>>, Option<Lanes<R>>) -> Sparse<Triple<Lanes<R>>>,
        rare: impl Fn(Triple<Lanes<R>>) -> Lanes<R>,
    ) -> Triple<Lanes<R>> {
        let Self { token, waiting, has_shadows, queue } = self;
        let queue = queue.expect("a sparse model brings a queue");
        let (mut masks, mut end): ([Option<R::Mask>; DEPTH], Cursor) =
            ([None; _], Cursor::default());
        for (light, mask) in waiting.iter_mut().zip(&mut masks) {
            let shadow = if has_shadows { Some(light.shadow.get(token)) } else { None };
            let Sparse { common, is_rare, arguments } =
                in_own_frame!(token, amount(light.arrival(token), shadow));
            light.shadow.set(common);
            if is_rare.any() {
                queue.push(&mut end, *mask.insert(is_rare.register()), arguments);
            }
        }
        queue.map(token, end, &rare);
        let mut read = Cursor::default();
        for (light, mask) in waiting.iter().zip(&masks) {
            let (color, mut amount): (Triple<Lanes<R>>, Lanes<R>) =
                (light.arrival(token).light.color, light.shadow.get(token));
            if let Some(mask) = *mask {
                amount += queue.pop::<R>(token, &mut read, mask);
            }
            sum = mul_add(color, amount, sum);
        }
        sum
    }
}

/// The same lights with a loop of their own for a list without shadows. That speeds up a short model,
/// and doubles the time to compile it.
pub struct Unswitched<'a, R: Register>(pub Arrived<'a, R>);

impl<R: Register> Lighting<Triple<Lanes<R>>> for Unswitched<'_, R> {
    #[inline(always)]
    fn fold<T: Value<Scalar = Lanes<R>>>(
        self,
        sum: T,
        add: impl FnMut(T, Arrival<Triple<Lanes<R>>>, Option<Lanes<R>>) -> T,
    ) -> T {
        if self.0.has_shadows {
            self.0.fold(sum, add)
        } else {
            Arrived { has_shadows: false, ..self.0 }.fold(sum, add)
        }
    }
}

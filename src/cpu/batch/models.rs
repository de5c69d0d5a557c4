//! Cel and MToon on a tile: which inputs go to the functions that the scalar calls use too.

use super::arrivals::Receiver;
use super::arrived::{Arrived, Unswitched};
use super::erased::{Feed, only, read_structs};
use crate::cpu::simd::tile::{Planes, Tile};
use crate::cpu::simd::{lanes::Lanes, queue::Queue, register::Register};
use crate::math::internal::Triple;
use crate::math::{Value, dot, lifted, zeros};
use crate::shading::scene::cel::{add_banded, add_mixed};
use crate::shading::scene::{mixture::Mixture, mtoon::Shares, prepared::Needs};
use crate::{Cel, Combine, MtoonMaterial};
use core::ops::Range;

type Color<R> = Triple<Lanes<R>>;

/// A batch's materials.
pub trait Materials {
    /// Moves on to these elements.
    fn read(&mut self, _elements: Range<usize>) {}

    fn get<R: Register, T: Value<Scalar = Lanes<R>>>(&self, token: R::Token) -> T;
}

/// The floats of one material for all elements.
pub struct Same<const N: usize>(pub [f32; N]);

impl<const N: usize> Materials for Same<N> {
    #[inline(always)]
    fn get<R: Register, T: Value<Scalar = Lanes<R>>>(&self, token: R::Token) -> T {
        lifted(self.0, Lanes::uniform(token, 0.0))
    }
}

/// Materials of `N` floats that may differ, and a tile of them.
pub struct Each<'a, const N: usize>(&'a dyn Feed, Tile<N>);

impl<'a, const N: usize> Each<'a, N> {
    pub fn new(from: &'a dyn Feed) -> Self {
        let floats = if from.is_same() { only(from) } else { [0.0; N] };
        Self(from, Tile(floats.map(|float| [float; _])))
    }
}

impl<const N: usize> Materials for Each<'_, N> {
    #[inline(always)]
    fn read(&mut self, elements: Range<usize>) {
        if !self.0.is_same() {
            read_structs(self.0, elements, &mut self.1);
        }
    }

    #[inline(always)]
    fn get<R: Register, T: Value<Scalar = Lanes<R>>>(&self, token: R::Token) -> T {
        self.1.get(token)
    }
}

/// A tile of each input.
pub struct Inputs<'a, R: Register, S> {
    pub token: R::Token,
    pub position: Planes<'a>,
    pub normal: Planes<'a>,
    pub view: Planes<'a>,
    pub ambient: Planes<'a>,
    /// Cel's albedo, or MToon's matcap.
    pub tint: Planes<'a>,
    pub materials: &'a S,
    pub elements: Range<usize>,
}

macro_rules! getters {
    ($($name:ident),*) => {$(
        #[inline(always)]
        fn $name(&self) -> Triple<Lanes<R>> {
            self.$name.get(self.token)
        }
    )*};
}

impl<R: Register, S: Materials> Inputs<'_, R, S> {
    getters!(normal, view, ambient, tint);

    #[inline(always)]
    fn material<T: Value<Scalar = Lanes<R>>>(&self) -> T {
        self.materials.get(self.token)
    }

    #[inline(always)]
    fn n_dot_v(&self) -> Lanes<R> {
        dot(self.normal(), self.view())
    }
}

/// How a tile's points are shaded. See [`Receiver`].
pub(crate) trait Model {
    const NEEDS: Needs;
    type Sum<R: Register>: Value<Scalar = Lanes<R>>;

    fn start<R: Register>(&self, at: &Inputs<'_, R, impl Materials>) -> Self::Sum<R>;
    fn add<R: Register>(
        &mut self,
        at: &Inputs<'_, R, impl Materials>,
        sum: Self::Sum<R>,
        lights: Arrived<'_, R>,
    ) -> Self::Sum<R>;
    fn color<R: Register>(&self, at: &Inputs<'_, R, impl Materials>, sum: Self::Sum<R>)
    -> Color<R>;
}

impl<R: Register, M: Model, S: Materials> Receiver<R> for (&mut M, &Inputs<'_, R, S>) {
    const NEEDS: Needs = M::NEEDS;
    type Sum = M::Sum<R>;

    #[inline(always)]
    fn points(&self) -> [Planes<'_>; 2] {
        [self.1.position, self.1.normal]
    }

    #[inline(always)]
    fn read_shadow(&self, terms: &[f32], to: &mut Tile) {
        let elements = self.1.elements.clone();
        to.0[0][..elements.len()].copy_from_slice(&terms[elements]);
    }

    #[inline(always)]
    fn start(&self, _: R::Token) -> Self::Sum {
        self.0.start(self.1)
    }

    #[inline(always)]
    fn add(&mut self, sum: Self::Sum, lights: Arrived<'_, R>) -> Self::Sum {
        self.0.add(self.1, sum, lights)
    }
}

/// Cel with [`Combine::BandThenSum`] and one material.
pub struct Banded<'a> {
    pub cel: Cel,
    pub queue: &'a mut Queue,
}

impl Model for Banded<'_> {
    const NEEDS: Needs = Needs::LitSide;
    type Sum<R: Register> = Color<R>;

    #[inline(always)]
    fn start<R: Register>(&self, at: &Inputs<'_, R, impl Materials>) -> Color<R> {
        at.ambient()
    }

    #[inline(always)]
    fn add<R: Register>(
        &mut self,
        at: &Inputs<'_, R, impl Materials>,
        sum: Color<R>,
        lights: Arrived<'_, R>,
    ) -> Color<R> {
        add_banded(
            sum,
            Arrived { queue: Some(self.queue), ..lights },
            at.view(),
            at.n_dot_v(),
            self.cel,
        )
    }

    #[inline(always)]
    fn color<R: Register>(&self, at: &Inputs<'_, R, impl Materials>, sum: Color<R>) -> Color<R> {
        at.tint() * sum
    }
}

/// Cel in any way of combining, with any materials.
impl Model for Combine {
    const NEEDS: Needs = Needs::LitSide;
    type Sum<R: Register> = Mixture<Color<R>>;

    #[inline(always)]
    fn start<R: Register>(&self, at: &Inputs<'_, R, impl Materials>) -> Self::Sum<R> {
        zeros(Lanes::uniform(at.token, 0.0))
    }

    #[inline(always)]
    fn add<R: Register>(
        &mut self,
        at: &Inputs<'_, R, impl Materials>,
        sum: Self::Sum<R>,
        lights: Arrived<'_, R>,
    ) -> Self::Sum<R> {
        add_mixed(sum, lights, at.view(), at.n_dot_v(), at.material(), *self)
    }

    #[inline(always)]
    fn color<R: Register>(
        &self,
        at: &Inputs<'_, R, impl Materials>,
        sum: Self::Sum<R>,
    ) -> Color<R> {
        at.tint() * (at.ambient() + sum.lighting(at.n_dot_v(), at.material(), *self))
    }
}

pub struct Mtoon;

impl Model for Mtoon {
    const NEEDS: Needs = Needs::Cosine;
    type Sum<R: Register> = Shares<Color<R>>;

    #[inline(always)]
    fn start<R: Register>(&self, at: &Inputs<'_, R, impl Materials>) -> Self::Sum<R> {
        Shares { all: at.ambient(), lit: at.ambient() }
    }

    #[inline(always)]
    fn add<R: Register>(
        &mut self,
        at: &Inputs<'_, R, impl Materials>,
        sum: Self::Sum<R>,
        lights: Arrived<'_, R>,
    ) -> Self::Sum<R> {
        sum.with(Unswitched(lights), at.material::<MtoonMaterial<Color<R>>>().shading)
    }

    #[inline(always)]
    fn color<R: Register>(
        &self,
        at: &Inputs<'_, R, impl Materials>,
        sum: Self::Sum<R>,
    ) -> Color<R> {
        sum.color(at.normal(), at.view(), at.tint(), at.material())
    }
}

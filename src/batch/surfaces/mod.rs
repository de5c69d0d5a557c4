//! The whole surfaces on [tiles](crate::simd::tile).
//!
//! Each tile is read once. A few lights at a time then arrive at it, and its model adds those that
//! reach it. These are separate, short loops, so that four vectors in lock step fit the registers.

mod arrival;
mod cel;
mod mtoon;

use crate::math::internal::Triple;
use crate::simd::lanes::Lanes;
use crate::simd::level::Level;
use crate::simd::register::{Pair, Register};
use crate::simd::run::{Job, dispatch};
use crate::simd::span::Span;
use crate::simd::tile::{Drain, Feed, Slot, Spare, Tile, vectorised};
use crate::{Combine, Lights};
use core::ops::Range;

/// A batch of surfaces, with its inputs' types erased.
#[derive(Clone, Copy)]
pub struct Surfaces<'a> {
    pub position: &'a dyn Feed,
    pub normal: &'a dyn Feed,
    pub view: &'a dyn Feed,
    pub ambient: &'a dyn Feed,
    /// Cel's albedo, or MToon's matcap.
    pub tint: &'a dyn Feed,
    pub lights: Lights<'a, Option<&'a [f32]>>,
    pub material: &'a dyn Feed,
    pub model: Model,
}

#[derive(Clone, Copy)]
pub enum Model {
    Cel(Combine),
    Mtoon,
}

/// A tile's inputs, in the order of [`Surfaces`].
struct Points<R>([Slot<R, 3>; 5]);

macro_rules! inputs {
    ($($number:literal $name:ident),*) => {
        impl<R: Register> Points<R> {$(
            #[inline(always)]
            fn $name(&self) -> Triple<Lanes<R>> {
                self.0[$number].get()
            }
        )*}

        impl<'a> Surfaces<'a> {
            fn vectors(&self) -> [(usize, &'a dyn Feed); 5] {
                [$(($number, self.$name)),*]
            }
        }
    };
}

inputs!(0 position, 1 normal, 2 view, 3 ambient, 4 tint);

impl Surfaces<'_> {
    /// Fills `out` with `len` colours, for the inputs from `start` on.
    #[inline(never)]
    pub fn shade(&self, level: Level, start: usize, len: usize, out: &mut dyn Drain) {
        dispatch(level, Shading { surfaces: self, offset: start, elements: 0..len, out });
    }
}

/// Some elements of an output that are to be filled.
struct Shading<'a> {
    surfaces: &'a Surfaces<'a>,
    /// How much further on an element is in the inputs.
    offset: usize,
    elements: Range<usize>,
    out: &'a mut dyn Drain,
}

impl Job for Shading<'_> {
    #[inline(always)]
    fn run<R: Register>(mut self, token: R::Token) {
        // Every build compiles this. So it stays narrow in debug builds, and on SSE2, which few
        // CPUs are left with.
        if const { !cfg!(debug_assertions) && (R::WIDTH > 4 || !cfg!(target_arch = "x86_64")) } {
            let whole = self.elements.end - self.elements.end % (4 * R::WIDTH);
            Shading { elements: 0..whole, out: self.out, ..self }.with::<Pair<Pair<R>>>(token);
            self.elements.start = whole;
        }
        self.with::<R>(token);
    }
}

impl Shading<'_> {
    #[inline(always)]
    fn with<R: Register>(self, token: R::Token) {
        match self.surfaces.model {
            _ if self.elements.is_empty() => {}
            Model::Cel(combine) => cel::shade::<R>(token, self, combine),
            Model::Mtoon => mtoon::shade::<R>(token, self),
        }
    }

    /// Reads each tile, and writes the colours that `shade` gives its points. `shade` is also told
    /// whether the tile is the first.
    #[inline(always)]
    fn each_tile<R: Register>(
        self,
        token: R::Token,
        shade: impl FnMut(&Tile<R>, &Points<R>, bool) -> Triple<Lanes<R>>,
    ) {
        let Self { surfaces, offset, elements: Range { start: first, end }, out } = self;
        let all = surfaces.vectors();
        let (mut changing, mut count) = (all, 0);
        if end - first > R::WIDTH {
            for input in all {
                changing[count] = input;
                count += usize::from(input.1.same(&mut [0.0; 3]).is_none());
            }
        }
        vectorised!(token, {
            let (mut points, mut colors) = (Points([Slot::zero(token); 5]), Slot::zero(token));
            let spare: &mut Spare = &mut [[0.0; 3]; _];
            // As a local, what it holds is known not to change, and work on that leaves the loop.
            let (mut shade, mut at) = (shade, first);
            while at < end {
                let span = Span { token, start: offset + at, len: R::WIDTH.min(end - at) };
                let tile = Tile { span, out_start: at };
                tile.read(
                    if at == first { &all } else { &changing[..count] },
                    spare,
                    &mut points.0,
                );
                colors.set(shade(&tile, &points, at == first));
                tile.write(&colors, spare, out);
                at += R::WIDTH;
            }
        });
    }
}

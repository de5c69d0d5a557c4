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
use crate::simd::tile::{Drain, Feed, Slot, Spare, Tile};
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
}

/// Reads a batch's tiles one after another, and writes their colours.
struct Tiles<'a, R: Register> {
    batch: Shading<'a>,
    /// How many have been read.
    count: usize,
    /// The last of those, and its inputs.
    tile: Tile<R>,
    points: Points<R>,
    /// The inputs that are read for each tile are the first `changing` of these.
    inputs: [(usize, &'a dyn Feed); 5],
    changing: usize,
    spare: Spare,
}

impl<'a, R: Register> Tiles<'a, R> {
    #[inline(always)]
    fn new(token: R::Token, batch: Shading<'a>) -> Self {
        let inputs = batch.surfaces.vectors();
        Self {
            batch,
            count: 0,
            tile: Tile { span: Span { token, start: 0, len: 0 }, out_start: 0 },
            points: Points([Slot::zero(token); 5]),
            inputs,
            changing: inputs.len(),
            spare: [[0.0; 3]; _],
        }
    }

    /// Reads the next tile, and tells whether there was one.
    #[inline(always)]
    fn advance(&mut self) -> bool {
        let Shading { offset, ref elements, .. } = self.batch;
        let at = elements.start + self.count * R::WIDTH;
        if at >= elements.end {
            return false;
        }
        // An input that is the same for all elements stays from the first tile.
        if self.count == 1 {
            self.changing = changing_first(&mut self.inputs);
        }
        self.count += 1;
        let span =
            Span { start: offset + at, len: R::WIDTH.min(elements.end - at), ..self.tile.span };
        self.tile = Tile { span, out_start: at };
        self.tile.read(&self.inputs[..self.changing], &mut self.spare, &mut self.points.0);
        true
    }

    /// Reads the tile's materials, unless they are those of the tile before. Tells whether it did.
    #[inline(always)]
    fn read_materials<const N: usize>(&self, to: &mut Slot<R, N>) -> bool {
        let material = self.batch.surfaces.material;
        let is_new = self.count == 1 || !material.is_same();
        if is_new {
            self.tile.read_structs(material, to);
        }
        is_new
    }

    /// The shadow that the light of this number casts on the tile.
    #[inline(always)]
    fn shadow(&self, light: usize) -> Option<Lanes<R>> {
        self.batch.surfaces.lights.shadow(self.tile.span, light)
    }

    /// Writes the tile's colours.
    #[inline(always)]
    fn write(&mut self, colors: Triple<Lanes<R>>) {
        self.tile.write(&Slot::of(colors), &mut self.spare, self.batch.out);
    }
}

/// Moves the inputs that differ between elements to the front, and counts them.
fn changing_first(inputs: &mut [(usize, &dyn Feed); 5]) -> usize {
    let mut count = 0;
    for input in *inputs {
        inputs[count] = input;
        count += usize::from(!input.1.is_same());
    }
    count
}

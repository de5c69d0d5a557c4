//! The whole surfaces on [tiles](crate::simd::tile).
//!
//! Each tile is read once. A few lights at a time then arrive at it, and its model adds those that
//! reach it. These are separate, short loops, so that four vectors in lock step fit the registers.

mod arrival;
mod cel;
mod mtoon;

pub use mtoon::MtoonModel;

use crate::Lights;
use crate::cpu::simd::lanes::Lanes;
use crate::cpu::simd::level::Level;
use crate::cpu::simd::register::{Pair, Register};
use crate::cpu::simd::run::{Job, dispatch};
use crate::cpu::simd::span::Span;
use crate::cpu::simd::tile::{Drain, Feed, Slot, Spare, Tile};
use crate::math::internal::Triple;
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
}

/// How points are shaded: a [`Combine`](crate::Combine) for cel, or [`MtoonModel`].
pub trait Model: Copy + Sync {
    /// Shades a batch in tiles of one `R`.
    fn shade<R: Register>(self, token: R::Token, batch: Shading<'_>);

    /// Does the job [`Narrow`]. This is not generic, so it is compiled with rimlight, and is fast
    /// in a debug build that optimises its dependencies.
    fn shade_narrow(self, level: Level, batch: Shading<'_>);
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
    pub fn shade(
        &self,
        model: impl Model,
        level: Level,
        start: usize,
        len: usize,
        out: &mut dyn Drain,
    ) {
        let mut batch = Shading { surfaces: self, offset: start, elements: 0..len, out };
        if const { !cfg!(debug_assertions) } {
            dispatch(level, Wide(model, &mut batch));
        }
        if !batch.elements.is_empty() {
            model.shade_narrow(level, batch);
        }
    }
}

/// Some elements of an output that are to be filled.
pub struct Shading<'a> {
    surfaces: &'a Surfaces<'a>,
    /// How much further on an element is in the inputs.
    offset: usize,
    elements: Range<usize>,
    out: &'a mut dyn Drain,
}

impl Shading<'_> {
    /// Shades as many whole registers as fit, and keeps the other elements.
    #[inline(always)]
    fn take_whole_tiles<R: Register>(&mut self, token: R::Token, model: impl Model) {
        let Range { start, end } = self.elements;
        let whole = start..end - (end - start) % R::WIDTH;
        self.elements.start = whole.end;
        if !whole.is_empty() {
            model.shade::<R>(token, Shading { elements: whole, out: self.out, ..*self });
        }
    }
}

/// Shades whole tiles of four vectors. It takes seconds to compile, so only a crate that calls the
/// model does that, once for all its calls.
struct Wide<'a, 'b, M>(M, &'a mut Shading<'b>);

impl<M: Model> Job for Wide<'_, '_, M> {
    #[inline(always)]
    fn run<R: Register>(self, token: R::Token) {
        // Few CPUs are left with only SSE2.
        if const { R::WIDTH > 4 || !cfg!(target_arch = "x86_64") } {
            self.1.take_whole_tiles::<Pair<Pair<R>>>(token, self.0);
        }
    }
}

/// Shades what [`Wide`] leaves, and everything in a debug build.
struct Narrow<'a, M>(M, Shading<'a>);

impl<M: Model> Job for Narrow<'_, M> {
    #[inline(always)]
    fn run<R: Register>(self, token: R::Token) {
        let Self(model, mut batch) = self;
        // Unoptimised, 16 lanes are as many as the stack allows.
        if const { cfg!(debug_assertions) && R::WIDTH == 8 } {
            batch.take_whole_tiles::<Pair<R>>(token, model);
        }
        if !batch.elements.is_empty() {
            model.shade::<R>(token, batch);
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

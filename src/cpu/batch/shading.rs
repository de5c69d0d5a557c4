//! The whole surfaces on tiles. They are too large to compile for each call, so all calls share them.

use super::Level;
use super::arrivals::{Arrivals, BatchLights};
use super::erased::{Drain, Feed, Reader, Spare, Vectors, Writer, only};
use super::models::{Banded, Each, Inputs, Materials, Model, Mtoon, Same};
use super::output::Work;
use crate::cpu::simd::register::Register;
use crate::cpu::simd::run::dispatch;
use crate::cpu::simd::{
    queue::Queue,
    span::Destination,
    tile::{Tile, TileJob, Tiled, in_own_frame},
};
use crate::math::internal::Decompose;
use crate::{Cel, Combine, MtoonMaterial, Surface};
use core::ops::Range;

/// A batch of surfaces, with its inputs' types erased.
pub struct Surfaces<'a, M> {
    pub surface: Surface<Vectors<'a>>,
    pub ambient: Vectors<'a>,
    /// Cel's albedo, or MToon's matcap.
    pub tint: Vectors<'a>,
    pub lights: BatchLights<'a>,
    pub material: &'a dyn Feed,
    /// A [`Combine`] for cel, or [`Mtoon`].
    pub model: M,
}

/// A thread's part of a batch.
struct Part<'a> {
    level: Level,
    /// Where it is in the inputs.
    elements: Range<usize>,
    out: &'a mut dyn Drain,
}

impl<'a> Part<'a> {
    fn new(level: Level, start: usize, out: &'a mut (impl Destination + Drain)) -> Self {
        Self { level, elements: start..start + out.elements().unwrap_or(0), out }
    }
}

impl Work for Surfaces<'_, Combine> {
    fn fill(&self, level: Level, start: usize, mut out: impl Destination + Drain) {
        shade_cel(self, Part::new(level, start, &mut out));
    }
}

impl Work for Surfaces<'_, Mtoon> {
    fn fill(&self, level: Level, start: usize, mut out: impl Destination + Drain) {
        shade_mtoon(self, Part::new(level, start, &mut out));
    }
}

/// In a debug build this is compiled with rimlight, and so is fast if dependencies are optimised.
/// In release it takes seconds, so only a crate that calls it compiles it.
#[cfg_attr(not(debug_assertions), inline)]
fn shade_cel(batch: &Surfaces<'_, Combine>, part: Part<'_>) {
    const LEN: usize = <Cel>::LEN;
    if batch.model == Combine::BandThenSum && batch.material.is_same() {
        let floats = only::<LEN>(batch.material);
        let model =
            Banded { cel: Cel::build(0, |index| floats[index]), queue: &mut { Queue::EMPTY } };
        dispatch(part.level, Tiled(Shading { batch, model, materials: Same(floats), part }));
    } else {
        let materials = Each::<LEN>::new(batch.material);
        dispatch(part.level, Tiled(Shading { batch, model: batch.model, materials, part }));
    }
}

/// See [`shade_cel`].
#[cfg_attr(not(debug_assertions), inline)]
fn shade_mtoon(batch: &Surfaces<'_, Mtoon>, part: Part<'_>) {
    const LEN: usize = <MtoonMaterial>::LEN;
    if batch.material.is_same() {
        let materials = Same(only::<LEN>(batch.material));
        dispatch(part.level, Tiled(Shading { batch, model: Mtoon, materials, part }));
    } else {
        let materials = Each::<LEN>::new(batch.material);
        dispatch(part.level, Tiled(Shading { batch, model: Mtoon, materials, part }));
    }
}

/// The job of shading a part.
struct Shading<'a, 'b, B, M, S> {
    batch: &'a Surfaces<'a, B>,
    model: M,
    materials: S,
    part: Part<'b>,
}

/// What shading needs on the stack. It is one constant, so that one call clears it.
struct Memory {
    arrivals: Arrivals,
    tiles: [Tile<3>; 6],
    spare: Spare,
}

impl<B, M: Model, S: Materials> TileJob for Shading<'_, '_, B, M, S> {
    /// The last tile may be short. Its other lanes hold zeros or earlier elements, and are not written.
    #[inline(always)]
    fn run<R: Register>(self, token: R::Token) {
        let Self { batch, mut model, mut materials, part: Part { level, elements, out } } = self;
        let mut memory = const {
            Memory { arrivals: Arrivals::EMPTY, tiles: [Tile::ZERO; _], spare: [[0.0; 3]; _] }
        };
        let Memory { arrivals, tiles: [position, normal, view, ambient, tint, colors], spare } =
            &mut memory;
        let mut position = Reader::new::<R>(token, &batch.surface.position, position);
        let mut normal = Reader::new::<R>(token, &batch.surface.normal, normal);
        let mut view = Reader::new::<R>(token, &batch.surface.view, view);
        let mut ambient = Reader::new::<R>(token, &batch.ambient, ambient);
        let mut tint = Reader::new::<R>(token, &batch.tint, tint);
        let mut out = Writer::new(out, colors);
        arrivals.prepare(level, batch.lights);
        for start in elements.clone().step_by(R::WIDTH) {
            let end = elements.end.min(start + R::WIDTH);
            materials.read(start..end);
            let inputs = Inputs::<R, S> {
                token,
                position: position.read::<R>(token, start..end, spare),
                normal: normal.read::<R>(token, start..end, spare),
                view: view.read::<R>(token, start..end, spare),
                ambient: ambient.read::<R>(token, start..end, spare),
                tint: tint.read::<R>(token, start..end, spare),
                materials: &materials,
                elements: start..end,
            };
            let sum = arrivals.sum(token, &batch.lights, &mut (&mut model, &inputs));
            out.write(
                in_own_frame!(token, model.color(&inputs, sum)),
                start - elements.start..end - elements.start,
                spare,
            );
        }
    }
}

//! Where a batch puts its results.

use super::erased::Drain;
use crate::LengthError;
use crate::cpu::simd::run::{Kernel, run};
use crate::cpu::simd::span::{Destination, Span};
use crate::cpu::simd::{element::Element, lanes::Lanes, level::Level, register::Register};
use crate::math::Value;
use core::ops::Range;
use glam::{Vec2, Vec3, Vec4};

/// The `out` of a batch whose results are `T`. Its length is the batch's. Sealed.
///
/// | Form | Example |
/// |---|---|
/// | a mutable slice, or a mutable reference to an array or `Vec` | `&mut [f32]`, `&mut [Vec3]`, `&mut [[f32; 3]]` |
/// | for colours, the same of RGBA, whose alpha stays as it was | `&mut [[f32; 4]]`, `&mut [Vec4]` |
/// | a field of interleaved vertices | [`field_mut`](super::field_mut), [`in_place`](super::in_place) |
/// | planar, for vectors: the fastest | `[&mut [f32]; 3]` |
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a batch output of `{T}`",
    note = "pass `&mut [{T}]`, or for vectors `[&mut [f32]; 3]`"
)]
pub trait Output<T>: Fill<Destination: Destination<Plain: Holds<T>>> {}

#[diagnostic::do_not_recommend]
impl<T, F: Fill<Destination: Destination<Plain: Holds<T>>>> Output<T> for F {}

/// An element that a `T` can be written to.
pub trait Holds<T> {}

impl<T> Holds<T> for T {}

impl Holds<Vec2> for [f32; 2] {}
impl Holds<Vec3> for [f32; 3] {}
impl Holds<Vec4> for [f32; 4] {}
impl Holds<Vec3> for [f32; 4] {}
impl Holds<Vec3> for Vec4 {}

/// How an [`Output`] is filled.
pub trait Fill: Sized {
    /// What it is written through.
    type Destination: Destination + Drain;

    /// The number of elements.
    fn elements(&self) -> Result<usize, LengthError>;

    /// The number of the first element that is to be computed, and where results go from there on.
    fn into_destination(self) -> (usize, Self::Destination);

    /// Does the work for every element.
    #[inline(always)]
    fn fill(self, work: impl Work) {
        let (start, out) = self.into_destination();
        work.fill(Level::current(), start, out);
    }
}

/// What fills an output.
pub trait Work: Sync {
    /// Fills `out` with the results for the inputs from `start` on.
    fn fill(&self, level: Level, start: usize, out: impl Destination + Drain);
}

impl<K: Kernel + Sync> Work for K {
    #[inline(always)]
    fn fill(&self, level: Level, start: usize, out: impl Destination + Drain) {
        run(level, self, start, out);
    }
}

impl<E: Element> Drain for &mut [E] {
    fn packed(&mut self, elements: Range<usize>) -> Option<&mut [f32]> {
        E::flat_mut(&mut self[elements]).filter(|_| E::FLOATS == 3)
    }

    fn take(&mut self, start: usize, vectors: &[[f32; 3]]) {
        paint(vectors, &mut self[start..], |element| element);
    }
}

/// Sets the first three floats of the `place` in each vertex.
pub(super) fn paint<V, E: Element>(
    from: &[[f32; 3]],
    to: &mut [V],
    place: impl Fn(&mut V) -> &mut E,
) {
    for (vertex, &[x, y, z]) in to.iter_mut().zip(from) {
        let element = place(vertex);
        *element = element.with_float(0, x).with_float(1, y).with_float(2, z);
    }
}

impl Drain for [&mut [f32]; 3] {
    fn planes(&mut self) -> Option<[&mut [f32]; 3]> {
        Some(self.each_mut().map(|plane| &mut **plane))
    }

    fn take(&mut self, _: usize, _: &[[f32; 3]]) {
        unreachable!("planes are written as they are")
    }
}

impl<E: Element + Send> Destination for &mut [E] {
    type Plain = E::Plain;

    #[inline(always)]
    fn elements(&self) -> Result<usize, LengthError> {
        Ok(self.len())
    }

    fn split(self, len: usize) -> (Self, Self) {
        self.split_at_mut(len)
    }

    #[inline(always)]
    fn reserve<R: Register>(&mut self, span: Span<R>) {
        span.of(self);
    }

    #[inline(always)]
    fn store<R: Register, T: Value<Scalar = Lanes<R>>>(&mut self, span: Span<R>, results: T) {
        span.store(results, self);
    }
}

impl Destination for [&mut [f32]; 3] {
    type Plain = Vec3;

    #[inline(always)]
    fn elements(&self) -> Result<usize, LengthError> {
        let len = self[0].len();
        LengthError::check("out[1]", self[1].len(), "out[0]", len)?;
        LengthError::check("out[2]", self[2].len(), "out[0]", len)?;
        Ok(len)
    }

    fn split(self, len: usize) -> (Self, Self) {
        let [x, y, z] = self.map(|plane| plane.split_at_mut(len));
        ([x.0, y.0, z.0], [x.1, y.1, z.1])
    }

    #[inline(always)]
    fn reserve<R: Register>(&mut self, span: Span<R>) {
        span.of(self[0]);
        span.of(self[1]);
        span.of(self[2]);
    }

    #[inline(always)]
    fn store<R: Register, T: Value<Scalar = Lanes<R>>>(&mut self, span: Span<R>, results: T) {
        span.store_planar(results, self);
    }
}

impl<T: Destination + Drain> Fill for T {
    type Destination = T;

    #[inline(always)]
    fn elements(&self) -> Result<usize, LengthError> {
        Destination::elements(self)
    }

    #[inline(always)]
    fn into_destination(self) -> (usize, T) {
        (0, self)
    }
}

/// An `out` that rayon's threads fill together, with the same bits as one thread would.
///
/// ```
/// use rimlight::{batch, glam::Vec3};
///
/// let (normals, mut out) = (vec![Vec3::X; 100_000], vec![0.0; 100_000]);
/// batch::rim(&normals, Vec3::Z, 3.0, batch::Parallel(&mut out))?;
/// assert!(out.iter().all(|&rim| rim == 1.0));
/// # Ok::<(), rimlight::LengthError>(())
/// ```
#[cfg(feature = "rayon")]
#[derive(Debug)]
pub struct Parallel<O>(pub O);

#[cfg(feature = "rayon")]
impl<O: Fill> Fill for Parallel<O> {
    type Destination = O::Destination;

    fn into_destination(self) -> (usize, O::Destination) {
        self.0.into_destination()
    }

    fn elements(&self) -> Result<usize, LengthError> {
        self.0.elements()
    }

    fn fill(self, work: impl Work) {
        /// Some microseconds of work for the cheapest formula, and a whole number of vectors.
        const GRAIN: usize = 16_384;

        fn share(level: Level, work: &impl Work, start: usize, out: impl Destination + Drain) {
            let grains = Destination::elements(&out).map_or(0, |len| len.div_ceil(GRAIN));
            if grains <= 1 {
                return work.fill(level, start, out);
            }
            let middle = grains / 2 * GRAIN;
            let (low, high) = out.split(middle);
            rayon::join(
                || share(level, work, start, low),
                || share(level, work, start + middle, high),
            );
        }

        let (start, out) = self.into_destination();
        share(Level::current(), &work, start, out);
    }
}

//! One field of interleaved vertices, as a batch's input or output.

use super::erased::{Drain, Feed};
use super::input::{Column, copy};
use super::output::{Fill, paint};
use crate::LengthError;
use crate::cpu::simd::span::{Destination, Span};
use crate::cpu::simd::{element::Element, lanes::Lanes, register::Register};
use crate::math::Value;
use core::ops::Range;

/// The [`Input`](super::Input) that [`field`] makes.
#[derive(Debug)]
pub struct Field<'a, V, F>(&'a [V], F);

/// The [`Output`](super::Output) that [`field_mut`] makes.
#[derive(Debug)]
pub struct FieldMut<'a, V, F>(&'a mut [V], F);

/// The [`Output`](super::Output) that [`in_place`] lends.
#[derive(Debug)]
pub struct InPlace<'a, E> {
    /// The length of the whole batch.
    len: usize,
    /// The number of the vertex whose result is the first of `results`.
    start: usize,
    results: &'a mut [E],
}

/// An input that `get` takes from each vertex.
///
/// ```
/// use rimlight::batch::{self, field};
///
/// struct Vertex { position: [f32; 3], normal: [f32; 3] }
///
/// let mesh = [[1.0, 0.0, 0.0], [0.0, 0.0, 1.0]].map(|normal| Vertex { position: normal, normal });
/// let mut rims = [0.0; 2];
/// batch::rim(field(&mesh, |vertex| vertex.normal), [0.0, 0.0, 1.0], 3.0, &mut rims)?;
/// assert_eq!(rims, [1.0, 0.0]);
/// # Ok::<(), rimlight::LengthError>(())
/// ```
pub fn field<V, E: Element, F: Fn(&V) -> E + Copy>(vertices: &[V], get: F) -> Field<'_, V, F> {
    Field(vertices, get)
}

/// An output that is the field of each vertex that `place` gives. Other fields stay as they are.
///
/// If the inputs come from the same vertices, use [`in_place`].
///
/// ```
/// use rimlight::{batch, glam::Vec3};
///
/// struct Vertex { uv: [f32; 2], glow: f32 }
///
/// let mut mesh = [Vertex { uv: [0.5, 0.5], glow: 0.0 }];
/// batch::rim(&[Vec3::X], Vec3::Z, 3.0, batch::field_mut(&mut mesh, |vertex| &mut vertex.glow))?;
/// assert_eq!(mesh[0].glow, 1.0);
/// # Ok::<(), rimlight::LengthError>(())
/// ```
pub fn field_mut<V, E: Element, F: Fn(&mut V) -> &mut E + Copy>(
    vertices: &mut [V],
    place: F,
) -> FieldMut<'_, V, F> {
    FieldMut(vertices, place)
}

/// Runs a batch that reads some fields of the vertices and writes another.
///
/// `batch` gets all the vertices to read, and the `out` for its call. Rust lends nothing for
/// reading and writing at once, so `batch` is called once for every few hundred vertices, whose
/// results wait on the stack. Other slices that it uses are as long as `vertices`.
///
/// ```
/// use rimlight::batch::{self, field};
///
/// struct Vertex { normal: [f32; 3], glow: f32 }
///
/// let mut mesh = [Vertex { normal: [1.0, 0.0, 0.0], glow: 0.0 }];
/// batch::in_place(&mut mesh, |vertex| &mut vertex.glow, |mesh, out| {
///     batch::rim(field(mesh, |vertex| vertex.normal), [0.0, 0.0, 1.0], 3.0, out)
/// })?;
/// assert_eq!(mesh[0].glow, 1.0);
/// # Ok::<(), rimlight::LengthError>(())
/// ```
///
/// # Errors
///
/// Those of `batch`. A slice of the wrong length is found before any vertex is changed.
pub fn in_place<V, E: Element>(
    vertices: &mut [V],
    place: impl Fn(&mut V) -> &mut E,
    batch: impl Fn(&[V], InPlace<'_, E>) -> Result<(), LengthError>,
) -> Result<(), LengthError> {
    /// Enough to make light of a call's fixed cost.
    const RUN: usize = 512;

    let len = vertices.len();
    let Some(first) = vertices.first_mut() else {
        return batch(&[], InPlace { len, start: 0, results: &mut [] });
    };
    let mut waiting = [*place(first); RUN];
    for start in (0..len).step_by(RUN) {
        let results = &mut waiting[..RUN.min(len - start)];
        // What the batch does not write, such as a colour's alpha, keeps its value.
        for (result, vertex) in results.iter_mut().zip(&mut vertices[start..]) {
            *result = *place(vertex);
        }
        batch(vertices, InPlace { len, start, results })?;
        for (result, vertex) in results.iter().zip(&mut vertices[start..]) {
            *place(vertex) = *result;
        }
    }
    Ok(())
}

impl<V, F: Copy> Clone for Field<'_, V, F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<V, F: Copy> Copy for Field<'_, V, F> {}

impl<V: Sync, E: Element, F: Fn(&V) -> E + Copy + Sync> Column for Field<'_, V, F> {
    type Plain = E::Plain;
    const ELEMENT_FLOATS: usize = E::FLOATS;

    #[inline(always)]
    fn wrong_len(self, expected: usize) -> Option<usize> {
        (self.0.len() != expected).then_some(self.0.len())
    }

    #[inline(always)]
    fn part(self, start: usize, len: usize) -> impl Column {
        Self(&self.0[start..][..len], self.1)
    }

    #[inline(always)]
    fn load<R: Register, T: Value<Scalar = Lanes<R>>>(self, span: Span<R>) -> T {
        span.gather(self.0, self.1)
    }
}

impl<V: Sync, E: Element, F: Fn(&V) -> E + Copy + Sync> Feed for Field<'_, V, F> {
    fn packed<'a>(&'a self, elements: Range<usize>, spare: &'a mut [f32]) -> &'a [f32] {
        copy(&self.0[elements], self.1, spare)
    }
}

impl<V, E: Element, F: Fn(&mut V) -> &mut E> Drain for FieldMut<'_, V, F> {
    fn take(&mut self, start: usize, vectors: &[[f32; 3]]) {
        paint(vectors, &mut self.0[start..], &self.1);
    }
}

impl<V: Send, E: Element, F: Fn(&mut V) -> &mut E + Copy + Send> Destination
    for FieldMut<'_, V, F>
{
    type Plain = E::Plain;

    #[inline(always)]
    fn elements(&self) -> Result<usize, LengthError> {
        Ok(self.0.len())
    }

    fn split(self, len: usize) -> (Self, Self) {
        let (low, high) = self.0.split_at_mut(len);
        (Self(low, self.1), Self(high, self.1))
    }

    #[inline(always)]
    fn reserve<R: Register>(&mut self, span: Span<R>) {
        span.of(self.0);
    }

    #[inline(always)]
    fn store<R: Register, T: Value<Scalar = Lanes<R>>>(&mut self, span: Span<R>, results: T) {
        span.scatter(results, self.0, self.1);
    }
}

impl<'a, E: Element + Send> Fill for InPlace<'a, E> {
    type Destination = &'a mut [E];

    #[inline(always)]
    fn elements(&self) -> Result<usize, LengthError> {
        Ok(self.len)
    }

    #[inline(always)]
    fn into_destination(self) -> (usize, &'a mut [E]) {
        (self.start, self.results)
    }
}

//! Moves a run of elements between memory and lanes.

use super::element::Element;
use super::lanes::Lanes;
use super::register::{MAX_NATIVE_WIDTH, MAX_WIDTH, Register};
use crate::LengthError;
use crate::math::Value;
use crate::math::internal::{Return, Sink};

/// The elements that one pass of a kernel works on.
#[derive(Clone, Copy)]
pub struct Span<R: Register> {
    pub token: R::Token,
    pub start: usize,
    /// The register's width, unless the whole batch is shorter than one vector.
    pub len: usize,
}

impl<R: Register> Span<R> {
    /// Whether the span leaves some lanes empty.
    #[inline(always)]
    pub fn is_short(self) -> bool {
        R::NATIVE && self.len < R::WIDTH
    }

    /// The span's elements. `T` has the shape of `E`.
    #[inline(always)]
    pub fn load<E: Element, T: Value<Scalar = Lanes<R>>>(self, from: &[E]) -> T {
        let short: [E; MAX_NATIVE_WIDTH];
        let from = if const { R::NATIVE } && self.is_short() {
            short = padded(&from[self.start..][..self.len]);
            &short[..R::WIDTH]
        } else {
            &from[self.start..self.start + R::WIDTH]
        };
        if const { E::FLOATS == 1 }
            && let Some(floats) = E::flat(from)
        {
            return Self::assemble([R::load(self.token, floats)]);
        }
        if const { E::FLOATS == 3 }
            && let Some(floats) = E::flat(from)
        {
            return Self::assemble(R::load3(self.token, floats));
        }
        Self { start: 0, ..self }.gather(from, |&element| element)
    }

    /// What `get` takes from each of the span's vertices. `T` has the shape of `E`.
    #[inline(always)]
    pub fn gather<V, E: Element, T: Value<Scalar = Lanes<R>>>(
        self,
        from: &[V],
        get: impl Fn(&V) -> E + Copy,
    ) -> T {
        let from = &from[self.start..][..self.len];
        T::build(
            0,
            #[inline(always)]
            |index| Lanes::varying(R::load(self.token, &column(from, get, index))),
        )
    }

    #[inline(always)]
    fn assemble<T: Value<Scalar = Lanes<R>>, const N: usize>(components: [R; N]) -> T {
        T::build(
            0,
            #[inline(always)]
            |index| Lanes::varying(components[index]),
        )
    }
}

/// A few elements, with the first repeated after them: it is no slower than the real ones.
#[inline(always)]
fn padded<E: Copy>(from: &[E]) -> [E; MAX_NATIVE_WIDTH] {
    let mut padded = [from[0]; MAX_NATIVE_WIDTH];
    if from.len() > 1 {
        padded[..from.len()].copy_from_slice(from);
    }
    padded
}

/// One component of each element, for those that are no plain run of floats.
#[inline]
fn column<V, E: Element>(from: &[V], get: impl Fn(&V) -> E, index: usize) -> [f32; MAX_WIDTH] {
    let mut lanes = [0.0; MAX_WIDTH];
    for (lane, vertex) in lanes.iter_mut().zip(from) {
        *lane = get(vertex).float(index);
    }
    lanes
}

impl<R: Register> Span<R> {
    /// Sets the span's elements. `T` has the shape of `E`.
    #[inline(always)]
    pub fn store<E: Element, T: Value<Scalar = Lanes<R>>>(self, from: T, to: &mut [E]) {
        let to = &mut to[self.start..][..self.len];
        if const { E::FLOATS == 1 }
            && !self.is_short()
            && let Some(floats) = E::flat_mut(to)
        {
            return from.component(0).register.store(floats);
        }
        if const { E::FLOATS == 3 }
            && !self.is_short()
            && let Some(floats) = E::flat_mut(to)
        {
            let (x, y, z) = (from.component(0), from.component(1), from.component(2));
            return R::store3([x.register, y.register, z.register], floats);
        }
        Self { start: 0, ..self }.scatter(from, to, |element| element);
    }

    /// Sets the `place` in each of the span's vertices. `T` has the shape of `E`, or of its start.
    #[inline(always)]
    pub fn scatter<V, E: Element, T: Value<Scalar = Lanes<R>>>(
        self,
        from: T,
        to: &mut [V],
        place: impl Fn(&mut V) -> &mut E,
    ) {
        from.visit(0, &mut Scatter(&mut to[self.start..][..self.len], place));
    }
}

/// Vertices whose field is written one component at a time.
struct Scatter<'a, V, F>(&'a mut [V], F);

impl<R: Register, V, E: Element, F: Fn(&mut V) -> &mut E> Sink<Lanes<R>> for Scatter<'_, V, F> {
    #[inline(always)]
    fn put(&mut self, index: usize, from: Lanes<R>) {
        let mut lanes = [0.0; MAX_WIDTH];
        from.register.store(&mut lanes);
        for (vertex, &lane) in self.0.iter_mut().zip(&lanes[..R::WIDTH]) {
            let element = self.1(vertex);
            *element = element.with_float(index, lane);
        }
    }
}

/// Where one thread writes its results.
pub trait Destination: Send + Sized {
    /// The type of an element, in `f32` and `Vec3`.
    type Plain;

    /// The number of elements.
    fn elements(&self) -> Result<usize, LengthError>;

    /// The first `len` elements, and the rest.
    fn split(self, len: usize) -> (Self, Self);

    /// Writes the span's results. `T` has the shape of `Plain`.
    fn store<R: Register, T: Value<Scalar = Lanes<R>>>(&mut self, span: Span<R>, results: T);
}

impl<R: Register, O: Destination> Return<Lanes<R>> for (&mut O, Span<R>) {
    #[inline(always)]
    fn give<T: Value<Scalar = Lanes<R>>>(self, results: T) {
        self.0.store(self.1, results);
    }
}

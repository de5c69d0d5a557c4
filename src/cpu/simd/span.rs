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
    /// The register's width, unless fewer elements than one vector are left.
    pub len: usize,
}

/// One vector's elements of `N` floats each, in fours.
type Fours<const N: usize> = [[[f32; N]; 4]; MAX_NATIVE_WIDTH / 4];

impl<R: Register> Span<R> {
    /// Whether the span has fewer elements than lanes.
    #[inline(always)]
    fn is_short(self) -> bool {
        R::NATIVE && self.len < R::WIDTH
    }

    /// Its part of a slice.
    #[inline(always)]
    pub fn of<E>(self, all: &mut [E]) -> &mut [E] {
        &mut all[self.start..][..self.len]
    }

    /// The element that a lane holds, counted from the span's start.
    ///
    /// In a short span each four lanes hold four elements in a row, and the last fours overlap. So
    /// they move whole, and no lane holds a filler.
    #[inline(always)]
    pub fn element(self, lane: usize) -> usize {
        if !self.is_short() {
            return lane;
        }
        (lane / 4 * 4).min(self.len.saturating_sub(4)) + (lane % 4).min(self.len - 1)
    }

    /// The span's elements. `T` has the shape of `E`.
    #[inline(always)]
    pub fn load<E: Element, T: Value<Scalar = Lanes<R>>>(self, from: &[E]) -> T {
        if const { E::FLOATS == 1 }
            && let Some(floats) = E::flat(&from[self.start..][..self.len])
        {
            return assemble([if const { R::NATIVE } && self.is_short() {
                R::load(self.token, spread::<1>(floats).as_flattened().as_flattened())
            } else {
                R::load(self.token, floats)
            }]);
        }
        if const { E::FLOATS == 3 }
            && let Some(floats) = E::flat(&from[self.start..][..self.len])
        {
            return assemble(if const { R::NATIVE } && self.is_short() {
                R::load3(self.token, spread::<3>(floats).as_flattened().as_flattened())
            } else {
                R::load3(self.token, floats)
            });
        }
        self.gather(from, |&element| element)
    }

    /// What `get` takes from each of the span's vertices. `T` has the shape of `E`.
    #[inline(always)]
    pub fn gather<V, E: Element, T: Value<Scalar = Lanes<R>>>(
        self,
        from: &[V],
        get: impl Fn(&V) -> E + Copy,
    ) -> T {
        T::build(
            0,
            #[inline(always)]
            |index| Lanes::varying(R::load(self.token, &self.column(from, get, index))),
        )
    }

    /// One float of each vertex.
    #[inline]
    pub fn column<V, E: Element>(
        self,
        from: &[V],
        get: impl Fn(&V) -> E,
        index: usize,
    ) -> [f32; MAX_WIDTH] {
        let (from, mut lanes) = (&from[self.start..][..self.len], [0.0; MAX_WIDTH]);
        for (lane, float) in lanes[..R::WIDTH].iter_mut().enumerate() {
            *float = get(&from[self.element(lane)]).float(index);
        }
        lanes
    }

    /// Sets the span's elements. `T` has the shape of `E`, or of its start.
    #[inline(always)]
    pub fn store<E: Element, T: Value<Scalar = Lanes<R>>>(self, from: T, to: &mut [E]) {
        if const { E::FLOATS == 1 }
            && let Some(floats) = E::flat_mut(self.of(to))
        {
            let register = from.first_component().register;
            if const { R::NATIVE } && self.is_short() {
                let mut fours = Fours::<1>::default();
                register.store(fours.as_flattened_mut().as_flattened_mut());
                return collect(&fours[..R::WIDTH / 4], floats);
            }
            return register.store(floats);
        }
        if const { E::FLOATS == 3 }
            && let Some(floats) = E::flat_mut(self.of(to))
        {
            let (x, y, z) = (from.component(0), from.component(1), from.component(2));
            let registers = [x.register, y.register, z.register];
            if const { R::NATIVE } && self.is_short() {
                let mut fours = Fours::<3>::default();
                R::store3(registers, fours.as_flattened_mut().as_flattened_mut());
                return collect(&fours[..R::WIDTH / 4], floats);
            }
            return R::store3(registers, floats);
        }
        self.scatter(from, to, |element| element);
    }

    /// Sets the span's vectors in a slice for each component.
    #[inline(always)]
    pub fn store_planar<T: Value<Scalar = Lanes<R>>>(self, from: T, to: &mut [&mut [f32]; 3]) {
        self.store(from.component(0), to[0]);
        self.store(from.component(1), to[1]);
        self.store(from.component(2), to[2]);
    }

    /// Sets the `place` in each of the span's vertices. `T` has the shape of `E`, or of its start.
    #[inline(always)]
    pub fn scatter<V, E: Element, T: Value<Scalar = Lanes<R>>>(
        self,
        from: T,
        to: &mut [V],
        place: impl Fn(&mut V) -> &mut E,
    ) {
        from.visit(0, &mut Scatter(self, self.of(to), place));
    }
}

#[inline(always)]
fn assemble<R: Register, T: Value<Scalar = Lanes<R>>, const N: usize>(components: [R; N]) -> T {
    T::build(
        0,
        #[inline(always)]
        |index| Lanes::varying(components[index]),
    )
}

/// A short span's elements, in the order of [`Span::element`].
#[inline(always)]
fn spread<const N: usize>(floats: &[f32]) -> Fours<N> {
    let (all, _) = floats.as_chunks::<N>();
    let Some(last) = all.last_chunk::<4>() else {
        let last = all[all.len() - 1];
        return [[all[0], *all.get(1).unwrap_or(&last), last, last]; 4];
    };
    let (fours, _) = all.as_chunks::<4>();
    let four = |at: usize| -> [[f32; N]; 4] { *fours.get(at).unwrap_or(last) };
    [four(0), four(1), four(2), *last]
}

/// The inverse of [`spread`].
#[inline(always)]
fn collect<const N: usize>(from: &[[[f32; N]; 4]], floats: &mut [f32]) {
    let (all, _) = floats.as_chunks_mut::<N>();
    let Some(last) = all.len().checked_sub(4) else {
        for (at, &element) in from[0].iter().enumerate() {
            all[at.min(all.len() - 1)] = element;
        }
        return;
    };
    for (at, four) in from.iter().enumerate() {
        all[(4 * at).min(last)..][..4].copy_from_slice(four);
    }
}

/// A span's vertices, whose field is written one component at a time.
struct Scatter<'a, R: Register, V, F>(Span<R>, &'a mut [V], F);

impl<R: Register, V, E: Element, F: Fn(&mut V) -> &mut E> Sink<Lanes<R>> for Scatter<'_, R, V, F> {
    #[inline(always)]
    fn put(&mut self, index: usize, from: Lanes<R>) {
        let Self(span, vertices, place) = self;
        let mut lanes = [0.0; MAX_WIDTH];
        from.register.store(&mut lanes);
        for (lane, &float) in lanes[..R::WIDTH].iter().enumerate() {
            let element = place(&mut vertices[span.element(lane)]);
            *element = element.with_float(index, float);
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

    /// Checks the bounds that [`Self::store`] would. After a check, the optimiser would compute a pair's
    /// two results one after the other, and no longer interleaved. So the checks come before all the work.
    fn reserve<R: Register>(&mut self, span: Span<R>);

    /// Writes the span's results. `T` has the shape of `Plain`.
    fn store<R: Register, T: Value<Scalar = Lanes<R>>>(&mut self, span: Span<R>, results: T);
}

impl<R: Register, O: Destination> Return<Lanes<R>> for (&mut O, Span<R>) {
    #[inline(always)]
    fn give<T: Value<Scalar = Lanes<R>>>(self, results: T) {
        self.0.store(self.1, results);
    }
}

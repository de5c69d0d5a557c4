//! The arguments of a batch.

use super::erased::Feed;
use crate::LengthError;
use crate::cpu::simd::element::StandsFor;
use crate::cpu::simd::{element::Element, lanes::Lanes, register::Register, span::Span};
use crate::math::Value;
use crate::math::internal::{Field, Source, Triple};
use core::ops::Range;
use glam::{Vec2, Vec3, vec4};

/// An argument of a batch whose elements are `T`. Sealed.
///
/// | Form | Example |
/// |---|---|
/// | one value for all elements | `3.0`, `8_u32`, `Vec3::Z`, `Cel::DEFAULT` |
/// | a slice, or a reference to an array or `Vec` | `&[f32]`, `&[Vec3]`, `&[[f32; 3]]`, `&[Vec3A]`, `&[u32]`, `&[Cel]` |
/// | a [`field`](super::field()) of interleaved vertices | `field(&mesh, \|vertex\| vertex.normal)` |
/// | planar, for vectors: the fastest | `[&[f32]; 3]`, `[&[f32]; 2]` |
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a batch input of `{T}`",
    note = "pass one `{T}` for all elements, a slice of them, or for vectors `[&[f32]; 3]`"
)]
pub trait Input<T>: Column<Plain: StandsFor<T>> {}

#[diagnostic::do_not_recommend]
impl<T, C: Column<Plain: StandsFor<T>>> Input<T> for C {}

/// How an [`Input`] is read.
pub trait Column: Feed + Copy {
    /// The type of an element, in `f32` and `Vec3`.
    type Plain;

    /// The floats in an element.
    const ELEMENT_FLOATS: usize;

    /// A length other than `expected`, if it has one.
    fn wrong_len(self, expected: usize) -> Option<usize>;

    /// `len` elements from `start` on.
    fn part(self, start: usize, len: usize) -> impl Column;

    /// The span's elements. `T` has the shape of `Plain`.
    fn load<R: Register, T: Value<Scalar = Lanes<R>>>(self, span: Span<R>) -> T;
}

impl<E: Element + Sync> Column for E {
    type Plain = E::Plain;
    const ELEMENT_FLOATS: usize = E::FLOATS;

    #[inline(always)]
    fn wrong_len(self, _expected: usize) -> Option<usize> {
        None
    }

    #[inline(always)]
    fn part(self, _start: usize, _len: usize) -> impl Column {
        self
    }

    #[inline(always)]
    fn load<R: Register, T: Value<Scalar = Lanes<R>>>(self, span: Span<R>) -> T {
        T::build(
            0,
            #[inline(always)]
            |index| Lanes::uniform(span.token, self.float(index)),
        )
    }
}

impl<E: Element + Sync> Feed for E {
    fn is_same(&self) -> bool {
        true
    }

    fn packed<'a>(&'a self, _: Range<usize>, spare: &'a mut [f32]) -> &'a [f32] {
        copy(&[*self], |&element| element, spare)
    }
}

impl<E: Element + Sync> Feed for &[E] {
    fn packed<'a>(&'a self, elements: Range<usize>, spare: &'a mut [f32]) -> &'a [f32] {
        packed(&self[elements], spare)
    }
}

pub(super) fn packed<'a, E: Element>(from: &'a [E], spare: &'a mut [f32]) -> &'a [f32] {
    E::flat(from).unwrap_or_else(|| copy(from, |&element| element, spare))
}

/// The floats of what `get` takes from each vertex, at the start of `spare`.
pub(super) fn copy<'a, V, E: Element>(
    from: &[V],
    get: impl Fn(&V) -> E,
    spare: &'a mut [f32],
) -> &'a [f32] {
    let own = &mut spare[..from.len() * E::FLOATS];
    // Four vectors are three whole stores instead of eight partial ones, and some CPUs make only
    // one store in a cycle.
    let fours = if const { E::FLOATS == 3 } { from.as_chunks::<4>().0 } else { &[] };
    let (whole, end) = own.split_at_mut(12 * fours.len());
    for (to, [a, b, c, d]) in whole.as_chunks_mut::<12>().0.iter_mut().zip(fours) {
        let float = |vertex: &V, index: usize| get(vertex).float(index);
        let quads = [
            vec4(float(a, 0), float(a, 1), float(a, 2), float(b, 0)),
            vec4(float(b, 1), float(b, 2), float(c, 0), float(c, 1)),
            vec4(float(c, 2), float(d, 0), float(d, 1), float(d, 2)),
        ];
        for (quad, to) in quads.iter().zip(to.chunks_exact_mut(4)) {
            quad.write_to_slice(to);
        }
    }
    for (floats, vertex) in end.chunks_exact_mut(E::FLOATS).zip(&from[4 * fours.len()..]) {
        get(vertex).write(floats);
    }
    own
}

impl<E: Element + Sync> Column for &[E] {
    type Plain = E::Plain;
    const ELEMENT_FLOATS: usize = E::FLOATS;

    #[inline(always)]
    fn wrong_len(self, expected: usize) -> Option<usize> {
        (self.len() != expected).then_some(self.len())
    }

    #[inline(always)]
    fn part(self, start: usize, len: usize) -> impl Column {
        &self[start..][..len]
    }

    #[inline(always)]
    fn load<R: Register, T: Value<Scalar = Lanes<R>>>(self, span: Span<R>) -> T {
        span.load(self)
    }
}

impl Feed for [&[f32]; 3] {
    fn planes(&self) -> Option<[&[f32]; 3]> {
        Some(*self)
    }

    fn packed<'a>(&'a self, _: Range<usize>, _: &'a mut [f32]) -> &'a [f32] {
        unreachable!("planes are read as they are")
    }
}

macro_rules! planar {
    ($($Plain:ident $len:literal: $($axis:literal)+),*) => {$(
        impl Column for [&[f32]; $len] {
            type Plain = $Plain;
            const ELEMENT_FLOATS: usize = $len;

            #[inline(always)]
            fn wrong_len(self, expected: usize) -> Option<usize> {
                self.iter().find_map(|plane| plane.wrong_len(expected))
            }

            #[inline(always)]
            fn part(self, start: usize, len: usize) -> impl Column {
                [$(&self[$axis][start..][..len]),+]
            }

            #[inline(always)]
            fn load<R: Register, T: Value<Scalar = Lanes<R>>>(self, span: Span<R>) -> T {
                T::build(
                    0,
                    #[inline(always)]
                    |index| span.load(self[index]),
                )
            }
        }
    )*};
}

planar!(Vec2 2: 0 1, Vec3 3: 0 1 2);

impl Feed for [&[f32]; 2] {
    fn packed<'a>(&'a self, _: Range<usize>, _: &'a mut [f32]) -> &'a [f32] {
        unreachable!("no surface has an input of two components")
    }
}

/// A tuple of [`Input`]s for the parameters `A`, which is a tuple of their types. Sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` are not batch inputs for the parameters `{A}`",
    note = "pass a tuple with one input for each parameter, and `(x,)` for a single one",
    note = "a batch takes at most 16 parameters: gather more in a struct or an array"
)]
pub trait Inputs<A>: Columns {}

/// How [`Inputs`] are read.
pub trait Columns: Copy + Sync {
    /// The tuple without its first input.
    type Rest: Columns;

    /// Checks each input's length.
    fn check(self, parameters: &[Field], len: usize) -> Result<(), LengthError>;

    /// `len` elements of each input, from `start` on.
    fn part(self, start: usize, len: usize) -> impl Columns;

    /// Loads the span's numbers and vectors, for a function that is called several times.
    fn hold<R: Register>(self, span: Span<R>) -> impl Source<Lanes<R>> + Copy;

    /// Loads the first input.
    fn load_first<R: Register, T: Value<Scalar = Lanes<R>>>(self, span: Span<R>)
    -> (T, Self::Rest);
}

impl<R: Register, C: Columns> Source<Lanes<R>> for (C, Span<R>) {
    type Rest = (C::Rest, Span<R>);

    #[inline(always)]
    fn next<T: Value<Scalar = Lanes<R>>>(self) -> (T, Self::Rest) {
        let (value, rest) = self.0.load_first(self.1);
        (value, (rest, self.1))
    }
}

/// An input, with its lanes if it is of numbers or vectors, and the inputs after it.
#[derive(Clone, Copy)]
struct Held<C, R: Register, Rest>(C, Span<R>, Triple<Lanes<R>>, Rest);

impl<C: Column, R: Register, Rest> Held<C, R, Rest> {
    #[inline(always)]
    fn new(input: C, span: Span<R>, rest: Rest) -> Self {
        let lanes = if const { C::ELEMENT_FLOATS == 3 } {
            input.load(span)
        } else if const { C::ELEMENT_FLOATS == 1 } {
            Triple([input.load(span); 3])
        } else {
            Triple([Lanes::uniform(span.token, 0.0); 3])
        };
        Self(input, span, lanes, rest)
    }
}

impl<C: Column, R: Register, Rest: Source<Lanes<R>>> Source<Lanes<R>> for Held<C, R, Rest> {
    type Rest = Rest;

    #[inline(always)]
    fn next<T: Value<Scalar = Lanes<R>>>(self) -> (T, Rest) {
        let Self(input, span, lanes, rest) = self;
        if const { matches!(C::ELEMENT_FLOATS, 1 | 3) } {
            (
                T::build(
                    0,
                    #[inline(always)]
                    |index| lanes[index],
                ),
                rest,
            )
        } else {
            (input.load(span), rest)
        }
    }
}

impl Columns for () {
    type Rest = ();

    #[inline(always)]
    fn check(self, _: &[Field], _: usize) -> Result<(), LengthError> {
        Ok(())
    }

    #[inline(always)]
    fn part(self, _: usize, _: usize) -> impl Columns {}

    #[inline(always)]
    fn hold<R: Register>(self, span: Span<R>) -> impl Source<Lanes<R>> + Copy {
        ((), span)
    }

    fn load_first<R: Register, T: Value<Scalar = Lanes<R>>>(self, _: Span<R>) -> (T, ()) {
        unreachable!("`Inputs` has as many inputs as the function has parameters")
    }
}

macro_rules! tuples {
    () => {};
    ($first:ident $First:ident $FirstPlain:ident $($rest:ident $Rest:ident $Plain:ident)*) => {
        impl<$FirstPlain, $First: Input<$FirstPlain>, $($Plain, $Rest: Input<$Plain>),*> Inputs<($FirstPlain, $($Plain,)*)>
            for ($First, $($Rest,)*)
        {
        }

        impl<$First: Column, $($Rest: Column),*> Columns for ($First, $($Rest,)*) {
            type Rest = ($($Rest,)*);

            #[inline(always)]
            fn check(self, parameters: &[Field], len: usize) -> Result<(), LengthError> {
                let ($first, $($rest,)*) = self;
                check($first, parameters[0].name, len)?;
                ($($rest,)*).check(&parameters[1..], len)
            }

            #[inline(always)]
            fn part(self, start: usize, len: usize) -> impl Columns {
                let ($first, $($rest,)*) = self;
                ($first.part(start, len), $($rest.part(start, len),)*)
            }

            #[inline(always)]
            fn hold<R: Register>(self, span: Span<R>) -> impl Source<Lanes<R>> + Copy {
                let ($first, $($rest,)*) = self;
                Held::new($first, span, ($($rest,)*).hold(span))
            }

            #[inline(always)]
            fn load_first<R: Register, T: Value<Scalar = Lanes<R>>>(
                self,
                span: Span<R>,
            ) -> (T, Self::Rest) {
                let ($first, $($rest,)*) = self;
                ($first.load(span), ($($rest,)*))
            }
        }

        tuples!($($rest $Rest $Plain)*);
    };
}

tuples!(
    a A Pa b B Pb c C Pc d D Pd e E Pe f F Pf g G Pg h H Ph i I Pi j J Pj k K Pk l L Pl m M Pm n N Pn o O Po
    p P Pp
);

/// Checks one input against the length of `out`.
#[inline(always)]
pub fn check(input: impl Column, name: &'static str, len: usize) -> Result<(), LengthError> {
    LengthError::check(name, input.wrong_len(len).unwrap_or(len), "out", len)
}

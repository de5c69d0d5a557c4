//! One register of elements at a time, for work that is compiled once.
//!
//! A kernel is compiled again for each call's types. Work on tiles sees its inputs and its output
//! only through [`Feed`] and [`Drain`], so all calls share it, and one more adds next to nothing.

use super::lanes::Lanes;
use super::register::{MAX_NATIVE_WIDTH, Register};
use super::span::Span;
use crate::math::Value;
use crate::math::internal::{Sink, Triple};
use core::ops::Range;

/// The most elements in a tile.
pub const MAX_TILE: usize = 4 * MAX_NATIVE_WIDTH;

/// Runs a block with the instruction set of `R`. It takes what it names by value, so that the
/// optimiser can keep that in registers.
macro_rules! vectorised {
    ($token:expr, $work:expr) => {
        R::outline(
            $token,
            #[inline(always)]
            move || {
                $crate::cpu::simd::run::align_stack();
                $work
            },
        )
    };
}

pub(crate) use vectorised;

/// Some elements of an input, as they lie in memory.
#[derive(Clone, Copy)]
pub enum Run<'a> {
    /// The floats of the one value that all elements have, at the start of the spare room.
    Same(&'a [f32]),
    /// A slice for each component of a vector.
    Planar([&'a [f32]; 3]),
    /// The floats of one element after another.
    Packed(&'a [f32]),
}

/// An input of any type.
pub trait Feed: Sync {
    /// Whether all elements have one value.
    fn is_same(&self) -> bool {
        false
    }

    /// These elements. What lies in memory in no form of `Run` is copied to `spare`.
    fn run<'a>(&'a self, elements: Range<usize>, spare: &'a mut [f32]) -> Run<'a>;
}

/// The floats of an input that [is the same](Feed::is_same) for all elements.
pub fn only<const N: usize>(from: &dyn Feed) -> [f32; N] {
    let mut floats = [0.0; N];
    from.run(0..0, &mut floats);
    floats
}

/// The memory for some vectors of an output.
pub enum Room<'a> {
    /// A slice for each component.
    Planar([&'a mut [f32]; 3]),
    /// x y z x y z …
    Packed(&'a mut [f32]),
}

/// An output of vectors, of any type.
pub trait Drain {
    /// The memory of these elements, if it has a form of `Room`.
    fn room(&mut self, _elements: Range<usize>) -> Option<Room<'_>> {
        None
    }

    /// Sets the elements from `start` on, where there is no `room`.
    fn take(&mut self, start: usize, vectors: &[[f32; 3]]);
}

/// A value of `N` scalars for each element of a tile.
#[derive(Clone, Copy)]
pub struct Slot<R, const N: usize = 1>([R; N]);

impl<R: Register, const N: usize> Slot<R, N> {
    #[inline(always)]
    pub fn zero(token: R::Token) -> Self {
        Self([R::splat(token, 0.0); N])
    }

    #[inline(always)]
    pub fn of<T: Value<Scalar = Lanes<R>>>(value: T) -> Self {
        let mut slot = Self::zero(value.first_component().register.token());
        slot.set(value);
        slot
    }

    /// The value, as a type of that many scalars.
    #[inline(always)]
    pub fn value<T: Value<Scalar = Lanes<R>>>(&self) -> T {
        const { assert!(T::LEN == N) };
        T::build(
            0,
            #[inline(always)]
            |index| Lanes::varying(self.0[index]),
        )
    }

    #[inline(always)]
    pub fn set<T: Value<Scalar = Lanes<R>>>(&mut self, value: T) {
        const { assert!(T::LEN == N) };
        value.visit(0, self);
    }
}

impl<R: Register> Slot<R> {
    #[inline(always)]
    pub fn get(&self) -> Lanes<R> {
        Lanes::varying(self.0[0])
    }
}

impl<R: Register> Slot<R, 3> {
    #[inline(always)]
    pub fn get(&self) -> Triple<Lanes<R>> {
        self.value()
    }
}

impl<R: Register, const N: usize> Sink<Lanes<R>> for Slot<R, N> {
    #[inline(always)]
    fn put(&mut self, index: usize, lanes: Lanes<R>) {
        self.0[index] = lanes.register;
    }
}

/// Room for a tile's elements of `N` floats, on their way from a [`Feed`] or to a [`Drain`].
pub type Spare<const N: usize = 3> = [[f32; N]; MAX_TILE];

/// The elements that are worked on at once: a register's worth, or the last few.
#[derive(Clone, Copy)]
pub struct Tile<R: Register> {
    /// Where they are in the inputs.
    pub span: Span<R>,
    /// The number of the first in the output, which may be a thread's part of the whole.
    pub out_start: usize,
}

impl<R: Register> Tile<R> {
    /// The span in a [`Run`] or a [`Room`] of these elements.
    #[inline(always)]
    fn own(&self) -> Span<R> {
        Span { start: 0, len: if R::NATIVE { self.span.len } else { R::WIDTH }, ..self.span }
    }

    #[inline(always)]
    fn elements(&self) -> Range<usize> {
        self.span.start..self.span.start + self.span.len
    }

    /// Reads inputs of vectors, each into the slot of its number.
    #[inline(never)]
    pub fn read(&self, inputs: &[(usize, &dyn Feed)], spare: &mut Spare, to: &mut [Slot<R, 3>]) {
        let span = self.own();
        vectorised!(span.token, {
            for &(number, from) in inputs {
                to[number].set::<Triple<Lanes<R>>>(
                    match from.run(self.elements(), spare.as_flattened_mut()) {
                        Run::Same(floats) => {
                            let like = Lanes::uniform(span.token, 0.0);
                            Triple([
                                like.lift(floats[0]),
                                like.lift(floats[1]),
                                like.lift(floats[2]),
                            ])
                        }
                        Run::Planar([x, y, z]) => {
                            Triple([span.load(x), span.load(y), span.load(z)])
                        }
                        Run::Packed(floats) => span.load(floats.as_chunks::<3>().0),
                    },
                );
            }
        });
    }

    /// Reads an input of structs.
    #[inline(never)]
    pub fn read_structs<const N: usize>(&self, from: &dyn Feed, to: &mut Slot<R, N>) {
        let span = self.own();
        vectorised!(span.token, {
            if from.is_same() {
                for (register, float) in to.0.iter_mut().zip(only::<N>(from)) {
                    *register = R::splat(span.token, float);
                }
                return;
            }
            let mut spare: Spare<N> = [[0.0; N]; _];
            let Run::Packed(floats) = from.run(self.elements(), spare.as_flattened_mut()) else {
                unreachable!("only vectors have planes");
            };
            for (index, register) in to.0.iter_mut().enumerate() {
                *register = R::load(
                    span.token,
                    &span.column(floats.as_chunks::<N>().0, |all| all[index], 0),
                );
            }
        });
    }

    /// Writes the results.
    #[inline(never)]
    pub fn write(&self, from: &Slot<R, 3>, spare: &mut Spare, to: &mut dyn Drain) {
        let span = self.own();
        vectorised!(span.token, {
            let own = to.room(self.out_start..self.out_start + span.len);
            let has_room = own.is_some();
            match own.unwrap_or(Room::Packed(spare.as_flattened_mut())) {
                Room::Planar(mut planes) => span.store_planar(from.get(), &mut planes),
                Room::Packed(floats) => span.store(from.get(), floats.as_chunks_mut::<3>().0),
            }
            if !has_room {
                to.take(self.out_start, &spare[..span.len]);
            }
        });
    }
}

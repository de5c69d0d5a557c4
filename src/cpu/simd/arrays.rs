//! The elements of a short array of lanes, at an index that is the same in every lane.

use super::{lanes::Lanes, register::Register};
use crate::math::internal::{Flat, Primitives, Sink, varying};
use crate::math::{Formula, SHORT_ARRAY, Value, each_index, lifted};

/// The most floats in an element that [`of_element`] takes or gives.
const MOST_FLOATS: usize = 8;

/// An expression of an index into a short array, as a jump to a copy of it for each constant index. That leaves
/// the array where it is. An index that is only known at run time would copy it to memory each time.
macro_rules! at_constant {
    ($index:ident < $N:ident => $value:expr) => {
        at_constant!($index $N $value; 1 2 3 4 5 6 7)
    };
    ($index:ident $N:ident $value:expr; $($constant:literal)*) => {
        match $index {
            $($constant => { let $index: usize = $constant % $N; $value })*
            _ => { let $index: usize = 0; $value }
        }
    };
}

/// See [`Primitives::op_element`]. A field stays uniform if it is so in every element.
#[inline(always)]
pub fn element<R: Register, T: Value<Scalar = Lanes<R>>, const N: usize>(
    array: &[T; N],
    index: usize,
) -> T {
    if const { N > SHORT_ARRAY } {
        return varying(array[index]);
    }
    let found = at_constant!(index < N => array[index]);
    T::build(
        0,
        #[inline(always)]
        |field| {
            let (own, mut uniform) =
                (found.component(field), array[0].component(field).op_uniform().is_some());
            each_index!(at in 1..N { uniform &= array[at].component(field).op_uniform().is_some(); });
            match own.op_uniform() {
                Some(scalar) if uniform => own.lift(scalar),
                _ => own.op_varying(),
            }
        },
    )
}

/// See [`Primitives::op_of_element`].
#[inline(always)]
pub fn of_element<
    R: Register,
    F: Formula,
    T: Value<Scalar = Lanes<R>>,
    U: Value<Scalar = Lanes<R>>,
    const N: usize,
>(
    array: &[T; N],
    index: Lanes<R>,
) -> Option<U> {
    const { assert!(N <= SHORT_ARRAY && T::LEN <= MOST_FLOATS && U::LEN <= MOST_FLOATS) };
    let mut all = [Scalars { floats: [0.0; _], are_uniform: true }; N];
    array[0].visit(0, &mut all[0]);
    let mut are_uniform = all[0].are_uniform;
    each_index!(at in 1..N {
        array[at].visit(0, &mut all[at]);
        are_uniform &= all[at].are_uniform;
    });
    let number = (index.op_uniform().filter(|_| are_uniform)?.to_bits() as usize).min(N - 1);
    Some(lifted(at_constant!(number < N => call::<F>(all[number].floats)), index))
}

#[inline(always)]
fn call<F: Formula>(arguments: [f32; MOST_FLOATS]) -> [f32; MOST_FLOATS] {
    let mut results = [0.0; _];
    F::call::<glam::Vec3>(Flat(0, |at: usize| arguments[at]), &mut results[..]);
    results
}

/// The uniform values of an element's lanes.
#[derive(Clone, Copy)]
struct Scalars {
    floats: [f32; MOST_FLOATS],
    are_uniform: bool,
}

impl<R: Register> Sink<Lanes<R>> for Scalars {
    #[inline(always)]
    fn put(&mut self, index: usize, lanes: Lanes<R>) {
        self.floats[index] = lanes.op_uniform().unwrap_or(0.0);
        self.are_uniform &= lanes.op_uniform().is_some();
    }
}

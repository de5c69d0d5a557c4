//! Arrays as values, and their elements at an index that is only known at run time.

use super::integer::{Integer, Word};
use super::real::{Primitives, Whole};
use super::shape::Shape;
use super::struct_macros::Blank;
use super::value::{Decompose, Sink, varying};
use super::{Real, Uint, Value, choose, equal, min};

/// The longest array whose loops are written out. Such an array of lanes can stay out of memory, with
/// what is uniform in it known.
pub(crate) const SHORT_ARRAY: usize = 8;

/// Runs a block for each index of an array but the first.
macro_rules! each_index {
    ($index:ident in 1..$N:ident $block:block) => {
        each_index!(@rounds $index $N $block 1 2 3 4 5 6 7);
        if const { $N > $crate::math::SHORT_ARRAY } {
            let mut $index: usize = $crate::math::SHORT_ARRAY;
            while $index < $N {
                $block
                $index += 1;
            }
        }
    };
    (@rounds $index:ident $N:ident $block:block $($round:literal)*) => {$(
        if const { $round < $N } {
            let $index: usize = $round % $N;
            $block
        }
    )*};
}

#[cfg(feature = "simd")]
pub(crate) use each_index;

impl<R: Real, T: Value<Scalar = R>, const N: usize> Value for [T; N] {
    type Scalar = R;
}

// The loops are written out, since `array::from_fn` might not be inlined into a SIMD kernel.
impl<R: Copy, T: Decompose<R>, const N: usize> Decompose<R> for [T; N] {
    const SHAPE: Shape = {
        assert!(N > 0, "a shader has no empty arrays");
        Shape::Array(&T::SHAPE, N)
    };
    type Plain = [T::Plain; N];

    #[inline(always)]
    fn build(first: usize, component: impl Fn(usize) -> R + Copy) -> Self {
        let mut elements = [T::build(first, component); N];
        each_index!(index in 1..N {
            elements[index] = T::build(first + index * T::LEN, component);
        });
        elements
    }

    #[inline(always)]
    fn visit(self, first: usize, sink: &mut impl Sink<R>) {
        let mut index = 0;
        while index < N {
            self[index].visit(first + index * T::LEN, sink);
            index += 1;
        }
    }

    #[inline(always)]
    fn first_component(self) -> R {
        self[0].first_component()
    }

    #[inline(always)]
    fn component(self, index: usize) -> R {
        self[index / T::LEN].component(index % T::LEN)
    }

    #[inline(always)]
    fn as_floats(arrays: &[Self]) -> Option<&[R]> {
        T::as_floats(arrays.as_flattened())
    }

    #[inline(always)]
    fn as_floats_mut(arrays: &mut [Self]) -> Option<&mut [R]> {
        T::as_floats_mut(arrays.as_flattened_mut())
    }
}

impl<T: Blank + Copy, const N: usize> Blank for [T; N] {
    const BLANK: Self = [T::BLANK; N];
}

/// An array of shading values, at an index that is only known at run time. For a constant index, write
/// `array[2]` as usual. Sealed.
pub trait Array<T: Value>: Sized {
    /// The element at an index. An index outside the array gives the last one, on every back end.
    ///
    /// ```
    /// use rimlight::math::*;
    ///
    /// assert_eq!([0.25, 0.5].at(Uint::new(1)), 0.5);
    /// assert_eq!([0.25, 0.5].at(Int::new(-1)), 0.5);
    /// ```
    fn at<W: Word>(&self, index: Integer<W, T::Scalar, 1>) -> T;

    /// The array with another element at an index. An index outside the array changes nothing.
    #[must_use]
    fn with<W: Word>(&self, index: Integer<W, T::Scalar, 1>, element: T) -> Self;
}

impl<T: Value, const N: usize> Array<T> for [T; N] {
    #[inline(always)]
    fn at<W: Word>(&self, index: Integer<W, T::Scalar, 1>) -> T {
        let index = min(index.cast::<u32>(), N as u32 - 1);
        Primitives::op_whole(
            Whole::Element,
            *self,
            index,
            #[inline(always)]
            || element(self, index),
        )
    }

    #[inline(always)]
    fn with<W: Word>(&self, index: Integer<W, T::Scalar, 1>, element: T) -> Self {
        let (index, mut elements, mut number) = (index.cast::<u32>(), *self, 0);
        while number < N {
            elements[number] = choose(equal(index, number as u32), element, self[number]);
            number += 1;
        }
        elements
    }
}

/// The element at an index within the array, which may differ from lane to lane.
#[inline(always)]
fn element<T: Value, const N: usize>(array: &[T; N], index: Uint<T::Scalar>) -> T {
    if let Some(bits) = index.first_component().op_uniform() {
        return Primitives::op_element(array, bits.to_bits() as usize);
    }
    // A run-time index keeps an array in memory, so it goes into a copy.
    let (mut found, mut number, all) = (array[0], 1, *array);
    while number < N {
        found = choose(equal(index, number as u32), all[number], found);
        number += 1;
    }
    varying(found)
}

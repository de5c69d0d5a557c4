//! Arrays and `Vec`s as inputs and outputs: a reference to one stands for its slice.

use super::erased::Feed;
use super::input::{Column, packed};
use super::output::Fill;
use crate::LengthError;
use crate::cpu::simd::{element::Element, lanes::Lanes, register::Register, span::Span};
use crate::math::Value;
use core::ops::Range;

macro_rules! like_slice {
    ([$($generics:tt)*] $container:ty) => {
        impl<E: Element + Sync, $($generics)*> Column for &$container {
            type Plain = E::Plain;
            const ELEMENT_FLOATS: usize = E::FLOATS;

            #[inline(always)]
            fn wrong_len(self, expected: usize) -> Option<usize> {
                self.as_slice().wrong_len(expected)
            }

            #[inline(always)]
            fn part(self, start: usize, len: usize) -> impl Column {
                &self[start..][..len]
            }

            #[inline(always)]
            fn load<R: Register, T: Value<Scalar = Lanes<R>>>(self, span: Span<R>) -> T {
                self.as_slice().load(span)
            }
        }

        impl<E: Element + Sync, $($generics)*> Feed for &$container {
            fn packed<'a>(&'a self, elements: Range<usize>, spare: &'a mut [f32]) -> &'a [f32] {
                packed(&self[elements], spare)
            }
        }

        impl<'a, E: Element + Send, $($generics)*> Fill for &'a mut $container {
            type Destination = &'a mut [E];

            #[inline(always)]
            fn elements(&self) -> Result<usize, LengthError> {
                Ok(self.len())
            }

            #[inline(always)]
            fn into_destination(self) -> (usize, &'a mut [E]) {
                (0, self)
            }
        }
    };
}

like_slice!([const N: usize] [E; N]);
#[cfg(feature = "std")]
like_slice!([] std::vec::Vec<E>);

//! 32-bit integers and their vectors. Each component lies in a scalar of the back end, as its bits.

mod arithmetic;
mod conversion;
mod operator;

use super::formula::Event;
use super::numbers::Arm;
use super::operand::{BackEnd, Operands, resolved};
use super::shape::Shape;
use super::struct_macros::Blank;
use super::value::{Decompose, Sink};
use super::{Join, Operand, Real, Value};
use core::fmt;
use core::marker::PhantomData;

pub(super) use conversion::floats;
pub use conversion::{Components, from_bits, to_bits, to_float, to_int, to_uint};
pub use operator::{Operation, Operator, Word};

/// A 32-bit integer, or a vector of them, with the same bits on every back end. Write its type as
/// [`Int`], [`Uint`], [`Int2`] and so on.
///
/// It has the operators of arithmetic and of bits, with a literal on either side. They follow WGSL, and
/// none can panic: arithmetic wraps, a shift takes the lowest five bits of its count, `x / 0` is `x`,
/// and `x % 0` is 0. [`min`](super::min), [`max`](super::max), [`clamp`](super::clamp),
/// [`abs`](super::abs), [`select`](super::select) and the comparisons take it too.
///
/// A function takes a plain `u32` or `i32` for a scalar, and a batch takes slices of those and of glam's
/// integer vectors. Elsewhere, `new`, `get` and `From` lead there and back.
///
/// ```
/// use rimlight::math::*;
///
/// shader!(
///     /// Mixes the bits of a key.
///     fn scramble<R: Real>(key: Uint<R>) -> Uint<R> {
///         let product = key * 0x9e37_79b9;
///         product ^ (product >> 16)
///     }
/// );
///
/// assert_eq!(scramble(2).get(), 0x3c6e_cf1c);
/// ```
#[derive(Clone, Copy)]
pub struct Integer<W, R, const N: usize>([R; N], PhantomData<W>);

macro_rules! aliases {
    ($($(#[$doc:meta])* $Name:ident = $W:ident $N:literal;)*) => {$(
        $(#[$doc])*
        pub type $Name<R = f32> = Integer<$W, R, $N>;
    )*};
}

aliases! {
    /// A signed [`Integer`].
    Int = i32 1;
    /// Two signed [`Integer`]s.
    Int2 = i32 2;
    /// Three signed [`Integer`]s.
    Int3 = i32 3;
    /// Four signed [`Integer`]s.
    Int4 = i32 4;
    /// An unsigned [`Integer`].
    Uint = u32 1;
    /// Two unsigned [`Integer`]s.
    Uint2 = u32 2;
    /// Three unsigned [`Integer`]s.
    Uint3 = u32 3;
    /// Four unsigned [`Integer`]s.
    Uint4 = u32 4;
}

impl<W: Word, R: Real, const N: usize> Integer<W, R, N> {
    /// Constants, on the back end of `like`.
    #[inline(always)]
    pub(super) fn lifted(words: [W; N], like: R) -> Self {
        let bits = Self::build(
            0,
            #[inline(always)]
            |at| like.op_constant(f32::from_bits(words[at].bits())),
        );
        R::op_observe(Event::Literal, bits)
    }

    /// A vector with the same integer in every component.
    #[inline(always)]
    #[must_use]
    pub fn splat(scalar: Integer<W, R, 1>) -> Self {
        Self([scalar.0[0]; N], PhantomData)
    }

    /// Its components.
    #[inline(always)]
    #[must_use]
    pub fn to_array(self) -> [Integer<W, R, 1>; N] {
        Decompose::build(
            0,
            #[inline(always)]
            |at| self.0[at],
        )
    }
}

impl<W: Word, R: Real, const N: usize> Value for Integer<W, R, N> {
    type Scalar = R;
}

impl<W: Word, R: Real, const N: usize> Decompose<R> for Integer<W, R, N> {
    const SHAPE: Shape = Shape::Vector(W::NUMBER, N);
    type Plain = Integer<W, f32, N>;

    #[inline(always)]
    fn build(first: usize, component: impl Fn(usize) -> R + Copy) -> Self {
        Self(Decompose::build(first, component), PhantomData)
    }

    #[inline(always)]
    fn visit(self, first: usize, sink: &mut impl Sink<R>) {
        self.0.visit(first, sink);
    }

    #[inline(always)]
    fn first_component(self) -> R {
        self.0[0]
    }

    #[inline(always)]
    fn component(self, index: usize) -> R {
        self.0[index]
    }
}

impl<W: Word, R: Real, const N: usize> Operand<Self> for Integer<W, R, N> {
    #[inline(always)]
    fn resolve(self, _like: Self) -> Self {
        self
    }
}

impl<W: Word, R: Real, const N: usize> Join<Self> for Integer<W, R, N> {
    type Output = Self;

    #[inline(always)]
    fn join(self, other: Self) -> [Self; 2] {
        [self, other]
    }
}

impl<W: Word, R: Real, const N: usize> Arm<R> for Integer<W, R, N> {
    type Output = Self;

    #[inline(always)]
    fn beside(self, _like: R) -> Self {
        self
    }
}

/// Lets `$Other` stand for an integer, on either side of it.
macro_rules! operand {
    ([$($generics:tt)*] $Other:ty => $Integer:ty, |$other:ident, $like:pat_param| $value:expr) => {
        impl<R: Real, $($generics)*> Operand<$Integer> for $Other {
            #[inline(always)]
            fn resolve(self, $like: $Integer) -> $Integer {
                let $other = self;
                $value
            }
        }

        impl<R: Real, $($generics)*> Join<$Other> for $Integer {
            type Output = Self;

            #[inline(always)]
            fn join(self, other: $Other) -> [Self; 2] {
                [self, other.resolve(self)]
            }
        }

        impl<R: Real, $($generics)*> Join<$Integer> for $Other {
            type Output = $Integer;

            #[inline(always)]
            fn join(self, other: $Integer) -> [$Integer; 2] {
                [self.resolve(other), other]
            }
        }
    };
}

macro_rules! vectors {
    ($($N:literal: $($name:ident $Name:ident $index:literal)+;)*) => {$(
        impl<W: Word, R: Real> Integer<W, R, $N> {
            /// A vector from its components, which may be literals.
            #[inline(always)]
            #[must_use]
            pub fn new<$($Name: Operand<Integer<W, R, 1>>),+>($($name: $Name),+) -> Self
            where
                crate::__shader!(@and_type $($Name)+): Operands<R>,
            {
                let like = crate::__shader!(@and $($name)+).context();
                Self([$(resolved($name, like).0[0]),+], PhantomData)
            }

            $(
                #[doc = concat!("Its component ", stringify!($name), ".")]
                #[inline(always)]
                #[must_use]
                pub fn $name(self) -> Integer<W, R, 1> {
                    Integer([self.0[$index]], PhantomData)
                }
            )+
        }

        operand!([W: Word] Integer<W, R, 1> => Integer<W, R, $N>, |scalar, _| Integer::splat(scalar));
    )*};
}

vectors! {
    2: x X 0 y Y 1;
    3: x X 0 y Y 1 z Z 2;
    4: x X 0 y Y 1 z Z 2 w Last 3;
}

macro_rules! words {
    ($($W:ident)*) => {$(
        impl Integer<$W, f32, 1> {
            /// A plain integer as this type.
            #[inline(always)]
            #[must_use]
            pub const fn new(value: $W) -> Self {
                Self::from_array([value])
            }

            /// Its value.
            #[inline(always)]
            #[must_use]
            pub const fn get(self) -> $W {
                self.0[0].to_bits() as $W
            }
        }

        impl<const N: usize> Integer<$W, f32, N> {
            /// Plain integers as this type.
            #[inline(always)]
            #[must_use]
            pub const fn from_array(values: [$W; N]) -> Self {
                let (mut bits, mut at) = ([0.0; N], 0);
                while at < N {
                    bits[at] = f32::from_bits(values[at] as u32);
                    at += 1;
                }
                Self(bits, PhantomData)
            }
        }

        impl From<$W> for Integer<$W, f32, 1> {
            #[inline(always)]
            fn from(value: $W) -> Self {
                Self::new(value)
            }
        }

        impl From<Integer<$W, f32, 1>> for $W {
            #[inline(always)]
            fn from(value: Integer<$W, f32, 1>) -> Self {
                value.get()
            }
        }

        impl BackEnd for $W {
            type Scalar = f32;

            #[inline(always)]
            fn like(self) -> f32 {
                0.0
            }
        }

        operand!([const N: usize] $W => Integer<$W, R, N>, |word, like| Integer::lifted([word; N], like.0[0]));
    )*};
}

words!(i32 u32);

impl<W: Word, const N: usize> Integer<W, f32, N> {
    /// Its components as plain integers.
    #[inline(always)]
    pub(super) fn words(self) -> [W; N] {
        self.0.map(|bits| W::from_bits(bits.to_bits()))
    }
}

impl<W: Word, const N: usize> Blank for Integer<W, f32, N> {
    const BLANK: Self = Self([0.0; N], PhantomData);
}

impl<W: Word, const N: usize> Default for Integer<W, f32, N> {
    fn default() -> Self {
        Self::BLANK
    }
}

impl<W: Word, const N: usize> PartialEq for Integer<W, f32, N> {
    fn eq(&self, other: &Self) -> bool {
        self.words() == other.words()
    }
}

impl<W: Word, const N: usize> Eq for Integer<W, f32, N> {}

impl<W: Word, const N: usize> fmt::Debug for Integer<W, f32, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.words()[..] {
            [only] => only.fmt(f),
            all => all.fmt(f),
        }
    }
}

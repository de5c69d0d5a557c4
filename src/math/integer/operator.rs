//! The one table of operations on 32 bits, which scalars and SIMD lanes share.

use crate::math::shape::Number;
use core::fmt::Debug;
use core::marker::PhantomData;

/// `i32` or `u32`. Sealed.
pub trait Word: Copy + Ord + Debug {
    /// Which of the two it is.
    const NUMBER: Number;

    /// Its bits.
    fn bits(self) -> u32;
    /// The integer that has these bits.
    fn from_bits(bits: u32) -> Self;
    /// Its value.
    fn wide(bits: u32) -> i64;
    /// The nearest float.
    fn float(bits: u32) -> f32;
    /// The whole part of a float, or the nearest integer that is a float too.
    fn whole(x: f32) -> Self;
}

macro_rules! words {
    ($($W:ident $Number:ident $largest:literal)*) => {$(
        impl Word for $W {
            const NUMBER: Number = Number::$Number;

            #[inline(always)]
            fn bits(self) -> u32 {
                self as u32
            }

            #[inline(always)]
            fn from_bits(bits: u32) -> Self {
                bits as Self
            }

            #[inline(always)]
            fn wide(bits: u32) -> i64 {
                Self::from_bits(bits).into()
            }

            #[inline(always)]
            fn float(bits: u32) -> f32 {
                Self::from_bits(bits) as f32
            }

            #[inline(always)]
            fn whole(x: f32) -> Self {
                (x as Self).min($largest)
            }
        }
    )*};
}

words!(i32 Int 0x7fff_ff80 u32 Uint 0xffff_ff00);

/// An operation on the bits of two scalars, as a type, so that each use compiles to just its own
/// instructions.
pub trait Operator {
    /// Which it is.
    const OPERATION: Operation;
    /// The kind of integer that it takes or gives.
    const NUMBER: Number;

    /// The bits of its result.
    fn apply(a: u32, b: u32) -> u32;
}

macro_rules! operators {
    (|$a:ident, $b:ident| $($Name:ident = $value:expr;)*) => {
        /// What an [`Operator`] does.
        #[expect(missing_docs, reason = "`Integer` documents these")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Operation {
            $($Name,)*
        }

        $(
            pub struct $Name<W>(PhantomData<W>);

            impl<W: Word> Operator for $Name<W> {
                const OPERATION: Operation = Operation::$Name;
                const NUMBER: Number = W::NUMBER;

                #[inline(always)]
                #[allow(unused_variables, reason = "some have one operand")]
                fn apply($a: u32, $b: u32) -> u32 {
                    $value
                }
            }
        )*
    };
}

operators! { |a, b|
    Add = a.wrapping_add(b);
    Sub = a.wrapping_sub(b);
    Mul = a.wrapping_mul(b);
    Div = W::wide(a).checked_div(W::wide(b)).map_or(a, |quotient| quotient as u32);
    Rem = W::wide(a).checked_rem(W::wide(b)).map_or(0, |remainder| remainder as u32);
    BitAnd = a & b;
    BitOr = a | b;
    BitXor = a ^ b;
    Shl = a.wrapping_shl(b);
    Shr = match W::NUMBER {
        Number::Int => a.cast_signed().wrapping_shr(b).cast_unsigned(),
        _ => a.wrapping_shr(b),
    };
    Min = W::from_bits(a).min(W::from_bits(b)).bits();
    Max = W::from_bits(a).max(W::from_bits(b)).bits();
    Less = truth(W::from_bits(a) < W::from_bits(b));
    AtMost = truth(W::from_bits(a) <= W::from_bits(b));
    Greater = truth(W::from_bits(a) > W::from_bits(b));
    AtLeast = truth(W::from_bits(a) >= W::from_bits(b));
    Equal = truth(a == b);
    Neg = a.wrapping_neg();
    Not = !a;
    Abs = if W::wide(a) < 0 { a.wrapping_neg() } else { a };
    CountOnes = a.count_ones();
    ReverseBits = a.reverse_bits();
    ToFloat = W::float(a).to_bits();
    FromFloat = W::whole(f32::from_bits(a)).bits();
    FromInteger = a;
}

/// The bits of 1.0 or of 0.0.
#[inline(always)]
fn truth(holds: bool) -> u32 {
    if holds { 1.0_f32.to_bits() } else { 0 }
}

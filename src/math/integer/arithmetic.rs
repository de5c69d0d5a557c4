//! The operators of integers, and the built-ins that they share with floats.

use super::Integer;
use super::operator::{self, Operator, Word};
use crate::math::numbers::{Numbers, Ordered};
use crate::math::operand::resolved;
use crate::math::value::Decompose;
use crate::math::{Mask, Operand, Real, choose};
use core::ops;

impl<W: Word, R: Real, const N: usize> Integer<W, R, N> {
    #[inline(always)]
    fn zip<O: Operator>(self, other: [R; N]) -> Self {
        Self::build(
            0,
            #[inline(always)]
            |at| self.0[at].op_bits::<O>(other[at]),
        )
    }

    /// The bits moved towards the highest by a constant from 1 to 31, with those that leave there
    /// coming in at the lowest.
    #[inline(always)]
    #[must_use]
    pub fn rotate_left(self, count: u32) -> Self {
        let bits = self.cast::<u32>();
        ((bits << count) | (bits >> (count.wrapping_neg() % 32))).cast()
    }

    /// The number of bits that are 1.
    #[inline(always)]
    #[must_use]
    pub fn count_ones(self) -> Self {
        self.zip::<operator::CountOnes<W>>(self.0)
    }

    /// The bits in the opposite order.
    #[inline(always)]
    #[must_use]
    pub fn reverse_bits(self) -> Self {
        self.zip::<operator::ReverseBits<W>>(self.0)
    }

    /// The same bits as either kind of integer.
    #[inline(always)]
    pub(in crate::math) fn cast<To: Word>(self) -> Integer<To, R, N> {
        Decompose::build(
            0,
            #[inline(always)]
            |at| self.0[at].op_bits::<operator::FromInteger<To>>(self.0[at]),
        )
    }
}

macro_rules! binary {
    ($($Op:ident $op:ident $Assign:ident $assign:ident by $Right:ident;)*) => {$(
        impl<W: Word, R: Real, const N: usize, B: Operand<Integer<$Right, R, N>>> ops::$Op<B> for Integer<W, R, N> {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: B) -> Self {
                self.zip::<operator::$Op<W>>(resolved(other, self.0[0]).0)
            }
        }

        impl<W: Word, R: Real, const N: usize, B: Operand<Integer<$Right, R, N>>> ops::$Assign<B> for Integer<W, R, N> {
            #[inline(always)]
            fn $assign(&mut self, other: B) {
                *self = ops::$Op::$op(*self, other);
            }
        }

        binary!(@literal u32 $Op $op);
        binary!(@signed $Right $Op $op);
    )*};
    (@signed u32 $($shift:tt)*) => {};
    (@signed W $Op:ident $op:ident) => {
        binary!(@literal i32 $Op $op);
    };
    (@literal $W:ident $Op:ident $op:ident) => {
        impl<R: Real, const N: usize> ops::$Op<Integer<$W, R, N>> for $W {
            type Output = Integer<$W, R, N>;

            #[inline(always)]
            fn $op(self, other: Integer<$W, R, N>) -> Integer<$W, R, N> {
                self.resolve(other).zip::<operator::$Op<$W>>(other.0)
            }
        }
    };
}

binary! {
    Add add AddAssign add_assign by W;
    Sub sub SubAssign sub_assign by W;
    Mul mul MulAssign mul_assign by W;
    Div div DivAssign div_assign by W;
    Rem rem RemAssign rem_assign by W;
    BitAnd bitand BitAndAssign bitand_assign by W;
    BitOr bitor BitOrAssign bitor_assign by W;
    BitXor bitxor BitXorAssign bitxor_assign by W;
    Shl shl ShlAssign shl_assign by u32;
    Shr shr ShrAssign shr_assign by u32;
}

macro_rules! unary {
    ($($Op:ident $op:ident),*) => {$(
        impl<W: Word, R: Real, const N: usize> ops::$Op for Integer<W, R, N> {
            type Output = Self;

            #[inline(always)]
            fn $op(self) -> Self {
                self.zip::<operator::$Op<W>>(self.0)
            }
        }
    )*};
}

unary!(Neg neg, Not not);

impl<W: Word, R: Real, const N: usize> Numbers for Integer<W, R, N> {
    #[inline(always)]
    fn least(a: Self, b: Self) -> Self {
        a.zip::<operator::Min<W>>(b.0)
    }

    #[inline(always)]
    fn greatest(a: Self, b: Self) -> Self {
        a.zip::<operator::Max<W>>(b.0)
    }

    #[inline(always)]
    fn magnitude(x: Self) -> Self {
        x.zip::<operator::Abs<W>>(x.0)
    }

    #[inline(always)]
    fn selected(mask: R::Bool, yes: Self, no: Self) -> Self {
        choose(Mask { bits: mask, like: yes.0[0] }, yes, no)
    }
}

macro_rules! comparisons {
    ($($name:ident = $Operator:ident;)*) => {$(
        #[inline(always)]
        fn $name(a: Self, b: Self) -> R::Bool {
            a.0[0].op_compare::<operator::$Operator<W>>(b.0[0])
        }
    )*};
}

impl<W: Word, R: Real> Ordered for Integer<W, R, 1> {
    comparisons! {
        is_less = Less;
        is_at_most = AtMost;
        is_greater = Greater;
        is_at_least = AtLeast;
        is_equal = Equal;
    }
}

//! What a step's format does to its value. Every value is held as an f64, which has all the integers.

use super::module::Scalar;
use super::{Interval, Op, Precision};

impl Scalar {
    /// How a float of this format is rounded.
    #[inline]
    pub fn precision(self) -> Precision {
        if self == Self::F16 { Precision::Half } else { Precision::Single }
    }

    /// The format that a value of this type has, when a function is computed in `precision`.
    pub fn computed_in(self, precision: Precision) -> Self {
        match (self, precision) {
            (Self::F16, Precision::Single) => Self::F32,
            (Self::F32, Precision::Half) => Self::F16,
            _ => self,
        }
    }

    /// Its least and its greatest value.
    #[inline]
    pub fn limits(self) -> Interval {
        match self {
            Self::Bool => Interval::UNIT,
            Self::I32 => Interval::new(i32::MIN.into(), i32::MAX.into()),
            Self::U32 => Interval::new(0.0, u32::MAX.into()),
            Self::F16 | Self::F32 => Interval::within(self.precision().max()),
        }
    }

    /// The integer of this format that has the same lowest 32 bits.
    #[inline]
    pub fn wrapped(self, value: i64) -> f64 {
        if self == Self::U32 { (value as u32).into() } else { (value as i32).into() }
    }

    /// The values that an argument in this range has. An integer takes the whole part, or its limit.
    #[inline]
    pub fn arguments(self, given: Interval) -> Interval {
        if self.is_integer() { given.map(f64::trunc).clamped(self.limits()) } else { given }
    }
}

impl Op {
    /// A primitive's value in a format: an integer's is wrapped, and a float's is not yet rounded.
    #[inline]
    pub fn value_as(self, format: Scalar, operands @ [a, b, _]: [f64; 3]) -> f64 {
        match self {
            _ if !format.is_integer() => self.value(operands),
            // An f64 has too few bits for the product.
            Self::Mul | Self::Square => format.wrapped((a as i64).wrapping_mul(b as i64)),
            _ => format.wrapped(self.value(operands) as i64),
        }
    }

    /// The range of [`Self::value_as`].
    #[inline]
    pub fn range_as(self, format: Scalar, operands: [Interval; 3]) -> Interval {
        /// Beyond this, an f64 lacks some integers.
        const EXACT: f64 = (1_u64 << 53) as f64;

        if !format.is_integer() {
            return self.range(operands);
        }
        // The bits of 0 depend on its sign, which an interval does not have.
        let has_sign = matches!(self, Self::Bits | Self::HalfBits);
        if operands.iter().all(|operand| operand.is_point()) && !has_sign {
            return Interval::point(self.value_as(format, operands.map(|operand| operand.low)));
        }
        let exact = self.range(operands);
        let [low, high] = [exact.low, exact.high].map(|end| format.wrapped(end as i64));
        let wraps_as_one = exact.magnitude() < EXACT && high - low == exact.width();
        if wraps_as_one { Interval::new(low, high) } else { format.limits() }
    }
}

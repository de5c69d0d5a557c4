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

    /// The value that these 32 bits have in this format. Those of a float are an f32's.
    #[inline]
    pub fn of_bits(self, bits: u32) -> f64 {
        if self.is_integer() { self.wrapped(bits.into()) } else { f32::from_bits(bits).into() }
    }

    /// The 32 bits that an argument has in this format.
    #[inline]
    pub fn bits(self, argument: f64) -> u32 {
        match self.is_integer() {
            true => self.arguments(Interval::point(argument)).low as i64 as u32,
            false => (argument as f32).to_bits(),
        }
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

#[cfg(test)]
mod tests {
    use super::Scalar::{self, F32, I32, U32};
    use super::{Interval, Op};
    use crate::ir::random::Random;

    /// A value that favours 0, the powers of 2, and the ends of the formats.
    fn value(random: &mut Random, format: Scalar) -> f64 {
        let power = 1_i64 << random.pick(&[0, 1, 2, 5, 10, 15, 16, 23, 30, 31, 32]);
        let whole = random.pick(&[0, 1, -1]) * power + random.below(9) as i64 - 4;
        match (format, random.below(4)) {
            (F32, 0) => (whole as f32).into(),
            (F32, _) => (random.scale(1e-9, 1e10) * random.pick(&[1.0, -1.0])).into(),
            (_, 0) => format.wrapped(random.below(1 << 32) as i64),
            _ => format.wrapped(whole),
        }
    }

    #[test]
    fn a_range_holds_every_value_and_shows_every_fault() {
        use Op::*;

        let on_integers = [
            Add,
            Sub,
            Mul,
            Neg,
            Abs,
            Sign,
            Min,
            Max,
            StrictClamp,
            Quotient,
            TotalQuotient,
            Remainder,
            StrictRemainder,
            TotalRemainder,
            BitAnd,
            BitOr,
            BitXor,
            ShiftLeft,
            ShiftRight,
            CountOnes,
            ReverseBits,
            HighestBit,
            LowestBit,
        ];
        let between = [
            (Convert, I32, U32),
            (Convert, U32, I32),
            (ToInt, F32, I32),
            (ToUint, F32, U32),
            (Bits, F32, U32),
            (FromBits, U32, F32),
            (HalfBits, F32, U32),
            (CopySign, F32, F32),
        ];
        let cases =
            on_integers.into_iter().flat_map(|op| [(op, I32, I32), (op, U32, U32)]).chain(between);
        let mut random = Random::new(3);
        for (op, from, to) in cases {
            for _ in 0..5000 {
                let mut sorted = [(); 3].map(|()| [(); 3].map(|()| value(&mut random, from)));
                sorted.iter_mut().for_each(|three| three.sort_by(f64::total_cmp));
                let ranges = sorted.map(|[low, _, high]| Interval::new(low, high));
                let operands = sorted.map(|three| random.pick(&three));
                let (value, range) = (op.value_as(to, operands), op.range_as(to, ranges));
                match op.fault(operands.map(Interval::point)) {
                    Some(_) => {
                        assert!(op.fault(ranges).is_some(), "{op:?} of {operands:?} in {ranges:?}")
                    }
                    None => assert!(
                        range.contains(value),
                        "{op:?} of {operands:?} is outside {range:?}, for {ranges:?}"
                    ),
                }
            }
        }
    }

    #[test]
    fn every_half_keeps_its_bits() {
        for bits in (0..0x7c00).chain(0x8000..0xfc00).map(f64::from) {
            let half = Op::FromHalfBits.value([bits; 3]);
            assert_eq!(Op::HalfBits.value([half; 3]), bits);
        }
        assert_eq!([1.0, 65_504.0].map(|half| Op::HalfBits.value([half; 3])), [15_360.0, 31_743.0]);
    }
}

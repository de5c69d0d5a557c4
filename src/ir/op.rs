//! The one table of operations: what each takes, gives, and is undefined for.
//!
//! What an implementation may add in error is in `bounds/model.rs`, and how a shader spells an
//! operation in `languages/print/operations.rs`.

use super::bits::{self, scale, word};
use super::interval::NEAREST_ZERO;
use super::module::Scalar;
use super::{Interval, Precision};
use crate::math::internal::MAX_POW_LOG2;
use core::f64::consts::{FRAC_PI_2, PI, TAU};

/// Why a step has no value that can be relied on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    DivisionByZero,
    Overflow,
    NegativeRoot,
    InverseRootOfZero,
    /// A shader's `pow` of a base below 0.
    NegativeBase,
    /// A shader's `pow` of 0, to an exponent of 0 or less.
    ZeroBase,
    /// A logarithm of 0 or less.
    Logarithm,
    /// An `asin` or an `acos` outside [−1, 1].
    PastOne,
    /// An `atanh` of ±1 or more.
    AtOne,
    /// An `acosh` of less than 1.
    BelowOne,
    /// A shader's `atan2` of (0, 0).
    NoAngle,
    /// A shader's `clamp` whose limits are reversed, in a language that forbids it.
    ReversedLimits,
    /// A shader's `smoothstep` whose edges are equal.
    EqualEdges,
    /// A shader's `smoothstep` whose edges are reversed, in a language that forbids it.
    ReversedEdges,
    /// A float that is converted to an integer type which has no such number.
    NoSuchInteger,
    /// An integer's `%` with a negative operand, in a language that forbids it.
    NegativeRemainder,
    /// A shift by less than 0 or by more than 31, in a language that forbids it.
    LongShift,
    /// The bits of an infinity or a NaN, taken as a float.
    NoNumber,
    /// An index outside its array or vector.
    OutOfBounds,
    /// A value that nothing has set.
    Unset,
    /// A loop that goes on after the last round that was unrolled. This is no fault of the shader.
    Unfinished,
}

/// A primitive's row is `Name(operands) = its value, over its range`, and then for each way in which
/// it can be undefined, `if a test of the operands' intervals => the fault`.
macro_rules! operations {
    (
        primitive {$(
            $(#[$doc:meta])*
            $Op:ident($($x:ident),+) = $value:expr, over $range:expr
                $(, if $undefined:expr => $fault:ident)*;
        )*}
        composed {$($(#[$composed_doc:meta])* $Composed:ident($($y:ident),+);)*}
    ) => {
        /// An operation. A primitive works on each component, and has a value and a range. The
        /// others are made of primitives, in `compose.rs`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Op {
            $($(#[$doc])* $Op,)*
            $($(#[$composed_doc])* $Composed,)*
        }

        impl Op {
            /// The number of operands.
            #[inline]
            pub const fn arity(self) -> usize {
                match self {
                    $(Self::$Op => [$(stringify!($x)),+].len(),)*
                    $(Self::$Composed => [$(stringify!($y)),+].len(),)*
                }
            }

            /// A primitive's value in f64. A mask is 0 or 1.
            #[inline]
            pub fn value(self, operands: [f64; 3]) -> f64 {
                match (self, operands) {
                    $((Self::$Op, [$($x,)+ ..]) => $value,)*
                    _ => unreachable!("{self:?} is no primitive"),
                }
            }

            /// The values that a primitive has for those of these operands that it is defined for.
            #[inline]
            pub fn range(self, operands: [Interval; 3]) -> Interval {
                match (self, operands) {
                    $((Self::$Op, [$($x,)+ ..]) => $range,)*
                    _ => unreachable!("{self:?} is no primitive"),
                }
            }

            /// Why a primitive is undefined for some of these operands, if it is.
            #[inline]
            #[allow(unused_variables, reason = "a domain concerns only some operands")]
            pub fn fault(self, operands: [Interval; 3]) -> Option<Fault> {
                match (self, operands) {
                    $((Self::$Op, [$($x,)+ ..]) => {
                        $(if $undefined { return Some(Fault::$fault); })*
                        None
                    })*
                    _ => None,
                }
            }
        }
    };
}

type I = Interval;

operations! {
    primitive {
        Add(a, b) = a + b, over a.plus(b);
        Sub(a, b) = a - b, over a.plus(b.negated());
        Mul(a, b) = a * b, over a.times(b);
        /// A value times itself, which unlike a product is known not to be negative.
        Square(a) = a * a, over a.abs().map(|x| x * x);
        Div(a, b) = a / b, over a.over(b), if b.contains(0.0) => DivisionByZero;
        Neg(a) = -a, over a.negated();
        Min(a, b) = a.min(b), over a.corners(b, f64::min);
        Max(a, b) = a.max(b), over a.corners(b, f64::max);
        Abs(a) = a.abs(), over a.abs();
        Sign(a) = sign(a), over a.map(sign);
        Floor(a) = a.floor(), over a.map(f64::floor);
        Ceil(a) = a.ceil(), over a.map(f64::ceil);
        Trunc(a) = a.trunc(), over a.map(f64::trunc);
        /// A tie goes to the even neighbour.
        Round(a) = a.round_ties_even(), over a.map(f64::round_ties_even);
        Fract(a) = a - a.floor(), over fract(a);
        Saturate(a) = a.clamp(0.0, 1.0), over a.clamped(I::UNIT);
        Sqrt(a) = a.sqrt(), over a.at_least(0.0).map(f64::sqrt), if a.low < 0.0 => NegativeRoot;
        InverseSqrt(a) = a.sqrt().recip(), over a.at_least(NEAREST_ZERO).map(|x| x.sqrt().recip()),
            if a.low < 0.0 => NegativeRoot, if a.low == 0.0 => InverseRootOfZero;
        Exp2(a) = libm::exp2(a), over a.map(|x| x.min(OUT_OF_REACH).exp2());
        Log2(a) = libm::log2(a), over a.at_least(NEAREST_ZERO).map(f64::log2),
            if a.low <= 0.0 => Logarithm;
        Log(a) = libm::log(a), over a.at_least(NEAREST_ZERO).map(f64::ln),
            if a.low <= 0.0 => Logarithm;
        Sin(a) = libm::sin(a), over a.wave(f64::sin, FRAC_PI_2);
        Cos(a) = libm::cos(a), over a.wave(f64::cos, 0.0);
        /// Of an angle in turns, which a shader brings within half a turn of 0 first.
        SinOfTurns(a) = libm::sin(TAU * (a - a.round())), over a.times(I::point(TAU)).wave(f64::sin, FRAC_PI_2);
        CosOfTurns(a) = libm::cos(TAU * (a - a.round())), over a.times(I::point(TAU)).wave(f64::cos, 0.0);
        Asin(a) = libm::asin(a), over a.clamped(I::within(1.0)).map(f64::asin),
            if a.magnitude() > 1.0 => PastOne;
        Acos(a) = libm::acos(a), over a.clamped(I::within(1.0)).map(f64::acos),
            if a.magnitude() > 1.0 => PastOne;
        Atan2(y, x) = libm::atan2(y + 0.0, x + 0.0), over angles(y, x),
            if y.contains(0.0) && x.contains(0.0) => NoAngle;
        Sinh(a) = libm::sinh(a), over a.clamped(I::within(OUT_OF_REACH)).map(f64::sinh);
        Cosh(a) = libm::cosh(a), over a.abs().map(|x| x.min(OUT_OF_REACH).cosh());
        Tanh(a) = libm::tanh(a), over a.map(f64::tanh);
        Asinh(a) = libm::asinh(a), over a.map(libm::asinh);
        Acosh(a) = libm::acosh(a), over a.at_least(1.0).map(libm::acosh), if a.low < 1.0 => BelowOne;
        Atanh(a) = libm::atanh(a), over a.clamped(I::within(NEAREST_ONE)).map(libm::atanh),
            if a.magnitude() >= 1.0 => AtOne;
        /// Rounds to a half, either way, and may flush a subnormal one.
        QuantizeToHalf(a) = Precision::Half.nearest(a), over halves(a);
        /// A shader's own, in a language that forbids reversed limits.
        StrictClamp(x, low, high) = x.max(low).min(high), over x.corners(low, f64::max).corners(high, f64::min),
            if low.high > high.low => ReversedLimits;
        /// rimlight's own power, which is defined for all operands.
        Pow(a, b) = total_pow(a, b), over a.corners(b, total_pow);
        /// The same, where a negative exponent counts as 0.
        ClampedPow(a, b) = clamped_pow(a, b), over a.corners(b, clamped_pow);
        /// The clamped power of a base that stops at 1.
        LoosePow(a, b) = clamped_pow(a.min(1.0), b), over a.corners(b, |a, b| clamped_pow(a.min(1.0), b));
        /// A shader's own power.
        GpuPow(a, b) = libm::exp2(b * libm::log2(a)), over powers(a, b),
            if a.low < 0.0 => NegativeBase,
            if a.low == 0.0 && b.low <= 0.0 => ZeroBase;
        Mix(a, b, t) = mix(a, b, t), over mixes(a, b, t);
        /// A shader's own, whose edges may be reversed.
        Smoothstep(a, b, x) = smoothstep(a, b, x), over smoothsteps(a, b, x), if a.meets(b) => EqualEdges;
        /// A shader's own, in a language that forbids reversed edges.
        StrictSmoothstep(a, b, x) = smoothstep(a, b, x), over smoothsteps(a, b, x),
            if a.high > b.low => ReversedEdges, if a.meets(b) => EqualEdges;
        Less(a, b) = (a < b).into(), over I::mask(a.high < b.low, a.low < b.high);
        AtMost(a, b) = (a <= b).into(), over I::mask(a.high <= b.low, a.low <= b.high);
        Greater(a, b) = (a > b).into(), over I::mask(a.low > b.high, a.high > b.low);
        AtLeast(a, b) = (a >= b).into(), over I::mask(a.low >= b.high, a.high >= b.low);
        Equal(a, b) = (a == b).into(), over I::mask(a.is_point() && a == b, a.meets(b));
        /// Unless the program is strict, `b` is evaluated only where `a` holds.
        And(a, b) = a.min(b), over a.corners(b, f64::min);
        /// Unless the program is strict, `b` is evaluated only where `a` does not hold.
        Or(a, b) = a.max(b), over a.corners(b, f64::max);
        Not(a) = 1.0 - a, over a.map(|x| 1.0 - x);
        Select(mask, yes, no) = if mask == 1.0 { yes } else { no }, over arms(mask, yes, no);
        CopySign(a, b) = a.copysign(b), over bits::signed(a, b);
        /// The value in the step's own format. It does not turn a float into an integer.
        Convert(a) = a, over a;
        ToInt(a) = whole(a, Scalar::I32), over a.map(|x| whole(x, Scalar::I32)),
            if a.low < i32::MIN.into() || a.high >= -f64::from(i32::MIN) => NoSuchInteger;
        ToUint(a) = whole(a, Scalar::U32), over a.map(|x| whole(x, Scalar::U32)),
            if a.low < 0.0 || a.high > u32::MAX.into() => NoSuchInteger;
        /// An integer that a GPU may hold in 16 bits or in more, so that only those that fit are the same on all.
        ToShort(a) = (a as i64 as i16).into(), over a.clamped(SHORT), if a.clamped(SHORT) != a => Overflow;
        ToUshort(a) = (a as i64 as u16).into(), over a.clamped(USHORT), if a.clamped(USHORT) != a => Overflow;
        /// Of integers, rounded towards 0.
        Quotient(a, b) = (a / b).trunc(), over bits::quotients(a, b, false),
            if b.contains(0.0) => DivisionByZero;
        /// WGSL's, which takes a divisor of 0 for 1.
        TotalQuotient(a, b) = if b == 0.0 { a } else { (a / b).trunc() }, over bits::quotients(a, b, true);
        /// Of integers, with the sign of the first.
        Remainder(a, b) = a % b, over bits::remainders(a, b), if b.contains(0.0) => DivisionByZero;
        /// GLSL's, which forbids negative operands.
        StrictRemainder(a, b) = a % b, over bits::remainders(a, b),
            if b.contains(0.0) => DivisionByZero, if a.low < 0.0 || b.low < 0.0 => NegativeRemainder;
        /// WGSL's, which takes a divisor of 0 for 1.
        TotalRemainder(a, b) = if b == 0.0 { 0.0 } else { a % b }, over bits::remainders(a, b);
        BitAnd(a, b) = (a as i64 & b as i64) as f64, over bits::conjunctions(a, b);
        BitOr(a, b) = (a as i64 | b as i64) as f64, over bits::disjunctions(a, b, false);
        BitXor(a, b) = (a as i64 ^ b as i64) as f64, over bits::disjunctions(a, b, true);
        ShiftLeft(a, b) = a * scale(b), over a.times(bits::scales(b)),
            if b.low < 0.0 || b.high > 31.0 => LongShift;
        /// A signed integer keeps its sign.
        ShiftRight(a, b) = (a / scale(b)).floor(), over a.corners(bits::scales(b), |a, b| (a / b).floor()),
            if b.low < 0.0 || b.high > 31.0 => LongShift;
        CountOnes(a) = word(a).count_ones().into(), over I::new((!a.contains(0.0)).into(), 32.0);
        ReverseBits(a) = word(a).reverse_bits().into(), over bits::any_integer(a);
        HighestBit(a) = bits::highest_bit(a), over bits::bit_numbers(a);
        LowestBit(a) = bits::lowest_bit(a), over bits::bit_numbers(a);
        /// The bits of an f32.
        Bits(a) = bits::bits(a), over bits::all_bits(a);
        /// The f32 that has the bits of an unsigned integer.
        FromBits(a) = bits::from_bits(a), over bits::floats(a), if bits::has_no_number(a) => NoNumber;
        /// The 16 bits of the nearest half.
        HalfBits(a) = bits::half_bits(a), over bits::all_half_bits(a),
            if a.magnitude() > Precision::Half.max() => Overflow;
        /// The half that has the bits of an unsigned integer below 2¹⁶.
        FromHalfBits(a) = bits::from_half_bits(a), over bits::halves_of(a),
            if bits::has_no_half(a) => NoNumber;
        /// An index, which must be from 0 to `last`. Any other gives the nearer end.
        Index(index, last) = index.min(last).max(0.0), over index.corners(last, f64::min).at_least(0.0),
            if index.low < 0.0 || index.high > last.low => OutOfBounds;
        /// What stands for a value that nothing has set.
        Unset(zero) = zero, over zero, if true => Unset;
        /// A value that can be had only once another has been computed.
        After(value, _needed) = value, over value;
        /// The same for an argument that stands for what lies at some coordinates. At others, as in a
        /// loop's next round, it may be any other value of that argument.
        Sample(value, _coordinates) = value, over value;
        /// A sample of one of the steps' images, which count as four channels each. Only they have its value.
        Texel(_channel, _u, _v) = f64::NAN, over I::UNIT;
        /// Whether the last unrolled round of a loop asks for another, which it must not.
        Ended(again) = again, over again, if again.high > 0.0 => Unfinished;
    }
    composed {
        /// A shader's own, whose limits may be reversed.
        Clamp(x, low, high);
        Step(edge, x);
        /// The remainder with the sign of `y`.
        Mod(x, y);
        /// The remainder with the sign of `x`.
        Rem(x, y);
        Exp(x);
        /// rimlight's own, which have a bound for any angle.
        AnySin(x);
        AnyCos(x);
        Tan(x);
        Atan(x);
        Dot(a, b);
        Cross(a, b);
        Length(a);
        Distance(a, b);
        Normalize(a);
        Reflect(incident, normal);
        Refract(incident, normal, eta);
    }
}

impl Op {
    /// Whether its result is a mask.
    pub fn gives_mask(self) -> bool {
        self.compares() || matches!(self, Self::And | Self::Or | Self::Not | Self::Ended)
    }

    /// Whether it puts an integer in 16 bits. Where all floats are f32, it leaves the integer as it is.
    pub fn shortens(self) -> bool {
        matches!(self, Self::ToShort | Self::ToUshort)
    }

    pub fn compares(self) -> bool {
        matches!(self, Self::Less | Self::AtMost | Self::Greater | Self::AtLeast | Self::Equal)
    }

    /// Whether a primitive may overflow on the way to a result that fits, as the languages define it.
    #[inline]
    pub fn overflows_inside(self, operand: Interval, precision: Precision) -> bool {
        let is_half = precision == Precision::Half;
        // The largest x for which e^x is finite.
        let exponent = if is_half { 11.0 } else { 88.7 };
        match self {
            Self::Sinh | Self::Cosh => operand.magnitude() > exponent,
            // It is sinh / cosh, and on Metal (e^2x − 1) / (e^2x + 1).
            Self::Tanh => operand.magnitude() > exponent || operand.high > 44.3,
            Self::Asinh | Self::Acosh => operand.magnitude().powi(2) > precision.max(),
            Self::QuantizeToHalf => operand.magnitude() > Precision::Half.max(),
            _ => false,
        }
    }

    /// What its first operand must be for the operand of this number to be evaluated, unless the
    /// program is strict. `None` if that one always is.
    #[inline]
    pub fn condition(self, operand: usize) -> Option<bool> {
        match (self, operand) {
            (Self::Select | Self::And, 1) => Some(true),
            (Self::Select, 2) | (Self::Or, 1) => Some(false),
            _ => None,
        }
    }
}

/// Where the range of `Exp2` stops: 2 to this power overflows f32, and is still finite in f64.
const OUT_OF_REACH: f64 = 200.0;

/// The integers of 16 bits, with a sign and without.
const SHORT: Interval = Interval { low: i16::MIN as f64, high: i16::MAX as f64 };
const USHORT: Interval = Interval { low: 0.0, high: u16::MAX as f64 };

/// The largest f32 below 1.
const NEAREST_ONE: f64 = 1.0_f32.next_down() as f64;

fn halves(x: Interval) -> Interval {
    let half = Precision::Half;
    half.flushed(half.outwards(x)).clamped(I::within(half.max()))
}

/// The whole part of a float, or the nearest that the format has.
fn whole(x: f64, format: Scalar) -> f64 {
    x.trunc().clamp(format.limits().low, format.limits().high)
}

fn sign(x: f64) -> f64 {
    if x == 0.0 { 0.0 } else { x.signum() }
}

fn fract(x: Interval) -> Interval {
    let whole = x.map(f64::floor);
    if whole.is_point() { x.plus(whole.negated()).clamped(I::UNIT) } else { I::UNIT }
}

fn total_pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base.max(0.0), exponent).abs().min(f64::from(MAX_POW_LOG2).exp2())
}

fn clamped_pow(base: f64, exponent: f64) -> f64 {
    total_pow(base, exponent.max(0.0))
}

fn powers(base: Interval, exponent: Interval) -> Interval {
    let logarithm = Op::Log2.range([base; 3]);
    let positive = Op::Exp2.range([logarithm.times(exponent); 3]);
    match (base.low > 0.0, base.high > 0.0) {
        (true, _) => positive,
        (_, true) => positive.hull(I::ZERO),
        _ => I::ZERO,
    }
}

/// The angle jumps along the negative x axis, where a GPU may ignore the sign of 0.
fn angles(y: Interval, x: Interval) -> Interval {
    if y.contains(0.0) && x.low <= 0.0 { I::within(PI) } else { y.corners(x, f64::atan2) }
}

fn mix(a: f64, b: f64, t: f64) -> f64 {
    a * (1.0 - t) + b * t
}

fn mixes(a: Interval, b: Interval, t: Interval) -> Interval {
    let at = |t: f64| a.corners(b, |a, b| mix(a, b, t));
    at(t.low).hull(at(t.high))
}

fn smoothstep(edge0: f64, edge1: f64, x: f64) -> f64 {
    let t = ((x - edge0) / (edge1 - edge0)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

fn smoothsteps(edge0: Interval, edge1: Interval, x: Interval) -> Interval {
    let at = |x: f64| edge0.corners(edge1, |edge0, edge1| smoothstep(edge0, edge1, x));
    if edge0.meets(edge1) { I::UNIT } else { at(x.low).hull(at(x.high)) }
}

fn arms(mask: Interval, yes: Interval, no: Interval) -> Interval {
    match (mask.low == 1.0, mask.high == 0.0) {
        (true, _) => yes,
        (_, true) => no,
        _ => yes.hull(no),
    }
}

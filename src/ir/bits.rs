//! The values and the ranges of the operations on integers and on bits, before they are wrapped.

use super::{Interval, Precision};

/// A range that wraps to all of any integer format.
const ANY: Interval = Interval::within((1_u64 << 32) as f64);

/// The bits of an f32's infinity, and of its sign.
const INFINITE: f64 = 0x7f80_0000 as f64;
const SIGN: f64 = 0x8000_0000_u32 as f64;

/// The same for a half.
const INFINITE_HALF: f64 = 0x7c00 as f64;
const HALF_SIGN: f64 = 0x8000 as f64;

/// The lowest 32 bits of an integer.
#[inline]
pub fn word(x: f64) -> u32 {
    x as i64 as u32
}

/// 2 to the power of a shift's count.
#[inline]
pub fn scale(count: f64) -> f64 {
    (1_u32 << (word(count) % 32)).into()
}

pub fn scales(counts: Interval) -> Interval {
    counts.clamped(Interval::new(0.0, 31.0)).map(scale)
}

/// The quotients by the divisors other than 0, or with `by_zero` by 1 in its place.
pub fn quotients(a: Interval, b: Interval, by_zero: bool) -> Interval {
    let by = |divisor: Interval| a.corners(divisor, |a, b| (a / b).trunc());
    let (positive, negative) = (by(b.at_least(1.0)), by(b.map(|x| x.min(-1.0))));
    match (b.low < 0.0, b.high > 0.0 || by_zero && b.high == 0.0) {
        (true, true) => positive.hull(negative),
        (true, false) => negative,
        _ => positive,
    }
}

pub fn remainders(a: Interval, b: Interval) -> Interval {
    if a.magnitude() < b.abs().low {
        return a;
    }
    a.hull(Interval::ZERO).clamped(Interval::within((b.magnitude() - 1.0).max(0.0)))
}

pub fn conjunctions(a: Interval, b: Interval) -> Interval {
    let highs = [a, b].into_iter().filter(|own| own.low >= 0.0).map(|own| own.high);
    highs.reduce(f64::min).map_or(ANY, |high| Interval::new(0.0, high))
}

/// The results of `|`, or with `is_exclusive` of `^`.
pub fn disjunctions(a: Interval, b: Interval, is_exclusive: bool) -> Interval {
    if a.low < 0.0 || b.low < 0.0 {
        return ANY;
    }
    let all_ones = (a.high.max(b.high) as u64 + 1).next_power_of_two() - 1;
    let low = if is_exclusive { 0.0 } else { a.low.max(b.low) };
    Interval::new(low, (a.high + b.high).min(all_ones as f64))
}

/// The number of the highest 1, or in a negative number of the highest 0, or −1.
pub fn highest_bit(x: f64) -> f64 {
    word(if x < 0.0 { -1.0 - x } else { x }).checked_ilog2().map_or(-1.0, f64::from)
}

pub fn lowest_bit(x: f64) -> f64 {
    if x == 0.0 { -1.0 } else { word(x).trailing_zeros().into() }
}

/// The results of a search for a bit.
pub fn bit_numbers(x: Interval) -> Interval {
    Interval::new(if x.low > 0.0 { 0.0 } else { -1.0 }, 31.0)
}

pub fn any_integer(_: Interval) -> Interval {
    ANY
}

pub fn bits(x: f64) -> f64 {
    (x as f32).to_bits().into()
}

pub fn all_bits(x: Interval) -> Interval {
    if x.contains(0.0) { ANY } else { Precision::Single.outwards(x).map(bits) }
}

pub fn from_bits(bits: f64) -> f64 {
    f32::from_bits(word(bits)).into()
}

/// Whether some of these unsigned integers are the bits of an infinity or a NaN.
pub fn has_no_number(bits: Interval) -> bool {
    bits.meets(Interval::new(INFINITE, SIGN - 1.0)) || bits.high >= SIGN + INFINITE
}

pub fn floats(bits: Interval) -> Interval {
    if has_no_number(bits) { Interval::within(f32::MAX.into()) } else { bits.map(from_bits) }
}

/// The bits of the nearest half.
pub fn half_bits(x: f64) -> f64 {
    let (half, size) = (Precision::Half, Precision::Half.nearest(x).abs());
    let sign = if x.is_sign_negative() { HALF_SIGN } else { 0.0 };
    if size == 0.0 || !size.is_finite() {
        return sign + if size == 0.0 { 0.0 } else { INFINITE_HALF };
    }
    let least = half.tiny() * half.epsilon();
    sign + (half.ulp(size) / least).log2() * 1024.0 + size / half.ulp(size)
}

pub fn all_half_bits(x: Interval) -> Interval {
    let halves = Precision::Half.flushed(Precision::Half.outwards(x));
    if x.low > 0.0 { halves.map(half_bits) } else { Interval::new(0.0, u16::MAX.into()) }
}

/// The half that has these 16 bits.
pub fn from_half_bits(bits: f64) -> f64 {
    let (exponent, fraction) = (word(bits) >> 10 & 31, f64::from(word(bits) & 1023) / 1024.0);
    let size = match exponent {
        0 => fraction * Precision::Half.tiny(),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (1.0 + fraction) * (f64::from(exponent) - 15.0).exp2(),
    };
    if bits >= HALF_SIGN { -size } else { size }
}

pub fn has_no_half(bits: Interval) -> bool {
    bits.meets(Interval::new(INFINITE_HALF, HALF_SIGN - 1.0))
        || bits.high >= HALF_SIGN + INFINITE_HALF
}

pub fn halves_of(bits: Interval) -> Interval {
    let half = Precision::Half;
    if has_no_half(bits) {
        Interval::within(half.max())
    } else {
        half.flushed(bits.map(from_half_bits))
    }
}

/// The range of `copysign`. An interval that has 0 may have either sign.
pub fn signed(size: Interval, sign: Interval) -> Interval {
    match (sign.low > 0.0, sign.high < 0.0) {
        (true, _) => size.abs(),
        (_, true) => size.abs().negated(),
        _ => Interval::within(size.magnitude()),
    }
}

//! Tells a bound that is wide because its input lies on a jump or at a pole from one that is wide
//! because the formula has lost its digits.

use crate::ir::{Interval, Op};

/// A sum has lost its digits if its range is wider than this and neither term's was. The width is
/// absolute up to 1, and relative above. Only terms in the hundreds that cancel do that.
const BLUR: f64 = 1e-4;

/// A logarithm's argument is at the pole if rounding leaves it uncertain by this factor. A small
/// power of it then rises like a jump.
const POLE: f64 = 1.01;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edge {
    /// The value is as certain as its operands.
    #[default]
    Clear,
    /// An input is within rounding of a jump or a pole.
    On,
    /// Cancellation has blurred the value, so a jump that it meets excuses nothing.
    Blurred,
}

impl Edge {
    /// The state of a step's value, from those of its operands.
    #[inline]
    pub fn of(op: Op, operands: [Interval; 3], edges: [Self; 3], value: Interval) -> Self {
        let [a, b, c] = operands;
        let inherited = edges[0].max(edges[1]).max(edges[2]);
        let is_sharp = |x: Interval| x.width() <= BLUR * x.magnitude().max(1.0);
        let at_pole = a.high > 0.0 && a.high > POLE * a.low;
        let jumps = match op {
            _ if value.is_point() => return Self::Clear,
            Op::Add | Op::Sub if !is_sharp(value) && is_sharp(a) && is_sharp(b) => {
                let cancels = value.magnitude().max(1.0) < 0.01 * a.magnitude();
                return if cancels { Self::Blurred } else { inherited };
            }
            Op::Select if a.is_point() => return edges[if a.is(1.0) { 1 } else { 2 }],
            Op::Select => !b.meets(c),
            Op::Floor | Op::Ceil | Op::Trunc | Op::Round | Op::Sign | Op::QuantizeToHalf => true,
            Op::ToInt | Op::ToUint | Op::Bits | Op::HalfBits => true,
            Op::CopySign => b.contains(0.0),
            Op::After | Op::Sample => return edges[0],
            Op::Fract => a.low.floor() != a.high.floor(),
            // A ramp that is crossed within rounding is a jump.
            Op::Saturate | Op::Smoothstep | Op::StrictSmoothstep => value.width() == 1.0,
            Op::Atan2 => a.contains(0.0) && b.low <= 0.0,
            Op::Log2 | Op::Log => at_pole,
            Op::Pow | Op::ClampedPow | Op::LoosePow | Op::GpuPow => {
                at_pole || a.low < f32::MIN_POSITIVE.into()
            }
            _ => false,
        };
        inherited.max(if jumps { Self::On } else { Self::Clear })
    }
}

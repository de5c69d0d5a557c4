//! Narrows ranges by the lengths of vectors. Each component of a unit vector spans [−1, 1], so
//! intervals alone would put the dot product of two in [−3, 3].

use super::Prover;
use super::vectors::{Construction, Divisor, Lemma, Vector};
use crate::ir::{Interval, Op, Slot};

/// How far a normalised vector's length may be from 1, in units of the format's epsilon: a GPU's
/// inverse square root or its root and division, and the roundings around them.
pub const NORMALISED: f64 = 10.0;

impl Prover<'_> {
    /// Whether the ranges of each input's components leave room for its length.
    pub(super) fn has_lengths(&self, ranges: &[Interval]) -> bool {
        let mut all = self.region.lengths.iter();
        all.all(|(components, length)| {
            length_of_box(components, ranges).meets(self.held_length(components, *length))
        })
    }

    /// The length that an input has once it is stored, if it was given this one. A component may have
    /// underflowed, and one that has overflowed is at its format's limit.
    fn held_length(&self, components: &[Slot], given: Interval) -> Interval {
        let (least, most) =
            (self.least(components[0]), self.machine(components[0]).precision.max());
        let lost = least * (components.len() as f64).sqrt();
        Interval::new((given.low - lost).clamp(0.0, most), given.high + lost)
    }
}

fn length_of_box(components: &[Slot], ranges: &[Interval]) -> Interval {
    let squares = components.iter().map(|&slot| Op::Square.range([ranges[slot]; 3]));
    squares.fold(Interval::ZERO, Interval::plus).map(f64::sqrt)
}

impl Divisor {
    /// The length of a vector that was divided by this. Squares that underflow make it inexact.
    fn unit(&self, ranges: &[Interval], prover: &Prover<'_>) -> Interval {
        let least = prover.least(self.square);
        let lost = match prover.floored.contains_key(&self.square) {
            true => 0.0,
            false => self.terms.len() as f64 * least / ranges[self.square].low.max(least),
        };
        let error = NORMALISED * prover.machine(self.square).precision.epsilon() + lost;
        // A root of 0 is undefined, unless a floor on the length hides it.
        let high = if self.guarded && ranges[self.square].low == 0.0 {
            2.0 * error + 1.0
        } else {
            1.0 + error
        };
        Interval::new(if self.guarded { 0.0 } else { (1.0 - error).max(0.0) }, high)
    }
}

impl Vector {
    fn length(&self, ranges: &[Interval], prover: &Prover<'_>) -> Interval {
        let precision = prover.machine(self.components[0]).precision;
        let (epsilon, least) = (precision.epsilon(), prover.least(self.components[0]));
        let of_box = length_of_box(&self.components, ranges);
        let both = |two: &[Self; 2]| two.each_ref().map(|own| own.length(ranges, prover));
        let exact = match &self.construction {
            Construction::Unknown => return of_box,
            Construction::Given(length) => return prover.held_length(&self.components, *length),
            Construction::Normalised(divisor) => return divisor.unit(ranges, prover),
            Construction::Either(arms) => {
                return both(arms).into_iter().reduce(Interval::hull).unwrap_or(of_box);
            }
            Construction::Scaled(vector, by, false) => {
                vector.length(ranges, prover).times(ranges[*by].abs())
            }
            Construction::Scaled(vector, by, true)
                if ranges[*by].magnitude() <= 1.0 / precision.tiny() =>
            {
                vector.length(ranges, prover).over(ranges[*by].abs())
            }
            Construction::Scaled(..) => return of_box,
            Construction::Converted(vector) => vector.length(ranges, prover),
            Construction::Joined(terms) => {
                let [a, b] = both(terms);
                Interval::new(a.plus(b.negated()).abs().low, a.high + b.high)
            }
            // |i − 2(n·i)n|² = |i|² + 4(n·i)²(|n|² − 1)
            Construction::Mirrored(vectors) => {
                let [incident, normal] = both(vectors);
                let square = normal.high * normal.high;
                let off = 4.0 * square * normal.map(|x| x * x - 1.0).magnitude()
                    + 16.0 * square * epsilon;
                incident.widen(|x| off * x + 16.0 * least * square.max(1.0))
            }
        };
        exact.widen(|x| 4.0 * epsilon * x + 4.0 * least).clamped(of_box)
    }
}

impl Lemma {
    /// A step's results, narrowed.
    pub(super) fn apply(
        &self,
        slot: Slot,
        results: Interval,
        ranges: &[Interval],
        prover: &Prover<'_>,
    ) -> Interval {
        let (epsilon, least) = (prover.machine(slot).precision.epsilon(), prover.least(slot));
        let rounding = |x: f64| 4.0 * (epsilon * x + least);
        let limits = match self {
            Self::Component(divisor) => Interval::within(divisor.unit(ranges, prover).high),
            Self::Dot([a, b]) if a.components == b.components => {
                a.length(ranges, prover).map(|x| x * x).widen(rounding).at_least(0.0)
            }
            Self::Dot([a, b]) => {
                Interval::within(a.length(ranges, prover).high * b.length(ranges, prover).high)
                    .widen(rounding)
            }
        };
        self.in_any_order(results, ranges, prover).clamped(limits)
    }

    /// No language says in which order a dot product is added up.
    fn in_any_order(
        &self,
        results: Interval,
        ranges: &[Interval],
        prover: &Prover<'_>,
    ) -> Interval {
        let Self::Dot([a, b]) = self else { return results };
        let roundings = a.components.len().saturating_sub(2) as f64;
        let product = |(&a, &b): (&Slot, &Slot)| -> Interval {
            let exact =
                if a == b { Op::Square } else { Op::Mul }.range([ranges[a], ranges[b], ranges[b]]);
            let precision = prover.machine(a).precision;
            precision.outwards(exact).widen(|x| roundings * precision.epsilon() * x)
        };
        results.hull(
            a.components
                .iter()
                .zip(&b.components)
                .map(product)
                .fold(Interval::ZERO, Interval::plus),
        )
    }
}

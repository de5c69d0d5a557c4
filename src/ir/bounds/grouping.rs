//! What a shader compiler may do to sums and products.
//!
//! It may add a chain of terms in any order, multiply or divide a chain of factors in any order,
//! multiply a bracket out, or take a common factor out of terms. Each step adds to its value's
//! range only the error that its operands' ranges do not already hold.

use super::Machine;
use super::model::{GPU_DIVISION_ULPS, keeping_sign, mix_terms};
use crate::ir::{Interval, Op};

/// A chain of more terms or factors than this counts as one value. Chains get so long only by
/// reusing a value, as `x += x` in a loop does, and no compiler expands those.
pub const LONGEST_CHAIN: u32 = 64;

/// A value as the terms that it may be taken apart into.
#[derive(Clone, Copy, Debug)]
struct Terms {
    /// Their sum, before its last rounding.
    total: Interval,
    /// The error of adding them that `total` already holds.
    spent: f64,
    /// The most that the positive ones add up to, and the negative ones.
    up: f64,
    down: f64,
    /// How many there are, but for those that are exactly 0.
    count: u32,
    /// A power of two that each is a multiple of, or 0 if they are not known exactly.
    grid: f64,
    /// Whether a factor was multiplied into them, so that they may be added at another scale.
    scaled: bool,
}

/// A value as the factors that it may be taken apart into. A divisor counts as its reciprocal.
#[derive(Clone, Copy, Debug)]
struct Factors {
    /// The product of those above 1 in magnitude, which no partial product exceeds.
    largest: f64,
    /// The product of those below 1.
    least: f64,
    count: u32,
    /// How many of them are divisors.
    divisors: u32,
    /// The relative error that the last operation may gain from being moved.
    movable: f64,
}

/// How a value may dissolve into the sums and products that use it.
#[derive(Clone, Copy, Debug)]
pub struct Grouping {
    terms: Terms,
    factors: Factors,
    /// The most that its terms add up to once a common factor below 1 is taken out of them.
    unscaled: f64,
    /// The most that the factors above 1 of any one term multiply to, with every bracket opened.
    heaviest: f64,
}

/// An operand of a step.
#[derive(Clone, Copy)]
pub struct Grouped<'a> {
    pub range: Interval,
    pub grouping: &'a Grouping,
    /// Whether a product may be multiplied into its terms. That gains a compiler nothing if the
    /// value is needed whole anyway.
    pub opens: bool,
}

/// The [common factors](super::factoring) of a sum's two sides, at one row.
#[derive(Clone, Copy)]
pub struct Common {
    /// How many round what they multiply, as a power of two does not.
    rounding: u32,
    divides: bool,
    /// The product of those above 1 in magnitude, and of those below.
    largest: f64,
    least: f64,
}

impl Common {
    /// From each factor's range, and whether it divides. `None` if there are none.
    #[inline]
    pub fn of(factors: impl Iterator<Item = (Interval, bool)>) -> Option<Self> {
        let one = |(range, divides): (Interval, bool)| -> Self {
            let by = if divides { Interval::point(1.0).over(range) } else { range };
            let rounding = u32::from(divides || grid(range) != range.magnitude());
            Self {
                rounding,
                divides,
                largest: by.magnitude().max(1.0),
                least: by.abs().low.min(1.0),
            }
        };
        factors.map(one).reduce(|a, b| Self {
            rounding: a.rounding + b.rounding,
            divides: a.divides || b.divides,
            largest: a.largest * b.largest,
            least: a.least * b.least,
        })
    }
}

/// The largest power of two that divides a value that is known exactly, and else 0.
fn grid(value: Interval) -> f64 {
    let magnitude = value.low.abs();
    let without_last_bit =
        f64::from_bits(magnitude.to_bits() & magnitude.to_bits().wrapping_sub(1));
    match magnitude.to_bits() << 12 {
        _ if !value.is_point() => 0.0,
        _ if magnitude == 0.0 => f64::INFINITY,
        0 => magnitude,
        _ => magnitude - without_last_bit,
    }
}

impl Terms {
    #[inline]
    fn single(total: Interval) -> Self {
        let (up, down, count) =
            (total.high.max(0.0), (-total.low).max(0.0), (!total.is(0.0)).into());
        Self { total, spent: 0.0, up, down, count, grid: grid(total), scaled: false }
    }

    fn negated(self) -> Self {
        Self { total: self.total.negated(), up: self.down, down: self.up, ..self }
    }

    fn largest(self) -> f64 {
        self.up.max(self.down)
    }

    /// Each term times `factor`. The total is left to the caller.
    fn times(self, factor: Interval) -> Self {
        let (plus, minus) = (factor.high.max(0.0), (-factor.low).max(0.0));
        Self {
            spent: self.spent * factor.abs().low,
            up: (self.up * plus).max(self.down * minus),
            down: (self.down * plus).max(self.up * minus),
            grid: self.grid * grid(factor),
            ..self
        }
    }

    /// Whether every partial sum is a number of the format, as small whole numbers are.
    fn are_exact(self, machine: Machine) -> bool {
        let precision = machine.precision;
        self.grid >= precision.tiny() && self.largest() * precision.epsilon() <= 2.0 * self.grid
    }

    /// Widens the total by `more`, and by what adding in any order needs beyond `spent`.
    fn added_in_any_order(self, machine: Machine, more: f64) -> Self {
        let (precision, largest) = (machine.precision, self.largest());
        if self.count <= 2 && more == 0.0 || self.are_exact(machine) {
            return self;
        }
        let spacing = match self.scaled {
            true => largest * precision.epsilon(),
            false => precision.ulp(largest * (1.0 + 4.0 * precision.epsilon())),
        };
        let needed = f64::from(self.count.saturating_sub(2)) * spacing.max(precision.tiny());
        let error = more + (needed - self.spent).max(0.0);
        let mut total = self.total.widen(|_| error);
        if self.up == 0.0 || self.down == 0.0 {
            // Nothing cancels, so the end nearer 0 has an error in proportion to itself.
            let roundings = f64::from(self.count + 4);
            let relative =
                self.total.widen(|x| roundings * (precision.epsilon() * x + precision.tiny()));
            total = keeping_sign(total.clamped(relative), self.total);
        }
        Self { total, spent: needed.max(self.spent), ..self }
    }

    /// Widens the total of `sides` for adding them without their common factors, and multiplying
    /// after.
    fn factored(self, machine: Machine, sides: [Interval; 2], common: Common) -> Self {
        let (epsilon, tiny) = (machine.precision.epsilon(), machine.precision.tiny());
        // A product's range holds the rounding of all its factors but one, unless it is exact.
        let roundings = match sides.iter().any(|side| side.is_point()) {
            _ if common.rounding == 0 || self.are_exact(machine) => 0.0,
            true => f64::from(common.rounding),
            false => 1.0 + f64::from(common.divides) * GPU_DIVISION_ULPS / 2.0,
        };
        let mut total = self.total.widen(|x| roundings * epsilon * x);
        if self.up > 0.0 && self.down > 0.0 {
            // Without the factors, a difference may be subnormal, and be flushed.
            let least = tiny * common.largest;
            let flushed = if self.grid >= least { 0.0 } else { least.min(self.largest()) };
            if self.count > 2 {
                // Some terms may be factored, and the others cancel their sum.
                total = self.total.widen(|_| roundings * epsilon * self.largest() + flushed);
            } else if total.abs().low <= flushed {
                total = total.widen(|_| epsilon * flushed).hull(Interval::ZERO);
            }
        }
        Self { total, scaled: self.scaled || common.rounding > 0, ..self }
    }
}

impl Factors {
    #[inline]
    fn single(range: Interval) -> Self {
        let (largest, least) = (range.magnitude().max(1.0), range.abs().low.min(1.0));
        Self { largest, least, count: 1, divisors: 0, movable: 0.0 }
    }

    /// A quotient as a divisor: `a / (b / c)` may become `a * c / b`. That division itself is left
    /// for the caller to count.
    fn inverted(self) -> Self {
        let divisors = self.count - self.divisors - 1;
        Self { largest: 1.0 / self.least, least: 1.0 / self.largest, divisors, ..self }
    }
}

impl Grouping {
    /// A value that stays whole.
    #[inline]
    pub fn whole(range: Interval) -> Self {
        Self {
            terms: Terms::single(range),
            factors: Factors::single(range),
            unscaled: range.magnitude(),
            heaviest: range.magnitude().max(1.0),
        }
    }

    /// A step's results in any grouping, from `written`, which has them as it was written, and the
    /// grouping of its value. `None` if some grouping may overflow.
    #[inline]
    pub fn of(
        machine: Machine,
        op: Op,
        [a, b, c]: [Grouped<'_>; 3],
        common: Option<Common>,
        written: Interval,
    ) -> Option<(Interval, Self)> {
        let [first, second, third] = [a, b, c].map(|own| own.grouping.heaviest);
        let heaviest = written.magnitude().max(match op {
            Op::Mul | Op::Square => first * second,
            Op::Div => first * (1.0 / b.range.abs().low).max(1.0),
            Op::Mix => first.max(second) * third,
            _ => first.max(second),
        });
        // The common factors come from all terms, but only those of one can be taken out together.
        let common =
            common.map(|all| Common { largest: all.largest.min(first).min(second), ..all });
        let (terms, factors) = match op {
            Op::Neg => (a.grouping.terms.negated(), Some(a.grouping.factors)),
            Op::Add => (sum(machine, a.grouping.terms, b.grouping.terms), None),
            Op::Sub => (sum(machine, a.grouping.terms, b.grouping.terms.negated()), None),
            Op::Mul | Op::Square | Op::Div => {
                let (terms, factors) = product(machine, op, [a, b], written)?;
                (terms, Some(factors))
            }
            Op::Mix
                if sum(machine, b.grouping.terms, a.grouping.terms.negated()).largest()
                    > machine.precision.max() =>
            {
                return None;
            }
            Op::Mix if !c.range.is(0.0) => {
                let largest = mix_terms(a.range, b.range, c.range);
                let spent = machine.precision.epsilon() * largest;
                let mixed = written.widen(|_| mixed_into_sums(machine, [a, b], c.range));
                let (up, down, whole) = (largest, largest, Terms::single(mixed));
                (Terms { spent, up, down, count: 3, grid: 0.0, scaled: true, ..whole }, None)
            }
            Op::Mix => {
                return Some((written, Self { heaviest, ..Self::whole(machine.stored(written)) }));
            }
            _ => return Some((written, Self::whole(machine.stored(written)))),
        };
        let terms = match common {
            Some(common) if !a.range.is(0.0) && !b.range.is(0.0) => {
                terms.factored(machine, [a.range, b.range], common)
            }
            _ => terms,
        };
        let unscaled = match (op, factors) {
            (Op::Neg, _) => a.grouping.unscaled,
            (Op::Add | Op::Sub, _) => a.grouping.unscaled + b.grouping.unscaled,
            (_, Some(factors)) => factors.largest,
            _ => written.magnitude(),
        };
        if common.is_some() && terms.count <= LONGEST_CHAIN && unscaled > machine.precision.max() {
            return None;
        }
        if terms.count > 1 && machine.overflows(Interval::point(terms.largest())) {
            return None;
        }
        let results = if op == Op::Neg { written } else { terms.total };
        let range = machine.stored(results);
        let factors = factors.filter(|factors| factors.count <= LONGEST_CHAIN);
        // A sum without its common factors may be multiplied by others before it is by them.
        let bracket = match common {
            Some(common) if terms.count <= LONGEST_CHAIN => {
                unscaled.min(terms.largest() / common.least).max(common.largest)
            }
            _ => 1.0,
        };
        let largest = range.magnitude().max(bracket);
        Some((
            results,
            Self {
                terms: if (2..=LONGEST_CHAIN).contains(&terms.count) {
                    terms
                } else {
                    Terms::single(range)
                },
                unscaled: if terms.count <= LONGEST_CHAIN && (factors.is_some() || terms.count > 1)
                {
                    unscaled
                } else {
                    range.magnitude()
                },
                factors: factors.unwrap_or(Factors { largest, ..Factors::single(range) }),
                heaviest,
            },
        ))
    }
}

fn sum(machine: Machine, a: Terms, b: Terms) -> Terms {
    let joined = Terms {
        total: a.total.plus(b.total),
        spent: a.spent + b.spent,
        up: a.up + b.up,
        down: a.down + b.down,
        count: a.count + b.count,
        grid: a.grid.min(b.grid),
        scaled: a.scaled || b.scaled,
    };
    joined.added_in_any_order(machine, 0.0)
}

/// The error that a mix gains as `a + (b - a) * t`, whose sums may dissolve `a` and `b`.
fn mixed_into_sums(machine: Machine, [a, b]: [Grouped<'_>; 2], t: Interval) -> f64 {
    let gained = |one: Terms, other: Terms| -> f64 {
        let (plain, regrouped) = (one.total.plus(other.total), sum(machine, one, other).total);
        (plain.low - regrouped.low).max(regrouped.high - plain.high).max(0.0)
    };
    let (from, to) = (a.grouping.terms, b.grouping.terms);
    let moved = Terms::single(b.range.plus(a.range.negated()).times(t));
    gained(to, from.negated()) * t.magnitude() + gained(from, moved)
}

fn product(
    machine: Machine,
    op: Op,
    [a, b]: [Grouped<'_>; 2],
    written: Interval,
) -> Option<(Terms, Factors)> {
    let (epsilon, tiny) = (machine.precision.epsilon(), machine.precision.tiny());
    let by = if op == Op::Div { Interval::point(1.0).over(b.range) } else { b.range };
    let (first, second) = match op {
        Op::Div if b.grouping.factors.divisors > 0 => {
            (a.grouping.factors, b.grouping.factors.inverted())
        }
        Op::Div => (a.grouping.factors, Factors::single(by)),
        _ => (a.grouping.factors, b.grouping.factors),
    };
    // A division's error in ULP is, relative to the result, between half of that and all of it.
    let division = if op == Op::Div { GPU_DIVISION_ULPS * epsilon } else { 0.0 };
    let factors = Factors {
        largest: first.largest * second.largest,
        least: first.least * second.least,
        count: first.count + second.count,
        divisors: first.divisors + second.divisors + u32::from(op == Op::Div),
        movable: epsilon + division / 2.0,
    };

    // One of a square's two sides may be taken apart and the other not, and so have the other sign.
    let is_uneven = op == Op::Square && first.count > 1;
    let mut total = if is_uneven { a.range.times(a.range) } else { written };
    // Divisors may be multiplied together first, and their product be flushed.
    let limit = if factors.divisors > 1 { 1.0 / tiny } else { machine.precision.max() };
    if factors.largest > limit && factors.count <= LONGEST_CHAIN {
        return None;
    }
    if factors.count > 2 {
        // A result that is exact is exact in every order.
        if factors.divisors > 0 || !machine.precision.outwards(written).is_point() {
            let moved = first.movable + second.movable + division / 2.0;
            total = total.widen(|x| moved * x);
        }
        // The product of the factors below 1 may be subnormal, and lose its digits or be flushed.
        if total.abs().low < tiny * factors.largest && !total.is(0.0) {
            let lost = tiny * epsilon * factors.largest;
            total = keeping_sign(total.widen(|_| lost), total).hull(Interval::ZERO);
        }
    }

    let opened = |bracket: Grouped<'_>, factor: Interval| -> Option<Terms> {
        let terms = bracket.grouping.terms;
        if !bracket.opens || terms.count < 2 || factor.is(0.0) {
            return None;
        }
        let multiplied = Terms { total, ..terms.times(factor) };
        // A power of two scales each term without rounding.
        if grid(factor) == factor.magnitude() && multiplied.largest() >= tiny / epsilon {
            return Some(Terms {
                total: machine.stored(total).hull(terms.total.times(factor)),
                ..multiplied
            });
        }
        let each = (epsilon + division) * (multiplied.up + multiplied.down)
            + f64::from(terms.count) * tiny;
        Some(Terms { scaled: true, ..multiplied }.added_in_any_order(machine, each))
    };
    let terms = match (opened(a, by), opened(b, a.range).filter(|_| op == Op::Mul)) {
        (Some(one), Some(other)) => Terms {
            total: one.total.hull(other.total),
            spent: one.spent.min(other.spent),
            up: one.up.max(other.up),
            down: one.down.max(other.down),
            count: one.count.max(other.count),
            grid: one.grid.min(other.grid),
            scaled: true,
        },
        (one, other) => one.or(other).unwrap_or_else(|| Terms::single(total)),
    };
    Some((terms, factors))
}

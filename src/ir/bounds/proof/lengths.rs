//! Narrows ranges by the lengths of vectors. Each component of a unit vector spans [−1, 1], so
//! intervals alone would put the dot product of two in [−3, 3].

use super::{Prover, Region};
use crate::ir::{Interval, Op, Slot, Step, Steps};
use std::boxed::Box;
use std::vec;
use std::vec::Vec;

/// How far a normalised vector's length may be from 1, in units of the format's epsilon: a GPU's
/// inverse square root or its root and division, and the roundings around them.
pub const NORMALISED: f64 = 10.0;

/// A vector is taken apart through this many operations.
const DEEPEST: usize = 6;

/// A vector, and how it was made.
#[derive(Debug)]
pub(super) struct Arrow {
    components: Vec<Slot>,
    making: Making,
}

#[derive(Debug)]
enum Making {
    /// Nothing is known beyond the components.
    Unknown,
    /// It is an input, whose length lies in this range.
    Given(Interval),
    Normalised(Divisor),
    /// Times this step, or with `true` over it.
    Scaled(Box<Arrow>, Slot, bool),
    /// A sum or a difference.
    Joined(Box<[Arrow; 2]>),
    /// The first mirrored in the second.
    Mirrored(Box<[Arrow; 2]>),
    /// The same in another format.
    Converted(Box<Arrow>),
    /// One or the other.
    Either(Box<[Arrow; 2]>),
}

/// The length that a vector is divided by.
#[derive(Clone, Debug)]
pub(super) struct Divisor {
    /// The step under the root.
    square: Slot,
    /// The steps whose squares add up to that, or to less if it has a guard.
    terms: Vec<Slot>,
    guarded: bool,
}

/// What lengths say about one step.
#[derive(Debug)]
pub(super) enum Lemma {
    Dot([Arrow; 2]),
    /// It is a component of a normalised vector.
    Component(Divisor),
}

/// The lemma of each step that has one.
pub(super) fn lemmas(steps: &Steps, region: &Region) -> Vec<Option<Lemma>> {
    let reader = Shapes { steps, region };
    let component =
        |slot: Slot| reader.normalised(slot).map(|(_, divisor)| Lemma::Component(divisor));
    let mut all: Vec<Option<Lemma>> = (0..steps.list.len()).map(component).collect();
    for dot in &steps.dots {
        all[dot.slot] =
            Some(Lemma::Dot(dot.vectors.each_ref().map(|own| reader.arrow(own, DEEPEST))));
    }
    all
}

/// The step whose root another divides by, if it does.
pub(super) fn square_under(steps: &Steps, slot: Slot) -> Option<Slot> {
    match steps.list[slot] {
        Step::Op(Op::InverseSqrt, [square, ..]) => Some(square),
        Step::Op(Op::Div, [_, root, _]) => match steps.list[root] {
            Step::Op(Op::Sqrt, [square, ..]) => Some(square),
            _ => None,
        },
        _ => None,
    }
}

/// Recognises vectors in scalar steps.
struct Shapes<'a> {
    steps: &'a Steps,
    region: &'a Region,
}

impl Shapes<'_> {
    fn made_by(&self, slot: Slot, wanted: Op) -> Option<[Slot; 3]> {
        match self.steps.list[slot] {
            Step::Op(op, operands) if op == wanted => Some(operands),
            _ => None,
        }
    }

    fn constant(&self, slot: Slot) -> Option<f32> {
        if let Step::Constant(bits) = self.steps.list[slot] {
            Some(f32::from_bits(bits))
        } else {
            None
        }
    }

    /// A sum of squares, perhaps with a guard added or as a floor.
    fn squares(&self, square: Slot, depth: usize) -> Option<Divisor> {
        let part = |slot: Slot| self.squares(slot, depth.checked_sub(1)?);
        let guarded = |divisor: Divisor| Divisor { square, guarded: true, ..divisor };
        match self.steps.list[square] {
            Step::Op(Op::Square, [x, ..]) => {
                Some(Divisor { square, terms: vec![x], guarded: false })
            }
            Step::Constant(bits) if f32::from_bits(bits) >= 0.0 => {
                Some(Divisor { square, terms: vec![], guarded: true })
            }
            Step::Op(Op::Add, [a, b, _]) => {
                let (a, b) = (part(a)?, part(b)?);
                Some(Divisor {
                    square,
                    terms: [a.terms, b.terms].concat(),
                    guarded: a.guarded || b.guarded,
                })
            }
            Step::Op(Op::Max, [a, b, _]) => {
                [a, b].into_iter().filter_map(part).max_by_key(|own| own.terms.len()).map(guarded)
            }
            _ => None,
        }
    }

    /// A length, perhaps with a floor.
    fn root(&self, slot: Slot) -> Option<Divisor> {
        let plain = |slot: Slot| self.squares(self.made_by(slot, Op::Sqrt)?[0], DEEPEST);
        let floored = || self.made_by(slot, Op::Max)?.into_iter().find_map(plain);
        plain(slot).or_else(|| Some(Divisor { guarded: true, ..floored()? }))
    }

    fn inverse_root(&self, slot: Slot) -> Option<Divisor> {
        match self.steps.list[slot] {
            Step::Op(Op::InverseSqrt, [square, ..]) => self.squares(square, DEEPEST),
            Step::Op(Op::Div, [one, root, _]) if self.constant(one) == Some(1.0) => self.root(root),
            _ => None,
        }
    }

    /// `x` and the length, if the step is `x` over the length of a vector that has `x`.
    fn normalised(&self, slot: Slot) -> Option<(Slot, Divisor)> {
        let own = |x: Slot, divisor: Option<Divisor>| {
            Some((x, divisor.filter(|own| own.terms.contains(&x))?))
        };
        match self.steps.list[slot] {
            Step::Op(Op::Mul, [a, b, _]) => {
                own(a, self.inverse_root(b)).or_else(|| own(b, self.inverse_root(a)))
            }
            Step::Op(Op::Div, [a, b, _]) => own(a, self.root(b)),
            _ => None,
        }
    }

    /// The operands of each component, if all are made by this operation.
    fn all_by(&self, vector: &[Slot], op: Op) -> Option<[Vec<Slot>; 3]> {
        let all: Vec<[Slot; 3]> =
            vector.iter().map(|&slot| self.made_by(slot, op)).collect::<Option<_>>()?;
        Some([0, 1, 2].map(|place| all.iter().map(|operands| operands[place]).collect()))
    }

    /// A vector and the one scalar that each of its components is multiplied by.
    fn factored(&self, vector: &[Slot]) -> Option<(Vec<Slot>, Slot)> {
        let [a, b, _] = self.all_by(vector, Op::Mul)?;
        let without = |factor: Slot| -> Option<(Vec<Slot>, Slot)> {
            let other = |(&a, &b): (&Slot, &Slot)| {
                (a == factor).then_some(b).or((b == factor).then_some(a))
            };
            Some((a.iter().zip(&b).map(other).collect::<Option<_>>()?, factor))
        };
        without(a[0]).or_else(|| without(b[0]))
    }

    /// `normal`, if `scaled` is `2 * dot(normal, incident) * normal`.
    fn mirror(&self, incident: &[Slot], scaled: &[Slot]) -> Option<Vec<Slot>> {
        let (normal, twice) = self.factored(scaled)?;
        let [a, b, _] = self.made_by(twice, Op::Mul)?;
        let (_, cosine) =
            [(a, b), (b, a)].into_iter().find(|&(two, _)| self.constant(two) == Some(2.0))?;
        let mut dots = self.steps.dots.iter().filter(|dot| dot.slot == cosine);
        let is_theirs = |[a, b]: &[Vec<Slot>; 2]| {
            (a, &b[..]) == (&normal, incident) || (b, &a[..]) == (&normal, incident)
        };
        dots.any(|dot| is_theirs(&dot.vectors)).then_some(normal)
    }

    /// Whether a step has only this value in the region, as an element of an identity matrix does.
    fn is_always(&self, slot: Slot, value: f64) -> bool {
        match self.steps.list[slot] {
            Step::Input(index) => self.region.ranges[index].is(value),
            Step::Op(Op::Mul, [a, b, _]) if value == 0.0 => [a, b]
                .iter()
                .any(|&own| self.steps.operands(own).is_empty() && self.is_always(own, 0.0)),
            step => step.number() == Some(value),
        }
    }

    /// The step that another is equal to, once products with 1 and sums with 0 are taken off.
    fn bare(&self, slot: Slot, depth: usize) -> Option<Slot> {
        match self.steps.list[slot] {
            _ if self.is_always(slot, 0.0) => None,
            Step::Op(Op::Mul, [a, b, _]) if self.is_always(a, 1.0) => Some(b),
            Step::Op(Op::Mul, [a, b, _]) if self.is_always(b, 1.0) => Some(a),
            Step::Op(Op::Add, [a, b, _]) if depth > 0 => {
                match [a, b].map(|own| self.bare(own, depth - 1)) {
                    [Some(_), Some(_)] => Some(slot),
                    [a, b] => a.or(b),
                }
            }
            _ => Some(slot),
        }
    }

    fn arrow(&self, vector: &[Slot], depth: usize) -> Arrow {
        let bare: Vec<Slot> =
            vector.iter().map(|&slot| self.bare(slot, 3).unwrap_or(slot)).collect();
        let making = depth.checked_sub(1).and_then(|depth| match bare == vector {
            true => self.making(vector, depth),
            // Only a flushed subnormal can differ, as in a conversion.
            false => Some(Making::Converted(Box::new(self.arrow(&bare, depth)))),
        });
        Arrow { components: vector.to_vec(), making: making.unwrap_or(Making::Unknown) }
    }

    fn making(&self, vector: &[Slot], depth: usize) -> Option<Making> {
        if !self.steps.formats[vector[0]].is_float() {
            return None;
        }
        let both = |a: &[Slot], b: &[Slot]| Box::new([self.arrow(a, depth), self.arrow(b, depth)]);
        let is_all_of = |some: &[Slot], all: &[Slot]| {
            let sorted = |slots: &[Slot]| {
                let mut slots = slots.to_vec();
                slots.sort_unstable();
                slots
            };
            sorted(some) == sorted(all)
        };
        if let Some((_, length)) = self.region.lengths.iter().find(|own| is_all_of(vector, &own.0))
        {
            return Some(Making::Given(*length));
        }
        let normalised: Option<Vec<(Slot, Divisor)>> =
            vector.iter().map(|&slot| self.normalised(slot)).collect();
        if let Some((own, divisors)) =
            normalised.map(|all| all.into_iter().collect::<(Vec<Slot>, Vec<Divisor>)>())
            && divisors.iter().all(|divisor| divisor.square == divisors[0].square)
            && is_all_of(&own, &divisors[0].terms)
        {
            let guarded = divisors.iter().any(|divisor| divisor.guarded);
            return Some(Making::Normalised(Divisor { guarded, ..divisors[0].clone() }));
        }
        let Step::Op(op, _) = self.steps.list[vector[0]] else { return None };
        let [a, b, c] = self.all_by(vector, op)?;
        let is_one = |slots: &[Slot]| slots.iter().all(|&slot| slot == slots[0]);
        Some(match op {
            Op::Neg | Op::Abs | Op::After | Op::Sample => self.arrow(&a, depth).making,
            Op::Convert => Making::Converted(Box::new(self.arrow(&a, depth))),
            Op::Mul => {
                let (vector, factor) = self.factored(vector)?;
                Making::Scaled(Box::new(self.arrow(&vector, depth)), factor, false)
            }
            Op::Div if is_one(&b) => Making::Scaled(Box::new(self.arrow(&a, depth)), b[0], true),
            Op::Sub => match (self.mirror(&a, &b), self.mirror(&b, &a)) {
                (Some(normal), _) => Making::Mirrored(both(&a, &normal)),
                (_, Some(normal)) => Making::Mirrored(both(&b, &normal)),
                _ => Making::Joined(both(&a, &b)),
            },
            Op::Add => Making::Joined(both(&a, &b)),
            Op::Select if is_one(&a) => Making::Either(both(&b, &c)),
            _ => return None,
        })
    }
}

impl Prover<'_> {
    /// Whether the ranges of each input's components leave room for its length.
    pub(super) fn has_lengths(&self, ranges: &[Interval]) -> bool {
        let mut all = self.region.lengths.iter();
        all.all(|(components, length)| {
            length_of_box(components, ranges).meets(self.held_length(components, *length))
        })
    }

    /// The length of an input's ranges, if it was given this one. A component may have underflowed,
    /// and one that has overflowed is at its format's limit.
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

impl Arrow {
    fn length(&self, ranges: &[Interval], prover: &Prover<'_>) -> Interval {
        let precision = prover.machine(self.components[0]).precision;
        let (epsilon, least) = (precision.epsilon(), prover.least(self.components[0]));
        let of_box = length_of_box(&self.components, ranges);
        let both = |two: &[Self; 2]| two.each_ref().map(|own| own.length(ranges, prover));
        let exact = match &self.making {
            Making::Unknown => return of_box,
            Making::Given(length) => return prover.held_length(&self.components, *length),
            Making::Normalised(divisor) => return divisor.unit(ranges, prover),
            Making::Either(arms) => {
                return both(arms).into_iter().reduce(Interval::hull).unwrap_or(of_box);
            }
            Making::Scaled(vector, by, false) => {
                vector.length(ranges, prover).times(ranges[*by].abs())
            }
            Making::Scaled(vector, by, true)
                if ranges[*by].magnitude() <= 1.0 / precision.tiny() =>
            {
                vector.length(ranges, prover).over(ranges[*by].abs())
            }
            Making::Scaled(..) => return of_box,
            Making::Converted(vector) => vector.length(ranges, prover),
            Making::Joined(terms) => {
                let [a, b] = both(terms);
                Interval::new(a.plus(b.negated()).abs().low, a.high + b.high)
            }
            // |i − 2(n·i)n|² = |i|² + 4(n·i)²(|n|² − 1)
            Making::Mirrored(vectors) => {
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

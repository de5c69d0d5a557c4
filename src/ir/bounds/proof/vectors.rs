//! Recognises vectors among scalar steps, and how each was made, for the [lemmas on their
//! lengths](super::lengths).

use super::Region;
use crate::ir::{Interval, Op, Slot, Step, Steps};
use std::boxed::Box;
use std::vec;
use std::vec::Vec;

/// A vector is taken apart through this many operations.
const DEEPEST: usize = 6;

/// A vector, and how it was made.
#[derive(Debug)]
pub(super) struct Vector {
    pub components: Vec<Slot>,
    pub construction: Construction,
}

#[derive(Debug)]
pub(super) enum Construction {
    /// Nothing is known beyond the components.
    Unknown,
    /// It is an input, whose length lies in this range.
    Given(Interval),
    Normalised(Divisor),
    /// Times this step, or with `true` over it.
    Scaled(Box<Vector>, Slot, bool),
    /// A sum or a difference.
    Joined(Box<[Vector; 2]>),
    /// The first mirrored in the second.
    Mirrored(Box<[Vector; 2]>),
    /// The same in another format.
    Converted(Box<Vector>),
    /// One or the other.
    Either(Box<[Vector; 2]>),
}

/// The length that a vector is divided by.
#[derive(Clone, Debug)]
pub(super) struct Divisor {
    /// The step under the root.
    pub square: Slot,
    /// The steps whose squares add up to that, or to less if it has a guard.
    pub terms: Vec<Slot>,
    pub guarded: bool,
}

/// What lengths say about one step.
#[derive(Debug)]
pub(super) enum Lemma {
    Dot([Vector; 2]),
    /// It is a component of a normalised vector.
    Component(Divisor),
}

/// The lemma of each step that has one.
pub(super) fn lemmas(steps: &Steps, region: &Region) -> Vec<Option<Lemma>> {
    let matcher = Matcher { steps, region };
    let component =
        |slot: Slot| matcher.normalised(slot).map(|(_, divisor)| Lemma::Component(divisor));
    let mut all: Vec<Option<Lemma>> = (0..steps.list.len()).map(component).collect();
    for dot in &steps.dots {
        all[dot.slot] =
            Some(Lemma::Dot(dot.vectors.each_ref().map(|own| matcher.vector(own, DEEPEST))));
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
struct Matcher<'a> {
    steps: &'a Steps,
    region: &'a Region,
}

impl Matcher<'_> {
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
            // A product of what is not negative, such as `1e-10 * 1e-6`, is a guard too.
            Step::Op(Op::Mul, [a, b, _]) if part(a).and(part(b)).is_some() => {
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

    fn vector(&self, vector: &[Slot], depth: usize) -> Vector {
        let bare: Vec<Slot> =
            vector.iter().map(|&slot| self.bare(slot, 3).unwrap_or(slot)).collect();
        let construction = depth.checked_sub(1).and_then(|depth| match bare == vector {
            true => self.construction(vector, depth),
            // Only a flushed subnormal can differ, as in a conversion.
            false => Some(Construction::Converted(Box::new(self.vector(&bare, depth)))),
        });
        Vector {
            components: vector.to_vec(),
            construction: construction.unwrap_or(Construction::Unknown),
        }
    }

    fn construction(&self, vector: &[Slot], depth: usize) -> Option<Construction> {
        if !self.steps.formats[vector[0]].is_float() {
            return None;
        }
        let both =
            |a: &[Slot], b: &[Slot]| Box::new([self.vector(a, depth), self.vector(b, depth)]);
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
            return Some(Construction::Given(*length));
        }
        let normalised: Option<Vec<(Slot, Divisor)>> =
            vector.iter().map(|&slot| self.normalised(slot)).collect();
        if let Some((own, divisors)) =
            normalised.map(|all| all.into_iter().collect::<(Vec<Slot>, Vec<Divisor>)>())
            && divisors.iter().all(|divisor| divisor.square == divisors[0].square)
            && is_all_of(&own, &divisors[0].terms)
        {
            let guarded = divisors.iter().any(|divisor| divisor.guarded);
            return Some(Construction::Normalised(Divisor { guarded, ..divisors[0].clone() }));
        }
        let Step::Op(op, _) = self.steps.list[vector[0]] else { return None };
        let [a, b, c] = self.all_by(vector, op)?;
        let is_one = |slots: &[Slot]| slots.iter().all(|&slot| slot == slots[0]);
        Some(match op {
            Op::Neg | Op::Abs | Op::After | Op::Sample => self.vector(&a, depth).construction,
            Op::Convert => Construction::Converted(Box::new(self.vector(&a, depth))),
            Op::Mul => {
                let (vector, factor) = self.factored(vector)?;
                Construction::Scaled(Box::new(self.vector(&vector, depth)), factor, false)
            }
            Op::Div if is_one(&b) => {
                Construction::Scaled(Box::new(self.vector(&a, depth)), b[0], true)
            }
            Op::Sub => match (self.mirror(&a, &b), self.mirror(&b, &a)) {
                (Some(normal), _) => Construction::Mirrored(both(&a, &normal)),
                (_, Some(normal)) => Construction::Mirrored(both(&b, &normal)),
                _ => Construction::Joined(both(&a, &b)),
            },
            Op::Add => Construction::Joined(both(&a, &b)),
            Op::Select if is_one(&a) => Construction::Either(both(&b, &c)),
            _ => return None,
        })
    }
}

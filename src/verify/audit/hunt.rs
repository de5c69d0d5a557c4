//! Looks for a witness: a row of arguments that really reaches an undefined step.

use super::case::{Case, PROOF_WORK, Reached};
use crate::catalog::{Domain, Parameter, Precision};
use crate::ir::bounds::proof::once_cured;
use crate::ir::random::Random;
use crate::ir::{Evaluator, Fault, Guard, Op, Rounding, Slot, Step, Steps};
use core::ops::RangeInclusive;
use glam::{DVec4, Vec4};
use std::vec;
use std::vec::Vec;

/// How many rows are drawn at corners and special values, beside a proof that has all of its work.
const SAMPLES: usize = 3000;

/// How many steps in doubt are pursued, from how many starts, and for how many moves.
const PURSUED: usize = 6;
const STARTS: usize = 8;
const MOVES: usize = 600;

pub(super) struct Hunter<'a> {
    pub case: &'a Case<'a>,
    pub domains: &'a [Domain],
    steps: &'a Steps,
    /// See [`Case::poles`].
    poles: &'a [Slot],
    /// How many steps [`Self::sample`] may evaluate in all, and likewise [`Self::pursue`].
    work: usize,
    /// The two ways in which each row is computed.
    roundings: [Rounding; 2],
    evaluators: [Evaluator<'a>; 2],
    /// The numbers that the function mentions, and some that are special anyway.
    numbers: Vec<f32>,
    random: Random,
}

/// A row of arguments, and the first obligation that it fails.
pub(super) struct Witness {
    pub row: Vec<f32>,
    pub reached: Reached,
}

/// The components of a vector of any size, with zeros after them.
pub(super) fn padded(components: &[f32]) -> Vec4 {
    Vec4::from_array(core::array::from_fn(|at| components.get(at).copied().unwrap_or(0.0)))
}

impl<'a> Hunter<'a> {
    /// A hunt whose effort suits a proof that may do this much work.
    pub fn new(
        case: &'a Case<'a>,
        domains: &'a [Domain],
        poles: &'a [Slot],
        proof_work: usize,
        roundings: [Rounding; 2],
    ) -> Self {
        let (steps, work) = (case.steps(), proof_work * 3 / 2);
        let constants = steps.list.iter().filter_map(|step| step.number()).map(|x| x as f32);
        let numbers = constants.chain([0.0, 1.0, 0.5]).flat_map(|x| [x, -x]).collect();
        let evaluators = roundings.map(|rounding| steps.evaluator(rounding));
        Self {
            case,
            domains,
            steps,
            poles,
            work,
            roundings,
            evaluators,
            numbers,
            random: Random::new(0),
        }
    }

    /// The first obligation that a row fails, but for those that are excused or only follow from one.
    pub fn reached(&mut self, row: &[f32]) -> Option<Reached> {
        (0..2).find_map(|side| {
            self.evaluators[side].compute(row);
            let (evaluator, obligations) = (&self.evaluators[side], &self.steps.obligations);
            let faults = evaluator.faults();
            let mut open =
                faults.iter().filter(|own| !self.case.excused.has(&obligations[own.0])).peekable();
            open.peek()?;
            let follows = self.consequences(&evaluator.values, &faults);
            let &(obligation, fault) = open.find(|own| {
                let own = &obligations[own.0];
                let mut guards = self.case.unrolled.guards(own.condition).iter();
                !follows[own.slot].0 && guards.all(|guard| !follows[guard.0].1)
            })?;
            Some(Reached { obligation, fault, rounding: self.roundings[side] })
        })
    }

    /// For each step, whether it has an operand that is spoilt, and whether it is so itself. A step is
    /// spoilt by its own fault, by lying near an excused one, and by a spoilt operand that it needs.
    fn consequences(&self, values: &[f64], faults: &[(usize, Fault)]) -> Vec<(bool, bool)> {
        let steps = self.steps;
        let mut spoilt = vec![(false, false); values.len()];
        faults.iter().for_each(|own| spoilt[steps.obligations[own.0].slot].1 = true);
        for &pole in self.poles {
            spoilt[pole].1 |=
                values[pole].abs() > once_cured(steps, pole, |operand| values[operand].abs());
        }
        for (slot, &step) in steps.list.iter().enumerate() {
            let Step::Op(op, [first, ..]) = step else { continue };
            let is_needed =
                |number: usize| op.condition(number).is_none_or(|on| on == (values[first] == 1.0));
            let mut sources = steps.sources(slot).iter().enumerate();
            let follows = sources.any(|(number, &own)| spoilt[own].1 && is_needed(number));
            spoilt[slot] = (follows, follows || spoilt[slot].1);
        }
        spoilt
    }

    pub fn witness(&mut self, row: &[f32]) -> Option<Witness> {
        self.reached(row).map(|reached| Witness { row: row.to_vec(), reached })
    }

    /// Tries rows that are special in a few parameters, then in all, and then rows near the examples.
    pub fn sample(&mut self) -> Option<Witness> {
        let most = SAMPLES * self.work / (PROOF_WORK * 3 / 2);
        let count = most.min(self.work / (2 * self.steps.list.len()) + 8);
        (0..count + count / 8).find_map(|number| {
            let row = if number < count {
                self.draw(1 + 8 * number / count)
            } else {
                self.near_examples()
            };
            self.witness(&row)
        })
    }

    /// For each step in doubt, changes a row at random and keeps what brings it nearer to the fault.
    pub fn pursue(&mut self, doubts: &[(usize, Fault)]) -> Option<Witness> {
        let obligations = &self.steps.obligations;
        let mut doubts = doubts.to_vec();
        doubts.retain(|doubt| doubt.1 != Fault::Unfinished);
        doubts.sort_by_key(|doubt| obligations[doubt.0].slot);
        doubts.dedup_by_key(|doubt| (obligations[doubt.0].slot, doubt.1));
        doubts.truncate(PURSUED);
        let starts = (self.work / (MOVES * self.steps.list.len())).min(STARTS * doubts.len());
        doubts.iter().cycle().take(starts.max(1)).find_map(|&(number, fault)| {
            let slot = obligations[number].slot;
            let guards = self.case.unrolled.guards(obligations[number].condition);
            let mut row = self.draw(4);
            let mut best = (f64::INFINITY, f64::INFINITY);
            for _ in 0..MOVES.min(self.work / self.steps.list.len()) {
                let moved = self.moved(&row);
                if let Some(witness) = self.witness(&moved) {
                    return Some(witness);
                }
                let distance = self.distance(slot, guards, fault);
                if distance <= best {
                    (row, best) = (moved, distance);
                }
            }
            None
        })
    }

    /// How far the last row is from meeting a step's guards, and from its fault.
    fn distance(&self, slot: Slot, guards: &[Guard], fault: Fault) -> (f64, f64) {
        let values = &self.evaluators[0].values;
        let operands = |slot: Slot| match self.steps.list[slot] {
            Step::Op(op, operands) => (Some(op), operands.map(|operand| values[operand])),
            _ => (None, [0.0; 3]),
        };
        let missed = guards.iter().filter(|&&(mask, holds)| (values[mask] == 1.0) != holds);
        let missed = missed.map(|&(mask, _)| match operands(mask) {
            (Some(op), [a, b, _]) if op.compares() => 1.0 + (a - b).abs(),
            _ => 2.0,
        });
        let to_fault = match (fault, operands(slot)) {
            (Fault::DivisionByZero, (_, [_, b, _])) => b.abs(),
            (Fault::Overflow, (Some(Op::Tanh | Op::Asinh | Op::Acosh), [a, ..])) => -a.abs(),
            (Fault::Overflow, _) => -values[slot].abs(),
            (Fault::PastOne | Fault::AtOne, (_, [a, ..])) => -a.abs(),
            (Fault::OutOfBounds, (_, [index, last, _])) => index.min(last - index),
            (Fault::LongShift, (_, [_, count, _])) => count.min(31.0 - count),
            (Fault::NoSuchInteger, (Some(Op::ToInt), [a, ..])) => -a.abs(),
            (Fault::NoAngle, (_, [y, x, _])) => y.abs() + x.abs(),
            (Fault::ReversedLimits, (_, [_, low, high])) => high - low,
            (Fault::ZeroBase, (_, [a, b, _])) => a + b.max(0.0),
            (Fault::EqualEdges, (Some(Op::Smoothstep), [a, b, _])) => (b - a).abs(),
            (Fault::EqualEdges | Fault::ReversedEdges, (_, [a, b, _])) => b - a,
            (_, (_, [a, ..])) => a,
        };
        (missed.sum(), to_fault)
    }

    /// A row in which about `eighths` of eight parameters have special values.
    pub fn draw(&mut self, eighths: usize) -> Vec<f32> {
        let mut row = vec![0.0; self.case.variables.last().map_or(0, |last| last.columns.end)];
        let count = self.domains.len();
        (0..count).for_each(|index| self.redraw(index, false, &mut row));
        for index in 0..count {
            if self.random.below(8) < eighths {
                self.redraw(index, true, &mut row);
            }
        }
        row
    }

    /// The row of each variable's example, but for one that has a special value.
    fn near_examples(&mut self) -> Vec<f32> {
        let mut row: Vec<f32> = Vec::new();
        for (variable, domain) in self.case.variables.iter().zip(self.domains) {
            row.extend(&variable.example);
            confine(
                variable,
                domain,
                self.case.precision_of(variable),
                &mut row[variable.columns.clone()],
            );
        }
        if !row.is_empty() {
            let index = self.random.below(self.domains.len());
            self.redraw(index, true, &mut row);
        }
        row
    }

    /// The row with one parameter redrawn, or one of its components nudged or scaled.
    fn moved(&mut self, row: &[f32]) -> Vec<f32> {
        let (mut row, index) = (row.to_vec(), self.random.below(self.domains.len().max(1)));
        let Some(parameter) = self.case.variables.get(index) else { return row };
        let (domain, len) = (&self.domains[index], parameter.columns.len());
        let component = self.random.below(len);
        let (column, range) = (parameter.columns.start + component, &domain.ranges(len)[component]);
        let step = self.random.scale(3e-8, 1.0) * self.random.pick(&[1.0, -1.0]);
        match self.random.below(8) {
            0 | 1 => self.redraw(index, true, &mut row),
            2 => row[column] *= self.random.scale(1e-12, 1e3),
            3 | 4 if *domain != Domain::Unit => {
                row[column] += step * range.end() - step * range.start()
            }
            _ => row[column] += step * row[column].abs().max(1e-3 * step.abs()),
        }
        confine(
            parameter,
            domain,
            self.case.precision_of(parameter),
            &mut row[parameter.columns.clone()],
        );
        row
    }

    /// Gives a parameter a value from anywhere in its domain, or a special one.
    fn redraw(&mut self, index: usize, special: bool, row: &mut [f32]) {
        let parameters = &self.case.variables;
        let (parameter, domain) = (&parameters[index], &self.domains[index]);
        let precision = self.case.precision_of(parameter);
        let (len, random) = (parameter.columns.len(), &mut self.random);
        let alike: Vec<&Parameter> =
            parameters.iter().filter(|own| own.columns.len() == len).collect();
        let [other, third] = [(); 2].map(|()| padded(&row[random.pick(&alike).columns.clone()]));
        let ranges = domain.ranges(len);
        let anywhere = ranges.iter().map(|range| random.between(*range.start(), *range.end()));
        let anywhere = padded(&anywhere.collect::<Vec<f32>>());
        // Each component's lower end, upper end, 0, or one of the function's numbers.
        let [low, high] = [RangeInclusive::start, RangeInclusive::end]
            .map(|end| padded(&ranges.iter().map(end).copied().collect::<Vec<f32>>()));
        let numbers = |random: &mut Random| match random.below(8) {
            0 | 1 => low,
            2 | 3 => high,
            4 | 5 => Vec4::ZERO,
            _ => Vec4::splat(random.pick(&self.numbers)),
        };
        let value = match (special.then(|| random.below(8)), domain.length(len)) {
            (None, _) => anywhere,
            (Some(0 | 1), _) => other,
            (Some(2), _) => -other,
            (Some(3), Some(_)) => anywhere.reject_from(other),
            (Some(4), Some(_)) => (other + third) * random.pick(&[1.0, -1.0]),
            (Some(_), Some((count, length))) => {
                let longest = length.end() * past_one(precision);
                let length = random.pick(&[*length.start(), *length.end(), longest]);
                Vec4::AXES[random.below(count)] * length * random.pick(&[1.0, -1.0])
            }
            (Some(3..=5), None) => numbers(random),
            (Some(_), None) => Vec4::from_array([0, 1, 2, 3].map(|at| numbers(random)[at])),
        };
        let own = &mut row[parameter.columns.clone()];
        own.copy_from_slice(&value.to_array()[..len]);
        confine(parameter, domain, precision, own);
    }
}

/// The next number above 1, which a normalised vector's length or component may be.
fn past_one(precision: Precision) -> f32 {
    1.0 + precision.epsilon() as f32
}

/// Moves a value into its domain. A vector that already has a right length keeps its bits, but
/// adding 0 turns −0 into 0.
pub(super) fn confine(
    parameter: &Parameter,
    domain: &Domain,
    precision: Precision,
    value: &mut [f32],
) {
    let mut limited = 0;
    if let Some((count, lengths)) = domain.length(value.len()) {
        let (vector, longest) = (padded(&value[..count]), lengths.end() * past_one(precision));
        let length = vector.as_dvec4().length();
        let right = length.max((*lengths.start()).into()).min((*lengths.end()).into());
        let is_right = (length - right).abs() <= f64::from(f32::EPSILON) * right
            || Vec4::AXES.map(|axis| axis * longest).contains(&vector.abs());
        let scaled = || (vector.as_dvec4().normalize_or(DVec4::X) * right).as_vec4();
        let vector = if is_right { vector } else { scaled() };
        value[..count].copy_from_slice(&(vector + 0.0).to_array()[..count]);
        limited = count;
    }
    let (ranges, is_whole) = (domain.ranges(value.len()), domain.is_whole(parameter));
    for (x, range) in value.iter_mut().zip(ranges).skip(limited) {
        let near = if is_whole { x.round() } else { *x };
        *x = near.max(*range.start()).min(*range.end()) + 0.0;
    }
}

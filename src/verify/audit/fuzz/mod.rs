//! Looks for a witness: a row of arguments that really reaches an undefined step.

mod descent;
mod simplest;

use super::case::{Case, PROOF_WORK, Reached};
use crate::catalog::{Domain, Parameter, Precision};
use crate::ir::bounds::proof::once_cured;
use crate::ir::random::Random;
use crate::ir::{Evaluator, Fault, Rounding, Slot, Step, Steps};
use core::ops::RangeInclusive;
use glam::{DVec4, Vec4};
use std::vec;
use std::vec::Vec;

pub(super) use simplest::simpler;

/// How many rows are drawn at corners and special values, if the proof has all of [`PROOF_WORK`].
const SAMPLES: usize = 3000;

pub(super) struct Fuzzer<'a> {
    pub case: &'a Case<'a>,
    pub domains: &'a [Domain],
    steps: &'a Steps,
    /// See [`Case::poles`].
    poles: &'a [Slot],
    /// How many steps [`Self::sample`] may evaluate in all, and likewise [`Self::descend`].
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

impl<'a> Fuzzer<'a> {
    /// A fuzzer whose effort suits a proof that may do this much work.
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

    pub fn seeded(self, seed: u64) -> Self {
        Self { random: Random::new(seed), ..self }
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

    /// For each step, whether it has an operand that is tainted, and whether it is so itself. A step is
    /// tainted by its own fault, by lying near an excused one, and by a tainted operand that it needs.
    fn consequences(&self, values: &[f64], faults: &[(usize, Fault)]) -> Vec<(bool, bool)> {
        let steps = self.steps;
        let mut tainted = vec![(false, false); values.len()];
        faults.iter().for_each(|own| tainted[steps.obligations[own.0].slot].1 = true);
        for &pole in self.poles {
            tainted[pole].1 |=
                values[pole].abs() > once_cured(steps, pole, |operand| values[operand].abs());
        }
        for (slot, &step) in steps.list.iter().enumerate() {
            let Step::Op(op, [first, ..]) = step else { continue };
            let is_needed =
                |number: usize| op.condition(number).is_none_or(|on| on == (values[first] == 1.0));
            let mut sources = steps.sources(slot).iter().enumerate();
            let follows = sources.any(|(number, &own)| tainted[own].1 && is_needed(number));
            tainted[slot] = (follows, follows || tainted[slot].1);
        }
        tainted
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
pub(crate) fn confine(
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

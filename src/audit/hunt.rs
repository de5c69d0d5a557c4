//! Looks for a witness: a row of arguments that really reaches an undefined step.

use super::{Audit, Domain};
use crate::catalog::Parameter;
use crate::check::random::Random;
use crate::program::{Evaluator, Fault, Op, Slot, Step, Steps};
use glam::{DVec4, Vec4};
use std::vec;
use std::vec::Vec;

/// How many rows are drawn at corners and special values.
const SAMPLES: usize = 3000;

/// How many steps [`Hunter::sample`] may evaluate in all, and likewise [`Hunter::pursue`].
const WORK: usize = 3_000_000;

/// How many steps in doubt are pursued, from how many starts, and for how many moves.
const PURSUED: usize = 6;
const STARTS: usize = 8;
const MOVES: usize = 600;

pub(super) struct Hunter<'a> {
    pub audit: &'a Audit<'a>,
    steps: &'a Steps,
    guards: &'a [Vec<(Slot, bool)>],
    /// Whether a comment accepts each step, on every line that computes it.
    accepted: &'a [bool],
    /// With subnormals kept, and flushed.
    evaluators: [Evaluator<'a>; 2],
    /// The numbers that the function mentions, and some that are special anyway.
    numbers: Vec<f32>,
    random: Random,
}

/// A row of arguments, and the step that it finds undefined.
pub(super) struct Witness {
    pub row: Vec<f32>,
    pub slot: Slot,
}

/// The components of a vector of any size, with zeros after them.
pub(super) fn padded(components: &[f32]) -> Vec4 {
    Vec4::from_array(core::array::from_fn(|at| components.get(at).copied().unwrap_or(0.0)))
}

impl<'a> Hunter<'a> {
    pub fn new(
        audit: &'a Audit<'a>,
        guards: &'a [Vec<(Slot, bool)>],
        accepted: &'a [bool],
    ) -> Self {
        let steps = audit.steps();
        let constants = steps.list.iter().filter_map(|step| match *step {
            Step::Constant(bits) => Some(f32::from_bits(bits)),
            _ => None,
        });
        let numbers = constants.chain([0.0, 1.0, 0.5]).flat_map(|x| [x, -x]).collect();
        let evaluators = audit.roundings().map(|rounding| steps.evaluator(rounding));
        Self { audit, steps, guards, accepted, evaluators, numbers, random: Random::new(0) }
    }

    /// The undefined steps that a row reaches, but for those that a comment accepts.
    pub fn faults(&mut self, row: &[f32]) -> Vec<Slot> {
        let mut faults: Vec<Slot> = Vec::new();
        for evaluator in self.evaluators.iter_mut().rev() {
            evaluator.compute(row);
            faults.splice(0..0, evaluator.faults().into_iter().map(|(slot, _)| slot));
        }
        faults.retain(|&slot| !self.accepted[slot]);
        // Of the lines that share a step, the row may reach only those that are accepted.
        if !faults.is_empty() && self.audit.reported(row).is_none() {
            faults.clear();
        }
        faults
    }

    fn witness(&mut self, row: &[f32]) -> Option<Witness> {
        self.faults(row).first().map(|&slot| Witness { row: row.to_vec(), slot })
    }

    /// Tries rows that are typical but for a few parameters, and then rows that are special in all.
    pub fn sample(&mut self) -> Option<Witness> {
        let count = SAMPLES.min(WORK / (2 * self.steps.list.len()) + 8);
        (0..count).find_map(|number| {
            let row = self.draw(1 + 8 * number / count);
            self.witness(&row)
        })
    }

    /// For each step in doubt, changes a row at random and keeps what brings it nearer to the fault.
    pub fn pursue(&mut self, doubts: &[(Slot, Fault)]) -> Option<Witness> {
        let mut doubts = doubts.to_vec();
        doubts.sort_by_key(|doubt| doubt.0);
        doubts.dedup();
        doubts.truncate(PURSUED);
        let starts = (WORK / (MOVES * self.steps.list.len())).min(STARTS * doubts.len());
        doubts.iter().cycle().take(starts.max(1)).find_map(|&(slot, fault)| {
            let mut row = self.draw(4);
            let mut best = (f64::INFINITY, f64::INFINITY);
            for _ in 0..MOVES.min(WORK / self.steps.list.len()) {
                let moved = self.moved(&row);
                if let Some(witness) = self.witness(&moved) {
                    return Some(witness);
                }
                let distance = self.distance(slot, fault);
                if distance <= best {
                    (row, best) = (moved, distance);
                }
            }
            None
        })
    }

    /// How far the last row is from meeting a step's guards, and from its fault.
    fn distance(&self, slot: Slot, fault: Fault) -> (f64, f64) {
        let values = &self.evaluators[0].values;
        let operands = |slot: Slot| match self.steps.list[slot] {
            Step::Op(op, operands) => (Some(op), operands.map(|operand| values[operand])),
            _ => (None, [0.0; 3]),
        };
        let missed =
            self.guards[slot].iter().filter(|&&(mask, holds)| (values[mask] == 1.0) != holds);
        let missed = missed.map(|&(mask, _)| match operands(mask) {
            (Some(op), [a, b, _]) if op.compares() => 1.0 + (a - b).abs(),
            _ => 2.0,
        });
        let to_fault = match (fault, operands(slot)) {
            (Fault::DivisionByZero, (_, [_, b, _])) => b.abs(),
            (Fault::Overflow, _) => -values[slot].abs(),
            (Fault::PastOne, (_, [a, ..])) => -a.abs(),
            (Fault::ZeroBase, (_, [a, b, _])) => a + b.max(0.0),
            (Fault::EqualEdges, (Some(Op::Smoothstep), [a, b, _])) => (b - a).abs(),
            (Fault::EqualEdges | Fault::ReversedEdges, (_, [a, b, _])) => b - a,
            (_, (_, [a, ..])) => a,
        };
        (missed.sum(), to_fault)
    }

    /// A row in which about `eighths` of eight parameters have special values.
    fn draw(&mut self, eighths: usize) -> Vec<f32> {
        let mut row = vec![0.0; self.audit.function.inputs()];
        let count = self.audit.domains.len();
        (0..count).for_each(|index| self.redraw(index, false, &mut row));
        for index in 0..count {
            if self.random.below(8) < eighths {
                self.redraw(index, true, &mut row);
            }
        }
        row
    }

    /// The row with one parameter redrawn, or one of its components nudged or scaled.
    fn moved(&mut self, row: &[f32]) -> Vec<f32> {
        let (mut row, index) = (row.to_vec(), self.random.below(self.audit.domains.len()));
        let (parameter, domain) =
            (&self.audit.function.parameters()[index], &self.audit.domains[index]);
        let column = parameter.columns.start + self.random.below(parameter.columns.len());
        let step = self.random.scale(3e-8, 1.0) * self.random.pick(&[1.0, -1.0]);
        match (self.random.below(8), domain) {
            (0 | 1, _) => self.redraw(index, true, &mut row),
            (2, _) => row[column] *= self.random.scale(1e-12, 1e3),
            (3 | 4, Domain::Range(range)) => row[column] += step * (range.end() - range.start()),
            _ => row[column] += step * row[column].abs().max(1e-3 * step.abs()),
        }
        self.audit.confine(parameter, domain, &mut row[parameter.columns.clone()]);
        row
    }

    /// Gives a parameter a value from anywhere in its domain, or a special one.
    fn redraw(&mut self, index: usize, special: bool, row: &mut [f32]) {
        let parameters = self.audit.function.parameters();
        let (parameter, domain) = (&parameters[index], &self.audit.domains[index]);
        let (len, random) = (parameter.columns.len(), &mut self.random);
        let alike: Vec<&Parameter> =
            parameters.iter().filter(|own| own.columns.len() == len).collect();
        let [other, third] = [(); 2].map(|()| padded(&row[random.pick(&alike).columns.clone()]));
        let (low, high) = if let Domain::Range(range) = domain {
            range.clone().into_inner()
        } else {
            (-1.0, 1.0)
        };
        let anywhere = padded(&[(); 4].map(|()| random.between(low, high))[..len]);
        let number = |random: &mut Random| match random.below(8) {
            0 | 1 => low,
            2 | 3 => high,
            4 | 5 => 0.0,
            _ => random.pick(&self.numbers),
        };
        let value = match (special.then(|| random.below(8)), domain) {
            (None, _) => anywhere,
            (Some(0 | 1), _) => other,
            (Some(2), _) => -other,
            (Some(3), Domain::Unit) => anywhere.reject_from(other),
            (Some(4), Domain::Unit) => (other + third) * random.pick(&[1.0, -1.0]),
            (Some(_), Domain::Unit) => {
                let length = random.pick(&[1.0, 1.0, self.audit.past_one()]);
                Vec4::AXES[random.below(len)] * length * random.pick(&[1.0, -1.0])
            }
            (Some(3..=5), _) => Vec4::splat(number(random)),
            (Some(_), _) => Vec4::from_array([(); 4].map(|()| number(random))),
        };
        let own = &mut row[parameter.columns.clone()];
        own.copy_from_slice(&value.to_array()[..len]);
        self.audit.confine(parameter, domain, own);
    }
}

impl Audit<'_> {
    /// The next number above 1, which a normalised vector's length or component may be.
    pub(super) fn past_one(&self) -> f32 {
        1.0 + self.function.precision().epsilon() as f32
    }

    /// Moves a value into its domain. A vector that is already a unit vector keeps its bits, but
    /// adding 0 turns −0 into 0.
    pub(super) fn confine(&self, parameter: &Parameter, domain: &Domain, value: &mut [f32]) {
        match domain {
            Domain::Value(only) => value.copy_from_slice(only),
            Domain::Unit => {
                let vector = padded(value);
                let is_unit = (vector.as_dvec4().length() - 1.0).abs() <= f32::EPSILON.into()
                    || Vec4::AXES.map(|axis| axis * self.past_one()).contains(&vector.abs());
                let unit = if is_unit {
                    vector
                } else {
                    vector.as_dvec4().normalize_or(DVec4::X).as_vec4()
                };
                value.copy_from_slice(&(unit + 0.0).to_array()[..value.len()]);
            }
            Domain::Range(range) => {
                for x in value {
                    let near = if domain.is_whole(parameter) { x.round() } else { *x };
                    *x = near.max(*range.start()).min(*range.end()) + 0.0;
                }
            }
        }
    }
}

//! Walks a row towards the fault of one step that is in doubt.
//!
//! Only the steps that it depends on are computed, and only their inputs move. Each input has a stride,
//! which grows while it helps and turns round shorter when it does not, as in Rosenbrock's search.

use super::{Fuzzer, Witness, confine};
use crate::ir::{Fault, Guard, Op, Slot, Step};
use crate::verify::audit::accept::Site;
use std::collections::HashMap;
use std::vec;
use std::vec::Vec;

/// How many steps in doubt are walked towards, how many of those may be one operation in the text, and
/// how many walks each gets.
const MOST_GOALS: usize = 16;
const PER_SITE: usize = 3;
const STARTS: usize = 12;

/// A walk ends after so many moves, or after so many that bring it no nearer.
const MOVES: usize = 2000;
const PATIENCE: usize = 150;

/// A step in doubt.
struct Goal<'a> {
    slot: Slot,
    fault: Fault,
    guards: &'a [Guard],
    /// The steps that it and its guards depend on, in order.
    cone: Vec<Slot>,
    /// The inputs among those, each with the number of its variable.
    inputs: Vec<(usize, usize)>,
}

impl<'a> Fuzzer<'a> {
    pub fn descend(&mut self, doubts: &[(usize, Fault)]) -> Option<Witness> {
        let (goals, mut left) = (self.goals(doubts), self.work);
        for goal in goals.iter().cycle().take(STARTS * goals.len()) {
            let moves = MOVES.min(left.min(self.work / goals.len().min(4)) / goal.cone.len());
            let (witness, spent) = self.walk(goal, moves);
            left = left.saturating_sub(spent);
            if witness.is_some() || left == 0 {
                return witness;
            }
        }
        None
    }

    fn goals(&self, doubts: &[(usize, Fault)]) -> Vec<Goal<'a>> {
        let (case, obligations) = (self.case, &self.steps.obligations);
        let mut doubts = doubts.to_vec();
        doubts.retain(|doubt| doubt.1 != Fault::Unfinished);
        doubts.sort_by_key(|doubt| obligations[doubt.0].slot);
        doubts.dedup_by_key(|doubt| (obligations[doubt.0].slot, doubt.1));
        // Each operation has its turn before another component or round of one has.
        let mut counts: HashMap<Site, usize> = HashMap::new();
        let turn = |&(number, fault): &(usize, Fault)| {
            let count = counts
                .entry(Site::of(&obligations[number]))
                .and_modify(|own| *own += 1)
                .or_default();
            (*count < PER_SITE).then_some((*count, number, fault))
        };
        let mut turns: Vec<(usize, usize, Fault)> = doubts.iter().filter_map(turn).collect();
        turns.sort_by_key(|own| own.0);
        let goal = |&(_, number, fault): &(usize, usize, Fault)| {
            let cone = case.unrolled.cone(&obligations[number]);
            let columns = case
                .variables
                .iter()
                .enumerate()
                .flat_map(|(at, own)| own.columns.clone().map(move |column| (column, at)));
            let inputs = columns.filter(|own| cone.binary_search(&own.0).is_ok()).collect();
            let guards = case.unrolled.guards(obligations[number].condition);
            Goal { slot: obligations[number].slot, fault, guards, cone, inputs }
        };
        turns.iter().take(MOST_GOALS).map(goal).collect()
    }

    /// One walk from a random row. It also gives the number of steps that it has evaluated.
    fn walk(&mut self, goal: &Goal<'_>, moves: usize) -> (Option<Witness>, usize) {
        let (mut row, whole) = (self.draw(2), 4 * self.steps.list.len());
        let mut strides = vec![0.0_f32; goal.inputs.len()];
        let (mut best, mut idle, mut spent) = ((f64::INFINITY, f64::INFINITY), 0, whole);
        for _ in 0..if strides.is_empty() { 0 } else { moves } {
            let at = self.random.below(strides.len());
            let moved = self.moved(&row, goal.inputs[at], &mut strides[at]);
            self.evaluators[0].compute_only(&goal.cone, &moved);
            let distance = self.distance(goal);
            spent += goal.cone.len();
            if distance.0 == 0.0 && self.evaluators[0].fault(goal.slot).is_some() {
                // The results may not need the step there, or it may only follow from another fault.
                return (self.witness(&moved), spent);
            }
            idle = if distance < best { 0 } else { idle + 1 };
            strides[at] *= if distance < best { 3.0 } else { -0.5 };
            // Going on along a level reaches the rows whose roundings cancel exactly.
            if distance <= best {
                (row, best) = (moved, distance);
            }
            if idle > PATIENCE {
                break;
            }
        }
        (self.witness(&row), spent)
    }

    /// The row with one variable redrawn, or one of its components scaled or moved by its stride.
    fn moved(
        &mut self,
        row: &[f32],
        (column, index): (usize, usize),
        stride: &mut f32,
    ) -> Vec<f32> {
        let (variable, domain, mut row) =
            (&self.case.variables[index], &self.domains[index], row.to_vec());
        let range = &domain.ranges(variable.columns.len())[column - variable.columns.start];
        let width = range.end() - range.start();
        if row[column] + *stride == row[column] || stride.abs() > width {
            let size = self.random.pick(&[width, row[column].abs()]);
            *stride = size * self.random.scale(1e-7, 1.0) * self.random.pick(&[1.0, -1.0]);
        }
        match self.random.below(16) {
            0 | 1 => self.redraw(index, true, &mut row),
            2 => row[column] *= self.random.scale(1e-12, 1e3),
            _ => row[column] += *stride,
        }
        confine(
            variable,
            domain,
            self.case.precision_of(variable),
            &mut row[variable.columns.clone()],
        );
        row
    }

    /// How far the last row is from meeting a step's guards, and from its fault.
    fn distance(&self, &Goal { slot, guards, fault, .. }: &Goal<'_>) -> (f64, f64) {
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
            (Fault::Overflow, (Some(Op::ToShort | Op::ToUshort), [a, ..])) => -a.abs(),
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
}

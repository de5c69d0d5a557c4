//! Unrolls a loop whose rounds are counted at run time, as far as the ranges of the inputs need.
//!
//! Each round starts from the variables of the one before, whether or not the loop has ended by then,
//! so a counter is a constant in each. Selects then take the results of the round that ends the loop.
//! A loop that is
//! [kept](crate::ir::Flattening::kept) has its first round unrolled too, since that one often sets what
//! the others read.

use super::Unrolled;
use super::flattener::{Flattener, Inlining};
use crate::ir::{Form, Id, Interval, Op, Slot, Step};
use std::vec;
use std::vec::Vec;

/// No loop gets more rounds than this.
const MOST_ROUNDS: usize = 1024;

/// No loop gets another round once there are this many distinct steps, or this many with duplicates.
const MOST_STEPS: usize = 50_000;
const MOST_WRITTEN: usize = 400_000;

impl Flattener<'_> {
    /// Adds the later rounds of the loop that ends at the node `end`, and fills in its results.
    pub(super) fn unroll(&mut self, inlining: &mut Inlining<'_>, end: Id) {
        let nodes = &inlining.program.nodes;
        let (again, carried) = (nodes[end].operands[0], nodes[end].operands[1..].as_chunks().0);
        let body = carried.last().map_or(end, |&[last, _]| last + 1)..end;
        let results = end + 1
            ..end + 1 + nodes[end + 1..].iter().take_while(|it| it.form == Form::Last).count();
        let id = (inlining.program.fingerprint, end);
        let is_kept = self.how.kept.contains(&id) && self.has_room();
        // For each round, whether it asks for another, and the results if it does not.
        let mut rounds: Vec<(Slot, Vec<Vec<Slot>>)> = Vec::new();
        let mut last_round = 0;
        loop {
            let values = results.clone().map(|id| inlining.done[nodes[id].operands[0]].clone());
            let again = inlining.done[again][0];
            rounds.push((again, values.collect()));
            let is_enough = match is_kept {
                true => rounds.len() == 2,
                false => {
                    rounds.len() > MOST_ROUNDS || !self.has_room() || self.range(again).high == 0.0
                }
            };
            if is_enough {
                break;
            }
            let next: Vec<Vec<Slot>> =
                carried.iter().map(|&[_, next]| inlining.done[next].clone()).collect();
            for (&[own, _], mut next) in carried.iter().zip(next) {
                if is_kept {
                    self.enter(inlining, &nodes[own]);
                    next.iter_mut().for_each(|first| *first = self.push(Step::Carried(*first)));
                }
                inlining.done[own] = next;
            }
            last_round = self.shared.steps.list.len();
            self.nodes(inlining, body.clone());
        }
        self.enter(inlining, &nodes[end]);
        let (again, last) = rounds.pop().expect("a loop has a round");
        let ended = if is_kept {
            self.node(inlining, &nodes[end])
        } else {
            let ended = self.primitive(Op::Ended, &[again]);
            self.steps.unrolled.push(Unrolled { id, rounds: rounds.len() + 1, last_round, ended });
            vec![ended]
        };
        for (number, (id, last)) in results.zip(last).enumerate() {
            self.enter(inlining, &nodes[id]);
            let last = self.operation(Op::After, &[last, ended.clone()]);
            inlining.done[id] = rounds.iter().rev().fold(last, |later, (again, values)| {
                self.operation(Op::Select, &[vec![*again], later, values[number].clone()])
            });
        }
    }

    fn has_room(&self) -> bool {
        self.shared.steps.list.len() <= MOST_STEPS && self.steps.list.len() <= MOST_WRITTEN
    }

    /// The range of a step, for the inputs that loops are unrolled for.
    fn range(&mut self, slot: Slot) -> Interval {
        let inputs = self.how.unrolled_for.unwrap_or_default();
        let (steps, slot) = (&self.shared.steps, self.shared.slots[slot]);
        for next in self.ranges.len()..=slot {
            let exact = steps.range(next, &self.ranges, |index| inputs[index]);
            let format = steps.formats[next];
            let rounded = format.precision().outwards(exact).clamped(format.limits());
            self.ranges.push(if format.is_float() { rounded } else { exact });
        }
        self.ranges[slot]
    }

    /// Constant folding, which is done only while loops are unrolled, and only where no float is rounded.
    pub(super) fn folded(&mut self, op: Op, operands: &[Slot]) -> Option<Slot> {
        self.how.unrolled_for?;
        let number =
            |at: usize| self.steps.list[*operands.get(at).unwrap_or(&operands[0])].number();
        match (op, [0, 1, 2].map(number)) {
            (Op::Select, [Some(mask), ..]) => Some(operands[if mask == 1.0 { 1 } else { 2 }]),
            (Op::And, [Some(1.0), ..]) | (Op::Or, [Some(0.0), ..]) => Some(operands[1]),
            (Op::And | Op::Or, [Some(_), ..]) | (Op::After, [_, Some(_), _]) => Some(operands[0]),
            (_, [Some(a), Some(b), Some(c)]) => {
                let is_float = |&slot: &Slot| self.steps.formats[slot].is_float();
                let is_exact = !self.format.is_float() && !operands.iter().any(is_float);
                let is_defined = op.fault([a, b, c].map(Interval::point)).is_none();
                (is_exact && is_defined).then(|| self.constant(op.value_as(self.format, [a, b, c])))
            }
            _ => None,
        }
    }
}

//! What follows from the operations that are halves: the formats of the variables, and the cost.

use super::work::{Task, Work};
use crate::ir::module::Scalar;
use crate::ir::retype::{Edge, Flow, Part};
use std::vec;
use std::vec::Vec;

/// A module's floats, and those of them that must stay f32.
pub struct Runs<'a> {
    pub flow: &'a Flow,
    pub work: &'a Work,
    pub is_single: &'a dyn Fn(usize) -> bool,
}

impl Runs<'_> {
    /// The format of each float. A variable is a half if that rounds nothing by itself: if only halves
    /// are made of it, or it is made only of halves.
    pub fn formats(&self, halves: &[bool]) -> Vec<Scalar> {
        let (flow, floats) = (self.flow, &self.flow.floats);
        // The flow is walked twice in each direction.
        self.work.spend(Task::Walk, 4 * floats.len());
        let is_free = |own: usize| {
            !floats[own].computes() && !floats[own].is_fixed() && !(self.is_single)(own)
        };
        let mut is_half = halves.to_vec();
        for (own, float) in floats.iter().enumerate().filter(|own| own.1.is_fixed()) {
            is_half[own] = float.declared == Scalar::F16;
        }
        for backwards in [true, false] {
            let is_open = |own: usize| is_free(own) && !is_half[own];
            let is_outside =
                |own: usize| if backwards { floats[own].is_output } else { floats[own].is_input };
            let is_single = |own: usize| !is_half[own] && (!is_free(own) || is_outside(own));
            let meets_single = flow.reached(backwards, is_single, is_open);
            let meets_half = flow.reached(backwards, |own| is_half[own], is_open);
            is_half = meets_half
                .iter()
                .zip(meets_single)
                .map(|(&half, single)| half && !single)
                .collect();
        }
        is_half.into_iter().map(|own| if own { Scalar::F16 } else { Scalar::F32 }).collect()
    }

    /// The time that it takes, if a half and a conversion take 1 and an f32 takes 2. A texture unit gives
    /// either format for nothing.
    fn cost(&self, halves: &[bool]) -> usize {
        let (formats, mut converted) = (self.formats(halves), vec![0; halves.len()]);
        let costs = |edge: &&Edge| {
            formats[edge.from] != formats[edge.to]
                && self.flow.floats[edge.from].part != Part::FixedResult
        };
        for edge in self.flow.edges.iter().filter(costs) {
            converted[edge.from] = edge.size.max(converted[edge.from]);
        }
        let each = self.flow.floats.iter().zip(halves).zip(converted);
        each.map(|((float, &is_half), converted)| {
            float.work * (2 - usize::from(is_half)) + converted
        })
        .sum()
    }

    /// The operations of each run of halves, and whether a value is converted on the way in and on the way out.
    fn runs(&self, halves: &[bool]) -> Vec<(Vec<usize>, bool)> {
        let formats = self.formats(halves);
        let is_half = |own: usize| formats[own] == Scalar::F16;
        let mut run_of: Vec<usize> = (0..halves.len()).collect();
        let inner = self
            .flow
            .edges
            .iter()
            .map(|edge| [edge.from, edge.to])
            .chain(self.flow.ties.iter().copied());
        for pair in inner.filter(|pair| pair.iter().all(|&own| is_half(own))) {
            let [kept, merged] = pair.map(|own| run_of[own]);
            run_of.iter_mut().filter(|own| **own == merged).for_each(|own| *own = kept);
        }
        let run = |name: usize| {
            let members = (0..halves.len()).filter(|&own| halves[own] && run_of[own] == name);
            let edges =
                || self.flow.edges.iter().filter(|edge| is_half(edge.from) != is_half(edge.to));
            let is_enclosed = edges().any(|edge| run_of[edge.to] == name)
                && edges().any(|edge| run_of[edge.from] == name);
            (members.collect::<Vec<usize>>(), is_enclosed)
        };
        (0..halves.len()).filter(|&own| run_of[own] == own && is_half(own)).map(run).collect()
    }

    /// Makes f32 of the halves that save less than their conversions cost, and of any that stands alone
    /// between two. `groups` are the operations that are chosen together.
    pub fn trim(&self, halves: &mut Vec<bool>, groups: &[Vec<usize>]) {
        let without = |halves: &[bool], some: &[usize]| -> Vec<bool> {
            let mut rest = halves.to_vec();
            some.iter().for_each(|&own| rest[own] = false);
            rest
        };
        loop {
            let (before, mut cost) = (halves.clone(), self.cost(halves));
            for group in groups.iter().filter(|group| group.iter().any(|&own| before[own])) {
                let rest = without(halves, group);
                let own = self.cost(&rest);
                if own < cost {
                    (*halves, cost) = (rest, own);
                }
            }
            for (run, is_enclosed) in self.runs(halves) {
                let rest = without(halves, &run);
                let own = self.cost(&rest);
                if own <= cost || is_enclosed && run.len() == 1 {
                    (*halves, cost) = (rest, own);
                }
            }
            if *halves == before || self.work.is_over_limit() {
                return;
            }
        }
    }
}

//! The search for the operations that can be halves.
//!
//! Each is first tried alone. Those with the least error for their work are then admitted while a small set
//! of samples allows it, and the runs are trimmed and proved. The samples of a large set that still fail
//! join the small one, for another round.

use super::reasons::{Reason, remarks};
use super::runs::Runs;
use super::samples;
use super::work::{Task, Work};
use crate::audit::{Audit, Proofs, nearest_halves};
use crate::catalog::{Function, Precision, Target};
use crate::ir::module::Scalar;
use crate::ir::retype::{Float, Flow, Part, Typing, float_at, retyped};
use crate::ir::{Rounding, Step};
use crate::verify::tolerance::{ErrorMeter, Sample};
use std::string::String;
use std::vec;
use std::vec::Vec;

/// The sizes of the two sets of samples, for a function of up to [`STEPS`] steps. A larger one has fewer.
const SMALL_SET: usize = 512;
const LARGE_SET: usize = 40_000;
const STEPS: usize = 400;

/// Beyond so many operations, neighbours are chosen together.
const MOST_GROUPS: usize = 300;

/// How many rows around a sample are tried, to see whether it is on an edge.
const NEIGHBOURS: usize = 64;

/// The share of the tolerance that the small set may use. It shrinks in the later rounds.
const MARGIN: f64 = 0.7;

/// How many failing samples join the small set in a round.
const MOST_ADDED: usize = 48;

pub struct Choice {
    pub formats: Vec<Scalar>,
    pub remarks: Vec<Option<String>>,
    pub is_proved: bool,
}

struct Search<'a> {
    function: &'a Function,
    flow: &'a Flow,
    work: &'a Work,
    meter: ErrorMeter<'a>,
    samples: Vec<Sample>,
    /// The floats that are known to need f32.
    singles: Vec<Option<Reason>>,
    /// The operations that the last round has refused.
    refused: Vec<Option<Reason>>,
    halves: Vec<bool>,
}

/// There is no choice if other formats change what the function reads, or if the work passes its limit.
pub fn choose(
    function: &Function,
    audit: &Audit<'_>,
    tolerance: f64,
    work: &Work,
) -> Option<Choice> {
    let flow = &retyped(function.module(), Typing { is_chosen: true, ..Typing::default() }).1;
    let mut exact = function.steps(Target::Gpu).evaluator(Rounding::Nearest);
    let mut meter =
        ErrorMeter::new(function, tolerance, NEIGHBOURS, |row| work.compute(&mut exact, row));
    let size = audit.steps_of_a_row().max(STEPS);
    let scaled = |count: usize, least: usize| (count * STEPS / size).max(least);
    let [rows, near_poles] = samples::rows(function, audit, scaled(LARGE_SET, 1000));
    let bounded: Vec<Vec<f32>> =
        rows.iter().step_by(17).chain(near_poles.iter().step_by(3)).cloned().collect();
    let mut large: Vec<Sample> =
        rows.into_iter().chain(near_poles).filter_map(|row| meter.sample(row)).collect();
    let samples = large.iter().take(scaled(SMALL_SET, 64)).cloned().collect();
    let (refused, halves) = (vec![None; flow.floats.len()], vec![false; flow.floats.len()]);
    let mut search =
        Search { function, flow, work, meter, samples, singles: singles(flow), refused, halves };

    let mut proofs = Proofs::new(audit, work);
    search.prove(&mut proofs, &[])?;
    for round in 0..8 * usize::from(!large.is_empty()) {
        let groups = search.groups(scaled(MOST_GROUPS * 4, 16).min(MOST_GROUPS));
        search.admit_all(&groups, tolerance * MARGIN / f64::from(1 << round.saturating_sub(4)));
        search.prove(&mut proofs, &groups)?;
        while search.needs_bounds(&bounded)? {
            search.prove(&mut proofs, &groups)?;
        }
        if search.passes(&mut large) {
            break;
        }
        search.halves.fill(false);
    }
    let formats = search.formats(&search.halves);
    let sizes = search.sizes(&large[..large.len() / 8])?;
    let reason = |own: usize| sizes[own].or(search.singles[own]).or(search.refused[own]);
    let reasons: Vec<Option<Reason>> = (0..sizes.len()).map(reason).collect();
    Some(Choice {
        remarks: remarks(flow, &formats, &reasons),
        formats,
        is_proved: proofs.is_complete,
    })
}

/// The floats that need f32 whatever their values are.
fn singles(flow: &Flow) -> Vec<Option<Reason>> {
    let leads_to_fixed =
        flow.reached(true, |own| flow.floats[own].part == Part::FixedOperand, |_| true);
    let reason = |(number, float): (usize, &Float)| {
        let is_tied = float.computes() && flow.ties.iter().any(|pair| pair.contains(&number));
        let is_laid_out = float.is_bulk || is_tied || matches!(float.part, Part::Member(_));
        (is_laid_out.then_some(Reason::Layout))
            .or(leads_to_fixed[number].then_some(Reason::FixedOperand))
            .or(float.needs_range.then_some(Reason::Constant))
    };
    flow.floats.iter().enumerate().map(reason).collect()
}

impl Search<'_> {
    fn with_runs<T>(&self, task: impl FnOnce(Runs<'_>) -> T) -> T {
        task(Runs {
            flow: self.flow,
            work: self.work,
            is_single: &|own| self.singles[own].is_some(),
        })
    }

    fn formats(&self, halves: &[bool]) -> Vec<Scalar> {
        self.with_runs(|runs| runs.formats(halves))
    }

    /// The function with these halves. There is none once the work has passed its limit, which ends
    /// every part of the search.
    fn trial(&self, halves: &[bool]) -> Option<Function> {
        if self.work.is_over_limit() {
            return None;
        }
        self.work.spend(
            Task::Build,
            self.flow.floats.len() + self.function.steps(Target::Gpu).list.len(),
        );
        let formats = &self.formats(halves);
        let typing = Typing { formats, is_chosen: true, is_numbered: true, remarks: &[] };
        self.function.retyped(retyped(self.function.module(), typing).0, true)
    }

    /// For each operation that takes or gives a number past the largest half, that number.
    fn sizes(&self, samples: &[Sample]) -> Option<Vec<Option<Reason>>> {
        let trial = self.trial(&self.halves)?;
        let steps = trial.steps(Target::Gpu);
        let (mut evaluator, mut sizes) =
            (steps.evaluator(Rounding::Nearest), vec![0.0_f64; steps.list.len()]);
        for sample in samples {
            evaluator.compute(&sample.row);
            let finite = sizes.iter_mut().zip(&evaluator.values).filter(|own| own.1.is_finite());
            finite.for_each(|(size, value)| *size = size.max(value.abs()));
        }
        let varies =
            |&own: &usize| steps.formats[own].is_float() && steps.list[own].number().is_none();
        let mut reasons = vec![None; self.halves.len()];
        for slot in (0..steps.list.len()).filter(|&own| matches!(steps.list[own], Step::Op(..))) {
            let all = steps.sources(slot).iter().copied().chain([slot]);
            let size = all.filter(varies).map(|own| sizes[own]).fold(0.0, f64::max);
            let float = steps.origins[slot].place.as_ref().and_then(float_at);
            if let Some(float) = float.filter(|_| size > Precision::Half.max()) {
                reasons[float] = Some(Reason::Size(size));
            }
        }
        Some(reasons)
    }

    /// The operations that may be halves, in no more than `most` groups.
    fn groups(&self, most: usize) -> Vec<Vec<usize>> {
        let is_open =
            |&own: &usize| self.flow.floats[own].computes() && self.singles[own].is_none();
        let open: Vec<usize> = (0..self.halves.len()).filter(is_open).collect();
        open.chunks(open.len().div_ceil(most).max(1)).map(Vec::from).collect()
    }

    /// The largest error in the small set with these halves. It stops at one that is above `most`, and
    /// puts that sample first.
    fn error(&mut self, halves: &[bool], enough: f64, most: f64) -> f64 {
        let Some(trial) = self.trial(halves) else { return f64::INFINITY };
        let mut compute = stochastically(&trial, self.work);
        let mut worst: f64 = 0.0;
        for number in 0..self.samples.len() {
            let sample = &mut self.samples[number];
            let results = compute(sample);
            let error = results
                .map_or(f64::INFINITY, |own| self.meter.error(sample, &own, enough.max(worst)));
            worst = worst.max(error);
            if worst > most {
                self.samples[..=number].rotate_right(1);
                break;
            }
        }
        worst
    }

    /// Chooses the halves anew, so that the small set stays within `limit`.
    fn admit_all(&mut self, groups: &[Vec<usize>], limit: f64) {
        self.halves.fill(false);
        self.refused.fill(None);
        let mut fit: Vec<(f64, &[usize])> = Vec::new();
        for group in groups {
            let mut alone = vec![false; self.halves.len()];
            group.iter().for_each(|&own| alone[own] = true);
            let error = self.error(&alone, limit / 4.0, 1.0);
            let reason =
                if error > self.meter.tolerance { Reason::Error(error) } else { Reason::Tolerance };
            group.iter().for_each(|&own| self.refused[own] = Some(reason));
            let saving: usize = group.iter().map(|&own| self.flow.floats[own].work).sum();
            fit.extend((error <= limit).then_some((error / saving.max(1) as f64, &group[..])));
        }
        fit.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.admit(&fit.into_iter().map(|own| own.1).collect::<Vec<_>>(), limit);
        // What overflows alone may fit once the guard before it is a half's. Operands come after their operation.
        for _ in 0..2 {
            for group in groups.iter().rev() {
                if self.refused[group[0]] == Some(Reason::Error(f64::INFINITY)) {
                    self.admit(&[group], limit);
                }
            }
        }
    }

    /// Makes halves of as many of these groups as it can, the earlier first.
    fn admit(&mut self, groups: &[&[usize]], limit: f64) {
        let mut more = self.halves.clone();
        groups.concat().into_iter().for_each(|own| more[own] = true);
        if self.error(&more, limit, limit) <= limit {
            self.halves = more;
            groups.concat().into_iter().for_each(|own| self.refused[own] = None);
        } else if groups.len() > 1 {
            let (first, second) = groups.split_at(groups.len() / 2);
            self.admit(first, limit);
            self.admit(second, limit);
        }
    }

    /// Trims the runs, and takes halves back until none is in the way of a proof.
    fn prove(&mut self, proofs: &mut Proofs<'_>, groups: &[Vec<usize>]) -> Option<()> {
        loop {
            let mut halves = self.halves.clone();
            self.with_runs(|runs| runs.trim(&mut halves, groups));
            let (formats, obstacles) =
                (self.formats(&halves), proofs.obstacles(&self.trial(&halves)?));
            let mut has_changed = false;
            for (float, fault) in obstacles {
                let reason = fault.map_or(Reason::Doubt, Reason::Unproved);
                has_changed |= self.singles[float].is_none() && formats[float] == Scalar::F16;
                self.singles[float].get_or_insert(reason);
                halves[float] = false;
            }
            self.halves = halves;
            if !has_changed {
                return Some(());
            }
        }
    }

    /// Takes back the halves that leave one of these rows without a GPU's bound, and says whether there were any.
    fn needs_bounds(&mut self, rows: &[Vec<f32>]) -> Option<bool> {
        let (trial, mut has_changed) = (self.trial(&self.halves)?, false);
        let has_loops = !trial.steps(Target::Gpu).loops.is_empty();
        for row in rows.iter().take_while(|_| !self.work.is_over_limit()) {
            let bounder = trial.bounder(Target::Gpu, row);
            // Loops are unrolled anew for a row.
            self.work
                .spend(if has_loops { Task::Build } else { Task::Bound }, bounder.steps.list.len());
            let slot =
                bounder.unbounded(row).filter(|_| self.function.bounds(Target::Gpu, row).is_ok());
            let nearest = |slot| nearest_halves(&bounder.steps, slot, |_| false);
            for float in slot.into_iter().flat_map(nearest) {
                has_changed |= self.singles[float].is_none();
                self.singles[float].get_or_insert(Reason::Unbounded);
                self.halves[float] = false;
            }
        }
        Some(has_changed)
    }

    /// Whether the large set is within the tolerance. Some of those that are not join the small set.
    fn passes(&mut self, large: &mut [Sample]) -> bool {
        let Some(trial) = self.trial(&self.halves) else { return false };
        let mut compute = stochastically(&trial, self.work);
        let tolerance = self.meter.tolerance;
        let failing = large.iter_mut().filter_map(|sample| {
            let results = compute(sample);
            let error =
                results.map_or(f64::INFINITY, |own| self.meter.error(sample, &own, tolerance));
            (error > tolerance).then(|| sample.clone())
        });
        let failing: Vec<Sample> = failing.take(MOST_ADDED).collect();
        self.samples.splice(..0, failing.iter().cloned());
        failing.is_empty()
    }
}

/// Computes a sample with each half rounded up or down, and about every other with subnormals flushed.
fn stochastically(trial: &Function, work: &Work) -> impl FnMut(&Sample) -> Option<Vec<f64>> {
    let mut evaluators = [false, true]
        .map(|flushes| trial.steps(Target::Gpu).evaluator(Rounding::Stochastic(flushes)));
    move |sample| {
        let bits: usize = sample.row.iter().map(|x| x.to_bits().count_ones() as usize).sum();
        work.compute(&mut evaluators[bits % 2], &sample.row)
    }
}

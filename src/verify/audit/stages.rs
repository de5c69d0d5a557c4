//! What one stage of a pipeline writes, as the domain of what the next one reads.
//!
//! The usual values are those that sampled rows really give, so that a witness can occur. The possible
//! ones are proved. Each value that is passed on has a range of its own, which holds whatever the
//! rasteriser interpolates.

use super::case::{Case, PROOF_WORK, ROUNDINGS};
use super::fuzz::Fuzzer;
use super::{Audit, guesses, usual};
use crate::catalog::{CLIP_POSITION, Domain, Known, Parameter, Source};
use crate::ir::bounds::proof::Prover;
use crate::ir::{Fault, Interval, Rounding};
use core::ops::{Range, RangeInclusive};
use std::vec::Vec;

/// How many rows of a stage are sampled, and how many steps they may take in all.
const ROWS: usize = 1024;
const WORK: usize = 1_000_000;

/// A vertex nearer to the eye than this lies before any near plane.
const NEAREST: f64 = 0.01;

/// A proved end that is so many times the usual size is as good as none.
const FAR: f64 = 1000.0;

/// The results of a stage.
pub(super) struct StageResults {
    /// Those of sampled rows that are finite and in front of the eye.
    rows: Vec<Vec<f64>>,
    /// The proved range of each, far outside what is guessed.
    ranges: Vec<Interval>,
}

impl StageResults {
    pub fn of(audit: &Audit<'_>) -> Self {
        let case = |&precision| Case::new(audit.function, &audit.inputs, precision);
        let cases: Vec<Case<'_>> = audit.precisions().iter().map(case).collect();
        let hull =
            |a: Vec<Interval>, b: Vec<Interval>| a.iter().zip(b).map(|(a, b)| a.hull(b)).collect();
        let ranges = cases.iter().map(proved).reduce(hull).unwrap_or_default();
        let mut rows = sampled(&cases[0]);
        if let Some(position) =
            audit.function.output_linked(CLIP_POSITION).filter(|own| own.len() == 4)
        {
            let is_seen = |row: &Vec<f64>| row[position.end - 1] >= NEAREST;
            if rows.iter().any(is_seen) {
                rows.retain(is_seen);
            }
        }
        Self { rows, ranges }
    }
}

fn sampled(case: &Case<'_>) -> Vec<Vec<f64>> {
    let (domains, steps) = (usual(case), case.steps());
    let mut fuzzer = Fuzzer::new(case, &domains, &[], 0, ROUNDINGS);
    let mut evaluator = steps.evaluator(Rounding::Nearest);
    let count = ROWS.min(WORK / steps.list.len() + 16);
    let rows = (0..count).map(|number| evaluator.run(&fuzzer.draw(1 + number % 8)).collect());
    rows.filter(|row: &Vec<f64>| row.iter().all(|x| x.is_finite())).collect()
}

/// The range of each result where the stage is defined. Its faults are its own findings.
fn proved(case: &Case<'_>) -> Vec<Interval> {
    let region = case.region(&guesses::widest(case));
    let mut prover = Prover::new(&case.unrolled, &region, false, PROOF_WORK / 100);
    let is_unfinished = prover.doubts(&|_| false).iter().any(|own| own.1 == Fault::Unfinished);
    let range =
        |&slot| if is_unfinished { Interval::within(f64::INFINITY) } else { prover.range(slot) };
    // A GPU may flush what is subnormal.
    let flushed = |own: Interval| {
        if own.abs().low < f32::MIN_POSITIVE.into() { own.hull(Interval::ZERO) } else { own }
    };
    case.steps().outputs.iter().map(range).map(flushed).collect()
}

/// What is known of a parameter that any of these stages writes, each in these columns of its results.
pub(super) fn passed(
    parameter: &Parameter,
    writers: &[(&StageResults, Range<usize>)],
) -> Option<Known> {
    let len = parameter.columns.len();
    let values = || {
        writers.iter().flat_map(|(own, at)| own.rows.iter().map(move |row| &row[at.start..][..len]))
    };
    let hull = |of: &dyn Fn(&[f64]) -> f64| {
        values().map(|own| Interval::point(of(own))).reduce(Interval::hull)
    };
    let seen: Vec<Interval> = (0..len).map(|at| hull(&|value| value[at])).collect::<Option<_>>()?;
    let range = |own: Interval| own.low as f32..=own.high as f32;
    let possible = |at: usize| -> RangeInclusive<f32> {
        let proved = writers
            .iter()
            .fold(seen[at], |all, (own, columns)| all.hull(own.ranges[columns.start + at]));
        let reach = FAR * seen[at].magnitude().max(1.0);
        range(proved.map(|end| if end.abs() > reach { end * f64::INFINITY } else { end }))
    };
    let length = hull(&|value| value.iter().take(3).map(|x| x * x).sum::<f64>().sqrt())?;
    let surrounds_zero = len >= 3
        && seen[..3].iter().all(|own| own.low < 0.0 && own.high > 0.0)
        && seen.get(3).is_none_or(|last| last.low <= 0.0 && last.high >= 1.0);
    let corner = seen.iter().take(3).map(|own| own.magnitude().powi(2)).sum::<f64>().sqrt();
    let usual = match surrounds_zero {
        // A direction gets shorter inside a triangle, but no mesh turns it right round there.
        true if length.low * 2.0 > length.high && length.high < 2.0 => {
            Domain::Length(range(Interval::new(length.low / 2.0, length.high)))
        }
        true if length.low * FAR > length.high || length.high < 0.8 * corner => {
            Domain::Length(range(length))
        }
        _ => Domain::of_ranges(seen.iter().copied().map(range).collect()),
    };
    let possible = Some(Domain::of_ranges((0..len).map(possible).collect()));
    Some(Known { usual, possible, source: Source::Stage, derivation: None, ..parameter.known() })
}

//! The check of a function in mixed precision.

use super::judge::{Sample, relative_width};
use super::{CHUNK, Report};
use crate::audit::Audit;
use crate::catalog::{Backend, Bound, Error, Function, Reference, Target};
use crate::verify::tolerance::ErrorMeter;
use std::format;
use std::vec::Vec;

/// How many rows around a sample are tried, to see whether it is on an edge.
const NEIGHBOURS: usize = 2048;

/// Checks that each result lies within a GPU's bounds, and within `tolerance` of the reference.
pub(super) fn run(
    function: &Function,
    tolerance: f64,
    seed: u64,
    backends: &[&dyn Backend],
    report: &mut Report,
) -> Result<(), Error> {
    let reference = |row: &[f32]| {
        Reference.evaluate(function, row).ok().filter(|own| own.iter().all(|x| x.is_finite()))
    };
    let (audit, mut meter) =
        (Audit::new(function), ErrorMeter::new(function, tolerance, NEIGHBOURS, reference));
    for done in (0..report.samples).step_by(CHUNK) {
        let rows = audit.rows(CHUNK.min(report.samples - done), seed ^ ((done as u64) << 32));
        let evaluate = |&backend: &&dyn Backend| function.evaluate_on(backend, &rows.concat());
        let results: Vec<Vec<f64>> = backends.iter().map(evaluate).collect::<Result<_, _>>()?;
        for (index, row) in rows.iter().enumerate() {
            let bounds = match (function.bounds(Target::Gpu, row), meter.sample(row.clone())) {
                (Ok(bounds), Some(sample)) => Ok((bounds, sample)),
                (Err(why), _) => Err(format!("it has no bound: {why}")),
                _ => Err("the reference is not finite".into()),
            };
            let Ok((bounds, mut sample)) =
                bounds.map_err(|why| report.fail(function, row, "gpu", why))
            else {
                continue;
            };
            for (number, backend) in backends.iter().enumerate() {
                let (name, result) =
                    (backend.name(), &results[number][index * bounds.len()..][..bounds.len()]);
                let bounded = Sample { function, row, exact: None, usual: true, exempt: false };
                bounded.judge_result((number, name), result, &bounds, report);
                let error = meter.error(&mut sample, result, tolerance);
                let is_off = error > tolerance && !may_be_single(function, row, result, tolerance);
                if is_off {
                    let why = format!(
                        "{name} is off by {error:.1e}, over the tolerance of {tolerance:.1e}"
                    );
                    report.fail(function, row, name, why);
                }
                if !sample.was_widened() || is_off {
                    report.worst_errors[number] = report.worst_errors[number].max(error);
                }
            }
            match sample.was_widened() {
                true => report.exempt += 1,
                false => {
                    report.widest = bounds.iter().map(relative_width).fold(report.widest, f64::max)
                }
            }
        }
    }
    Ok(())
}

/// Whether a GPU may come as near to a result in f32 too, as it may where a tangent lies along the normal.
/// Halves are not to blame there.
fn may_be_single(function: &Function, row: &[f32], result: &[f64], tolerance: f64) -> bool {
    let admits = |(bound, &value): (&Bound, &f64)| {
        let nearest = value.clamp(bound.ends()[0], bound.ends()[1]);
        (value - nearest).abs() <= tolerance * nearest.abs().max(1.0)
    };
    function.original().bounds(Target::Gpu, row).is_ok_and(|all| all.iter().zip(result).all(admits))
}

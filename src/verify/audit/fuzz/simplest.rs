//! Turns a witness into one that a person would have typed.

use super::{Fuzzer, Witness, confine, padded};
use crate::catalog::{Domain, Parameter};
use crate::ir::Rounding;
use crate::verify::audit::case::is_in_cone;
use glam::Vec4;
use std::format;
use std::vec::Vec;

/// How many steps simplifying may evaluate.
const WORK: usize = 1_500_000;

/// Unit vectors of this size, simplest first: the axes, then small whole numbers normalised.
fn simple_units(len: usize) -> Vec<Vec4> {
    let axes = [2, 0, 1, 3]
        .into_iter()
        .filter(|&axis| axis < len)
        .flat_map(|axis| [Vec4::AXES[axis], -Vec4::AXES[axis]]);
    let small = (1..=7).flat_map(|z| {
        (0..=z).flat_map(move |y| (0..=y).map(move |x| [z as f32, y as f32, x as f32]))
    });
    let slanted = [[0.6, 0.8, 0.0], [0.8, 0.0, 0.6]].into_iter().chain(small);
    axes.chain(slanted.map(|vector| padded(&vector[..len.min(3)]).normalize())).collect()
}

/// Values for a parameter that are simpler than `value`, simplest first.
pub fn simpler(parameter: &Parameter, domain: &Domain, value: Vec4) -> Vec<Vec4> {
    let (typical, len) = (padded(&parameter.example), parameter.columns.len());
    if let Some((count, lengths)) = domain.length(len) {
        let mut lengths =
            [1.0_f32.clamp(*lengths.start(), *lengths.end()), *lengths.start(), *lengths.end()]
                .to_vec();
        lengths.dedup();
        let units = simple_units(count);
        let scaled =
            lengths.into_iter().flat_map(|length| units.iter().map(move |&unit| unit * length));
        return [typical].into_iter().chain(scaled).collect();
    }
    // Confining the last two puts each component at an end of its range.
    let plain = [0.0, 1.0, -1.0, 0.5, 2.0, f32::MIN, f32::MAX].map(Vec4::splat);
    let rounded = |digits: usize| value.map(|x| format!("{x:.digits$e}").parse().unwrap_or(x));
    let alone = [Vec4::ONE, Vec4::splat(2.0), value].into_iter();
    let alone = alone.flat_map(|all| (0..len).map(move |axis| all * Vec4::AXES[axis]));
    [typical].into_iter().chain(plain).chain(alone).chain((0..7).map(rounded)).collect()
}

impl Fuzzer<'_> {
    /// A simple row that fails the same obligation.
    ///
    /// If it can, it is one that is undefined in f64 too: that one does not hang on the order of
    /// roundings, so every back end shows it.
    pub fn simplest(&mut self, Witness { mut row, reached }: Witness) -> Witness {
        let obligation = reached.obligation;
        let (case, domains, steps) = (self.case, self.domains, self.case.steps());
        let (mut exact, mut trials) =
            (steps.evaluator(Rounding::Exact), WORK / (3 * steps.list.len()));
        // 0 if a row misses the step, 1 if it reaches it, and 2 if it does in f64 too.
        let mut strength = |row: &[f32]| -> u8 {
            let reaches =
                trials > 0 && self.reached(row).is_some_and(|own| own.obligation == obligation);
            trials = trials.saturating_sub(1);
            if reaches {
                exact.compute(row);
            }
            u8::from(reaches)
                + u8::from(reaches && exact.faults().iter().any(|fault| fault.0 == obligation))
        };
        let mut parameters: Vec<(&Parameter, &Domain)> =
            case.variables.iter().zip(domains).collect();
        let mut held = strength(&row).max(1);
        // What the step does not depend on can usually be typical, all at once.
        let cone = case.unrolled.cone(&steps.obligations[obligation]);
        let matters = |own: &Parameter| is_in_cone(own, &cone);
        let mut typical = row.clone();
        for &(parameter, domain) in parameters.iter().filter(|own| !matters(own.0)) {
            let own = &mut typical[parameter.columns.clone()];
            own.copy_from_slice(&parameter.example);
            confine(parameter, domain, case.precision_of(parameter), own);
        }
        if strength(&typical) >= held {
            row = typical;
            parameters.retain(|own| matters(own.0));
        }
        // A parameter moves first with those that are equal or opposite to it, and then alone.
        for together in [true, false, true] {
            for &(parameter, domain) in &parameters {
                let old = padded(&row[parameter.columns.clone()]);
                let with = |new: Vec4| -> Vec<f32> {
                    let mut moved = row.clone();
                    for &(other, domain) in &parameters {
                        let own = &mut moved[other.columns.clone()];
                        let follows =
                            together && own.len() == parameter.columns.len() || other == parameter;
                        let sign = [1.0, -1.0]
                            .into_iter()
                            .find(|&sign| follows && padded(own) == old * sign);
                        if let Some(sign) = sign {
                            own.copy_from_slice(&(new * sign).to_array()[..own.len()]);
                            confine(other, domain, case.precision_of(other), own);
                        }
                    }
                    moved
                };
                let mut best: Option<(u8, Vec<f32>)> = None;
                for moved in simpler(parameter, domain, old).into_iter().map(with) {
                    let own = strength(&moved);
                    if own >= held && best.as_ref().is_none_or(|best| own > best.0) {
                        best = Some((own, moved));
                    }
                    if own == 2 {
                        break;
                    }
                }
                (held, row) = best.unwrap_or((held, row));
            }
        }
        Witness { reached: self.reached(&row).unwrap_or(reached), row }
    }
}

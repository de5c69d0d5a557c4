//! The rows that a choice of precision has to pass.

use crate::audit::{Audit, confine};
use crate::catalog::{Function, Parameter, Precision, Source, Target};
use crate::ir::random::Random;
use crate::ir::{Loop, Op, Rounding, Slot, Step, Steps};
use std::collections::BTreeSet;
use std::vec::Vec;

/// A coordinate whose range nobody has stated is also sampled at up to so many times its usual size.
const STRETCH: f32 = 1000.0;

/// No check uses this seed by default, so checks do not repeat the samples that the choice has passed.
const SEED: u64 = 0x6d_6978_6564;

/// How many rows are tried on the way down to a small operand.
const DESCENT: usize = 400;

/// How many rows are kept each time that the operand has halved.
const VARIANTS: usize = 3;

/// So many rows from the audit's domain, and some more that lead to small operands.
pub fn rows(function: &Function, audit: &Audit<'_>, count: usize) -> [Vec<Vec<f32>>; 2] {
    let (mut rows, mut random) = (audit.rows(count, SEED), Random::new(SEED));
    let small = towards_poles(function, &rows, &mut random);
    let guessed = function.parameters().iter().filter(|own| {
        let known = own.known();
        own.is_coordinate()
            && own.format.is_float()
            && (!known.is_fact() || known.source == Source::Library)
    });
    // A scene is seldom as small as a guess.
    let columns: Vec<usize> = guessed.flat_map(|own| own.columns.clone()).collect();
    for row in rows.iter_mut().step_by(4) {
        let factor = random.scale(1.0, STRETCH);
        columns.iter().for_each(|&column| row[column] *= factor);
    }
    [rows, small]
}

/// Rows in which a divisor, or what is under a root or a logarithm, gets smaller and smaller. Halves fail
/// there, where they underflow or meet a guard, and even samples seldom go there.
fn towards_poles(function: &Function, rows: &[Vec<f32>], random: &mut Random) -> Vec<Vec<f32>> {
    let (steps, parameters) = (function.steps(Target::Gpu), function.parameters());
    let operands = steps.list.iter().filter_map(|step| match *step {
        Step::Op(Op::Div, [_, operand, _]) => Some(operand),
        Step::Op(Op::Sqrt | Op::InverseSqrt | Op::Log2 | Op::Log | Op::GpuPow, [operand, ..]) => {
            Some(operand)
        }
        _ => None,
    });
    let operands: BTreeSet<Slot> =
        operands.filter(|&own| steps.list[own].number().is_none()).collect();
    let (mut evaluator, mut found) = (steps.evaluator(Rounding::Nearest), Vec::new());
    let descents = operands.iter().cycle().take((4 * operands.len()).min(rows.len() / DESCENT + 1));
    for &operand in descents {
        let inputs = inputs_of(steps, operand);
        let matters = |own: &&Parameter| own.columns.clone().any(|column| inputs.contains(&column));
        // Each parameter's stride grows with a success, and shrinks with a failure.
        let mut strides: Vec<(&Parameter, f32)> =
            parameters.iter().filter(matters).map(|own| (own, 0.5)).collect();
        let mut row = rows[random.below(rows.len())].clone();
        let (mut least, mut last_found) = (f64::INFINITY, f64::INFINITY);
        for number in (0..strides.len()).cycle().take(DESCENT) {
            let (parameter, stride) = &mut strides[number];
            let (mut next, [from, to]) =
                (row.clone(), [(); 2].map(|()| &rows[random.below(rows.len())]));
            parameter.columns.clone().for_each(|at| next[at] += *stride * (to[at] - from[at]));
            confine(
                parameter,
                &parameter.known().usual,
                Precision::Single,
                &mut next[parameter.columns.clone()],
            );
            evaluator.compute(&next);
            let size = evaluator.values[operand].abs();
            *stride = (*stride * if size <= least { 2.0 } else { 0.8 }).min(1.0);
            if size <= least {
                (row, least) = (next, size);
            }
            if least < 0.5 * last_found {
                last_found = least;
                // The other parameters may choose the branch that has the pole.
                found.extend([(); VARIANTS].map(|()| {
                    let mut variant = rows[random.below(rows.len())].clone();
                    for (own, _) in &strides {
                        variant[own.columns.clone()].copy_from_slice(&row[own.columns.clone()]);
                    }
                    variant
                }));
            }
        }
    }
    found
}

/// The columns that a step is computed from in any round of a loop, with those that end such a loop.
fn inputs_of(steps: &Steps, slot: Slot) -> BTreeSet<usize> {
    let cone = steps.cone([slot].into(), |_| false);
    let is_needed =
        |own: &&Loop| own.carried.iter().any(|pair| cone.binary_search(&pair.0).is_ok());
    let roots = steps.loops.iter().filter(is_needed).map(|own| own.again).chain([slot]);
    let column =
        |slot: Slot| if let Step::Input(own) = steps.list[slot] { Some(own) } else { None };
    steps.cone(roots.collect(), |_| false).into_iter().filter_map(column).collect()
}

//! Random programs never get a false verdict.

use super::case::{PROOF_WORK, interval};
use super::fuzz::confine;
use super::{Audit, Domain, Verdict};
use crate::catalog::{Function, Precision, Target};
use crate::ir::bounds::proof::{Analysis, Prover, Region};
use crate::ir::module::Scalar;
use crate::ir::random::Random;
use crate::ir::random_programs::{EVERYTHING, module, programs};
use crate::ir::{Interval, Op, Rounding, Steps};
use std::vec::Vec;

/// What the lengths of vectors and the guards of arms come into.
const GEOMETRY: &[Op] = {
    use Op::*;
    &[
        Dot, Dot, Normalize, Normalize, Reflect, Length, Add, Sub, Mul, Div, Neg, Sqrt, Acos, Less,
        AtLeast, Equal, And, Or, Max,
    ]
};

/// Sums and products that use a value twice, and what needs two of them in order.
const CORNERS: &[Op] = {
    use Op::*;
    &[Add, Add, Sub, Sub, Mul, Mul, Neg, Div, Less, Sqrt, StrictClamp, StrictSmoothstep, Smoothstep]
};

fn domain(random: &mut Random, len: usize) -> Domain {
    let ends = [0.0, 0.0, 1.0, 1.0, -1.0, 0.5, 2.0, -3.0, 0.01, 1e-20, 1e-4, 200.0, 1e19];
    let (a, b): (f32, f32) = (random.pick(&ends), random.pick(&ends));
    match random.below(6) {
        0 | 1 if len > 1 => Domain::Unit,
        2 if len > 1 => Domain::Length(a.abs().min(b.abs())..=a.abs().max(b.abs())),
        3 if len > 1 => Domain::Components([a.min(b)..=a.max(b), 0.0..=1.0, b..=b].into()),
        _ => Domain::Range(a.min(b)..=a.max(b)),
    }
}

/// A row of the domain that favours its ends, 0, tiny numbers and equal values.
fn row(audit: &Audit<'_>, random: &mut Random) -> Vec<f32> {
    let mut row: Vec<f32> = Vec::new();
    for parameter in audit.inputs() {
        let domain = &parameter.known().usual;
        let (len, style, sign) =
            (parameter.columns.len(), random.below(8), random.pick(&[1.0, -1.0]));
        for (low, high) in domain.ranges(len).into_iter().map(|range| range.into_inner()) {
            let number = match (style, random.below(6)) {
                (0 | 1, _) if row.len() >= len => sign * row[row.len() - len],
                (_, 0) => random.pick(&[low, high, 0.0, 1.0]),
                (2, _) | (_, 1) => sign * random.scale(1e-45, 1e3),
                _ => random.between(low, high),
            };
            row.push(number);
        }
        confine(parameter, domain, audit.function.precision(), &mut row[parameter.columns.clone()]);
    }
    row
}

#[test]
fn a_proof_has_no_counterexample_and_a_witness_lies_in_the_domain() {
    let (mut random, mut counts) = (Random::new(2), [0; 3]);
    let programs = programs(600);
    for number in 0..programs {
        let ops = [EVERYTHING, GEOMETRY, EVERYTHING, GEOMETRY, CORNERS][number % 5];
        let precision = if number % 3 == 0 { Precision::Half } else { Precision::Single };
        let function = Function::from_module(module(&mut random, ops, 2 + number % 7))
            .with_precision(precision);
        let audit = function.parameters().iter().fold(Audit::new(&function), |audit, own| {
            audit.given(&own.name, domain(&mut random, own.columns.len())).unwrap()
        });
        let steps = &function.steps(Target::Gpu).list;
        let context = std::format!("{} in {precision:?}: {:?}", audit.domain(), steps);
        match audit.run() {
            Verdict::Finite => {
                counts[0] += 1;
                let rows: Vec<f32> = (0..400).flat_map(|_| row(&audit, &mut random)).collect();
                for row in rows.chunks(9) {
                    assert_eq!(audit.at(row), None, "{context}");
                }
                // A range that leaves out a result which was seen cannot be proved.
                let results = function.interpret(Rounding::Nearest, &rows).unwrap().into_iter();
                let (low, high) =
                    results.fold((f64::MAX, f64::MIN), |(low, high), x| (x.min(low), x.max(high)));
                let range =
                    if number % 4 < 2 { low.next_up()..=1e39 } else { -1e39..=high.next_down() };
                assert!(!audit.proves_range(range.clone()), "{range:?} for {context}");
            }
            Verdict::Undefined(finding) => {
                counts[1] += 1;
                assert!(audit.at(&finding.witness).is_some(), "{context}");
                let mut confined = finding.witness.clone();
                for own in audit.inputs() {
                    confine(own, &own.known().usual, precision, &mut confined[own.columns.clone()]);
                }
                let near = |(a, b): (&f32, &f32)| (a - b).abs() <= 2.0 * f32::EPSILON * a.abs();
                assert!(confined.iter().zip(&finding.witness).all(near), "{finding:?} {context}");
            }
            _ => counts[2] += 1,
        }
    }
    assert!(
        counts[0] > programs / 4 && counts[1] > programs / 4 && counts[2] < programs / 10,
        "{counts:?}"
    );
}

/// What needs two values to be apart or in order, which rounding only one of them may undo.
const DIFFERENCES: &[Op] = {
    use Op::*;
    &[Add, Sub, Sub, Sub, Mul, Div, Neg, Abs, Max, Min, Floor, Less, Equal, Sqrt, Log2, StrictClamp]
};

#[test]
fn a_proof_for_declared_halves_covers_every_mixture() {
    let (mut random, mut proofs) = (Random::new(5), 0);
    let programs = programs(600);
    for number in 0..programs {
        let ops = [DIFFERENCES, CORNERS, DIFFERENCES, EVERYTHING, GEOMETRY][number % 5];
        let function = Function::from_module(module(&mut random, ops, 2 + number % 5))
            .with_precision(Precision::Half);
        let audit = function.parameters().iter().fold(Audit::new(&function), |audit, own| {
            let [a, b] = [(); 2].map(|()| random.pick(&[0.0_f32, 0.3, 1.0, -1.0, 1e-5, 2.001]));
            audit.given(&own.name, Domain::Range(a.min(b)..=a.max(b))).unwrap()
        });
        let ranges = audit.inputs().iter().flat_map(|it| it.known().usual.ranges(it.columns.len()));
        let region =
            Region { ranges: ranges.map(|range| interval(&range)).collect(), ..Region::default() };
        let mut steps = Steps::clone(function.steps(Target::Gpu));
        steps.precision = Precision::Declared;
        let analysis = Analysis::new(steps);
        let flushes = number % 2 == 0;
        let mut prover = Prover::new(&analysis, &region, flushes, PROOF_WORK / 100);
        if !prover.doubts(&|_| false).is_empty() {
            continue;
        }
        proofs += 1;
        let context = std::format!("{}: {:?}", audit.domain(), analysis.steps.list);
        let (output, mut seen) = (analysis.steps.outputs[0], Vec::new());
        for _ in 0..20 {
            let mut mixed = analysis.steps.clone();
            for format in mixed.formats.iter_mut().filter(|format| format.is_float()) {
                *format = random.pick(&[Scalar::F16, Scalar::F32]);
            }
            let mut evaluator =
                mixed.evaluator(if flushes { Rounding::Flushing } else { Rounding::Nearest });
            for _ in 0..20 {
                evaluator.compute(&row(&audit, &mut random));
                assert_eq!(evaluator.faults(), [], "{:?} of {context}", mixed.formats);
                seen.push(Interval::point(evaluator.values[output]));
            }
        }
        let Interval { low, high } = seen.into_iter().reduce(Interval::hull).unwrap();
        for range in [Interval::new(low.next_up(), 1e39), Interval::new(-1e39, high.next_down())] {
            assert!(!prover.stays_within(output, range), "{range:?} for {context}");
        }
    }
    assert!(proofs > programs / 4, "{proofs}");
}

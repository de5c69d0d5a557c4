//! Finds where declared halves give a result that is finite but wrong, and the variables that need f32.

use super::accept::accepts;
use super::fuzz::{confine, padded, simpler};
use super::{Audit, Finding, Verdict};
use crate::catalog::{Function, Precision, Target};
use crate::ir::module::{Module, Routine, Scalar};
use crate::ir::retype::{Float, Flow, Part, Typing, retyped};
use crate::ir::{Evaluator, Rounding};
use crate::verify::mixed::rounded;
use crate::verify::tolerance::{ErrorMeter, Sample};
use std::format;
use std::string::String;
use std::vec::Vec;

/// How many steps the samples may take together, and likewise the trials of a cure.
const WORK: usize = 2_000_000;
const MOST_SAMPLES: usize = 2000;

/// How many rows around a witness are tried, to see whether it is on an edge.
const NEIGHBOURS: usize = 256;

/// How many witnesses a cure has to mend. The search ends with the last of them.
const MOST_WITNESSES: usize = 24;

/// The error of a sample, if its results are finite and too far off.
fn loss(
    meter: &mut ErrorMeter<'_>,
    halves: &mut Evaluator<'_>,
    sample: &mut Sample,
) -> Option<f64> {
    let results = halves.finite(&sample.row)?;
    Some(meter.error(sample, &results, meter.tolerance)).filter(|&error| error > meter.tolerance)
}

impl Audit<'_> {
    /// The verdict on the worst loss that the samples show, unless a comment accepts it.
    pub(super) fn imprecision(&self) -> Option<Verdict> {
        let [single, declared] = [Precision::Single, Precision::Declared]
            .map(|precision| self.function.clone().with_precision(precision));
        let steps = declared.steps(Target::Gpu);
        let (mut exact, mut halves) = (
            single.steps(Target::Gpu).evaluator(Rounding::Nearest),
            steps.evaluator(Rounding::Nearest),
        );
        let mut meter =
            ErrorMeter::new(&single, self.tolerance, NEIGHBOURS, |row| exact.finite(row));
        let size = self.steps_of_a_row();
        let lost =
            self.rows((WORK / size).clamp(8, MOST_SAMPLES), 0).into_iter().filter_map(|row| {
                let mut sample = meter.sample(row)?;
                Some((loss(&mut meter, &mut halves, &mut sample)?, sample))
            });
        let mut lost: Vec<(f64, Sample)> =
            lost.take((WORK / (size * NEIGHBOURS)).clamp(1, MOST_WITNESSES)).collect();
        lost.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (error, worst) = lost.first()?.clone();
        let (error, witness) =
            self.simplified(&mut meter, &mut halves, (error, worst), WORK / size);
        let mut witnesses: Vec<Sample> = lost.into_iter().map(|own| own.1).collect();
        witnesses.insert(0, witness.clone());

        let flow = retyped(self.function.module(), Typing::default()).1;
        let mut cure = Cure {
            function: &declared,
            flow: &flow,
            meter,
            witnesses,
            trials: WORK / (20 * size) + 8,
        };
        let mut raised: Vec<&Float> =
            cure.fewest().into_iter().map(|own| &flow.floats[own]).collect();
        let module = self.function.module();
        let is_engines = |float: &Float| owner(float, module).is_some_and(|own| own.is_stand_in);
        raised.sort_by_key(|own| is_engines(own));
        let first = raised.first().filter(|own| !is_engines(own));
        let place = first.map_or(&module.root().place, |own| &own.place);
        let routine = first.and_then(|own| owner(own, module)).unwrap_or(module.root());
        let mut variables: Vec<String> =
            raised.iter().map(|own| name(own, routine, module)).collect();
        variables.dedup();
        let is_accepted = accepts(place);
        let finding = Finding {
            cause: format!(
                "a loss of precision in halves, which puts a result off by {}",
                rounded(error)
            ),
            kind: "lost-precision",
            cure: match raised.is_empty() {
                true => "compute the function in 32 bits, and give it textures that have them",
                false => "use 32 bits, with `float` or `highp`, for",
            },
            variables,
            function: (*routine.name).into(),
            place: (!module.is_formula).then(|| (place.source.path.clone(), place.line)),
            locations: (!module.is_formula).then(|| place.location()).into_iter().collect(),
            inputs: self.inputs().iter().map(|own| own.name.clone()).collect(),
            precision: Precision::Declared,
            witness: if is_accepted { Vec::new() } else { witness.row },
        };
        Some(if is_accepted { Verdict::Accepted(finding) } else { Verdict::Imprecise(finding) })
    }

    /// A witness with simpler values and at least half of the error.
    fn simplified(
        &self,
        meter: &mut ErrorMeter<'_>,
        halves: &mut Evaluator<'_>,
        mut witness: (f64, Sample),
        mut trials: usize,
    ) -> (f64, Sample) {
        let (least, parameters) =
            (0.5 * witness.0, &self.inputs()[..self.function.parameters().len()]);
        // What an engine derives from other values cannot change alone.
        if parameters.iter().any(|own| own.known().derivation.is_some()) {
            return witness;
        }
        for parameter in parameters.iter().filter(|own| own.columns.len() <= 4) {
            let (domain, columns) = (parameter.known().usual, parameter.columns.clone());
            let values = simpler(parameter, &domain, padded(&witness.1.row[columns.clone()]));
            let found = values.into_iter().find_map(|value| {
                trials = trials.checked_sub(16)?;
                let mut row = witness.1.row.clone();
                row[columns.clone()].copy_from_slice(&value.to_array()[..columns.len()]);
                confine(parameter, &domain, Precision::Single, &mut row[columns.clone()]);
                let mut sample = meter.sample(row)?;
                let results = halves.finite(&sample.row)?;
                let error = meter.error(&mut sample, &results, least.max(meter.tolerance));
                (error > least.max(meter.tolerance)).then_some((error, sample))
            });
            witness = found.unwrap_or(witness);
        }
        witness
    }
}

/// The function that a float is in, unless it is a global or a member.
fn owner<'a>(float: &Float, module: &'a Module) -> Option<&'a Routine> {
    (float.statement > 0 && !matches!(float.part, Part::Member(_)))
        .then(|| &module.functions[float.function])
}

/// How a user finds a float in the text, who is looking at the function `shown`.
fn name(float: &Float, shown: &Routine, module: &Module) -> String {
    let other = owner(float, module).filter(|&own| !core::ptr::eq(own, shown));
    match (&float.part, other) {
        (_, Some(Routine { name, is_stand_in: true, .. })) => format!("your own copy of `{name}`"),
        (Part::Variable(name), Some(routine)) => format!("`{name}` in `{}`", routine.name),
        (Part::Variable(name) | Part::Member(name), _) => format!("`{name}`"),
        (Part::Result(function), _) => format!("the result of `{function}`"),
        (Part::Cast, _) => format!("the cast on line {}", float.place.line),
        _ => format!("the constructor on line {}", float.place.line),
    }
}

/// The search for the declarations to change.
struct Cure<'a> {
    function: &'a Function,
    flow: &'a Flow,
    meter: ErrorMeter<'a>,
    witnesses: Vec<Sample>,
    /// How many more sets may be tried.
    trials: usize,
}

impl Cure<'_> {
    /// Whether a float's format is written in the text, and does not follow from its operands.
    fn is_declared(&self, float: &Float) -> bool {
        match float.part {
            Part::Operation(_) | Part::Choice => false,
            Part::Constructor => !self.function.module().language.is_glsl(),
            _ => true,
        }
    }

    /// The smaller of two sets from which nothing can be left out. It is empty if no set mends the witnesses.
    fn fewest(&mut self) -> Vec<usize> {
        let floats = self.flow.floats.iter().enumerate();
        let halves = floats.filter(|(_, own)| {
            own.declared == Scalar::F16 && self.is_declared(own) && !own.is_fixed()
        });
        let mut all: Vec<usize> = halves.map(|own| own.0).collect();
        if !self.mends(&all) {
            return Vec::new();
        }
        let sets = [(); 2].map(|()| {
            all.reverse();
            let mut kept = all.clone();
            self.leave_out(&all, &mut kept);
            kept
        });
        let mut fewest = sets.into_iter().min_by_key(Vec::len).unwrap_or_default();
        fewest.sort_unstable();
        fewest
    }

    /// Takes as many of `some` out of `kept` as the witnesses allow.
    fn leave_out(&mut self, some: &[usize], kept: &mut Vec<usize>) {
        let rest: Vec<usize> = kept.iter().copied().filter(|own| !some.contains(own)).collect();
        if self.trials > 0 && self.mends(&rest) {
            *kept = rest;
        } else if self.trials > 0 && some.len() > 1 {
            let (first, second) = some.split_at(some.len() / 2);
            self.leave_out(first, kept);
            self.leave_out(second, kept);
        }
    }

    /// Whether the witnesses are right once these floats, and with them what is computed from them, are f32.
    fn mends(&mut self, raised: &[usize]) -> bool {
        let (flow, floats) = (self.flow, &self.flow.floats);
        let is_tied = |own: usize| {
            flow.ties
                .iter()
                .any(|pair| pair.contains(&own) && pair.iter().any(|it| raised.contains(it)))
        };
        let follows =
            |own: usize| floats[own].declared == Scalar::F16 && !self.is_declared(&floats[own]);
        let is_single = flow.reached(false, |own| raised.contains(&own) || is_tied(own), follows);
        let format = |(float, &is_single): (&Float, &bool)| {
            if is_single { Scalar::F32 } else { float.declared }
        };
        let formats: Vec<Scalar> = floats.iter().zip(&is_single).map(format).collect();
        let module =
            retyped(self.function.module(), Typing { formats: &formats, ..Typing::default() }).0;
        self.trials = self.trials.saturating_sub(1);
        self.function.retyped(module, false).is_some_and(|cured| {
            let mut halves = cured.steps(Target::Gpu).evaluator(Rounding::Nearest);
            self.witnesses.iter_mut().all(|own| loss(&mut self.meter, &mut halves, own).is_none())
        })
    }
}

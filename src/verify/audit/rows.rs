//! Rows of arguments from an audit's domain, for what is sampled and not proved.

use super::case::{Case, ROUNDINGS};
use super::fuzz::{Fuzzer, confine};
use super::{Audit, usual};
use crate::catalog::{Domain, Function, Kind, Precision, Source, Target};
use crate::ir::random::Random;
use crate::ir::{Rounding, Slot};
use crate::verify::check::samples;
use std::vec::Vec;

impl Audit<'_> {
    /// The function with the domains as what is known of its parameters, and as their ranges.
    pub(crate) fn described(&self) -> Function {
        let mut function = self.function.clone();
        for (parameter, input) in function.parameters.iter_mut().zip(self.inputs()) {
            let known = input.known();
            if let (Source::Given | Source::Comment, Domain::Range(range)) =
                (known.source, &known.usual)
            {
                parameter.range = range.clone();
                parameter.kind =
                    if parameter.kind == Kind::Direction { Kind::Number } else { parameter.kind };
            }
            parameter.known.clone_from(&input.known);
        }
        function
    }

    /// About how many steps one row of the domain takes, with each round of the loops.
    pub(crate) fn steps_of_a_row(&self) -> usize {
        const ROWS: usize = 8;

        let steps = self.function.steps(Target::Gpu);
        let mut evaluator = steps.evaluator(Rounding::Nearest);
        if !steps.loops.is_empty() {
            self.rows(ROWS, 0).iter().for_each(|row| evaluator.compute(row));
        }
        steps.list.len() + evaluator.repeated / ROWS + 1
    }

    /// Rows of which most are aimed at highlights and edges, and the rest spread evenly or at corners.
    pub(crate) fn rows(&self, count: usize, seed: u64) -> Vec<Vec<f32>> {
        let case = Case::new(self.function, &self.inputs, Precision::Single);
        let (domains, steps) = (usual(&case), case.steps());
        let described = self.described();
        let aimed_at = described.original().clone().with_precision(Precision::Single);
        let (mut fuzzer, mut random) =
            (Fuzzer::new(&case, &domains, &[], 0, ROUNDINGS).seeded(seed), Random::new(!seed));
        let feeding: Vec<Slot> =
            (0..steps.arguments.iter().max().map_or(0, |last| last + 1)).collect();
        let mut evaluator = steps.evaluator(Rounding::Nearest);
        let row = |number: usize| -> Vec<f32> {
            let mut row = fuzzer.draw(number % 8 / 2);
            let aimed = (!number.is_multiple_of(3)).then(|| samples::usual(&aimed_at, &mut random));
            for (variable, domain) in case.variables.iter().zip(&domains) {
                let (Some(aimed), Ok(parameter)) = (&aimed, described.parameter(&variable.name))
                else {
                    continue;
                };
                let value = &mut row[variable.columns.clone()];
                let is_default = parameter.default.is_some() && random.below(16) == 0;
                value.copy_from_slice(if is_default {
                    &parameter.example
                } else {
                    &aimed[parameter.columns.clone()]
                });
                confine(variable, domain, Precision::Single, value);
            }
            evaluator.compute_only(&feeding, &row);
            let mut arguments: Vec<f32> =
                steps.arguments.iter().map(|&slot| evaluator.values[slot] as f32).collect();
            arguments.resize(self.function.inputs(), 0.0);
            arguments
        };
        (0..count).map(row).collect()
    }
}

//! Random programs, evaluated as a free-handed compiler might, stay within their bounds.

use crate::catalog::Function;
use crate::cpu::batch::Level;
use crate::ir::bounds::{Bounder, Machine, Target};
use crate::ir::random::Random;
use crate::ir::random_programs::{ARITHMETIC, EVERYTHING, module, programs};
use crate::ir::{Detail, Flattening, Op, Precision, Rounding, Slot, Step, Steps};
use std::vec;
use std::vec::Vec;

/// A value that is multiplied by, or with `true` divided by.
type Factor = (f64, bool);

/// Evaluates steps with their sums and products regrouped at random.
struct Shuffler<'a> {
    bounder: &'a Bounder,
    precision: Precision,
    flushes: bool,
    random: &'a mut Random,
    values: Vec<f64>,
}

impl Shuffler<'_> {
    fn round(&self, x: f64) -> f64 {
        let rounded = self.precision.nearest(x);
        if self.flushes && rounded.abs() < self.precision.tiny() { 0.0 } else { rounded }
    }

    /// Joins random pairs until one value is left.
    fn join<T: Copy>(&mut self, mut all: Vec<T>, pair: impl Fn(&Self, T, T) -> T) -> T {
        while all.len() > 1 {
            let [a, b] = [(); 2].map(|()| all.swap_remove(self.random.below(all.len())));
            all.push(pair(self, a, b));
        }
        all[0]
    }

    fn multiply(&mut self, factors: Vec<Factor>) -> f64 {
        let product = self.join(factors, |own, a, b| match (a.1, b.1) {
            (false, true) => (own.round(a.0 / b.0), false),
            (true, false) => (own.round(b.0 / a.0), false),
            (divides, _) => (own.round(a.0 * b.0), divides),
        });
        product.0
    }

    /// A step as factors. One that is not `whole` is taken apart only sometimes.
    fn factors(&mut self, slot: Slot, whole: bool) -> Vec<Factor> {
        match self.bounder.steps.list[slot] {
            _ if !whole && self.random.below(4) == 0 => vec![(self.values[slot], false)],
            Step::Op(Op::Mul | Op::Square, [a, b, _]) => {
                [self.factors(a, false), self.factors(b, false)].concat()
            }
            Step::Op(Op::Div, [a, b, _]) => {
                let divisor = match self.bounder.steps.list[b] {
                    Step::Op(Op::Div, [over, under, _]) if self.random.below(2) == 0 => {
                        vec![(self.values[over], true), (self.values[under], false)]
                    }
                    _ => vec![(self.values[b], true)],
                };
                [self.factors(a, false), divisor].concat()
            }
            _ => vec![(self.values[slot], false)],
        }
    }

    /// A product as the steps that it multiplies, or with `true` divides by.
    fn leaves(&self, slot: Slot) -> Vec<(Slot, bool)> {
        match self.bounder.steps.list[slot] {
            Step::Op(Op::Mul | Op::Square, [a, b, _]) => [self.leaves(a), self.leaves(b)].concat(),
            Step::Op(Op::Div, [a, b, _]) => [self.leaves(a), vec![(b, true)]].concat(),
            _ => vec![(slot, false)],
        }
    }

    /// `a + sign * b`, with a factor that both have taken out. `None` if they have none.
    fn factored(&mut self, a: Slot, sign: f64, b: Slot) -> Option<f64> {
        let (mut left, mut right) = (self.leaves(a), self.leaves(b));
        let mut common: Vec<(Slot, bool)> = Vec::new();
        while let Some(at) = left.iter().position(|leaf| right.contains(leaf))
            && (common.is_empty() || self.random.below(2) == 0)
        {
            let leaf = left.swap_remove(at);
            right.swap_remove(right.iter().position(|&other| other == leaf)?);
            common.push(leaf);
        }
        if common.is_empty() {
            return None;
        }
        let sum = self.times(1.0, &left) + sign * self.times(1.0, &right);
        Some(self.times(self.round(sum), &common))
    }

    fn times(&mut self, first: f64, leaves: &[(Slot, bool)]) -> f64 {
        let rest = leaves.iter().map(|&(slot, divides)| (self.values[slot], divides));
        self.multiply([(first, false)].into_iter().chain(rest).collect())
    }

    fn terms(&mut self, slot: Slot, whole: bool) -> Vec<f64> {
        let negated = |terms: Vec<f64>| -> Vec<f64> { terms.into_iter().map(|x| -x).collect() };
        let (Step::Op(op, [a, b, c]), true) =
            (self.bounder.steps.list[slot], whole || self.random.below(4) > 0)
        else {
            return vec![self.values[slot]];
        };
        let [x, y, t] = [a, b, c].map(|slot| self.values[slot]);
        let (opens, way) = (&self.bounder.opens, self.random.below(3));
        if matches!(op, Op::Add | Op::Sub)
            && way == 0
            && let Some(sum) = self.factored(a, if op == Op::Add { 1.0 } else { -1.0 }, b)
        {
            return vec![sum];
        }
        let mut opened = |bracket: Slot, factor: Factor| -> Vec<f64> {
            let terms = self.terms(bracket, false).into_iter();
            terms.map(|term| self.multiply(vec![(term, false), factor])).collect()
        };
        match op {
            Op::Mul | Op::Div if way == 0 && opens[a] => opened(a, (y, op == Op::Div)),
            Op::Mul if way == 1 && opens[b] => opened(b, (x, false)),
            Op::Mul | Op::Square | Op::Div => {
                let factors = self.factors(slot, true);
                vec![self.multiply(factors)]
            }
            Op::Add => [self.terms(a, false), self.terms(b, false)].concat(),
            Op::Sub => [self.terms(a, false), negated(self.terms(b, false))].concat(),
            Op::Neg => negated(self.terms(a, false)),
            // The last product is left unrounded, as if it were fused.
            // The first end is used twice, so a compiler keeps it whole.
            Op::Mix if way == 0 => {
                let span = [self.terms(b, false), vec![-x]].concat();
                vec![x, self.join(span, |own, a, b| own.round(a + b)) * t]
            }
            Op::Mix if way == 1 => vec![self.round(x * self.round(1.0 - t)), self.round(y * t)],
            Op::Mix => vec![x, -self.round(x * t), self.round(y * t)],
            _ => vec![self.round(op.value([x, y, t]))],
        }
    }

    fn run(&mut self, row: &[f32]) -> Vec<f64> {
        for (slot, step) in self.bounder.steps.list.iter().enumerate() {
            let value = match *step {
                Step::Input(index) => row[index].into(),
                Step::Op(..) => {
                    let terms = self.terms(slot, true);
                    self.join(terms, |own, a, b| own.round(a + b))
                }
                _ => step.number().unwrap(),
            };
            self.values.push(self.round(value));
        }
        self.bounder.steps.outputs.iter().map(|&slot| self.values[slot]).collect()
    }
}

/// Ordinary numbers, numbers that cancel, and numbers near both ends of the format.
fn row(random: &mut Random, precision: Precision) -> Vec<f32> {
    let (tiny, max) = (precision.tiny() as f32, precision.max() as f32);
    let (shared, style) = (random.scale(1e-3, 1e3), random.below(4));
    let number = |_| -> f32 {
        let magnitude = match (style, random.below(4)) {
            (0, 0) => random.pick(&[0.0, 1.0, 2.0, 0.5, 3.0]),
            (1, 1..) => shared * (1.0 + random.scale(1e-8, 1e-2)),
            (2, 0 | 1) => random.scale(tiny / 100.0, max),
            (3, 0 | 1) => {
                random.pick(&[tiny.sqrt(), max.sqrt(), tiny, max / 2.0]) * random.between(0.3, 2.0)
            }
            _ => random.between(0.0, 2.0),
        };
        precision.nearest(magnitude.into()) as f32 * random.pick(&[1.0, -1.0])
    };
    (0..9).map(number).collect()
}

/// Requires that each result lies in its bound, and that most rows have one.
fn try_programs(
    machine: Machine,
    ops: &[Op],
    run: impl Fn(&Bounder, &[f32], &mut Random) -> Vec<f64>,
) {
    let (mut random, mut bounded, programs) = (Random::new(1), 0, programs(1500));
    for number in 0..programs {
        let program =
            Function::from_module(module(&mut random, ops, 1 + number % 7)).program().clone();
        let detail =
            if machine.target == Target::Cpu { Detail::Operations } else { Detail::Bodies };
        let how = Flattening { detail, precision: machine.precision, ..Flattening::default() };
        let bounder = Bounder::new(Steps::new(&program, how), machine.target);
        for _ in 0..40 {
            let row = row(&mut random, machine.precision);
            let Ok(bounds) = bounder.bounds(&row) else { continue };
            bounded += 1;
            for (result, bound) in
                (0..3).flat_map(|_| run(&bounder, &row, &mut random)).zip(bounds.iter().cycle())
            {
                assert!(
                    bound.contains(result),
                    "{result:e} is outside {bound} at {row:?} in {:?}",
                    bounder.steps.list
                );
            }
        }
    }
    assert!(bounded > programs * 20, "only {bounded} rows had a bound");
}

#[test]
fn any_grouping_stays_within_a_gpus_bound() {
    for precision in [Precision::Single, Precision::Half] {
        try_programs(
            Machine { target: Target::Gpu, precision },
            ARITHMETIC,
            |bounder, row, random| {
                let flushes = random.below(2) == 0;
                Shuffler { bounder, precision, flushes, random, values: Vec::new() }.run(row)
            },
        );
    }
}

#[test]
fn every_operation_as_written_stays_within_its_bound() {
    use Precision::{Half, Single};

    for (target, precision, rounding) in [
        (Target::Cpu, Single, Rounding::Nearest),
        (Target::Gpu, Single, Rounding::Flushing),
        (Target::Gpu, Half, Rounding::Nearest),
        (Target::Gpu, Half, Rounding::Flushing),
    ] {
        let run = |bounder: &Bounder, row: &[f32], _: &mut Random| {
            bounder.steps.evaluate(rounding, row, 9).unwrap()
        };
        try_programs(Machine { target, precision }, EVERYTHING, run);
    }
}

#[test]
fn the_interpreter_stays_within_the_cpus_bound_at_every_level() {
    for level in Level::available() {
        let machine = Machine { target: Target::Cpu, precision: Precision::Single };
        try_programs(machine, EVERYTHING, |bounder, row, _| {
            level.limit(|| crate::cpu::simd::interpret::evaluate(&bounder.steps, row, 9)).unwrap()
        });
    }
}

#[cfg(feature = "gpu")]
#[test]
fn a_real_gpu_stays_within_the_bound_in_both_precisions() {
    use crate::catalog::Backend;
    use std::format;

    let (gpu, mut random, mut bounded) =
        (crate::verify::gpu::Gpu::new().unwrap(), Random::new(3), 0);
    let (programs, mut outside) = (programs(150), Vec::new());
    for number in 0..programs {
        let precision = if number % 3 == 0 { Precision::Single } else { Precision::Half };
        let function = Function::from_module(module(&mut random, EVERYTHING, 1 + number % 5))
            .with_precision(precision);
        let rows: Vec<f32> = (0..200).flat_map(|_| row(&mut random, precision)).collect();
        // A GPU refuses to compile a constant that is undefined, which has no bound either.
        let bounds: Vec<_> =
            rows.chunks(9).map(|row| function.bounds(Target::Gpu, row).ok()).collect();
        if bounds.iter().all(Option::is_none) {
            continue;
        }
        let results = gpu.evaluate(&function, &rows).unwrap();
        for ((row, bounds), results) in
            rows.chunks(9).zip(bounds).zip(results.chunks(function.outputs()))
        {
            bounded += usize::from(bounds.is_some());
            for (bound, &result) in bounds.iter().flatten().zip(results) {
                let steps = &function.steps(Target::Gpu).list;
                if !bound.contains(result) {
                    outside.push(format!(
                        "{result:e}, not {bound} in {precision:?} at {row:?} in {steps:?}"
                    ));
                }
            }
        }
    }
    assert!(outside.is_empty(), "{}", outside.join("\n"));
    assert!(bounded > programs * 100, "only {bounded} rows had a bound");
}

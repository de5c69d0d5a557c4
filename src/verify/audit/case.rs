//! One function under audit, and its verdict over one domain.

use super::accept::{Excused, Site};
use super::cure::floored;
use super::fuzz::{Fuzzer, Witness, confine};
use super::inputs::Inputs;
use super::{Finding, Verdict, usual};
use crate::catalog::{Domain, Function, Parameter, Precision};
use crate::ir::bounds::proof::{Analysis, NORMALISED, Prover, Region};
use crate::ir::module::Scalar;
use crate::ir::{Fault, Flattening, Interval, LoopId, Rounding, Slot, Step, Steps};
use core::cell::{Cell, RefCell};
use core::ops::RangeInclusive;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::vec::Vec;

/// How many steps a proof may evaluate over intervals, for each way of treating subnormals.
pub(super) const PROOF_WORK: usize = 2_000_000;

/// With subnormals kept, and flushed.
pub(super) const ROUNDINGS: [Rounding; 2] = [Rounding::Nearest, Rounding::Flushing];

pub(super) struct Case<'a> {
    function: &'a Function,
    inputs: &'a Inputs,
    pub precision: Precision,
    /// The inputs that vary. A row has their values, and each has a domain.
    pub variables: Vec<Parameter>,
    /// The steps with every loop unrolled. Witnesses are found in these.
    pub unrolled: Rc<Analysis>,
    /// The same with any halves that the function declares, for which a cure has to work too.
    declared: Rc<Analysis>,
    /// For each set of loops that a proof has widened, the steps in which those stay loops.
    widened: RefCell<BTreeMap<BTreeSet<LoopId>, Rc<Analysis>>>,
    pub excused: Rc<Excused>,
    /// How many steps the proofs so far have evaluated over intervals.
    pub spent: Cell<usize>,
}

/// An obligation that a row fails, by its number, and the rounding with which it does.
#[derive(Clone, Copy)]
pub(super) struct Reached {
    pub obligation: usize,
    pub fault: Fault,
    pub rounding: Rounding,
}

/// The obligations that a proof has left, by their numbers, with what may be wrong with each.
pub(super) struct Doubts {
    pub analysis: Rc<Analysis>,
    pub open: Vec<(usize, Fault)>,
    /// Those that a comment accepts, or that are listed already.
    pub excused: Vec<(usize, Fault)>,
    /// The step at which the proof gave up. The open obligations from there on were not tried.
    pub given_up: Option<Slot>,
}

/// What an attempt to decide a domain came to.
pub(super) enum Outcome {
    Witness(Witness),
    /// There is no witness, and there is a proof unless some of these are open.
    Doubts(Doubts),
}

impl Doubts {
    pub fn is_empty(&self) -> bool {
        self.open.is_empty() && self.excused.is_empty()
    }

    /// Whether a loop may have more rounds than were unrolled.
    fn is_unfinished(&self) -> bool {
        self.open.iter().any(|doubt| doubt.1 == Fault::Unfinished)
    }

    /// Whether the proof stopped short, so that more than the operations in doubt stay unproved.
    pub fn is_cut_short(&self) -> bool {
        self.given_up.is_some() || self.is_unfinished()
    }
}

/// The pairs of opposite ways to round only some halves that are tried, if the steps allow that.
pub(super) fn mixtures(steps: &Steps) -> impl Iterator<Item = [Rounding; 2]> {
    let patterns = if steps.precision == Precision::Declared { 0..3 } else { 0..0 };
    patterns.map(|pattern| [false, true].map(|side| Rounding::Mixed(pattern, side)))
}

pub(super) fn interval(range: &RangeInclusive<f32>) -> Interval {
    Interval::new((*range.start()).into(), (*range.end()).into())
}

/// Whether a [cone](Steps::cone) has a component of a parameter. The slot of an input is its column.
pub(super) fn is_in_cone(parameter: &Parameter, cone: &[Slot]) -> bool {
    parameter.columns.clone().any(|column| cone.binary_search(&column).is_ok())
}

/// The function's steps from a row of variables. All loops but the `kept` have the rounds that the
/// usual values need.
fn analysis(
    function: &Function,
    inputs: &Inputs,
    precision: Precision,
    kept: &[LoopId],
) -> Rc<Analysis> {
    let variables = inputs.variables();
    let formats: Vec<Scalar> =
        variables.iter().flat_map(|own| own.columns.clone().map(|_| own.format)).collect();
    let usual = variables.iter().flat_map(|own| own.known().usual.ranges(own.columns.len()));
    let usual: Vec<Interval> = usual.map(|range| interval(&range)).collect();
    let how = Flattening { precision, unrolled_for: Some(&usual), kept, ..Flattening::default() };
    let steps = Steps::fed(function.program(), how, &formats, |steps| inputs.feed(steps));
    Rc::new(Analysis::new(steps))
}

impl<'a> Case<'a> {
    pub fn new(function: &'a Function, inputs: &'a Inputs, precision: Precision) -> Self {
        let unrolled = analysis(function, inputs, precision, &[]);
        Self {
            function,
            inputs,
            precision,
            variables: inputs.variables(),
            declared: unrolled.clone(),
            unrolled,
            widened: RefCell::default(),
            excused: Rc::default(),
            spent: Cell::new(0),
        }
    }

    pub fn declared_as(self, declared: Rc<Analysis>) -> Self {
        Self { declared, ..self }
    }

    pub fn steps(&self) -> &Steps {
        &self.unrolled.steps
    }

    /// How a variable's components are rounded.
    pub fn precision_of(&self, variable: &Parameter) -> Precision {
        variable.format.computed_in(self.precision).precision()
    }

    /// Looks for a proof and for a witness, with this much work for the proof.
    pub fn decide(&self, domains: &[Domain], work: usize) -> Outcome {
        // A pass with no splitting proves most functions, and samples find most faults of the rest.
        let plain = self.attempt(self.unrolled.clone(), &self.region(domains), 0);
        if plain.open.is_empty() {
            return Outcome::Doubts(plain);
        }
        let poles = self.poles_of(&plain);
        let mut fuzzer = Fuzzer::new(self, domains, &poles, work, ROUNDINGS);
        if let Some(witness) = fuzzer.sample() {
            return Outcome::Witness(fuzzer.simplest(witness));
        }
        let (doubts, unrolled) = self.attempts(domains, work);
        if doubts.open.is_empty() {
            return Outcome::Doubts(doubts);
        }
        let leads = &unrolled.as_ref().unwrap_or(&doubts).open;
        if let Some(witness) = fuzzer.descend(leads) {
            return Outcome::Witness(fuzzer.simplest(witness));
        }
        // These come last, since no back end shows such a witness.
        let mixed = mixtures(self.steps()).find_map(|roundings| {
            let mut mixing = Fuzzer::new(self, domains, &poles, work / 8, roundings);
            let found = mixing.sample().or_else(|| mixing.descend(leads))?;
            // The row may be a witness without the mixture too, as it is or once it is simplified.
            let unmixed = fuzzer.witness(&found.row);
            let simplest = mixing.simplest(found);
            let unmixed = unmixed.or_else(|| fuzzer.witness(&simplest.row));
            Some(unmixed.map_or(simplest, |unmixed| fuzzer.simplest(unmixed)))
        });
        mixed.map_or(Outcome::Doubts(doubts), Outcome::Witness)
    }

    /// The excused steps that may be undefined in a domain, in order. Near its fault, such a step may be huge.
    pub fn poles(&self, domains: &[Domain]) -> Vec<Slot> {
        self.poles_of(&self.attempt(self.unrolled.clone(), &self.region(domains), 0))
    }

    fn poles_of(&self, plain: &Doubts) -> Vec<Slot> {
        let slots = plain.excused.iter().map(|doubt| self.steps().obligations[doubt.0].slot);
        slots.collect::<BTreeSet<Slot>>().into_iter().collect()
    }

    /// A verdict for each operation that a proof was tried for in vain, which is then excused.
    pub fn set_aside(&self, doubts: &Doubts) -> Vec<Verdict> {
        let (obligations, mut open) = (&doubts.analysis.steps.obligations, doubts.open.clone());
        open.sort_by_key(|doubt| (obligations[doubt.0].slot, doubt.0));
        let end = doubts.given_up.unwrap_or(Slot::MAX);
        open.truncate(open.partition_point(|doubt| obligations[doubt.0].slot < end).max(1));
        open.retain(|doubt| {
            self.excused.listed.borrow_mut().insert(Site::of(&obligations[doubt.0]))
        });
        let undecided = |&(obligation, fault): &(usize, Fault)| {
            let reached = Reached { obligation, fault, rounding: Rounding::Nearest };
            Verdict::Undecided(self.explained(&doubts.analysis, reached, Vec::new()))
        };
        open.iter().map(undecided).collect()
    }

    pub fn verdict(&self, outcome: &Outcome) -> Verdict {
        let Doubts { analysis, open, excused, .. } = match outcome {
            Outcome::Witness(witness) => return Verdict::Undefined(self.finding(witness)),
            Outcome::Doubts(doubts) => doubts,
        };
        let first = |doubts: &mut dyn Iterator<Item = &(usize, Fault)>| {
            let &(obligation, fault) = doubts.min_by_key(|doubt| doubt.0)?;
            let reached = Reached { obligation, fault, rounding: Rounding::Nearest };
            Some(self.explained(analysis, reached, Vec::new()))
        };
        let obligations = &analysis.steps.obligations;
        let mut accepted =
            excused.iter().filter(|own| self.excused.is_accepted(&obligations[own.0]));
        match first(&mut open.iter()) {
            Some(doubt) => Verdict::Undecided(doubt),
            None => first(&mut accepted).map_or(Verdict::Finite, Verdict::Accepted),
        }
    }

    /// Whether there is a proof that splits no range, widens no loop and excuses nothing.
    pub fn is_plainly_finite(&self, domains: &[Domain]) -> bool {
        self.attempt(self.unrolled.clone(), &self.region(domains), 0).is_empty()
    }

    /// The obligations that are not proved.
    pub fn doubts(&self, domains: &[Domain], work: usize) -> Doubts {
        self.attempts(domains, work).0
    }

    /// The doubts of the proof that gets furthest. If that one widens loops and fails, those of the
    /// unrolled steps follow.
    fn attempts(&self, domains: &[Domain], work: usize) -> (Doubts, Option<Doubts>) {
        let region = self.region(domains);
        // Widened steps have two rounds of a loop where the unrolled have many, and need less work.
        let widened = match self.widened(&region).map(|own| self.attempt(own, &region, work / 4)) {
            Some(widened) if widened.open.is_empty() => return (widened, None),
            widened => widened,
        };
        let unrolled = self.attempt(self.unrolled.clone(), &region, work);
        match widened {
            Some(widened) if unrolled.is_unfinished() => (widened, Some(unrolled)),
            _ => (unrolled, None),
        }
    }

    fn attempt(&self, analysis: Rc<Analysis>, region: &Region, work: usize) -> Doubts {
        let mut given_up: Option<Slot> = None;
        let doubts = |flushes: bool| -> Vec<(usize, Fault)> {
            let mut prover = Prover::new(&analysis, region, flushes, work);
            let doubts = prover.doubts(&|obligation| self.excused.has(obligation));
            self.spent.set(self.spent.get() + analysis.steps.list.len() + prover.spent);
            given_up = given_up.into_iter().chain(prover.given_up).min();
            doubts
        };
        let all = [false, true].into_iter().flat_map(doubts);
        let (excused, open) =
            all.partition(|doubt| self.excused.has(&analysis.steps.obligations[doubt.0]));
        Doubts { analysis, open, excused, given_up }
    }

    /// The steps that keep each loop which may outlast its unrolled rounds in a region, if any may.
    fn widened(&self, region: &Region) -> Option<Rc<Analysis>> {
        /// How often only the longest of those loops are kept, before the rest are all at once.
        const CAREFUL: usize = 3;

        let (mut kept, mut current) = (BTreeSet::new(), self.unrolled.clone());
        for stage in 0.. {
            if current.steps.unrolled.is_empty() {
                break;
            }
            let ranges = current.steps.ranges(|index| region.ranges[index]);
            let all = current.steps.unrolled.iter();
            let open = all.filter(|own| ranges[own.ended].high > 0.0 && !kept.contains(&own.id));
            let open: Vec<(LoopId, usize)> = open.map(|own| (own.id, own.rounds)).collect();
            let Some(most) = open.iter().map(|own| own.1).max() else { break };
            // The longest go first, since the others may only have been cut short for lack of room.
            kept.extend(
                open.iter().filter(|own| stage >= CAREFUL || 2 * own.1 > most).map(|own| own.0),
            );
            let list: Vec<LoopId> = kept.iter().copied().collect();
            let new = || analysis(self.function, self.inputs, self.precision, &list);
            current = self.widened.borrow_mut().entry(kept.clone()).or_insert_with(new).clone();
        }
        (!kept.is_empty()).then_some(current)
    }

    /// Whether it is proved that the function is finite, with every component in `range`.
    pub fn proves_range(&self, domains: &[Domain], range: Interval, work: usize) -> bool {
        let region = self.region(domains);
        self.widened(&region).iter().chain([&self.unrolled]).any(|analysis| {
            [false, true].into_iter().all(|flushes| {
                let mut prover = Prover::new(analysis, &region, flushes, work);
                prover.doubts(&|_| false).is_empty()
                    && analysis.steps.outputs.iter().all(|&slot| prover.stays_within(slot, range))
            })
        })
    }

    /// The domains as a proof takes them.
    pub fn region(&self, domains: &[Domain]) -> Region {
        let mut region = Region::default();
        for (variable, domain) in self.variables.iter().zip(domains) {
            let rounding = |x: f64| NORMALISED * self.precision_of(variable).epsilon() * x;
            let (columns, start) = (variable.columns.clone(), variable.columns.start);
            region.ranges.extend(domain.ranges(columns.len()).iter().map(interval));
            if let Some((count, length)) = domain.length(columns.len()) {
                let length = interval(&length).widen(rounding);
                region.ranges[start..start + count].fill(Interval::within(length.high));
                region.lengths.push(((start..start + count).collect(), length));
            }
            region.whole.extend(columns.filter(|_| domain.is_whole(variable)));
        }
        region
    }

    /// The finding for a row of variables, whose witness is the function's own arguments.
    pub fn finding(&self, &Witness { ref row, reached }: &Witness) -> Finding {
        let steps = self.steps();
        let mut evaluator = steps.evaluator(reached.rounding);
        evaluator.compute(row);
        let argument = |&slot: &usize| match steps.list[slot] {
            Step::Input(index) => row[index],
            _ => evaluator.values[slot] as f32 + 0.0,
        };
        let witness: Vec<f32> = steps.arguments.iter().map(argument).collect();
        // The engine's own computation may be what is undefined, and no command takes an infinity.
        let is_finite = witness.iter().all(|x| x.is_finite());
        self.explained(&self.unrolled, reached, if is_finite { witness } else { Vec::new() })
    }

    /// A finding, with the variables that its step and its guards are computed from.
    fn explained(&self, analysis: &Analysis, reached: Reached, witness: Vec<f32>) -> Finding {
        let steps = &analysis.steps;
        let obligation = &steps.obligations[reached.obligation];
        let (cone, usual) = (analysis.cone(obligation), self.usual_floored(steps, obligation.slot));
        let used = self.variables.iter().filter(|own| is_in_cone(own, &cone));
        Finding {
            inputs: used.map(|own| own.name.clone()).collect(),
            ..Finding::new(steps, &self.declared.steps, reached, witness, &usual)
        }
    }

    /// Samples of the number that a step's cure would floor, with each variable at its default if it has one.
    /// There are none of steps whose loops are not unrolled.
    fn usual_floored(&self, steps: &Steps, slot: Slot) -> Vec<f64> {
        const SAMPLES: usize = 32;

        let Some((number, less)) = floored(steps, slot).filter(|_| steps.loops.is_empty()) else {
            return Vec::new();
        };
        let (domains, cone) = (usual(self), steps.cone([slot].into(), |_| false));
        let mut fuzzer = Fuzzer::new(self, &domains, &[], 0, ROUNDINGS);
        let mut evaluator = steps.evaluator(Rounding::Nearest);
        let sample = |_| {
            let mut row = fuzzer.draw(0);
            for (variable, domain) in self.variables.iter().zip(&domains) {
                if let Some(default) = &variable.default {
                    let value = &mut row[variable.columns.clone()];
                    value.copy_from_slice(default);
                    confine(variable, domain, self.precision_of(variable), value);
                }
            }
            evaluator.compute_only(&cone, &row);
            evaluator.values[number] - less.map_or(0.0, |own| evaluator.values[own])
        };
        (0..SAMPLES).map(sample).collect()
    }
}

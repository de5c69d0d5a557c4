//! Proves that no step is undefined anywhere in a box of inputs.
//!
//! One pass over intervals meets most obligations. Each that is left is proved alone, on the steps
//! that it depends on and under the conditions that lead to it, by splitting the range of some value
//! until every piece is clear. A step's proof may assume that the steps before it are defined,
//! since the first undefined step of any input is then still found.
//!
//! The operations are taken as they are written, each with a GPU's error and rounded either way.
//! The steps of a loop that is not unrolled stand for those of any round.

mod analysis;
mod corners;
mod drift;
mod lengths;
mod narrow;
mod order;
mod search;
mod step;
mod vectors;
mod widen;

use crate::ir::module::Scalar;
use crate::ir::{Conditions, Fault, Guard, Interval, Obligation, Op, Slot, Step, Steps};
use corners::Corners;
use std::collections::BTreeMap;
use std::vec;
use std::vec::Vec;
use vectors::Lemma;

pub use analysis::Analysis;
pub use lengths::NORMALISED;

/// Once this many steps are in doubt, the others are not worked on: there is no proof anyway.
const ATTEMPTS: usize = 3;

/// How many steps may be evaluated beyond the work, for proofs that split no range.
const UNSPLIT: usize = 1_000_000;

/// The inputs that a proof is for.
#[derive(Clone, Debug, Default)]
pub struct Region {
    /// The range of each input.
    pub ranges: Vec<Interval>,
    /// The inputs that are whole numbers.
    pub whole: Vec<Slot>,
    /// The inputs that make up a vector whose length is limited, and the range of that length.
    pub lengths: Vec<(Vec<Slot>, Interval)>,
}

/// What is to be shown of a step.
#[derive(Clone, Copy, Debug)]
enum Claim {
    /// It is defined, and does not overflow.
    Defined,
    /// Its value lies in this range.
    Within(Interval),
}

/// What one pass over some steps has left open.
struct Pass<'a> {
    is_accepted: &'a dyn Fn(&Obligation) -> bool,
    doubts: Vec<(usize, Fault)>,
    /// The first obligation that is in doubt and not accepted, of each step that was worked on.
    lost: Vec<usize>,
}

impl<'a> Pass<'a> {
    fn new(is_accepted: &'a dyn Fn(&Obligation) -> bool) -> Self {
        Self { is_accepted, doubts: Vec::new(), lost: Vec::new() }
    }
}

/// About the largest result that a faulty step gives once it has the usual cure, such as a floor on
/// its divisor. A later overflow that needs a larger result is no fault of its own.
pub fn once_cured(steps: &Steps, slot: Slot, magnitude: impl Fn(Slot) -> f64) -> f64 {
    let (gain, most) = match steps.formats[slot] {
        Scalar::F32 => (1e4, 1e9),
        Scalar::F16 => (16.0, 128.0),
        _ => return f64::INFINITY,
    };
    match steps.list[slot] {
        Step::Op(Op::Div, [dividend, ..]) => gain * magnitude(dividend).max(1.0),
        _ => most,
    }
}

/// A proof under way, for a GPU that keeps subnormals or for one that flushes them.
pub struct Prover<'a> {
    analysis: &'a Analysis,
    steps: &'a Steps,
    flushes: bool,
    region: &'a Region,
    corners: &'a [Option<Corners>],
    /// What the lengths of vectors say about each step.
    lemmas: Vec<Option<Lemma>>,
    /// The range of each step so far, wherever it is evaluated.
    ranges: Vec<Interval>,
    /// What may be added to the first value of a loop's variable, if it changes only in that way.
    moved: BTreeMap<Slot, Option<Interval>>,
    /// The steps that are in doubt or accepted, and that later ones take as [cured](once_cured).
    cured: Vec<(Slot, Fault)>,
    /// The squared lengths that cured steps divide by, each with its step. A cure keeps them from
    /// underflowing.
    floored: BTreeMap<Slot, Slot>,
    /// The first step whose doubt was not worked on, for lack of work or because others had failed.
    pub given_up: Option<Slot>,
    /// How many more steps may be evaluated over intervals, if ranges are split for that.
    work: usize,
    /// How many steps have been evaluated, with or without splitting.
    pub spent: usize,
    /// The limit on [`Self::spent`].
    most: usize,
}

impl<'a> Prover<'a> {
    pub fn new(analysis: &'a Analysis, region: &'a Region, flushes: bool, work: usize) -> Self {
        Self {
            analysis,
            steps: &analysis.steps,
            flushes,
            region,
            corners: analysis.corners(),
            lemmas: vectors::lemmas(&analysis.steps, region),
            ranges: Vec::new(),
            moved: BTreeMap::new(),
            cured: Vec::new(),
            floored: BTreeMap::new(),
            given_up: None,
            work,
            spent: 0,
            most: work + UNSPLIT,
        }
    }

    /// The numbers of the obligations that are not proved, in the order of their slots, with what
    /// may be wrong with each.
    pub fn doubts(&mut self, is_accepted: &dyn Fn(&Obligation) -> bool) -> Vec<(usize, Fault)> {
        let mut pass = Pass::new(is_accepted);
        self.advance(self.steps.list.len(), &mut pass);
        pass.doubts
    }

    /// The range of a step, once the doubts have been listed.
    pub fn range(&self, slot: Slot) -> Interval {
        self.ranges[slot]
    }

    /// Whether a result is shown to lie in `range`, once there are no doubts.
    pub fn stays_within(&mut self, output: Slot, range: Interval) -> bool {
        self.prove(output, &[], Claim::Within(range)).is_some()
    }

    /// Whether any more may be spent on proofs, even on those that split no range.
    fn has_work(&self) -> bool {
        self.spent < self.most
    }

    /// Finds the ranges of the steps before `end`, and decides their obligations.
    fn advance(&mut self, end: Slot, pass: &mut Pass<'_>) {
        let (steps, start) = (self.steps, self.ranges.len());
        self.cured.retain(|own| own.0 < start);
        self.floored.retain(|_, step| *step < start);
        while self.ranges.len() < end {
            let slot = self.ranges.len();
            if let Step::Carried(_) = steps.list[slot] {
                let own = steps.loops.iter().find(|own| own.start() == slot);
                self.widen(own.expect("a loop starts with its variables"), pass);
                continue;
            }
            let (range, fault) = self.step(slot, &self.ranges);
            self.ranges.push(range);
            let Some(fault) = fault.filter(|_| steps.needed[slot] != Conditions::NEVER) else {
                continue;
            };
            let earlier = pass.doubts.len();
            let is_repeated = self.repeats_cured(slot, fault);
            if !is_repeated && let Some(narrower) = self.decide(slot, fault, pass) {
                self.ranges[slot] = narrower.clamped(range);
                continue;
            }
            // What holds of a loop in every round must not rest on a doubt that a later pass may clear.
            let mut doubts = pass.doubts[earlier..].iter();
            if steps.loops.is_empty()
                || doubts.all(|own| (pass.is_accepted)(&steps.obligations[own.0]))
            {
                let most = once_cured(steps, slot, |operand| self.ranges[operand].magnitude());
                self.ranges[slot] = range.clamped(Interval::within(most.max(range.abs().low)));
                self.cured.push((slot, fault));
                self.floored
                    .extend(vectors::square_under(steps, slot).map(|square| (square, slot)));
            }
        }
    }

    /// Whether a step can divide by 0 only after one that it needs has done so, by the same divisor.
    fn repeats_cured(&mut self, slot: Slot, fault: Fault) -> bool {
        let (analysis, steps) = (self.analysis, self.steps);
        let divisor = |slot: Slot| steps.operands(slot).get(1);
        let is_alike = |&&(own, kind): &&(Slot, Fault)| {
            [kind, fault] == [Fault::DivisionByZero; 2] && divisor(own) == divisor(slot)
        };
        let alike: Vec<Slot> = self.cured.iter().filter(is_alike).map(|own| own.0).collect();
        !alike.is_empty()
            && self.has_work()
            && analysis.obligations(slot).iter().all(|&number| {
                let cone = analysis.cone(&steps.obligations[number]);
                self.spent += cone.len();
                // It must be evaluated wherever this one is, and not only in one arm.
                let guards = analysis.guards(steps.obligations[number].condition);
                alike.iter().any(|own| {
                    cone.binary_search(own).is_ok()
                        && analysis
                            .guards(steps.needed[*own])
                            .iter()
                            .all(|guard| guards.contains(guard))
                })
            })
    }

    /// Decides the obligations of a step that may have this fault. If it proves them all, it gives
    /// the step's range.
    fn decide(&mut self, slot: Slot, fault: Fault, pass: &mut Pass<'_>) -> Option<Interval> {
        let (analysis, steps) = (self.analysis, self.steps);
        let numbers = analysis.obligations(slot);
        assert!(!numbers.is_empty(), "a step that can fail has an obligation");
        let is_spent = pass.lost.len() >= ATTEMPTS || !self.has_work();
        // Another component or call of an operation that has failed would fail too.
        let has_failed = |&number: &usize| {
            pass.lost.iter().any(|&own| {
                steps.obligations[own].origin.is_same_operation(&steps.obligations[number].origin)
            })
        };
        if is_spent || numbers.iter().all(has_failed) {
            self.given_up = self.given_up.or(is_spent.then_some(slot));
            pass.doubts.extend(numbers.iter().map(|&number| (number, fault)));
            return None;
        }
        // What is accepted is not worth splitting ranges for.
        let splits = !numbers.iter().all(|&number| (pass.is_accepted)(&steps.obligations[number]));
        let mut attempt = |guards: &[Guard]| {
            let kept = if splits { 0 } else { core::mem::take(&mut self.work) };
            let range = self.has_work().then(|| self.prove(slot, guards, Claim::Defined)).flatten();
            self.work += kept;
            range
        };
        // The guards that the obligations have in common are usually enough for all of them.
        let common = analysis.guards(steps.needed[slot]);
        if let Some(range) = attempt(common) {
            return Some(range);
        }
        let implies = |more: &[Guard], fewer: &[Guard]| fewer.iter().all(|own| more.contains(own));
        let (mut failed, mut proved) = (vec![common], Vec::<(&[Guard], Interval)>::new());
        let (earlier, mut is_lost) = (pass.doubts.len(), false);
        for &number in numbers {
            let obligation = &steps.obligations[number];
            let guards = analysis.guards(obligation.condition);
            if proved.iter().any(|(enough, _)| implies(guards, enough)) {
                continue;
            }
            if !is_lost && !failed.iter().any(|too_few| implies(too_few, guards)) {
                if let Some(range) = attempt(guards) {
                    proved.push((guards, range));
                    continue;
                }
                failed.push(guards);
            }
            if !is_lost && !(pass.is_accepted)(obligation) {
                is_lost = true;
                pass.lost.push(number);
            }
            pass.doubts.push((number, fault));
        }
        let hull = proved.into_iter().map(|(_, range)| range).reduce(Interval::hull);
        hull.filter(|_| pass.doubts.len() == earlier)
    }
}

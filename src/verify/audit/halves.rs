//! Which halves stand in the way of a proof, for the choice of a precision.

use super::accept::{Excused, Site};
use super::case::{Case, Doubts, PROOF_WORK};
use super::{Audit, usual};
use crate::catalog::{Domain, Function, Kind, Precision, Source};
use crate::ir::module::Scalar;
use crate::ir::retype::float_at;
use crate::ir::{Fault, Obligation, Slot, Step, Steps};
use crate::verify::mixed::{Task, Work};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::vec::Vec;

/// How often a proof is tried again without the doubts that it could not clear.
const MOST_PROOFS: usize = 8;

/// A usual range that starts at or below this is taken for that of a width or a roughness.
const NARROW: f32 = 0.07;

/// Some floats by their numbers. A half has the fault that it may cause.
type Obstacles = BTreeMap<usize, Option<Fault>>;

/// Proofs for the [numbered](crate::ir::retype::Typing::is_numbered) typings of one function.
pub(crate) struct Proofs<'a> {
    audit: &'a Audit<'a>,
    work: &'a Work,
    /// The operations that are in doubt in f32 too.
    excused: Rc<Excused>,
    /// Whether the function is proved with none of those.
    pub is_complete: bool,
}

/// The float that a step belongs to.
fn float_of(steps: &Steps, slot: Slot) -> Option<usize> {
    float_at(steps.origins[slot].place.as_ref()?)
}

/// The same if the step computes in halves.
fn half_of(steps: &Steps, slot: Slot) -> Option<usize> {
    let deciding =
        if steps.formats[slot].is_float() { slot } else { *steps.operands(slot).first()? };
    let computes = matches!(steps.list[slot], Step::Op(..));
    float_of(steps, slot).filter(|_| computes && steps.formats[deciding] == Scalar::F16)
}

/// The halves that are nearest to a step, among it and all that it is computed from. The walk stops at
/// the steps that are left out.
pub(crate) fn nearest_halves(
    steps: &Steps,
    slot: Slot,
    is_left_out: impl Fn(Slot) -> bool,
) -> BTreeSet<usize> {
    let (mut pending, mut seen, mut halves) = (Vec::from([slot]), BTreeSet::new(), BTreeSet::new());
    while let Some(slot) = pending.pop() {
        match (half_of(steps, slot), steps.list[slot]) {
            _ if is_left_out(slot) || !seen.insert(slot) => {}
            (Some(half), _) => drop(halves.insert(half)),
            (_, Step::Input(_)) if steps.formats[slot] == Scalar::F16 => {
                let users =
                    (0..steps.list.len()).filter(|&own| steps.operands(own).contains(&slot));
                halves.extend(users.filter_map(|own| half_of(steps, own)));
            }
            _ => pending.extend(steps.sources(slot)),
        }
    }
    halves
}

impl<'a> Audit<'a> {
    /// Widens each range that nobody has stated to its parameter's default. A width or a roughness of
    /// rimlight's, which is usually small, goes down to 0.
    pub(crate) fn widened(&self) -> Self {
        let mut inputs = self.inputs.clone();
        for input in &mut inputs.all {
            let mut known = input.known();
            if let (Domain::Range(range), true) = (&known.usual, known.source > Source::Comment) {
                let is_width = known.source == Source::Library
                    && input.kind == Kind::Number
                    && *range.start() <= NARROW;
                let more =
                    || input.default.iter().flatten().copied().chain(is_width.then_some(0.0));
                let wider = Domain::Range(
                    more().fold(*range.start(), f32::min)..=more().fold(*range.end(), f32::max),
                );
                known.possible = if known.is_fact() { Some(wider.clone()) } else { known.possible };
                input.known = Some(super::Known { usual: wider, ..known });
            }
        }
        Self { inputs, tolerance: self.tolerance, ..Self::new(self.function) }
    }

    /// The same audit of the function with other formats.
    #[doc(hidden)]
    #[must_use]
    pub fn of_mixed<'b>(&self, function: &'b Function) -> Audit<'b> {
        let mut inputs = self.inputs.clone();
        inputs.all.splice(..function.parameters().len(), function.parameters().iter().cloned());
        Audit { inputs, has_limits: self.has_limits, ..Audit::new(function) }
    }
}

impl<'a> Proofs<'a> {
    pub fn new(audit: &'a Audit<'a>, work: &'a Work) -> Self {
        Self { audit, work, excused: Rc::default(), is_complete: true }
    }

    /// The floats that must become f32 before there can be a proof, each with what may be wrong. For an
    /// operation that is in doubt with no half before it, those are all that lead to it.
    pub fn obstacles(&mut self, retyped: &Function) -> Obstacles {
        let audit = self.audit.of_mixed(retyped);
        let mut case = Case::new(retyped, &audit.inputs, Precision::Declared);
        case.excused = self.excused.clone();
        self.work.spend(Task::Build, case.steps().list.len());
        let (domains, mut obstacles) = (usual(&case), Obstacles::new());
        for proof in 1..=MOST_PROOFS {
            let doubts = case.doubts(&domains, PROOF_WORK);
            self.work.spend(Task::Bound, case.spent.take());
            let end = doubts.given_up.filter(|_| proof < MOST_PROOFS);
            let has_halves = self.add_obstacles(&doubts, end, &mut obstacles);
            if has_halves || end.is_none() || self.work.is_over_limit() {
                break;
            }
            self.is_complete = false;
        }
        obstacles
    }

    /// Adds the obstacles of the doubts up to the step `end`, and says whether a half is among them.
    fn add_obstacles(
        &mut self,
        doubts: &Doubts,
        end: Option<Slot>,
        obstacles: &mut Obstacles,
    ) -> bool {
        let (analysis, steps, work) = (&doubts.analysis, &doubts.analysis.steps, self.work);
        // The steps that are known to lead to a doubt in f32. Each round of a loop repeats the doubts of
        // the one before, so these must not be walked again.
        let (mut is_settled, mut has_halves) = (std::vec![false; steps.list.len()], false);
        for &(number, fault) in doubts.open.iter().chain(&doubts.excused) {
            let obligation @ &Obligation { slot, .. } = &steps.obligations[number];
            if end.is_some_and(|end| slot > end) || work.is_over_limit() {
                continue;
            }
            let is_left_out = |own: Slot| {
                work.spend(Task::Walk, 1);
                is_settled[own]
            };
            let (mut halves, mut cone) = (nearest_halves(steps, slot, is_left_out), Vec::new());
            if halves.is_empty() {
                cone = steps.cone(analysis.roots(obligation), is_left_out);
                halves.extend(cone.iter().filter_map(|&own| half_of(steps, own)));
            }
            has_halves |= !halves.is_empty();
            if halves.is_empty() && end != Some(slot) {
                self.is_complete = false;
                self.excused.listed.borrow_mut().insert(Site::of(obligation));
                obstacles
                    .extend(cone.iter().filter_map(|&own| Some((float_of(steps, own)?, None))));
                cone.iter().for_each(|&own| is_settled[own] = true);
            }
            obstacles.extend(halves.into_iter().map(|half| (half, Some(fault))));
        }
        has_halves
    }
}

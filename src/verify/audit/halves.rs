//! Which halves stand in the way of a proof, for the choice of a precision.

use super::accept::{Excused, Site};
use super::case::{Case, PROOF_WORK};
use super::{Audit, usual};
use crate::catalog::{Domain, Function, Kind, Precision, Source};
use crate::ir::module::Scalar;
use crate::ir::retype::float_at;
use crate::ir::{Fault, Obligation, Slot, Step, Steps};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::vec::Vec;

/// How often a proof is tried again without the doubts that it could not clear.
const MOST_PROOFS: usize = 8;

/// A usual range that starts at or below this is taken for that of a width.
const NARROW: f32 = 0.05;

/// Proofs for the [numbered](crate::ir::retype::Typing::is_numbered) typings of one function.
pub(crate) struct Proofs<'a> {
    audit: &'a Audit<'a>,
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

/// The halves that are nearest to a step, among it and all that it is computed from.
pub(crate) fn nearest_halves(steps: &Steps, slot: Slot) -> BTreeSet<usize> {
    let (mut pending, mut seen, mut halves) = (Vec::from([slot]), BTreeSet::new(), BTreeSet::new());
    while let Some(slot) = pending.pop() {
        match (half_of(steps, slot), steps.list[slot]) {
            _ if !seen.insert(slot) => {}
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
    /// Widens each range that nobody has stated to its parameter's default. A width of rimlight's, which
    /// is usually small, goes down to 0 for a hard edge.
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
    pub fn new(audit: &'a Audit<'a>) -> Self {
        Self { audit, excused: Rc::default(), is_complete: true }
    }

    /// The floats that must become f32 before there can be a proof, each with what may be wrong. For an
    /// operation that is in doubt with no half before it, those are all that lead to it.
    pub fn obstacles(&mut self, retyped: &Function) -> BTreeMap<usize, Option<Fault>> {
        let audit = self.audit.of_mixed(retyped);
        let mut case = Case::new(retyped, &audit.inputs, Precision::Declared);
        case.excused = self.excused.clone();
        let (domains, mut obstacles) = (usual(&case), BTreeMap::new());
        for proof in 1..=MOST_PROOFS {
            let (doubts, mut is_blocked) = (case.doubts(&domains, PROOF_WORK), false);
            let (analysis, end) =
                (&doubts.analysis, doubts.given_up.filter(|_| proof < MOST_PROOFS));
            let steps = &analysis.steps;
            for &(number, fault) in doubts.open.iter().chain(&doubts.excused) {
                let obligation @ &Obligation { slot, .. } = &steps.obligations[number];
                if end.is_some_and(|end| slot > end) {
                    continue;
                }
                let (cone, mut halves) = (analysis.cone(obligation), nearest_halves(steps, slot));
                if halves.is_empty() {
                    halves.extend(cone.iter().filter_map(|&own| half_of(steps, own)));
                }
                is_blocked |= !halves.is_empty();
                if halves.is_empty() && end != Some(slot) {
                    self.is_complete = false;
                    self.excused.listed.borrow_mut().insert(Site::of(obligation));
                    obstacles
                        .extend(cone.iter().filter_map(|&own| Some((float_of(steps, own)?, None))));
                }
                obstacles.extend(halves.into_iter().map(|half| (half, Some(fault))));
            }
            if is_blocked || end.is_none() {
                break;
            }
            self.is_complete = false;
        }
        obstacles
    }
}

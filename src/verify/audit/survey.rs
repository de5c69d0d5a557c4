//! Lists a function's faults one after another, and says what holds of the rest.

use super::accept::{Excused, Site};
use super::case::{Case, Outcome, PROOF_WORK, ROUNDINGS};
use super::guesses::{self, Assumption, Limits};
use super::hunt::{Hunter, Witness};
use super::{Verdict, usual};
use crate::catalog::Domain;
use std::rc::Rc;
use std::vec::Vec;

/// How many operations in doubt are listed. Each costs a whole attempt at a proof.
const MOST_DOUBTS: usize = 4;

/// The verdicts so far, in any of a function's precisions.
pub(super) struct Survey {
    /// How many witnesses are wanted. With one, nothing is set aside.
    pub most: usize,
    /// Whether an assumption gets its limits.
    pub has_limits: bool,
    pub excused: Rc<Excused>,
    pub verdicts: Vec<Verdict>,
}

impl Survey {
    fn count(&self, wanted: fn(&Verdict) -> bool) -> usize {
        self.verdicts.iter().filter(|own| wanted(own)).count()
    }

    /// Adds the verdicts of one precision, and says whether they cover all of it.
    pub fn add(&mut self, mut case: Case<'_>) -> bool {
        case.excused = self.excused.clone();
        let (case, usual, widest) = (&case, &usual(&case), &guesses::widest(&case));
        if usual != widest && case.is_plainly_finite(widest) {
            self.verdicts.push(Verdict::Finite);
            return true;
        }
        let mut found: Vec<Witness> = Vec::new();
        let (mut are_turned, earlier) =
            (usual == widest, self.count(|own| matches!(own, Verdict::Undefined(_))));
        let rest = loop {
            let spent = case.spent.get();
            let mut outcome = case.decide(usual, PROOF_WORK);
            let effort = (case.spent.get() - spent) / 2;
            if !are_turned && let Outcome::Doubts(_) = outcome {
                let turned = guesses::with_turned_matrices(case, usual);
                are_turned = turned.is_none();
                outcome = turned.map_or(outcome, Outcome::Witness);
            }
            match outcome {
                Outcome::Witness(witness) if earlier + found.len() + 1 >= self.most => {
                    found.push(witness);
                    break None;
                }
                Outcome::Witness(witness) => self.list(case, usual, &mut found, witness),
                Outcome::Doubts(ref doubts) => {
                    let Some(first) = doubts.first() else {
                        break Some(self.beyond(
                            Limits { case, usual, widest, effort },
                            case.verdict(&outcome),
                        ));
                    };
                    self.verdicts.push(case.verdict(&outcome));
                    let doubted = self.count(|own| matches!(own, Verdict::Undecided(_)));
                    if self.most == 1 || doubted >= MOST_DOUBTS || doubts.is_unfinished() {
                        break None;
                    }
                    self.excused.listed.borrow_mut().insert(Site::of(first));
                }
            }
        };
        let is_whole = rest.is_some();
        self.verdicts
            .extend(found.iter().map(|own| Verdict::Undefined(case.finding(own))).chain(rest));
        is_whole
    }

    /// Sets a fault aside, and takes back each earlier one that turns out only to follow from it.
    fn list(&self, case: &Case<'_>, usual: &[Domain], found: &mut Vec<Witness>, witness: Witness) {
        let obligations = &case.steps().obligations;
        let (listed, new) = (&self.excused.listed, &obligations[witness.reached.obligation]);
        listed.borrow_mut().insert(Site::of(new));
        let is_later = |own: &Witness| obligations[own.reached.obligation].slot > new.slot;
        let poles = if found.iter().any(is_later) { case.poles(usual) } else { Vec::new() };
        found.retain(|own| {
            if !is_later(own) || !ROUNDINGS.contains(&own.reached.rounding) {
                return true;
            }
            let site = Site::of(&obligations[own.reached.obligation]);
            listed.borrow_mut().remove(&site);
            let stands = Hunter::new(case, usual, &poles, 0, ROUNDINGS).reached(&own.row).is_some();
            listed.borrow_mut().extend(stands.then_some(site));
            stands
        });
        found.push(witness);
    }

    /// The verdict of a function that is `proved` for the usual values, once the guesses are widened.
    fn beyond(&self, search: Limits<'_>, proved: Verdict) -> Verdict {
        let Limits { case, usual, widest, effort } = search;
        if usual == widest {
            return proved;
        }
        // Beside a finding, it is seldom asked whether the rest needs its guesses.
        let outcome = match self.has_limits || self.excused.listed.borrow().is_empty() {
            true => case.decide(widest, (4 * effort).clamp(PROOF_WORK / 4, PROOF_WORK)),
            false => Outcome::Doubts(case.doubts(widest, 0)),
        };
        match case.verdict(&outcome) {
            Verdict::Undefined(otherwise) | Verdict::Undecided(otherwise) => {
                match self.has_limits.then(|| search.needed()) {
                    Some(limits) if limits.is_empty() => proved,
                    limits => Verdict::Assumed(Assumption {
                        limits: limits.unwrap_or_default(),
                        otherwise,
                    }),
                }
            }
            wider => wider,
        }
    }
}

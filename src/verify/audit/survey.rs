//! Lists a function's faults one after another, and says what holds of the rest.

use super::accept::{Excused, Site};
use super::case::{Case, Outcome, PROOF_WORK, ROUNDINGS};
use super::fuzz::{Fuzzer, Witness};
use super::guesses::{self, Assumption, Limits};
use super::{Verdict, usual};
use crate::catalog::Domain;
use std::rc::Rc;
use std::vec::Vec;

/// Once so many operations are in doubt, no proof of the rest is tried.
const MOST_DOUBTS: usize = 3;

/// The verdicts so far, in any of a function's precisions.
pub(super) struct Survey {
    /// How many witnesses are wanted. With one, nothing is set aside.
    pub most: usize,
    /// Whether an assumption gets its limits.
    pub has_limits: bool,
    pub excused: Rc<Excused>,
    pub verdicts: Vec<Verdict>,
    /// Whether the verdicts cover all operations.
    pub is_complete: bool,
}

impl Survey {
    fn count(&self, wanted: fn(&Verdict) -> bool) -> usize {
        self.verdicts.iter().filter(|own| wanted(own)).count()
    }

    /// Adds the verdicts of one precision.
    pub fn add(&mut self, mut case: Case<'_>) {
        let earlier = self.count(|own| matches!(own, Verdict::Undefined(_)));
        if earlier >= self.most {
            return;
        }
        case.excused = self.excused.clone();
        let (case, usual, widest) = (&case, &usual(&case), &guesses::widest(&case));
        if usual != widest && case.is_plainly_finite(widest) {
            return self.verdicts.push(Verdict::Finite);
        }
        let mut found: Vec<Witness> = Vec::new();
        let mut are_turned = usual == widest;
        // Once a proof is out of reach and a fault is known, only the plainer witnesses are worth a search.
        let work = if self.is_complete || earlier == 0 { PROOF_WORK } else { PROOF_WORK / 8 };
        let rest = loop {
            let spent = case.spent.get();
            let mut outcome = case.decide(usual, work);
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
                Outcome::Doubts(ref doubts) if doubts.open.is_empty() => {
                    let search = Limits { case, usual, widest, effort };
                    break Some(self.beyond(search, case.verdict(&outcome)));
                }
                Outcome::Doubts(_) if !self.is_complete => break None,
                Outcome::Doubts(doubts) => {
                    self.verdicts.extend(case.set_aside(&doubts));
                    let doubted = self.count(|own| matches!(own, Verdict::Undecided(_)));
                    if self.most == 1 || doubted >= MOST_DOUBTS || doubts.is_cut_short() {
                        break None;
                    }
                }
            }
        };
        self.is_complete &= rest.is_some();
        self.verdicts
            .extend(found.iter().map(|own| Verdict::Undefined(case.finding(own))).chain(rest));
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
            let stands = Fuzzer::new(case, usual, &poles, 0, ROUNDINGS).reached(&own.row).is_some();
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
        // Once there is a finding, the rest gets only a plain pass, unless its limits are wanted.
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

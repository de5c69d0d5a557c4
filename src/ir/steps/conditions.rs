//! The conditions under which steps are evaluated.
//!
//! A step counts as evaluated where a result needs it on the path taken. So the conditions are found
//! from the results backwards, and each is built from those of the step's users.

use crate::ir::{Slot, Step, Steps};
use std::collections::HashMap;
use std::vec;
use std::vec::Vec;

/// An index into the [`Conditions`].
pub type Condition = usize;

/// A mask, and a value that it has.
pub type Guard = (Slot, bool);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Term {
    Constant(bool),
    Both(Condition, Guard),
    Either(Condition, Condition),
}

/// Conditions on masks. Each refers only to those before it.
#[derive(Clone, Debug, Default)]
pub struct Conditions {
    terms: Vec<Term>,
}

impl Conditions {
    pub const NEVER: Condition = 0;
    pub const ALWAYS: Condition = 1;

    /// Whether each holds, when the first steps have these values and nothing is known of the others.
    pub(super) fn values(&self, values: &[f64]) -> Vec<bool> {
        let mut holds: Vec<bool> = Vec::with_capacity(self.terms.len());
        for &term in &self.terms {
            holds.push(match term {
                Term::Constant(value) => value,
                Term::Both(outer, (mask, value)) => {
                    holds[outer] && values.get(mask).is_some_and(|&own| (own == 1.0) == value)
                }
                Term::Either(a, b) => holds[a] || holds[b],
            });
        }
        holds
    }

    /// For each, up to `most` of the guards that it implies, innermost first.
    pub fn guards(&self, most: usize) -> Vec<Vec<Guard>> {
        let mut all: Vec<Vec<Guard>> = Vec::with_capacity(self.terms.len());
        for &term in &self.terms {
            all.push(match term {
                Term::Constant(_) => Vec::new(),
                Term::Both(outer, guard) => {
                    [guard].iter().chain(&all[outer]).copied().take(most).collect()
                }
                Term::Either(a, b) => {
                    all[a].iter().copied().filter(|guard| all[b].contains(guard)).collect()
                }
            });
        }
        all
    }
}

/// Conditions that are being written. Equal ones share an index.
pub(super) struct ConditionBuilder {
    terms: Vec<Term>,
    known: HashMap<Term, Condition>,
}

impl ConditionBuilder {
    pub fn new() -> Self {
        Self { terms: vec![Term::Constant(false), Term::Constant(true)], known: HashMap::new() }
    }

    pub fn finish(self) -> Conditions {
        Conditions { terms: self.terms }
    }

    /// The condition under which the results need each of `steps`. A guard names its mask by the
    /// slot that `shared` has for it.
    ///
    /// What a later round of a loop needs is not followed. A variable that any round may read counts
    /// as needed in all of them. A mask that tests a loop's result needs the whole loop, so it can
    /// guard only steps of the last round, and one step's guards never speak of different rounds.
    pub fn needs(&mut self, steps: &Steps, shared: &[Slot]) -> Vec<Condition> {
        let is_live = if steps.loops.is_empty() { Vec::new() } else { liveness(steps) };
        let mut needs = vec![Conditions::NEVER; steps.list.len()];
        steps.outputs.iter().for_each(|&slot| needs[slot] = Conditions::ALWAYS);
        for (slot, &step) in steps.list.iter().enumerate().rev() {
            let own = needs[slot];
            let mut need = |operand: Slot, guard: Option<Guard>| {
                let path = guard.map_or(own, |guard| self.both(own, guard));
                needs[operand] = self.either(needs[operand], path);
            };
            match step {
                _ if own == Conditions::NEVER => {}
                Step::Op(op, [mask, ..]) => {
                    for (number, &operand) in steps.operands(slot).iter().enumerate() {
                        need(operand, op.condition(number).map(|holds| (shared[mask], holds)));
                    }
                }
                Step::Loop(number) => {
                    let again = steps.loops[number].again;
                    need(again, None);
                    for &(variable, next) in &steps.loops[number].carried {
                        if is_live[variable] {
                            need(steps.operands(variable)[0], None);
                            need(next, Some((shared[again], true)));
                        }
                    }
                }
                _ => {}
            }
        }
        needs
    }

    fn both(&mut self, outer: Condition, guard: Guard) -> Condition {
        self.add(Term::Both(outer, guard))
    }

    pub fn either(&mut self, a: Condition, b: Condition) -> Condition {
        let (a, b) = (a.min(b), a.max(b));
        match (self.terms[a], self.terms[b]) {
            (Term::Constant(false), _) => b,
            (Term::Constant(true), _) => a,
            _ if a == b => a,
            (_, Term::Both(outer, _)) if outer == a => a,
            (_, Term::Either(one, other)) if one == a || other == a => b,
            // These are the two arms of one branch.
            (Term::Both(outer, (mask, holds)), other)
                if other == Term::Both(outer, (mask, !holds)) =>
            {
                outer
            }
            _ => self.add(Term::Either(a, b)),
        }
    }

    fn add(&mut self, term: Term) -> Condition {
        *self.known.entry(term).or_insert_with(|| {
            self.terms.push(term);
            self.terms.len() - 1
        })
    }
}

/// Whether a result may depend on each step, through any number of a loop's rounds.
fn liveness(steps: &Steps) -> Vec<bool> {
    let nexts: HashMap<Slot, Slot> =
        steps.loops.iter().flat_map(|own| &own.carried).copied().collect();
    let (mut is_live, mut pending) = (vec![false; steps.list.len()], steps.outputs.clone());
    while let Some(slot) = pending.pop() {
        if core::mem::replace(&mut is_live[slot], true) {
            continue;
        }
        pending.extend(steps.operands(slot));
        match steps.list[slot] {
            Step::Carried(_) => pending.extend(nexts.get(&slot)),
            Step::Loop(number) => pending.push(steps.loops[number].again),
            _ => {}
        }
    }
    is_live
}

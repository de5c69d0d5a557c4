//! What every proof about a function's steps needs, whatever its region is.

use super::corners::Corners;
use crate::ir::{Condition, Guard, Obligation, Slot, Steps};
use core::cell::OnceCell;
use std::vec::Vec;

/// A condition keeps no more guards than this. Leaving one out only makes a proof harder.
const MOST_GUARDS: usize = 32;

/// A function's steps, and tables about them that are made when a proof first asks.
#[derive(Debug)]
pub struct Analysis {
    pub steps: Steps,
    /// The numbers of the obligations, in the order of their slots.
    by_slot: OnceCell<Vec<usize>>,
    /// The guards of each condition.
    guards: OnceCell<Vec<Vec<Guard>>>,
    corners: OnceCell<Vec<Option<Corners>>>,
}

impl Analysis {
    pub fn new(steps: Steps) -> Self {
        Self { steps, by_slot: OnceCell::new(), guards: OnceCell::new(), corners: OnceCell::new() }
    }

    /// The guards that hold wherever a condition does.
    pub fn guards(&self, condition: Condition) -> &[Guard] {
        &self.guards.get_or_init(|| self.steps.conditions.guards(MOST_GUARDS))[condition]
    }

    /// The numbers of a step's obligations.
    pub(super) fn obligations(&self, slot: Slot) -> &[usize] {
        let slot_of = |&number: &usize| self.steps.obligations[number].slot;
        let all = self.by_slot.get_or_init(|| {
            let mut all: Vec<usize> = (0..self.steps.obligations.len()).collect();
            all.sort_by_key(slot_of);
            all
        });
        let rest = &all[all.partition_point(|number| slot_of(number) < slot)..];
        &rest[..rest.partition_point(|number| slot_of(number) == slot)]
    }

    /// The corners of each step.
    pub(super) fn corners(&self) -> &[Option<Corners>] {
        let of = |slot: Slot| Corners::of(&self.steps, slot);
        self.corners.get_or_init(|| (0..self.steps.list.len()).map(of).collect())
    }

    /// An obligation's step and the masks that guard it.
    pub fn roots(&self, obligation: &Obligation) -> Vec<Slot> {
        let masks = self.guards(obligation.condition).iter().map(|guard| guard.0);
        masks.chain([obligation.slot]).collect()
    }

    /// The steps that an obligation's step and its guards are computed from, in order.
    pub fn cone(&self, obligation: &Obligation) -> Vec<Slot> {
        self.steps.cone(self.roots(obligation), |_| false)
    }
}

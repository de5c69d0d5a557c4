//! The conditions under which each step is evaluated.

use crate::ir::{Slot, Step, Steps};
use std::vec;
use std::vec::Vec;

/// The guard of a step that no result depends on.
pub(super) const NEVER: (Slot, bool) = (Slot::MAX, true);

/// A step keeps no more guards than this. Leaving one out only makes a proof harder.
const MOST: usize = 32;

/// For each step, masks and the value that each has on every path that evaluates the step.
pub fn guards(steps: &Steps) -> Vec<Vec<(Slot, bool)>> {
    if !steps.branches {
        return vec![Vec::new(); steps.list.len()];
    }
    let mut all: Vec<Option<Vec<(Slot, bool)>>> = vec![None; steps.list.len()];
    steps.outputs.iter().for_each(|&slot| all[slot] = Some(Vec::new()));
    for (slot, step) in steps.list.iter().enumerate().rev() {
        let (Step::Op(op, [mask, ..]), Some(own)) = (*step, all[slot].clone()) else { continue };
        for (number, &operand) in steps.operands(slot).iter().enumerate() {
            let condition = op.condition(number).map(|holds| (mask, holds));
            let path: Vec<(Slot, bool)> =
                condition.into_iter().chain(own.iter().copied()).take(MOST).collect();
            match &mut all[operand] {
                Some(shared) => shared.retain(|guard| path.contains(guard)),
                unset => *unset = Some(path),
            }
        }
    }
    all.into_iter().map(|guards| guards.unwrap_or(vec![NEVER])).collect()
}

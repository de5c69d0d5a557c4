//! The factors that a shader compiler may take out of a sum: `x * a - x * b` as `x * (a - b)`.

use super::grouping::LONGEST_CHAIN;
use crate::ir::{Op, Slot, Step};
use std::vec;
use std::vec::Vec;

/// A step that a term is multiplied or divided by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Factor {
    pub slot: Slot,
    pub divides: bool,
}

/// The factors that both sides of a sum or a difference have, each as often as both have it.
pub fn common_factors(steps: &[Step], step: Step) -> Vec<Factor> {
    let Step::Op(Op::Add | Op::Sub, [a, b, _]) = step else { return Vec::new() };
    let (mut common, mut others) = (factors(steps, a), factors(steps, b));
    common.retain(|&(factor, in_product)| {
        // In `x + y - x` neither `x` is in a product, and the terms are only reordered.
        let twin = others.iter().position(|other| other.0 == factor && (in_product || other.1));
        twin.map(|at| others.swap_remove(at)).is_some()
    });
    common.into_iter().map(|(factor, _)| factor).collect()
}

/// The factors of all of a value's terms, and whether each is in a product or a term by itself.
fn factors(steps: &[Step], value: Slot) -> Vec<(Factor, bool)> {
    let (mut found, mut open) = (Vec::new(), vec![(value, false)]);
    // A chain has about as many operations as it has terms or factors.
    for _ in 0..2 * LONGEST_CHAIN {
        let Some((slot, in_product)) = open.pop() else { break };
        match steps[slot] {
            Step::Op(Op::Neg, [a, ..]) => open.push((a, in_product)),
            Step::Op(Op::Mul | Op::Square, [a, b, _]) => open.extend([(a, true), (b, true)]),
            Step::Op(Op::Div, [a, b, _]) => {
                open.push((a, true));
                found.push((Factor { slot: b, divides: true }, true));
            }
            whole => {
                found.push((Factor { slot, divides: false }, in_product));
                match whole {
                    Step::Op(Op::Add | Op::Sub, [a, b, _]) => {
                        open.extend([(a, in_product), (b, in_product)]);
                    }
                    Step::Op(Op::Mix, operands) => open.extend(operands.map(|slot| (slot, true))),
                    _ => {}
                }
            }
        }
    }
    found
}

//! Which arguments a result depends on.

use crate::ir::{Op, Step, Steps};
use core::ops::Range;
use std::vec;
use std::vec::Vec;

/// For each column of a row of arguments, whether any of these `outputs` reads it.
///
/// `chosen` has columns whose values are known. What only the other arms of their choices read is
/// then not read.
pub fn reads(steps: &Steps, outputs: Range<usize>, chosen: &[(usize, f32)]) -> Vec<bool> {
    let mut known: Vec<Option<f64>> = Vec::new();
    for (step, &format) in steps.list.iter().zip(&steps.formats) {
        known.push(match *step {
            Step::Input(column) => {
                chosen.iter().find(|own| own.0 == column).map(|own| own.1.into())
            }
            Step::Op(Op::Texel, _) => None,
            Step::Op(op, operands) => match operands.map(|slot| known[slot]) {
                [Some(a), Some(b), Some(c)] => Some(op.value_as(format, [a, b, c])),
                [Some(mask), yes, no] if op == Op::Select => {
                    if mask == 1.0 {
                        yes
                    } else {
                        no
                    }
                }
                _ => None,
            },
            _ => step.number(),
        });
    }
    let mut is_read = vec![false; steps.list.len()];
    steps.outputs[outputs].iter().for_each(|&slot| is_read[slot] = true);
    for own in &steps.loops {
        own.carried
            .iter()
            .map(|&(_, next)| next)
            .chain([own.again])
            .for_each(|slot| is_read[slot] = true);
    }
    for (slot, step) in steps.list.iter().enumerate().rev() {
        match *step {
            _ if !is_read[slot] => {}
            Step::Op(Op::Select, [mask, yes, no]) if known[mask].is_some() => {
                is_read[mask] = true;
                is_read[if known[mask] == Some(1.0) { yes } else { no }] = true;
            }
            // One argument is the sample, wherever it is taken.
            Step::Op(Op::Sample, [argument, ..]) => is_read[argument] = true,
            _ => steps.operands(slot).iter().for_each(|&operand| is_read[operand] = true),
        }
    }
    is_read.truncate(steps.list.iter().take_while(|step| matches!(step, Step::Input(_))).count());
    is_read
}

//! Where the interpreter keeps each step's values, and which steps it computes only once.

use super::Table;
use crate::ir::module::Scalar;
use crate::ir::{Op, Step, Steps};
use std::vec::Vec;

#[derive(Clone, Copy)]
pub struct Place<'a> {
    /// The number of the tile that the step writes to.
    pub tile: usize,
    /// Whether its value is the same in every row.
    pub is_uniform: bool,
    /// An input's column, if whole tiles can be read where they are, and else empty.
    pub column: &'a [f32],
    /// Whether it is an operation on integers, or on a float's bits.
    pub is_on_bits: bool,
    /// The next step that is neither uniform nor such a column.
    pub next_changing: usize,
    /// The last step that reads it.
    last_use: usize,
}

/// The place of each step, and the number of tiles.
///
/// A tile is used again once its value is dead, so that a long program stays in the cache. A uniform step
/// keeps its own, and so does every step where there are loops. No step has the tile of one of its operands.
pub fn plan<'a>(steps: &Steps, table: &'a dyn Table) -> (Vec<Place<'a>>, usize) {
    let mut places: Vec<Place<'a>> = Vec::with_capacity(steps.list.len());
    for (slot, step) in steps.list.iter().enumerate() {
        let is_uniform = match *step {
            Step::Input(index) => table.is_same(index),
            Step::Carried(_) | Step::Loop(_) => false,
            _ => steps.operands(slot).iter().all(|&operand| places[operand].is_uniform),
        };
        steps.operands(slot).iter().for_each(|&operand| places[operand].last_use = slot);
        let (column, is_on_bits): (&[f32], bool) = match (*step, steps.formats[slot]) {
            (Step::Input(index), Scalar::F32) => (table.floats(index).unwrap_or_default(), false),
            (Step::Op(Op::Select | Op::Unset | Op::After | Op::Sample, _), _) => (&[], false),
            (Step::Op(op, [first, ..]), format) => (
                &[],
                format.is_integer() || steps.formats[first].is_integer() || op == Op::CopySign,
            ),
            _ => (&[], false),
        };
        places.push(Place {
            tile: slot,
            is_uniform,
            column,
            is_on_bits,
            next_changing: 0,
            last_use: slot,
        });
    }
    let mut next = places.len();
    for (slot, place) in places.iter_mut().enumerate().rev() {
        place.next_changing = next;
        next = if place.is_uniform || !place.column.is_empty() { next } else { slot };
    }
    if !steps.loops.is_empty() {
        return (places, steps.list.len());
    }
    steps.outputs.iter().for_each(|&slot| places[slot].last_use = usize::MAX);
    let (mut free, mut count): (Vec<usize>, usize) = (Vec::with_capacity(places.len()), 0);
    for slot in 0..places.len() {
        let reused = if places[slot].is_uniform { None } else { free.pop() };
        places[slot].tile = reused.unwrap_or(count);
        count += usize::from(reused.is_none());
        for &operand in steps.operands(slot) {
            let Place { tile, is_uniform, last_use, .. } = places[operand];
            if last_use == slot && !is_uniform && !free.contains(&tile) {
                free.push(tile);
            }
        }
    }
    (places, count)
}

//! The steps that a `rimlight: accept` excuses.

use crate::catalog::comment;
use crate::ir::{Place, Slot, Step, Steps};
use std::collections::HashMap;
use std::sync::Arc;
use std::vec::Vec;

/// Whether a line has `rimlight: accept`, or the line above has it and no code.
pub fn accepts(place: Option<&Place>) -> bool {
    let Some(Place { source, line, .. }) = place else { return false };
    let text = |number: u32| source.text.lines().nth((number as usize).checked_sub(1)?);
    let is_comment = |line: &&str| ["//", "/*"].iter().any(|it| line.trim_start().starts_with(it));
    let mut lines = text(*line).into_iter().chain(text(line.saturating_sub(1)).filter(is_comment));
    lines.any(comment::accepts)
}

/// For each of `steps`, whether every line that computes it is accepted. Equal steps share a slot
/// there, while `by_line` has the same program with one for each line.
pub fn accepted(steps: &Steps, by_line: &Steps) -> Vec<bool> {
    let mut lines = HashMap::new();
    let mut is_accepted = |place: Option<&Place>| -> bool {
        let line = place.map(|place| (Arc::as_ptr(&place.source), place.line));
        *lines.entry(line).or_insert_with(|| accepts(place))
    };
    let mut accepted: Vec<bool> =
        steps.origins.iter().map(|origin| is_accepted(origin.place.as_ref())).collect();
    let mut shared: Vec<Option<Slot>> = Vec::new();
    for ((&step, &format), origin) in
        by_line.list.iter().zip(&by_line.formats).zip(&by_line.origins)
    {
        let slot = match step {
            Step::Op(op, operands) => match operands.map(|operand| shared[operand]) {
                [Some(a), Some(b), Some(c)] => {
                    steps.find(Step::primitive(op, &[a, b, c][..op.arity()]), format)
                }
                _ => None,
            },
            _ => steps.find(step, format),
        };
        if let Some(slot) = slot {
            accepted[slot] = accepted[slot] && is_accepted(origin.place.as_ref());
        }
        shared.push(slot);
    }
    accepted
}

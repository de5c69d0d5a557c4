//! Comments in a shader that speak to the audit: `rimlight: x=0:1` and `rimlight: accept`.

use crate::program::{Place, Slot, Step, Steps};
use std::collections::HashMap;
use std::sync::Arc;
use std::vec::Vec;

const MARK: &str = "rimlight:";

/// Where each `rimlight:` is on a line, and what follows it up to the end of a `/* */` comment.
fn after_marks(line: &str) -> impl Iterator<Item = (usize, &str)> {
    line.match_indices(MARK).map(move |(at, _)| {
        let rest = &line[at + MARK.len()..];
        (at, rest.split_once("*/").map_or(rest, |(inside, _)| inside).trim())
    })
}

/// Whether the first word is `accept`, and not a parameter's name such as `acceptance=`.
fn is_accept(text: &str) -> bool {
    let goes_on = |c: char| c.is_alphanumeric() || c == '_' || c == '=';
    text.strip_prefix("accept").is_some_and(|rest| !rest.starts_with(goes_on))
}

/// The words of a function's comment that should each be `name=domain`.
///
/// Prose may mention `rimlight::rim` or "a rimlight: bright", so within a line the mark counts only
/// before such a pair.
pub fn domains(comment: &str) -> impl Iterator<Item = &str> {
    let states_domains = |&(at, text): &(usize, &str)| {
        let has_pair = text.split_whitespace().next().is_some_and(|word| word.contains('='));
        (at == 0 || has_pair) && !text.starts_with(':') && !is_accept(text)
    };
    let stated =
        comment.lines().filter_map(move |line| after_marks(line.trim()).find(states_domains));
    stated.flat_map(|(_, text)| text.split_whitespace())
}

/// Whether a line has `rimlight: accept`, or the line above has it and no code.
pub fn accepts(place: Option<&Place>) -> bool {
    let Some(Place { source, line }) = place else { return false };
    let text = |number: u32| source.text.lines().nth((number as usize).checked_sub(1)?);
    let is_comment = |line: &&str| ["//", "/*"].iter().any(|it| line.trim_start().starts_with(it));
    let lines = text(*line).into_iter().chain(text(line.saturating_sub(1)).filter(is_comment));
    lines.flat_map(after_marks).any(|(_, text)| is_accept(text))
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
    for (&step, origin) in by_line.list.iter().zip(&by_line.origins) {
        let slot = match step {
            Step::Op(op, operands) => match operands.map(|operand| shared[operand]) {
                [Some(a), Some(b), Some(c)] => {
                    steps.find(Step::primitive(op, &[a, b, c][..op.arity()]))
                }
                _ => None,
            },
            _ => steps.find(step),
        };
        if let Some(slot) = slot {
            accepted[slot] = accepted[slot] && is_accepted(origin.place.as_ref());
        }
        shared.push(slot);
    }
    accepted
}

//! Comments in a shader that speak to the audit. Each starts with `rimlight:`.

use crate::program::Place;

/// What follows `rimlight:` on a line.
fn directive(line: &str) -> Option<&str> {
    line.split_once("rimlight:").map(|(_, rest)| rest.trim().trim_end_matches("*/"))
}

/// The `name=domain` pairs in a function's comment.
pub fn domains(comment: &str) -> impl Iterator<Item = (&str, &str)> {
    let stating = comment.lines().filter_map(directive).filter(|text| !text.starts_with("accept"));
    stating.flat_map(str::split_whitespace).map(|word| word.split_once('=').unwrap_or((word, "")))
}

/// Whether a line has `rimlight: accept`, or the line above has it and no code.
pub fn accepts(place: Option<&Place>) -> bool {
    let Some(Place { source, line }) = place else { return false };
    let says_so = |line: &&str| directive(line).is_some_and(|text| text.starts_with("accept"));
    let text = |number: u32| source.text.lines().nth((number as usize).checked_sub(1)?);
    let above = text(line.saturating_sub(1)).filter(|line| line.trim_start().starts_with('/'));
    text(*line).iter().chain(&above).any(says_so)
}

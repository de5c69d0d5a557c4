//! Comments in a shader that speak to rimlight: `rimlight: x=0:1` and `rimlight: accept`.

use super::{Domain, Error};
use std::format;
use std::vec::Vec;

/// What such a comment starts with.
pub const MARK: &str = "rimlight:";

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

/// Whether a line has `rimlight: accept`.
pub fn accepts(line: &str) -> bool {
    after_marks(line).any(|(_, text)| is_accept(text))
}

/// The words of a comment that should each be `name=domain`.
///
/// Prose may mention `rimlight::rim` or "a rimlight: bright", so within a line the mark counts only
/// before such a pair.
pub fn pairs(comment: &str) -> impl Iterator<Item = &str> {
    let states_domains = |&(at, text): &(usize, &str)| {
        let has_pair = text.split_whitespace().next().is_some_and(|word| word.contains('='));
        (at == 0 || has_pair) && !text.starts_with(':') && !is_accept(text)
    };
    let stated =
        comment.lines().filter_map(move |line| after_marks(line.trim()).find(states_domains));
    stated.flat_map(|(_, text)| text.split_whitespace())
}

/// Whether a comment is meant to state domains, or is a slip for `accept`. Prose that only starts with
/// the word is neither.
pub fn states_domains(comment: &str) -> bool {
    let is_domain = |word: &str| word.contains(':') && word.parse::<Domain>().is_ok();
    match pairs(comment).collect::<Vec<&str>>()[..] {
        [first, ..] if first.contains('=') || is_domain(first) => true,
        [_, "=", domain, ..] => is_domain(domain) || domain == "unit",
        [only] => strsim::damerau_levenshtein(&only.to_lowercase(), "accept") <= 1,
        _ => false,
    }
}

/// Whether a comment has a line that starts with `rimlight: accept`.
#[cfg(feature = "read")]
pub fn is_acceptance(comment: &str) -> bool {
    comment.lines().any(|line| line.starts_with(MARK) && accepts(line))
}

/// The name and the domain in one of a comment's [`pairs`].
pub fn domain(pair: &str) -> Result<(&str, Domain), Error> {
    let (name, domain) = pair.split_once('=').ok_or_else(|| {
        Error::new(format!(
            "a comment has `{pair}` after `rimlight:`; write NAME=DOMAIN or `accept` there"
        ))
    })?;
    Ok((name, domain.parse()?))
}

/// The domains that a comment states, by name.
pub fn domains(comment: &str) -> Result<Vec<(&str, Domain)>, Error> {
    pairs(comment).map(domain).collect()
}

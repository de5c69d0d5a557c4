//! The combinations of a pass's keywords that are worth reading.

use super::stages::STAGE_MACROS;
use super::syntax::Name;
use super::unit::Unit;
use crate::ir::Language;
use std::vec::Vec;

/// Whether a keyword is Unity's `_`, which stands for none of its set.
pub fn is_none(keyword: &str) -> bool {
    keyword.chars().all(|letter| letter == '_')
}

/// The name and the value of the macro that a keyword defines. It may be written as `QUALITY=2`.
pub fn macro_of(keyword: &str) -> (&str, &str) {
    keyword.split_once('=').unwrap_or((keyword, ""))
}

/// For each set, the keywords that are off when nothing is chosen.
pub fn choices(unit: &Unit) -> Vec<Vec<Name>> {
    let off = |set: &Vec<Name>| -> Vec<Name> {
        let named = set.iter().filter(|own| !is_none(own)).cloned();
        named.skip(usize::from(!set.iter().any(|own| is_none(own)))).collect()
    };
    let mut all: Vec<Vec<Name>> = Vec::new();
    for set in unit.keyword_sets.iter().map(off) {
        if !set.is_empty() && !all.contains(&set) {
            all.push(set);
        }
    }
    all
}

/// Combinations in which each of the [`choices`] is on at least once.
pub fn covering(choices: &[Vec<Name>]) -> Vec<Vec<Name>> {
    let rounds = 0..choices.iter().map(Vec::len).max().unwrap_or(0);
    rounds.map(|round| choices.iter().map(|set| set[round % set.len()].clone()).collect()).collect()
}

/// The macros that switch on each stage, if a GLSL file holds both and neither is defined.
pub fn stage_macros(unit: &Unit) -> Option<[&'static str; 2]> {
    let is_unmet = |name: &&str| unit.macros.unmet.iter().any(|own| &*own.1 == *name);
    STAGE_MACROS
        .into_iter()
        .find(|both| unit.language == Language::Glsl && both.iter().all(is_unmet))
}

//! The names that the parts of a function's parameters have in a row.

use crate::ir::module::Leaf;
use std::collections::{HashMap, HashSet};
use std::format;
use std::string::String;
use std::vec::Vec;

/// A name for each leaf, all different. It is the shortest end of the leaf's path that is free.
///
/// The first parameter or field of a name keeps that. Fields of nested structs that share a name all get
/// what holds them in front, and so does anything in an array.
pub(super) fn flat_names(leaves: &[Leaf]) -> Vec<String> {
    let ends = |leaf: &Leaf| -> Vec<String> {
        let shortest = leaf.numbered.unwrap_or(leaf.path.len() - 1);
        (0..=shortest).rev().map(|start| leaf.path[start..].join("_")).collect()
    };
    let is_nested = |leaf: &Leaf| leaf.path.len() > 2 || leaf.numbered.is_some();
    let mut claims: HashMap<String, usize> = HashMap::new();
    for end in leaves.iter().filter(|leaf| is_nested(leaf)).flat_map(ends) {
        *claims.entry(end).or_default() += 1;
    }
    let mut taken: HashSet<String> = HashSet::new();
    let name = |leaf: &Leaf| -> String {
        let (ends, whole) = (ends(leaf), leaf.path.join("_"));
        let unshared =
            ends.into_iter().filter(|end| !is_nested(leaf) || claims[end] == 1 || *end == whole);
        let numbered = (2..).map(|number| format!("{whole}_{number}"));
        // A tuple's field has only a number.
        let mut all = unshared.chain(numbered).filter(|name| !name.starts_with(char::is_numeric));
        all.find(|name| taken.insert(name.clone())).expect("the numbers do not end")
    };
    leaves.iter().map(name).collect()
}

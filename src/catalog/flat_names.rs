//! The names that the parts of a function's parameters have in a row.

use crate::ir::module::Leaf;
use std::collections::{HashMap, HashSet};
use std::format;
use std::string::String;
use std::vec::Vec;

/// A name for each leaf of each variable, all different. Each is the shortest suffix of the leaf's path that
/// is free, such as `color` or else `sun_color`.
///
/// The first parameter or field of a name keeps that. Fields of nested structs that share a name all get
/// what holds them in front, and so does anything in an array.
pub(super) fn flat_names(leaves: &[(&str, Leaf)]) -> Vec<String> {
    let ends = |(variable, leaf): &(&str, Leaf)| -> Vec<String> {
        let words = leaf.words(variable);
        let shortest = leaf.first_numbered().unwrap_or(words.len() - 1);
        (0..=shortest).rev().map(|start| words[start..].join("_")).collect()
    };
    let is_nested = |leaf: &Leaf| leaf.accesses.len() > 1 || leaf.first_numbered().is_some();
    let mut claims: HashMap<String, usize> = HashMap::new();
    for end in leaves.iter().filter(|(_, leaf)| is_nested(leaf)).flat_map(ends) {
        *claims.entry(end).or_default() += 1;
    }
    let mut taken: HashSet<String> = HashSet::new();
    let name = |own @ (variable, leaf): &(&str, Leaf)| -> String {
        let whole = leaf.path(variable);
        let is_unshared = |end: &String| !is_nested(leaf) || claims[end] == 1 || *end == whole;
        let numbered = (2..).map(|number| format!("{whole}_{number}"));
        let all = ends(own).into_iter().filter(is_unshared).chain(numbered);
        // A tuple's field has only a number.
        let mut all = all.filter(|name| !name.starts_with(char::is_numeric));
        all.find(|name| taken.insert(name.clone())).expect("the numbers do not end")
    };
    leaves.iter().map(name).collect()
}

//! How the original was laid out and spelled, where a module does not say. No value depends on it.

use crate::ir::{Place, SourceFile};
use core::ops::Range;
use std::collections::HashMap;
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;

/// A longer line was not written by hand, and is not searched.
const LONGEST_LINE: usize = 400;

/// Where the lines of each file are.
#[derive(Default)]
pub struct Originals(HashMap<*const SourceFile, Vec<Range<usize>>>);

impl Originals {
    /// The line of a place, and then those above it.
    fn upwards<'a>(&'a mut self, place: &'a Place) -> impl Iterator<Item = &'a str> {
        let text = &place.source.text;
        let lines = self.0.entry(Arc::as_ptr(&place.source)).or_insert_with(|| {
            let mut end = 0;
            let range = |line: &str| {
                end += line.len();
                end - line.len()..end
            };
            text.split_inclusive('\n').map(range).collect()
        });
        let above = lines.get(..place.line as usize).unwrap_or_default();
        above.iter().rev().map(|range| &text[range.clone()])
    }

    /// Whether an empty line stands above a statement and its comment.
    pub fn starts_paragraph(&mut self, place: &Place) -> bool {
        let mut above = self.upwards(place).skip(1).map(str::trim_start);
        above.find(|line| !line.starts_with("//")).is_some_and(str::is_empty)
    }

    /// The letters for some components: those of a colour, if the original's line has only those.
    pub fn letters(&mut self, place: &Place, components: &[usize]) -> String {
        let spell = |all: [char; 4]| components.iter().map(|&at| all[at]).collect::<String>();
        let (plain, color) = (spell(['x', 'y', 'z', 'w']), spell(['r', 'g', 'b', 'a']));
        let line = self.upwards(place).next().filter(|line| line.len() <= LONGEST_LINE);
        let members = line.unwrap_or_default().split('.').skip(1);
        let mut members =
            members.filter_map(|own| own.split(|c: char| !c.is_alphanumeric()).next());
        let is_color = members.clone().any(|own| own == color) && members.all(|own| own != plain);
        if is_color { color } else { plain }
    }
}

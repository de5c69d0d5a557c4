//! Prints the [`Module`] of a function from a shader file, in any of the languages.
//!
//! A [`Plan`] says what each function reads and writes. A [`Writer`] then turns one function into
//! [`Line`](lines::Line)s, and adds the structs and helpers that it meets to the [`Text`]. Where the
//! target has no expression for something, the writer puts statements before the one it is in.

mod access;
mod assignment;
mod builtin;
mod call;
mod conditional;
mod constant;
mod domains;
mod expression;
mod fold;
mod function;
mod harness;
mod helpers;
mod lines;
mod loops;
mod names;
mod operator;
mod original;
mod overflow;
mod plan;
mod statement;
mod switch;
mod texture;
mod types;
mod value;
mod wrapping;

use super::Language;
use super::spelling::Spelling;
use crate::ir::module::{Module, Routine, Structure};
use crate::ir::{Error, Place};
use crate::languages::stack::on_large_stack;
use function::Writer;
use names::Names;
use original::Originals;
use plan::Plan;
use std::collections::{BTreeSet, HashMap};
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

pub(super) use harness::call;

/// The printed functions, and what they need.
#[derive(Default)]
pub(super) struct Text {
    /// What must stand at the top of the file.
    pub directives: BTreeSet<&'static str>,
    /// The structs, constants and functions, each after those that it needs.
    pub items: Vec<String>,
    /// For each name, the number of its item and where that comes from.
    declared: HashMap<String, (usize, String)>,
    structs: HashMap<*const Structure, String>,
    originals: Originals,
    /// The first thing that could not be printed. The writers go on after it, to no effect.
    refusal: Option<Error>,
}

/// The functions of these modules, for a file that already has the names in `taken`.
pub(super) fn print(
    spelling: &Spelling,
    modules: &[&Module],
    taken: &[String],
) -> Result<Text, Error> {
    let (directives, items) = on_large_stack(|| {
        let plans: Vec<Plan> = modules.iter().map(|module| Plan::new(module)).collect();
        let (names, mut text) = (Names::new(spelling, &plans), Text::default());
        for plan in &plans {
            Writer::new(&mut text, &names, plan, plan.root()).constants();
            (0..=plan.root()).for_each(|number| function::print(&mut text, &names, plan, number));
        }
        if let Some(name) = taken.iter().find(|name| text.declared.contains_key(*name)) {
            let place = &text.declared[name].1;
            let why = format!("`{name}`, at {place}, has the name of a formula's part: rename it");
            text.refusal.get_or_insert(Error::new(why));
        }
        text.refusal.map_or(Ok((text.directives, text.items)), Err)
    })?;
    Ok(Text { directives, items, ..Text::default() })
}

impl Text {
    /// Adds an item unless it is there. `kinds` says what it is, for the refusal of another one.
    fn declare(&mut self, kinds: &str, name: &str, place: &Place, item: String) {
        match self.declared.get(name) {
            Some((number, _)) if self.items[*number] == item => {}
            Some((_, earlier)) => {
                self.refusal.get_or_insert(Error::new(format!(
                    "two different {kinds} are named `{name}`, at {earlier} and at {place}: \
                     rename one"
                )));
            }
            None => {
                self.declared.insert(name.into(), (self.items.len(), place.to_string()));
                self.items.push(item);
            }
        }
    }
}

/// A language's name in a sentence.
fn title(language: Language) -> &'static str {
    match language {
        Language::Wgsl => "WGSL",
        Language::Glsl => "GLSL",
        Language::Hlsl => "HLSL",
        Language::Godot => "Godot",
        Language::Metal => "Metal",
    }
}

/// Whether two functions of different modules are one declaration.
fn is_same(a: &Routine, b: &Routine) -> bool {
    a.name == b.name && a.place.line == b.place.line && a.place.source.path == b.place.source.path
}

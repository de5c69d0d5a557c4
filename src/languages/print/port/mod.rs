//! Prints the [`Module`] of a formula, or of a function from a shader file, in any of the languages.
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
mod function;
mod harness;
mod helpers;
mod lines;
mod loops;
mod names;
mod operator;
mod original;
mod overflow;
mod precision;
mod shader_graph;
mod statement;
mod std140;
mod switch;
mod texture;
mod types;
mod value;
mod wrapping;

use super::Language;
use super::plan::Plan;
use super::spelling::Spelling;
use crate::ir::module::{Module, Routine, Structure};
use crate::ir::{Error, Place};
use crate::languages::stack::on_large_stack;
use function::Writer;
use names::Names;
use original::Originals;
use std::collections::{BTreeSet, HashMap};
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

pub(super) use harness::call;
#[cfg(feature = "gpu")]
pub(super) use harness::call_as;

/// The printed functions, and what they need.
#[derive(Default)]
struct Text {
    /// What must stand at the top of the file.
    directives: BTreeSet<&'static str>,
    /// The structs, constants and functions, each after those that it needs.
    items: Vec<String>,
    /// For each name, the number of its item and where that comes from.
    declared: HashMap<String, (usize, String)>,
    structs: HashMap<*const Structure, String>,
    originals: Originals,
    /// The first thing that could not be printed. The writers go on after it, to no effect.
    refusal: Option<Error>,
}

/// The directives, and then the functions of these modules with what they need. A module may have a
/// heading to stand before it.
pub(super) fn print(
    spelling: &Spelling,
    modules: &[(Option<String>, &Module)],
) -> Result<Vec<String>, Error> {
    modules.iter().try_for_each(|(_, module)| module.check_portable())?;
    on_large_stack(|| {
        let plans: Vec<Plan> = modules.iter().map(|(_, module)| Plan::new(module)).collect();
        let (names, mut text) = (Names::new(spelling, &plans), Text::default());
        for (plan, (heading, _)) in plans.iter().zip(modules) {
            text.items.extend(heading.clone());
            Writer::new(&mut text, &names, plan, plan.root()).constants();
            (0..=plan.root()).for_each(|number| function::print(&mut text, &names, plan, number));
        }
        let directives = text.directives.into_iter().map(String::from);
        text.refusal.map_or(Ok(directives.chain(text.items).collect()), Err)
    })
}

/// What `write` makes with the writer of a module's last function, unless that refuses something.
pub(super) fn with_writer<T>(
    spelling: &Spelling,
    module: &Module,
    write: impl FnOnce(&mut Writer<'_>) -> T,
) -> Result<T, Error> {
    module.check_portable()?;
    let plans = [Plan::new(module)];
    let (names, mut text) = (Names::new(spelling, &plans), Text::default());
    let written = write(&mut Writer::new(&mut text, &names, &plans[0], plans[0].root()));
    text.refusal.map_or(Ok(written), Err)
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

//! Prints functions as Rust: the source of a `shader!` for each.
//!
//! Rust has no branches there. Both arms of an `if` are computed, and each assignment keeps its old value
//! where the code would not have been reached. A function gives back what it writes, and takes what it
//! reads from outside.

mod assignment;
mod builtin;
mod call;
mod expression;
mod flow;
mod function;
mod generic;
mod items;
mod lines;
mod lookup;
mod loops;
mod operator;
mod value;

use super::expression::filled;
use super::port::is_same;
use super::port::plan::Plan;
use super::reserved;
use crate::catalog::{Error, Function};
use crate::ir::module::{Routine, Start};
use crate::languages::stack::on_large_stack;
use function::Writer;
use items::Items;
use std::format;
use std::string::String;
use std::vec::Vec;

/// The functions, after the structs, constants and functions that they need, as a Rust module that
/// defines each with [`shader!`](crate::shader).
///
/// Integers, arrays, matrices, structs and loops stay as they are. A function's last parameters are the
/// uniforms that it reads, then its derivatives, and then a [`Lookup`](crate::math::Lookup) for each
/// texture and buffer.
///
/// The values are the same wherever the original is defined. Rust evaluates both arms of a choice,
/// so a root that only its `if` guards needs a `max` before a [`Check`](crate::check::Check) passes.
///
/// ```
/// let text = rimlight::shaders::rust([rimlight::catalog::find("lambert")?])?;
/// assert!(text.contains("pub fn lambert<V: Vector>(normal: V, light: V) -> V::Scalar {"));
/// # Ok::<(), rimlight::catalog::Error>(())
/// ```
///
/// # Errors
///
/// If two different functions, structs, constants or fields of a struct would be printed with one
/// name, a constant is not finite, or a function has something that `shader!` lacks, such as a packing
/// function or a choice between textures.
pub fn rust<'a>(functions: impl IntoIterator<Item = &'a Function>) -> Result<String, Error> {
    let modules: Vec<_> = functions.into_iter().map(Function::module).collect();
    modules.iter().try_for_each(|module| module.check_portable())?;
    on_large_stack(|| {
        let plans: Vec<Plan> = modules.iter().map(|module| Plan::new(module)).collect();
        let mut items = Items::new(&plans);
        for plan in &plans {
            let mut signatures = Vec::new();
            for number in 0..=plan.root() {
                let name = function_name(&plans, plan, number);
                let signature = Writer::new(&mut items, plan, &signatures, number).print(name);
                signatures.push(signature);
            }
            if signatures[plan.root()].outputs.is_empty() {
                let Routine { name, place, .. } = plan.module.root();
                return Err(place.error(format!("`{name}` has no result for Rust to return")));
            }
        }
        items.file()
    })
}

/// A function's name. One that is asked for and is also called may need two forms, since only the first
/// gives the globals their values and a discarded fragment its zeros.
fn function_name(plans: &[Plan<'_>], plan: &Plan<'_>, number: usize) -> String {
    let (routine, usage) = (&plan.module.functions[number], &plan.usages[number]);
    let mut globals = usage.globals.iter().map(|&own| &plan.module.globals[own]);
    let differs = usage.discards
        || globals
            .any(|own| !matches!(own.start, Start::Input) || own.is_written && !own.is_result);
    let is_asked_for = plans.iter().any(|other| is_same(other.module.root(), routine));
    name(&format!(
        "{}{}",
        routine.name,
        if number != plan.root() && differs && is_asked_for { "_inner" } else { "" }
    ))
}

/// A name as Rust takes it beside `math::*`. A reserved word gets an underscore.
fn name(original: &str) -> String {
    if reserved::is_rust(original) || original == "_" {
        format!("{original}_")
    } else {
        original.into()
    }
}

fn has_capitals(name: &str) -> bool {
    name.contains(char::is_uppercase) || name.contains("__")
}

/// An attribute that allows the lints that apply.
fn allow(lints: &[(&str, bool)]) -> String {
    let applying: Vec<&str> = lints.iter().filter(|lint| lint.1).map(|lint| lint.0).collect();
    if applying.is_empty() {
        String::new()
    } else {
        format!("    #[allow({})]\n", applying.join(", "))
    }
}

fn doc(text: &str, depth: usize) -> String {
    filled(text, depth, "///")
}

//! Prints functions as Rust: the source of a `shader!` for each.
//!
//! Rust has no branches there. Both arms of an `if` are computed, and each assignment keeps its old value
//! where the code would not have been reached. A function gives back what it writes, and takes what it
//! reads from outside.

mod assignment;
mod bits;
mod builtin;
mod call;
mod expression;
mod flow;
mod function;
mod generic;
mod items;
mod lines;
mod lints;
mod lookup;
mod loops;
mod names;
mod operator;
mod rounds;
mod signature;
mod value;

use super::expression::filled;
use super::plan::Plan;
use crate::catalog::{Error, Function};
use crate::ir::module::Routine;
use crate::languages::stack::on_large_stack;
use function::Writer;
use items::Items;
use names::name;
use std::format;
use std::string::String;
use std::vec::Vec;

/// The functions, after the structs, constants and functions that they need, as a Rust module that
/// defines each with [`shader!`](crate::shader).
///
/// Integers, arrays, matrices, structs and loops stay as they are. A function's last parameters are the
/// uniforms that it reads, then its derivatives, and then a [`Lookup`](crate::math::Lookup) for each
/// texture and buffer. A function that was not asked for also takes `is_reached` if it has or calls a loop
/// whose text shows no most rounds. Where that is 0, the loop is skipped.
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
/// name, a constant is not finite, or a function has something that `shader!` lacks, such as a choice
/// between textures, or a derivative that changes in a loop.
pub fn rust<'a>(functions: impl IntoIterator<Item = &'a Function>) -> Result<String, Error> {
    let modules: Vec<_> = functions.into_iter().map(Function::module).collect();
    modules.iter().try_for_each(|module| module.check_portable())?;
    on_large_stack(|| {
        let plans: Vec<Plan> = modules.iter().map(|module| Plan::new(module)).collect();
        let names = names::function_names(&plans);
        let mut items = Items::new(&plans, &names);
        for (plan, names) in plans.iter().zip(names) {
            let (mut signatures, is_unbounded) = (Vec::new(), rounds::unbounded_functions(plan));
            for (number, name) in names.into_iter().enumerate() {
                let writer = Writer::new(&mut items, plan, &signatures, &is_unbounded, number);
                signatures.push(writer.print(name));
            }
            if signatures[plan.root()].outputs.is_empty() {
                let Routine { name, place, .. } = plan.module.root();
                return Err(place.error(format!("`{name}` has no result for Rust to return")));
            }
        }
        items.file()
    })
}

fn doc(text: &str, depth: usize) -> String {
    filled(text, depth, "///")
}

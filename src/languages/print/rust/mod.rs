//! Prints functions as Rust: the source of a `shader!` for each.

mod body;
mod generic;

use super::body::check_constants;
use super::expression::{Expression, filled};
use super::printer::{check_fields, check_name, is_new, new_constants};
use super::reserved;
use crate::catalog::{Error, Function};
use crate::ir::{Form, Op, Precision, Program};
use crate::math::internal::{Struct, Type};
use generic::Generic;
use std::format;
use std::string::String;
use std::vec::Vec;

/// The functions, after the structs and functions that they need, as a Rust module that defines
/// each with [`shader!`](crate::shader).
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
/// name, a constant is not finite, or a function rounds to a half, computes with integers, looks up a
/// texture, or has a loop whose rounds are counted at run time.
pub fn rust<'a>(functions: impl IntoIterator<Item = &'a Function>) -> Result<String, Error> {
    let lacking = |why: Error| Error::new(format!("{why}, which `shader!` cannot express"));
    let plain = functions.into_iter().map(|own| own.program().plain().map_err(lacking));
    let plain = plain.collect::<Result<Vec<_>, Error>>()?;
    let mut programs: Vec<&Program> = Vec::new();
    plain.iter().for_each(|own| own.add_with_callees(&mut programs));
    let names: Vec<String> = programs.iter().map(|own| name(&own.name)).collect();
    let (mut items, mut structs, mut constants) = (Vec::new(), Vec::new(), Vec::new());
    let mut globals = names.clone();
    for (number, program) in programs.iter().enumerate() {
        check_name(&programs, &names, number)?;
        check_constants(program, Precision::Single)?;
        if program.nodes.iter().any(|node| node.form == Form::Op(Op::QuantizeToHalf)) {
            let why = format!("`{}` rounds to a half, which `shader!` cannot", program.name);
            return Err(Error::new(why));
        }
        for constant in new_constants(program, &mut constants)? {
            let start = format!("const {}: Constant = ", constant.name);
            items.push(doc(constant.doc, 1) + &literal(constant.get()).statement(1, &start, ";"));
            globals.push(constant.name.into());
        }
        for ty in program.types() {
            declare(ty, &mut structs, &mut items)?;
        }
        items.push(body::function(program, &globals));
    }
    // Each item gets its own `shader!`, since one with many items would pass the recursion limit.
    // With braces around it, rustfmt leaves the text as it is.
    let items: String = items.iter().map(|item| format!("\nshader! {{\n{item}}}\n")).collect();
    Ok(format!("use rimlight::math::*;\n{items}"))
}

/// Adds a struct's declaration, after those of the structs in it.
fn declare(
    ty: Type,
    known: &mut Vec<&'static Struct>,
    items: &mut Vec<String>,
) -> Result<(), Error> {
    let Type::Struct(layout) = ty else { return Ok(()) };
    layout.fields.iter().try_for_each(|field| declare(field.ty, known, items))?;
    if layout.name.is_empty() || !is_new(layout, known)? {
        return Ok(());
    }
    check_fields(layout, name)?;
    let (generic, own) = (Generic::of_type(ty), name(layout.name));
    let names: Vec<String> = layout.fields.iter().map(|field| name(field.name)).collect();
    let is_camel = own.starts_with(char::is_uppercase) && !own.contains('_');
    let lints = [("non_camel_case_types", !is_camel), ("non_snake_case", has_capitals(&names))];
    let mut text = doc(layout.doc, 1) + &allow(&lints);
    text += &format!("    pub struct {own}<{}> {{\n", generic.declaration());
    for (field, own) in layout.fields.iter().zip(names) {
        text += &format!("{}        pub {own}: {},\n", doc(field.doc, 2), generic.ty(field.ty));
    }
    items.push(text + "    }\n");
    Ok(())
}

/// A name as Rust takes it beside `math::*`. A reserved word gets an underscore.
fn name(original: &str) -> String {
    let name = original.trim_start_matches("r#");
    if reserved::is_rust(name) || name == "_" { format!("{name}_") } else { name.into() }
}

fn has_capitals(names: &[String]) -> bool {
    names.iter().any(|name| name.contains(char::is_uppercase) || name.contains("__"))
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

fn literal(value: f32) -> Expression {
    let digits = Expression::atom(format!("{:?}", value.abs()));
    if value < 0.0 { Expression::prefix("-", digits) } else { digits }
}

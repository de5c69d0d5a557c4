//! The names of the file's functions and constants.

use super::rounds::unbounded_functions;
use crate::ir::module::{Routine, Start};
use crate::languages::print::plan::Plan;
use crate::languages::print::reserved;
use crate::languages::print::spelling::free;
use std::collections::{HashMap, HashSet};
use std::format;
use std::string::String;
use std::vec::Vec;

/// A name as Rust takes it beside `math::*`. A reserved word gets an underscore.
pub fn name(original: &str) -> String {
    if reserved::is_rust(original) || original == "_" {
        format!("{original}_")
    } else {
        original.into()
    }
}

/// A function's declaration, which is the same in every module: its file, and what tells it from the
/// others there. Its name is not, since each module numbers the overloads that it has.
type Declaration<'a> = (&'a str, String);

fn declaration<'a>(plan: &Plan<'_>, routine: &'a Routine) -> Declaration<'a> {
    let (place, parameters) = (&routine.place, &routine.locals[..routine.parameters.len()]);
    let stem = match routine.name.rsplit_once('_') {
        Some((stem, number)) if !plan.module.is_formula && number.parse::<u32>().is_ok() => stem,
        _ => &routine.name,
    };
    let types: Vec<_> = parameters.iter().map(|own| (own.ty.scalar(), own.ty.size())).collect();
    (&place.source.path, format!("{stem} {}:{} {types:?}", place.line, place.column))
}

/// Whether a function differs when it is called from when it is asked for. Only the one that is
/// asked for gives the globals their first values, and zeros for a discarded fragment. Only the one that
/// is called takes `is_reached`.
fn has_two_forms(plan: &Plan<'_>, number: usize) -> bool {
    let usage = &plan.usages[number];
    let mut globals = usage.globals.iter().map(|&own| &plan.module.globals[own]);
    usage.discards
        || (usage.loops && unbounded_functions(plan)[number])
        || globals.any(|own| !matches!(own.start, Start::Input) || own.is_written && !own.is_result)
}

/// For each plan, the name of each of its functions. A file's overloads are numbered.
pub fn function_names(plans: &[Plan<'_>]) -> Vec<Vec<String>> {
    let roots = plans.iter().map(|plan| (plan, plan.module.root()));
    let all =
        plans.iter().flat_map(|plan| plan.module.functions.iter().map(move |own| (plan, own)));
    let (mut names, mut taken) = (HashMap::new(), HashSet::new());
    // Those that are asked for have the first choice.
    for (plan, routine) in roots.clone().chain(all) {
        names.entry(declaration(plan, routine)).or_insert_with_key(|&(file, _)| {
            let is_taken =
                |own: &String| !plan.module.is_formula && taken.contains(&(file, own.clone()));
            let own = free(&name(&routine.name), is_taken);
            taken.insert((file, own.clone()));
            own
        });
    }
    let asked_for: HashSet<_> = roots.map(|(plan, root)| declaration(plan, root)).collect();
    let of = |plan: &Plan<'_>, number: usize| {
        let own = declaration(plan, &plan.module.functions[number]);
        match number != plan.root() && asked_for.contains(&own) && has_two_forms(plan, number) {
            true => format!("{}_inner", names[&own].trim_end_matches('_')),
            false => names[&own].clone(),
        }
    };
    plans.iter().map(|plan| (0..=plan.root()).map(|number| of(plan, number)).collect()).collect()
}

/// The name in Rust for that of each constant. One in small letters is put in capitals, since `shader!`
/// cannot have a variable of a constant's name, and has some of its own.
pub fn constant_names(plans: &[Plan<'_>], functions: &HashSet<String>) -> HashMap<String, String> {
    let globals = plans.iter().flat_map(|plan| plan.module.globals.iter().zip(&plan.constants));
    let mut originals: Vec<&str> =
        globals.filter(|own| own.1.is_some()).map(|own| &*own.0.name).collect();
    let is_small = |own: &str| !own.contains(char::is_uppercase);
    originals.sort_by_key(|own| is_small(own));
    let mut names: HashMap<String, String> = HashMap::new();
    for original in originals {
        if !names.contains_key(original) {
            let wanted = if is_small(original) { original.to_uppercase() } else { original.into() };
            let own = free(&name(&wanted), |own| {
                functions.contains(own) || names.values().any(|other| other == own)
            });
            names.insert(original.into(), own);
        }
    }
    names
}

//! What things are called in a port. A name stays as it is wherever the target allows it.

use super::is_same;
use crate::ir::module::{Name, Passing, Routine, Ty};
use crate::ir::{Language, Precision};
use crate::languages::print::plan::Plan;
use crate::languages::print::reserved;
use crate::languages::print::spelling::{Spelling, free, portable};
use crate::languages::print::walk::expressions;
use std::collections::{HashMap, HashSet};
use std::format;
use std::string::String;
use std::vec::Vec;

/// The globals that a function needs, and how it gets each.
type Interface = Vec<(Name, Option<Passing>)>;

/// One way in which a function is printed. A function that is asked for gives the globals their first
/// values, so it needs another form where it is called. In mixed precision each typing is a form too.
struct Form<'a> {
    routine: &'a Routine,
    interface: Interface,
    name: String,
}

impl Form<'_> {
    fn serves(&self, routine: &Routine, interface: &Interface) -> bool {
        is_same(self.routine, routine)
            && self.interface == *interface
            && self.routine.typing == routine.typing
    }
}

/// The names of all that stands at the top level of a text.
pub struct Names<'a> {
    pub spelling: &'a Spelling,
    /// The spelling of halves.
    pub half: Spelling,
    structs: HashSet<String>,
    /// The forms in which the functions of each name are printed.
    forms: HashMap<Name, Vec<Form<'a>>>,
    pub all: HashSet<String>,
}

impl<'a> Names<'a> {
    pub fn new(spelling: &'a Spelling, plans: &[Plan<'a>]) -> Self {
        let half = Spelling { precision: Precision::Half, ..spelling.clone() };
        let (structs, forms, all) = Default::default();
        let mut names = Self { spelling, half, structs, forms, all };
        for Plan { module, constants, .. } in plans {
            for routine in &module.functions {
                routine.locals.iter().for_each(|local| names.note_structs(&local.ty));
                names.note_structs(&routine.result);
                expressions(&routine.body).iter().for_each(|own| names.note_structs(&own.ty));
            }
            for (global, value) in module.globals.iter().zip(constants) {
                names.note_structs(&global.ty);
                names.all.extend(value.as_ref().map(|_| names.constant(&global.name)));
            }
        }
        names.all.extend(names.structs.iter().cloned());
        let roots = plans.iter().map(|plan| (plan, plan.root()));
        let callees = plans.iter().flat_map(|plan| (0..plan.root()).map(move |own| (plan, own)));
        roots.chain(callees).for_each(|(plan, number)| names.note_function(plan, number));
        names
    }

    fn note_structs(&mut self, ty: &Ty) {
        match ty {
            Ty::Array(element, _) => self.note_structs(element),
            Ty::Struct(own) if self.structs.insert(self.structure(&own.name)) => {
                own.members.iter().for_each(|member| self.note_structs(&member.ty));
            }
            _ => {}
        }
    }

    fn note_function(&mut self, plan: &Plan<'a>, number: usize) {
        let (routine, interface) = (&plan.module.functions[number], interface(plan, number));
        let mut name = self.top_level(&format!("{}{}", self.spelling.prefix, routine.name));
        if self.structs.contains(&name) {
            name = suffixed(&name);
        }
        let forms = self.forms.entry(routine.name.clone()).or_default();
        if forms.iter().any(|form| form.serves(routine, &interface)) {
            return;
        }
        if forms.iter().any(|form| is_same(form.routine, routine)) {
            let inner = format!("{}_{}", name.trim_end_matches('_'), form_name(plan, routine));
            name = free(&inner, |own| self.all.contains(own));
        }
        self.all.insert(name.clone());
        forms.push(Form { routine, interface, name });
    }

    pub fn function(&self, plan: &Plan<'_>, number: usize) -> &str {
        let (routine, interface) = (&plan.module.functions[number], interface(plan, number));
        let form = self.forms[&routine.name].iter().find(|form| form.serves(routine, &interface));
        &form.expect("every function has been noted").name
    }

    pub fn structure(&self, name: &str) -> String {
        self.top_level(&(self.spelling.camel_prefix() + name))
    }

    pub fn constant(&self, name: &str) -> String {
        let prefix = &self.spelling.prefix;
        let is_capital = !name.contains(char::is_lowercase);
        self.top_level(&(if is_capital { prefix.to_uppercase() } else { prefix.clone() } + name))
    }

    /// A helper's name, which gives way to the shader's own.
    pub fn helper(&self, name: &str) -> String {
        free(&self.top_level(&format!("{}{name}", self.spelling.prefix)), |own| {
            self.all.contains(own)
        })
    }

    pub fn variable(&self, name: &str) -> String {
        match self.spelling.language {
            // Godot refuses a variable that is named like one of the user's uniforms.
            Language::Godot => portable(&format!("p_{name}")),
            _ => self.member(name),
        }
    }

    pub fn member(&self, name: &str) -> String {
        let language = self.spelling.language;
        let is_glsl = language.is_glsl();
        let name = if is_glsl { name.strip_prefix("gl_").unwrap_or(name) } else { name };
        let is_unfit = name.contains(|c: char| !c.is_ascii_alphanumeric() && c != '_')
            || name.starts_with(|c: char| c.is_ascii_digit())
            || name.contains("__")
            || ["", "_"].contains(&name)
            || (is_glsl && reserved::is_reserved_start(name));
        let name = if is_unfit { portable(name) } else { name.into() };
        let is_reserved = (reserved::is_reserved(language, &name)
            && !reserved::can_be_hidden(&name))
            || reserved::is_capital(&name)
            || reserved::is_texture_type(language, &name);
        if is_reserved { suffixed(&name) } else { name }
    }

    pub fn top_level(&self, name: &str) -> String {
        let name = self.member(name);
        let is_godot = self.spelling.language == Language::Godot;
        let is_taken = reserved::is_function(&name)
            || reserved::can_be_hidden(&name)
            || reserved::is_built_in(&name)
            || (is_godot && reserved::is_godot_value(&name));
        if is_taken { suffixed(&name) } else { name }
    }
}

/// What tells a function's later form from its first.
fn form_name(plan: &Plan<'_>, routine: &Routine) -> String {
    if routine.typing.is_some() {
        format!("for_{}", plan.module.root().name)
    } else {
        "inner".into()
    }
}

fn interface(plan: &Plan<'_>, function: usize) -> Interface {
    let globals = plan.usages[function].globals.iter();
    globals
        .map(|&own| (plan.module.globals[own].name.clone(), plan.passing(function, own)))
        .collect()
}

/// A name with an underscore. GLSL reserves two of them in a row.
fn suffixed(name: &str) -> String {
    format!("{name}{}", if name.ends_with('_') { "2" } else { "_" })
}

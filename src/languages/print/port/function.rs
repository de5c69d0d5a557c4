//! One function: its parameters, its variables' names, and the lines that it has so far.

use super::lines::{self, Line};
use super::names::Names;
use super::overflow::InRange;
use super::value::Value;
use super::{Text, title, wrapping};
use crate::ir::Language::{self, Hlsl, Metal, Wgsl};
use crate::ir::module::{Passing, Routine, Start, Ty};
use crate::ir::{Error, Place};
use crate::languages::print::expression::Expression;
use crate::languages::print::fold::Known;
use crate::languages::print::plan::{Plan, Variable};
use crate::languages::print::spelling::free;
use crate::languages::print::walk::returns;
use core::mem::{replace, take};
use std::collections::{HashMap, HashSet};
use std::format;
use std::string::String;
use std::vec::Vec;

pub struct Writer<'a> {
    pub(super) text: &'a mut Text,
    pub(super) names: &'a Names<'a>,
    pub(super) plan: &'a Plan<'a>,
    /// The function's number, and the function.
    pub(super) function: usize,
    pub(super) routine: &'a Routine,
    pub(super) source: Language,
    pub(super) target: Language,
    /// Where the code that is being printed comes from.
    pub(super) place: &'a Place,
    pub(super) lines: Vec<Line>,
    /// What stands for each variable, and its value if the port has it as a constant.
    pub(super) variables: HashMap<Variable, (Expression, Option<Known>)>,
    /// The name of each parameter, which may differ from that of the variable that stands for it.
    pub(super) parameter_names: HashMap<Variable, String>,
    /// The operations on signed integers that need not be made to wrap.
    pub(super) in_range: InRange,
    /// The sampler that the port adds for a texture that had its own.
    pub(super) samplers: HashMap<Variable, String>,
    /// The locals that are declared ahead of their place.
    pub(super) hoisted: HashSet<usize>,
    /// The variable that a `continue` sets before it breaks, in a loop that stands for a switch.
    pub(super) continue_flag: Option<String>,
    /// The values of WGSL's `let`s that are constants.
    pub(super) lets: HashMap<String, Known>,
    /// The parameter through which HLSL gives an array back.
    pub(super) array_result: Option<String>,
    /// The types, functions and constants that it names, which no variable may hide.
    pub(super) words: HashSet<String>,
    /// How many calls of helpers have been printed, of which a constant expression may have none.
    pub(super) helper_calls: usize,
    /// The variables that hold others in another precision, by the text of those.
    pub(super) converted: Vec<(String, Value)>,
    /// The names that are in use, and those of the variables among them, innermost last.
    taken: HashSet<String>,
    scope: Vec<String>,
    /// The names that the shader's own variables ask for.
    wanted: HashSet<String>,
}

/// Adds a function to the text. A first draft finds the words that its variables must avoid.
pub fn print(text: &mut Text, names: &Names<'_>, plan: &Plan<'_>, number: usize) {
    let (routine, name) = (&plan.module.functions[number], names.function(plan, number));
    // In mixed precision a function's comments depend on its caller. Those of one that was asked for win.
    let earlier = text.declared.get(name).filter(|_| routine.typing.is_some()).map(|own| own.0);
    if earlier.is_some() && number != plan.root() {
        return;
    }
    let mut draft = Writer::new(text, names, plan, number);
    draft.definition();
    let taken = draft.words;
    let item = Writer { taken, ..Writer::new(text, names, plan, number) }.definition();
    // Every stage includes a formula's text, and only the fragment stage may have derivatives in it.
    let is_guarded = plan.module.is_formula && plan.usages[number].derives.is_some();
    let item = if is_guarded { for_fragments(names, item) } else { item };
    match earlier {
        Some(earlier) => text.items[earlier] = item,
        None => text.declare("functions", name, &routine.place, item),
    }
}

/// A function inside an `#ifdef` that only fragment shaders pass. WGSL needs none.
fn for_fragments(names: &Names<'_>, item: String) -> String {
    let flag = format!("{}FRAGMENT", names.spelling.prefix.to_uppercase());
    let note = match names.spelling.language {
        Wgsl => return item,
        Language::Glsl => "\n// ES 1.00 also needs the extension GL_OES_standard_derivatives.",
        _ => "",
    };
    format!(
        "// Define {flag} before this file to get the next function.{note}\n#ifdef {flag}\n{item}#endif\n"
    )
}

impl<'a> Writer<'a> {
    pub(super) fn new(
        text: &'a mut Text,
        names: &'a Names<'a>,
        plan: &'a Plan<'a>,
        function: usize,
    ) -> Self {
        let routine = &plan.module.functions[function];
        let globals =
            plan.usages[function].globals.iter().map(|&own| &plan.module.globals[own].name);
        let wanted = routine.locals.iter().map(|local| &local.name).chain(globals);
        Self {
            text,
            names,
            plan,
            function,
            routine,
            source: plan.module.language,
            target: names.spelling.language,
            place: &routine.place,
            lines: Vec::new(),
            variables: HashMap::new(),
            parameter_names: HashMap::new(),
            in_range: match wrapping::is_needed(plan.module.language, names.spelling.language) {
                true => InRange::of(plan, routine),
                false => InRange::default(),
            },
            samplers: HashMap::new(),
            hoisted: HashSet::new(),
            continue_flag: None,
            lets: HashMap::new(),
            array_result: None,
            words: HashSet::new(),
            helper_calls: 0,
            converted: Vec::new(),
            taken: HashSet::new(),
            scope: Vec::new(),
            wanted: wanted.map(|name| names.variable(name)).collect(),
        }
    }

    /// Notes that the target cannot express something. `why` goes on from the target's name.
    pub(super) fn refuse(&mut self, why: &str) {
        let error = Error::new(format!("{}: {} {why}", self.place, title(self.target)));
        self.text.refusal.get_or_insert(error);
    }

    /// Notes the words of some text that is no variable.
    pub(super) fn mention(&mut self, text: &str) {
        for word in text.split(|c: char| !c.is_alphanumeric() && c != '_') {
            if !self.words.contains(word) {
                self.words.insert(word.into());
            }
        }
    }

    /// The name of a variable of the shader, from here to the end of the scope.
    pub(super) fn name(&mut self, original: &str) -> String {
        let own = self.names.variable(original);
        let name =
            free(&own, |name| self.is_taken(name) || (*name != own && self.wanted.contains(name)));
        self.claim(name)
    }

    /// The name of a variable that only the port has.
    pub(super) fn new_name(&mut self, hint: &str) -> String {
        let name =
            free(&self.names.variable(hint), |own| self.is_taken(own) || self.wanted.contains(own));
        self.claim(name)
    }

    /// Godot lets a variable hide nothing, whether the function needs it or not.
    fn is_taken(&self, name: &String) -> bool {
        self.taken.contains(name)
            || (self.target == Language::Godot && self.names.all.contains(name))
    }

    fn claim(&mut self, name: String) -> String {
        self.taken.insert(name.clone());
        self.scope.push(name.clone());
        name
    }

    /// The lines that `write` makes, which it does not add to the function.
    pub(super) fn capture<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> (T, Vec<Line>) {
        let (outer, converted) = (take(&mut self.lines), self.converted.len());
        let result = write(self);
        self.converted.truncate(converted);
        (result, replace(&mut self.lines, outer))
    }

    /// [`Self::capture`] for lines that get braces, after which their variables' names are free again.
    pub(super) fn scoped(&mut self, write: impl FnOnce(&mut Self)) -> Vec<Line> {
        let depth = self.scope.len();
        let ((), lines) = self.capture(write);
        self.release(depth);
        lines
    }

    pub(super) fn scope_depth(&self) -> usize {
        self.scope.len()
    }

    /// Frees the names that were claimed since the scope had this depth.
    pub(super) fn release(&mut self, depth: usize) {
        for name in self.scope.split_off(depth) {
            self.taken.remove(&name);
            self.lets.remove(&name);
        }
    }

    pub(super) fn line(
        &mut self,
        before: impl Into<String>,
        value: Expression,
        after: &'static str,
    ) {
        self.lines.push(Line::Code(before.into(), value, after));
    }

    /// Adds the inside of a block that has been opened, and closes it.
    pub(super) fn close(&mut self, inner: Vec<Line>) {
        self.lines.extend([Line::Nested(inner), Line::plain("}", "")]);
    }

    pub(super) fn variable_name(&self, variable: Variable) -> &'a str {
        self.plan.declaration(self.function, variable).0
    }

    pub(super) fn variable_ty(&self, variable: Variable) -> &'a Ty {
        self.plan.declaration(self.function, variable).1
    }

    pub(super) fn is_written(&self, variable: Variable) -> bool {
        self.plan.usages[self.function].written.contains(&variable)
    }

    /// A function's own parameters, the globals that it only reads, and those that it writes.
    /// Samplers are left out where the target has none.
    pub(super) fn parameters(&self, function: usize) -> Vec<(Variable, Passing)> {
        let (module, has_samplers) = (self.plan.module, self.has_samplers());
        let routine = &module.functions[function];
        let own = routine.parameters.iter().enumerate();
        let own = own.map(|(at, passing)| (Variable::Local(at), &routine.locals[at].ty, *passing));
        let globals = self.plan.usages[function].globals.iter().filter_map(|&at| {
            Some((Variable::Global(at), &module.globals[at].ty, self.plan.passing(function, at)?))
        });
        let (read, written): (Vec<_>, Vec<_>) = globals.partition(|own| own.2 == Passing::Value);
        let kept =
            own.chain(read).chain(written).filter(|own| has_samplers || *own.1 != Ty::Sampler);
        kept.map(|(variable, _, passing)| (variable, passing)).collect()
    }

    /// Whether a function gives its result through its first parameter, as HLSL returns no array.
    pub(super) fn has_array_result(&self, routine: &Routine) -> bool {
        self.target == Hlsl && matches!(routine.result, Ty::Array(..))
    }

    /// The function's whole text, with its comments.
    fn definition(&mut self) -> String {
        let routine = self.routine;
        let parameters = self.declare_parameters();
        self.place = &routine.place;
        self.check_samplers();
        let result = if self.array_result.is_some() { &Ty::Void } else { &routine.result };
        let header = self.header(self.names.function(self.plan, self.function), parameters, result);
        self.start_globals();
        self.statements(&routine.body);
        // The original is undefined if it gets this far, but a compiler wants a value.
        if *result != Ty::Void && !returns(&routine.body) {
            let zero = self.zero(result);
            let zero = self.without_initializer_list(zero);
            self.line("return ", zero.text, ";");
        }
        let is_divergent = self.target == Wgsl && self.plan.has_divergent_derivative[self.function];
        let attribute = if is_divergent { "@diagnostic(off, derivative_uniformity)\n" } else { "" };
        let globals = self.plan.usages[self.function].globals.iter();
        let samplers =
            globals.map(|&at| &self.plan.module.globals[at]).filter(|own| own.ty == Ty::Sampler);
        let docs = [&routine.doc].into_iter().chain(samplers.map(|own| &own.comment));
        format!(
            "{}{}{attribute}{header}{}}}\n",
            docs.map(|doc| self.doc(doc, 0)).collect::<String>(),
            self.function_domains(),
            lines::text(&self.lines, 1)
        )
    }

    /// A function's first line, up to its brace.
    pub(super) fn header(&mut self, name: &str, parameters: Vec<String>, result: &Ty) -> String {
        let ty = self.declared_ty(result);
        let (start, end) = match self.target {
            Wgsl if *result == Ty::Void => (format!("fn {name}"), " {".into()),
            Wgsl => (format!("fn {name}"), format!(" -> {ty} {{")),
            Metal => (format!("inline {ty} {name}"), " {".into()),
            _ => (format!("{ty} {name}"), " {".into()),
        };
        // A parameter with a comment above it needs a line of its own.
        if parameters.iter().any(|own| own.contains('\n')) {
            return format!("{start}(\n    {}\n){end}\n", parameters.join(",\n    "));
        }
        let parameters = parameters.into_iter().map(Expression::Atom).collect();
        Expression::call(start, parameters).statement(0, "", &end)
    }

    fn declare_parameters(&mut self) -> Vec<String> {
        let (mut declarations, mut copied) = (Vec::new(), Vec::new());
        if self.has_array_result(self.routine) {
            let name = self.new_name("value");
            declarations.push(self.parameter(&name, &self.routine.result, Passing::Out).0);
            self.array_result = Some(name);
        }
        for (variable, passing) in self.parameters(self.function) {
            let (name, ty) = (self.name(self.variable_name(variable)), self.variable_ty(variable));
            let (declaration, value) = match ty {
                Ty::Sampler => (self.sampler_parameter(&name, variable), Expression::atom(&name)),
                _ => self.parameter(&name, ty, passing),
            };
            declarations.push(self.parameter_domain(variable, &name) + &declaration);
            self.parameter_names.insert(variable, name.clone());
            self.variables.insert(variable, (value, None));
            if self.adds_sampler(self.function, variable) {
                let sampler = self.new_name(&format!("{}_sampler", name.trim_end_matches('_')));
                declarations.push(self.sampler_parameter(&sampler, variable));
                self.samplers.insert(variable, sampler);
            }
            if self.target == Wgsl && passing == Passing::Value && self.is_written(variable) {
                copied.push(variable);
            }
        }
        // WGSL cannot assign to a parameter.
        for variable in copied {
            let (value, name) =
                (self.variable(variable), self.new_name(self.variable_name(variable)));
            self.bind(&name, value, true);
            self.variables.insert(variable, (Expression::Atom(name), None));
        }
        declarations
    }

    /// Gives the globals that do not come from outside their first values.
    fn start_globals(&mut self) {
        let mut numbers = self.plan.usages[self.function].globals.clone();
        numbers.sort_unstable();
        for number in numbers {
            let (global, variable) = (&self.plan.module.globals[number], Variable::Global(number));
            let passing = self.plan.passing(self.function, number);
            if matches!(passing, Some(Passing::Value | Passing::InOut)) {
                continue;
            }
            self.place = &global.place;
            let value: Option<Value> = match &global.start {
                Start::Value(value) => Some(self.initializer(value)),
                Start::Zero if passing.is_some() => Some(self.zero(&global.ty)),
                _ => None,
            };
            if passing.is_none() {
                self.lines.push(Line::Comment(global.comment.clone()));
                self.declare(variable, value, matches!(global.start, Start::Zero));
            } else if let Some(value) = value {
                let (target, value) =
                    (self.variable(variable), self.without_initializer_list(value));
                self.set(&target, value);
            }
        }
    }
}

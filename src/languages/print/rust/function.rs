//! The function that is being printed: its variables, and the lines that it has so far.

use super::flow::Guard;
use super::generic::{Generic, is_value};
use super::items::Items;
use super::lines::Line;
use super::lints::has_capitals;
use super::lookup::Supplied;
use super::name;
use super::rounds::Rounds;
use super::signature::Signature;
use super::value::Value;
use crate::ir::Place;
use crate::ir::module::{Expr, Global, Name, Routine, Start, Ty};
use crate::languages::print::expression::Expression;
use crate::languages::print::plan::{Plan, Variable};
use crate::languages::print::spelling::free;
use core::mem::{replace, take};
use std::collections::{HashMap, HashSet};
use std::format;
use std::string::String;
use std::vec::Vec;

/// A variable, and how many guards there were when it was declared. Only later guards mask an
/// assignment to it.
#[derive(Clone)]
pub struct Binding {
    pub value: Value,
    pub depth: usize,
}

pub struct Writer<'a> {
    pub(super) items: &'a mut Items,
    pub(super) plan: &'a Plan<'a>,
    /// The signatures of the functions that it may call.
    pub(super) signatures: &'a [Signature],
    pub(super) routine: &'a Routine,
    pub(super) function: usize,
    pub(super) rounds: Rounds<'a>,
    pub(super) generic: Generic,
    pub(super) place: &'a Place,
    /// The comment that the next line gets.
    pub(super) comment: Name,
    pub(super) lines: Vec<Line>,
    names: HashSet<String>,
    /// Whether one of its names is not in snake case.
    pub(super) has_capitals: bool,
    /// The name of the parameter that literals take their back end from, as in `x.lift(0.0)`.
    pub(super) anchor: String,
    pub(super) variables: HashMap<Variable, Binding>,
    pub(super) guards: Vec<Guard>,
    /// The masks that hold where the code's values are not used, so that it needs no guard: after an early
    /// `return`, and in a loop that has ended.
    pub(super) idle: Vec<Value>,
    /// In a loop, the variables that are the same in every round.
    pub(super) invariants: Option<HashSet<Variable>>,
    /// What has been returned, if a `return` may stand before the end.
    pub(super) returned: Option<Binding>,
    pub(super) discarded: Option<Binding>,
    pub(super) supplied: Vec<Supplied>,
    /// Whether it has an operation such as `x - x`, which Clippy takes for a mistake.
    pub(super) has_equal_operands: bool,
}

/// The expression that gives a global its first value, if it has one.
pub fn initializer(global: &Global) -> Option<&Expr> {
    if let Start::Value(value) = &global.start { Some(value) } else { None }
}

impl<'a> Writer<'a> {
    pub fn new(
        items: &'a mut Items,
        plan: &'a Plan<'a>,
        signatures: &'a [Signature],
        is_unbounded: &'a [bool],
        function: usize,
    ) -> Self {
        let (routine, globals) = (&plan.module.functions[function], &plan.module.globals);
        let used = plan.usages[function].globals.iter().map(|&own| &globals[own]);
        let initializers = used.clone().filter_map(initializer);
        let types = routine
            .locals
            .iter()
            .map(|own| &own.ty)
            .chain(used.map(|own| &own.ty))
            .chain([&routine.result]);
        let callees = plan.usages[function].calls.iter().map(|own| signatures[own.0].generic);
        let generics = types
            .map(Generic::of_type)
            .chain(callees)
            .chain(initializers.map(Generic::of_expression));
        Self {
            items,
            plan,
            signatures,
            routine,
            function,
            rounds: Rounds { plan, routine, is_unbounded },
            generic: generics.fold(Generic::of_statements(&routine.body), Generic::joined),
            place: &routine.place,
            comment: Name::default(),
            lines: Vec::new(),
            names: HashSet::new(),
            has_capitals: false,
            anchor: String::new(),
            variables: HashMap::new(),
            guards: Vec::new(),
            idle: Vec::new(),
            invariants: None,
            returned: None,
            discarded: None,
            has_equal_operands: false,
            supplied: Vec::new(),
        }
    }

    /// Notes that `shader!` cannot express something, and gives a value to go on with.
    pub(super) fn refuse(&mut self, what: &str, ty: &Ty) -> Value {
        self.items
            .refusal
            .get_or_insert(self.place.error(format!("{what}, which `shader!` cannot express")));
        Value::variable("_", ty)
    }

    /// A type's name. The file gets the structs in it.
    pub(super) fn ty(&mut self, ty: &Ty) -> String {
        self.items.declare_structs(ty, self.place);
        self.generic.ty(ty)
    }

    pub(super) fn anchor(&self) -> Value {
        Value::variable(&self.anchor, &Ty::FLOAT)
    }

    /// A name that no other variable of the function has, since the arms of an `if` share one scope.
    pub(super) fn name(&mut self, original: &str) -> String {
        let own = free(&name(original), |own| {
            self.names.contains(own) || self.items.globals.contains(own)
        });
        self.names.insert(own.clone());
        self.has_capitals |= has_capitals(&own);
        own
    }

    /// Frees a name that no variable has from here on.
    pub(super) fn forget(&mut self, name: &str) {
        self.names.remove(name);
    }

    pub(super) fn line(&mut self, start: String, value: Expression, body: Option<Vec<Line>>) {
        self.lines.push(Line { comment: take(&mut self.comment), start, value, body });
    }

    /// The lines that `write` makes, which it does not add to the function.
    pub(super) fn capture<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> (T, Vec<Line>) {
        let outer = take(&mut self.lines);
        let result = write(self);
        (result, replace(&mut self.lines, outer))
    }

    /// Declares a variable that has this name.
    pub(super) fn bind(&mut self, name: &str, value: Value, is_mutable: bool) -> Binding {
        let Value { text, ty, .. } = self.lifted(value);
        self.line(format!("let {}{name} = ", if is_mutable { "mut " } else { "" }), text, None);
        Binding { value: Value::variable(name, &ty), depth: self.guards.len() }
    }

    /// Puts a value into a new variable, where it is evaluated now.
    pub(super) fn temporary(&mut self, value: Value, hint: &str) -> Value {
        let name = self.name(hint);
        self.bind(&name, value, false).value
    }

    /// A new variable that can be assigned to.
    pub(super) fn mutable(&mut self, value: Value, hint: &str) -> Binding {
        let name = self.name(hint);
        self.bind(&name, value, true)
    }

    pub(super) fn declared(&self, variable: Variable) -> (&'a str, &'a Ty) {
        self.plan.declaration(self.function, variable)
    }

    pub(super) fn is_written(&self, variable: Variable) -> bool {
        self.plan.usages[self.function].written.contains(&variable)
    }

    /// Declares a variable of the shader. With no value it is 0.
    pub(super) fn declare(&mut self, variable: Variable, value: Option<&'a Expr>) {
        let (original, ty) = self.declared(variable);
        let value = match value {
            _ if !is_value(ty) => {
                self.refuse(&format!("`{original}` is a variable that holds {ty}"), ty)
            }
            Some(value) => self.value(value),
            None => self.zero(ty),
        };
        let name = self.name(original);
        let binding = self.bind(&name, value, self.is_written(variable));
        self.variables.insert(variable, binding);
    }
}

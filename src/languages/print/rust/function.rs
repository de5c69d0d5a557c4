//! One function: what it takes and gives, its variables, and the lines that it has so far.

use super::flow::{Guard, has_plain_returns, may_leave};
use super::generic::{Generic, is_value};
use super::items::Items;
use super::lines::{self, Line};
use super::lookup::Supplied;
use super::value::Value;
use super::{allow, doc, has_capitals, name};
use crate::ir::Place;
use crate::ir::flatten::result_name;
use crate::ir::module::{Action, Exit, Expr, Member, Name, Passing, Routine, Start, Statement, Ty};
use crate::languages::print::expression::Expression;
use crate::languages::print::port::plan::{Plan, Variable};
use crate::languages::print::spelling::free;
use core::mem::{replace, take};
use std::collections::{HashMap, HashSet};
use std::format;
use std::string::String;
use std::vec::Vec;

/// What a function gives back.
#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    Returned,
    Written(Variable),
    /// Whether it has discarded the fragment.
    Discarded,
}

/// What a call needs to know of a function.
pub struct Signature {
    pub name: String,
    pub generic: Generic,
    pub inputs: Vec<(Variable, Ty)>,
    pub supplied: Vec<Supplied>,
    pub outputs: Vec<Output>,
    /// The type of its one output, or a struct of them all.
    pub result: Ty,
}

/// A variable, and how many guards there were when it was declared. Only later ones concern it.
#[derive(Clone)]
pub struct Binding {
    pub value: Value,
    pub depth: usize,
}

pub struct Writer<'a> {
    pub(super) items: &'a mut Items,
    pub(super) plan: &'a Plan<'a>,
    /// Those of the functions that it may call.
    pub(super) signatures: &'a [Signature],
    pub(super) routine: &'a Routine,
    function: usize,
    generic: Generic,
    pub(super) place: &'a Place,
    /// The comment that the next line gets.
    pub(super) comment: Name,
    lines: Vec<Line>,
    names: HashSet<String>,
    /// The parameter that constants take their back end from.
    like: String,
    pub(super) variables: HashMap<Variable, Binding>,
    pub(super) guards: Vec<Guard>,
    /// What has been returned, if a `return` may stand before the end.
    pub(super) returned: Option<Binding>,
    pub(super) discarded: Option<Binding>,
    pub(super) supplied: Vec<Supplied>,
}

impl<'a> Writer<'a> {
    pub fn new(
        items: &'a mut Items,
        plan: &'a Plan<'a>,
        signatures: &'a [Signature],
        function: usize,
    ) -> Self {
        let (routine, globals) = (&plan.module.functions[function], &plan.module.globals);
        let used = plan.usages[function].globals.iter().map(|&own| &globals[own]);
        let firsts = used.clone().filter_map(|own| {
            if let Start::Value(value) = &own.start { Some(value) } else { None }
        });
        let firsts: Vec<&Expr> = firsts.collect();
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
            .chain(firsts.iter().map(|own| Generic::of_expression(own)));
        Self {
            items,
            plan,
            signatures,
            routine,
            function,
            generic: generics.fold(Generic::of_statements(&routine.body), Generic::joined),
            place: &routine.place,
            comment: Name::default(),
            lines: Vec::new(),
            names: HashSet::new(),
            like: String::new(),
            variables: HashMap::new(),
            guards: Vec::new(),
            returned: None,
            discarded: None,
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

    pub(super) fn like(&self) -> Value {
        Value::variable(&self.like, &Ty::FLOAT)
    }

    /// A name that no other variable of the function has, since the arms of an `if` share one scope.
    pub(super) fn name(&mut self, original: &str) -> String {
        let own = free(&name(original), |own| {
            self.names.contains(own) || self.items.globals.contains(own)
        });
        self.names.insert(own.clone());
        own
    }

    /// Frees a name that no variable has got after all.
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

    pub(super) fn extend(&mut self, lines: Vec<Line>) {
        self.lines.extend(lines);
    }

    /// Declares a variable that has this name.
    pub(super) fn bind(&mut self, name: &str, value: Value, is_mutable: bool) -> Binding {
        let Value { text, ty, .. } = self.lifted(value);
        self.line(format!("let {}{name} = ", if is_mutable { "mut " } else { "" }), text, None);
        Binding { value: Value::variable(name, &ty), depth: self.guards.len() }
    }

    /// Puts a value into a new variable, where it is evaluated now.
    pub(super) fn keep(&mut self, value: Value, hint: &str) -> Value {
        let name = self.name(hint);
        self.bind(&name, value, false).value
    }

    /// A new variable that can be assigned to.
    pub(super) fn mutable(&mut self, value: Value, hint: &str) -> Binding {
        let name = self.name(hint);
        self.bind(&name, value, true)
    }

    pub(super) fn declared(&self, variable: Variable) -> (&'a str, &'a Ty) {
        match variable {
            Variable::Local(number) => {
                (&self.routine.locals[number].name, &self.routine.locals[number].ty)
            }
            Variable::Global(number) => {
                (&self.plan.module.globals[number].name, &self.plan.module.globals[number].ty)
            }
        }
    }

    fn is_written(&self, variable: Variable) -> bool {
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

    /// The parameters, and the globals that are needed, with how each is passed.
    fn interface(&self) -> Vec<(Variable, Option<Passing>)> {
        let own = self
            .routine
            .parameters
            .iter()
            .enumerate()
            .map(|(at, own)| (Variable::Local(at), Some(*own)));
        let globals = self.plan.usages[self.function].globals.iter();
        let all = own
            .chain(globals.map(|&at| (Variable::Global(at), self.plan.passing(self.function, at))));
        all.filter(|own| is_value(self.declared(own.0).1)).collect()
    }

    /// Gives the variables from outside their names and their first values, and lists the parameters.
    fn open(&mut self, inputs: &[(Variable, Ty)], started: Vec<Variable>) -> Vec<String> {
        let names: Vec<String> =
            inputs.iter().map(|own| self.name(self.declared(own.0).0)).collect();
        let mut parameters: Vec<String> = names
            .iter()
            .zip(inputs)
            .map(|(name, own)| format!("{name}: {}", self.ty(&own.1)))
            .collect();
        self.like = names.first().cloned().unwrap_or_else(|| self.name("unused"));
        if parameters.is_empty() {
            parameters.push(format!("{}: {}", self.like, self.generic.ty(&Ty::FLOAT)));
        }
        for (name, (variable, ty)) in names.iter().zip(inputs) {
            let value = Value::loaded(Expression::atom(name), ty);
            let binding = match self.is_written(*variable) {
                // A mask has no `lift`, so it leaves the first parameter its name.
                true if *ty == Ty::BOOL => self.mutable(value, name),
                true => self.bind(name, value, true),
                false => Binding { value, depth: 0 },
            };
            self.variables.insert(*variable, binding);
        }
        for variable in started {
            let start = if let Variable::Global(at) = variable {
                Some(&self.plan.module.globals[at].start)
            } else {
                None
            };
            self.declare(
                variable,
                if let Some(Start::Value(value)) = start { Some(value) } else { None },
            );
        }
        parameters
    }

    /// Writes the body, and gives what it returns.
    fn body(&mut self, outputs: &[Output]) -> Option<Value> {
        let (body, ty) = (&self.routine.body[..], &self.routine.result);
        if outputs == [Output::Returned] && self.discarded.is_none() && has_plain_returns(body) {
            return Some(self.returned_by(body));
        }
        let (body, last) = match body {
            [rest @ .., Statement { action: Action::Leave(Exit::Return, last), .. }] => {
                (rest, last.as_ref())
            }
            _ => (body, None),
        };
        if *ty != Ty::Void && (last.is_none() || may_leave(body, Exit::Return)) {
            let zero = self.zero(ty);
            self.returned = Some(self.mutable(zero, "result"));
        }
        self.region(Exit::Return, body, |this| {
            this.statements(body);
            let last = last.map(|last| this.value(last)).filter(|last| last.ty != Ty::Void);
            match (this.returned.clone(), last) {
                (Some(returned), Some(last)) => {
                    Some(this.reached_or(returned.depth, last, returned.value))
                }
                (returned, last) => last.or(returned.map(|own| own.value)),
            }
        })
    }

    /// The one output, or a struct of them all.
    fn result(&mut self, outputs: &[Output], returned: Option<Value>) -> Value {
        let (mut members, mut values): (Vec<Member>, Vec<Value>) = (Vec::new(), Vec::new());
        for output in outputs {
            let (name, value) = match *output {
                Output::Returned => ("value", returned.clone()),
                Output::Written(own) => {
                    (self.declared(own).0, Some(self.variables[&own].value.clone()))
                }
                Output::Discarded => ("is_discarded", self.discarded.clone().map(|own| own.value)),
            };
            let name = free(name, |name| members.iter().any(|own| *own.name == *name));
            members.extend(value.iter().map(|own| Member {
                name: name.as_str().into(),
                doc: Name::default(),
                ty: own.ty.clone(),
            }));
            values.extend(value);
        }
        match values.len() {
            1 => values.remove(0),
            _ => {
                let suffix = if outputs.contains(&Output::Discarded) { "_or_discard" } else { "" };
                let name = result_name(&format!("{}{suffix}", self.routine.name));
                self.construct(&Ty::structure(name, Name::default(), members), values)
            }
        }
    }

    /// Adds the function to the file, unless it gives nothing.
    pub fn print(mut self, name: String) -> Signature {
        let (interface, is_root) = (self.interface(), self.function == self.plan.root());
        let discards = self.plan.usages[self.function].discards;
        let is_taken =
            |own: &(Variable, Option<Passing>)| !matches!(own.1, None | Some(Passing::Out));
        let inputs = interface
            .iter()
            .filter(|own| is_taken(own))
            .map(|own| (own.0, self.declared(own.0).1.clone()));
        let inputs: Vec<(Variable, Ty)> = inputs.collect();
        let mut started: Vec<Variable> =
            interface.iter().filter(|own| !is_taken(own)).map(|own| own.0).collect();
        started.sort_by_key(
            |own| if let Variable::Global(number) = own { Some(*number) } else { None },
        );
        let written = interface.iter().filter(|own| match own.1 {
            Some(Passing::InOut | Passing::Reference) => self.is_written(own.0),
            passing => passing == Some(Passing::Out),
        });
        let outputs = (self.routine.result != Ty::Void).then_some(Output::Returned).into_iter();
        let outputs = outputs.chain(written.map(|own| Output::Written(own.0)));
        let outputs: Vec<Output> =
            outputs.chain((discards && !is_root).then_some(Output::Discarded)).collect();
        let mut signature = Signature {
            name,
            generic: self.generic,
            inputs,
            supplied: Vec::new(),
            outputs,
            result: Ty::Void,
        };
        if signature.outputs.is_empty() {
            return signature;
        }

        let parameters = self.open(&signature.inputs, started);
        if discards {
            let never = self.truth(false);
            self.discarded = Some(self.mutable(never, "is_discarded"));
        }
        let returned = self.body(&signature.outputs);
        let mut result = self.result(&signature.outputs, returned);
        if let Some(discarded) = self.discarded.clone().filter(|_| is_root) {
            let zero = self.zero(&result.ty);
            result = self.select(discarded.value, zero, result);
        }
        self.supplied.sort_by_key(Supplied::is_lookup);
        (signature.supplied, signature.result) = (take(&mut self.supplied), result.ty.clone());
        self.finish(&signature, parameters, result);
        signature
    }

    fn finish(&mut self, signature: &Signature, mut parameters: Vec<String>, result: Value) {
        parameters.extend(signature.supplied.iter().map(|own| own.parameter(self)));
        let (ty, last) = (self.ty(&result.ty), self.lifted(result).stored().text);
        let body = lines::text(&self.lines, Some((&self.comment, &last)), 2, 0);
        let words = || body.split(|c: char| !c.is_alphanumeric() && c != '_');
        let is_unread = |name: &String| {
            words().filter(|word| word == name).count()
                <= usize::from(body.contains(&format!("let {name} ")))
        };
        let is_last_let =
            self.lines.last().is_some_and(|line| line.start == format!("let {} = ", last.flat()));
        let lints = allow(&[
            (
                "non_snake_case",
                self.names.iter().chain([&signature.name]).any(|name| has_capitals(name)),
            ),
            ("unused", body.contains("let mut ") || self.names.iter().any(is_unread)),
            ("clippy::let_and_return", is_last_let),
            ("clippy::too_many_arguments", parameters.len() > 7),
        ]);
        let start = format!("pub fn {}<{}>", signature.name, self.generic.declaration());
        let header =
            Expression::call(start, parameters.into_iter().map(Expression::Atom).collect());
        let header = header.statement(1, "", &format!(" -> {ty} {{"));
        let item = format!("{}{lints}{header}{body}    }}\n", doc(&self.routine.doc, 1));
        self.items.declare("functions", &signature.name, &self.routine.place, item);
    }
}

//! What a function takes and gives, and its text as a whole.

use super::doc;
use super::flow::has_plain_returns;
use super::function::{Binding, Writer, initializer};
use super::generic::{Generic, is_value};
use super::lines::{self, Body, MOST_DEPTH};
use super::lints::{allow, approximation, has_capitals};
use super::lookup::Supplied;
use super::value::Value;
use crate::ir::flatten::result_name;
use crate::ir::module::{Action, Exit, Member, Name, Passing, Statement, Ty};
use crate::languages::print::expression::{Expression, filled};
use crate::languages::print::plan::Variable;
use crate::languages::print::spelling::free;
use crate::languages::print::walk::may_leave;
use core::mem::take;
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

impl Writer<'_> {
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

    /// Declares the inputs and the variables that are `started` here, and gives the list of parameters.
    fn open(&mut self, inputs: &[(Variable, Ty)], started: Vec<Variable>) -> Vec<String> {
        let names: Vec<String> =
            inputs.iter().map(|own| self.name(self.declared(own.0).0)).collect();
        let mut parameters: Vec<String> = names
            .iter()
            .zip(inputs)
            .map(|(name, own)| format!("{name}: {}", self.ty(&own.1)))
            .collect();
        self.anchor = names.first().cloned().unwrap_or_else(|| self.name("unused"));
        if parameters.is_empty() {
            parameters.push(format!("{}: {}", self.anchor, self.generic.ty(&Ty::FLOAT)));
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
            let value = match variable {
                Variable::Global(at) => initializer(&self.plan.module.globals[at]),
                Variable::Local(_) => None,
            };
            self.declare(variable, value);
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
    fn result(&mut self, function: &str, outputs: &[Output], returned: Option<Value>) -> Value {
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
                let name = result_name(function);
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
        let mut result = self.result(&signature.name, &signature.outputs, returned);
        if let Some(discarded) = self.discarded.clone().filter(|_| is_root) {
            let zero = self.zero(&result.ty);
            result = self.select(discarded.value, zero, result);
        }
        self.supplied.sort_by_key(Supplied::is_lookup);
        (signature.supplied, signature.result) = (take(&mut self.supplied), result.ty.clone());
        self.finish(&signature, parameters, result);
        signature
    }

    /// The function's comment, and how deeply `shader!` recurses before the body: twice for each line of a
    /// doc comment, and for each parameter before the first that is no scalar.
    fn heading(&mut self, signature: &Signature) -> (String, usize) {
        let is_scalar = |own: &&(Variable, Ty)| matches!(own.1, Ty::Number(_, 1));
        let scalars = signature.inputs.iter().take_while(is_scalar).count();
        if 2 * scalars > MOST_DEPTH {
            self.place = &self.routine.place;
            let why =
                format!("`{}` starts with more than {} scalars", signature.name, MOST_DEPTH / 2);
            self.refuse(&why, &Ty::Void);
        }
        let doc = doc(&self.routine.doc, 1);
        match 2 * (doc.lines().count() + scalars) {
            spent @ ..=MOST_DEPTH => (doc, spent),
            _ => (filled(&self.routine.doc, 1, "//"), 2 * scalars),
        }
    }

    fn finish(&mut self, signature: &Signature, mut parameters: Vec<String>, result: Value) {
        parameters.extend(signature.supplied.iter().map(|own| own.parameter(self)));
        let (ty, last) = (self.ty(&result.ty), self.lifted(result).stored().text);
        lines::tidy(&mut self.lines);
        let ending = lines::ending(&mut self.lines, take(&mut self.comment), last);
        let (doc, spent) = self.heading(signature);
        let Body { text: body, has_blocks } = Body::new(&self.lines, &ending, spent);
        let lints = allow(&[
            ("non_snake_case", self.has_capitals || has_capitals(&signature.name)),
            ("unused", has_blocks),
            ("clippy::let_and_return", has_blocks),
            approximation(&body),
            ("clippy::eq_op", self.has_equal_operands),
            ("clippy::too_many_arguments", parameters.len() > 7),
        ]);
        let start = format!("pub fn {}<{}>", signature.name, self.generic.declaration());
        let header =
            Expression::call(start, parameters.into_iter().map(Expression::Atom).collect());
        let header = header.statement(1, "", &format!(" -> {ty} {{"));
        let item = format!("{doc}{lints}{header}{body}    }}\n");
        self.items.declare("functions", &signature.name, &self.routine.place, item);
    }
}

//! The same module with other formats for its floats, and with the conversions that those need.
//!
//! One walk numbers each [`Float`] and writes the new module, so the numbers are the same for any formats.

mod constant;
mod expression;
mod flow;

use super::module::{
    Action, Binary, Case, Expr, Global, Kind, Local, Loop, Member, Module, Name, Passing, Routine,
    Scalar, Start, Statement, Structure, Ty,
};
use super::{Place, hash_of};
use std::collections::HashMap;
use std::format;
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;

pub use flow::{Edge, Float, Flow, Part};

/// How a module is typed anew.
#[derive(Clone, Copy, Default)]
pub struct Typing<'a> {
    /// The format of each float. Those past the end are as they were declared.
    pub formats: &'a [Scalar],
    /// Whether rimlight chose them. Constants then follow what uses them, and guards suit their format.
    pub is_chosen: bool,
    /// Whether a place's column is to say [which float](float_at) it belongs to.
    pub is_numbered: bool,
    /// For each float, what to add to its statement's comment.
    pub remarks: &'a [Option<String>],
}

/// The number of the float that a place in a [numbered](Typing::is_numbered) module belongs to.
pub fn float_at(place: &Place) -> Option<usize> {
    (place.column as usize).checked_sub(1)
}

struct Retyper<'a> {
    module: &'a Module,
    typing: Typing<'a>,
    flow: Flow,
    /// What has been written, with the float of each global.
    globals: Vec<(Global, Option<usize>)>,
    functions: Vec<(Routine, Signature)>,
    /// Each struct's new type, and its members' floats.
    structs: HashMap<*const Structure, (Ty, Vec<Option<usize>>)>,
    /// For each constant global, the number of its twin in halves.
    twins: HashMap<usize, usize>,
    /// The function that is being written.
    locals: Vec<Local>,
    signature: Signature,
    /// The formats that this function uses, which are hashed into [`Routine::typing`].
    typed: Vec<u64>,
    statement: usize,
}

/// The floats of a function's locals and of its result.
#[derive(Default)]
struct Signature {
    locals: Vec<Option<usize>>,
    result: Option<usize>,
}

/// The format of the floats that a number, a matrix or an array of those is made of.
fn format_of(ty: &Ty) -> Option<Scalar> {
    ty.element().filter(|scalar| scalar.is_float())
}

pub fn retyped(module: &Module, typing: Typing<'_>) -> (Module, Flow) {
    let (flow, globals, functions, structs, twins, locals, signature, typed) = Default::default();
    let mut retyper = Retyper {
        module,
        typing,
        flow,
        globals,
        functions,
        structs,
        twins,
        locals,
        signature,
        typed,
        statement: 0,
    };
    module.globals.iter().for_each(|global| retyper.global(global));
    module.functions.iter().for_each(|routine| retyper.routine(routine));
    retyper.mark_interface();
    let Retyper { flow, globals, functions, .. } = retyper;
    let mut new = Module {
        functions: functions.into_iter().map(|own| own.0).collect(),
        globals: globals.into_iter().map(|own| own.0).collect(),
        unportable: module.unportable.clone(),
        ..*module
    };
    constant::drop_unused(&mut new);
    (new, flow)
}

impl Retyper<'_> {
    /// Numbers a float, if there is one in this type.
    fn float(&mut self, part: Part, ty: &Ty, place: &Place) -> Option<usize> {
        let (declared, number) = (format_of(ty)?, self.flow.floats.len());
        self.flow.floats.push(Float {
            part,
            declared,
            place: place.clone(),
            work: 0,
            function: self.functions.len(),
            statement: self.statement,
            is_bulk: !matches!(ty, Ty::Number(..)),
            needs_range: false,
            is_input: false,
            is_output: false,
        });
        self.typed.push(self.format(number) as u64);
        Some(number)
    }

    fn format(&self, float: usize) -> Scalar {
        self.typing.formats.get(float).copied().unwrap_or(self.flow.floats[float].declared)
    }

    /// A type with the format of its float, or with the new types of its structs.
    fn ty(&mut self, ty: &Ty, float: Option<usize>) -> Ty {
        match (ty, float) {
            (_, Some(float)) => ty.of(self.format(float)),
            (Ty::Array(element, len), _) => Ty::Array(self.ty(element, None).into(), *len),
            (Ty::Struct(structure), _) => self.structure(structure).0.clone(),
            _ => ty.clone(),
        }
    }

    fn structure(&mut self, old: &Arc<Structure>) -> &(Ty, Vec<Option<usize>>) {
        if !self.structs.contains_key(&Arc::as_ptr(old)) {
            // Which function meets a struct first is no part of that function's typing.
            let (place, typed) = (&self.module.root().place, self.typed.len());
            let member = |Member { name, doc, ty }: &Member| {
                let float =
                    self.float(Part::Member(format!("{}.{name}", old.name).into()), ty, place);
                (Member { name: name.clone(), doc: doc.clone(), ty: self.ty(ty, float) }, float)
            };
            let (members, floats) = old.members.iter().map(member).unzip();
            let (name, doc, default) = (old.name.clone(), old.doc.clone(), old.default.clone());
            let new = Ty::structure_with_default(name, doc, members, default);
            if let (Ty::Struct(new), Some(initializers)) = (&new, old.initializers.get()) {
                new.initializers.get_or_init(|| initializers.clone());
            }
            self.structs.insert(Arc::as_ptr(old), (new, floats));
            self.typed.truncate(typed);
        }
        &self.structs[&Arc::as_ptr(old)]
    }

    fn place(&self, place: &Place, float: Option<usize>) -> Place {
        let numbered = self.typing.is_numbered.then(|| float.map_or(0, |own| own as u32 + 1));
        Place { column: numbered.unwrap_or(place.column), ..place.clone() }
    }

    fn global(&mut self, old: &Global) {
        let first = self.flow.floats.len();
        let part =
            if old.is_shared { Part::FixedOperand } else { Part::Variable(old.name.clone()) };
        let float = self.float(part, &old.ty, &old.place);
        let start = match &old.start {
            Start::Value(value) => Start::Value(self.passed(value, float, false)),
            other => other.clone(),
        };
        for own in &mut self.flow.floats[first..] {
            own.is_bulk |= matches!(start, Start::Value(_));
            (own.is_input, own.is_output) = (matches!(start, Start::Input), old.is_result);
        }
        let (ty, place) = (self.ty(&old.ty, float), self.place(&old.place, None));
        self.globals.push((Global { ty, place, start, ..old.clone() }, float));
    }

    fn routine(&mut self, old: &Routine) {
        self.typed.clear();
        self.statement += 1;
        for local in &old.locals {
            let float = self.float(Part::Variable(local.name.clone()), &local.ty, &old.place);
            let ty = self.ty(&local.ty, float);
            self.locals.push(Local { ty, ..local.clone() });
            self.signature.locals.push(float);
        }
        self.signature.result = self.float(Part::Result(old.name.clone()), &old.result, &old.place);
        let body = self.block(&old.body);
        let routine = Routine {
            name: old.name.clone(),
            doc: old.doc.clone(),
            place: self.place(&old.place, None),
            locals: core::mem::take(&mut self.locals),
            parameters: old.parameters.clone(),
            result: self.ty(&old.result, self.signature.result),
            body,
            // The CPU's own way to an operation is in f32.
            implements: old.implements.filter(|_| !self.typing.is_chosen),
            is_stand_in: old.is_stand_in && !self.typing.is_numbered,
            typing: self.typing.is_chosen.then(|| hash_of(&self.typed)),
        };
        self.functions.push((routine, core::mem::take(&mut self.signature)));
    }

    /// Marks the floats through which the function that was asked for takes and gives values.
    fn mark_interface(&mut self) {
        let (root, signature) = &self.functions[self.functions.len() - 1];
        for (&passing, float) in root.parameters.iter().zip(&signature.locals) {
            if let Some(own) = float.map(|number| &mut self.flow.floats[number]) {
                (own.is_input, own.is_output) =
                    (passing != Passing::Out, passing != Passing::Value);
            }
        }
        signature.result.iter().for_each(|&own| self.flow.floats[own].is_output = true);
    }

    fn block(&mut self, statements: &[Statement]) -> Vec<Statement> {
        statements.iter().map(|own| self.statement(own)).collect()
    }

    fn statement(&mut self, old: &Statement) -> Statement {
        self.statement += 1;
        let (number, first) = (self.statement, self.flow.floats.len());
        let action = self.action(old);
        let own =
            (first..self.flow.floats.len()).filter(|&at| self.flow.floats[at].statement == number);
        let remark = own.filter_map(|at| self.typing.remarks.get(at)?.as_deref()).next();
        let comment: Name = match remark {
            Some(remark) => format!("{}\n{remark}", old.comment).trim_start().into(),
            None => old.comment.clone(),
        };
        Statement { place: self.place(&old.place, None), comment, action }
    }

    fn action(&mut self, Statement { action, place, .. }: &Statement) -> Action {
        match action {
            Action::Declare(local, value) => {
                let float = self.signature.locals[*local];
                float.iter().for_each(|&own| self.flow.floats[own].place = place.clone());
                let value = value.as_ref().map(|value| self.passed(value, float, false));
                let constant = &mut self.locals[*local].constant;
                *constant = constant.as_ref().and(value.clone());
                Action::Declare(*local, value)
            }
            Action::Assign(target, operator, value) => self.assignment(target, *operator, value),
            Action::Evaluate(value) => Action::Evaluate(self.value(value).0),
            Action::Block(inner) => Action::Block(self.block(inner)),
            Action::If(condition, yes, no) => {
                Action::If(self.value(condition).0, self.block(yes), self.block(no))
            }
            Action::Loop(old) => {
                let condition = old.condition.as_ref().map(|own| self.value(own).0);
                let [start, body, step] =
                    [&old.start, &old.body, &old.step].map(|own| self.block(own));
                Action::Loop(Loop { start, condition, body, step, ..**old }.into())
            }
            Action::Switch(subject, cases) => {
                let subject = self.value(subject).0;
                let case = |old: &Case| Case {
                    labels: old.labels.clone(),
                    body: self.block(&old.body),
                    ..*old
                };
                Action::Switch(subject, cases.iter().map(case).collect())
            }
            Action::Leave(exit, value) => {
                let result = self.signature.result;
                Action::Leave(*exit, value.as_ref().map(|own| self.passed(own, result, false)))
            }
        }
    }

    /// `x += y` stays so if the sum has the format of `x`, and else is written out.
    fn assignment(&mut self, old: &Expr, operator: Option<Binary>, value: &Expr) -> Action {
        let (target, variable) = self.value(old);
        let (Some(operator), Some(variable)) = (operator, variable) else {
            return Action::Assign(target, operator, self.passed(value, variable, false));
        };
        let whole = Expr {
            kind: Kind::Binary(operator, old.clone().into(), value.clone().into()),
            ..old.clone()
        };
        let float = self.operation(&whole).expect("its target is a float");
        let value = self.passed(value, Some(float), false);
        if old.has(&|own| matches!(own.kind, Kind::Call(..))) {
            self.flow.ties.push([variable, float]);
        }
        let before = self.converted((target.clone(), Some(variable)), float);
        let kind = Kind::Binary(operator, before.into(), value.clone().into());
        let (ty, place) = (old.ty.of(self.format(float)), self.place(&old.place, Some(float)));
        let after = self.converted((Expr::new(ty, place.clone(), kind), Some(float)), variable);
        match self.format(float) == self.format(variable) {
            true => Action::Assign(Expr { place, ..target }, Some(operator), value),
            false => Action::Assign(target, None, after),
        }
    }
}

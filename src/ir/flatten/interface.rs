//! A function's parameters and results, as a program has them.
//!
//! A program has only scalars and vectors. Anything larger is passed as its scalars and vectors, and a
//! bool as a float.

use super::Executor;
use super::flow::State;
use super::input::{Declarations, Input};
use super::ledger::Record;
use super::value::{Outside, Root, Value};
use crate::ir::effort::{Result, Walk};
use crate::ir::limits;
use crate::ir::module::{
    Action, Binary, Exit, Expr, Kind, Local, Member, Name, Passing, Routine, Scalar, Statement, Ty,
};
use crate::ir::{Id, Program};
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;
use std::{format, vec};

/// The name of the struct of a function's results: `ToonLightResult` for `toon_light`.
pub fn result_name(function: &str) -> Name {
    let mut name = String::new();
    for mut word in function.split('_').chain(["result"]).map(str::chars) {
        name.extend(word.next().map(|first| first.to_ascii_uppercase()));
        name.extend(word);
    }
    name.into()
}

/// Whether a function assigns to all of a parameter before it reads any of it or returns.
fn overwrites(routine: &Routine, parameter: usize) -> bool {
    fn needs(statement: &Statement, is_it: &impl Fn(&Expr) -> bool) -> bool {
        matches!(statement.action, Action::Leave(Exit::Return, _))
            || statement.expressions().into_iter().any(|own| own.has(is_it))
            || statement.blocks().into_iter().flatten().any(|inner| needs(inner, is_it))
    }

    let is_it = |own: &Expr| matches!(own.kind, Kind::Local(number) if number == parameter);
    let first = routine.body.iter().find(|statement| needs(statement, &is_it));
    matches!(first, Some(Statement { action: Action::Assign(target, None, value), .. }) if is_it(target) && !value.has(&is_it))
}

impl Executor<'_> {
    /// Whether a value is few enough numbers to be a function's own parameter or result.
    fn fits_interface(&self, ty: &Ty) -> bool {
        !self.effort.exceeds(ty.size(), limits::PARAMETERS) && ty.is_data()
    }

    /// The node of each scalar and vector in a value.
    pub(super) fn pack(&mut self, value: &Value) -> Result<Vec<Id>> {
        let value = self.force(value.clone())?;
        Ok(match value.ty() {
            Ty::Number(Scalar::Bool, _) => vec![self.convert(&value, Scalar::F32)?.id()],
            Ty::Number(..) => vec![value.id()],
            _ => {
                let parts = self.parts(&value)?;
                self.each(&parts, Self::pack)?.concat()
            }
        })
    }

    /// A value from the next nodes, one for each of its scalars and vectors.
    pub(super) fn unpack(&mut self, ty: &Ty, ids: &mut dyn Iterator<Item = Id>) -> Result<Value> {
        let &Ty::Number(scalar, len) = ty else {
            return self.part_by_part(ty, |this, _, part| this.unpack(part, ids));
        };
        let id = ids.next().ok_or_else(|| self.error("there are too few values here"))?;
        if scalar != Scalar::Bool {
            return Ok(Value::Node(id, scalar, len));
        }
        let half = self.number(Scalar::F32, 0.5);
        self.binary(Binary::Greater, &Value::Node(id, Scalar::F32, len), &half)
    }

    /// The program of a function that gives this value.
    pub(super) fn program(&mut self, routine: &Routine, result: &Value) -> Result<Arc<Program>> {
        let leaves = self.pack(result)?;
        self.spend(0)?;
        Ok(self.graph.finish(routine, self.subject.module.is_formula, result.ty(), &leaves))
    }

    /// The value of a parameter of the function that was asked for.
    fn parameter(
        &mut self,
        Local { name, ty, is_written, .. }: &Local,
        passing: Passing,
        number: usize,
    ) -> Result<Value> {
        match ty {
            Ty::Missing(error) => Err(error.clone()),
            _ if passing == Passing::Out && !ty.is_handle() => self.zero(ty, true),
            _ if self.fits_interface(ty) && !self.require_inlining()?.is_buffer(number) => {
                self.input(name, ty, &Input::Parameter(number))
            }
            _ => {
                let outside =
                    Outside::new(ty.clone(), String::from(&**name), name, Input::Parameter(number));
                let is_stored = *is_written
                    && passing != Passing::Value
                    && self.require_inlining()?.is_buffer(number);
                Ok(if is_stored { outside.shared() } else { outside }.into())
            }
        }
    }

    /// Runs the function that was asked for, and gives its results and what they are.
    pub(super) fn whole_function(
        &mut self,
        routine: &Routine,
        declarations: &dyn Declarations,
    ) -> Result<(Value, Vec<(Ty, Input)>)> {
        // WGSL and Metal have no other way to write an `out` parameter.
        let as_used = |(number, &passing): (usize, &Passing)| match passing {
            _ if declarations.is_buffer(number) => passing,
            Passing::Reference if overwrites(routine, number) => Passing::Out,
            _ => passing,
        };
        let passings: Vec<Passing> = routine.parameters.iter().enumerate().map(as_used).collect();
        let parameters = || routine.locals.iter().zip(&passings);
        let firsts = self.each(parameters().enumerate(), |this, (number, (local, passing))| {
            this.parameter(local, *passing, number)
        })?;
        let (returned, finals) = self.inline(routine, firsts.clone())?;
        self.at(&routine.place);

        let mut results: Vec<(Name, Value)> = Vec::new();
        let mut outputs: Vec<Input> = Vec::new();
        if routine.result != Ty::Void {
            outputs.push(Input::Unknown);
            results.push(("value".into(), returned));
        }
        for (number, ((local, &passing), last)) in parameters().zip(finals).enumerate() {
            let is_changed = passing != Passing::Value && !last.is(&firsts[number]);
            if (passing == Passing::Out || is_changed) && last.in_memory().is_none() {
                outputs.push(Input::Parameter(number));
                results.push((local.name.clone(), last));
            }
        }
        for number in self.written.clone() {
            let global = &self.subject.module.globals[number];
            // A geometry shader's outputs count only where they are emitted.
            if global.is_result && !self.memory.emits {
                let is_engines = declarations.is_built_in(number);
                outputs.push(Input::Global(number));
                results.push((global.name.clone(), self.last_value(number, is_engines)?));
            }
        }
        let outputs = results.iter().map(|own| own.1.ty()).zip(outputs).collect();
        if declarations.wants_coverage() {
            results.push(("coverage".into(), self.number(Scalar::F32, 1.0)));
        }
        Ok((self.results(&routine.name, results)?, outputs))
    }

    /// A global's last value. An engine's array of outputs ends at the last that is written.
    fn last_value(&mut self, global: usize, is_engines: bool) -> Result<Value> {
        let last = self.read_root(Root::Global(global))?;
        let (Ty::Array(element, _), true) = (last.ty(), is_engines) else { return Ok(last) };
        let first = self.global(global)?;
        let (before, mut after) = (self.lazy_parts(&first)?, self.lazy_parts(&last)?);
        let written = before.iter().zip(&after).rposition(|(before, after)| !before.is(after));
        after.truncate(written.unwrap_or(0) + 1);
        Ok(Value::group(Ty::Array(element, Some(after.len())), after))
    }

    /// One value for all that a function gives. If that is nothing, it is 1 unless the fragment is discarded.
    fn results(&mut self, function: &str, mut results: Vec<(Name, Value)>) -> Result<Value> {
        if results.is_empty() && self.memory.results.is_empty() {
            results.push(("value".into(), self.number(Scalar::F32, 1.0)));
        }
        let mut results = self.unless_discarded(function, results)?;
        results.extend(self.reported());
        if results.is_empty() {
            results.push(("value".into(), self.number(Scalar::F32, 1.0)));
        }
        let value = self.joined(function, results)?;
        match self.state.ledger.get(&Record::Evaluated).map(Value::id) {
            Some(evaluated) => {
                let value = self.forced_throughout(value)?;
                self.after(value, evaluated)
            }
            None => Ok(value),
        }
    }

    /// Results that are 0 where the fragment is discarded. The stores before a `discard` stay.
    fn unless_discarded(
        &mut self,
        function: &str,
        results: Vec<(Name, Value)>,
    ) -> Result<Vec<(Name, Value)>> {
        if !results.is_empty() {
            self.joined(function, results.clone())?;
        }
        let (names, values): (Vec<Name>, Vec<Value>) = results.into_iter().unzip();
        let zeros = self.each(&values, |this, value| this.zero(&value.ty(), false))?;
        let with = |locals: &[Value], state: &State| State {
            locals: locals.into(),
            ledger: state.ledger.clone(),
            ..State::default()
        };
        let discarded = |exit: Exit, at: &State| (exit == Exit::Discard).then(|| with(&zeros, at));
        let (jumps, kept) = (core::mem::take(&mut self.jumps), with(&values, &self.state));
        let landed = self.land(&jumps, Some(kept), &discarded)?.unwrap_or_default();
        self.state.ledger = landed.ledger;
        Ok(names.into_iter().zip(landed.locals).collect())
    }

    /// Some results as one value.
    fn joined(&mut self, function: &str, results: Vec<(Name, Value)>) -> Result<Value> {
        let too_many = format!("the results must be from 1 to {} numbers", limits::PARAMETERS);
        let value = match results.as_slice() {
            _ if results.len() > limits::PARAMETERS => return self.refuse(too_many),
            [(_, only)] if matches!(only.ty(), Ty::Number(..) | Ty::Struct(_)) => only.clone(),
            _ => {
                let mut members: Vec<Member> = Vec::new();
                for (name, value) in &results {
                    let mut name = String::from(&**name);
                    while members.iter().any(|member| *member.name == name) {
                        name.push('_');
                    }
                    members.push(Member {
                        name: name.into(),
                        doc: Name::default(),
                        ty: value.ty(),
                    });
                }
                let ty = Ty::structure(result_name(function), Name::default(), members);
                Value::group(ty, results.into_iter().map(|(_, value)| value).collect())
            }
        };
        if !self.fits_interface(&value.ty()) {
            // A member's missing type is the better explanation.
            self.scalars(&value)?;
            return self.refuse(too_many);
        }
        Ok(value)
    }
}

//! Calls: of a function's own program where it can have one, and else by inlining it.

use super::input::Input;
use super::value::{Location, Value};
use super::{Executor, Frame, Subject};
use crate::ir::effort::{Result, Walk};
use crate::ir::limits;
use crate::ir::module::{Exit, Expr, Passing, Routine, Scalar, Ty};
use crate::ir::{Id, Program};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;
use std::vec::Vec;

/// A function that is a program of its own.
#[derive(Clone, Debug)]
pub struct Helper {
    program: Arc<Program>,
    /// How deeply its calls nest.
    depth: usize,
}

/// The functions that have been tried as programs of their own. `None` means that one is inlined.
pub type Helpers = HashMap<usize, Option<Helper>>;

/// Whether a type is made of floats, their vectors and structs alone.
fn is_plain(ty: &Ty) -> bool {
    match ty {
        Ty::Struct(structure) => {
            ty.is_data() && structure.members.iter().all(|member| is_plain(&member.ty))
        }
        _ => matches!(ty, Ty::Number(Scalar::F16 | Scalar::F32, _)),
    }
}

impl Executor<'_> {
    pub(super) fn call(&mut self, callee: usize, arguments: &[Expr]) -> Result<Value> {
        let (routine, place) = (&self.subject.module.functions[callee], self.place.clone());
        // The variables that parameters are copied back to.
        let mut targets: Vec<(usize, Location)> = Vec::new();
        let values = self.each(
            arguments.iter().zip(&routine.parameters).enumerate(),
            |this, (at, (argument, passing))| {
                if *passing == Passing::Value {
                    return match argument.variable() {
                        Some(_) if routine.locals[at].ty.is_handle() => this.lazy(argument),
                        Some(_) => this.lazy(argument).map(|value| this.copied(value)),
                        None => this.evaluate(argument),
                    };
                }
                let location = this.locate(argument)?;
                let value = match passing {
                    Passing::Reference => return Ok(Value::Reference(Rc::new(location))),
                    Passing::InOut => this.read_lazily(&location).map(|own| this.copied(own))?,
                    _ => {
                        this.at(&routine.place);
                        this.zero(&argument.ty, true)?
                    }
                };
                targets.extend(
                    (*passing == Passing::Out || routine.locals[at].is_written)
                        .then_some((at, location))
                        .filter(|_| !matches!(argument.ty, Ty::Array(_, None))),
                );
                Ok(value)
            },
        )?;
        self.at(&place);
        if let Some(helper) = self.helper(callee)? {
            self.call_depth = self.call_depth.max(helper.depth + 1);
            self.check_call_depth(self.call_depth)?;
            let ids: Vec<Id> = self.each(&values, Self::pack)?.concat();
            let result = self.graph.call(&helper.program, &ids);
            let leaves = routine.result.leaves().into_iter();
            let leaves: Vec<Id> =
                leaves.map(|leaf| self.graph.slice(result, leaf.columns)).collect();
            return self.unpack(&routine.result, &mut leaves.into_iter());
        }
        let frame = Frame::new(&routine.locals, Some(place.into()), self.frame.depth + 1);
        let frame = Frame { is_stand_in: routine.is_stand_in, ..frame };
        let (result, finals) = self.in_frame(frame, |this| this.inline(routine, values))?;
        for (at, location) in targets {
            self.write(&location, finals[at].clone())?;
        }
        Ok(result)
    }

    /// Runs the body of the current frame's function, and gives what it returns and what its parameters
    /// end up as.
    pub(super) fn inline(
        &mut self,
        routine: &Routine,
        values: Vec<Value>,
    ) -> Result<(Value, Vec<Value>)> {
        let base = self.numbers.len();
        for (at, value) in values.into_iter().enumerate() {
            self.bind(at, value);
        }
        self.region(Exit::Return, |this| {
            this.run(&routine.body)?;
            this.at(&routine.place);
            let missing =
                if this.is_live { this.zero(&routine.result, true)? } else { Value::Void };
            this.jump(Exit::Return, missing)
        })?;
        let returned = match core::mem::take(&mut self.state.returned) {
            // Every path has discarded the fragment.
            Value::Void => self.zero(&routine.result, false)?,
            returned => returned,
        };
        Ok((returned, self.state.locals[base..].to_vec()))
    }

    /// A function's own program, if it has only floats to take and give and touches nothing else.
    fn helper(&mut self, callee: usize) -> Result<Option<Helper>> {
        if let Some(known) = self.helpers.get(&callee) {
            return Ok(known.clone());
        }
        let routine = &self.subject.module.functions[callee];
        let parameters = &routine.locals[..routine.parameters.len()];
        let mut types = parameters.iter().map(|own| &own.ty).chain([&routine.result]);
        let is_simple =
            !routine.is_stand_in && types.all(|ty| ty.size() <= limits::PARAMETERS && is_plain(ty));
        if !is_simple || routine.parameters.iter().any(|&passing| passing != Passing::Value) {
            return Ok(None);
        }
        let (subject, depth) =
            (Subject { declarations: None, ..self.subject }, self.frame.depth + 1);
        self.check_call_depth(depth)?;
        let mut own =
            Executor::new(subject, self.effort, self.helpers, &routine.locals, &routine.place);
        own.frame.depth = depth;
        let helper = own.helper_program(routine).ok();
        // If it failed only because its callers had used up the steps, that must not be remembered.
        self.spend(0)?;
        self.helpers.insert(callee, helper.clone());
        Ok(helper)
    }

    fn helper_program(&mut self, routine: &Routine) -> Result<Helper> {
        let parameters = &routine.locals[..routine.parameters.len()];
        let values =
            self.each(parameters, |this, own| this.input(&own.name, &own.ty, &Input::Unknown))?;
        let (result, _) = self.inline(routine, values)?;
        Ok(Helper { program: self.program(routine, &result)?, depth: self.call_depth })
    }
}

//! What a function reads from outside, as parameters.

use super::input::Input;
use super::value::{Outside, Selector, Value};
use super::{Executor, Frame};
use crate::ir::effort::{Result, Walk};
use crate::ir::limits;
use crate::ir::module::{Scalar, Start, Ty};
use crate::ir::{Form, Id};
use std::collections::HashMap;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

/// The scalars and vectors that the program takes.
#[derive(Default)]
pub struct Inputs {
    /// What each one is, in order.
    pub leaves: Vec<(Scalar, Input)>,
    /// The first of them that has each name.
    names: HashMap<String, usize>,
    /// For each [`Outside::key`] that has been read, which of them it is, and its value.
    read: HashMap<String, (usize, Value)>,
}

impl Inputs {
    /// Forgets all but the first.
    pub fn truncate(&mut self, count: usize) {
        self.leaves.truncate(count);
        self.names.retain(|_, number| *number < count);
        self.read.retain(|_, (number, _)| *number < count);
    }
}

impl Executor<'_> {
    /// What a global holds when the function begins.
    pub(super) fn global(&mut self, number: usize) -> Result<Value> {
        if let Some(known) = self.initial.get(&number) {
            return Ok(known.clone());
        }
        let global = &self.subject.module.globals[number];
        if global.is_written {
            self.require_inlining()?;
        }
        // A global is read when first needed, but its value was set before the function did anything.
        let (written, reached) =
            (core::mem::take(&mut self.state.globals), self.state.reached.take());
        let value = self.in_frame(Frame::new(&[], None, self.frame.depth + 1), |this| {
            this.at(&global.place);
            match &global.start {
                Start::Input => {
                    this.require_inlining()?;
                    let (ty, input) = (global.ty.clone(), Input::Global(number));
                    let outside = Outside::new(ty, format!("{number}"), &global.name, input);
                    let is_stored = global.is_shared && global.is_written;
                    Ok(if is_stored { outside.shared() } else { outside }.into())
                }
                Start::Value(value) => this.evaluate(value),
                start => this.zero(&global.ty, matches!(start, Start::Unset)),
            }
        });
        self.state.globals.extend(written);
        self.state.reached = reached;
        Ok(self.initial.entry(number).or_insert(value?).clone())
    }

    /// An array's element at an index that is not constant.
    pub(super) fn any_element(&self, array: &Outside, index: Id, scalar: Scalar) -> Outside {
        let (ty, key) =
            (array.ty.part(0), format!("{}[{}]", array.key, self.graph.fingerprint(index)));
        Outside {
            address: array.address_of(Selector::Index(index, scalar), &ty, &key),
            ty,
            key,
            indices: [&array.indices[..], &[index]].concat(),
            input: Input::Element(array.input.clone().into()),
            ..array.clone()
        }
    }

    /// Makes a parameter of a scalar or a vector from outside. Any other value stays as it is.
    pub(super) fn force(&mut self, value: Value) -> Result<Value> {
        match &value {
            Value::Outside(outside) if matches!(outside.ty, Ty::Number(..)) => {
                match &outside.address {
                    Some(address) => self.load(outside, address),
                    None => self.looked_up("element", outside),
                }
            }
            _ => Ok(value),
        }
    }

    /// The parameter for a scalar or a vector from outside, as what `function` finds at its indices.
    pub(super) fn looked_up(&mut self, function: &str, outside: &Outside) -> Result<Value> {
        if let Some((_, known)) = self.inputs.read.get(&outside.key) {
            return Ok(known.clone());
        }
        self.require_inlining()?;
        let numbered = (2..).map(|number| format!("{}_{number}", outside.path));
        let mut names = [outside.name.clone(), outside.path.clone()].into_iter().chain(numbered);
        let name = names.find(|name| !self.inputs.names.contains_key(name)).unwrap_or_default();
        let mut ids = self.parameters(&name, &outside.ty, &outside.input)?;
        if !outside.indices.is_empty() {
            let scalar = outside.ty.scalar().filter(|&own| own != Scalar::Bool).unwrap_or_default();
            let operands = [&ids[..], &outside.indices].concat();
            let sample = Form::Sample(format!("{function} of {}", outside.path).into());
            ids = vec![self.graph.node(scalar, sample, &operands)];
        }
        let value = self.unpack(&outside.ty, &mut ids.into_iter())?;
        self.inputs.read.insert(outside.key.clone(), (self.inputs.leaves.len() - 1, value.clone()));
        Ok(value)
    }

    /// A value made of numbers, from the parameters that it flattens to.
    pub(super) fn input(&mut self, name: &str, ty: &Ty, input: &Input) -> Result<Value> {
        let ids = self.parameters(name, ty, input)?;
        self.unpack(ty, &mut ids.into_iter())
    }

    /// Declares a parameter, and gives the node of each scalar and vector in it.
    fn parameters(&mut self, name: &str, ty: &Ty, input: &Input) -> Result<Vec<Id>> {
        let ids = self.leaves(&Outside::new(ty.clone(), String::new(), name, input.clone()))?;
        self.graph.declare(name, ty);
        Ok(ids)
    }

    fn leaves(&mut self, whole: &Outside) -> Result<Vec<Id>> {
        let Ty::Number(scalar, len) = whole.ty else {
            let parts = 0..self.count(&whole.ty)?;
            return Ok(self.each(parts, |this, index| this.leaves(&whole.part(index)))?.concat());
        };
        let number = self.inputs.leaves.len();
        if self.effort.exceeds(number + 1, limits::PARAMETERS) {
            let limit = limits::PARAMETERS;
            return self
                .refuse(format!("the function reads more values than the limit of {limit}"));
        }
        self.inputs.leaves.push((scalar, whole.input.clone()));
        self.inputs.names.entry(whole.name.clone()).or_insert(number);
        Ok(vec![
            self.graph.parameter(if scalar == Scalar::Bool { Scalar::F32 } else { scalar }, len),
        ])
    }
}

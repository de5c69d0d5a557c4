//! What a function reads from outside, as parameters.

use super::interface::fields;
use super::value::{Outside, Value};
use super::{Flattener, Frame};
use crate::catalog::Source;
use crate::ir::module::{Scalar, Start, Ty};
use crate::ir::{Form, Id};
use crate::languages::read::effort::Walk;
use crate::languages::read::limits;
use crate::languages::read::meaning::Meaning;
use crate::languages::read::source::Result;
use std::collections::HashMap;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

/// The scalars and vectors that the program takes.
#[derive(Default)]
pub struct Intake {
    /// What each one is, in order.
    pub meanings: Vec<(Scalar, Meaning)>,
    /// The first of them that has each name.
    names: HashMap<String, usize>,
    /// For each [`Outside::key`] that has been read, which of them it is, and its value.
    read: HashMap<String, (usize, Value)>,
}

impl Intake {
    /// Forgets all but the first.
    pub fn truncate(&mut self, count: usize) {
        self.meanings.truncate(count);
        self.names.retain(|_, number| *number < count);
        self.read.retain(|_, (number, _)| *number < count);
    }
}

impl Flattener<'_> {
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
                    let meaning = this.require_inlining()?.0.globals[number].clone();
                    Ok(Outside::new(global.ty.clone(), format!("{number}"), &global.name, meaning)
                        .into())
                }
                Start::Value(value) => {
                    let value = this.evaluate(value)?;
                    this.name(value, &global.name, &global.comment)
                }
                start => this.zero(&global.ty, matches!(start, Start::Unset)),
            }
        });
        self.state.globals.extend(written);
        self.state.reached = reached;
        Ok(self.initial.entry(number).or_insert(value?).clone())
    }

    /// Its vector, element or member of this number.
    pub(super) fn part_outside(&self, whole: &Outside, index: usize) -> Outside {
        let (ty, own) = (whole.ty.part(index), whole.ty.part_name(index));
        let mut meaning = match (&whole.ty, self.subject.meanings) {
            (Ty::Struct(structure), Some((_, members)))
                if whole.meaning.source != Source::Comment =>
            {
                members.get(structure, index)
            }
            (Ty::Matrix(_, count, len), _) => whole.meaning.of_vector(index, *count, *len),
            _ => Meaning { default: None, built_in: None, ..whole.meaning.clone() },
        };
        if let Some(default) = &whole.meaning.default {
            let start: usize = match whole.ty {
                Ty::Struct(_) => (0..index).map(|earlier| whole.ty.part(earlier).size()).sum(),
                _ => index * ty.size(),
            };
            meaning.default = default.get(start..start + ty.size()).map(Vec::from);
        }
        let is_member = matches!(whole.ty, Ty::Struct(_));
        Outside {
            ty,
            key: format!("{}.{index}", whole.key),
            name: if is_member && !whole.is_numbered {
                own.clone()
            } else {
                format!("{}_{own}", whole.name)
            },
            path: format!("{}_{own}", whole.path),
            is_numbered: whole.is_numbered || !is_member,
            indices: whole.indices.clone(),
            meaning,
        }
    }

    /// An array's element at an index that is not constant.
    pub(super) fn any_element(&self, array: &Outside, index: Id) -> Outside {
        Outside {
            ty: array.ty.part(0),
            key: format!("{}[{}]", array.key, self.graph.fingerprint(index)),
            indices: [&array.indices[..], &[index]].concat(),
            meaning: Meaning { built_in: None, ..array.meaning.clone() },
            ..array.clone()
        }
    }

    /// Makes a parameter of a scalar or a vector from outside. Any other value stays as it is.
    pub(super) fn force(&mut self, value: Value) -> Result<Value> {
        match &value {
            Value::Outside(outside) if matches!(outside.ty, Ty::Number(..)) => {
                self.looked_up("element", outside)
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
        let mut ids = self.parameters(&name, &outside.ty, &outside.meaning)?;
        if !outside.indices.is_empty() {
            let scalar = outside.ty.scalar().filter(|&own| own != Scalar::Bool).unwrap_or_default();
            let operands = [&ids[..], &outside.indices].concat();
            let sample = Form::Sample(format!("{function} of {}", outside.path).into());
            ids = vec![self.graph.node(scalar, sample, &operands)];
        }
        let value = self.unpack(&outside.ty, &mut ids.into_iter())?;
        self.inputs
            .read
            .insert(outside.key.clone(), (self.inputs.meanings.len() - 1, value.clone()));
        Ok(value)
    }

    /// A value made of numbers, from the parameters that it flattens to.
    pub(super) fn input(&mut self, name: &str, ty: &Ty, meaning: &Meaning) -> Result<Value> {
        let ids = self.parameters(name, ty, meaning)?;
        self.unpack(ty, &mut ids.into_iter())
    }

    fn parameters(&mut self, name: &str, ty: &Ty, meaning: &Meaning) -> Result<Vec<Id>> {
        let formats =
            self.note_leaves(&Outside::new(ty.clone(), String::new(), name, meaning.clone()))?;
        let mut rest = &formats[..];
        let parameter = |(name, ty): (String, crate::ir::Type)| -> Id {
            self.graph.parameter(&name, ty, rest.split_off(..ty.scalars()).unwrap_or_default())
        };
        Ok(fields(name, ty).into_iter().map(parameter).collect())
    }

    /// Notes what each scalar and vector in a value is, and gives the format of each number.
    fn note_leaves(&mut self, whole: &Outside) -> Result<Vec<Scalar>> {
        let Ty::Number(scalar, len) = whole.ty else {
            let parts = 0..self.count(&whole.ty)?;
            return Ok(self
                .each(parts, |this, index| this.note_leaves(&this.part_outside(whole, index)))?
                .concat());
        };
        if self.inputs.meanings.len() == limits::PARAMETERS {
            return self.refuse(format!(
                "the function reads more values than the limit of {}",
                limits::PARAMETERS
            ));
        }
        self.inputs.meanings.push((scalar, whole.meaning.clone()));
        self.inputs.names.entry(whole.name.clone()).or_insert(self.inputs.meanings.len() - 1);
        Ok(vec![if scalar == Scalar::Bool { Scalar::F32 } else { scalar }; len])
    }
}

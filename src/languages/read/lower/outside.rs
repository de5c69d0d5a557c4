//! What a function reads from outside, as parameters.

use super::Lowering;
use super::graph::hash_of;
use super::interface::fields;
use super::value::{Lowered, Outside};
use crate::catalog::Source;
use crate::ir::Id;
use crate::languages::read::limits;
use crate::languages::read::meaning::Meaning;
use crate::languages::read::source::Result;
use crate::languages::read::ty::{Element, Ty};
use std::collections::{HashMap, HashSet};
use std::format;
use std::string::String;
use std::vec::Vec;

/// The scalars and vectors that the program takes.
#[derive(Default)]
pub struct Intake {
    /// What each one is, in order.
    pub meanings: Vec<(Element, Meaning)>,
    pub names: HashSet<String>,
    /// The value of each [`Outside::key`] that has been read.
    read: HashMap<String, Lowered>,
}

impl Outside {
    /// Its vector, element or member of this number.
    pub fn part(&self, index: usize) -> Self {
        let (ty, own) = (self.ty.part(index), self.ty.part_name(index));
        let mut meaning = match &self.ty {
            Ty::Struct(structure) if self.meaning.source != Source::Comment => {
                structure.members[index].meaning.clone()
            }
            Ty::Matrix(count, len) => self.meaning.of_vector(index, *count, *len),
            _ => Meaning { default: None, built_in: None, ..self.meaning.clone() },
        };
        if let Some(default) = &self.meaning.default {
            let start: usize = match self.ty {
                Ty::Struct(_) => (0..index).map(|earlier| self.ty.part(earlier).size()).sum(),
                _ => index * ty.size(),
            };
            meaning.default = default.get(start..start + ty.size()).map(Vec::from);
        }
        let is_member = matches!(self.ty, Ty::Struct(_));
        Self {
            ty,
            key: format!("{}.{index}", self.key),
            name: if is_member && !self.is_numbered {
                own.clone()
            } else {
                format!("{}_{own}", self.name)
            },
            path: format!("{}_{own}", self.path),
            is_numbered: self.is_numbered || !is_member,
            meaning,
        }
    }

    /// Its element at an index that is not constant, and has this fingerprint.
    pub fn any_element(&self, index: u64) -> Self {
        let meaning = Meaning { built_in: None, ..self.meaning.clone() };
        Self { ty: self.ty.part(0), key: format!("{}[{index}]", self.key), meaning, ..self.clone() }
    }
}

impl Lowering<'_> {
    /// Makes a parameter of a scalar or a vector from outside. Any other value stays as it is.
    pub(super) fn force(&mut self, value: Lowered) -> Result<Lowered> {
        let Lowered::Outside(outside) = &value else { return Ok(value) };
        let Ty::Number(..) = outside.ty else { return Ok(value) };
        if let Some(known) = self.inputs.read.get(&outside.key) {
            return Ok(known.clone());
        }
        self.touch_outside()?;
        let numbered = (2..).map(|number| format!("{}_{number}", outside.path));
        let mut names = [outside.name.clone(), outside.path.clone()].into_iter().chain(numbered);
        let name = names.find(|name| !self.inputs.names.contains(name)).unwrap_or_default();
        let value = self.input(&name, &outside.ty, &outside.meaning)?;
        self.inputs.read.insert(outside.key.clone(), value.clone());
        Ok(value)
    }

    /// Adds the parameters that a value made of numbers flattens to.
    pub(super) fn input(&mut self, name: &str, ty: &Ty, meaning: &Meaning) -> Result<Lowered> {
        self.note_leaves(&Outside::new(ty.clone(), String::new(), name, meaning.clone()))?;
        let fields = fields(name, ty);
        let ids: Vec<Id> =
            fields.iter().map(|(name, ty)| self.graph.parameter(name, *ty)).collect();
        self.unpack(ty, &mut ids.into_iter())
    }

    fn note_leaves(&mut self, whole: &Outside) -> Result<()> {
        let Ty::Number(scalar, _) = whole.ty else {
            return (0..self.count(&whole.ty)?)
                .try_for_each(|index| self.note_leaves(&whole.part(index)));
        };
        if self.inputs.meanings.len() == limits::PARAMETERS {
            return self.refuse(format!(
                "the function reads more values than the limit of {}",
                limits::PARAMETERS
            ));
        }
        self.inputs.meanings.push((scalar, whole.meaning.clone()));
        self.inputs.names.insert(whole.name.clone());
        Ok(())
    }

    /// A number that stands for the computation of some values.
    pub(super) fn fingerprints(&mut self, values: &[Lowered]) -> Result<u64> {
        let numbers = values.iter().filter(|value| value.ty().count().is_some());
        let scalars = self.each(numbers, Self::scalars)?.concat();
        let ids = self.each(scalars, Self::float)?;
        let numbers: Vec<u64> = ids.iter().map(|&id| self.graph.fingerprint(id)).collect();
        let samplers = values.iter().filter_map(|value| match value {
            Lowered::Outside(outside) if outside.ty == Ty::Sampler => Some(&outside.key),
            _ => None,
        });
        Ok(hash_of((numbers, samplers.collect::<Vec<&String>>())))
    }

    /// The length of a buffer's array, which is a parameter too.
    pub(super) fn array_length(&mut self, array: &Lowered) -> Result<Lowered> {
        let Lowered::Outside(array) = array else {
            return self.refuse("only a buffer's array has a length to ask for");
        };
        let (key, name) = (format!("{}.length", array.key), format!("{}_length", array.name));
        self.force(
            Outside::new(Ty::Number(Element::Uint, 1), key, &name, Meaning::default()).into(),
        )
    }

    /// A screen derivative, which is a parameter named after the function that takes it.
    pub(super) fn derivative(&mut self, name: &str, of: &Lowered) -> Result<Lowered> {
        let ty = Ty::Number(Element::Float, self.shape(of)?.1);
        let key = format!("{name}({})", self.fingerprints(core::slice::from_ref(of))?);
        let meaning = match name.starts_with("fwidth") {
            true => Meaning::number(0.0..=1.0, Some(0.0..=f32::INFINITY)),
            false => Meaning::number(-1.0..=1.0, None),
        };
        self.force(Outside::new(ty, key, name, meaning).into())
    }
}

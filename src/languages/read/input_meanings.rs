//! The meaning of each input of a program, from what is said of the variable that it lies in.

use super::meaning::{Meaning, Meanings, Members};
use crate::catalog::{Role, Source};
use crate::ir::flatten::{Declarations, Input};
use crate::ir::module::{Along, Asked, Texture, Ty};
use std::vec::Vec;

/// Finds the meaning of any input of a module, such as a member of a uniform or a texture's size.
pub struct InputMeanings<'a> {
    pub variables: &'a Meanings,
    pub members: &'a Members,
}

impl Declarations for InputMeanings<'_> {
    fn has_default(&self, input: &Input) -> bool {
        self.of(input).default.is_some()
    }

    fn is_buffer(&self, parameter: usize) -> bool {
        self.variables.parameters[parameter].1
    }

    fn is_built_in(&self, global: usize) -> bool {
        self.variables.globals[global].built_in.is_some()
    }
}

impl InputMeanings<'_> {
    pub fn of(&self, input: &Input) -> Meaning {
        match input {
            Input::Unknown => Meaning::default(),
            Input::Parameter(number) => self.variables.parameters[*number].0.clone(),
            Input::Global(number) => self.variables.globals[*number].clone(),
            Input::Part(whole, ty, index) => self.of_part(self.of(whole), ty, *index),
            Input::Element(array) => Meaning { built_in: None, ..self.of(array) },
            Input::Lookup(texture, format, asked, len) => {
                of_lookup(self.of(texture), *format, *asked, *len)
            }
            Input::Derivative(Along::Both) => Meaning::number(0.0..=1.0, Some(0.0..=f32::INFINITY)),
            Input::Derivative(_) => Meaning::number(-1.0..=1.0, None),
        }
    }

    fn of_part(&self, whole: Meaning, ty: &Ty, index: usize) -> Meaning {
        let mut meaning = match ty {
            Ty::Struct(structure) if whole.source != Source::Comment => {
                self.members.get(structure, index)
            }
            Ty::Matrix(_, count, len) => whole.of_vector(index, *count, *len),
            _ => Meaning { default: None, built_in: None, link: None, ..whole.clone() },
        };
        if let (Some(invocation), Some(sizes)) =
            (meaning.invocation.take(), self.variables.workgroup)
        {
            invocation.narrow(&mut meaning, sizes, ty.part(index).size());
        }
        if let Some(default) = whole.default {
            meaning.default = default.get(ty.columns(index)).map(Vec::from);
        }
        meaning
    }
}

/// The meaning of the `len` numbers that a texture gives.
fn of_lookup(texture: Meaning, format: Texture, asked: Asked, len: usize) -> Meaning {
    /// The largest size of a texture on common GPUs.
    const LARGEST: f32 = 16384.0;

    let count = |most: f32| Meaning::number(1.0..=most, Some(1.0..=f32::INFINITY));
    let texels = match asked {
        Asked::Size => return count(LARGEST),
        Asked::Count => return count(16.0),
        Asked::Level => return Meaning::number(0.0..=LARGEST.log2(), None),
        Asked::Texels { compares, .. } if compares || format.is_depth => {
            Meaning::number(0.0..=1.0, Some(0.0..=1.0))
        }
        _ if format.scalar.is_float() && !texture.says_values() => Meaning::number(0.0..=1.0, None),
        _ => Meaning { built_in: None, default: None, ..texture }.cut(len),
    };
    Meaning { role: Some(if len > 2 { Role::Color } else { Role::Number }), ..texels }
}

//! What lies beyond a pixel: samples, derivatives and sizes. Each is a parameter, the same one wherever the
//! coordinates are computed alike.

use super::Executor;
use super::input::Input;
use super::value::{Outside, Value};
use crate::ir::effort::{Result, Walk};
use crate::ir::module::{Along, Asked, Grain, Lookup, Scalar, Ty};
use crate::ir::{Id, Language, hash_of};
use std::format;
use std::string::String;
use std::vec::Vec;

impl Executor<'_> {
    pub(super) fn look_up(&mut self, lookup: &Lookup, ty: &Ty) -> Result<Value> {
        let (place, name) = (self.place.clone(), lookup.query.name());
        let texture = self.lazy(&lookup.texture)?;
        let (Value::Outside(texture), Ty::Texture(format)) = (&texture, &lookup.texture.ty) else {
            return self.refuse(format!("expected a texture, but found {}", texture.ty()));
        };
        let operands =
            self.each(lookup.sampler.iter().chain(lookup.query.operands()), Self::evaluate)?;
        self.at(&place);
        let asked = Asked::by(name);
        let suffix = match asked {
            Asked::Size => "_size",
            Asked::Count => "_count",
            Asked::Level => "_lod",
            Asked::Texels { .. } => "",
        };
        let (coordinates, key) = self.coordinates(&operands)?;
        let sample = Outside {
            ty: ty.clone(),
            key: format!("{name}({}, {key})", texture.key),
            name: format!("{}{suffix}", texture.name),
            path: format!("{}{suffix}", texture.path),
            is_numbered: false,
            indices: [&texture.indices[..], &coordinates].concat(),
            input: Input::Lookup(texture.input.clone().into(), *format, asked, ty.size()),
            address: None,
        };
        let sample = match (asked, &texture.address) {
            (Asked::Texels { .. }, Some(address)) => {
                self.as_of(sample, address, &self.state.ledger)
            }
            _ => sample,
        };
        self.looked_up(name, &sample)
    }

    /// The nodes of the numbers among some values, and a number that stands for how all are computed.
    fn coordinates(&mut self, values: &[Value]) -> Result<(Vec<Id>, u64)> {
        let ids =
            self.each(values.iter().filter(|value| value.ty().is_data()), Self::pack)?.concat();
        let numbers: Vec<u64> = ids.iter().map(|&id| self.graph.fingerprint(id)).collect();
        let samplers = values.iter().filter_map(|value| match value {
            Value::Outside(outside) if outside.ty == Ty::Sampler => Some(&outside.key),
            _ => None,
        });
        Ok((ids, hash_of((numbers, samplers.collect::<Vec<&String>>()))))
    }

    /// A screen derivative, whose parameter has the name that the language has for it.
    pub(super) fn derivative(&mut self, along: Along, grain: Grain, of: &Value) -> Result<Value> {
        let in_wgsl = along.name(grain, Language::Wgsl).unwrap_or_default();
        let name = along.name(grain, self.subject.module.language).unwrap_or(in_wgsl.clone());
        let (indices, key) = self.coordinates(core::slice::from_ref(of))?;
        let derivative =
            Outside::new(of.ty(), format!("{name}({key})"), &name, Input::Derivative(along));
        self.looked_up(&in_wgsl, &Outside { indices, ..derivative })
    }

    /// The length of a buffer's array.
    pub(super) fn array_length(&mut self, array: &Value) -> Result<Value> {
        let Value::Outside(array) = array else {
            return self.refuse("only a buffer's array has a length to ask for");
        };
        let (key, name) = (format!("{}.length", array.key), format!("{}_length", array.name));
        self.force(Outside::new(Ty::Number(Scalar::U32, 1), key, &name, Input::Unknown).into())
    }
}

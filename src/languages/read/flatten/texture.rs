//! What lies beyond a pixel: samples, derivatives and sizes. Each is a parameter, the same one wherever the
//! coordinates are computed alike.

use super::Flattener;
use super::value::{Outside, Value};
use crate::catalog::Role;
use crate::ir::module::{Along, Asked, Grain, Lookup, Scalar, Ty};
use crate::ir::{Id, Language, hash_of};
use crate::languages::read::effort::Walk;
use crate::languages::read::meaning::Meaning;
use crate::languages::read::source::Result;
use std::format;
use std::string::String;
use std::vec::Vec;

/// The largest size of a texture on common GPUs.
const LARGEST: f32 = 16384.0;

impl Flattener<'_> {
    pub(super) fn look_up(&mut self, lookup: &Lookup, ty: &Ty) -> Result<Value> {
        let (place, name) = (self.place.clone(), lookup.query.name());
        let texture = self.lazy(&lookup.texture)?;
        let (Value::Outside(texture), Ty::Texture(format)) = (&texture, &lookup.texture.ty) else {
            return self.refuse(format!("expected a texture, but found {}", texture.ty()));
        };
        let operands =
            self.each(lookup.sampler.iter().chain(lookup.query.operands()), Self::evaluate)?;
        self.at(&place);
        let count = |most: f32| Meaning::number(1.0..=most, Some(1.0..=f32::INFINITY));
        let (suffix, meaning) = match Asked::by(name) {
            Asked::Size => ("_size", count(LARGEST)),
            Asked::Count => ("_count", count(16.0)),
            Asked::Level => ("_lod", Meaning::number(0.0..=LARGEST.log2(), None)),
            Asked::Texels { compares, .. } => {
                let stated = Meaning { built_in: None, default: None, ..texture.meaning.clone() };
                let meaning = match compares || format.is_depth {
                    true => Meaning::number(0.0..=1.0, Some(0.0..=1.0)),
                    _ if format.scalar.is_float() && !stated.says_values() => {
                        Meaning::number(0.0..=1.0, None)
                    }
                    _ => stated.cut(ty.size()),
                };
                (
                    "",
                    Meaning {
                        role: Some(if ty.size() > 2 { Role::Color } else { Role::Number }),
                        ..meaning
                    },
                )
            }
        };
        let (coordinates, key) = self.coordinates(&operands)?;
        let sample = Outside {
            ty: ty.clone(),
            key: format!("{name}({}, {key})", texture.key),
            name: format!("{}{suffix}", texture.name),
            path: format!("{}{suffix}", texture.path),
            is_numbered: false,
            indices: [&texture.indices[..], &coordinates].concat(),
            meaning,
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
        let meaning = match along {
            Along::Both => Meaning::number(0.0..=1.0, Some(0.0..=f32::INFINITY)),
            _ => Meaning::number(-1.0..=1.0, None),
        };
        let (indices, key) = self.coordinates(core::slice::from_ref(of))?;
        let derivative = Outside::new(of.ty(), format!("{name}({key})"), &name, meaning);
        self.looked_up(&in_wgsl, &Outside { indices, ..derivative })
    }

    /// The length of a buffer's array.
    pub(super) fn array_length(&mut self, array: &Value) -> Result<Value> {
        let Value::Outside(array) = array else {
            return self.refuse("only a buffer's array has a length to ask for");
        };
        let (key, name) = (format!("{}.length", array.key), format!("{}_length", array.name));
        self.force(Outside::new(Ty::Number(Scalar::U32, 1), key, &name, Meaning::default()).into())
    }
}

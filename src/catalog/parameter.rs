//! A function's parameters, and what their names say about them.

use crate::math::internal::{Field, Type};
use core::ops::{Range, RangeInclusive};
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

/// What a parameter stands for, which decides how it is sampled and shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A number, spread evenly over its range.
    Number,
    /// A positive number whose range spans orders of magnitude.
    Scale,
    /// A whole number.
    Whole,
    /// A unit vector.
    Direction,
    /// A point, or a vector of any length, with each component in the range.
    Position,
    /// A colour, or another value for each channel, with each component in the range.
    Color,
}

/// A scalar or a vector that a function takes. A struct's fields count as parameters.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Parameter {
    /// Its name, as the command line has it.
    pub name: String,
    /// Its description, if it is a struct's field.
    pub doc: &'static str,
    /// What it stands for.
    pub kind: Kind,
    /// Its place in a row of arguments.
    pub columns: Range<usize>,
    /// The usual values of each component: what checks sample and sliders span. It is no limit.
    pub range: RangeInclusive<f32>,
    /// The value that it has when it is left out, if it may be.
    pub default: Option<Vec<f32>>,
    /// A typical value, for plots to start from: the default if it has one.
    pub example: Vec<f32>,
}

const FIRST_COLOR: [f32; 3] = [0.95, 0.6, 0.25];
const SECOND_COLOR: [f32; 3] = [0.2, 0.45, 0.8];

/// Some names, and the kind, usual range and typical value of parameters that have them.
type Convention = (&'static [&'static str], Kind, RangeInclusive<f32>, &'static [f32]);

#[rustfmt::skip]
const CONVENTIONS: &[Convention] = &[
    (&["normal", "n"], Kind::Direction, -1.0..=1.0, &[0.0, 0.0, 1.0]),
    (&["view", "v"], Kind::Direction, -1.0..=1.0, &[0.0, 0.0, 1.0]),
    (&["light", "l", "direction"], Kind::Direction, -1.0..=1.0, &[-0.48, 0.6, 0.64]),
    (&["up"], Kind::Direction, -1.0..=1.0, &[0.0, 1.0, 0.0]),
    (&["position", "surface"], Kind::Position, -10.0..=10.0, &[0.0, 0.0, -2.0]),
    (&["camera"], Kind::Position, -10.0..=10.0, &[0.0, 0.0, 5.0]),
    (&["offset", "rim_offset"], Kind::Position, -0.5..=0.5, &[0.3, 0.0, 0.0]),
    (&["light_color"], Kind::Color, 0.0..=2.0, &[1.0]),
    (&["cool", "ground", "dark"], Kind::Color, 0.0..=1.0, &[0.05, 0.08, 0.35]),
    (&["power", "rim_power"], Kind::Number, 1.0..=16.0, &[3.0]),
    (&["shininess"], Kind::Scale, 1.0..=2048.0, &[50.0]),
    (&["distance"], Kind::Number, 0.0..=12.0, &[2.0]),
    (&["range"], Kind::Number, 1.0..=20.0, &[10.0]),
    (&["decay"], Kind::Number, 0.5..=3.0, &[1.0]),
    (&["attenuation", "shadow", "f90"], Kind::Number, 0.0..=1.0, &[1.0]),
    (&["softness"], Kind::Number, 0.01..=1.0, &[0.1]),
    (&["f0"], Kind::Number, 0.0..=1.0, &[0.04]),
    (&["cos_inner"], Kind::Number, 0.8..=1.0, &[0.94]),
    (&["cos_outer"], Kind::Number, 0.0..=0.79, &[0.71]),
    (&["edge0", "start"], Kind::Number, 0.0..=0.45, &[0.25]),
    (&["edge1", "end"], Kind::Number, 0.55..=1.0, &[0.75]),
];

impl Parameter {
    /// The parameters that `fields` flatten to.
    pub(super) fn flatten(fields: &[Field]) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for field in fields {
            let default = match field.ty {
                Type::Struct(layout) => Some(layout.default),
                _ => None,
            };
            let start = all.last().map_or(0, |last| last.columns.end);
            for (mut parameter, _) in leaves(field.name, field.doc, field.ty) {
                let first = all.last().map_or(0, |last| last.columns.end);
                parameter.columns = first..first + parameter.example.len();
                if let Some(default) = default {
                    let components = parameter.columns.clone().map(|at| default(at - start));
                    parameter.example = components.collect();
                    parameter.default = Some(parameter.example.clone());
                }
                // A plot of a blend between two colours shows nothing if they are alike.
                let repeats = all.iter().any(|other| other.example == FIRST_COLOR);
                if parameter.example == FIRST_COLOR && repeats {
                    parameter.example = SECOND_COLOR.into();
                }
                if all.iter().any(|other| other.name == parameter.name) {
                    parameter.name = format!("{}_{}", field.name, parameter.name);
                }
                all.push(parameter);
            }
        }
        all
    }

    fn conventional(name: &str, doc: &'static str, len: usize) -> Self {
        let is_vector = |kind: Kind| matches!(kind, Kind::Direction | Kind::Position | Kind::Color);
        let convention = CONVENTIONS
            .iter()
            .find(|(names, kind, ..)| names.contains(&name) && is_vector(*kind) == (len > 1));
        let (kind, range, example): (Kind, RangeInclusive<f32>, &[f32]) = match convention {
            Some((_, kind, range, example)) => (*kind, range.clone(), example),
            None if len > 1 => (Kind::Color, 0.0..=1.0, &FIRST_COLOR),
            None => (Kind::Number, 0.0..=1.0, &[0.5]),
        };
        let example = example.iter().copied().cycle().take(len).collect();
        Self {
            name: name.into(),
            doc: doc.trim(),
            kind,
            columns: 0..len,
            range,
            default: None,
            example,
        }
    }

    /// The names of its columns in a table: `power`, or `normal.x`, `normal.y` and `normal.z`.
    #[must_use]
    pub fn column_names(&self) -> Vec<String> {
        match self.columns.len() {
            1 => vec![self.name.clone()],
            len => ["x", "y", "z"][..len].iter().map(|c| format!("{}.{c}", self.name)).collect(),
        }
    }

    /// The largest magnitude for which every result is promised to be finite.
    #[must_use]
    pub fn limit(&self) -> f32 {
        let is_length = self.kind == Kind::Position || ["distance", "range"].contains(&&*self.name);
        if is_length { 1e12 } else { 1e6 }
    }
}

/// The scalars and vectors in a value, each with its path from `name` down.
pub(super) fn leaves(name: &str, doc: &'static str, ty: Type) -> Vec<(Parameter, String)> {
    let Type::Struct(layout) = ty else {
        return vec![(Parameter::conventional(name, doc, ty.scalars()), name.into())];
    };
    let inner = layout.fields.iter().flat_map(|field| leaves(field.name, field.doc, field.ty));
    inner.map(|(parameter, path)| (parameter, format!("{name}.{path}"))).collect()
}

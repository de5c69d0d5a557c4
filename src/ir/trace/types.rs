//! A shader's type for the shape of a Rust value.

use crate::ir::module::{Member, Scalar, Ty};
use crate::math::internal::{Field, Number, Shape, Struct};
use std::format;
use std::string::String;
use std::vec::Vec;

/// The structs that have been met, so that each has one declaration.
#[derive(Debug, Default)]
pub struct Types(Vec<(&'static Struct, Ty)>);

impl From<Number> for Scalar {
    fn from(number: Number) -> Self {
        match number {
            Number::Float => Self::F32,
            Number::Int => Self::I32,
            Number::Uint => Self::U32,
        }
    }
}

impl Types {
    pub fn of(&mut self, shape: Shape) -> Ty {
        match shape {
            Shape::Vector(number, len) => Ty::Number(number.into(), len),
            Shape::Matrix(len) => Ty::Matrix(Scalar::F32, len, len),
            Shape::Array(element, len) => Ty::Array(self.of(*element).into(), Some(len)),
            Shape::Struct(declared) => {
                match self.0.iter().find(|own| is_same(Shape::Struct(own.0), shape)) {
                    Some((_, known)) => known.clone(),
                    None => self.declare(declared),
                }
            }
        }
    }

    fn declare(&mut self, declared: &'static Struct) -> Ty {
        let shape = Shape::Struct(declared);
        let member = |field: &Field| Member {
            name: field.name.into(),
            doc: field.doc.into(),
            ty: self.of(field.shape),
        };
        let members = declared.fields.iter().map(member).collect();
        let default = declared.default.map(|default| {
            (0..shape.scalars())
                .map(|at| Scalar::from(shape.number(at)).of_bits(default(at).to_bits()))
                .collect()
        });
        let ty =
            Ty::structure_with_default(name(shape).into(), declared.doc.into(), members, default);
        self.0.push((declared, ty.clone()));
        ty
    }
}

/// Constants have no address to compare, so structs are the same if their declarations are.
fn is_same(a: Shape, b: Shape) -> bool {
    match (a, b) {
        (Shape::Struct(a), Shape::Struct(b)) => {
            let is_same_field =
                |(a, b): (&Field, &Field)| a.name == b.name && is_same(a.shape, b.shape);
            (a.name, a.fields.len()) == (b.name, b.fields.len())
                && a.fields.iter().zip(b.fields).all(is_same_field)
        }
        (Shape::Array(a, len), Shape::Array(b, other)) => len == other && is_same(*a, *b),
        (Shape::Vector(a, len), Shape::Vector(b, other)) => (a, len) == (b, other),
        (Shape::Matrix(len), Shape::Matrix(other)) => len == other,
        _ => false,
    }
}

/// A struct's name. A tuple is named for its parts: `TupleVec3Float`.
fn name(shape: Shape) -> String {
    match shape {
        Shape::Vector(number, 1) => format!("{number:?}"),
        Shape::Vector(Number::Float, len) => format!("Vec{len}"),
        Shape::Vector(number, len) => format!("{number:?}{len}"),
        Shape::Matrix(len) => format!("Mat{len}"),
        Shape::Array(element, len) => format!("{}Times{len}", name(*element)),
        Shape::Struct(Struct { name: "", fields, .. }) => {
            fields.iter().fold("Tuple".into(), |whole, field| whole + &name(field.shape))
        }
        Shape::Struct(declared) => declared.name.trim_start_matches("r#").into(),
    }
}

//! The one type parameter of a function or a struct, and the other types in terms of it.

use super::name;
use crate::ir::module::{Expr, Member, Scalar, Statement, Structure, Ty};
use crate::languages::print::walk::expressions;
use std::format;
use std::string::String;
use std::vec::Vec;

/// The type parameter, as its number of components. Vectors of several sizes need a `Vector`, since
/// only that has both a `Vec2` and a `Vec4`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Generic(usize);

pub const UINT: Ty = Ty::Number(Scalar::U32, 1);

/// Whether Rust has a value of this type. A texture or a buffer is none: the caller looks that up.
pub fn is_value(ty: &Ty) -> bool {
    match ty {
        Ty::Number(..) | Ty::Matrix(..) => true,
        Ty::Array(element, Some(_)) => is_value(element),
        Ty::Struct(structure) => fields(structure).next().is_some(),
        _ => false,
    }
}

/// The members that Rust has, with their numbers.
pub fn fields(structure: &Structure) -> impl Iterator<Item = (usize, &Member)> {
    structure.members.iter().enumerate().filter(|own| is_value(&own.1.ty))
}

pub fn is_tuple(structure: &Structure) -> bool {
    &*structure.members[0].name == "0"
}

/// Whether it is one of Rust's matrices. Any other is an array of its columns.
pub fn is_square(ty: &Ty) -> bool {
    matches!(ty, Ty::Matrix(_, count, len) if count == len && *len > 1)
}

/// `Int`, `Uint3` and so on.
pub fn integer_type(scalar: Scalar, len: usize) -> String {
    let stem = if scalar == Scalar::I32 { "Int" } else { "Uint" };
    if len == 1 { stem.into() } else { format!("{stem}{len}") }
}

/// A type in `f32` and glam's types.
pub fn plain_type(ty: &Ty) -> String {
    match ty {
        Ty::Number(scalar, len) if scalar.is_integer() => integer_type(*scalar, *len),
        Ty::Number(_, 1) => "f32".into(),
        Ty::Number(_, len) => format!("rimlight::glam::Vec{len}"),
        Ty::Matrix(_, len, _) if is_square(ty) => format!("rimlight::glam::Mat{len}"),
        Ty::Struct(structure) => name(&structure.name),
        _ => format!("[{}; {}]", plain_type(&ty.part(0)), ty.count().unwrap_or(0)),
    }
}

impl Generic {
    pub const REAL: Self = Self(1);

    pub fn joined(self, other: Self) -> Self {
        match (self.0, other.0) {
            (1, len) | (len, 1) => Self(len),
            (own, other) => Self(if own == other { own } else { 3 }),
        }
    }

    pub fn of_type(ty: &Ty) -> Self {
        match ty {
            Ty::Number(scalar, len) if !scalar.is_integer() => Self(*len),
            Ty::Matrix(..) | Ty::Array(..) => Self::of_type(&ty.part(0)),
            Ty::Struct(own) => {
                fields(own).map(|own| Self::of_type(&own.1.ty)).fold(Self::REAL, Self::joined)
            }
            _ => Self::REAL,
        }
    }

    pub fn of_expression(expression: &Expr) -> Self {
        let operands = expression.operands().into_iter().map(Self::of_expression);
        operands.fold(Self::of_type(&expression.ty), Self::joined)
    }

    /// The parameter that serves all the values in some statements.
    pub fn of_statements(statements: &[Statement]) -> Self {
        let each = expressions(statements).into_iter().map(|own| Self::of_type(&own.ty));
        each.fold(Self::REAL, Self::joined)
    }

    /// The type that it stands for.
    pub fn argument(self) -> Ty {
        Ty::Number(Scalar::F32, self.0)
    }

    /// Whether the compiler infers it from a value of this type.
    pub fn is_inferred_from(self, ty: &Ty) -> bool {
        match ty {
            Ty::Number(..) => Self::of_type(ty) == self,
            Ty::Struct(own) if is_tuple(own) => {
                fields(own).any(|own| self.is_inferred_from(&own.1.ty))
            }
            Ty::Struct(_) => Self::of_type(ty) == self,
            _ => !is_square(ty) && is_value(ty) && self.is_inferred_from(&ty.part(0)),
        }
    }

    pub fn declaration(self) -> &'static str {
        ["R: Real", "V: Vector2", "V: Vector", "V: Vector4"][self.0 - 1]
    }

    /// A type as a parameter or a field has it, where a bool is a float.
    pub fn ty(self, ty: &Ty) -> String {
        match ty {
            Ty::Number(scalar, len) if scalar.is_integer() => {
                format!("{}<{}>", integer_type(*scalar, *len), self.ty(&Ty::FLOAT))
            }
            Ty::Number(_, 1) => if self == Self::REAL { "R" } else { "V::Scalar" }.into(),
            Ty::Number(_, len) if *len == self.0 => "V".into(),
            Ty::Number(_, len) => format!("V::Vec{len}"),
            Ty::Matrix(_, len, _) if is_square(ty) => format!("V::Mat{len}"),
            Ty::Struct(own) if is_tuple(own) => {
                let parts: Vec<String> = fields(own).map(|own| self.ty(&own.1.ty)).collect();
                format!("({})", parts.join(", "))
            }
            Ty::Struct(own) => {
                format!("{}<{}>", name(&own.name), self.ty(&Self::of_type(ty).argument()))
            }
            _ => format!("[{}; {}]", self.ty(&ty.part(0)), ty.count().unwrap_or(0)),
        }
    }
}

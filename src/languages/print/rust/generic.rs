//! The one type parameter of a function or a struct, and the other types in terms of it.

use super::name;
use crate::ir::{Program, Type};
use std::format;
use std::string::String;
use std::vec::Vec;

/// The type parameter, as its number of components. Vectors of several sizes need a `Vector`, since
/// only that has both a `Vec2` and a `Vec4`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Generic(usize);

impl Generic {
    fn joined(self, other: Self) -> Self {
        match (self.0, other.0) {
            (1, len) | (len, 1) => Self(len),
            (own, other) => Self(if own == other { own } else { 3 }),
        }
    }

    pub fn of_type(ty: Type) -> Self {
        let sizes = ty.leaves().into_iter().map(|(_, leaf)| Self(leaf.scalars()));
        sizes.fold(Self(1), Self::joined)
    }

    pub fn of_program(program: &Program) -> Self {
        let mut all: Vec<&Program> = Vec::new();
        program.add_with_callees(&mut all);
        all.iter().flat_map(|own| own.types()).map(Self::of_type).fold(Self(1), Self::joined)
    }

    /// The type that it stands for.
    pub fn argument(self) -> Type {
        if self.0 == 1 { Type::Scalar } else { Type::Vector(self.0) }
    }

    /// Whether the compiler infers it from a value of this type.
    pub fn is_told_by(self, ty: Type) -> bool {
        match ty {
            Type::Struct(layout) if !layout.name.is_empty() => Self::of_type(ty) == self,
            _ => ty == self.argument(),
        }
    }

    pub fn declaration(self) -> &'static str {
        ["R: Real", "V: Vector2", "V: Vector", "V: Vector4"][self.0 - 1]
    }

    pub fn ty(self, ty: Type) -> String {
        match ty {
            Type::Scalar | Type::Mask => if self.0 == 1 { "R" } else { "V::Scalar" }.into(),
            Type::Vector(len) if len == self.0 => "V".into(),
            Type::Vector(len) => format!("V::Vec{len}"),
            Type::Struct(layout) if layout.name.is_empty() => {
                let parts: Vec<String> =
                    layout.fields.iter().map(|field| self.ty(field.ty)).collect();
                format!("({})", parts.join(", "))
            }
            Type::Struct(layout) => {
                format!("{}<{}>", name(layout.name), self.ty(Self::of_type(ty).argument()))
            }
        }
    }
}

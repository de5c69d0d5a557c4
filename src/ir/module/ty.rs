//! The types of a shader's values.

use super::Name;
use crate::ir::Error;
use core::fmt;
use std::string::{String, ToString};
use std::sync::{Arc, OnceLock};
use std::vec::Vec;

/// What a component is. An operation on two types is done in the one that is listed later.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Scalar {
    Bool,
    I32,
    U32,
    /// A float that a GPU may hold in 16 bits: `half`, `min16float`, `f16` or `mediump`.
    F16,
    #[default]
    F32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ty {
    Void,
    /// A scalar, or a vector of this length.
    Number(Scalar, usize),
    /// So many vectors of such a length, which an index picks. Products take them for columns, so
    /// HLSL, whose vectors are rows, has `mul(a, b)` for the product of `b` and `a`.
    Matrix(Scalar, usize, usize),
    /// A buffer's array has no length.
    Array(Arc<Self>, Option<usize>),
    Struct(Arc<Structure>),
    Texture(Texture),
    Sampler,
    /// The type of what cannot be found or read, which matters only if it is reached: a member, an input,
    /// or the [`Zero`](super::Kind::Zero) that stands for code under a condition.
    Missing(Error),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Texture {
    /// What a sample's components are.
    pub scalar: Scalar,
    /// How many components a sample has.
    pub channels: usize,
    /// How many numbers its size has, without the count of layers.
    pub dimensions: usize,
    pub is_cube: bool,
    pub is_array: bool,
    /// Whether a sample is a depth or a comparison with one, and so lies in [0, 1].
    pub is_depth: bool,
}

#[derive(Debug)]
pub struct Structure {
    pub name: Name,
    pub doc: Name,
    pub members: Vec<Member>,
    /// The scalars of its default value, if it is a struct from `shader!`.
    pub default: Option<Vec<f64>>,
    /// If it is from a shader file, the scalars that the file starts each member with, where it gives any.
    /// They are set last, since they may take a constructor to compute.
    pub initializers: OnceLock<Result<Vec<Option<Vec<f64>>>, Error>>,
    /// What [`Ty::size`] and [`Ty::depth`] give for it.
    size: usize,
    depth: usize,
}

/// Each declaration is resolved once, so two structs are the same type only at the same address.
impl PartialEq for Structure {
    fn eq(&self, other: &Self) -> bool {
        core::ptr::eq(self, other)
    }
}

#[derive(Debug)]
pub struct Member {
    pub name: Name,
    pub doc: Name,
    pub ty: Ty,
}

impl Scalar {
    pub fn is_float(self) -> bool {
        matches!(self, Self::F16 | Self::F32)
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Self::I32 | Self::U32)
    }
}

impl Texture {
    /// Four floats in two dimensions.
    pub const PLAIN: Self = Self {
        scalar: Scalar::F32,
        channels: 4,
        dimensions: 2,
        is_cube: false,
        is_array: false,
        is_depth: false,
    };
}

impl Ty {
    pub const FLOAT: Self = Self::Number(Scalar::F32, 1);
    pub const INT: Self = Self::Number(Scalar::I32, 1);
    pub const BOOL: Self = Self::Number(Scalar::Bool, 1);

    pub fn structure(name: Name, doc: Name, members: Vec<Member>) -> Self {
        Self::structure_with_default(name, doc, members, None)
    }

    pub fn structure_with_default(
        name: Name,
        doc: Name,
        members: Vec<Member>,
        default: Option<Vec<f64>>,
    ) -> Self {
        let size = members.iter().map(|member| member.ty.size()).fold(0, usize::saturating_add);
        let depth = members.iter().map(|member| member.ty.depth()).max().unwrap_or(0) + 1;
        let (initializers, size) = (OnceLock::new(), size.max(1));
        Self::Struct(Arc::new(Structure { name, doc, members, default, initializers, size, depth }))
    }

    /// Its name, if it is a struct.
    pub fn struct_name(&self) -> Option<&str> {
        if let Self::Struct(structure) = self { Some(&structure.name) } else { None }
    }

    /// What a scalar, a vector or a matrix is made of.
    pub fn scalar(&self) -> Option<Scalar> {
        match self {
            Self::Number(scalar, _) | Self::Matrix(scalar, ..) => Some(*scalar),
            _ => None,
        }
    }

    /// What a scalar, a vector, a matrix or an array of those is made of.
    pub fn element(&self) -> Option<Scalar> {
        if let Self::Array(inner, _) = self { inner.element() } else { self.scalar() }
    }

    /// A scalar, a vector or a matrix of the same shape, or an array of those, made of `scalar`.
    pub fn of(&self, scalar: Scalar) -> Self {
        match self {
            Self::Number(_, len) => Self::Number(scalar, *len),
            Self::Matrix(_, count, len) => Self::Matrix(scalar, *count, *len),
            Self::Array(element, len) => Self::Array(element.of(scalar).into(), *len),
            other => other.clone(),
        }
    }

    /// The number of its scalars. Anything that has none counts as one.
    pub fn size(&self) -> usize {
        match self {
            Self::Number(_, len) => *len,
            Self::Matrix(_, count, len) => count * len,
            Self::Array(element, Some(len)) => element.size().saturating_mul(*len).max(1),
            Self::Struct(structure) => structure.size,
            _ => 1,
        }
    }

    /// How many arrays and structs it has within each other.
    pub fn depth(&self) -> usize {
        match self {
            Self::Array(element, _) => element.depth() + 1,
            Self::Struct(structure) => structure.depth,
            _ => 0,
        }
    }

    /// How many components, vectors, elements or members it has, if it has a known number.
    pub fn count(&self) -> Option<usize> {
        match self {
            Self::Number(_, count) | Self::Matrix(_, count, _) => Some(*count),
            Self::Array(_, len) => *len,
            Self::Struct(structure) => Some(structure.members.len()),
            _ => None,
        }
    }

    /// The type of its component, vector, element or member of this number.
    pub fn part(&self, index: usize) -> Self {
        match self {
            Self::Number(scalar, _) => Self::Number(*scalar, 1),
            Self::Matrix(scalar, _, len) => Self::Number(*scalar, *len),
            Self::Array(element, _) => Self::clone(element),
            Self::Struct(structure) => structure.members[index].ty.clone(),
            _ => Self::Void,
        }
    }

    /// A member's name, or any other part's number.
    pub fn part_name(&self, index: usize) -> String {
        match self {
            Self::Struct(structure) => structure.members[index].name.to_string(),
            _ => index.to_string(),
        }
    }

    /// Whether a value of it only refers to what is elsewhere, as a texture and a buffer's array do.
    pub fn is_handle(&self) -> bool {
        match self {
            Self::Texture(_) | Self::Array(_, None) => true,
            Self::Array(element, _) => element.is_handle(),
            _ => false,
        }
    }

    /// Whether it is made of numbers alone, with no array of unknown length.
    pub fn is_data(&self) -> bool {
        match self {
            Self::Number(..) | Self::Matrix(..) => true,
            Self::Array(element, Some(_)) => element.is_data(),
            Self::Struct(structure) => {
                let members = &structure.members;
                !members.is_empty() && members.iter().all(|member| member.ty.is_data())
            }
            _ => false,
        }
    }
}

/// A type in words that suit every language, for messages.
impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Void => write!(f, "nothing"),
            Self::Number(Scalar::F16 | Scalar::F32, 1) => write!(f, "a float"),
            Self::Number(Scalar::Bool, 1) => write!(f, "a bool"),
            Self::Number(_, 1) => write!(f, "an integer"),
            Self::Number(Scalar::F16 | Scalar::F32, len) => write!(f, "a vector of {len}"),
            Self::Number(Scalar::Bool, len) => write!(f, "a vector of {len} bools"),
            Self::Number(_, len) => write!(f, "a vector of {len} integers"),
            Self::Matrix(_, count, len) => write!(f, "a {count}x{len} matrix"),
            Self::Array(_, Some(len)) => write!(f, "an array of {len}"),
            Self::Array(_, None) => write!(f, "an array of unknown length"),
            Self::Struct(structure) => write!(f, "a `{}`", structure.name),
            Self::Texture(_) => write!(f, "a texture"),
            Self::Sampler => write!(f, "a sampler"),
            Self::Missing(_) => write!(f, "a value of a missing type"),
        }
    }
}

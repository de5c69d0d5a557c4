//! The types of shader languages, of which a program keeps only floats, vectors and structs.

use super::meaning::Meaning;
use super::syntax::Name;
use crate::catalog::Error;
use crate::ir::Language;
use core::fmt;
use std::string::{String, ToString};
use std::sync::Arc;
use std::vec::Vec;

/// What a component is. Every width of float is one, and so is every width of integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Element {
    Bool,
    Int,
    Uint,
    Float,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ty {
    Void,
    /// A scalar, or a vector of this length.
    Number(Element, usize),
    /// So many vectors of such a length. They are columns, but in HLSL rows.
    Matrix(usize, usize),
    Array(Arc<Self>, Option<usize>),
    Struct(Arc<Structure>),
    Texture(TextureType),
    Sampler,
    Pointer(Arc<Self>),
    /// A member's or a global's type that cannot be found, which matters only if it is read.
    Missing(Error),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextureType {
    /// What a sample's components are.
    pub scalar: Element,
    /// How many components a sample has.
    pub channels: usize,
    /// How many numbers its size has.
    pub dimensions: usize,
    /// Whether a sample is a depth or a comparison with one, and so lies in [0, 1].
    pub is_depth: bool,
}

#[derive(Debug)]
pub struct Structure {
    pub name: Name,
    pub members: Vec<Member>,
    /// What [`Ty::size`] and [`Ty::depth`] give for it.
    pub size: usize,
    pub depth: usize,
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
    pub meaning: Meaning,
}

impl TextureType {
    /// Four floats in two dimensions.
    pub const PLAIN: Self =
        Self { scalar: Element::Float, channels: 4, dimensions: 2, is_depth: false };

    fn named(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let (scalar, rest) = match name.split_at_checked(1)? {
            ("i", rest) if rest.starts_with("sampler") => (Element::Int, rest),
            ("u", rest) if rest.starts_with("sampler") => (Element::Uint, rest),
            _ => (Element::Float, name.trim_start_matches("rw").trim_start_matches("unity")),
        };
        let shape = ["sampler", "texture", "depth"].iter().find_map(|it| rest.strip_prefix(it))?;
        let shapes = ["1d", "2d", "3d", "cube", "external"];
        let is_wgsl = |known: &&str| shape.starts_with('_') && shape.contains(*known);
        let found = shapes.iter().find(|known| shape.starts_with(**known) || is_wgsl(known))?;
        // GLSL counts an array's layers in its size.
        let layers = usize::from(rest.starts_with("sampler") && shape.contains("array"));
        let is_depth = name.contains("shadow") || name.contains("depth");
        Some(Self {
            scalar,
            is_depth,
            channels: if is_depth { 1 } else { 4 },
            dimensions: layers + found.trim_end_matches('d').parse().unwrap_or(2),
        })
    }
}

impl Ty {
    pub const FLOAT: Self = Self::Number(Element::Float, 1);
    pub const VEC4: Self = Self::Number(Element::Float, 4);
    pub const BOOL: Self = Self::Number(Element::Bool, 1);

    pub fn structure(name: Name, members: Vec<Member>) -> Self {
        let size = members.iter().map(|member| member.ty.size()).fold(0, usize::saturating_add);
        let depth = members.iter().map(|member| member.ty.depth()).max().unwrap_or(0) + 1;
        Self::Struct(Arc::new(Structure { name, members, size: size.max(1), depth }))
    }

    /// The type that a language has under this name.
    pub fn built_in(name: &str, language: Language) -> Option<Self> {
        let number = match language {
            Language::Wgsl => wgsl_number(name),
            Language::Glsl | Language::Godot => glsl_number(name),
            Language::Hlsl if name == "matrix" => Some(Self::Matrix(4, 4)),
            Language::Hlsl | Language::Metal => hlsl_number(name.trim_start_matches("packed_")),
        };
        let samplers = [
            "sampler",
            "sampler_comparison",
            "SamplerState",
            "SamplerComparisonState",
            "UnitySamplerState",
        ];
        let sampler = samplers.contains(&name).then_some(Self::Sampler);
        number.or(sampler).or_else(|| TextureType::named(name).map(Self::Texture))
    }

    /// The number of its scalars. Anything that has none counts as one.
    pub fn size(&self) -> usize {
        match self {
            Self::Number(_, len) => *len,
            Self::Matrix(count, len) => count * len,
            Self::Array(element, Some(len)) => element.size().saturating_mul(*len).max(1),
            Self::Struct(structure) => structure.size,
            _ => 1,
        }
    }

    /// How many arrays and structs it has within each other.
    pub fn depth(&self) -> usize {
        match self {
            Self::Array(element, _) | Self::Pointer(element) => element.depth() + 1,
            Self::Struct(structure) => structure.depth,
            _ => 0,
        }
    }

    /// How many components, vectors, elements or members it has, if it has a known number.
    pub fn count(&self) -> Option<usize> {
        match self {
            Self::Number(_, count) | Self::Matrix(count, _) => Some(*count),
            Self::Array(_, len) => *len,
            Self::Struct(structure) => Some(structure.members.len()),
            _ => None,
        }
    }

    /// The type of its component, vector, element or member of this number.
    pub fn part(&self, index: usize) -> Self {
        match self {
            Self::Number(scalar, _) => Self::Number(*scalar, 1),
            Self::Matrix(_, len) => Self::Number(Element::Float, *len),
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

    /// The number of a struct's member of this name.
    pub fn position(&self, name: &str) -> Option<usize> {
        let Self::Struct(structure) = self else { return None };
        structure.members.iter().position(|member| &*member.name == name)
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

    /// Whether it is made of floats, their vectors and structs alone, as a program's values are.
    pub fn is_plain(&self) -> bool {
        match self {
            Self::Struct(structure) => {
                let members = &structure.members;
                !members.is_empty() && members.iter().all(|member| member.ty.is_plain())
            }
            _ => matches!(self, Self::Number(Element::Float, _)),
        }
    }
}

/// A type in words that suit every language, for messages.
impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Void => write!(f, "nothing"),
            Self::Number(Element::Float, 1) => write!(f, "a float"),
            Self::Number(Element::Bool, 1) => write!(f, "a bool"),
            Self::Number(_, 1) => write!(f, "an integer"),
            Self::Number(Element::Float, len) => write!(f, "a vector of {len}"),
            Self::Number(Element::Bool, len) => write!(f, "a vector of {len} bools"),
            Self::Number(_, len) => write!(f, "a vector of {len} integers"),
            Self::Matrix(count, len) => write!(f, "a {count}x{len} matrix"),
            Self::Array(_, Some(len)) => write!(f, "an array of {len}"),
            Self::Array(_, None) => write!(f, "an array of unknown length"),
            Self::Struct(structure) => write!(f, "a `{}`", structure.name),
            Self::Texture(_) => write!(f, "a texture"),
            Self::Sampler => write!(f, "a sampler"),
            Self::Pointer(_) => write!(f, "a pointer"),
            Self::Missing(_) => write!(f, "a value of a missing type"),
        }
    }
}

/// The scalar, vector or matrix for a suffix such as nothing, `3` or `3x4`.
fn shaped(scalar: Element, suffix: &str) -> Option<Ty> {
    match *suffix.as_bytes() {
        [] => Some(Ty::Number(scalar, 1)),
        [len @ b'1'..=b'4'] => Some(Ty::Number(scalar, usize::from(len - b'0'))),
        [count @ b'2'..=b'4', b'x', len @ b'2'..=b'4'] => {
            Some(Ty::Matrix(usize::from(count - b'0'), usize::from(len - b'0')))
        }
        _ => None,
    }
}

fn wgsl_number(name: &str) -> Option<Ty> {
    let (scalar, suffix) = match name {
        "f32" | "f16" | "f64" => (Element::Float, ""),
        "i32" => (Element::Int, ""),
        "u32" => (Element::Uint, ""),
        "bool" => (Element::Bool, ""),
        _ => {
            let rest = name.strip_prefix("vec").or(name.strip_prefix("mat"))?;
            let suffix = rest.strip_suffix(['f', 'h', 'i', 'u']).unwrap_or(rest);
            let scalar = match &rest[suffix.len()..] {
                "i" => Element::Int,
                "u" => Element::Uint,
                _ => Element::Float,
            };
            (
                scalar,
                Some(suffix).filter(|it| it.len() == if name.starts_with('v') { 1 } else { 3 })?,
            )
        }
    };
    shaped(scalar, suffix)
}

fn glsl_number(name: &str) -> Option<Ty> {
    let (prefix, suffix) = match name {
        "float" | "double" | "float16_t" => return Some(Ty::FLOAT),
        "int" | "uint" | "bool" => (&name[..1], ""),
        _ => name.split_once("vec").or(name.split_once("mat")).filter(|it| !it.1.is_empty())?,
    };
    let scalar = match prefix {
        "" | "d" | "f16" => Element::Float,
        "i" => Element::Int,
        "u" => Element::Uint,
        "b" => Element::Bool,
        _ => return None,
    };
    Some(match shaped(scalar, suffix)? {
        Ty::Number(_, len @ 2..) if name.contains("mat") => Ty::Matrix(len, len),
        ty => ty,
    })
}

fn hlsl_number(name: &str) -> Option<Ty> {
    let floats = [
        "float",
        "half",
        "double",
        "fixed",
        "real",
        "min16float",
        "min10float",
        "float16_t",
        "MaterialFloat",
    ];
    let families: [(&[&str], Element); 4] = [
        (&floats, Element::Float),
        (&["int", "short", "min16int"], Element::Int),
        (&["uint", "ushort", "min16uint", "dword"], Element::Uint),
        (&["bool"], Element::Bool),
    ];
    families.into_iter().find_map(|(names, scalar)| {
        names.iter().find_map(|known| shaped(scalar, name.strip_prefix(known)?))
    })
}

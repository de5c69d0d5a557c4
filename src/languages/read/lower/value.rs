//! The values of expressions while a function is being read.

use crate::ir::Id;
use crate::languages::read::library::ItemId;
use crate::languages::read::meaning::Meaning;
use crate::languages::read::syntax::Name;
use crate::languages::read::ty::{Element, Ty};
use std::rc::Rc;
use std::string::String;
use std::vec::Vec;

#[derive(Clone, Debug, Default)]
pub enum Lowered {
    #[default]
    Void,
    /// A float, or a vector of so many.
    Float(Id, usize),
    /// An integer, and whether it is an `Int` or a `Uint`.
    Int(Whole, Element),
    Bool(Id),
    /// A vector of integers or bools, a matrix, an array or a struct.
    Group(Ty, Rc<Vec<Self>>),
    /// Something from outside the function, which becomes a parameter once a number of it is read.
    Outside(Rc<Outside>),
    Pointer(Rc<Location>),
}

/// An integer's value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Whole {
    /// A constant, which unlike a float has all its 32 bits.
    Known(i64),
    /// A float whose value is whole.
    Node(Id),
}

/// A uniform, a varying, a texture or a sample, or a part of one.
#[derive(Clone, Debug)]
pub struct Outside {
    pub ty: Ty,
    /// What tells it from everything else outside.
    pub key: String,
    /// The name that its parameter gets, if that is free.
    pub name: String,
    /// The name that its parameter gets otherwise.
    pub path: String,
    /// Whether it lies in an array's numbered element, whose number its name keeps.
    pub is_numbered: bool,
    pub meaning: Meaning,
}

/// A variable, or a part of one.
#[derive(Clone, Debug)]
pub struct Location {
    pub root: Root,
    pub steps: Vec<Selector>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Root {
    Local(usize),
    Global(ItemId),
}

#[derive(Clone, Debug)]
pub enum Selector {
    /// A struct's member or a swizzle.
    Member(Name),
    Index(Whole),
}

impl Outside {
    pub fn new(ty: Ty, key: String, name: &str, meaning: Meaning) -> Self {
        Self { ty, key, name: name.into(), path: name.into(), is_numbered: false, meaning }
    }
}

impl From<Outside> for Lowered {
    fn from(outside: Outside) -> Self {
        Self::Outside(Rc::new(outside))
    }
}

impl Lowered {
    pub fn int(value: i64) -> Self {
        Self::Int(Whole::Known(value), Element::Int)
    }

    pub fn group(ty: Ty, parts: Vec<Self>) -> Self {
        Self::Group(ty, Rc::new(parts))
    }

    pub fn ty(&self) -> Ty {
        match self {
            Self::Void => Ty::Void,
            Self::Float(_, len) => Ty::Number(Element::Float, *len),
            Self::Int(_, scalar) => Ty::Number(*scalar, 1),
            Self::Bool(_) => Ty::BOOL,
            Self::Group(ty, _) => ty.clone(),
            Self::Outside(outside) => outside.ty.clone(),
            Self::Pointer(_) => Ty::Pointer(Ty::Void.into()),
        }
    }

    /// Whether the two are the very same value. Equal values that were built apart are not.
    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Void, Self::Void) => true,
            (Self::Float(a, _), Self::Float(b, _)) | (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Int(a, _), Self::Int(b, _)) => a == b,
            (Self::Group(_, a), Self::Group(_, b)) => Rc::ptr_eq(a, b),
            (Self::Outside(a), Self::Outside(b)) => Rc::ptr_eq(a, b) || a.key == b.key,
            (Self::Pointer(a), Self::Pointer(b)) => Rc::ptr_eq(a, b),
            _ => false,
        }
    }
}

//! The values of expressions while a function is being flattened.

use super::input::Input;
use super::ledger::{Ledger, Record};
use crate::ir::Id;
use crate::ir::module::{Scalar, Ty};
use std::format;
use std::rc::Rc;
use std::string::String;
use std::vec::Vec;

#[derive(Clone, Debug, Default)]
pub enum Value {
    #[default]
    Void,
    /// A bool, or a number or a vector of so many.
    Node(Id, Scalar, usize),
    /// A vector of bools, a matrix, an array or a struct.
    Group(Ty, Rc<Vec<Self>>),
    /// Something from outside the function, which becomes a parameter once a number of it is read.
    Outside(Rc<Outside>),
    /// What a parameter holds that is passed by reference.
    Reference(Rc<Location>),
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
    /// The indices that lead to it and are not constants, or the mask that chose it.
    pub indices: Vec<Id>,
    pub input: Input,
    /// Where it is in memory, if a store may change it.
    pub address: Option<Address>,
}

/// A part of a variable that invocations share.
#[derive(Clone, Debug)]
pub struct Address {
    /// The variable's [`Outside::key`].
    pub key: String,
    pub steps: Vec<Selector>,
    /// Whether the function is known beforehand to store to the variable.
    pub is_stored: bool,
    /// The ledger as it was when this part was copied out of the memory, if it has been.
    pub copied: Option<Ledger>,
}

/// A variable, or a part of one.
#[derive(Clone, Debug)]
pub struct Location {
    pub root: Root,
    pub steps: Vec<Selector>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Root {
    /// A position in the state's locals.
    Local(usize),
    Global(usize),
    Record(Record),
}

#[derive(Clone, Debug)]
pub enum Selector {
    /// A component, a vector, an element or a member that is known.
    Part(usize),
    Swizzle(Vec<usize>),
    /// An index that is not, and its format.
    Index(Id, Scalar),
}

impl Address {
    fn of(key: &str) -> Self {
        Self { key: key.into(), steps: Vec::new(), is_stored: false, copied: None }
    }
}

impl Outside {
    pub fn new(ty: Ty, key: String, name: &str, input: Input) -> Self {
        let (name, path) = (name.into(), name.into());
        let address = ty.is_handle().then(|| Address::of(&key));
        Self { ty, key, name, path, is_numbered: false, indices: Vec::new(), input, address }
    }

    /// The same as a variable that invocations share.
    pub fn shared(self) -> Self {
        Self { address: Some(Address { is_stored: true, ..Address::of(&self.key) }), ..self }
    }

    /// The address of its part that a step picks, which has this type and key.
    pub fn address_of(&self, step: Selector, ty: &Ty, key: &str) -> Option<Address> {
        let Some(whole) = &self.address else { return ty.is_handle().then(|| Address::of(key)) };
        let copied = whole.copied.clone().filter(|_| !ty.is_handle());
        if whole.steps.is_empty() && matches!(self.ty, Ty::Struct(_)) {
            return Some(Address { key: key.into(), copied, ..whole.clone() });
        }
        Some(Address { steps: [&whole.steps[..], &[step]].concat(), copied, ..whole.clone() })
    }

    /// Its vector, element or member of this number.
    pub fn part(&self, index: usize) -> Self {
        let (own, is_member) = (self.ty.part_name(index), matches!(self.ty, Ty::Struct(_)));
        let (ty, key) = (self.ty.part(index), format!("{}.{index}", self.key));
        Self {
            address: self.address_of(Selector::Part(index), &ty, &key),
            ty,
            key,
            name: if is_member && !self.is_numbered {
                own.clone()
            } else {
                format!("{}_{own}", self.name)
            },
            path: format!("{}_{own}", self.path),
            is_numbered: self.is_numbered || !is_member,
            indices: self.indices.clone(),
            input: Input::Part(self.input.clone().into(), self.ty.clone(), index),
        }
    }
}

impl From<Outside> for Value {
    fn from(outside: Outside) -> Self {
        Self::Outside(Rc::new(outside))
    }
}

impl Value {
    pub fn bool(mask: Id) -> Self {
        Self::Node(mask, Scalar::Bool, 1)
    }

    pub fn group(ty: Ty, parts: Vec<Self>) -> Self {
        Self::Group(ty, Rc::new(parts))
    }

    pub fn ty(&self) -> Ty {
        match self {
            Self::Void | Self::Reference(_) => Ty::Void,
            Self::Node(_, scalar, len) => Ty::Number(*scalar, *len),
            Self::Group(ty, _) => ty.clone(),
            Self::Outside(outside) => outside.ty.clone(),
        }
    }

    pub fn scalar(&self) -> Scalar {
        self.ty().scalar().unwrap_or_default()
    }

    /// The node of what the module's types make a bool, a number or a vector of numbers, once it has been
    /// [forced](super::Executor::force).
    pub fn id(&self) -> Id {
        match self {
            Self::Node(id, ..) => *id,
            other => unreachable!("{} has no node", other.ty()),
        }
    }

    /// It and its address, if it is in memory and no copy.
    pub fn in_memory(&self) -> Option<(&Outside, &Address)> {
        let Self::Outside(outside) = self else { return None };
        Some((outside, outside.address.as_ref().filter(|own| own.copied.is_none())?))
    }

    /// Whether the two are the very same value. Equal values that were built apart are not.
    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Void, Self::Void) => true,
            (Self::Node(a, ..), Self::Node(b, ..)) => a == b,
            (Self::Group(_, a), Self::Group(_, b)) => Rc::ptr_eq(a, b),
            (Self::Outside(a), Self::Outside(b)) => {
                let time = |own: &Outside| own.address.as_ref()?.copied.as_ref().map(Rc::as_ptr);
                Rc::ptr_eq(a, b) || a.key == b.key && time(a) == time(b)
            }
            (Self::Reference(a), Self::Reference(b)) => Rc::ptr_eq(a, b),
            _ => false,
        }
    }
}

//! Where a program's parameters come from. What they mean is for a module's maker to say.

use crate::ir::module::{Along, Asked, Texture, Ty};
use std::rc::Rc;

/// Something that a function reads from outside.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "read"), allow(dead_code, reason = "only shader files have meanings"))]
pub enum Input {
    /// Nothing is declared of it.
    Unknown,
    /// The parameter of this number, of the function that was asked for.
    Parameter(usize),
    Global(usize),
    /// A part of what has this type, by its number.
    Part(Rc<Self>, Ty, usize),
    /// An element at an index that is not constant.
    Element(Rc<Self>),
    /// What a texture gives, as so many numbers.
    Lookup(Rc<Self>, Texture, Asked, usize),
    Derivative(Along),
}

/// What a file declares beside its module, as far as that changes the program. A formula has none of it.
pub trait Declarations {
    /// Whether it has values of its own, so that each element of an array needs a parameter.
    fn has_default(&self, _input: &Input) -> bool {
        false
    }

    /// Whether the parameter of this number is a buffer, of which only what is read counts.
    fn is_buffer(&self, _parameter: usize) -> bool {
        false
    }

    /// Whether the global of this number is an engine's.
    fn is_built_in(&self, _global: usize) -> bool {
        false
    }
}

impl Declarations for () {}

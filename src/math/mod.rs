//! The language that formulas are written in: two traits, the built-ins, and [`shader!`].
//!
//! A function that is generic over [`Real`] or [`Vector`] runs on `f32` and glam's vectors, on
//! SIMD lanes, and on the tracer that prints shaders. Calling rimlight's functions needs nothing
//! from here; writing your own starts with `use rimlight::math::*`.

mod builtins;
mod elementary;
mod formula;
mod glam_types;
mod literal;
mod macros;
mod mask;
mod parameters;
mod real;
mod scalar;
mod value;
mod vector;

pub use crate::shader;
pub use builtins::*;
pub use formula::Formula;
pub use mask::{Mask, at_least, at_most, equal, greater, less, select};
pub use real::{Channels, Choice, Operand, Real};
pub use value::Value;
pub use vector::Vector;

#[cfg(feature = "simd")]
pub(crate) use elementary::{float_primitives, polynomial};
pub(crate) use mask::cases;
pub(crate) use parameters::parameters;
pub(crate) use real::{impl_operand, impl_real};

/// What the back ends and the expansion of [`shader!`] build on. Not part of the stable API.
#[doc(hidden)]
pub mod internal {
    pub use super::elementary::*;
    pub use super::formula::{Event, Flat, Local, Return, Signature, Source, context};
    pub use super::real::Primitives;
    pub use super::value::{Field, Layout, Sink, Struct, Type};
    pub use super::vector::Triple;
    pub use glam::Vec3;
}

//! The language that formulas are written in: its traits, the built-ins, and [`shader!`].
//!
//! A function that is generic over [`Real`] or [`Vector`] runs on `f32` and glam's vectors, on
//! SIMD lanes, and on the tracer that prints shaders. Calling rimlight's functions needs nothing
//! from here; writing your own starts with `use rimlight::math::*`.

mod advice;
mod builtins;
mod components;
mod composed;
mod constant;
pub(crate) mod convert;
mod elementary;
mod formula;
mod function_macros;
mod geometric;
mod glam_types;
mod guards;
mod hyperbolic;
pub(crate) mod length;
mod literal;
mod macros;
mod mask;
mod operand;
pub(crate) mod packing;
mod parameters;
pub(crate) mod ramps;
mod real;
mod scalar;
mod shader_type;
mod struct_macros;
mod tuples;
mod value;
mod vector;

pub use crate::shader;
pub use builtins::*;
pub use constant::Constant;
pub use formula::Formula;
pub use geometric::*;
pub use mask::{Mask, at_least, at_most, equal, greater, less, select};
pub use operand::{Join, Operand};
pub use real::{Channels, Real};
pub use value::Value;
pub use vector::{AnyVector, Vector, Vector2, Vector4};

pub(crate) use composed::loose_pow;
pub(crate) use convert::lifted;
pub(crate) use guards::*;
#[cfg(feature = "simd")]
pub(crate) use {components::impl_back_end, elementary::float_primitives, elementary::polynomial};
pub(crate) use {mask::cases, operand::impl_operand, parameters::parameters};
pub(crate) use {real::impl_real, vector::impl_vector};

/// What the back ends and the expansion of [`shader!`] build on. Not part of the stable API.
#[doc(hidden)]
pub mod internal {
    pub use super::advice::{Methods, accumulated};
    pub use super::components::{Double, Quadruple, Triple};
    pub use super::elementary::*;
    pub use super::formula::{
        Event, Flat, Local, Return, Signature, Source, Unnamed, Variable, context,
    };
    pub use super::real::Primitives;
    #[cfg(feature = "encase")]
    pub use super::shader_type::encase;
    pub use super::struct_macros::Blank;
    pub use super::value::{Decompose, Field, Sink, Struct, Type};
    pub use glam::Vec3;
}

//! The language that formulas are written in: its traits, the built-ins, and [`shader!`].
//!
//! A function that is generic over [`Real`] or [`Vector`] runs on `f32` and glam's vectors, on
//! SIMD lanes, and on the tracer that prints shaders. Calling rimlight's functions needs nothing
//! from here; writing your own starts with `use rimlight::math::*`.

mod approx_traits;
mod array;
mod body_macros;
mod builtins;
mod components;
mod composed;
mod constant;
pub(crate) mod convert;
mod diagnostics;
mod elementary;
mod encase_traits;
mod formula;
mod function_macros;
mod geometric;
mod glam_types;
mod guards;
mod hyperbolic;
mod integer;
pub(crate) mod length;
mod literal;
mod lookup;
mod macros;
mod mask;
mod matrix;
mod numbers;
mod operand;
mod outlined;
pub(crate) mod packing;
mod parameters;
pub(crate) mod ramps;
mod real;
mod repeat;
mod scalar;
mod shape;
mod struct_macros;
mod swizzle;
mod tuples;
mod value;
mod vector;

pub use crate::shader;
pub use array::Array;
pub use builtins::*;
pub use constant::Constant;
pub use formula::Formula;
pub use geometric::*;
pub use integer::{
    Int, Int2, Int3, Int4, Integer, Uint, Uint2, Uint3, Uint4, from_bits, to_bits, to_float,
    to_int, to_uint,
};
pub use lookup::Lookup;
pub use mask::{Mask, at_least, at_most, choose, equal, greater, less, select};
pub use matrix::{AnyMatrix, Matrix, determinant, inverse, transpose};
pub use operand::{Join, Operand};
pub use real::{Channels, Real};
pub use swizzle::{Narrow, Swizzles2, Swizzles3, Swizzles4, Widen};
pub use value::Value;
pub use vector::{AnyVector, Vector, Vector2, Vector4};

pub(crate) use array::SHORT_ARRAY;
pub(crate) use composed::{loose_pow, root};
pub(crate) use convert::{lifted, zeros};
pub(crate) use guards::*;
#[cfg(feature = "simd")]
pub(crate) use {
    array::each_index, components::impl_back_end, elementary::float_primitives,
    elementary::polynomial, matrix::impl_matrix,
};
pub(crate) use {mask::cases, operand::impl_operand, parameters::parameters};
pub(crate) use {real::impl_real, vector::impl_vector};

/// What the back ends and the expansion of [`shader!`] build on. Not part of the stable API.
#[doc(hidden)]
pub mod internal {
    pub use super::components::{Double, Quadruple, Triple};
    pub use super::diagnostics::{Methods, accumulated};
    pub use super::elementary::*;
    #[cfg(feature = "encase")]
    pub use super::encase_traits::encase;
    pub use super::formula::{Event, Flat, Local, Return, Signature, Source, Unnamed, Variable};
    pub use super::integer::{Components, Operation, Operator, Word};
    pub use super::matrix::Columns;
    pub use super::numbers::{Arm, Numbers, Ordered};
    pub use super::operand::{And, BackEnd, Operands, resolved};
    pub use super::outlined::Arguments;
    pub use super::real::{Primitives, Whole};
    pub use super::repeat::repeat;
    pub use super::shape::{Field, Number, Shape, Struct};
    pub use super::struct_macros::Blank;
    pub use super::value::{Decompose, Sink, agree, varying};
    #[cfg(feature = "approx")]
    pub use approx;
    pub use glam::Vec3;
}

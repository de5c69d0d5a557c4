//! Every function over slices, in SIMD.
//!
//! Each argument is an [`Input`]: a slice, three planes, a [`field()`] of vertices, or one value
//! for all elements. `out` comes last, and its length is the batch's. Any length works, and nothing
//! is allocated.
//!
//! ```
//! use rimlight::{batch, glam::Vec3};
//!
//! let normals = [Vec3::X, Vec3::Z, Vec3::NEG_Z];
//! let mut rims = [0.0; 3];
//! batch::rim(&normals, Vec3::Z, 3.0, &mut rims)?;
//! assert_eq!(rims, [1.0, 0.0, 1.0]);
//! # Ok::<(), rimlight::LengthError>(())
//! ```
//!
//! The instruction set is chosen at run time: see [`Level`]. At one level, and with the same
//! arguments given as one value, a finite element's result does not depend on its position, the
//! batch's length or the number of threads, the sign of zero aside.

mod apply;
mod arrivals;
mod arrived;
mod containers;
mod erased;
mod field;
mod functions;
mod input;
mod lights;
mod models;
mod output;
mod shading;
mod surface;

pub use crate::cpu::simd::level::Level;
pub use apply::apply;
pub use field::{Field, FieldMut, InPlace, field, field_mut, in_place};
pub use functions::*;
pub use input::{Input, Inputs};
pub use lights::{PerLight, sum_lights};
pub use output::Output;
#[cfg(feature = "rayon")]
pub use output::Parallel;
pub use surface::{cel_surface, mtoon_surface};

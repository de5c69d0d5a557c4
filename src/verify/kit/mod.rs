//! Property tests for shading functions, rimlight's or your own.
//!
//! [`Property`] has the usual checks, for any [`Function`](crate::catalog::Function):
//!
//! ```
//! use rimlight::{catalog, kit::Property};
//!
//! let highlight = Property::of(catalog::find("blinn_phong")?);
//! highlight.range(0.0..=1.0)?;
//! highlight.falls_with("shininess")?;
//! highlight.reciprocal()?;
//! # Ok::<(), catalog::Error>(())
//! ```
//!
//! The functions here are [`proptest`] strategies, for any other property. A failing value shrinks
//! towards axes, defaults and short decimals.
//!
//! ```
//! use proptest::prelude::*;
//! use rimlight::{glam::Vec3, kit, shade_cel};
//!
//! proptest!(|(at in kit::geometry(), cel in kit::cel())| {
//!     let in_shadow = shade_cel(at.normal, at.light, at.view, Vec3::ONE, 1.0, 0.0, cel);
//!     prop_assert_eq!(in_shadow, Vec3::ZERO);
//! });
//! ```

mod continuity;
mod energy;
mod geometry;
mod property;
mod shrink;
mod trial;
mod values;

pub use geometry::{
    Geometry, geometry, grazing, in_highlight, nearly_opposite, on_band_edge, uniform, unit_vector,
};
pub use property::Property;
pub use values::{
    cel, godot_toon, light, liltoon, metallic_roughness, mtoon, phong, row, roystan, three_point,
    uts,
};

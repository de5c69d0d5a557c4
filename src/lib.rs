#![doc = include_str!("front.md")]
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "std")]
extern crate std;

#[cfg(feature = "catalog")]
pub mod audit;
#[cfg(feature = "simd")]
pub mod batch;
#[cfg(feature = "catalog")]
mod bounds;
pub mod buffer;
#[cfg(feature = "catalog")]
pub mod catalog;
#[cfg(feature = "catalog")]
pub mod check;
mod formulas;
#[cfg(feature = "gltf")]
pub mod gltf;
#[cfg(feature = "gpu")]
pub mod gpu;
#[cfg(feature = "proptest")]
pub mod kit;
#[cfg(feature = "catalog")]
pub mod lamp;
mod length;
pub mod math;
mod models;
#[cfg(feature = "plot")]
mod picture;
#[cfg(feature = "plot")]
pub mod plot;
#[cfg(feature = "plot")]
pub mod preview;
#[cfg(feature = "catalog")]
mod program;
#[cfg(feature = "read")]
pub mod read;
pub mod reference;
mod scene;
pub mod shaders;
#[cfg(feature = "simd")]
mod simd;
#[cfg(feature = "simd")]
mod table;

pub use glam;

pub use formulas::{
    attenuation::*, band::*, cone::*, diffuse::*, fresnel::*, geometry::*, hair::*, hull::*,
    light::*, microfacet::*, pattern::*, rim::*, roughness::*, segment::*, specular::*, srgb::*,
    tonemap::*, toon::*,
};
pub use length::LengthError;
pub use math::convert::convert;
#[doc(inline)]
pub use math::pow;
pub use models::{
    cel::*, gltf::*, godot_toon::*, liltoon::*, mtoon::*, phong::*, roystan::*, three_point::*,
    threejs_toon::*, uts::*,
};
pub use scene::{engine::*, light::*, ramp::*, surface::*};

/// Compiles the code in the README and the manual.
#[cfg(all(doctest, feature = "cli", feature = "proptest"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/auditing.md")]
#[doc = include_str!("../docs/buffers.md")]
#[doc = include_str!("../docs/gltf.md")]
#[doc = include_str!("../docs/lamps.md")]
#[doc = include_str!("../docs/own-functions.md")]
#[doc = include_str!("../docs/reading.md")]
#[doc = include_str!("../docs/testing.md")]
struct Manual;

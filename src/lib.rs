#![doc = include_str!("front.md")]
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "std")]
extern crate std;

// It comes first, for the macros of its table.
#[macro_use]
mod shading;

#[cfg(feature = "catalog")]
pub mod catalog;
#[cfg(feature = "simd")]
mod cpu;
mod engines;
#[cfg(feature = "catalog")]
mod ir;
/// Of this folder, reading glTF needs only the error.
#[cfg(all(feature = "gltf", not(feature = "catalog")))]
mod ir {
    mod error;
    pub use error::Error;
}
mod languages;
pub mod math;
#[cfg(feature = "plot")]
mod picture;
#[cfg(feature = "catalog")]
mod verify;

pub use glam;

#[cfg(feature = "simd")]
pub use cpu::batch;
pub use engines::buffer;
#[cfg(feature = "gltf")]
pub use engines::gltf;
#[cfg(feature = "catalog")]
pub use engines::lamp;
pub use languages::print as shaders;
#[cfg(feature = "read")]
pub use languages::read;
#[cfg(feature = "plot")]
pub use picture::{plot, preview};
pub use shading::{families, reference};
#[cfg(feature = "gpu")]
pub use verify::gpu;
#[cfg(feature = "proptest")]
pub use verify::kit;
#[cfg(feature = "catalog")]
pub use verify::{audit, check, mixed};

pub use math::convert::convert;
pub use math::length::LengthError;
#[doc(inline)]
pub use math::pow;
pub use shading::formulas::{
    air::*, ambient::*, attenuation::*, band::*, color::*, cone::*, diffuse::*, fresnel::*,
    geometry::*, hair::*, hash::*, hull::*, light::*, microfacet::*, noise::*, normal::*,
    pattern::*, rim::*, roughness::*, segment::*, specular::*, srgb::*, tonemap::*, toon::*,
    water::*,
};
pub use shading::models::{
    cel::*, gltf::*, godot_toon::*, liltoon::*, mtoon::*, phong::*, roystan::*, three_point::*,
    threejs_toon::*, uts::*,
};
pub use shading::scene::{
    engine::*, light::*, lights::Lights, mixture::Combine, prepared::PreparedLight, ramp::*,
    surface::*,
};

/// Compiles the code in the README and the manual.
#[cfg(all(doctest, feature = "cli", feature = "proptest"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/auditing.md")]
#[doc = include_str!("../docs/buffers.md")]
#[doc = include_str!("../docs/game-math.md")]
#[doc = include_str!("../docs/gltf.md")]
#[doc = include_str!("../docs/lamps.md")]
#[doc = include_str!("../docs/own-functions.md")]
#[doc = include_str!("../docs/phones.md")]
#[doc = include_str!("../docs/porting.md")]
#[doc = include_str!("../docs/reading.md")]
#[doc = include_str!("../docs/scene.md")]
#[doc = include_str!("../docs/testing.md")]
struct Manual;

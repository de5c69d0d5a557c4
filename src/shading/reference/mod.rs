//! Every formula in plain `f64`: the oracle that the fast versions are tested against.
//!
//! The functions have the names and parameters of their `f32` counterparts and share no code with
//! them. They are written to be read, not to be fast. `normal`, `light` (surface to light) and
//! `view` (surface to eye) are unit vectors, and colours are linear RGB.

// Each function is `#[inline]`, so that a build which calls none of them does not compile them.
mod air;
mod ambient;
mod attenuation;
mod band;
mod cel;
mod color;
mod complex;
mod cone;
mod diffuse;
mod fresnel;
mod geometry;
mod gltf;
mod godot_toon;
mod hair;
mod hash;
mod hull;
mod light;
mod liltoon;
mod math;
mod microfacet;
mod mtoon;
mod noise;
mod normal;
mod pattern;
mod phong;
mod rim;
mod roughness;
mod roystan;
mod segment;
mod specular;
mod srgb;
mod three_point;
mod threejs_toon;
mod tonemap;
mod toon;
mod uts;
mod water;

pub use air::*;
pub use ambient::*;
pub use attenuation::*;
pub use band::*;
pub use cel::*;
pub use color::*;
pub use cone::*;
pub use diffuse::*;
pub use fresnel::*;
pub use geometry::*;
pub use gltf::*;
pub use godot_toon::*;
pub use hair::*;
pub use hash::*;
pub use hull::*;
pub use light::*;
pub use liltoon::*;
pub use math::*;
pub use microfacet::*;
pub use mtoon::*;
pub use noise::*;
pub use normal::*;
pub use pattern::*;
pub use phong::*;
pub use rim::*;
pub use roughness::*;
pub use roystan::*;
pub use segment::*;
pub use specular::*;
pub use srgb::*;
pub use three_point::*;
pub use threejs_toon::*;
pub use tonemap::*;
pub use toon::*;
pub use uts::*;
pub use water::*;

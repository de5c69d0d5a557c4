//! The single terms. Each is written once, and knows only [`math`](crate::math).

pub(crate) mod air;
pub(crate) mod ambient;
pub(crate) mod attenuation;
pub(crate) mod band;
pub(crate) mod code;
pub(crate) mod color;
pub(crate) mod cone;
pub(crate) mod diffuse;
pub(crate) mod fresnel;
pub(crate) mod geometry;
pub(crate) mod hair;
pub(crate) mod hash;
pub(crate) mod hull;
pub(crate) mod light;
pub(crate) mod microfacet;
pub(crate) mod noise;
pub(crate) mod normal;
pub(crate) mod pattern;
pub(crate) mod rim;
pub(crate) mod roughness;
#[cfg(feature = "serde")]
pub(crate) mod saved;
pub(crate) mod segment;
pub(crate) mod specular;
pub(crate) mod srgb;
pub(crate) mod tonemap;
pub(crate) mod toon;
mod transform;
pub(crate) mod water;

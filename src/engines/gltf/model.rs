//! A material as rimlight's models take it.

use crate::{GltfLayers, MetallicRoughness, MtoonMaterial};
use glam::Vec3;
use std::string::String;
use std::vec::Vec;

/// A material of a file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// Its name, which may be empty, or the same as another's.
    pub name: String,
    /// Its factors, with linear colours.
    pub model: Model,
    /// The textures that it has and that were not read, as the file names their slots:
    /// `baseColorTexture`, or `_MainTex` in VRM 0.x.
    pub textures: Vec<String>,
    /// The extensions that it has and that are not applied to [`model`](Self::model), such as
    /// `KHR_materials_sheen`.
    pub ignored_extensions: Vec<String>,
}

/// How a material is shaded.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Model {
    /// MToon, in the terms of its version 1.0.
    #[non_exhaustive]
    Mtoon {
        /// For [`mtoon_surface`](crate::mtoon_surface).
        material: MtoonMaterial,
        /// For [`mtoon_ambient`](crate::mtoon_ambient()).
        gi_equalization: f32,
        /// Whether it was converted from VRM 0.x.
        is_vrm0: bool,
    },
    /// glTF's own model. `KHR_materials_pbrSpecularGlossiness` is converted to it, as a dielectric with an
    /// `ior` of 0 and a `specular_color`.
    #[non_exhaustive]
    MetallicRoughness {
        /// For [`shade_gltf_layered`](crate::shade_gltf_layered()), or [`shade_gltf`](crate::shade_gltf()).
        material: MetallicRoughness,
        /// Its index of refraction, specular and clearcoat, which only the first of those takes.
        layers: GltfLayers,
        /// The colour that it gives off.
        emission: Vec3,
    },
    /// One colour, whatever the light.
    #[non_exhaustive]
    Unlit {
        /// The colour that it shows.
        base_color: Vec3,
    },
}

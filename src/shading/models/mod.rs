//! Whole looks, made of the single terms.

pub(crate) mod cel;
pub(crate) mod gltf;
pub(crate) mod godot_toon;
pub(crate) mod liltoon;
pub(crate) mod mtoon;
pub(crate) mod phong;
pub(crate) mod roystan;
pub(crate) mod three_point;
pub(crate) mod threejs_toon;
pub(crate) mod uts;

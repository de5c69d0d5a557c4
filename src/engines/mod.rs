//! What engines exchange: buffers, glTF files and lamps.

pub mod buffer;
#[cfg(feature = "gltf")]
pub mod gltf;
#[cfg(feature = "catalog")]
pub mod lamp;

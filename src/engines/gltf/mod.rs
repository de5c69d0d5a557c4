//! Reads the materials and lights of `.gltf`, `.glb` and `.vrm` files.
//!
//! That is MToon of VRM 1.0 and 0.x, glTF's own materials, and `KHR_lights_punctual`. Meshes and
//! textures are left to the engines.
//!
//! ```
//! use rimlight::gltf::{Document, Model};
//! use rimlight::{Lights, Surface, glam::Vec3, mtoon_surface};
//!
//! let file = Document::open("tests/data/gltf/stage.gltf")?;
//! let Model::Mtoon { material, .. } = file.materials[0].model else { panic!("not MToon") };
//! let lights = file.scene_lights();
//!
//! let surface = Surface { position: Vec3::ZERO, normal: Vec3::Y, view: Vec3::Y };
//! let color = mtoon_surface(surface, Vec3::ZERO, Vec3::ZERO, Lights::new(&lights), material);
//! assert!(color.x > color.z);
//! # Ok::<(), rimlight::gltf::Error>(())
//! ```

mod container;
mod json;
mod light;
mod material;
mod model;
mod node;
mod univrm;
mod values;
mod vrm0;

use crate::Light;
use json::Root;
use std::format;
use std::fs::File;
use std::io::{Cursor, Read, Seek};
use std::path::Path;
use std::vec::Vec;

pub use crate::ir::Error;
pub use light::{LightType, PunctualLight};
pub use model::{Material, Model};

/// The materials and lights of one file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Document {
    /// In the file's order, so a mesh's `material` is an index into them.
    pub materials: Vec<Material>,
    /// One for each node that has a light, and then the lights that no node has.
    pub lights: Vec<PunctualLight>,
}

impl Document {
    /// Reads a file, whatever its ending. Of a binary one it loads only the JSON.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is cut off, is not glTF 2, has a broken material, light or node, or
    /// is past a limit of `docs/gltf.md`. The message has the path and the cause.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let read = || Self::read(File::open(&path)?);
        read().map_err(|why| Error::new(format!("{}: {why}", path.as_ref().display())))
    }

    /// Reads the bytes of a file.
    ///
    /// # Errors
    ///
    /// As [`Self::open`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::read(Cursor::new(bytes))
    }

    /// The [light](PunctualLight::light) of each that is in the file's scene.
    #[must_use]
    pub fn scene_lights(&self) -> Vec<Light> {
        self.lights.iter().filter(|own| own.is_in_scene).map(PunctualLight::light).collect()
    }

    fn read(file: impl Read + Seek) -> Result<Self, Error> {
        let root = Root::parse(&container::json(file)?)?;
        Ok(Self { materials: material::read(&root)?, lights: light::read(&root)? })
    }
}

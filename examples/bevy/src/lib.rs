//! rimlight in Bevy. A game copies `materials.rs` and `assets/shaders`; `vrm.rs` if it has avatars;
//! and `lights.rs` if its gameplay asks how lit something is.

pub mod lights;
pub mod materials;
pub mod scene;
pub mod vrm;

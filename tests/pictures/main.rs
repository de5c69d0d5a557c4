//! Plots, previews, baked textures and the playground.

mod bake;
mod common;
mod errors;
#[cfg(unix)]
mod gallery;
mod heat;
mod looks;
mod mixed;
mod playground;
mod plot;
mod preview;
mod shaders;
mod shapes;

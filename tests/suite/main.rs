//! The back ends and the checks. They need nothing but Rust; with the feature `gpu` they need an
//! adapter too.

mod batch;
mod bounds;
mod catalog;
mod checks;
mod closed_forms;
mod equivalence;
mod game;
#[cfg(feature = "gpu")]
mod gpu;
mod lanes;
mod language;
mod layers;
mod meshes;
mod mixed;
mod own_functions;

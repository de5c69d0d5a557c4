//! The batch tests again. Only a release build has the widest registers and the short pass.

#[path = "../../../suite/batch.rs"]
mod batch;
#[path = "../../../suite/meshes.rs"]
mod meshes;

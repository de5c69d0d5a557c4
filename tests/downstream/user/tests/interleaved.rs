//! The batch tests again. Only a release build has the widest registers.

#[path = "../../../suite/batch.rs"]
mod batch;
#[path = "../../../suite/lanes.rs"]
mod lanes;
#[path = "../../../suite/meshes.rs"]
mod meshes;

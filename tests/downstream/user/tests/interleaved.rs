//! The batch tests again. Only a release build interleaves vectors.

#[path = "../../../suite/batch.rs"]
mod batch;

//! What only the Rust API has: lights as engines state them, lists of lights, and colour ramps.

pub(crate) mod cel;
pub(crate) mod engine;
pub(crate) mod light;
pub(crate) mod lights;
pub(crate) mod mixture;
pub(crate) mod mtoon;
pub(crate) mod prepared;
mod probe;
pub(crate) mod ramp;
pub(crate) mod surface;

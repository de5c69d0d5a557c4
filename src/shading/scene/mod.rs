//! What only the Rust API has: lights as engines state them, lists of lights, and colour ramps.

pub(crate) mod blend;
pub(crate) mod engine;
pub(crate) mod light;
pub(crate) mod mixture;
mod probe;
pub(crate) mod ramp;
pub(crate) mod shine;
pub(crate) mod sum;
pub(crate) mod surface;

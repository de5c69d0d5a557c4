//! The tools that judge any function: by samples, by proofs, by properties and on a GPU.

pub mod audit;
#[cfg(test)]
mod bounds_hold;
pub mod check;
#[cfg(feature = "gpu")]
pub mod gpu;
#[cfg(feature = "proptest")]
pub mod kit;
pub mod mixed;
#[cfg(test)]
mod sweep;
mod tolerance;

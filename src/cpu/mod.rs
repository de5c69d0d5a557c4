//! Formulas on the CPU's vector units.

pub mod batch;
pub mod simd;

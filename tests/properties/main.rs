//! Tests the formulas against what is promised of them, and the kit that does so.

mod air;
mod ambient;
mod clamps;
mod colors;
mod corners;
mod energy;
mod engines;
mod false_invariants;
mod families;
#[cfg(all(feature = "glam-032", feature = "glam-033"))]
mod glam_versions;
mod identities;
mod invariants;
mod kit_checks;
mod kit_continuity;
mod kit_strategies;
mod lights;
mod noise;
mod normals;
mod patterns;
mod precision;
mod production;
mod ramps;
mod same_light;
mod scene;
#[cfg(feature = "serde")]
mod serialization;
mod support;
mod surfaces;
mod unusual;
mod water;

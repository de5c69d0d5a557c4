//! The library as shader code.
//!
//! The constants are the files in `shaders/`. Each function there is `rl_` plus its name, with the
//! same parameters as in Rust. With the feature `catalog`, `Printer` prints just the functions that
//! you name, your own too, and `rust` prints them as Rust.

#[cfg(feature = "catalog")]
mod expression;
#[cfg(feature = "catalog")]
mod fold;
#[cfg(feature = "catalog")]
mod operations;
#[cfg(feature = "catalog")]
mod plan;
#[cfg(feature = "catalog")]
mod port;
#[cfg(feature = "catalog")]
mod printer;
#[cfg(feature = "catalog")]
mod reserved;
#[cfg(feature = "catalog")]
mod rust;
#[cfg(feature = "catalog")]
mod spelling;
#[cfg(any(feature = "gpu", feature = "plot"))]
pub(crate) mod steps;
#[cfg(feature = "catalog")]
mod walk;

#[cfg(feature = "catalog")]
pub use {crate::ir::Language, printer::Printer, rust::rust};

/// WGSL, for wgpu and WebGPU, and for Bevy as a WESL module.
pub const WGSL: &str = include_str!("../../../shaders/rimlight.wgsl");

/// GLSL with no `#version`, for ES 1.00, ES 3.x and desktop 3.30 to 4.60.
pub const GLSL: &str = include_str!("../../../shaders/rimlight.glsl");

/// HLSL, with `_float` and `_half` wrappers for Unity's Shader Graph.
pub const HLSL: &str = include_str!("../../../shaders/rimlight.hlsl");

/// A Godot 4 shader include.
pub const GODOT: &str = include_str!("../../../shaders/rimlight.gdshaderinc");

/// The Metal Shading Language.
pub const METAL: &str = include_str!("../../../shaders/rimlight.metal");

/// The same five files in mixed precision, as in `shaders/mixed/`. Each function's comment states the values
/// that it is safe for.
pub mod mixed {
    /// WGSL, which needs the feature `shader-f16`.
    pub const WGSL: &str = include_str!("../../../shaders/mixed/rimlight.wgsl");

    /// GLSL with `mediump` and `highp`.
    pub const GLSL: &str = include_str!("../../../shaders/mixed/rimlight.glsl");

    /// HLSL with `half`, and with the wrappers for Unity's Shader Graph.
    pub const HLSL: &str = include_str!("../../../shaders/mixed/rimlight.hlsl");

    /// A Godot 4 shader include with `mediump`.
    pub const GODOT: &str = include_str!("../../../shaders/mixed/rimlight.gdshaderinc");

    /// The Metal Shading Language with `half`.
    pub const METAL: &str = include_str!("../../../shaders/mixed/rimlight.metal");
}

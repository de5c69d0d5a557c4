//! What engines declare for a shader, in files that are read like any other.
//!
//! They are in Godot's language whichever language they serve, since it has hints. Beside
//! `hint_range`, a hint may be the name of a [`Role`](crate::catalog::Role). With `in_main`, only an
//! entry point sees the variable. One marked `out` starts at 0. Whatever a user's file declares
//! takes precedence.

use crate::program::SourceFile;
use crate::shaders::Language;
use std::sync::Arc;
use std::vec::Vec;

const GODOT: &str = include_str!("godot.txt");

fn file(text: &str) -> Arc<SourceFile> {
    Arc::new(SourceFile { path: "the engine's built-ins".into(), text: text.into() })
}

/// The declarations for a language, and for Godot's `shader_type`. The first take precedence.
pub fn declarations(language: Language, shader_type: Option<&str>) -> Vec<Arc<SourceFile>> {
    let own: &[&str] = match (language, shader_type) {
        (Language::Godot, Some("canvas_item")) => &[include_str!("godot_canvas.txt"), GODOT],
        (Language::Godot, Some("sky")) => &[include_str!("godot_sky.txt"), GODOT],
        (Language::Godot, _) => &[GODOT],
        (Language::Glsl, _) => &[include_str!("glsl.txt")],
        (Language::Hlsl, _) => &[include_str!("unity.txt")],
        (Language::Wgsl, _) => &[include_str!("bevy.txt")],
        (Language::Metal, _) => &[],
    };
    own.iter().chain([&include_str!("constants.txt")]).map(|text| file(text)).collect()
}

/// The macros that HLSL starts with.
pub fn unity_macros() -> Arc<SourceFile> {
    file(include_str!("unity_macros.txt"))
}

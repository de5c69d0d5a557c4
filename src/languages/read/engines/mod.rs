//! What engines declare for a shader, in files that are read like any other.
//!
//! They are in Godot's language whichever language they serve, since it has hints. A hint is the name
//! of a [`Role`](crate::catalog::Role), which is no fact, or one of these:
//!
//! | Hint | Says |
//! |---|---|
//! | `hint_range(low, high)` | no value lies outside; an end is a scalar, a whole value or `UNBOUNDED` |
//! | `usually(low, high)` | these values occur in ordinary use |
//! | `hint_length`, `usual_length`, `unit` | the same of a vector's length |
//! | `follows(expression)` | it is computed from other uniforms, which are not so computed |
//! | `whole`, `example(value)` | it is a whole number; this value is typical |
//!
//! An `out` variable starts at its value, or at 0. So does an `inout` one, unless the shader reads it.
//!
//! | Namespace | Has |
//! |---|---|
//! | one of the [`stages`] | what holds while the function of that name is read |
//! | `semantic` | what a parameter or a member with that semantic, attribute or hint holds |
//! | `declared` | what a built-in holds when the user's file declares it |
//! | `queried` | what the function of that name gives, which takes no arguments |
//! | `given` | values that no shader sees, and that built-ins follow from |

use crate::ir::Language;
use crate::ir::SourceFile;
use std::sync::Arc;
use std::vec::Vec;

/// The names of the functions at which engines start a shader.
pub fn stages(language: Language) -> &'static [&'static str] {
    match language {
        Language::Godot => {
            &["vertex", "fragment", "light", "sky", "fog", "start", "process", "blit"]
        }
        _ => &["main", "mainImage"],
    }
}

fn file(text: &str) -> Arc<SourceFile> {
    Arc::new(SourceFile { path: "the engine's built-ins".into(), text: text.into() })
}

/// The declarations for a language, and for Godot's `shader_type`. The first take precedence.
pub fn declarations(language: Language, shader_type: Option<&str>) -> Vec<Arc<SourceFile>> {
    let godot = match shader_type {
        Some("canvas_item") => include_str!("godot_canvas.txt"),
        Some("sky") => include_str!("godot_sky.txt"),
        Some("particles") => include_str!("godot_particles.txt"),
        Some("fog") => include_str!("godot_fog.txt"),
        _ => include_str!("godot_spatial.txt"),
    };
    let own: &[&str] = match language {
        Language::Godot => &[godot, include_str!("godot.txt")],
        Language::Glsl => {
            &[include_str!("glsl.txt"), include_str!("threejs.txt"), include_str!("shadertoy.txt")]
        }
        Language::Hlsl => &[include_str!("unity.txt"), include_str!("hlsl.txt")],
        Language::Wgsl => &[include_str!("bevy.txt"), include_str!("wgsl.txt")],
        Language::Metal => &[include_str!("metal.txt")],
    };
    own.iter().chain([&include_str!("constants.txt")]).map(|text| file(text)).collect()
}

/// The macros that HLSL starts with.
pub fn unity_macros() -> Arc<SourceFile> {
    file(include_str!("unity_macros.txt"))
}

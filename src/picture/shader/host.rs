//! What each engine gives a shader and makes of its results, as GLSL that the reader reads.
//!
//! The files in `hosts/` have these functions:
//!
//! | Function | Gives |
//! |---|---|
//! | `the_NAME`, `the_STAGE_NAME` | a built-in, a semantic, or a struct's member; in every stage, or in one |
//! | `looked_up_NAME` | what one of the reader's stand-ins looks up, from the look-up's arguments |
//! | `pattern_NAME` | a sample of a texture that has no image |
//! | `displacement` | how far the vertex stage has moved the point, if the engine has such a stage |
//! | `picture` | the linear colour of the pixel |
//!
//! Their uniforms are filled in by name. Any other is shared with the shader.
//!
//! | Uniform | Holds |
//! |---|---|
//! | `scene_NAME` | a parameter of the picture |
//! | `out_NAME` | the latest result of that name or semantic, or else its default |
//! | `has_NAME`, `STAGE_has_NAME` | whether there is such a result so far, of any stage or of that one |
//! | `runs_STAGE` | whether the shader has that stage |
//! | `took_NAME` | whether the vertex stage was given `the_NAME` |
//! | `wrote_NAME`, `STAGE_wrote_NAME` | whether any stage, or that one, sets such a result |
//! | `mode_NAME` | whether the shader has that mode |

use crate::catalog::{Error, Function};
use crate::languages::print::GLSL;
use crate::languages::read::{Engine, Reader, ShaderFile};
use crate::picture::stage::CAMERA_DISTANCE;
use std::collections::{HashMap, HashSet};
use std::format;
use std::string::String;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// An engine's file, with the functions that have been read.
pub struct Host {
    file: ShaderFile,
    names: HashSet<String>,
    functions: Mutex<HashMap<String, Arc<Function>>>,
    pub conventions: Conventions,
}

#[derive(Clone, Copy)]
pub struct Conventions {
    /// Whether the first row of a texture and of the screen is at the top.
    pub is_top_down: bool,
    /// Whether it shades with sRGB numbers, and not with linear ones.
    pub is_gamma: bool,
    /// Whether a texture repeats unless its declaration says otherwise.
    pub repeats: bool,
    /// Whether all that it draws is flat.
    pub is_flat: bool,
}

fn described(engine: Engine) -> (&'static str, Conventions) {
    let plain = include_str!("hosts/plain.glsl");
    let (text, is_top_down, is_gamma, repeats, is_flat) = match engine {
        Engine::GodotSpatial => {
            (include_str!("hosts/godot_spatial.glsl"), true, false, true, false)
        }
        Engine::GodotCanvas => (include_str!("hosts/godot_canvas.glsl"), true, true, false, true),
        Engine::GodotSky => (include_str!("hosts/godot_sky.glsl"), true, false, true, true),
        Engine::Unity => (include_str!("hosts/unity.glsl"), false, false, true, false),
        Engine::Bevy => (include_str!("hosts/bevy.glsl"), true, false, false, false),
        Engine::Shadertoy => (plain, false, true, true, true),
        Engine::ReShade => (plain, true, true, false, true),
        Engine::OpenGl => (plain, false, true, true, false),
        Engine::Direct3D | Engine::WebGpu => (plain, true, true, true, false),
    };
    (text, Conventions { is_top_down, is_gamma, repeats, is_flat })
}

impl Host {
    pub fn of(engine: Engine) -> &'static Self {
        static ALL: [OnceLock<Host>; Engine::WebGpu as usize + 1] = [const { OnceLock::new() }; _];
        ALL[engine as usize].get_or_init(|| Self::new(engine))
    }

    fn new(engine: Engine) -> Self {
        let (own, conventions) = described(engine);
        let switches = [
            ("TOP_DOWN", conventions.is_top_down),
            ("GAMMA", conventions.is_gamma),
            ("HLSL", matches!(engine, Engine::Direct3D | Engine::ReShade)),
        ];
        let reader = switches
            .into_iter()
            .filter(|own| own.1)
            .fold(Reader::new(), |reader, own| reader.define(own.0, ""));
        let space = if engine == Engine::Unity { "vec3(1.0, 1.0, -1.0)" } else { "vec3(1.0)" };
        let reader =
            reader.define("SPACE", space).define("CAMERA_DISTANCE", format!("{CAMERA_DISTANCE:?}"));
        let text =
            [GLSL, include_str!("hosts/scene.glsl"), include_str!("hosts/patterns.glsl"), own]
                .concat();
        let file = reader.parse("scene.glsl", &text).expect("the engines' files are GLSL");
        Self {
            names: file.names().into_iter().collect(),
            file,
            functions: Mutex::default(),
            conventions,
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    pub fn function(&self, name: &str) -> Result<Arc<Function>, Error> {
        let mut functions = self.functions.lock().unwrap_or_else(PoisonError::into_inner);
        if !functions.contains_key(name) {
            functions.insert(name.into(), self.file.function(name)?.into());
        }
        Ok(functions[name].clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_function_of_every_engine_is_read() {
        use Engine::*;

        for engine in [
            GodotSpatial,
            GodotCanvas,
            GodotSky,
            Unity,
            Bevy,
            Shadertoy,
            ReShade,
            OpenGl,
            Direct3D,
            WebGpu,
        ] {
            let host = Host::of(engine);
            assert!(host.has("picture") && host.has("the_guessed_uv"));
            for name in host.names.iter().filter(|name| !name.starts_with("rl_")) {
                host.function(name).unwrap_or_else(|why| panic!("{engine:?}: {why}"));
            }
        }
    }
}

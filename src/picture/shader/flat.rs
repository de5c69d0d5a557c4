//! Whether a shader's picture is flat, and how large it then is.

use super::Shader;
use super::host::Host;
use super::textures::Sampling;
use crate::catalog::binding::{SceneInput, Supply};
use crate::catalog::{Function, Parameter, Role, Target};
use crate::languages::read::Engine;
use crate::picture::{reads::reads, subject::Subject};
use std::vec::Vec;

/// The sizes of a flat picture that has no image to go by: an item's, and a screen's.
const ITEM_SIZE: (u32, u32) = (512, 512);
const SCREEN_SIZE: (u32, u32) = (800, 450);

/// The size of the picture that this function draws of a shader, if that is flat.
pub fn size(shader: &Shader, function: &Function) -> Option<(u32, u32)> {
    let engine = shader.pipeline.engine;
    let is_flat = match engine {
        // A rectangle that covers the screen sets its own position in clip space.
        Engine::GodotSpatial => {
            shader.results().iter().any(|own| own == "POSITION")
                && shader.bindings().all(|own| own.path != "PROJECTION_MATRIX")
        }
        _ => Host::of(engine).conventions.is_flat || !needs_a_solid(function),
    };
    let usual = match engine {
        Engine::Shadertoy | Engine::GodotSky => SCREEN_SIZE,
        Engine::ReShade | Engine::GodotSpatial => image_size(shader).unwrap_or(SCREEN_SIZE),
        _ => image_size(shader).unwrap_or(ITEM_SIZE),
    };
    (shader.pipeline.draws() && is_flat).then_some(usual)
}

/// Whether even on the plane it reads the normal, the light or how near the surface is.
fn needs_a_solid(function: &Function) -> bool {
    let frames =
        function.parameters().iter().filter(|own| own.supply == Supply::Scene(SceneInput::Frame));
    let on_plane = frames.map(|own| (own.columns.end - 1, 1.0));
    let known: Vec<(usize, f32)> = Subject::new(function).unset().chain(on_plane).collect();
    let read = reads(function.steps(Target::Cpu), 0..function.outputs(), &known);
    let is_read = |own: &Parameter| match own.role {
        Role::Normal | Role::Light => read[own.columns.clone()].contains(&true),
        Role::Surface => read[own.columns.end - 1],
        _ => false,
    };
    function.parameters().iter().any(is_read)
}

/// The size of the first image that it shows or changes.
fn image_size(shader: &Shader) -> Option<(u32, u32)> {
    let lookups = shader.lookups();
    let is_shown = |name: &str| {
        let own = lookups.iter().find(|own| own.0.path == name);
        own.is_some_and(|(binding, format)| Sampling::new(shader, binding, *format).is_picture())
    };
    let (_, texels) = shader.images.iter().find(|own| is_shown(&own.0))?;
    Some(texels.size.map(|side| side as u32).into())
}

//! Which engine a shader is written for, and which of the engines' files it gets.

use super::EngineFile;
use crate::ir::Language::{self, Glsl, Godot, Hlsl, Metal, Wgsl};
use crate::ir::SourceFile;
use crate::languages::read::unit::Unit;
use std::format;
use std::path::Path;
use std::string::String;
use std::vec;
use std::vec::Vec;

/// The file of this name in this folder.
macro_rules! text {
    ($language:expr, $name:literal) => {{
        static TEXT: EngineFile = EngineFile::new($language, include_str!(concat!($name, ".txt")));
        &TEXT
    }};
}

/// An engine that compiles a language's shaders with macros of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host {
    Unity,
    ReShade,
    Bevy,
    Unknown,
}

fn has_ending(file: &SourceFile, endings: &[&str]) -> bool {
    let ending = Path::new(&file.path).extension().unwrap_or_default();
    endings.iter().any(|own| ending.eq_ignore_ascii_case(own))
}

impl Host {
    /// The engine that a file's ending and text point to. Unity also keeps a `.meta` beside each file.
    pub fn of(file: &SourceFile, language: Language) -> Self {
        let says = |words: &[&str]| words.iter().any(|word| file.text.contains(word));
        let is_unitys = || {
            has_ending(file, &["shader", "cginc", "compute"])
                || says(&["com.unity.", "UnityCG", "UNITY_", "unity_", "SHADERGRAPH_PREVIEW"])
                || Path::new(&format!("{}.meta", file.path)).is_file()
        };
        let is_reshades = || {
            has_ending(file, &["fx", "fxh"]) && says(&["ReShade", "BUFFER_", "ui_label", "ui_type"])
        };
        match language {
            Hlsl if is_reshades() => Self::ReShade,
            Hlsl if is_unitys() => Self::Unity,
            Wgsl if says(&["bevy_pbr::", "bevy_sprite::"]) => Self::Bevy,
            _ => Self::Unknown,
        }
    }

    /// The macros that a file starts with.
    pub fn macros(
        self,
        file: &SourceFile,
        language: Language,
    ) -> impl Iterator<Item = &'static EngineFile> {
        let declares_mesh = || {
            let modules = [
                "bevy_pbr::forward_io",
                "bevy_pbr::prepass_io",
                "bevy_sprite::mesh2d_vertex_output",
            ];
            modules.iter().any(|name| file.text.contains(&format!("#define_import_path {name}")))
        };
        let bevy = text!(Wgsl, "bevy_macros");
        let unity = text!(Hlsl, "unity/macros");
        let all = match self {
            Self::Unity => vec![text!(Hlsl, "unity/compiler"), unity],
            Self::ReShade => vec![text!(Hlsl, "reshade_macros")],
            Self::Bevy if declares_mesh() => vec![bevy, text!(Wgsl, "bevy_mesh_macros")],
            Self::Bevy => vec![bevy],
            Self::Unknown if language == Hlsl => vec![unity],
            Self::Unknown => Vec::new(),
        };
        all.into_iter()
    }

    /// The declarations for a file. The first take precedence, and the last are the constants of every engine.
    pub fn declarations(self, file: &Unit) -> Vec<&'static EngineFile> {
        let mut all = match file.language {
            Godot => vec![godot(file.parsed.shader_type.as_deref()), text!(Godot, "godot")],
            Glsl => vec![text!(Godot, "glsl"), text!(Godot, "threejs"), text!(Godot, "shadertoy")],
            Hlsl => vec![text!(Godot, "unity"), text!(Godot, "hlsl")],
            Wgsl => {
                vec![text!(Godot, "bevy"), text!(Godot, "bevy_functions"), text!(Godot, "wgsl")]
            }
            Metal => vec![text!(Godot, "metal")],
        };
        // A function for a node of Shader Graph includes nothing, and may not mention Unity.
        let may_be_node = has_ending(&file.source, &["hlsl"]) && file.missing.is_empty();
        if self == Self::Unity || file.language == Hlsl && may_be_node {
            all.extend([
                text!(Hlsl, "unity/transforms"),
                text!(Hlsl, "unity/screen"),
                text!(Hlsl, "unity/math"),
                text!(Hlsl, "unity/materials"),
                text!(Hlsl, "unity/built_in_lighting"),
                text!(Hlsl, "unity/urp_lighting"),
            ]);
        } else if self == Self::ReShade {
            all.push(text!(Hlsl, "reshade"));
        }
        all.push(text!(Godot, "constants"));
        all
    }
}

fn godot(shader_type: Option<&str>) -> &'static EngineFile {
    match shader_type {
        Some("canvas_item") => text!(Godot, "godot_canvas"),
        Some("sky") => text!(Godot, "godot_sky"),
        Some("particles") => text!(Godot, "godot_particles"),
        Some("fog") => text!(Godot, "godot_fog"),
        _ => text!(Godot, "godot_spatial"),
    }
}

/// What is read in place of one of an engine's includes that is missing, where that include's macros
/// or names would clash with another's.
pub fn in_place_of(include: &str) -> impl Iterator<Item = &'static EngineFile> {
    let all: [(&[&str], &EngineFile); 5] = [
        (&["com.unity.render-pipelines."], text!(Hlsl, "unity/include_urp")),
        (&["universal/Shaders/"], text!(Hlsl, "unity/include_material")),
        (
            &["Runtime/Utilities/Blit.hlsl", "PostProcessing/Common.hlsl", "Utils/Fullscreen.hlsl"],
            text!(Hlsl, "unity/include_blit"),
        ),
        (&["UnitySprites.cginc"], text!(Hlsl, "unity/include_sprites")),
        (&["PostProcessing/Shaders/"], text!(Hlsl, "unity/include_post_processing")),
    ];
    let is_meant = move |parts: &[&str]| parts.iter().any(|part| include.contains(part));
    all.into_iter().filter(move |(parts, _)| is_meant(parts)).map(|(_, text)| text)
}

/// Whether an include is one of Unity's, ReShade's or Unreal's own.
pub fn is_engine_include(name: &str) -> bool {
    const STARTS: &str = "Packages/com.unity. Unity Terrain SpeedTree AutoLight. Lighting. \
        Tessellation. HLSLSupport. ReShade /Engine/";

    STARTS.split(' ').any(|start| name.starts_with(start)) || in_place_of(name).next().is_some()
}

/// Whether an entry point that a shader does not define is one of Unity's own, in a `missing` include.
pub fn supplies_entry_point(name: &str, missing: &[String]) -> bool {
    const IN_LIBRARIES: [&str; 3] = ["vert_img", "VertDefault", "VertUVTransform"];
    const PACKAGE_FOLDERS: [&str; 3] = ["/Shaders/", "/Editor/", "/Runtime/"];
    const BUILT_IN_PASSES: [&str; 7] = [
        "UnityStandardCore",
        "UnityStandardShadow",
        "UnityStandardMeta",
        "UnityStandardParticle",
        "UnitySprites",
        "UnityCustomRenderTexture",
        "TerrainSplatmapCommon",
    ];

    let is_in_package = |file: &str| file.starts_with("Packages/com.unity.render-pipelines.");
    let has_passes = |file: &String| match is_in_package(file) {
        true => PACKAGE_FOLDERS.iter().any(|folder| file.contains(folder)),
        false => BUILT_IN_PASSES.iter().any(|start| file.starts_with(start)),
    };
    // A missing file of the user's own may as well have it.
    IN_LIBRARIES.contains(&name) && !missing.is_empty()
        || missing.iter().any(has_passes) && missing.iter().all(|file| is_engine_include(file))
}

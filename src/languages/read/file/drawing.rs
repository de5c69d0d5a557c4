//! The functions that an engine runs to draw a pixel, and the settings that it runs them with.

use super::{Candidate, ShaderFile};
use crate::catalog::{CLIP_POSITION, Error, Function, Parameter};
use crate::ir::Language;
use crate::languages::read::cache::lock;
use crate::languages::read::engines::Host;
use crate::languages::read::shaderlab::pass_state;
use crate::languages::read::source::Result;
use crate::languages::read::stages::files_beside;
use std::format;
use std::path::Path;
use std::string::String;
use std::vec::Vec;

/// What draws a shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    GodotSpatial,
    GodotCanvas,
    GodotSky,
    Unity,
    Bevy,
    Shadertoy,
    ReShade,
    OpenGl,
    Direct3D,
    /// A program on WebGPU or Metal.
    WebGpu,
}

/// A function, and the name of its place in a [`Pipeline`].
#[derive(Clone, Debug)]
pub struct Stage {
    /// `vertex`, `fragment`, `light` or `sky`; for a surface shader `surface`, `lighting` or `finalcolor`.
    pub name: &'static str,
    pub function: Function,
}

#[derive(Clone, Debug)]
pub struct Pipeline {
    pub engine: Engine,
    /// In the order in which they run. A function that is no fragment shader is alone, and its stage has no name.
    pub stages: Vec<Stage>,
    /// Which of them was asked for.
    pub asked: usize,
    /// Godot's render modes, the options of a surface shader, and a pass's `source_FACTOR`,
    /// `destination_FACTOR`, `operation_NAME`, `cull_FACES`, `depth_TEST` and `unwritten_CHANNEL`.
    pub modes: Vec<String>,
    /// A stage that the engine runs before the fragment shader, and that is not among the stages.
    pub omitted: Option<Omitted>,
}

/// A stage that cannot be run.
#[derive(Clone, Debug)]
pub enum Omitted {
    /// A geometry or tessellation stage.
    Geometry,
    /// A vertex stage that makes its vertices from their numbers, or fetches them from a buffer.
    Unmeshed,
    /// A vertex stage that cannot be read.
    Unreadable(Error),
}

impl Pipeline {
    /// Whether it draws pixels.
    pub fn draws(&self) -> bool {
        !self.stages[self.asked].name.is_empty()
    }
}

/// The stages of a Godot shader and of a surface shader of Unity's.
const GODOT: [&str; 4] = ["vertex", "fragment", "light", "sky"];
const SURFACE: [&str; 4] = ["vertex", "surface", "lighting", "finalcolor"];

/// The `LightMode`s of the passes that do not draw what is seen, or only add to it.
const UNSEEN: [&str; 8] = [
    "shadowcaster",
    "meta",
    "forwardadd",
    "deferred",
    "depthonly",
    "depthnormals",
    "universalgbuffer",
    "motionvectors",
];

/// The depth tests that fail wherever nothing else was drawn.
const HIDDEN: [&str; 4] = ["depth_never", "depth_equal", "depth_greater", "depth_gequal"];

/// Unity's enums, by whose numbers a property gives a pass its state.
const BLEND_MODES: &str = "zero one dstcolor srccolor oneminusdstcolor srcalpha oneminussrccolor \
    dstalpha oneminusdstalpha srcalphasaturate oneminussrcalpha";
const BLEND_OPS: &str = "add sub revsub min max";
const CULL_MODES: &str = "off front back";
const DEPTH_TESTS: &str = "off never less equal lequal greater notequal gequal always";
const COLOR_MASKS: &str = "0 a b ba g ga gb gba r ra rb rba rg rga rgb rgba";

impl ShaderFile {
    /// The pipeline that a function is part of.
    pub(crate) fn pipeline(&self, selector: &str) -> Result<Pipeline> {
        let (function, own) = (self.function(selector)?, self.select(selector)?);
        let (engine, modes) = (self.engine(&own), self.modes(&own));
        let stage = self.stage_of(&own);
        let all = match engine {
            Engine::GodotSpatial | Engine::GodotSky => &GODOT[..],
            // Most 2D scenes have no lamp.
            Engine::GodotCanvas => &GODOT[..if stage == "light" { 3 } else { 2 }],
            _ => &SURFACE[..],
        };
        let entry_points = self.candidates(|root, item| root.starts_at(item));
        let of_stage = |name: &'static str| {
            let in_pass = entry_points.iter().filter(|other| other.pass == own.pass);
            in_pass.filter(move |other| self.stage_of(other) == name)
        };
        let mut stages = Vec::new();
        if all[1..].contains(&&*stage) {
            for &name in all {
                if let Some(other) = of_stage(name).next() {
                    stages.push(Stage { name, function: self.read(other)? });
                }
            }
        } else if self.language() != Language::Godot && self.draws(&own, &function) {
            let named = of_stage("vertex").filter_map(|other| self.read(other).ok());
            let earlier = self.stages_before(&own).unwrap_or_default().into_iter();
            let mut vertices: Vec<Function> = earlier.chain(named).collect();
            // Of a file's several vertex shaders, only those that write most of what it reads are its own.
            let most = vertices.iter().map(|own| inputs_fed(own, &function)).max();
            vertices.retain(|own| Some(inputs_fed(own, &function)) == most);
            let vertex = vertices.into_iter().find(takes_a_mesh);
            stages.extend(vertex.map(|function| Stage { name: "vertex", function }));
            stages.push(Stage { name: "fragment", function });
        } else {
            stages.push(Stage { name: "", function });
        }
        let asked = stages.iter().position(|other| other.name == stage && stage != "vertex");
        let omitted = self.omitted(&own, &stages);
        Ok(Pipeline { engine, asked: asked.unwrap_or(stages.len() - 1), stages, modes, omitted })
    }

    /// What the engine runs before a fragment shader besides these stages.
    fn omitted(&self, own: &Candidate, stages: &[Stage]) -> Option<Omitted> {
        let root = &self.passes[own.pass].root;
        let mut named = root.parsed.entry_points.values().map(|own| &*own.0);
        let has_geometry = named.any(|stage| ["geometry", "domain"].contains(&stage))
            || files_beside(Path::new(&*root.source.path)).is_some_and(|own| own.1.is_some());
        match stages[0].name {
            _ if self.language() == Language::Godot => None,
            "vertex" | "fragment" if has_geometry => Some(Omitted::Geometry),
            "fragment" => match self.stages_before(own) {
                Ok(earlier) => (!earlier.is_empty()).then_some(Omitted::Unmeshed),
                Err(why) => Some(Omitted::Unreadable(why)),
            },
            _ => None,
        }
    }

    /// The name of the entry point that draws what is seen. Of several, it is the first that has at least
    /// half as many operations as the largest.
    pub(crate) fn main_entry_point(&self) -> Result<String> {
        let mut found: Vec<(String, usize)> = Vec::new();
        let mut unreadable: Option<Error> = None;
        for listing in self.listings().into_iter().filter(|own| own.is_entry_point) {
            let Ok(own) = self.select(&listing.name) else { continue };
            match self.pipeline(&listing.name) {
                _ if self.is_unseen(&own) => {}
                Ok(pipeline) if pipeline.draws() => {
                    let size = pipeline.stages.iter().map(|own| own.function.program().size).sum();
                    found.push((listing.name, size));
                }
                Err(why) if self.stage_of(&own) != "vertex" => {
                    unreadable = unreadable.or(Some(why))
                }
                _ => {}
            }
        }
        let most = found.iter().map(|own| own.1).max().unwrap_or(0);
        let (path, names) = (&self.passes[0].root.source.path, self.names().join(", "));
        // The shaders of a Godot scene are no passes of one picture.
        let is_one = self.language() != Language::Godot || self.passes.len() == 1;
        match (unreadable, found.into_iter().find(|own| is_one && 2 * own.1 >= most)) {
            (Some(why), _) => Err(why),
            (None, Some((name, _))) => Ok(name),
            (None, None) => {
                Err(Error::new(format!("name a function, as in {path}:NAME; it has {names}")))
            }
        }
    }

    /// Whether a function's pass leaves no colour on a shape that stands alone, or only adds to another's.
    fn is_unseen(&self, own: &Candidate) -> bool {
        let light_mode =
            self.passes[own.pass].pieces.last().map_or("", |piece| pass_state(piece).light_mode);
        let modes = self.modes(own);
        UNSEEN.contains(&&*light_mode.to_lowercase())
            || modes.iter().any(|mode| HIDDEN.contains(&&**mode))
            || modes.iter().filter(|mode| mode.starts_with("unwritten_")).count() == 3
    }

    fn engine(&self, own: &Candidate) -> Engine {
        let pass = &self.passes[own.pass];
        match (self.language(), lock(&pass.library).host, pass.root.parsed.shader_type.as_deref()) {
            (Language::Godot, _, Some("canvas_item")) => Engine::GodotCanvas,
            (Language::Godot, _, Some("sky")) => Engine::GodotSky,
            (Language::Godot, ..) => Engine::GodotSpatial,
            (_, Host::Unity, _) => Engine::Unity,
            (_, Host::Bevy, _) => Engine::Bevy,
            (_, Host::ReShade, _) => Engine::ReShade,
            (Language::Glsl, ..) if !pass.root.named("mainImage").is_empty() => Engine::Shadertoy,
            (Language::Glsl, ..) => Engine::OpenGl,
            (Language::Hlsl, ..) => Engine::Direct3D,
            (Language::Wgsl | Language::Metal, ..) => Engine::WebGpu,
        }
    }

    /// The stage that the file names a function for. The parts of a lighting model that follow its name have none.
    fn stage_of(&self, own: &Candidate) -> String {
        let is_part = ["_GI", "_Deferred", "_PrePass"].iter().any(|end| own.name.ends_with(end));
        let root = &self.passes[own.pass].root;
        let is_vertex =
            own.id.module == 0 && root.item(own.id).routine().is_some_and(|own| own.is_vertex);
        match root.parsed.entry_points.get(&own.name) {
            _ if self.language() == Language::Godot => String::from(&*own.name),
            Some((stage, _)) if !is_part => String::from(&**stage),
            _ if is_vertex => "vertex".into(),
            _ => String::new(),
        }
    }

    /// Whether a function is a fragment shader that writes a colour.
    fn draws(&self, own: &Candidate, function: &Function) -> bool {
        self.listed(String::new(), &[own]).is_entry_point
            && ["", "fragment"].contains(&&*self.stage_of(own))
            && !function.module().stores
            && function.output_linked(CLIP_POSITION).is_none()
            && function.results.iter().any(|(_, columns)| columns.len() >= 3)
    }

    fn modes(&self, own: &Candidate) -> Vec<String> {
        let pass = &self.passes[own.pass];
        let mut modes: Vec<String> =
            pass.root.parsed.render_modes.iter().map(|own| String::from(&**own)).collect();
        let Some(program) = pass.pieces.last().filter(|_| self.language() == Language::Hlsl) else {
            return modes;
        };
        let resolved = |word: &str, values: &str| -> String {
            let default =
                lock(&pass.library).properties.get(word).and_then(|own| own.default.clone());
            default
                .and_then(|own| values.split(' ').nth(own[0] as usize))
                .unwrap_or(word)
                .to_lowercase()
        };
        let state = pass_state(program);
        modes.extend([
            format!("source_{}", resolved(state.source, BLEND_MODES)),
            format!("destination_{}", resolved(state.destination, BLEND_MODES)),
            format!("cull_{}", resolved(state.cull, CULL_MODES)),
            format!("depth_{}", resolved(state.depth_test, DEPTH_TESTS)),
        ]);
        if !["", "off"].contains(&&*state.source.to_lowercase()) {
            modes.push(format!("operation_{}", resolved(state.operation, BLEND_OPS)));
        }
        let mask = resolved(state.color_mask, COLOR_MASKS);
        if !mask.is_empty() && mask.chars().all(|channel| "0rgba".contains(channel)) {
            let unwritten = "rgb".chars().filter(|&channel| !mask.contains(channel));
            modes.extend(unwritten.map(|channel| format!("unwritten_{channel}")));
        }
        for line in program.place.source.text[program.bytes.clone()].lines() {
            if let ["#pragma", "surface", _, options @ ..] =
                &line.split_whitespace().collect::<Vec<&str>>()[..]
            {
                modes.extend(options.iter().map(|option| option.replace(':', "_").to_lowercase()));
            }
        }
        modes
    }
}

/// How many of a fragment shader's links and struct members a vertex shader writes.
fn inputs_fed(vertex: &Function, fragment: &Function) -> usize {
    let names = |own: &Parameter| -> Vec<String> {
        let aliases = own.binding.iter().flat_map(|binding| binding.aliases.clone());
        aliases.chain(own.known().links).collect()
    };
    let is_written = |name: &String| {
        vertex.links.iter().any(|(link, _)| link == name || link.replace('.', "_") == *name)
    };
    fragment.parameters().iter().flat_map(names).filter(is_written).count()
}

/// Whether a vertex shader works from a mesh's attributes, and not from the number of its vertex.
fn takes_a_mesh(vertex: &Function) -> bool {
    const NUMBERS: [&str; 5] =
        ["SV_VERTEXID0", "gl_VertexID", "gl_VertexIndex", "vertex_index", "vertex_id"];

    let bindings =
        || vertex.parameters().iter().filter_map(|own| Some((own, own.binding.as_ref()?)));
    !bindings().any(|(parameter, binding)| {
        let built_in = parameter.known().built_in;
        let mut names = binding.aliases.iter().chain([&binding.member]).chain(&built_in);
        names.any(|name| NUMBERS.contains(&&**name))
    })
}

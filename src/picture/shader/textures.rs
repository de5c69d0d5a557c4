//! What a shader finds in its textures: the user's images, and patterns in place of the others.

use super::link::{Linker, Result};
use super::supply::Query;
use crate::catalog::binding::{Binding, Declaration, Supplier};
use crate::catalog::names::{is_normal_map, says};
use crate::catalog::{Error, Parameter};
use crate::ir::module::{Asked, Query as Asking, Texture};
use crate::ir::{Id, Op, Texels};
use crate::languages::read::Engine;
use crate::picture::{failed, within};
use std::format;
use std::io::Cursor;
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;

/// How a texture is filled and sampled.
pub struct Sampling {
    /// The end of its pattern's name in `patterns.glsl`, and what that shows.
    pattern: (&'static str, &'static str),
    pub is_srgb: bool,
    /// Whether its pattern repeats, and whether an image does.
    repeats: bool,
    image_repeats: bool,
    is_nearest: bool,
}

const CHART: (&str, &str) = ("chart", "a test chart");
const SCREEN: (&str, &str) = ("screen", "a test chart");
const SPRITE: (&str, &str) = ("sprite", "a test chart with a clear margin");
const WHITE: (&str, &str) = ("white", "white");
const BLACK: (&str, &str) = ("black", "black");
const FLAT: (&str, &str) = ("flat", "a flat normal map");
const DEPTH: (&str, &str) = ("depth", "the depth of a test scene");
const NOISE: (&str, &str) = ("noise", "noise");
const RAMP: (&str, &str) = ("ramp", "a ramp from black to white");

/// The pattern that a texture's hints or its name call for. One that is not plainly the picture has the file's default.
fn pattern(name: &str, format: Texture, declaration: &Declaration) -> (&'static str, &'static str) {
    let has = |hints: &[&str]| hints.iter().any(|hint| declaration.has(hint));
    match () {
        _ if format.is_cube => ("sky", "a sky"),
        _ if has(&["hint_screen_texture"]) => SCREEN,
        _ if has(&["maintexture"]) => CHART,
        _ if says(name, "ramp gradient curve palette") => RAMP,
        _ if says(name, "noise perlin voronoi worley") => NOISE,
        _ if says(name, "shadow shadowmap lightmap") => WHITE,
        _ if has(&["hint_normal", "hint_normal_roughness_texture", "normal", "bump"])
            || is_normal_map(name) =>
        {
            FLAT
        }
        _ if has(&["hint_depth_texture"]) || format.is_depth || says(name, "depth") => DEPTH,
        _ if says(
            name,
            "dissolve distortion distort displacement height heightmap cloud clouds foam caustics",
        ) =>
        {
            NOISE
        }
        _ if says(name, "main albedo base diffuse") && !says(name, "mask detail") => CHART,
        _ if says(name, "screen blit grab opaque refraction buffer") => SCREEN,
        _ if has(&["hint_default_black", "hint_black", "hint_black_albedo", "black"]) => BLACK,
        _ if has(&["hint_default_transparent"]) => ("clear", "transparent"),
        _ if has(&["gray", "grey", "lineargrey"]) => ("grey", "grey"),
        _ if has(&["hint_default_white", "hint_white", "white"]) => WHITE,
        _ if says(name, "emission emissive metallic metal metalness") => BLACK,
        _ if says(name, "mask occlusion ao roughness specular gloss") => WHITE,
        _ => CHART,
    }
}

impl Sampling {
    pub fn new(shader: &super::Shader, binding: &Binding, format: Texture) -> Self {
        let (name, engine) = (&*binding.path, shader.pipeline.engine);
        let (conventions, plain) = (super::Host::of(engine).conventions, Declaration::default());
        let declaration = binding.declaration.as_deref().unwrap_or(&plain);
        let pattern = match (engine, name) {
            // A shader that samples its sprite itself is likely to look for the outline.
            (Engine::GodotCanvas, "TEXTURE") if shader.samples("TEXTURE") => SPRITE,
            _ => pattern(name, format, declaration),
        };
        // A shader's only texture is what it shows.
        let is_alone = || shader.textures().len() == 1 && !says(name, "emission emissive mask");
        let pattern = match pattern {
            BLACK if is_alone() => CHART,
            other => other,
        };
        let is_srgb = match engine {
            _ if conventions.is_gamma || [FLAT, DEPTH].contains(&pattern) => false,
            Engine::GodotSpatial | Engine::GodotSky => declaration.is_srgb || pattern == SCREEN,
            _ => pattern != NOISE,
        };
        let repeats_unless = |is_clamped: bool| {
            declaration.has("repeat_enable")
                || conventions.repeats && !is_clamped && !declaration.has("repeat_disable")
        };
        // Godot goes by a texture's hints alone. Elsewhere a program sets the sampler, and would clamp a ramp.
        let is_godot = matches!(engine, Engine::GodotSpatial | Engine::GodotSky);
        let is_clamped = [SCREEN, RAMP, DEPTH].contains(&pattern);
        let is_hinted =
            declaration.has("hint_screen_texture") || declaration.has("hint_depth_texture");
        Self {
            pattern,
            is_srgb,
            repeats: repeats_unless(is_clamped),
            image_repeats: repeats_unless(if is_godot { is_hinted } else { is_clamped }),
            is_nearest: declaration.hints.iter().any(|hint| hint.starts_with("filter_nearest")),
        }
    }

    /// Whether it is what the shader shows or changes, and not a table or a mask.
    pub fn is_picture(&self) -> bool {
        [CHART, SCREEN, SPRITE].contains(&self.pattern)
    }

    /// A PNG file's image.
    pub fn texels(&self, file: &[u8]) -> Result<Texels> {
        let mut decoder = png::Decoder::new(Cursor::new(file));
        decoder.set_transformations(png::Transformations::ALPHA);
        let mut reader =
            decoder.read_info().map_err(|why| Error::new(format!("it is no PNG file: {why}")))?;
        let (width, height) = reader.info().size();
        within("an image's width and height", width.max(height), 1..=4096)?;
        let mut bytes = std::vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut bytes).map_err(failed)?;
        let (channels, size) = (frame.color_type.samples(), frame.bit_depth as usize / 8);
        let color = |pixel: &[u8]| -> [f32; 4] {
            // A byte that is taken twice has the same share of 16 bits.
            let share = |at: usize| {
                f32::from(u16::from_be_bytes([pixel[at * size], pixel[at * size + size - 1]]))
                    / 65_535.0
            };
            let color = [0, 1, 2].map(|at| share(at.min(channels - 2)));
            let [red, green, blue] =
                if self.is_srgb { color.map(crate::srgb_to_linear) } else { color };
            [red, green, blue, share(channels - 1)]
        };
        let Self { is_srgb, image_repeats: repeats, is_nearest, .. } = *self;
        let colors = bytes[..frame.buffer_size()].chunks(channels * size).map(color).collect();
        Ok(Texels {
            size: [width as usize, height as usize],
            colors,
            repeats,
            is_nearest,
            is_srgb,
            file: file.into(),
        })
    }
}

impl Linker<'_> {
    /// What a look-up finds. Unless it has a value of its own, it has any that the user gives its texture.
    pub fn look_up(
        &mut self,
        parameter: &Parameter,
        binding: &Binding,
        (format, asked): (Texture, Asked),
        query: Query,
    ) -> Result<Id> {
        let (function, arguments) = query.unwrap_or_default();
        if function.starts_with(Asking::UNKNOWN) {
            return self.of_stand_in(parameter, binding, arguments);
        }
        let size = self.size(&binding.path)?;
        let gathers = match asked {
            Asked::Size => {
                let layers = self.constant(&[1.0; 2]);
                return Ok(self.graph.vector(&[size, layers]));
            }
            Asked::Level => return Ok(self.constant(&[0.0; 2])),
            Asked::Count | Asked::Texels { compares: true, .. } => {
                return Ok(self.constant(&[1.0; 4]));
            }
            Asked::Texels { gathers, .. } => gathers,
        };
        let function = function.split(" of ").next().unwrap_or_default().to_lowercase();
        let uv = self.coordinates(&function, format, arguments, size)?;
        if gathers {
            let channel = ["green", "blue", "alpha"]
                .iter()
                .position(|own| function.contains(own))
                .map_or(0, |at| at + 1);
            let mut texels = Vec::new();
            for corner in [[-0.5, 0.5], [0.5, 0.5], [0.5, -0.5], [-0.5, -0.5]] {
                let corner = self.constant(&corner);
                let moved = self.moved(uv, corner, size);
                let sample = self.sample(binding, format, moved)?;
                texels.push(self.graph.part(sample, channel));
            }
            return Ok(self.graph.vector(&texels));
        }
        let sample = self.sample(binding, format, uv)?;
        let is_later = parameter.name != binding.path && parameter.columns.len() == 4;
        let first = Parameter { name: binding.path.clone(), ..parameter.clone() };
        Ok(if is_later { self.unless_given(&first, sample) } else { sample })
    }

    /// What Unity puts into a texture's `_TexelSize`.
    pub fn texel_size(&mut self, texture: &str) -> Result<Id> {
        let (size, one) = (self.size(texture)?, self.constant(&[1.0]));
        let step = self.op(Op::Div, &[one, size]);
        Ok(self.graph.vector(&[step, size]))
    }

    fn image(&self, texture: &str) -> Option<usize> {
        self.shader.images.iter().position(|own| own.0 == texture)
    }

    /// The width and the height of its image or its pattern.
    fn size(&mut self, texture: &str) -> Result<Id> {
        match self.image(texture) {
            Some(image) => {
                Ok(self.constant(&self.shader.images[image].1.size.map(|side| side as f32)))
            }
            None => self.call("pattern_size", &[]),
        }
    }

    /// Coordinates that are moved by so many texels.
    fn moved(&mut self, uv: Id, texels: Id, size: Id) -> Id {
        let offset = self.op(Op::Div, &[texels, size]);
        self.op(Op::Add, &[uv, offset])
    }

    /// Where a look-up's arguments point, as the engine's u and v. A cube is a panorama.
    fn coordinates(
        &mut self,
        function: &str,
        format: Texture,
        arguments: &[Id],
        size: Id,
    ) -> Result<Id> {
        let arguments: Vec<Id> = arguments.iter().map(|&own| self.float(own)).collect();
        let Some((&first, others)) = arguments.split_first() else {
            return Ok(self.constant(&[0.5; 2]));
        };
        if format.is_cube {
            let direction = self.resized(first, 3);
            let uv = self.call("panorama", &[direction])?;
            return self.call("upright", &[uv]);
        }
        let mut uv = self.resized(first, 2);
        if function.contains("proj") {
            let last = self.graph.part(first, self.graph.len(first) - 1);
            uv = self.op(Op::Div, &[uv, last]);
        } else if ["load", "fetch", "read"].iter().any(|word| function.contains(word)) {
            let half = self.constant(&[0.5]);
            let middle = self.op(Op::Add, &[uv, half]);
            uv = self.op(Op::Div, &[middle, size]);
        }
        let gradients = if function.contains("grad") { 2 } else { 0 };
        let offset = others.iter().filter(|&&own| self.graph.len(own) == 2).nth(gradients);
        Ok(offset.map_or(uv, |&texels| self.moved(uv, texels, size)))
    }

    /// The four channels at the engine's u and v.
    fn sample(&mut self, binding: &Binding, format: Texture, uv: Id) -> Result<Id> {
        let uv = self.call("upright", &[uv])?;
        if let Some(image) = self.image(&binding.path) {
            self.graph.images = self.shader.images.iter().map(|own| Arc::clone(&own.1)).collect();
            let (u, up, one) =
                (self.graph.part(uv, 0), self.graph.part(uv, 1), self.constant(&[1.0]));
            let channels = self.constant(&[0, 1, 2, 3].map(|channel| (4 * image + channel) as f32));
            let down = self.op(Op::Sub, &[one, up]);
            return Ok(self.op(Op::Texel, &[channels, u, down]));
        }
        let sampling = Sampling::new(self.shader, binding, format);
        if self.shader.samples(&binding.path) {
            self.textures.insert(binding.path.clone(), sampling.pattern.1);
        }
        let repeats = self.constant(&[sampling.repeats.into()]);
        let uv = self.call("wrapped", &[uv, repeats])?;
        let texel = self.call(&format!("pattern_{}", sampling.pattern.0), &[uv])?;
        if sampling.is_srgb { self.call("decoded_texel", &[texel]) } else { Ok(texel) }
    }

    /// What one of the reader's stand-ins for an engine's function looks up.
    fn of_stand_in(
        &mut self,
        parameter: &Parameter,
        binding: &Binding,
        arguments: &[Id],
    ) -> Result<Id> {
        let name = format!("looked_up_{}", binding.path.trim_start_matches("given_"));
        let lengths: String =
            arguments.iter().map(|&own| format!("{}", self.graph.len(own))).collect();
        match [format!("{name}_{lengths}"), name].iter().find(|name| self.host.has(name)) {
            Some(function) => self.call(function, arguments),
            None => {
                let binding = Binding { supplier: Supplier::Caller, ..binding.clone() };
                let own = Parameter {
                    name: format!("engine_{}", parameter.name),
                    binding: Some(binding.into()),
                    ..parameter.clone()
                };
                self.textures.insert(
                    own.name.clone(),
                    "one value, since rimlight does not have the engine's code for it",
                );
                let value = self.kept(&own);
                Ok(self.float(value))
            }
        }
    }
}

//! Finds the value of each thing that a stage or its engine reads.

use super::examples::with_example;
use super::guesses;
use super::link::{Author, Linker, Result};
use super::textures::Sampling;
use crate::catalog::binding::{Binding, SceneInput, Supplier, Supply};
use crate::catalog::names::says;
use crate::catalog::{CLIP_POSITION, Kind, Parameter, Role, Target};
use crate::ir::{Id, Op, Step};
use crate::languages::read::Stage;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

/// A look-up: what it is called, and its arguments.
pub type Query<'a> = Option<(&'a str, &'a [Id])>;

impl Linker<'_> {
    /// A parameter's value, in its format.
    pub fn supplied(&mut self, parameter: &Parameter, author: Author, query: Query) -> Result<Id> {
        let Some(binding) = parameter.binding.as_deref() else { return Ok(self.kept(parameter)) };
        if let Supplier::Texture(format, asked) = binding.supplier {
            // A colour in place of an image is decoded only if the image would be.
            let is_decoded = Sampling::new(self.shader, binding, format).is_srgb;
            let is_srgb =
                self.shader.pipeline.draws() && parameter.kind == Kind::Color && !is_decoded;
            let parameter = &Parameter { is_srgb, ..parameter.clone() };
            let found = self.look_up(parameter, binding, (format, asked), query)?;
            return Ok(self.overridable(parameter, found));
        }
        let found = match author {
            Author::Host(arguments) => self.for_host(parameter, binding, arguments),
            _ => self.for_shader(parameter, binding)?,
        };
        // The shape stands at the origin, and what else the engine has is at its usual value.
        let is_usual = binding.supplier == Supplier::Engine
            || binding.column.is_some() && binding.supplier == Supplier::Material;
        let is_usual = is_usual && self.shader.pipeline.draws();
        let found = found.or_else(|| {
            is_usual.then(|| self.constant(&with_example(parameter.clone(), &[]).example))
        });
        let is_asked = matches!(author, Author::Stage) && self.stage == self.shader.pipeline.asked;
        Ok(match found {
            Some(value) if is_asked => self.overridable(parameter, value),
            Some(value) => {
                let value = self.resized(value, parameter.columns.len());
                self.converted(value, parameter.format)
            }
            None => self.kept(parameter),
        })
    }

    /// Makes it a parameter of the picture too. The stages share their uniforms.
    pub fn kept(&mut self, parameter: &Parameter) -> Id {
        let pipeline = &self.shader.pipeline;
        let key = |own: &Parameter| match own.binding.as_deref() {
            Some(Binding {
                supplier: Supplier::Material | Supplier::Engine, path, column, ..
            }) => format!("{path} {column:?}"),
            _ => own.name.clone(),
        };
        // The function that was asked for keeps its names.
        let asked = pipeline.stages[pipeline.asked].function.parameters();
        let mut own = asked
            .iter()
            .find(|own| key(own) == key(parameter) && own.columns.len() == parameter.columns.len())
            .unwrap_or(parameter)
            .clone();
        if !asked.contains(&own) && asked.iter().any(|other| other.name == own.name) {
            own.name = format!("{}_{}", self.stage_name(), own.name);
        }
        let is_argument = own.binding.as_ref().is_none_or(|own| own.supplier == Supplier::Caller);
        let is_color = own
            .binding
            .as_ref()
            .is_some_and(|own| says(&own.member, "diffuse specular ambient color colour"));
        if is_color && own.kind == Kind::Direction && own.default.is_none() {
            (own.kind, own.role, own.range) = (Kind::Color, Role::Color, 0.0..=1.0);
        }
        // The material has one value for the whole shape, whatever its name suggests.
        if pipeline.draws() || own.default.is_some() && !is_argument {
            own.kind = if own.kind == Kind::Direction && own.default.is_some() {
                Kind::Number
            } else {
                own.kind
            };
            own.role = if own.role == Role::Matrix { own.role } else { Role::plain(own.kind) };
        }
        own.is_srgb = own.kind == Kind::Color && self.host.conventions.is_gamma && pipeline.draws();
        let id = self.declare(&key(parameter), with_example(own, &self.parameters));
        self.graph.op(Op::Convert, parameter.format, &[id])
    }

    /// One of the picture's own parameters.
    pub fn scene(&mut self, name: &str, len: usize, default: Option<Vec<f32>>) -> Id {
        let place =
            ["surface", "normal", "view", "displacement"].iter().position(|own| *own == name);
        if let Some((point, place)) = self.here().point.zip(place) {
            return self.graph.slice(point, 3 * place..3 * place + 3);
        }
        let mut own = Parameter::guessed(name, guesses::scene_doc(name), 0, len);
        match name {
            "surface" => (own.range, own.example) = (-1.0..=1.0, vec![0.0; 3]),
            "time" => own.range = 0.0..=60.0,
            _ => {}
        }
        if let Some(input) = scene_input(name) {
            (own.supply, own.role, own.kind) = (Supply::Scene(input), Role::Number, Kind::Number);
        }
        own.example = default.clone().unwrap_or(own.example);
        own.default = default;
        if self.shader.pipeline.stages.iter().any(|stage| stage.function.parameter(name).is_ok()) {
            own.name = format!("scene_{name}");
        }
        self.declare(&format!("scene {name}"), own)
    }

    fn stage_name(&self) -> &'static str {
        self.shader.pipeline.stages.get(self.stage).map_or("", |stage| stage.name)
    }

    /// The latest result of this name.
    pub fn result(&self, name: &str) -> Option<Id> {
        self.here().results.iter().rev().find(|own| own.0 == name).map(|own| own.2)
    }

    /// The latest result of this link, with `_` for its spaces, or else of this name.
    fn written(&self, name: &str) -> Option<Id> {
        let mut links = [name.into(), name.replace('_', " ")].into_iter();
        let linked = links.find_map(|link: String| self.here().links.get(&link).copied());
        linked.or_else(|| self.result(name))
    }

    /// An argument or a uniform of the host's: `host.rs` has the rules.
    fn for_host(
        &mut self,
        parameter: &Parameter,
        binding: &Binding,
        arguments: &[Id],
    ) -> Option<Id> {
        if binding.supplier == Supplier::Caller {
            return Some(self.graph.vector(&arguments[parameter.columns.clone()]));
        }
        let (pipeline, len) = (&self.shader.pipeline, parameter.columns.len());
        let wrote = |stage: &str, name: &str| {
            pipeline.stages.iter().any(|own| ["", own.name].contains(&stage) && sets(own, name))
        };
        let holds = match binding.path.split_once('_')? {
            ("scene", name) => return Some(self.scene(name, len, parameter.default.clone())),
            ("out", name) => {
                let found = match binding.column {
                    Some(column) => self.result(&format!("{name}_{column}")),
                    None if name == "color" => self.color(),
                    None => self.written(name),
                };
                return found.or_else(|| {
                    Some(self.constant(&parameter.default.clone().unwrap_or(vec![0.0; len])))
                });
            }
            ("has", name) => self.written(name).is_some(),
            ("runs", stage) => pipeline.stages.iter().any(|own| own.name == stage),
            ("mode", "takes_gi") => pipeline.stages.iter().any(takes_gi),
            ("mode", name) => pipeline.modes.iter().any(|own| own == name),
            ("wrote", name) => wrote("", name),
            ("took", name) => self.taken.contains(&format!("the_{name}")),
            (stage, rest) => match rest.split_once('_')? {
                ("wrote", name) => wrote(stage, name),
                ("has", name) => {
                    let mut results = self.here().results.iter();
                    results.any(|own| own.0 == name && pipeline.stages[own.1].name == stage)
                }
                _ => return None,
            },
        };
        Some(self.constant(&[holds.into()]))
    }

    /// What the latest stage wrote to its first target, and else the first colour that it wrote.
    fn color(&self) -> Option<Id> {
        let last = self.here().results.last()?.1;
        let colors = || {
            self.here()
                .results
                .iter()
                .filter(|own| own.1 == last && self.graph.len(own.2) >= 3)
                .map(|own| own.2)
        };
        let targets = ["SV_TARGET0", "COLOR0", "location 0"]
            .iter()
            .filter_map(|link| self.here().links.get(*link));
        targets.copied().find(|&target| colors().any(|own| own == target)).or(colors().next())
    }

    /// What an earlier stage or the engine gives a stage, if anything.
    fn for_shader(&mut self, parameter: &Parameter, binding: &Binding) -> Result<Option<Id>> {
        let (known, stage, draws) =
            (parameter.known(), self.stage_name(), self.shader.pipeline.draws());
        if !draws && binding.supplier != Supplier::Engine {
            return Ok(None);
        }
        let is_input = matches!(binding.supplier, Supplier::Caller | Supplier::Varying);
        let names = engine_names(parameter);
        let names = || names.iter().map(String::as_str);
        let member = (is_input && stage != "vertex").then_some(&*binding.member);
        let guess = guesses::of(parameter, binding).map(|guess| format!("guessed_{guess}"));

        let prefix = format!("{stage}_");
        if let Some(value) = self.of_host(&prefix, names().chain(member), binding)? {
            return Ok(Some(value));
        }
        if let Some(&linked) = known.links.iter().find_map(|link| self.here().links.get(link)) {
            return Ok(Some(linked));
        }
        if let Some(value) = self.of_host("", names(), binding)? {
            return Ok(Some(value));
        }
        if let Some(derivation) = &known.derivation {
            let value = self.copy(&derivation.0, Author::Derivation)?;
            return Ok(Some(self.float(value)));
        }
        if let Some(value) = self.for_surface_shader(parameter, binding)? {
            return Ok(Some(value));
        }
        if let Some(texture) = binding.path.strip_suffix("_TexelSize").filter(|_| draws) {
            return self.texel_size(texture).map(Some);
        }
        match self.of_host(&prefix, guess.as_deref(), binding)? {
            None => self.of_host("", guess.as_deref(), binding),
            found => Ok(found),
        }
    }

    /// What the parts of one of Unity's surface shaders hand each other. They go by name.
    fn for_surface_shader(
        &mut self,
        parameter: &Parameter,
        binding: &Binding,
    ) -> Result<Option<Id>> {
        let (stage, is_member) = (self.stage_name(), binding.member != binding.path);
        let is_input = binding.aliases.first().is_some_and(|own| own.starts_with("Input_"));
        Ok(match stage {
            _ if binding.supplier != Supplier::Caller => None,
            // Unity fills in the coordinates and the semantics of an `Input` itself.
            "surface" | "finalcolor"
                if is_input && (binding.member.starts_with("uv") || binding.aliases.len() > 1) =>
            {
                None
            }
            "surface" if !is_input => Some(self.constant(&[0.0; 4])),
            "surface" | "lighting" | "finalcolor" if is_member => self.result(&binding.member),
            "lighting" if parameter.columns.len() == 1 => Some(self.constant(&[1.0])),
            "finalcolor" => Some(self.call("lit_surface", &[])?),
            _ => None,
        })
    }

    /// The host's value for the first of these names that it has one for.
    fn of_host<'n>(
        &mut self,
        prefix: &str,
        names: impl IntoIterator<Item = &'n str>,
        binding: &Binding,
    ) -> Result<Option<Id>> {
        let mut functions =
            names.into_iter().map(|name| format!("the_{prefix}{}", name.replace(' ', "_")));
        let Some(function) = functions.find(|name| self.host.has(name)) else { return Ok(None) };
        let value = self.call(&function, &[])?;
        if self.stage_name() == "vertex" {
            self.taken.insert(function);
        }
        Ok(match (binding.column, self.graph.len(value)) {
            (Some(column), 16) => Some(self.graph.slice(value, 4 * column..4 * column + 4)),
            (None, ..=4) => Some(value),
            _ => None,
        })
    }
}

fn scene_input(name: &str) -> Option<SceneInput> {
    Some(match name {
        "frame" => SceneInput::Frame,
        "backdrop" => SceneInput::Backdrop,
        "facing" => SceneInput::Facing,
        "displacement" => SceneInput::Displacement,
        "step_right" => SceneInput::StepRight,
        "step_up" => SceneInput::StepUp,
        _ => return None,
    })
}

/// The names by which an engine may know a parameter, the most specific first.
fn engine_names(parameter: &Parameter) -> Vec<String> {
    let Some(binding) = parameter.binding.as_deref() else { return Vec::new() };
    let path = (binding.supplier == Supplier::Engine).then_some(&*binding.path);
    let known = parameter.known();
    let built_in = known.built_in.as_deref().and_then(|name| name.rsplit("::").next());
    let names = path.into_iter().chain(built_in).map(String::from);
    names.chain(binding.aliases.iter().cloned()).collect()
}

/// Whether a parameter of a fragment shader is the fragment's place in pixels.
pub fn is_pixel_coordinate(parameter: &Parameter) -> bool {
    const NAMES: [&str; 5] = ["fragCoord", "gl_FragCoord", "FRAGCOORD", "VPOS0", CLIP_POSITION];

    engine_names(parameter).iter().any(|name| NAMES.contains(&&**name))
}

/// Whether a stage gives a result of this name a value, and does not only pass on the one that it got.
fn sets(stage: &Stage, name: &str) -> bool {
    let function = &stage.function;
    let given = function
        .parameters()
        .iter()
        .filter(|own| own.binding.as_ref().is_some_and(|own| own.member == name));
    let given: Vec<usize> = given.flat_map(|own| own.columns.clone()).collect();
    function.results.iter().filter(|own| own.0 == name).any(|(_, columns)| {
        let steps = function.steps(Target::Cpu);
        let is_passed_on = |&slot: &usize| matches!(steps.list[slot], Step::Input(column) if given.contains(&column));
        !steps.outputs[columns.clone()].iter().all(is_passed_on)
    })
}

/// Whether it is a lighting model of Unity's that adds the ambient light itself.
fn takes_gi(stage: &Stage) -> bool {
    let mut aliases = stage
        .function
        .parameters()
        .iter()
        .flat_map(|own| &own.binding)
        .flat_map(|own| &own.aliases);
    aliases.any(|own| own == "UnityIndirect_diffuse")
}

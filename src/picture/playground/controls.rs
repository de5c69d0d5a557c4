//! What there is to tune: the parameters that the picture does not supply, and that it depends on.

use super::decimal::{decimal, decimals};
use crate::catalog::binding::{Supplier, Supply};
use crate::catalog::{Function, Kind, Parameter, Role, Target};
use crate::ir::Steps;
use crate::ir::module::Scalar;
use crate::picture::reads::reads;
use crate::picture::stage::{self, Feed, STAGE};
use crate::picture::subject::{INTENSITY, Subject, struct_columns};
use serde_json::{Value, json};
use std::format;
use std::string::String;
use std::vec::Vec;

/// The parameters of rimlight's functions that describe the light, and not the surface.
const LIGHTING: [&str; 5] = ["light_color", "ambient", "attenuation", "shadow", "lighting"];

pub struct Controls<'a> {
    function: &'a Function,
    feeds: &'a [Feed],
    /// Whether it is one of rimlight's functions, whose names are known.
    is_ours: bool,
    steps: &'a Steps,
}

impl<'a> Controls<'a> {
    pub fn new(function: &'a Function, feeds: &'a [Feed], is_ours: bool) -> Self {
        Self { function, feeds, is_ours, steps: function.steps(Target::Cpu) }
    }

    pub fn json(&self) -> Value {
        let offered = self.offered(None);
        let own = self.settable().into_iter().map(|own| self.control(own, !offered.contains(&own)));
        own.chain(self.intensity().map(|parameter| self.control(&parameter, false))).collect()
    }

    /// The columns that have a control.
    pub fn columns(&self) -> Vec<usize> {
        self.settable()
            .into_iter()
            .cloned()
            .chain(self.intensity())
            .flat_map(|own| own.columns)
            .collect()
    }

    /// The parameters that get a control. A link or a witness may set any of a shader's.
    fn settable(&self) -> Vec<&'a Parameter> {
        let is_settable = |own: &&Parameter| {
            !matches!(own.supply, Supply::Scene(_))
                && matches!(self.feeds[own.columns.start], Feed::Fixed(_))
        };
        match self.function.showing {
            Some(_) => self.function.parameters().iter().filter(is_settable).collect(),
            None => self.offered(None),
        }
    }

    /// Whether the picture changes as the light moves.
    pub fn is_lit(&self) -> bool {
        let light = STAGE.playing(Role::Light).expect("the stage takes a light").columns.clone();
        let follows = |signal: usize| -> bool {
            reads(STAGE.steps(Target::Cpu), signal..signal + 1, &[])[light.clone()].contains(&true)
        };
        let mut feeds = self.feeds.iter().zip(self.read(None));
        feeds.any(|pair| matches!(pair, (&Feed::Signal { index, .. }, true) if follows(index)))
    }

    /// For each column, whether the picture reads it.
    fn read(&self, chosen: Option<(usize, f32)>) -> Vec<bool> {
        let outputs = self.function.outputs();
        let shown = if stage::is_light(self.function) { outputs } else { outputs.min(3) };
        let known: Vec<(usize, f32)> = Subject::new(self.function).unset().chain(chosen).collect();
        reads(self.steps, 0..shown, &known)
    }

    /// The parameters whose controls are shown, with a falloff or a cone `chosen` as in [`reads`].
    fn offered(&self, chosen: Option<(usize, f32)>) -> Vec<&'a Parameter> {
        let read = self.read(chosen);
        let is_offered = |own: &&Parameter| {
            own.supply == Supply::ByRole
                && matches!(self.feeds[own.columns.start], Feed::Fixed(_))
                && read.get(own.columns.clone()).is_some_and(|own| own.contains(&true))
        };
        self.function.parameters().iter().filter(is_offered).collect()
    }

    /// A falloff's intensity, as if it were one more parameter.
    fn intensity(&self) -> Option<Parameter> {
        let column = self.function.inputs();
        Subject::is_intensity(self.function, INTENSITY).then(|| Parameter {
            name: INTENSITY.into(),
            doc: "How bright the light is. It multiplies the falloff.".into(),
            kind: Kind::Scale,
            role: Role::Number,
            columns: column..column + 1,
            range: 0.1..=100.0,
            default: None,
            example: [1.0].into(),
            ..Parameter::guessed(INTENSITY, "", column, 1)
        })
    }

    fn control(&self, parameter: &Parameter, is_hidden: bool) -> Value {
        let (binding, len) = (parameter.binding.as_deref(), parameter.columns.len());
        let declaration = binding.and_then(|own| own.declaration.as_deref());
        let scalar = binding.map_or(parameter.format, |own| own.scalar);
        let is_tiling = parameter.name.ends_with("_ST");
        let is_vector = is_tiling || declaration.is_some_and(|own| own.has("vector"));
        let is_scenes = self.function.showing.is_some() && binding.is_none();
        let (low, high) = parameter.range.clone().into_inner();
        let names = parameter.choices();
        let kind = match parameter.kind {
            _ if !names.is_empty() => "choice",
            _ if len == 1
                && (scalar == Scalar::Bool || declaration.is_some_and(|own| own.has("toggle"))) =>
            {
                "switch"
            }
            Kind::Whole => "whole",
            Kind::Scale if low > 0.0 => "scale",
            Kind::Direction => "direction",
            // What cannot be black, such as an index of refraction, is not picked like a colour.
            Kind::Color if len >= 3 && low == 0.0 && !is_vector => "color",
            _ => "number",
        };
        let choice = |&(name, value): &(&str, f32)| -> Value {
            let offered = self.offered(Some((parameter.columns.start, value)));
            let idle = self.offered(None).into_iter().filter(|own| !offered.contains(own));
            let idle: Value = idle.map(|own| own.name.as_str()).collect();
            json!({ "name": name, "value": decimal(value), "idle": idle })
        };
        let doc = parameter.doc.lines().map(str::trim).collect::<Vec<&str>>().join(" ");
        let line: String = match parameter.kind {
            _ if !doc.is_empty() => doc,
            _ if is_tiling => "A texture's tiling, and then its offset.".into(),
            _ if parameter.supply == Supply::Computed => {
                "In place of what the engine gives.".into()
            }
            _ if kind == "switch"
                || declaration.is_some_and(|own| own.is_srgb)
                || parameter.known().is_fact() && binding.is_some() =>
            {
                String::new()
            }
            Kind::Color if !is_vector => "Taken for a colour.".into(),
            Kind::Direction => "Taken for a direction.".into(),
            _ => format!("Taken to run from {low} to {high}."),
        };
        json!({
            "name": parameter.name,
            "line": line,
            "kind": kind,
            "column": parameter.columns.start,
            "low": decimal(low),
            "high": decimal(high),
            "limit": decimal(parameter.limit().max(high).max(-low)),
            "example": decimals(&parameter.example),
            "default": parameter.default.as_deref().map(decimals),
            "material": struct_columns(self.function, parameter).map(|columns| columns.start),
            "isHidden": is_hidden,
            "isComputed": parameter.supply == Supply::Computed,
            "isSrgb": parameter.is_srgb(),
            "scalar": match scalar {
                Scalar::Bool => "bool",
                Scalar::I32 => "int",
                Scalar::U32 => "uint",
                Scalar::F16 | Scalar::F32 => "float",
            },
            "source": match binding.map(|own| own.supplier) {
                Some(Supplier::Material) if parameter.supply == Supply::ByRole => "uniform",
                Some(Supplier::Caller) if parameter.supply == Supply::ByRole => "argument",
                None if !is_scenes => "argument",
                _ => "engine",
            },
            "declaration": declaration.and_then(|own| {
                let [before, after] = own.around.as_ref()?;
                Some(json!({ "before": before, "after": after, "constructor": own.constructor, "isSrgb": own.is_srgb }))
            }),
            "isLighting": (self.is_ours || is_scenes) && LIGHTING.contains(&parameter.name.trim_start_matches("scene_")),
            "isReach": parameter.role == Role::Length,
            "choices": names.iter().map(choice).collect::<Value>(),
        })
    }
}

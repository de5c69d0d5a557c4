//! What there is to tune: the parameters that the picture does not supply, and that it depends on.

use super::decimal::{decimal, decimals};
use crate::catalog::{Function, Kind, Parameter, Role, Target};
use crate::ir::Steps;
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
        let own = self.offered(None).into_iter().map(|parameter| self.control(parameter));
        own.chain(self.intensity().map(|parameter| self.control(&parameter))).collect()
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
        reads(self.steps, 0..shown, chosen.as_slice())
    }

    /// The parameters that get a control, with a falloff or a cone `chosen` as in [`reads`].
    fn offered(&self, chosen: Option<(usize, f32)>) -> Vec<&'a Parameter> {
        let read = self.read(chosen);
        let is_offered = |own: &&Parameter| {
            matches!(self.feeds[own.columns.start], Feed::Fixed(_))
                && read.get(own.columns.clone()).is_some_and(|own| own.contains(&true))
        };
        self.function.parameters().iter().filter(is_offered).collect()
    }

    /// A falloff's intensity, as if it were one more parameter.
    fn intensity(&self) -> Option<Parameter> {
        let column = self.function.inputs();
        Subject::is_intensity(self.function, INTENSITY).then(|| Parameter {
            known: None,
            format: Default::default(),
            name: INTENSITY.into(),
            doc: "How bright the light is. It multiplies the falloff.".into(),
            kind: Kind::Scale,
            role: Role::Number,
            columns: column..column + 1,
            range: 0.1..=100.0,
            default: None,
            example: [1.0].into(),
        })
    }

    fn control(&self, parameter: &Parameter) -> Value {
        let (low, high) = parameter.range.clone().into_inner();
        let names = parameter.choices();
        let kind = match parameter.kind {
            _ if !names.is_empty() => "choice",
            Kind::Whole => "whole",
            Kind::Scale if low > 0.0 => "scale",
            Kind::Direction => "direction",
            // What cannot be black, such as an index of refraction, is not picked like a colour.
            Kind::Color if parameter.columns.len() == 3 && low == 0.0 => "color",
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
            Kind::Color => "Taken for a colour.".into(),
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
            "isLighting": self.is_ours && LIGHTING.contains(&parameter.name.as_str()),
            "isReach": parameter.role == Role::Length,
            "choices": names.iter().map(choice).collect::<Value>(),
        })
    }
}

//! Makes the function that shows one of a shader's results, with all that a picture must know of it.

use super::link::{Linker, Result};
use super::{PICTURE, Shader, examples, flat, supply};
use crate::catalog::binding::{Faces, Geometry, Showing, Supplier, Supply};
use crate::catalog::{Function, Mixture, Parameter, Precision, Target};
use crate::ir::module::{Scalar, Ty};
use crate::ir::{Id, Op, Step};
use crate::languages::read::{Engine, Omitted};
use crate::picture::preview::Preview;
use std::format;
use std::string::String;
use std::vec::Vec;

impl Shader {
    /// The function for one result, or for all those of the function that was asked for.
    pub(super) fn linked(&self, result: Option<&str>) -> Result<Function> {
        let mut function = examples::showing_something(self.joined(result)?);
        let Some(mixture) = &self.asked().mixture else { return Ok(function) };
        let mut original = self.clone();
        *original.function_mut() = mixture.original.clone();
        let mixture = Mixture { original: original.joined(result)?, tolerance: mixture.tolerance };
        function.mixture = Some(mixture.into());
        Ok(function)
    }

    fn joined(&self, result: Option<&str>) -> Result<Function> {
        let (asked, draws) = (self.asked(), self.pipeline.draws());
        let is_picture = draws && result == Some(PICTURE);
        let mut linker = Linker::new(self);
        let value = self.link(&mut linker, result)?;
        let has_vertex_stage =
            self.pipeline.stages[0].name == "vertex" && linker.host.has("displacement");
        let displacement = (is_picture && has_vertex_stage)
            .then(|| linker.call("displacement", &[]))
            .transpose()?;

        let mut finished = |value: Id, output: Option<Ty>| -> Function {
            let output = output.unwrap_or(Ty::Number(Scalar::F32, linker.graph.len(value)));
            let program = linker.graph.finish(asked.module().root(), false, output, &[value]);
            asked.with_program(program, linker.parameters.clone())
        };
        let function = finished(value, result.is_none().then(|| asked.program().output.clone()));
        let displacement =
            displacement.map(|own| finished(own, None).with_precision(Precision::Single));

        let mut notes: Vec<String> = self.on_results(result).into_iter().collect();
        notes.extend(self.on_idle_images([Some(&function), displacement.as_ref()]));
        let pixel_coordinates =
            asked.parameters().iter().filter(|own| supply::is_pixel_coordinate(own));
        let stages = self.pipeline.stages.iter().filter(|_| draws);
        let mut showing = Showing {
            source: asked.clone(),
            stages: stages.map(|own| own.function.clone()).collect(),
            result: result.map(String::from),
            is_picture,
            is_srgb: linker.host.conventions.is_gamma && draws && !is_picture,
            flat: flat::size(self, &function),
            geometry: Geometry::default(),
            pixel_coordinates: pixel_coordinates.map(|own| own.name.clone()).collect(),
            textures: linker.textures,
            notes: [notes, self.notes.clone()].concat(),
        };
        if is_picture {
            self.add_geometry(&mut showing, displacement);
            // A vertex stage that moves the plane under the camera is meant for a solid, unless it is a 2D item's.
            let trial = function.clone().showing(showing.clone());
            let is_plane = showing.flat.is_some() && !showing.geometry.is_quad;
            if is_plane && Preview::new(&trial).moved_mesh()?.is_some() {
                showing.flat = None;
            }
        }
        Ok(framed(function.showing(showing)))
    }

    /// Runs the stages and declares the parameters. Gives the node of the result.
    fn link(&self, linker: &mut Linker, result: Option<&str>) -> Result<Id> {
        let (asked, draws) = (self.asked(), self.pipeline.draws());
        // A helper's own arguments come first, and in their order, since a plot runs over the first that suits.
        let is_argument = |own: &&Parameter| {
            !draws && own.binding.as_ref().is_none_or(|own| own.supplier == Supplier::Caller)
        };
        for argument in asked.parameters().iter().filter(is_argument) {
            linker.kept(argument);
        }
        let all = linker.stages()?;
        let value = match result {
            Some(PICTURE) if draws => linker.picture()?,
            Some(name) => linker.result(name).unwrap_or(all),
            None => all,
        };
        // The user may also name a parameter that this result does not need.
        for unread in asked.parameters() {
            if linker.parameters.iter().all(|own| own.name != unread.name) {
                linker.unless_given(unread, value);
            }
        }
        // A plot needs something to run over.
        if draws || linker.parameters.iter().all(|own| own.supply != Supply::ByRole) {
            linker.scene("surface", 3, None);
        }
        Ok(value)
    }

    /// Adds what the engine does with the shape. A vertex stage that cannot be run before a flat picture gets a note.
    fn add_geometry(&self, showing: &mut Showing, displacement: Option<Function>) {
        let engine = self.pipeline.engine;
        let has = |mode: &str| self.pipeline.modes.iter().any(|own| own == mode);
        let faces = match engine {
            _ if has("cull_front") => Faces::Back,
            _ if has("cull_disabled") || has("cull_off") => Faces::Both,
            // OpenGL, WebGPU and Metal cull nothing unless the program says so.
            Engine::OpenGl | Engine::WebGpu => Faces::Both,
            _ => Faces::Front,
        };
        let cause = self.pipeline.omitted.as_ref().map(|own| match own {
            Omitted::Geometry => "its geometry or tessellation stage is not run".into(),
            Omitted::Unmeshed => "its vertex stage makes or fetches its vertices by number".into(),
            Omitted::Unreadable(why) => format!("its vertex stage cannot be read ({why})"),
        });
        let unknown = match (cause, &self.pipeline.omitted) {
            // Every effect of ReShade's covers the screen.
            _ if engine == Engine::ReShade => None,
            (Some(cause), Some(Omitted::Unmeshed | Omitted::Unreadable(_)))
                if showing.flat.is_some() =>
            {
                showing.notes.push(format!("{cause}, so it is taken to cover the screen"));
                None
            }
            (cause, _) => cause,
        };
        // As a part of the picture, it is compiled by the same rules.
        let displacement = displacement.map(|own| own.showing(showing.clone()));
        showing.geometry =
            Geometry { faces, displacement, is_quad: engine == Engine::GodotCanvas, unknown };
    }

    /// A sentence on which result is shown, if there are others.
    fn on_results(&self, result: Option<&str>) -> Option<String> {
        let others: Vec<String> =
            self.results().into_iter().filter(|own| Some(&**own) != result).collect();
        let (name, others) = (result.filter(|_| !others.is_empty())?, others.join(", "));
        if name != PICTURE || !self.pipeline.draws() {
            return Some(format!("it is the result {name}; the others are {others}"));
        }
        let stages: Vec<String> =
            self.pipeline.stages.iter().map(|own| format!("`{}`", own.function.name())).collect();
        let stages = stages.join(", ");
        Some(format!("it is the engine's picture of {stages}; its other results are {others}"))
    }

    /// A sentence for each image that none of these functions samples.
    fn on_idle_images(&self, functions: [Option<&Function>; 2]) -> Vec<String> {
        let samples = |function: &Function, image: usize| {
            let steps = &function.steps(Target::Cpu).list;
            let is_its = |channel: f64| channel as usize / 4 == image;
            steps.iter().any(|step| match *step {
                Step::Op(Op::Texel, [channel, ..]) => steps[channel].number().is_some_and(is_its),
                _ => false,
            })
        };
        let is_idle = |image: usize| !functions.iter().flatten().any(|own| samples(own, image));
        let idle = self.images.iter().enumerate().filter(|own| is_idle(own.0));
        idle.map(|(_, (name, _))| format!("the image of `{name}` is never sampled")).collect()
    }
}

/// The function with the scene of its usual preview as its examples, so that a plot has that scene too.
fn framed(mut function: Function) -> Function {
    let preview = Preview::new(&function);
    let values: Vec<Option<Vec<f32>>> =
        function.parameters().iter().map(|own| preview.scene_value(own)).collect();
    let pixel_coordinates = function.showing.as_ref().map(|own| own.pixel_coordinates.clone());
    let middle = [preview.size.0, preview.size.1].map(|side| side as f32 / 2.0);
    for (own, value) in function.parameters.iter_mut().zip(values) {
        if let Some(value) = value {
            own.example = value;
        } else if pixel_coordinates.iter().flatten().any(|name| *name == own.name) {
            own.example.iter_mut().zip(middle).for_each(|(own, middle)| *own = middle);
        }
    }
    function
}

//! Joins a shader's stages and its engine's code into one program.

use super::Shader;
use super::host::Host;
use crate::catalog::binding::{Supplier, Supply, UNSET};
use crate::catalog::{CLIP_POSITION, Error, Parameter, Role};
use crate::ir::module::{Scalar, Ty};
use crate::ir::{Builder, Id, Op};
use crate::languages::stack::on_large_stack;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

pub type Result<T> = core::result::Result<T, Error>;

/// A program in the making. All that crosses between its parts is f32.
pub struct Linker<'a> {
    pub shader: &'a Shader,
    pub host: &'static Host,
    pub graph: Builder,
    pub parameters: Vec<Parameter>,
    /// The node of each parameter, by what tells it from the others.
    declared: HashMap<(String, usize, Supply), Id>,
    /// What each texture that was sampled holds, in words.
    pub textures: BTreeMap<String, &'static str>,
    /// The host's functions whose values the vertex stage was given.
    pub taken: HashSet<String>,
    /// The number of the stage at hand.
    pub stage: usize,
    /// The pixel itself and, if there are derivatives to take, the next pixel along x and along y.
    pub lanes: Vec<Lane>,
    /// The number of the lane at hand.
    pub lane: usize,
}

/// The stages at one pixel, as far as they have run.
#[derive(Default)]
pub struct Lane {
    /// What `neighbour` in `scene.glsl` gives for it, unless it is the pixel itself.
    pub point: Option<Id>,
    /// Each scalar and vector that was written, with its name and its stage.
    pub results: Vec<(String, usize, Id)>,
    /// The same by the links under which a later stage reads them.
    pub links: HashMap<String, Id>,
    /// For each stage that may discard the fragment, 1 where it does not.
    coverage: Vec<Id>,
}

/// Whose code is being copied.
#[derive(Clone, Copy)]
pub enum Author<'a> {
    Stage,
    /// The engine's, for a value that follows from others.
    Derivation,
    /// The host's, with the scalars of its arguments.
    Host(&'a [Id]),
}

impl<'a> Linker<'a> {
    pub fn new(shader: &'a Shader) -> Self {
        Self {
            shader,
            host: Host::of(shader.pipeline.engine),
            graph: Builder::default(),
            parameters: Vec::new(),
            declared: HashMap::new(),
            textures: BTreeMap::new(),
            taken: HashSet::new(),
            stage: 0,
            lanes: vec![Lane::default()],
            lane: 0,
        }
    }

    /// The lane at hand.
    pub fn here(&self) -> &Lane {
        &self.lanes[self.lane]
    }

    /// Runs all the stages, and gives all the results of the one that was asked for.
    pub fn stages(&mut self) -> Result<Id> {
        let (pipeline, mut asked) = (&self.shader.pipeline, 0);
        let mut suppliers = self.shader.bindings().map(|own| own.supplier);
        if pipeline.draws() && suppliers.any(|own| matches!(own, Supplier::Derivative(_))) {
            for pixels in [[1.0, 0.0], [0.0, 1.0]] {
                let pixels = self.constant(&pixels);
                let point = Some(self.call("neighbour", &[pixels])?);
                self.lanes.push(Lane { point, ..Lane::default() });
            }
        }
        for (number, stage) in pipeline.stages.iter().enumerate() {
            let function = &stage.function;
            let discards = pipeline.draws() && function.module().discards();
            let program = on_large_stack(|| function.program_to_draw(discards))?;
            self.stage = number;
            let results = self.copy_stage(function, &program)?;
            for (lane, &result) in results.iter().enumerate() {
                for (name, columns) in &function.results {
                    let part = self.graph.slice(result, columns.clone());
                    let part = self.float(part);
                    self.lanes[lane].results.push((name.clone(), number, part));
                    let links = function.links.iter().filter(|link| link.1 == *columns);
                    self.lanes[lane].links.extend(links.map(|link| (link.0.clone(), part)));
                    // What a vertex stage returns by itself is its clip position, unless another result is.
                    if stage.name == "vertex" && name == "value" && columns.len() == 4 {
                        self.lanes[lane].links.entry(CLIP_POSITION.into()).or_insert(part);
                    }
                }
            }
            if discards {
                let own = function.results.last().map_or(1, |last| last.1.end);
                self.lanes[0].coverage.push(self.graph.part(results[0], own));
            }
            if number == pipeline.asked {
                asked = self.graph.slice(results[0], 0..function.outputs());
            }
        }
        self.stage = pipeline.stages.len();
        Ok(asked)
    }

    /// The engine's picture. It is the backdrop where the fragment is discarded, and NaN where a result is.
    pub fn picture(&mut self) -> Result<Id> {
        let mut color = self.call("picture", &[])?;
        let stages = &self.shader.pipeline.stages;
        for (_, _, result) in
            self.here().results.clone().into_iter().filter(|own| stages[own.1].name != "vertex")
        {
            // An engine's clamps would hide it.
            let ones = self.constant(&[1.0; 4][..self.graph.len(result)]);
            let sum = self.op(Op::Dot, &[result, ones]);
            let is_number = self.op(Op::Equal, &[sum, sum]);
            color = self.op(Op::Select, &[is_number, color, sum]);
        }
        for coverage in self.here().coverage.clone() {
            let (half, backdrop) = (self.constant(&[0.5]), self.scene("backdrop", 3, None));
            let is_kept = self.op(Op::Greater, &[coverage, half]);
            color = self.op(Op::Select, &[is_kept, color, backdrop]);
        }
        Ok(color)
    }

    /// The result of one of the host's functions.
    pub fn call(&mut self, name: &str, arguments: &[Id]) -> Result<Id> {
        let (function, mut scalars) = (self.host.function(name)?, Vec::new());
        for &argument in arguments {
            let argument = self.float(argument);
            scalars.extend((0..self.graph.len(argument)).map(|at| self.graph.part(argument, at)));
        }
        self.copy(&function, Author::Host(&scalars))
    }

    /// A value that is computed unless the user gives the parameter one, in the parameter's format.
    pub fn overridable(&mut self, parameter: &Parameter, computed: Id) -> Id {
        let value = self.unless_given(parameter, computed);
        self.converted(value, parameter.format)
    }

    /// The same in f32.
    pub fn unless_given(&mut self, parameter: &Parameter, computed: Id) -> Id {
        let own = Parameter {
            supply: Supply::Computed,
            role: Role::plain(parameter.kind),
            format: Scalar::F32,
            ..parameter.clone()
        };
        let (given, unset) = (self.declare(&parameter.name, own), self.constant(&[UNSET]));
        let first = self.graph.part(given, 0);
        let (is_given, computed) =
            (self.op(Op::Less, &[first, unset]), self.resized(computed, parameter.columns.len()));
        self.op(Op::Select, &[is_given, given, computed])
    }

    /// The node of the parameter that this key stands for. It is added if it is new, under a name of its own.
    pub fn declare(&mut self, key: &str, mut parameter: Parameter) -> Id {
        let len = parameter.columns.len();
        let key = (String::from(key), len, parameter.supply);
        if let Some(&known) = self.declared.get(&key) {
            return known;
        }
        let numbered = (2..).map(|number| format!("{}_{number}", parameter.name));
        let mut names = [parameter.name.clone()].into_iter().chain(numbered);
        parameter.name = names
            .find(|name| self.parameters.iter().all(|own| own.name != *name))
            .unwrap_or_default();
        let start = self.parameters.last().map_or(0, |last| last.columns.end);
        parameter.columns = start..start + len;
        let id = self.graph.parameter(parameter.format, len);
        self.graph.declare(&parameter.name, &Ty::Number(parameter.format, len));
        self.parameters.push(parameter);
        *self.declared.entry(key).or_insert(id)
    }

    pub fn op(&mut self, op: Op, operands: &[Id]) -> Id {
        self.graph.op(op, Scalar::F32, operands)
    }

    pub fn constant(&mut self, value: &[f32]) -> Id {
        let scalars: Vec<Id> =
            value.iter().map(|&x| self.graph.constant(Scalar::F32, x.into())).collect();
        self.graph.vector(&scalars)
    }

    pub fn float(&mut self, id: Id) -> Id {
        self.op(Op::Convert, &[id])
    }

    /// An f32 in another format.
    pub fn converted(&mut self, id: Id, format: Scalar) -> Id {
        let op = match format {
            Scalar::I32 => Op::ToInt,
            Scalar::U32 => Op::ToUint,
            _ => Op::Convert,
        };
        self.graph.op(op, format, &[id])
    }

    /// The first components of a value. Those that it lacks are as a GPU fills them in: 0, and 1 for the fourth.
    pub fn resized(&mut self, id: Id, len: usize) -> Id {
        let own = self.graph.len(id);
        if own >= len {
            return self.graph.slice(id, 0..len);
        }
        let rest = self.constant(&[0.0, 0.0, 0.0, 1.0][own..len]);
        self.graph.vector(&[id, rest])
    }
}

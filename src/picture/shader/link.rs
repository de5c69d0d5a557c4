//! Joins a shader's stages and its engine's code into one program.

use super::Shader;
use super::host::Host;
use crate::catalog::binding::{Supplier, Supply, UNSET};
use crate::catalog::{Error, Function, Parameter, Role};
use crate::ir::module::{Along, Scalar, Ty};
use crate::ir::{Builder, Form, Id, Op, Program};
use crate::languages::stack::on_large_stack;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::format;
use std::string::String;
use std::vec::Vec;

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
    pub run: Run,
    /// The runs for the next pixel along x and along y, if there are derivatives to take.
    neighbours: Vec<Run>,
}

/// The stages at one point, as far as they have run.
#[derive(Default)]
pub struct Run {
    /// The number of the stage at hand.
    pub stage: usize,
    /// The point's surface, normal and view, if it is a neighbour.
    pub point: Option<Id>,
    /// Each scalar and vector that was written, with its name and its stage.
    pub results: Vec<(String, usize, Id)>,
    /// The same by the links under which a later stage reads them.
    pub links: HashMap<String, Id>,
    /// For each stage that may discard the fragment, 1 where it does not.
    coverage: Vec<Id>,
    /// For each stage, what stands for each of its nodes that is in no loop.
    nodes: Vec<Vec<Option<Id>>>,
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
        let (graph, parameters, declared, textures, run, neighbours) = Default::default();
        Self {
            shader,
            host: Host::of(shader.pipeline.engine),
            graph,
            parameters,
            declared,
            textures,
            run,
            neighbours,
        }
    }

    /// Runs all the stages, and gives all the results of the one that was asked for.
    pub fn stages(&mut self) -> Result<Id> {
        let pipeline = &self.shader.pipeline;
        let mut bindings = pipeline
            .stages
            .iter()
            .flat_map(|own| own.function.parameters())
            .flat_map(|own| &own.binding);
        if pipeline.draws() && bindings.any(|own| matches!(own.supplier, Supplier::Derivative(_))) {
            let mut neighbours = Vec::new();
            for pixels in [[1.0, 0.0], [0.0, 1.0]] {
                let pixels = self.constant(&pixels);
                self.run.point = Some(self.call("neighbour", &[pixels])?);
                self.run_stages()?;
                neighbours.push(core::mem::take(&mut self.run));
            }
            self.neighbours = neighbours;
        }
        self.run_stages()
    }

    fn run_stages(&mut self) -> Result<Id> {
        let (pipeline, mut asked) = (&self.shader.pipeline, 0);
        for (number, stage) in pipeline.stages.iter().enumerate() {
            let function = &stage.function;
            let discards = pipeline.draws() && function.module().discards();
            let program = on_large_stack(|| function.program_to_draw(discards))?;
            self.run.stage = number;
            let (result, nodes) = self.copy(function, &program, Author::Stage)?;
            self.run.nodes.push(nodes);
            for (name, columns) in &function.results {
                let part = self.graph.slice(result, columns.clone());
                let part = self.float(part);
                self.run.results.push((name.clone(), number, part));
                let links = function.links.iter().filter(|link| link.1 == *columns);
                self.run.links.extend(links.map(|link| (link.0.clone(), part)));
            }
            if discards {
                let own = function.results.last().map_or(1, |last| last.1.end);
                self.run.coverage.push(self.graph.part(result, own));
            }
            if number == pipeline.asked {
                asked = self.graph.slice(result, 0..function.outputs());
            }
        }
        self.run.stage = pipeline.stages.len();
        Ok(asked)
    }

    /// The engine's picture. It is the backdrop where the fragment is discarded, and NaN where a result is.
    pub fn picture(&mut self) -> Result<Id> {
        let mut color = self.call("picture", &[])?;
        let stages = &self.shader.pipeline.stages;
        for (_, _, result) in
            self.run.results.clone().into_iter().filter(|own| stages[own.1].name != "vertex")
        {
            // An engine's clamps would hide it.
            let ones = self.constant(&[1.0; 4][..self.graph.len(result)]);
            let sum = self.op(Op::Dot, &[result, ones]);
            let is_number = self.op(Op::Equal, &[sum, sum]);
            color = self.op(Op::Select, &[is_number, color, sum]);
        }
        for coverage in self.run.coverage.clone() {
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
        Ok(self.copy(&function, function.program(), Author::Host(&scalars))?.0)
    }

    /// Copies a function's program, with values in place of its parameters and its samples. Gives its result, and
    /// the copy of each node that is in no loop.
    pub fn copy(
        &mut self,
        function: &Function,
        program: &Program,
        author: Author,
    ) -> Result<(Id, Vec<Option<Id>>)> {
        let parameter = |id: Id| -> &Parameter {
            let is_at =
                |own: &&Parameter| program.nodes[id].form == Form::Parameter(own.columns.start);
            function.parameters().iter().find(is_at).expect("a parameter has one node")
        };
        let samples = program.nodes.iter().filter(|node| matches!(node.form, Form::Sample(_)));
        let sampled: HashSet<Id> = samples.map(|node| node.operands[0]).collect();
        let (mut copies, mut lasting, mut open_loops): (Vec<Id>, Vec<Option<Id>>, usize) =
            Default::default();
        for (id, node) in program.nodes.iter().enumerate() {
            let operands: Vec<Id> = node.operands.iter().map(|&own| copies[own]).collect();
            open_loops += usize::from(
                node.form == Form::Carried && program.nodes[id - 1].form != Form::Carried,
            );
            let copy = match &node.form {
                // Its value is made where its coordinates are known.
                Form::Parameter(_) if sampled.contains(&id) => Id::MAX,
                Form::Parameter(_) => self.supplied(parameter(id), author, None)?,
                Form::Sample(name) => {
                    let own = parameter(node.operands[0]);
                    match self.derivative(own, node.operands[1], operands[1]) {
                        Some(derivative) => self.overridable(own, derivative),
                        None => self.supplied(own, author, Some((name, &operands[1..])))?,
                    }
                }
                _ => self.graph.copy(node, &operands),
            };
            copies.push(copy);
            lasting.push((open_loops == 0).then_some(copy));
            open_loops = open_loops.saturating_sub(usize::from(node.form == Form::Loop));
        }
        Ok((copies[program.result()], lasting))
    }

    /// A derivative of the stage's node `of`, whose copy is `here`, from the neighbouring pixels. It is 0 in those
    /// themselves, and in a loop whose rounds are counted at run time.
    fn derivative(&mut self, parameter: &Parameter, of: Id, here: Id) -> Option<Id> {
        let Supplier::Derivative(along) = parameter.binding.as_ref()?.supplier else { return None };
        let [x, y] = [0, 1].map(|axis| {
            let there = self.neighbours.get(axis).and_then(|run| run.nodes[self.run.stage][of]);
            let [there, here] = [there.unwrap_or(here), here].map(|id| self.float(id));
            self.op(Op::Sub, &[there, here])
        });
        let sizes = [x, y].map(|own| self.op(Op::Abs, &[own]));
        self.shader.pipeline.draws().then(|| match along {
            Along::X => x,
            Along::Y => y,
            Along::Both => self.op(Op::Add, &sizes),
        })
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

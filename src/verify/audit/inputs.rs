//! The values that an audit varies, and how a function's arguments follow from them.
//!
//! An engine derives some built-ins from others: `fragCoord` lies within `iResolution`. Such an
//! argument is not varied itself. What it follows from is, even if the function does not read that.

use super::guesses;
use crate::catalog::{Domain, Function, Known, Parameter, Source};
use crate::ir::{Flattener, Op, Slot};
use std::collections::BTreeMap;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

/// A function's parameters, and then the engine's values that only derivations need.
#[derive(Clone, Debug)]
pub(super) struct Inputs {
    pub all: Vec<Parameter>,
    /// For each of the function's parameters, the inputs that its derivation takes.
    operands: Vec<Vec<usize>>,
    /// Whether the function has no inputs, and its one parameter only fills a row.
    is_constant: bool,
    /// The varyings that the stages before do not write.
    pub unset: Vec<usize>,
}

/// The parameters of a derivation. One that is a constant has none.
fn operands(derivation: &Function) -> &[Parameter] {
    &derivation.parameters()[..derivation.program().parameters.len()]
}

impl Inputs {
    pub fn of(function: &Function) -> Self {
        let mut inputs = Self {
            all: function.parameters().to_vec(),
            operands: Vec::new(),
            is_constant: false,
            unset: Vec::new(),
        };
        if !function.is_from_file() && function.is_built_in() {
            for own in &mut inputs.all {
                own.known = Some(Known::fact(own.known().usual, Source::Library));
            }
        }
        if function.is_from_file() {
            guesses::pin_tangent_frame(&mut inputs.all);
        }
        for parameter in function.parameters() {
            let derivation = parameter.known().derivation;
            let needed = derivation.iter().flat_map(|derivation| operands(&derivation.0));
            let needed = needed.map(|operand| inputs.find_or_add(operand)).collect();
            inputs.operands.push(needed);
        }
        inputs.is_constant = function.program().parameters.is_empty();
        inputs
    }

    /// The position of the input that is the same value of the engine as `operand`.
    fn find_or_add(&mut self, operand: &Parameter) -> usize {
        let built_in = operand.known().built_in;
        let is_same = |own: &Parameter| {
            let known = own.known();
            built_in.is_some() && known.built_in == built_in && known.derivation.is_none()
        };
        self.all.iter().position(is_same).unwrap_or_else(|| {
            let numbered = (2..).map(|number| format!("{}_{number}", operand.name));
            let mut names = [operand.name.clone()].into_iter().chain(numbered);
            let name = names.find(|name| self.all.iter().all(|own| own.name != *name));
            self.all.push(Parameter { name: name.unwrap_or_default(), ..operand.clone() });
            self.all.len() - 1
        })
    }

    /// Makes a domain a fact. An input that was derived no longer is.
    pub fn state(&mut self, index: usize, domain: Domain, source: Source) {
        let built_in = self.all[index].known().built_in;
        self.set(index, Known { built_in, ..Known::fact(domain, source) });
    }

    /// Replaces what is known of an input by something that has no derivation.
    pub fn set(&mut self, index: usize, known: Known) {
        self.all[index].known = Some(known);
        self.unset.retain(|&own| own != index);
        if let Some(operands) = self.operands.get_mut(index) {
            operands.clear();
        }
    }

    /// The positions of the inputs that vary.
    fn varied(&self) -> impl Iterator<Item = usize> {
        (0..self.all.len()).filter(|index| match *index < self.operands.len() {
            true => self.all[*index].known().derivation.is_none(),
            false => self.operands.iter().any(|operands| operands.contains(index)),
        })
    }

    /// The inputs that vary, with their columns in a row of those alone.
    pub fn variables(&self) -> Vec<Parameter> {
        let mut end = 0;
        let variable = |index: usize| -> Parameter {
            let start = end;
            end += self.all[index].columns.len();
            Parameter { columns: start..end, ..self.all[index].clone() }
        };
        self.varied().map(variable).collect()
    }

    /// Adds the steps from a row of [variables](Self::variables) to the function's arguments.
    pub fn feed(&self, flattener: &mut Flattener<'_>) -> Vec<Slot> {
        let mut slots: Vec<Vec<Slot>> = vec![Vec::new(); self.all.len()];
        for (index, variable) in self.varied().zip(self.variables()) {
            slots[index] = variable.columns.collect();
        }
        for (index, needed) in self.operands.iter().enumerate() {
            let Some(derivation) = self.all[index].known().derivation else { continue };
            // A file may declare a built-in with fewer components than the engine gives it.
            let argument = |(operand, &input): (&Parameter, &usize)| -> Vec<Slot> {
                let given = |(at, &typical): (usize, &f32)| {
                    flattener.set_format(operand.format);
                    let slot = slots[input].get(at).copied();
                    let slot = slot.unwrap_or_else(|| flattener.constant(typical.into()));
                    flattener.converted(slot, operand.format)
                };
                operand.example.iter().enumerate().map(given).collect()
            };
            let arguments: Vec<Vec<Slot>> =
                operands(&derivation.0).iter().zip(needed).map(argument).collect();
            slots[index] = flattener.inline(derivation.0.program(), &arguments);
            slots[index].truncate(self.all[index].columns.len());
        }
        for &index in &self.unset {
            flattener.set_format(self.all[index].format);
            slots[index]
                .iter_mut()
                .for_each(|slot| *slot = flattener.primitive(Op::Unset, &[*slot]));
        }
        slots[..self.operands.len()].concat()
    }

    /// The domains of the variables that are `wanted`: `normal=unit power=1:16`.
    pub fn domain(&self, wanted: &dyn Fn(&Parameter) -> bool) -> String {
        let variables = self.variables().into_iter().filter(|own| !self.is_constant && wanted(own));
        let pairs = variables.map(|own| format!("{}={}", own.name, own.known().usual));
        pairs.collect::<Vec<String>>().join(" ")
    }

    /// Where the domain of each input that is `wanted` comes from: `given: alpha; a guess: n_dot_h`.
    pub fn sources(&self, wanted: &dyn Fn(&Parameter) -> bool) -> String {
        let mut groups: BTreeMap<(Source, &str), Vec<&str>> = BTreeMap::new();
        let derived =
            (0..self.operands.len()).filter(|&at| self.all[at].known().derivation.is_some());
        let inputs = self.varied().chain(derived).map(|index| &self.all[index]);
        for input in inputs.filter(|own| !self.is_constant && wanted(own)) {
            let known = input.known();
            let label = match (known.source, known.is_fact()) {
                _ if known.derivation.is_some() => "the engine's other values",
                (Source::Given, _) => "given",
                (Source::Comment, _) => "a comment",
                (Source::File, true) => "the file",
                (Source::File, false) => "the file and a guess",
                (Source::Engine, true) => "the engine",
                (Source::Engine, false) => "the engine's usual values",
                (Source::Stage, _) => "the stage before",
                (Source::Type, _) => "the type",
                (Source::Library, _) => "rimlight",
                (Source::Guess, _) => "a guess",
            };
            groups.entry((known.source, label)).or_default().push(&input.name);
        }
        let groups =
            groups.iter().map(|((_, label), names)| format!("{label}: {}", names.join(" ")));
        groups.collect::<Vec<String>>().join("; ")
    }
}

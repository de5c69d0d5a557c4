//! The `rimlight:` comments that state domains, with the names that the port has.
//!
//! A domain that stood beside a declaration stands beside the parameter or the member that this
//! becomes. One that stood above a function stays there.

use super::function::Writer;
use super::lines::comment;
use crate::catalog::comment::{MARK, pairs, states_domains};
use crate::ir::module::{
    Along, Expr, Grain, Kind, Leaf, Member, Passing, Statement, Structure, Ty,
};
use crate::languages::print::plan::Variable;
use crate::languages::print::walk::expressions;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

/// The longest line of pairs.
const WIDTH: usize = 100;

/// A scalar or a vector that a function takes.
struct Input<'a> {
    variable: Variable,
    /// The variable's name in the original.
    name: &'a str,
    leaf: Leaf,
}

/// The names and domains that a comment states, as they are written.
fn stated(doc: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = doc.lines().filter(|line| states_domains(line));
    lines.flat_map(pairs).map(|pair| pair.split_once('=').unwrap_or((pair, "")))
}

/// What follows `stem` in the name of a sample or a derivative: nothing, or such as `_2` or `_size`.
fn ending<'a>(name: &'a str, stem: &str) -> Option<&'a str> {
    let is_known =
        |word: &str| ["size", "count", "lod"].contains(&word) || word.parse::<u32>().is_ok();
    let rest = name.strip_prefix(stem)?;
    (rest.is_empty() || rest.strip_prefix('_')?.split('_').all(is_known)).then_some(rest)
}

/// Each member of a global that some statements read directly, in order.
fn read_members(statements: &[Statement]) -> Vec<(Variable, usize)> {
    let member = |expression: &Expr| match &expression.kind {
        Kind::Member(whole, index) if matches!(whole.kind, Kind::Global(_)) => {
            Some((Variable::of(whole)?, *index))
        }
        _ => None,
    };
    expressions(statements).into_iter().filter_map(member).collect()
}

impl<'a> Writer<'a> {
    /// The comment with a parameter's domain and the indent of the line below it, or nothing.
    pub(super) fn parameter_domain(&self, variable: Variable, name: &str) -> String {
        let domain = match variable {
            Variable::Local(number) => &self.routine.locals[number].domain,
            Variable::Global(number) => &self.plan.module.globals[number].domain,
        };
        domain.as_ref().map(|own| format!("// {MARK} {name}={own}\n    ")).unwrap_or_default()
    }

    /// The comment with a member's domain, or nothing. If the struct is written on one line, the reader has
    /// given that comment to the struct.
    pub(super) fn member_domain(&self, structure: &Structure, member: &Member) -> String {
        let mut all = stated(&member.doc).chain(stated(&structure.doc));
        let own = all.find(|own| own.0 == &*member.name);
        let name = self.names.member(&member.name);
        own.map(|own| format!("    // {MARK} {name}={}\n", own.1)).unwrap_or_default()
    }

    /// The comments with the domains that were stated above the function.
    pub(super) fn function_domains(&self) -> String {
        let stated: Vec<(&str, &str)> = stated(&self.routine.doc).collect();
        let inputs = if stated.is_empty() { Vec::new() } else { self.inputs() };
        let (mut lines, mut lost) = (Vec::<String>::new(), String::new());
        for (name, domain) in stated {
            let names = self.renamed(name, &inputs);
            if names.is_empty() {
                let note = format!(
                    "The original also has a domain for {name}, which is no parameter here."
                );
                lost += &comment(&note, 0);
            }
            for pair in names.iter().map(|name| format!(" {name}={domain}")) {
                match lines.last_mut() {
                    Some(line) if line.len() + pair.len() <= WIDTH => *line += &pair,
                    _ => lines.push(format!("// {MARK}{pair}")),
                }
            }
        }
        lines.iter().fold(lost, |text, line| text + line + "\n")
    }

    /// The variables whose values the function takes.
    fn taken_variables(&self) -> impl Iterator<Item = Variable> {
        let parameters = self.parameters(self.function).into_iter();
        parameters.filter(|own| own.1 != Passing::Out).map(|own| own.0)
    }

    /// What the function takes, in the order in which the reader hands out names to the original.
    fn inputs(&self) -> Vec<Input<'a>> {
        let mut inputs = Vec::new();
        for variable in self.taken_variables() {
            let (name, leaves) =
                (self.variable_name(variable), self.variable_ty(variable).few_leaves());
            inputs.extend(leaves.into_iter().map(|leaf| Input { variable, name, leaf }));
        }
        let read = read_members(&self.routine.body);
        inputs.sort_by_cached_key(|own| match (own.variable, own.leaf.accesses.first()) {
            (Variable::Global(_), Some(first)) if first.is_member() => {
                read.iter().position(|it| *it == (own.variable, first.index)).unwrap_or(read.len())
            }
            _ => 0,
        });
        inputs
    }

    /// The port's names for one parameter of the original. An element at an index that is not constant
    /// has several, since the port takes the whole array.
    fn renamed(&self, name: &str, inputs: &[Input<'_>]) -> Vec<String> {
        let is_global = |own: &Input<'_>| matches!(own.variable, Variable::Global(_));
        let short = |own: &Input<'_>| match is_global(own) {
            true => own.leaf.numbered_name(own.name),
            false => own.leaf.member_name(own.name),
        };
        let after_variable = |own: &Input<'_>| format!("{}_{}", own.name, short(own));
        let found = (inputs.iter().find(|own| own.leaf.path(own.name) == name))
            .or_else(|| inputs.iter().find(|own| short(own) == name))
            .or_else(|| inputs.iter().find(|own| after_variable(own) == name));
        if let Some(input) = found {
            return vec![self.name_in_port(input, inputs)];
        }
        let any_element =
            |own: &Input<'_>| own.leaf.without(|at| own.leaf.accesses[at].is_element());
        let first = inputs.iter().filter(|own| is_global(own)).find(|own| {
            let any = any_element(own);
            any.path(own.name) == name || any.numbered_name(own.name) == name
        });
        let Some(first) = first else { return self.looked_up(name).into_iter().collect() };
        let path = any_element(first).path(first.name);
        let elements = inputs.iter().filter(|own| any_element(own).path(own.name) == path);
        elements.map(|own| self.name_in_port(own, inputs)).collect()
    }

    /// A member's own name if nothing else has that, and otherwise its path.
    fn name_in_port(&self, input: &Input<'_>, inputs: &[Input<'_>]) -> String {
        let short = |own: &Input<'_>| own.leaf.member_name(own.name);
        let is_shared = inputs.iter().filter(|own| short(own) == short(input)).count() > 1;
        let mut name = self.parameter_names[&input.variable].clone();
        for access in &input.leaf.accesses {
            name = match (access.is_member(), is_shared) {
                (true, false) => self.names.member(&access.name()),
                (true, true) => format!("{name}_{}", self.names.member(&access.name())),
                (false, _) => format!("{name}_{}", access.index),
            };
        }
        name
    }

    /// The port's name for a texture's sample or for a derivative.
    fn looked_up(&self, name: &str) -> Option<String> {
        let mut textures =
            self.taken_variables().filter(|&own| matches!(self.variable_ty(own), Ty::Texture(_)));
        let sample = textures.find_map(|own| {
            Some(self.parameter_names[&own].clone() + ending(name, self.variable_name(own))?)
        });
        let mut derivatives = [Along::X, Along::Y, Along::Both]
            .into_iter()
            .flat_map(|along| [Grain::Any, Grain::Fine, Grain::Coarse].map(|grain| (along, grain)));
        sample.or_else(|| {
            derivatives.find_map(|(along, grain)| {
                Some(
                    along.name(grain, self.target)?
                        + ending(name, &along.name(grain, self.source)?)?,
                )
            })
        })
    }
}

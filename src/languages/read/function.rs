//! From a function's syntax to a [`Function`]: it is resolved, flattened, and given its meanings.

use super::binding::Bindings;
use super::library::{ItemId, Library};
use super::meaning::Meaning;
use super::resolve::{self, Resolved};
use super::said::Said;
use super::source::{Result, fault};
use super::stages::Links;
use super::syntax::{Definition, unqualified};
use crate::catalog::{Derivation, Domain, Function, Known, Source, names};
use crate::ir::effort::Effort;
use crate::ir::flatten::{self, Flattened, Input};
use crate::ir::module::{Asked, Scalar, Ty};
use crate::ir::{Flattening, Form, Op, Step, Steps};
use std::format;
use std::string::String;
use std::vec::Vec;

pub fn read(library: &mut Library, id: ItemId) -> Result<Function> {
    let mut effort = Effort::default();
    let resolved = resolve::function(library, &mut effort, id)?;
    described(library, &mut effort, resolved)
}

/// How the engine computes its uniform `id`, if that follows from others.
fn derivation(library: &mut Library, id: ItemId) -> Result<Option<Derivation>> {
    if let Some(known) = library.derivations.get(&id) {
        return Ok(known.clone());
    }
    let unit = library.modules[id.module].clone();
    let Definition::Variable(variable) = &unit.item(id).definition else { return Ok(None) };
    let follows = variable.hints.iter().find(|hint| &*hint.name == "follows");
    let Some(expression) = follows.and_then(|hint| hint.arguments.first()) else { return Ok(None) };
    let mut effort = Effort::default();
    let resolved = resolve::formula(library, &mut effort, id, variable, expression)?;
    let derivation = Some(Derivation(described(library, &mut effort, resolved)?.into()));
    library.derivations.insert(id, derivation.clone());
    Ok(derivation)
}

/// A module's function, with what is known of its parameters.
fn described(library: &mut Library, effort: &mut Effort, resolved: Resolved) -> Result<Function> {
    let Resolved { module, meanings, is_fragment, is_engine } = resolved;
    let said = Said(&meanings, &library.members);
    let Flattened { program, inputs, outputs, answers } =
        flatten::function(&module, &said, effort, !is_engine)?;
    let links =
        Links { module: &module, said: &said, shader_type: &library.modules[0].parsed.shader_type };
    let written = links.of_results(&outputs);
    let meanings: Vec<(Meaning, Vec<String>)> = inputs
        .iter()
        .map(|(_, input)| (said.of(input), links.of_input(input, is_fragment)))
        .collect();
    let bindings =
        Bindings { module: &module, said: &said, varyings: &library.modules[0].parsed.varyings };
    let results = bindings.of_results(&outputs);
    let bindings: Vec<_> =
        inputs.iter().map(|(scalar, input)| bindings.of(input, *scalar)).collect();
    let place = module.root().place.clone();
    let mut function = Function::new(module, program, answers);
    (function.links, function.results) = (written, results);
    for (parameter, binding) in function.parameters.iter_mut().zip(bindings) {
        parameter.binding = Some(binding.into());
    }
    let parameters = function.parameters().to_vec();
    for ((parameter, (scalar, input)), (mut meaning, links)) in
        parameters.iter().zip(inputs).zip(meanings)
    {
        match input {
            Input::Part(_, Ty::Struct(owner), _) if meaning.role.is_none() => {
                function = function.edit(&parameter.name, |own| own.guess_by_owner(&owner.name));
            }
            // A normal in tangent space points out of the surface.
            Input::Lookup(.., Asked::Texels { .. }, 4)
                if meaning.source == Source::Guess && names::is_normal_map(&parameter.name) =>
            {
                meaning.usual =
                    Some(Domain::Components([0.0..=1.0, 0.0..=1.0, 0.6..=1.0, 0.0..=1.0].into()));
            }
            _ => {}
        }
        // A vertex's first bone has the most weight.
        if !meaning.says_values()
            && parameter.columns.len() == 4
            && names::is_weights(&parameter.name)
        {
            meaning.usual =
                Some(Domain::Components([0.25..=1.0, 0.0..=0.5, 0.0..=0.5, 0.0..=0.5].into()));
        }
        let parameter = &function.parameter(&parameter.name)?.clone();
        if meaning.needs_fragment && !is_fragment {
            meaning = Meaning::default();
        }
        match (scalar, &meaning.possible, meaning.source) {
            (_, Some(stated), Source::Comment) => {
                if let Err(why) = stated.clone().fitted(parameter) {
                    let error = fault(&place, format!("by its `rimlight:` comment, {why}"));
                    library.bad_comments.push(error.clone());
                    return Err(error);
                }
            }
            (Scalar::Bool, None, _) => meaning.state(Domain::Range(0.0..=1.0), Source::Type),
            (Scalar::U32, None, _) => meaning.possible = Some(Domain::Range(0.0..=f32::INFINITY)),
            _ => {}
        }
        meaning.is_whole |= !scalar.is_float();
        let mut known = Known { links, ..parameter.known() };
        if let Some(id) = meaning.built_in {
            let path = &library.modules[id.module].item(id).name;
            let is_given = path.starts_with("given::");
            known.built_in = Some(if is_given { &**path } else { unqualified(path) }.into());
            let is_stated = matches!(meaning.source, Source::Comment | Source::File);
            known.derivation = derivation(library, id)?.filter(|_| !is_stated);
            meaning.source =
                if known.derivation.is_some() { Source::Engine } else { meaning.source };
        }
        function = meaning.describe(function, parameter, known);
    }
    Ok(with_indices_in_bounds(function))
}

/// Narrows the guess at an integer that is itself an index, such as a vertex's, to the array's length.
fn with_indices_in_bounds(mut function: Function) -> Function {
    if function.program().nodes.iter().all(|node| node.form != Form::Op(Op::Index)) {
        return function;
    }
    let steps = Steps::new(function.program(), Flattening::default());
    for &step in &steps.list {
        let Step::Op(Op::Index, [mut index, last, _]) = step else { continue };
        while let Step::Op(Op::Convert | Op::Sample, [from, ..]) = steps.list[index] {
            index = from;
        }
        let (Step::Input(column), Some(last)) = (steps.list[index], steps.list[last].number())
        else {
            continue;
        };
        let Some(own) = function.parameters().iter().find(|own| own.columns.contains(&column))
        else {
            continue;
        };
        let (name, at, known) = (own.name.clone(), column - own.columns.start, own.known());
        let mut ranges = known.usual.ranges(own.columns.len());
        let (low, high) = (ranges[at].start().max(0.0), ranges[at].end().min(last as f32));
        if known.is_fact() || own.default.as_ref().is_some_and(|all| all[at] > high) || low > high {
            continue;
        }
        ranges[at] = low..=high;
        function = function.edit(&name, |own| {
            own.example[at] = own.example[at].clamp(low, high);
            own.range = if ranges.len() == 1 { low..=high } else { own.range.clone() };
            own.known = Some(Known { usual: Domain::of_ranges(ranges), ..known });
        });
    }
    function
}

//! From a function's syntax to a [`Function`]: it is resolved, flattened, and given its meanings.

use super::binding::Bindings;
use super::input_meanings::InputMeanings;
use super::library::{ItemId, Library};
use super::meaning::Meaning;
use super::parse::Parsed;
use super::resolve::{self, Resolved};
use super::source::Result;
use super::stages::Links;
use super::syntax::{Definition, unqualified};
use crate::catalog::{Derivation, Domain, Function, Known, Parameter, Source, names};
use crate::ir::effort::Effort;
use crate::ir::flatten::{self, Flattened, Input};
use crate::ir::module::{Asked, Scalar, Ty};
use crate::ir::{Flattening, Form, Op, Step, Steps};
use std::format;
use std::vec::Vec;

pub fn read(library: &mut Library, id: ItemId) -> Result<Function> {
    let mut effort = Effort::default();
    let resolved = resolve::function(library, &mut effort, id)?;
    resolve::note_initializers(library);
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
    let resolved = resolve::engine_value(library, &mut effort, id, variable, expression)?;
    let derivation = Some(Derivation(described(library, &mut effort, resolved)?.into()));
    library.derivations.insert(id, derivation.clone());
    Ok(derivation)
}

/// Flattens a module to a function, and gives its parameters what is known of them.
fn described(library: &mut Library, effort: &mut Effort, resolved: Resolved) -> Result<Function> {
    let Resolved { module, meanings, is_fragment, is_engine } = resolved;
    let meanings = &InputMeanings { variables: &meanings, members: &library.members };
    let Flattened { program, inputs, outputs, answers } =
        flatten::function(&module, meanings, effort, !is_engine)?;
    let Parsed { shader_type, varyings, .. } = &library.modules[0].parsed;
    let links = Links { module: &module, meanings, shader_type };
    let bindings = Bindings { module: &module, meanings, varyings };
    let of_results = (links.of_results(&outputs), bindings.of_results(&outputs));
    let of_input = |(scalar, input): &(Scalar, Input)| {
        (meanings.of(input), links.of_input(input, is_fragment), bindings.of(input, *scalar))
    };
    let of_inputs: Vec<_> = inputs.iter().map(of_input).collect();

    let place = module.root().place.clone();
    let mut function = Function::new(module, program, answers);
    (function.links, function.results) = of_results;
    for (index, ((scalar, input), (mut meaning, links, binding))) in
        inputs.into_iter().zip(of_inputs).enumerate()
    {
        function.parameters[index].binding = Some(binding.into());
        let name = function.parameters[index].name.clone();
        if let (Input::Part(_, Ty::Struct(owner), _), None) = (&input, meaning.role) {
            function = function.edit(&name, |own| own.guess_by_owner(&owner.name));
        }
        let parameter = &function.parameters[index].clone();
        guess_by_name(&mut meaning, parameter, &input);
        if meaning.needs_fragment && !is_fragment {
            meaning = Meaning::default();
        }
        match (scalar, &meaning.possible, meaning.source) {
            (_, Some(stated), Source::Comment) => {
                if let Err(why) = stated.clone().fitted(parameter) {
                    let error = place.error(format!("by its `rimlight:` comment, {why}"));
                    library.bad_comments.push(error.clone());
                    return Err(error);
                }
            }
            (Scalar::Bool, None, _) => meaning.state(Domain::Range(0.0..=1.0), Source::Type),
            (Scalar::U32, None, _) => meaning.possible = Some(Domain::Range(0.0..=f32::INFINITY)),
            _ => {}
        }
        meaning.is_integer |= !scalar.is_float();
        let mut known = Known { links, ..parameter.known() };
        if let Some(id) = meaning.built_in {
            let path = &library.modules[id.module].item(id).name;
            let is_given = path.starts_with("given::");
            known.built_in = Some(if is_given { &**path } else { unqualified(path) }.into());
            let is_stated = matches!(meaning.source, Source::Comment | Source::File);
            known.derivation = derivation(library, id)?.filter(|_| !is_stated);
            if known.derivation.is_some() {
                meaning.source = Source::Engine;
            }
        }
        function = meaning.describe(function, parameter, known);
    }
    Ok(with_indices_in_bounds(function))
}

/// Guesses a range for each component of a normal map's sample and of a vertex's bone weights.
fn guess_by_name(meaning: &mut Meaning, parameter: &Parameter, input: &Input) {
    let is_sample = matches!(input, Input::Lookup(.., Asked::Texels { .. }, 4));
    let (name, len) = (&parameter.name, parameter.columns.len());
    let ranges = if is_sample && meaning.source == Source::Guess && names::is_normal_map(name) {
        // A normal in tangent space points out of the surface.
        [0.0..=1.0, 0.0..=1.0, 0.6..=1.0, 0.0..=1.0]
    } else if !meaning.says_values() && len == 4 && names::is_weights(name) {
        // A vertex's first bone has the most weight.
        [0.25..=1.0, 0.0..=0.5, 0.0..=0.5, 0.0..=0.5]
    } else {
        return;
    };
    meaning.usual = Some(Domain::Components(ranges.into()));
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

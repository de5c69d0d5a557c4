//! A function's parameters and results, as a program has them.
//!
//! A program has floats, vectors and structs. An integer or a bool crosses as a float, and a matrix
//! or an array as its numbered parts.

use super::call::{is_written_back, routine};
use super::value::{Location, Lowered, Outside, Root, Whole};
use super::{Effort, Lowering, Purpose};
use crate::catalog::{Derivation, Domain, Function, Source};
use crate::ir::{Id, Op, Type};
use crate::languages::read::library::{ItemId, Library};
use crate::languages::read::meaning::Meaning;
use crate::languages::read::source::{Result, fault};
use crate::languages::read::syntax::{Declared, Definition, Name, Routine, Storage, unqualified};
use crate::languages::read::ty::{Element, Member, Ty};
use crate::languages::read::{engines, limits};
use std::rc::Rc;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

/// The names that Unity's templates give to entry points.
const CUSTOMARY_ENTRY_POINTS: [&str; 4] = ["vert", "frag", "vertex", "fragment"];

/// Reads a function.
pub fn function(library: &mut Library, id: ItemId) -> Result<Function> {
    let module = library.modules[id.module].clone();
    let (item, routine) = (module.item(id), routine(&module, id)?);
    let is_entry_point =
        module.is_entry_point(&item.name) || CUSTOMARY_ENTRY_POINTS.contains(&&*item.name);
    let purpose = if is_entry_point { Purpose::EntryPoint } else { Purpose::Function };
    let stage =
        engines::stages(module.language).iter().copied().find(|&stage| stage == &*item.name);
    let mut effort = Effort { stage, ..Effort::default() };
    let mut lowering = Lowering::new(library, &mut effort, id, purpose);
    let name = module.flat_name(item);
    let result = lowering.within(id, |this| this.whole_function(id, &name, routine))?;
    let is_fragment = routine.is_fragment
        || module.parsed.entry_points.get(&item.name).is_some_and(|own| &*own.0 == "fragment");
    lowering.finish(&name, &routine.doc, result, is_fragment)
}

/// How the engine computes its uniform `id`, if that follows from others.
fn derivation(library: &mut Library, id: ItemId) -> Result<Option<Derivation>> {
    if let Some(known) = library.derivations.get(&id) {
        return Ok(known.clone());
    }
    let module = library.modules[id.module].clone();
    let Definition::Variable(variable) = &module.item(id).definition else { return Ok(None) };
    let follows = variable.hints.iter().find(|hint| &*hint.name == "follows");
    let Some(expression) = follows.and_then(|hint| hint.arguments.first()) else { return Ok(None) };
    let mut effort = Effort::default();
    let mut lowering = Lowering::new(library, &mut effort, id, Purpose::Function);
    let ty = lowering.declared_type(variable);
    let value = lowering.evaluate_as(expression, &ty)?;
    let result = lowering.pack(&value)?[0];
    let derivation = Some(Derivation(lowering.finish(&variable.name, "", result, true)?.into()));
    library.derivations.insert(id, derivation.clone());
    Ok(derivation)
}

/// The names and types of the program's values for a value of the type `ty`, which is data.
pub fn fields(name: &str, ty: &Ty) -> Vec<(String, Type)> {
    let own = match ty {
        Ty::Number(_, 1) => Type::Scalar,
        Ty::Number(_, len) => Type::Vector(*len),
        Ty::Struct(structure) => {
            let members =
                structure.members.iter().map(|member| (member, fields(&member.name, &member.ty)));
            let members: Vec<(&Member, Vec<(String, Type)>)> = members.collect();
            let all = members.iter().flat_map(|(member, own)| {
                own.iter().map(|(name, ty)| (&**name, &*member.doc, *ty))
            });
            Type::structure(&structure.name, "", &all.collect::<Vec<(&str, &str, Type)>>())
        }
        _ => {
            let part = |index: usize| fields(&format!("{name}_{index}"), &ty.part(index));
            return (0..ty.count().unwrap_or(0)).flat_map(part).collect();
        }
    };
    vec![(name.into(), own)]
}

/// The name of the struct of a function's results: `ToonLightResult` for `toon_light`.
fn result_name(function: &str) -> Name {
    let mut name = String::new();
    for mut word in function.split('_').chain(["result"]).map(str::chars) {
        name.extend(word.next().map(|first| first.to_ascii_uppercase()));
        name.extend(word);
    }
    name.into()
}

/// Whether a value is few enough numbers to be a function's own parameter or result.
fn can_cross(ty: &Ty) -> bool {
    ty.size() <= limits::PARAMETERS && ty.is_data()
}

impl Lowering<'_> {
    /// The function that returns `result`, with what is known of its parameters.
    fn finish(self, name: &str, doc: &str, result: Id, is_fragment: bool) -> Result<Function> {
        let mut function = Function::from_program(self.graph.finish(name, doc, result));
        let parameters = function.parameters().to_vec();
        for (parameter, (scalar, mut meaning)) in parameters.iter().zip(self.inputs.meanings) {
            if meaning.needs_fragment && !is_fragment {
                meaning = Meaning::default();
            }
            match (scalar, &meaning.possible, meaning.source) {
                (_, Some(stated), Source::Comment) => {
                    if let Err(why) = stated.clone().fitted(parameter) {
                        let error =
                            fault(&self.place, format!("by its `rimlight:` comment, {why}"));
                        self.library.bad_comments.push(error.clone());
                        return Err(error);
                    }
                }
                (Element::Bool, None, _) => meaning.state(Domain::Range(0.0..=1.0), Source::Type),
                (Element::Uint, None, _) => {
                    meaning.possible = Some(Domain::Range(0.0..=f32::INFINITY))
                }
                _ => {}
            }
            meaning.is_whole |= scalar != Element::Float;
            let mut known = parameter.known();
            if let Some(id) = meaning.built_in {
                let path = &self.library.modules[id.module].item(id).name;
                let is_given = path.starts_with("given::");
                known.built_in = Some(if is_given { &**path } else { unqualified(path) }.into());
                let is_stated = matches!(meaning.source, Source::Comment | Source::File);
                known.derivation = derivation(self.library, id)?.filter(|_| !is_stated);
                meaning.source =
                    if known.derivation.is_some() { Source::Engine } else { meaning.source };
            }
            function = meaning.describe(function, parameter, known);
        }
        Ok(function)
    }

    /// The nodes of a value, one for each of its [`fields`].
    pub(super) fn pack(&mut self, value: &Lowered) -> Result<Vec<Id>> {
        let ty = value.ty();
        if let Ty::Number(..) = ty {
            return Ok(vec![self.float(value.clone())?]);
        }
        let parts = self.parts(value)?;
        let ids = self.each(&parts, Self::pack)?.concat();
        Ok(if let Ty::Struct(_) = ty {
            vec![self.graph.construct(fields("", &ty)[0].1, &ids)]
        } else {
            ids
        })
    }

    /// A value from the next nodes, one for each of its [`fields`].
    pub(super) fn unpack(&mut self, ty: &Ty, ids: &mut dyn Iterator<Item = Id>) -> Result<Lowered> {
        if !matches!(ty, Ty::Number(..) | Ty::Struct(_)) {
            return self.part_by_part(ty, |this, _, part| this.unpack(part, ids));
        }
        let id = ids.next().ok_or_else(|| self.error("there are too few values here"))?;
        match *ty {
            Ty::Number(Element::Float, len) => Ok(Lowered::Float(id, len)),
            Ty::Number(Element::Bool, 1) => Ok(Lowered::Bool(self.graph.by(Op::Greater, id, 0.5))),
            Ty::Number(scalar, 1) => Ok(Lowered::Int(Whole::Node(id), scalar)),
            _ => {
                let count = fields("", ty)[0].1.parts().len();
                let parts: Vec<Id> = (0..count).map(|index| self.graph.part(id, index)).collect();
                let mut parts = parts.into_iter();
                self.part_by_part(ty, |this, _, part| this.unpack(part, &mut parts))
            }
        }
    }

    /// The value of a parameter of the function that is being read.
    pub(super) fn parameter(&mut self, parameter: &Declared, ty: &Ty) -> Result<Lowered> {
        if let Ty::Missing(error) = ty {
            return Err(error.clone());
        }
        if parameter.storage == Storage::Out {
            return self.zero(ty);
        }
        let mut meaning = self.meaning(parameter, ty);
        // Shadertoy gives `mainImage` the pixel, under whatever name.
        if self.purpose == Purpose::EntryPoint && self.effort.stage == Some("mainImage") {
            let pixel = self.built_in("fragCoord").and_then(|id| self.of_engine(id, ty));
            meaning = meaning.or(pixel.unwrap_or_default());
        }
        let is_buffer = parameter.hints.iter().any(|hint| &*hint.name == "buffer");
        if can_cross(ty) && (!is_buffer || self.purpose == Purpose::Helper) {
            return self.input(&parameter.name, ty, &meaning);
        }
        Ok(Outside::new(ty.clone(), String::from(&*parameter.name), &parameter.name, meaning)
            .into())
    }

    /// Runs a function, and gives the node of its results.
    fn whole_function(&mut self, id: ItemId, name: &str, routine: &Routine) -> Result<Id> {
        let (signature, place) = (self.signature(id)?, self.place.clone());
        // What a pointer points to is a local that has no name in the function.
        let mut slots: Vec<Option<usize>> = Vec::new();
        let mut firsts: Vec<Lowered> = Vec::new();
        let values = self.each(
            routine.parameters.iter().zip(&signature.parameters),
            |this, (parameter, ty)| {
                let target = if let Ty::Pointer(target) = ty { Some(&**target) } else { None };
                let first = this.parameter(parameter, target.unwrap_or(ty))?;
                let slot = target.map(|_| this.bind(&parameter.name, first.clone()));
                slots.push(slot);
                firsts.push(first.clone());
                Ok(slot.map_or(first, |slot| {
                    Lowered::Pointer(Rc::new(Location {
                        root: Root::Local(slot),
                        steps: Vec::new(),
                    }))
                }))
            },
        )?;
        let (returned, finals) = self.inline(routine, &signature.result, values)?;
        self.at(&place);

        let mut results: Vec<(Name, Lowered)> = Vec::new();
        if signature.result != Ty::Void {
            results.push(("value".into(), returned));
        }
        for (index, parameter) in routine.parameters.iter().enumerate() {
            let last = slots[index].map_or(&finals[index], |slot| &self.state.locals[slot]);
            let is_shared = slots[index].is_some() || is_written_back(parameter);
            if parameter.storage == Storage::Out || (is_shared && !last.is(&firsts[index])) {
                results.push((parameter.name.clone(), last.clone()));
            }
        }
        for id in self.written.clone() {
            if !(self.purpose == Purpose::EntryPoint && self.is_private(id)) {
                let name = unqualified(&self.library.modules[id.module].item(id).name).into();
                results.push((name, self.as_far_as_written(id)?));
            }
        }
        self.results(name, results)
    }

    /// A global's last value. An engine's array of outputs ends at the last that is written.
    fn as_far_as_written(&mut self, id: ItemId) -> Result<Lowered> {
        let last = self.read_root(Root::Global(id))?;
        let (Ty::Array(element, _), true) = (last.ty(), self.library.modules[id.module].is_engine)
        else {
            return Ok(last);
        };
        let first = self.global(id)?;
        let (before, mut after) = (self.lazy_parts(&first)?, self.lazy_parts(&last)?);
        let written = before.iter().zip(&after).rposition(|(before, after)| !before.is(after));
        after.truncate(written.unwrap_or(0) + 1);
        Ok(Lowered::group(Ty::Array(element, Some(after.len())), after))
    }

    /// One node for all that a function gives, which is 0 where the fragment is discarded.
    fn results(&mut self, function: &str, results: Vec<(Name, Lowered)>) -> Result<Id> {
        let too_many = format!("the results must be from 1 to {} numbers", limits::PARAMETERS);
        let value = match results.as_slice() {
            [] => return self.refuse(format!("`{function}` returns nothing and writes nothing")),
            _ if results.len() > limits::PARAMETERS => return self.refuse(too_many),
            [(_, only)] if matches!(only.ty(), Ty::Number(..) | Ty::Struct(_)) => only.clone(),
            _ => {
                let mut members: Vec<Member> = Vec::new();
                for (name, value) in &results {
                    let mut name = String::from(&**name);
                    while members.iter().any(|member| *member.name == name) {
                        name.push('_');
                    }
                    members.push(Member {
                        name: name.into(),
                        doc: Name::default(),
                        ty: value.ty(),
                        meaning: Meaning::default(),
                    });
                }
                let ty = Ty::structure(result_name(function), members);
                Lowered::group(ty, results.into_iter().map(|(_, value)| value).collect())
            }
        };
        if !can_cross(&value.ty()) {
            // A member's missing type is the better explanation.
            self.scalars(&value)?;
            return self.refuse(too_many);
        }
        let zero = self.zero(&value.ty())?;
        let value = self.unless_discarded(value, &zero)?;
        let id = self.pack(&value)?[0];
        self.spend(0).map(|()| id)
    }
}

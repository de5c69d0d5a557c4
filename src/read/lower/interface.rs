//! A function's parameters and results, as a program has them.
//!
//! A program has floats, vectors and structs. An integer or a bool crosses as a float, and a matrix
//! or an array as its numbered parts.

use super::call::{is_written_back, routine};
use super::value::{Location, Lowered, Outside, Root, Whole};
use super::{Effort, Lowering, Purpose};
use crate::catalog::{Function, Kind, Parameter, Role};
use crate::program::{Id, Op, Type};
use crate::read::library::{ItemId, Library};
use crate::read::limits;
use crate::read::source::Result;
use crate::read::syntax::{Declared, Name, Routine, Storage};
use crate::read::ty::{Element, Meaning, Member, Ty};
use core::ops::RangeInclusive;
use std::rc::Rc;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

/// The functions where engines start a shader.
const ENTRY_POINTS: [&str; 7] = ["main", "mainImage", "vertex", "fragment", "vert", "frag", "sky"];

/// The usual range of an integer of which nothing is declared.
const USUAL_COUNT: RangeInclusive<f32> = 0.0..=16.0;

/// Reads a function.
pub fn function(library: &mut Library, id: ItemId) -> Result<Function> {
    let module = library.modules[id.module].clone();
    let (name, routine) = (&module.item(id).name, routine(&module, id)?);
    let purpose =
        if ENTRY_POINTS.contains(&&**name) { Purpose::EntryPoint } else { Purpose::Function };
    let mut effort = Effort::default();
    let mut lowering = Lowering::new(library, &mut effort, id, purpose);
    let result = lowering.within(id, |this| this.whole_function(id, name, routine))?;
    let function = Function::from_program(lowering.graph.finish(name, &routine.doc, result));
    let described = function.parameters().to_vec().into_iter().zip(lowering.inputs.meanings);
    Ok(described.fold(function, |function, (parameter, (scalar, meaning))| {
        describe(function, &parameter, scalar, meaning)
    }))
}

/// Gives a parameter what its declaration says of it.
fn describe(
    mut function: Function,
    parameter: &Parameter,
    scalar: Element,
    meaning: Meaning,
) -> Function {
    let name = &parameter.name;
    let is_whole = scalar != Element::Float || meaning.is_whole;
    let role = if is_whole { Some(Role::Number) } else { meaning.role };
    // A name such as `albedo` says more than a hint that it is a colour.
    let says_more = |role: &Role| *role != Role::Color || parameter.kind != Kind::Color;
    let is_guessed = meaning.range.is_none();
    if let Some(role) = role.filter(|role| role.fits(parameter.columns.len()) && says_more(role)) {
        function = function.role(name, role);
    }
    let range = if scalar == Element::Bool { Some(0.0..=1.0) } else { meaning.range };
    let range = range.filter(|range| (range.end() - range.start()).is_finite());
    let is_positive = *parameter.range.start() >= 1.0;
    let counted = if is_positive { parameter.range.clone() } else { USUAL_COUNT };
    if let Some(range) = range.or(is_whole.then_some(counted)) {
        if is_whole {
            let example = (range.start().floor() + 1.0).min(*range.end());
            function = function.kind(name, Kind::Whole).example(name, &[example]);
        }
        function = function.range(name, range);
    }
    match (meaning.default, meaning.example) {
        (Some(default), _) => {
            // The range must hold the default, and a guessed one leaves room to tune it.
            let room = if is_guessed { 2.0 } else { 1.0 };
            let range = function.parameter(name).map_or(0.0..=1.0, |own| own.range.clone());
            let beyond = default.iter().filter(|x| !range.contains(x) && x.abs() < f32::MAX / 4.0);
            let ends = beyond.flat_map(|&x| [x, room * x]);
            let (low, high) =
                ends.fold(range.clone().into_inner(), |(low, high), x| (low.min(x), high.max(x)));
            let is_direction = parameter.kind == Kind::Direction;
            let function = if is_direction { function } else { function.range(name, low..=high) };
            function.default_value(name, &default)
        }
        (None, Some(example)) => function.example(name, &example),
        (None, None) => function,
    }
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
        let meaning = self.meaning(parameter, ty);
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
                let name = self.library.modules[id.module].item(id).name.clone();
                results.push((name, self.read_root(Root::Global(id))?));
            }
        }
        self.results(name, results)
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

//! A function's parameters and results, as a program has them.
//!
//! A program has numbers, vectors and structs. A bool crosses as a float, and a matrix or an array as
//! its numbered parts.

use super::Flattener;
use super::flow::State;
use super::value::{Outside, Root, Value};
use crate::ir::module::{
    Action, Exit, Expr, Kind, Local, Member, Name, Passing, Routine, Scalar, Statement, Ty,
};
use crate::ir::{Id, Op, Type};
use crate::languages::read::effort::Walk;
use crate::languages::read::limits;
use crate::languages::read::meaning::{Meaning, Meanings};
use crate::languages::read::source::Result;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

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

/// Whether a function assigns to all of a parameter before it reads any of it or returns.
fn overwrites(routine: &Routine, parameter: usize) -> bool {
    fn needs(statement: &Statement, is_it: &impl Fn(&Expr) -> bool) -> bool {
        matches!(statement.action, Action::Leave(Exit::Return, _))
            || statement.expressions().into_iter().any(|own| own.has(is_it))
            || statement.blocks().into_iter().flatten().any(|inner| needs(inner, is_it))
    }

    let is_it = |own: &Expr| matches!(own.kind, Kind::Local(number) if number == parameter);
    let first = routine.body.iter().find(|statement| needs(statement, &is_it));
    matches!(first, Some(Statement { action: Action::Assign(target, None, value), .. }) if is_it(target) && !value.has(&is_it))
}

impl Flattener<'_> {
    /// The nodes of a value, one for each of its [`fields`].
    pub(super) fn pack(&mut self, value: &Value) -> Result<Vec<Id>> {
        let (value, ty) = (self.force(value.clone())?, value.ty());
        if let Ty::Number(scalar, _) = ty {
            return Ok(vec![
                if scalar == Scalar::Bool { self.convert(&value, Scalar::F32)? } else { value }
                    .id(),
            ]);
        }
        let parts = self.parts(&value)?;
        let ids = self.each(&parts, Self::pack)?.concat();
        Ok(if let Ty::Struct(_) = ty {
            vec![self.graph.construct(fields("", &ty)[0].1, &ids)]
        } else {
            ids
        })
    }

    /// A value from the next nodes, one for each of its [`fields`].
    pub(super) fn unpack(&mut self, ty: &Ty, ids: &mut dyn Iterator<Item = Id>) -> Result<Value> {
        if !matches!(ty, Ty::Number(..) | Ty::Struct(_)) {
            return self.part_by_part(ty, |this, _, part| this.unpack(part, ids));
        }
        let id = ids.next().ok_or_else(|| self.error("there are too few values here"))?;
        match *ty {
            Ty::Number(Scalar::Bool, 1) => {
                let half = self.graph.constant(Scalar::F32, 0.5);
                Ok(Value::bool(self.graph.op(Op::Greater, Scalar::Bool, &[id, half])))
            }
            Ty::Number(scalar, len) if scalar != Scalar::Bool => Ok(Value::Node(id, scalar, len)),
            _ => {
                let count = fields("", ty)[0].1.parts().len();
                let parts: Vec<Id> = (0..count).map(|index| self.graph.part(id, index)).collect();
                let mut parts = parts.into_iter();
                self.part_by_part(ty, |this, _, part| this.unpack(part, &mut parts))
            }
        }
    }

    /// The value of a parameter of the function that was asked for.
    fn parameter(
        &mut self,
        Local { name, ty, .. }: &Local,
        passing: Passing,
        (meaning, is_buffer): &(Meaning, bool),
    ) -> Result<Value> {
        match ty {
            Ty::Missing(error) => Err(error.clone()),
            _ if passing == Passing::Out => self.zero(ty, true),
            _ if can_cross(ty) && !is_buffer => self.input(name, ty, meaning),
            _ => Ok(Outside::new(ty.clone(), String::from(&**name), name, meaning.clone()).into()),
        }
    }

    /// Runs the function that was asked for, and gives the node of its results.
    pub(super) fn whole_function(&mut self, routine: &Routine, meanings: &Meanings) -> Result<Id> {
        // WGSL and Metal have no other way to write an `out` parameter.
        let as_used = |(number, &passing): (usize, &Passing)| match passing {
            Passing::Reference if overwrites(routine, number) => Passing::Out,
            _ => passing,
        };
        let passings: Vec<Passing> = routine.parameters.iter().enumerate().map(as_used).collect();
        let parameters = || routine.locals.iter().zip(&passings);
        let firsts = self
            .each(parameters().zip(&meanings.parameters), |this, ((local, passing), meaning)| {
                this.parameter(local, *passing, meaning)
            })?;
        let (returned, finals) = self.inline(routine, firsts.clone())?;
        self.at(&routine.place);

        let mut results: Vec<(Name, Value)> = Vec::new();
        if routine.result != Ty::Void {
            results.push(("value".into(), returned));
        }
        for ((local, &passing), (first, last)) in parameters().zip(firsts.iter().zip(finals)) {
            if passing == Passing::Out || passing != Passing::Value && !last.is(first) {
                results.push((local.name.clone(), last));
            }
        }
        for number in self.written.clone() {
            let global = &self.subject.module.globals[number];
            if global.is_result {
                let is_engines = meanings.globals[number].built_in.is_some();
                results.push((global.name.clone(), self.last_value(number, is_engines)?));
            }
        }
        self.results(&routine.name, results)
    }

    /// A global's last value. An engine's array of outputs ends at the last that is written.
    fn last_value(&mut self, global: usize, is_engines: bool) -> Result<Value> {
        let last = self.read_root(Root::Global(global))?;
        let (Ty::Array(element, _), true) = (last.ty(), is_engines) else { return Ok(last) };
        let first = self.global(global)?;
        let (before, mut after) = (self.lazy_parts(&first)?, self.lazy_parts(&last)?);
        let written = before.iter().zip(&after).rposition(|(before, after)| !before.is(after));
        after.truncate(written.unwrap_or(0) + 1);
        Ok(Value::group(Ty::Array(element, Some(after.len())), after))
    }

    /// One node for all that a function gives, which is 0 where the fragment is discarded.
    fn results(&mut self, function: &str, results: Vec<(Name, Value)>) -> Result<Id> {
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
                    });
                }
                let ty = Ty::structure(result_name(function), Name::default(), members);
                Value::group(ty, results.into_iter().map(|(_, value)| value).collect())
            }
        };
        if !can_cross(&value.ty()) {
            // A member's missing type is the better explanation.
            self.scalars(&value)?;
            return self.refuse(too_many);
        }
        let (zero, jumps) =
            (State::of(self.zero(&value.ty(), false)?), core::mem::take(&mut self.jumps));
        let discarded = |exit: Exit, _: &State| (exit == Exit::Discard).then(|| zero.clone());
        let value =
            self.land(&jumps, Some(State::of(value)), &discarded)?.unwrap_or_default().returned;
        let id = self.pack(&value)?[0];
        self.spend(0).map(|()| id)
    }
}

//! Whole functions.

use super::template::type_word;
use super::term::Term;
use super::{Resolved, Resolver};
use crate::ir::Language;
use crate::ir::effort::{Effort, Walk};
use crate::ir::module::{Action, Exit, Name, Passing, Routine, Ty};
use crate::languages::read::engines;
use crate::languages::read::library::{ItemId, Library};
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{self, Declared, Definition, Expr, Storage, TypeName};
use crate::languages::read::unit::Unit;
use core::mem::take;
use std::format;
use std::vec::Vec;

/// The names that Unity's templates give to entry points.
const CUSTOMARY_ENTRY_POINTS: [&str; 4] = ["vert", "frag", "vertex", "fragment"];

/// What a function takes and returns.
#[derive(Clone, Debug)]
pub struct Prototype {
    pub parameters: Vec<(Ty, Passing)>,
    pub result: Ty,
    /// What each type parameter stands for, if it is a template.
    pub generics: Vec<(Name, Ty)>,
}

/// The function that an item is.
pub fn routine_of(unit: &Unit, id: ItemId) -> Result<&syntax::Routine> {
    let item = unit.item(id);
    match &item.definition {
        Definition::Function(routine) => routine.as_ref().map_err(Clone::clone),
        Definition::Broken(error) => Err(error.clone()),
        _ => Err(item.place.error(format!("`{}` is not a function", item.name))),
    }
}

/// The module of a function.
pub fn function(library: &mut Library, effort: &mut Effort, id: ItemId) -> Result<Resolved> {
    let unit = library.modules[id.module].clone();
    let (item, routine) = (unit.item(id), routine_of(&unit, id)?);
    let mut resolver = Resolver::new(library, effort, id);
    resolver.start_at(id);
    if !routine.generics.is_empty() {
        return resolver
            .refuse(format!("`{}` is a template, and is read only where it is called", item.name));
    }
    resolver.within(id, |this| {
        let prototype = this.prototype(id, Vec::new())?;
        this.meanings.parameters = this.each(
            routine.parameters.iter().zip(&prototype.parameters),
            |this, (own, (ty, _))| {
                let is_buffer = own.storage == Storage::Shared
                    || own
                        .hints
                        .iter()
                        .any(|hint| ["buffer", "threadgroup"].contains(&&*hint.name));
                Ok((this.meaning_of_parameter(own, ty), is_buffer))
            },
        )?;
        this.routine(unit.flat_name(item).into(), routine, prototype)
    })?;
    let root = resolver.module.root();
    let mut parameters = root.locals.iter().zip(&resolver.meanings.parameters);
    if parameters
        .any(|(local, &(_, is_buffer))| is_buffer && local.is_written && !local.ty.is_handle())
    {
        resolver.note_store();
    }
    let stage = unit.parsed.entry_points.get(&item.name);
    let is_fragment = routine.is_fragment || stage.is_some_and(|own| &*own.0 == "fragment");
    Ok(Resolved {
        module: resolver.module,
        meanings: resolver.meanings,
        is_fragment,
        is_engine: false,
    })
}

/// The module of a function that returns `expression` as the value of an engine's variable.
pub fn engine_value(
    library: &mut Library,
    effort: &mut Effort,
    id: ItemId,
    variable: &Declared,
    expression: &Expr,
) -> Result<Resolved> {
    let mut resolver = Resolver::new(library, effort, id);
    let result = resolver.declared_type(variable);
    resolver.frame.result = Some(result.clone());
    let value = resolver.expression_as(expression, &result)?;
    resolver.emit(Action::Leave(Exit::Return, Some(value.expr)))?;
    resolver.finish(
        variable.name.clone(),
        Name::default(),
        Prototype { parameters: Vec::new(), result, generics: Vec::new() },
    );
    Ok(Resolved {
        module: resolver.module,
        meanings: resolver.meanings,
        is_fragment: true,
        is_engine: true,
    })
}

impl Resolver<'_> {
    /// Takes a function for the one that was asked for.
    pub(super) fn start_at(&mut self, id: ItemId) {
        let unit = self.library.modules[id.module].clone();
        let name = &*unit.item(id).name;
        self.is_entry_point =
            unit.is_entry_point(unit.item(id)) || CUSTOMARY_ENTRY_POINTS.contains(&name);
        self.stage = engines::stages(unit.language).iter().copied().find(|&stage| stage == name);
    }

    pub(super) fn prototype(&mut self, id: ItemId, generics: Vec<(Name, Ty)>) -> Result<Prototype> {
        let unit = self.library.modules[id.module].clone();
        let routine = routine_of(&unit, id)?;
        let passing = |parameter: &Declared| match (&parameter.ty, parameter.storage) {
            (Some(TypeName::Pointer(_)), _) => Passing::Reference,
            (Some(TypeName::Array(_, Some(_))), Storage::Shared) => Passing::Reference,
            (_, Storage::InOut) if unit.language == Language::Metal => Passing::Reference,
            (_, Storage::InOut) => Passing::InOut,
            (_, Storage::Out) => Passing::Out,
            _ => Passing::Value,
        };
        self.in_scope_of(id, |this| {
            this.frame.generics = generics.clone();
            let parameters = this.each(&routine.parameters, |this, own| {
                Ok((this.declared_type(own), passing(own)))
            })?;
            this.at(&unit.item(id).place);
            let result = routine.result.as_ref().map_or(Ty::Void, |ty| this.type_or_missing(ty));
            Ok(Prototype { parameters, result, generics })
        })
    }

    /// The number of a function in the module, which it is added to when it is first called.
    pub(super) fn callee(&mut self, id: ItemId, prototype: &Prototype) -> Result<usize> {
        let instance = self.instances.iter().position(|own| *own == prototype.generics);
        let instance = instance.unwrap_or_else(|| {
            self.instances.push(prototype.generics.clone());
            self.instances.len() - 1
        });
        if let Some(known) = self.functions.get(&(id, instance)) {
            return known.clone();
        }
        let unit = self.library.modules[id.module].clone();
        let mut name = self.library.program_name(id);
        for (_, ty) in &prototype.generics {
            name = format!("{name}_{}", type_word(ty));
        }
        let name = name.into();
        let number =
            self.within(id, |this| this.routine(name, routine_of(&unit, id)?, prototype.clone()));
        if !self.in_progress.contains(&id) {
            self.functions.insert((id, instance), number.clone());
        }
        number
    }

    fn routine(
        &mut self,
        name: Name,
        routine: &syntax::Routine,
        prototype: Prototype,
    ) -> Result<usize> {
        let (body, place) = (routine.body.as_ref().map_err(Clone::clone)?, self.place.clone());
        if let Ty::Missing(error) = &prototype.result {
            return Err(error.clone());
        }
        self.frame.result = Some(prototype.result.clone());
        self.frame.generics = prototype.generics.clone();
        self.frame.narrow = self.narrow_of(routine.result.as_ref());
        for (parameter, (ty, passing)) in routine.parameters.iter().zip(&prototype.parameters) {
            let (number, local) = self.local(&parameter.name, ty);
            self.frame.locals[number].domain =
                parameter.domain.as_ref().map(|own| format!("{own}").into());
            self.frame.shared.extend((*passing != Passing::Value).then_some(number));
            self.frame.has_effects |= *passing == Passing::Out;
            let is_pointer = matches!(parameter.ty, Some(TypeName::Pointer(_)));
            self.bind(parameter, Term { is_pointer, ..local });
        }
        self.statements(body)?;
        self.place = place;
        Ok(self.finish(name, routine.doc.clone(), prototype))
    }

    /// Adds the function of the current frame to the module, and gives its number.
    fn finish(&mut self, name: Name, doc: Name, prototype: Prototype) -> usize {
        self.effects.push(self.frame.has_effects);
        self.module.functions.push(Routine {
            implements: None,
            is_stand_in: self.frame.unit.is_engine,
            typing: None,
            name,
            doc,
            place: self.place.clone(),
            locals: take(&mut self.frame.locals),
            parameters: prototype.parameters.into_iter().map(|(_, passing)| passing).collect(),
            result: prototype.result,
            body: take(&mut self.frame.statements),
        });
        self.module.functions.len() - 1
    }
}

//! Overload resolution: which of the functions of a name a call means.

use super::Resolver;
use super::convert::INTEGER_TO_FLOAT;
use super::routine::{Prototype, routine_of};
use super::template::instance;
use super::term::Term;
use crate::catalog::Error;
use crate::ir::effort::Walk;
use crate::ir::module::{Passing, Ty};
use crate::languages::read::library::ItemId;
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{Definition, Item, Routine, THIS, TypeName, unqualified};
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

/// What a call gives its function. Each term is [marked](Resolver::marked).
pub struct Call {
    /// The struct that a method would be called on.
    pub this: Option<(Term, usize)>,
    /// The type in angle brackets.
    pub given: Option<Ty>,
    pub marked: Vec<(Term, usize)>,
}

impl Call {
    /// The arguments for a function, of which a method's first is its struct.
    pub fn arguments(&self, routine: &Routine) -> impl Iterator<Item = &(Term, usize)> + use<'_> {
        let is_method = routine.parameters.first().is_some_and(|own| &*own.name == THIS);
        self.this.iter().filter(move |_| is_method).chain(&self.marked)
    }
}

impl Resolver<'_> {
    /// The functions that a call of this name may mean: the file's, or else the engine's.
    pub(super) fn functions_named(&mut self, name: &str, is_built_in: bool) -> Result<Vec<ItemId>> {
        let mut functions = self.find(name)?;
        if functions.is_empty() && !is_built_in {
            functions = self.by_arguments(name);
        }
        if functions.is_empty() && !is_built_in {
            functions = self.library.built_in_functions(self.frame.item.module, name);
        }
        self.spend(functions.len())?;
        functions.retain(|&id| {
            let definition = &self.library.modules[id.module].item(id).definition;
            matches!(definition, Definition::Function(_) | Definition::Broken(_))
        });
        Ok(functions)
    }

    /// The functions of this name that C++ may find in the namespaces of a call's arguments: those that
    /// take a type of their own namespace.
    fn by_arguments(&self, name: &str) -> Vec<ItemId> {
        let unit = &self.frame.unit;
        let takes_own_type = |item: &Item| {
            let Some(routine) = item.routine() else { return false };
            let namespace = &item.name[..item.name.len() - name.len()];
            routine.parameters.iter().any(|parameter| match &parameter.ty {
                Some(TypeName::Named(ty, _)) => {
                    !unit.named(&format!("{namespace}{}", unqualified(ty))).is_empty()
                }
                _ => false,
            })
        };
        if !unit.has_namesake(name) {
            return Vec::new();
        }
        let found = unit
            .functions()
            .filter(|(_, item)| unqualified(&item.name) == name && takes_own_type(item));
        found.map(|(index, _)| ItemId { index, ..self.frame.item }).collect()
    }

    /// The function whose parameters are nearest to the arguments. With `must_match`, they may differ
    /// only as an integer does from a float.
    pub(super) fn overload(
        &mut self,
        functions: &[ItemId],
        call: &Call,
        must_match: bool,
    ) -> Result<Option<(ItemId, Prototype)>> {
        let (mut fitting, mut broken) = (Vec::new(), None);
        for &id in functions {
            let unit = self.library.modules[id.module].clone();
            let routine = match routine_of(&unit, id) {
                Ok(routine) => routine,
                Err(error) => {
                    broken = Some(error);
                    continue;
                }
            };
            let arguments: Vec<&Term> = call.arguments(routine).map(|own| &own.0).collect();
            let left_over = routine.parameters.get(arguments.len()..);
            if !left_over.is_some_and(|rest| rest.iter().all(|parameter| parameter.value.is_some()))
            {
                continue;
            }
            let Some(generics) = instance(routine, call.given.as_ref(), &arguments) else {
                continue;
            };
            let prototype = self.prototype(id, generics)?;
            // A literal suits any precision, and its own only breaks a tie.
            let distance = |(argument, (to, _)): (&&Term, &(Ty, Passing))| {
                let adapts = argument.is_abstract
                    && [&argument.ty, to]
                        .iter()
                        .all(|ty| ty.scalar().is_some_and(|own| own.is_float()));
                let from = if adapts { argument.ty.of(to.scalar()?) } else { argument.ty.clone() };
                Some((self.distance(&from, to)?, usize::from(from != argument.ty)))
            };
            let distances: Option<Vec<(usize, usize)>> =
                arguments.iter().zip(&prototype.parameters).map(distance).collect();
            let is_near =
                |all: &Vec<(usize, usize)>| all.iter().all(|own| own.0 <= INTEGER_TO_FLOAT);
            let Some(distances) = distances.filter(|all| !must_match || is_near(all)) else {
                continue;
            };
            // Several types of a language may be one here, so a function may tie with the one that it calls.
            let is_running = self.in_progress.contains(&id);
            if !(is_running && must_match) {
                let (distance, adapted) =
                    distances.iter().fold((0, 0), |sum, own| (sum.0 + own.0, sum.1 + own.1));
                let rank = (distance, is_running, !prototype.generics.is_empty(), adapted);
                fitting.push(((rank, self.lookup_order(id)), id, prototype));
            }
        }
        fitting.sort_by_key(|(rank, ..)| *rank);
        if let [((first @ (_, _, true, _), _), ..), ((second, _), ..), ..] = &fitting[..]
            && first == second
        {
            return self
                .refuse("two templates suit this call, and the choice between them is not read");
        }
        match (fitting.into_iter().next(), broken) {
            (Some((((0, ..), _), id, prototype)), _) | (Some((_, id, prototype)), None) => {
                Ok(Some((id, prototype)))
            }
            (_, Some(error)) => Err(error),
            (None, None) => Ok(None),
        }
    }

    pub(super) fn no_overload(&self, name: &str, call: &Call) -> Error {
        let types: Vec<String> = call.marked.iter().map(|own| own.0.ty.to_string()).collect();
        let types = if types.is_empty() { "no arguments".into() } else { types.join(", ") };
        self.error(format!("no function `{name}` takes {types}"))
    }
}

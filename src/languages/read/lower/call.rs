//! Calls: choosing the function, and then calling its program or inlining it.

use super::builtin::Builtin;
use super::composed::{Composed, sign_copy};
use super::convert::INTEGER_TO_FLOAT;
use super::texture::is_texture_function;
use super::value::{Location, Lowered};
use super::{Lowering, Purpose};
use crate::ir::Id;
use crate::ir::Language;
use crate::languages::read::library::{Helper, ItemId};
use crate::languages::read::limits;
use crate::languages::read::module::Module;
use crate::languages::read::source::{Result, fault};
use crate::languages::read::syntax::{
    Declared, Definition, Exit, Expr, Item, LIBRARY, Routine, Storage, TypeName, unqualified,
};
use crate::languages::read::ty::Ty;
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

/// The types that a function takes and returns.
#[derive(Clone, Debug)]
pub struct Prototype {
    pub parameters: Vec<Ty>,
    pub result: Ty,
}

/// The function that an item is.
pub fn routine(module: &Module, id: ItemId) -> Result<&Routine> {
    let item = module.item(id);
    match &item.definition {
        Definition::Function(routine) => routine.as_ref().map_err(Clone::clone),
        Definition::Broken(error) => Err(error.clone()),
        _ => Err(fault(&item.place, format!("`{}` is not a function", item.name))),
    }
}

/// Whether a parameter is copied back to its argument.
pub fn is_written_back(parameter: &Declared) -> bool {
    matches!(parameter.storage, Storage::Out | Storage::InOut)
}

impl Lowering<'_> {
    pub(super) fn call(&mut self, callee: &TypeName, arguments: &[Expr]) -> Result<Lowered> {
        let place = self.place.clone();
        let of_library = match callee {
            TypeName::Named(name, _) => name.strip_prefix(LIBRARY),
            _ => None,
        };
        let plain = of_library.map(|name| TypeName::Named(name.into(), None));
        let callee = plain.as_ref().unwrap_or(callee);
        let name = match callee {
            TypeName::Named(name, _) => &**name,
            _ => "array",
        };
        let builtin = Builtin::named(name, self.language());
        let mut functions = if of_library.is_some() { Vec::new() } else { self.find(name)? };
        if functions.is_empty() && builtin.is_none() {
            functions = self.by_arguments(name);
        }
        self.spend(functions.len())?;
        functions.retain(|&id| {
            matches!(
                self.library.modules[id.module].item(id).definition,
                Definition::Function(_) | Definition::Broken(_)
            )
        });
        if let (Some(Builtin::Bits), [bits], []) = (builtin, arguments, functions.as_slice())
            && let Some(operands) = sign_copy(bits)
        {
            let operands = self.each(operands, Self::evaluate)?;
            return self.composed(Composed::CopySign, &operands);
        }
        let takes_texture = is_texture_function(name);
        let is_constructor =
            functions.is_empty() && builtin.is_none() && !takes_texture && self.is_type(name)?;
        if functions.is_empty() && builtin.is_none() && !is_constructor {
            if takes_texture && let [texture, rest @ ..] = arguments {
                return self.texture_call(name, texture, rest);
            }
            return Err(self.library.undefined(
                self.frame.item.module,
                "the function ",
                name,
                &place,
            ));
        }
        let (locations, values): (Vec<Option<Location>>, Vec<Lowered>) =
            self.each(arguments, Self::argument)?.into_iter().unzip();
        self.at(&place);
        if is_constructor {
            let values = self.each(values, Self::force)?;
            return self.constructor(callee, values);
        }
        // In C a user's function only adds to the built-in's overloads.
        let has_rival = (builtin.is_some() || takes_texture) && self.language() != Language::Wgsl;
        match (self.overload(&functions, &values, has_rival)?, builtin) {
            (Some((id, signature)), _) => self.call_function(id, &signature, locations, values),
            (None, Some(builtin)) => {
                let values = self.each(values, Self::force)?;
                self.builtin(name, builtin, arguments, &values)
            }
            (None, None) if takes_texture && !values.is_empty() => {
                self.sample(name, &values[0], &values[1..])
            }
            (None, None) => {
                let types: Vec<String> =
                    values.iter().map(|value| value.ty().to_string()).collect();
                let types = if types.is_empty() { "no arguments".into() } else { types.join(", ") };
                self.refuse(format!("no function `{name}` takes {types}"))
            }
        }
    }

    /// The functions of this name that C++ may find in the namespaces of a call's arguments: those that
    /// take a type of their own namespace.
    fn by_arguments(&self, name: &str) -> Vec<ItemId> {
        let module = &self.frame.module;
        let takes_own_type = |item: &Item| {
            let Definition::Function(Ok(routine)) = &item.definition else { return false };
            let namespace = &item.name[..item.name.len() - name.len()];
            routine.parameters.iter().any(|parameter| match &parameter.ty {
                Some(TypeName::Named(ty, _)) => {
                    !module.named(&format!("{namespace}{}", unqualified(ty))).is_empty()
                }
                _ => false,
            })
        };
        if !module.has_namesake(name) {
            return Vec::new();
        }
        let found = module
            .functions()
            .filter(|(_, item)| unqualified(&item.name) == name && takes_own_type(item));
        found.map(|(index, _)| ItemId { index, ..self.frame.item }).collect()
    }

    /// An argument's value, and its location if it has one. Each is worked out once, as `a[i++]` needs.
    fn argument(&mut self, argument: &Expr) -> Result<(Option<Location>, Lowered)> {
        let root = argument.root().map(|name| self.find_root(name)).transpose()?.flatten();
        let variable = root.map(|root| self.read_root(root)).transpose()?;
        // In HLSL, `texture[at]` is a sample.
        if variable.is_none_or(|variable| matches!(variable.ty(), Ty::Texture(_))) {
            return Ok((None, self.evaluate(argument)?));
        }
        let location = self.locate(argument)?;
        let value = self.read_lazily(&location)?;
        Ok((Some(location), value))
    }

    /// The function whose parameters are nearest to the arguments. With `must_match`, they may differ
    /// only as an integer does from a float.
    fn overload(
        &mut self,
        functions: &[ItemId],
        values: &[Lowered],
        must_match: bool,
    ) -> Result<Option<(ItemId, Prototype)>> {
        let types: Vec<Ty> = values.iter().map(Lowered::ty).collect();
        let mut fitting = Vec::new();
        let mut broken = None;
        for &id in functions {
            let module = self.library.modules[id.module].clone();
            let routine = match routine(&module, id) {
                Ok(routine) => routine,
                Err(error) => {
                    broken = Some(error);
                    continue;
                }
            };
            let left_over = routine.parameters.get(values.len()..);
            if !left_over.is_some_and(|rest| rest.iter().all(|parameter| parameter.value.is_some()))
            {
                continue;
            }
            let signature = self.signature(id)?;
            let distances =
                types.iter().zip(&signature.parameters).map(|(from, to)| self.distance(from, to));
            let distances: Option<Vec<usize>> = distances.collect();
            let Some(distances) = distances
                .filter(|all| !must_match || all.iter().all(|&own| own <= INTEGER_TO_FLOAT))
            else {
                continue;
            };
            // `half` is read as `float`, so a function may tie with the one that it calls.
            let is_running = self.effort.under_way.contains(&id);
            if !(is_running && must_match) {
                let rank = (distances.iter().sum::<usize>(), is_running, self.remoteness(id));
                fitting.push((rank, id, signature));
            }
        }
        match (fitting.into_iter().min_by_key(|(rank, ..)| *rank), broken) {
            (Some(((0, ..), id, signature)), _) | (Some((_, id, signature)), None) => {
                Ok(Some((id, signature)))
            }
            (_, Some(error)) => Err(error),
            (None, None) => Ok(None),
        }
    }

    pub(super) fn signature(&mut self, id: ItemId) -> Result<Prototype> {
        let module = self.library.modules[id.module].clone();
        let routine = routine(&module, id)?;
        self.seen_from(id, |this| {
            let parameters = this
                .each(&routine.parameters, |this, parameter| Ok(this.declared_type(parameter)))?;
            this.at(&module.item(id).place);
            let result = routine.result.as_ref().map_or(Ty::Void, |ty| this.type_or_missing(ty));
            Ok(Prototype { parameters, result })
        })
    }

    fn call_function(
        &mut self,
        id: ItemId,
        signature: &Prototype,
        mut locations: Vec<Option<Location>>,
        values: Vec<Lowered>,
    ) -> Result<Lowered> {
        let module = self.library.modules[id.module].clone();
        let routine = routine(&module, id)?;
        let mut targets: Vec<(usize, Location)> = Vec::new();
        let mut given = values.into_iter();
        let values = self.each(
            routine.parameters.iter().zip(&signature.parameters).enumerate(),
            |this, (index, (parameter, ty))| {
                let Some(value) = given.next() else {
                    return this.seen_from(id, |this| this.first_value(parameter));
                };
                if is_written_back(parameter) {
                    let Some(location) = locations[index].take() else {
                        let name = &parameter.name;
                        return this.refuse(format!(
                            "`{name}` is written, so its argument must be a variable"
                        ));
                    };
                    targets.push((index, location));
                }
                if parameter.storage == Storage::Out && value.ty() != *ty {
                    this.zero(ty)
                } else {
                    this.convert(value, ty)
                }
            },
        )?;
        if let Some(helper) = self.helper(id, routine, signature)? {
            self.call_depth = self.call_depth.max(helper.depth + 1);
            self.check_call_depth(self.call_depth)?;
            let ids: Vec<Id> = self.each(&values, Self::pack)?.concat();
            let result = self.graph.call(&helper.program, &ids);
            return self.unpack(&signature.result, &mut [result].into_iter());
        }
        let (result, finals) =
            self.within(id, |this| this.inline(routine, &signature.result, values.clone()))?;
        for (index, location) in targets {
            // Metal has references and copies nothing back, so it may pass what cannot be written.
            if self.language() != Language::Metal || !finals[index].is(&values[index]) {
                self.write(&location, finals[index].clone(), "")?;
            }
        }
        Ok(result)
    }

    /// Runs a function's body, and gives what it returns and what its parameters end up as.
    pub(super) fn inline(
        &mut self,
        routine: &Routine,
        result: &Ty,
        values: Vec<Lowered>,
    ) -> Result<(Lowered, Vec<Lowered>)> {
        let body = routine.body.as_ref().map_err(Clone::clone)?;
        if let Ty::Missing(error) = result {
            return Err(error.clone());
        }
        self.frame.result = result.clone();
        let base = self.names.len();
        for (parameter, value) in routine.parameters.iter().zip(values) {
            let is_computed = matches!(value, Lowered::Float(id, _) if self.graph.is_anonymous(id));
            let value = if is_computed { self.name(value, &parameter.name, "")? } else { value };
            self.bind(&parameter.name, value);
        }
        self.region(Exit::Return, |this| {
            this.run(body)?;
            // A function that runs off its end returns 0.
            let zero = if this.is_live { this.zero(result)? } else { Lowered::Void };
            this.jump(Exit::Return, zero)
        })?;
        let returned = match core::mem::take(&mut self.state.returned) {
            // Every path has discarded the fragment.
            Lowered::Void => self.zero(result)?,
            returned => returned,
        };
        Ok((returned, self.state.locals[base..].to_vec()))
    }

    /// A function's own program, if it has only floats to take and give and touches nothing else.
    fn helper(
        &mut self,
        id: ItemId,
        routine: &Routine,
        signature: &Prototype,
    ) -> Result<Option<Helper>> {
        if let Some(known) = self.library.helpers.get(&id) {
            return Ok(known.clone());
        }
        let mut types = signature.parameters.iter().chain([&signature.result]);
        let is_plain = types.all(|ty| ty.size() <= limits::PARAMETERS && ty.is_plain());
        if !is_plain || routine.parameters.iter().any(is_written_back) {
            return Ok(None);
        }
        let mut own = Lowering::new(self.library, self.effort, id, Purpose::Helper);
        let helper = own.within(id, |own| own.helper_program(id, routine, signature)).ok();
        // If it failed only because its callers had used up the steps, that must not be remembered.
        self.spend(0)?;
        self.library.helpers.insert(id, helper.clone());
        Ok(helper)
    }

    fn helper_program(
        &mut self,
        id: ItemId,
        routine: &Routine,
        signature: &Prototype,
    ) -> Result<Helper> {
        let parameters = routine.parameters.iter().zip(&signature.parameters);
        let values =
            self.each(parameters, |this, (parameter, ty)| this.parameter(parameter, ty))?;
        let (result, _) = self.inline(routine, &signature.result, values)?;
        let result = self.pack(&result)?[0];
        let program = self.graph.finish(&self.library.program_name(id), &routine.doc, result);
        Ok(Helper { program, depth: self.call_depth })
    }
}

//! Calls: choosing the function, and giving it its arguments.

use super::Resolver;
use super::builtin::Intrinsic;
use super::convert::INTEGER_TO_FLOAT;
use super::routine::{Prototype, written};
use super::term::Term;
use super::texture::is_texture_function;
use crate::ir::Language;
use crate::ir::effort::Walk;
use crate::ir::module::{Action, Kind, Passing, Ty};
use crate::languages::read::library::ItemId;
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{Definition, Expr, Item, LIBRARY, TypeName, unqualified};
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

impl Resolver<'_> {
    pub(super) fn call(&mut self, callee: &TypeName, arguments: &[Expr]) -> Result<Term> {
        let of_library = match callee {
            TypeName::Named(name, _) => name.strip_prefix(LIBRARY),
            _ => None,
        };
        let plain = of_library.map(|name| TypeName::Named(name.into(), None));
        let callee = plain.as_ref().unwrap_or(callee);
        let (name, template) = match callee {
            TypeName::Named(name, template) => (&**name, template.as_deref()),
            _ => ("array", None),
        };
        let intrinsic = Intrinsic::named(name, self.language());
        let functions = if of_library.is_some() {
            Vec::new()
        } else {
            self.functions_named(name, intrinsic.is_some())?
        };
        let takes_texture = is_texture_function(name) && !arguments.is_empty();
        if functions.is_empty() && intrinsic.is_none() {
            if takes_texture {
                return self.texture_call(name, arguments);
            }
            if !self.is_type(name)? {
                return Err(self.library.undefined(
                    self.frame.item.module,
                    "the function ",
                    name,
                    &self.place,
                ));
            }
            let values = self.operands(arguments)?;
            return self.constructor(callee, values);
        }
        let before = self.frame.statements.len();
        let marked = self.marked(arguments)?;
        let types: Vec<Ty> = marked.iter().map(|(term, _)| term.ty.clone()).collect();
        // In C a user's function only adds to the built-in's overloads.
        let has_rival = (intrinsic.is_some() || takes_texture) && self.language() != Language::Wgsl;
        let mut chosen = self.overload(&functions, &marked, has_rival)?;
        // A file may add its own overloads to those of an include that is missing.
        if chosen.is_none() && !has_rival {
            let engines = self.library.built_in_functions(self.frame.item.module, name);
            chosen = self.overload(&engines, &marked, false)?;
        }
        match (chosen, intrinsic) {
            (Some((id, prototype)), _) => self.call_function(id, &prototype, marked),
            (None, Some(intrinsic)) => {
                let values = self.in_order(marked, |at| at > 0 && intrinsic.writes_arguments());
                self.intrinsic(name, intrinsic, template, values)
            }
            (None, None) if takes_texture => {
                self.frame.statements.truncate(before);
                self.texture_call(name, arguments)
            }
            (None, None) => {
                let types: Vec<String> = types.iter().map(Ty::to_string).collect();
                let types = if types.is_empty() { "no arguments".into() } else { types.join(", ") };
                self.refuse(format!("no function `{name}` takes {types}"))
            }
        }
    }

    /// The functions that a call of this name may mean: the file's, or else the engine's.
    fn functions_named(&mut self, name: &str, is_built_in: bool) -> Result<Vec<ItemId>> {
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
            let Definition::Function(Ok(routine)) = &item.definition else { return false };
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
    fn overload(
        &mut self,
        functions: &[ItemId],
        arguments: &[(Term, usize)],
        must_match: bool,
    ) -> Result<Option<(ItemId, Prototype)>> {
        let (mut fitting, mut broken) = (Vec::new(), None);
        for &id in functions {
            let unit = self.library.modules[id.module].clone();
            let routine = match written(&unit, id) {
                Ok(routine) => routine,
                Err(error) => {
                    broken = Some(error);
                    continue;
                }
            };
            let left_over = routine.parameters.get(arguments.len()..);
            if !left_over.is_some_and(|rest| rest.iter().all(|parameter| parameter.value.is_some()))
            {
                continue;
            }
            let prototype = self.prototype(id)?;
            // A literal suits any precision, and its own only breaks a tie.
            let distance = |((argument, _), (to, _)): (&(Term, usize), &(Ty, Passing))| {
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
            let is_running = self.under_way.contains(&id);
            if !(is_running && must_match) {
                let (distance, adapted) =
                    distances.iter().fold((0, 0), |sum, own| (sum.0 + own.0, sum.1 + own.1));
                fitting.push(((distance, is_running, adapted, self.remoteness(id)), id, prototype));
            }
        }
        match (fitting.into_iter().min_by_key(|(rank, ..)| *rank), broken) {
            (Some(((0, ..), id, prototype)), _) | (Some((_, id, prototype)), None) => {
                Ok(Some((id, prototype)))
            }
            (_, Some(error)) => Err(error),
            (None, None) => Ok(None),
        }
    }

    fn call_function(
        &mut self,
        id: ItemId,
        prototype: &Prototype,
        marked: Vec<(Term, usize)>,
    ) -> Result<Term> {
        let unit = self.library.modules[id.module].clone();
        let declared = &written(&unit, id)?.parameters;
        let number = self.callee(id, prototype)?;
        let mut given =
            self.in_order(marked, |at| prototype.parameters[at].1 != Passing::Value).into_iter();
        // The variables whose types are not their parameters', and the temporaries that stand for them.
        let mut copies: Vec<(Term, Term)> = Vec::new();
        let arguments = self.each(
            declared.iter().zip(&prototype.parameters).enumerate(),
            |this, (at, (parameter, (ty, passing)))| {
                let argument = match (given.next(), &parameter.value) {
                    (Some(argument), _) => argument,
                    (None, value) => this.seen_from(id, |this| {
                        this.expression_as(value.as_ref().expect("it has a default"), ty)
                    })?,
                };
                let is_written =
                    *passing == Passing::Out || this.module.functions[number].locals[at].is_written;
                let is_variable = argument.variable().is_some();
                match passing {
                    Passing::Value if argument.is_pointer && !matches!(ty, Ty::Array(_, None)) => {
                        this.refuse(format!(
                            "`{}` is given a pointer, and is not declared as one",
                            parameter.name
                        ))
                    }
                    Passing::Value => this.convert(argument, ty),
                    _ if is_written
                        && !is_variable
                        && !matches!(argument.kind, Kind::Construct(_)) =>
                    {
                        this.refuse(format!(
                            "`{}` is written, so its argument must be a variable",
                            parameter.name
                        ))
                    }
                    _ if is_variable && (argument.ty == *ty || !ty.is_data()) => {
                        // What is only read through a reference may be a uniform.
                        if is_written || matches!(argument.variable(), Some(Kind::Local(_))) {
                            this.note_written(&argument)?;
                        }
                        Ok(argument)
                    }
                    _ => {
                        let argument = this.pinned(argument, Self::varies)?;
                        let first = if *passing == Passing::Out {
                            None
                        } else {
                            Some(this.convert(argument.clone(), ty)?.expr)
                        };
                        let (local, copy) = this.local(&parameter.name, ty);
                        this.emit(Action::Declare(local, first))?;
                        this.note_written(&copy)?;
                        copies.extend(is_written.then(|| (argument, copy.clone())));
                        Ok(copy)
                    }
                }
            },
        )?;
        self.frame.has_effects |= self.effects[number];
        let mut call = self
            .made_of(prototype.result.clone(), arguments, |all| Kind::Call(number, all))
            .concrete();
        if !copies.is_empty() {
            call = match call.ty {
                Ty::Void => self.emit(Action::Evaluate(call.expr)).map(|()| self.void())?,
                _ => self.saved("result", call)?,
            };
        }
        for (variable, copy) in copies {
            self.assign(None, Term { is_pointer: false, ..variable }, copy)?;
        }
        Ok(call)
    }
}

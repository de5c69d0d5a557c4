//! Calls: choosing the function, and giving it its arguments.

use super::Resolver;
use super::builtin::Intrinsic;
use super::convert::INTEGER_TO_FLOAT;
use super::effect::Outward;
use super::routine::{Prototype, written};
use super::template::instance;
use super::term::Term;
use super::texture::is_texture_function;
use crate::catalog::Error;
use crate::ir::Language;
use crate::ir::effort::Walk;
use crate::ir::module::{Action, Kind, Passing, Scalar, Ty};
use crate::languages::read::library::ItemId;
use crate::languages::read::limits;
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{
    Binary, Declared, Definition, Expr, ExprForm, Item, LIBRARY, Routine, THIS, TypeName,
    unqualified,
};
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

/// What a call gives its function. Each term is [marked](Resolver::marked).
struct Call {
    /// The struct that a method would be called on.
    this: Option<(Term, usize)>,
    /// The type in angle brackets.
    given: Option<Ty>,
    marked: Vec<(Term, usize)>,
}

impl Call {
    /// The arguments for a function, of which a method's first is its struct.
    fn arguments(&self, routine: &Routine) -> impl Iterator<Item = &(Term, usize)> + use<'_> {
        let is_method = routine.parameters.first().is_some_and(|own| &*own.name == THIS);
        self.this.iter().filter(move |_| is_method).chain(&self.marked)
    }
}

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
        if functions.is_empty()
            && let Some(choice) = self.subroutine_call(name, arguments)
        {
            return self.expression(&choice);
        }
        let takes_texture = is_texture_function(name) && !arguments.is_empty();
        let outward = Outward::named(name);
        if functions.is_empty() && intrinsic.is_none() && outward.is_none() {
            if takes_texture {
                return self.texture_call(name, arguments);
            }
            if let Some(id) = self.queried(name).filter(|_| arguments.is_empty()) {
                return self.global(id);
            }
            if !self.is_type(name)? {
                return Err(self.library.undefined(
                    self.frame.item.module,
                    "the function ",
                    name,
                    &self.place,
                ));
            }
            if arguments.iter().any(|own| matches!(own.form, ExprForm::List(_))) {
                let ty = self.ty(callee)?;
                return match arguments {
                    [only] => self.expression_as(only, &ty),
                    _ => self.list(arguments, &ty),
                };
            }
            let values = self.operands(arguments)?;
            let (made, narrow) = (self.constructor(callee, values)?, self.narrow_of(Some(callee)));
            return self.cut(made, narrow);
        }
        let before = self.frame.statements.len();
        let marked = self.marked(arguments)?;
        // In C a user's function only adds to the built-in's overloads.
        let has_rival = (intrinsic.is_some() || outward.is_some() || takes_texture)
            && self.language() != Language::Wgsl;
        let given = template.filter(|_| !functions.is_empty()).map(|ty| self.ty(ty)).transpose()?;
        let this = self
            .frame
            .bindings
            .get(THIS)
            .and_then(|all| all.last())
            .map(|own| (own.clone(), before));
        let call = Call { this, given, marked };
        let mut chosen = self.overload(&functions, &call, has_rival)?;
        // A file may add its own overloads to those of an include that is missing.
        if chosen.is_none() && !has_rival {
            let engines = self.library.built_in_functions(self.frame.item.module, name);
            chosen = self.overload(&engines, &call, false)?;
        }
        match (chosen, intrinsic, outward) {
            (Some((id, prototype)), ..) => self.call_function(id, &prototype, call),
            (None, Some(intrinsic), _) => {
                let values =
                    self.in_order(call.marked, |at| at > 0 && intrinsic.writes_arguments());
                let narrow = values.iter().find_map(|own| own.narrow);
                if narrow.is_some() && matches!(intrinsic, Intrinsic::OnBits(_)) {
                    return self.refuse(format!("`{name}` is read only for integers of 32 bits"));
                }
                let are_narrow = |own: &Term| {
                    own.narrow.is_some() || own.is_abstract || own.ty.scalar() == Some(Scalar::Bool)
                };
                let narrow =
                    narrow.filter(|_| values.iter().all(are_narrow)).or(self.narrow_of(template));
                let result = self.intrinsic(name, intrinsic, template, values)?;
                self.cut(result, narrow)
            }
            (None, None, Some(outward)) => {
                let is_variable: Vec<bool> =
                    call.marked.iter().map(|own| own.0.variable().is_some()).collect();
                let values = self.in_order(call.marked, |at| is_variable[at] && outward.writes(at));
                self.outward(name, outward, values)
            }
            _ if takes_texture => {
                self.frame.statements.truncate(before);
                self.texture_call(name, arguments)
            }
            _ => Err(self.no_overload(name, &call)),
        }
    }

    /// Calls the one of some methods or constructors that suits the arguments.
    pub(super) fn call_one_of(
        &mut self,
        functions: &[ItemId],
        name: &str,
        this: Option<(Term, usize)>,
        marked: Vec<(Term, usize)>,
    ) -> Result<Term> {
        let call = Call { this, given: None, marked };
        match self.overload(functions, &call, false)? {
            Some((id, prototype)) => self.call_function(id, &prototype, call),
            None => Err(self.no_overload(name, &call)),
        }
    }

    fn no_overload(&self, name: &str, call: &Call) -> Error {
        let types: Vec<String> = call.marked.iter().map(|own| own.0.ty.to_string()).collect();
        let types = if types.is_empty() { "no arguments".into() } else { types.join(", ") };
        self.error(format!("no function `{name}` takes {types}"))
    }

    /// The built-in value that a function of no arguments gives, such as HLSL's `DispatchRaysIndex`.
    fn queried(&self, name: &str) -> Option<ItemId> {
        self.library.built_in(&format!("queried::{name}"))
    }

    pub(super) fn is_built_in_function(&self, name: &str) -> bool {
        Intrinsic::named(name, self.language()).is_some()
            || Outward::named(name).is_some()
            || is_texture_function(name)
            || self.queried(name).is_some()
    }

    /// A call of one of GLSL's `subroutine` uniforms, as a choice by its number among the functions of its type.
    pub(super) fn subroutine_call(&self, name: &str, arguments: &[Expr]) -> Option<Expr> {
        let unit = &self.frame.unit;
        let item = &unit.parsed.items[*unit.named(name).last()?];
        let Definition::Variable(Declared { ty: Some(TypeName::Named(ty, _)), .. }) =
            &item.definition
        else {
            return None;
        };
        let at = |form: ExprForm| Expr { place: self.place.clone(), form };
        let functions = unit
            .parsed
            .subroutines
            .get(ty)
            .filter(|all| all.len() <= limits::NESTING)?
            .iter()
            .enumerate()
            .rev();
        let mut calls = functions.map(|(number, own)| {
            (number, at(ExprForm::Call(TypeName::Named(own.clone(), None), arguments.into())))
        });
        let (_, last) = calls.next()?;
        Some(calls.fold(last, |later, (number, call)| {
            let [uniform, number] =
                [ExprForm::Name(name.into()), ExprForm::Int(number as i64, None)].map(at);
            let is_chosen = at(ExprForm::Binary(Binary::Equal, uniform.into(), number.into()));
            at(ExprForm::Conditional([is_chosen, call, later].into()))
        }))
    }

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
        call: &Call,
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
            let is_running = self.under_way.contains(&id);
            if !(is_running && must_match) {
                let (distance, adapted) =
                    distances.iter().fold((0, 0), |sum, own| (sum.0 + own.0, sum.1 + own.1));
                let rank = (distance, is_running, !prototype.generics.is_empty(), adapted);
                fitting.push(((rank, self.remoteness(id)), id, prototype));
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

    fn call_function(&mut self, id: ItemId, prototype: &Prototype, call: Call) -> Result<Term> {
        let unit = self.library.modules[id.module].clone();
        let routine = written(&unit, id)?;
        let (declared, marked) = (&routine.parameters, call.arguments(routine).cloned().collect());
        if !routine.generics.is_empty() && call.marked.iter().any(|own| own.0.narrow.is_some()) {
            return self.refuse("a template is read only for integers of 32 bits");
        }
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
                    // What is stored through a pointer to an array lands in that array.
                    Passing::Value
                        if matches!(ty, Ty::Array(_, None)) && is_written && is_variable =>
                    {
                        if argument.ty.is_handle() || this.is_shared(&argument) {
                            this.note_written(&argument)?;
                        }
                        this.convert(argument, ty)
                    }
                    Passing::Value => {
                        let (narrow, value) = (
                            this.narrow_in(id, parameter.ty.as_ref()),
                            this.convert(argument, ty)?,
                        );
                        this.cut(value, narrow)
                    }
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
        Ok(Term { narrow: self.narrow_in(id, routine.result.as_ref()), ..call })
    }
}

//! Calls of functions, built-ins and constructors, and the passing of arguments.

use super::Resolver;
use super::builtin::Intrinsic;
use super::effect::Effectful;
use super::narrow::{Narrow, Width, relaxed, relaxed_constructor, shorten_literals};
use super::overload::Call;
use super::routine::{Prototype, routine_of};
use super::term::Term;
use super::texture::is_texture_function;
use crate::ir::Language;
use crate::ir::effort::Walk;
use crate::ir::module::{Action, Kind, Passing, Scalar, Ty};
use crate::languages::read::library::ItemId;
use crate::languages::read::limits;
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{
    Binary, Declared, Definition, Expr, ExprForm, LIBRARY, THIS, TypeName,
};
use std::format;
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
        if functions.is_empty()
            && let Some(choice) = self.subroutine_call(name, arguments)
        {
            return self.expression(&choice);
        }
        let takes_texture = is_texture_function(name) && !arguments.is_empty();
        let effectful = Effectful::named(name);
        if functions.is_empty() && intrinsic.is_none() && effectful.is_none() {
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
            let narrow = match self.language().is_glsl() {
                true => relaxed_constructor(&values),
                false => self.narrow_of(Some(callee)),
            };
            let made = self.constructor(callee, values)?;
            return self.narrowed(made, narrow);
        }
        let before = self.frame.statements.len();
        let marked = self.marked(arguments)?;
        // In C a user's function only adds to the built-in's overloads.
        let is_built_in = (intrinsic.is_some() || effectful.is_some() || takes_texture)
            && self.language() != Language::Wgsl;
        let given = template.filter(|_| !functions.is_empty()).map(|ty| self.ty(ty)).transpose()?;
        let this = self
            .frame
            .bindings
            .get(THIS)
            .and_then(|all| all.last())
            .map(|own| (own.clone(), before));
        let call = Call { this, given, marked };
        let mut chosen = self.overload(&functions, &call, is_built_in)?;
        // A file may add its own overloads to those of an include that is missing.
        if chosen.is_none() && !is_built_in {
            let engines = self.library.built_in_functions(self.frame.item.module, name);
            chosen = self.overload(&engines, &call, false)?;
        }
        match (chosen, intrinsic, effectful) {
            (Some((id, prototype)), ..) => self.call_function(id, &prototype, call),
            (None, Some(intrinsic), _) => {
                let values =
                    self.in_order(call.marked, |at| at > 0 && intrinsic.writes_arguments());
                let narrow =
                    values.iter().find_map(|own| own.narrow.filter(|&own| own != Width::Relaxed));
                let is_on_bits = matches!(intrinsic, Intrinsic::OnBits(_));
                if narrow.is_some() && is_on_bits {
                    return self.refuse(format!("`{name}` is read only for integers of 32 bits"));
                }
                let are_narrow = |own: &Term| {
                    own.narrow.is_some() || own.is_abstract || own.ty.scalar() == Some(Scalar::Bool)
                };
                let narrow =
                    narrow.filter(|_| values.iter().all(are_narrow)).or(self.narrow_of(template));
                let relaxed = relaxed(&values).filter(|_| !is_on_bits);
                let mut result = self.intrinsic(name, intrinsic, template, values)?;
                if relaxed.is_some() {
                    shorten_literals(&mut result.expr);
                }
                self.narrowed(result, narrow.or(relaxed))
            }
            (None, None, Some(effectful)) => {
                let is_variable: Vec<bool> =
                    call.marked.iter().map(|own| own.0.variable().is_some()).collect();
                let values =
                    self.in_order(call.marked, |at| is_variable[at] && effectful.writes(at));
                self.effectful(name, effectful, values)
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

    /// The built-in value that a function of no arguments gives, such as HLSL's `DispatchRaysIndex`.
    fn queried(&self, name: &str) -> Option<ItemId> {
        self.library.built_in(&format!("queried::{name}"))
    }

    pub(super) fn is_built_in_function(&self, name: &str) -> bool {
        Intrinsic::named(name, self.language()).is_some()
            || Effectful::named(name).is_some()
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

    fn call_function(&mut self, id: ItemId, prototype: &Prototype, call: Call) -> Result<Term> {
        let unit = self.library.modules[id.module].clone();
        let routine = routine_of(&unit, id)?;
        let (declared, marked) = (&routine.parameters, call.arguments(routine).cloned().collect());
        if !routine.generics.is_empty() && call.marked.iter().any(|own| own.0.narrow.is_some()) {
            return self.refuse("a template is read only for integers of 32 bits");
        }
        let number = self.callee(id, prototype)?;
        let mut given =
            self.in_order(marked, |at| prototype.parameters[at].1 != Passing::Value).into_iter();
        // The variables whose types are not their parameters', and the temporaries that stand for them.
        let mut copies: Vec<(Term, Term)> = Vec::new();
        let arguments = self.each(declared.iter().enumerate(), |this, (at, parameter)| {
            let (ty, passing) = &prototype.parameters[at];
            let argument = match (given.next(), &parameter.value) {
                (Some(argument), _) => argument,
                (None, value) => this.in_scope_of(id, |this| {
                    this.expression_as(value.as_ref().expect("it has a default"), ty)
                })?,
            };
            let is_written =
                *passing == Passing::Out || this.module.functions[number].locals[at].is_written;
            if *passing == Passing::Value {
                return this.by_value(id, parameter, ty, argument, is_written);
            }
            let narrow = this.narrow_in(id, parameter.ty.as_ref());
            let (passed, original) =
                this.by_reference(parameter, (ty, narrow), *passing, argument, is_written)?;
            copies.extend(original.map(|own| (own, passed.clone())));
            Ok(passed)
        })?;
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

    /// Converts an argument for a parameter of the function `id` that takes a value.
    fn by_value(
        &mut self,
        id: ItemId,
        parameter: &Declared,
        ty: &Ty,
        argument: Term,
        is_written: bool,
    ) -> Result<Term> {
        let (name, takes_buffer) = (&parameter.name, matches!(ty, Ty::Array(_, None)));
        if argument.is_pointer && !takes_buffer {
            return self.refuse(format!("`{name}` is given a pointer, and is not declared as one"));
        }
        // What is stored through a pointer to an array lands in that array.
        if takes_buffer && is_written && argument.variable().is_some() {
            if argument.ty.is_handle() || self.is_shared(&argument) {
                self.note_written(&argument)?;
            }
            return self.convert(argument, ty);
        }
        let narrow = self.narrow_in(id, parameter.ty.as_ref());
        let value = self.convert(argument, ty)?;
        self.narrowed(value, narrow)
    }

    /// The variable to pass for an `out` or `inout` parameter or a reference. If that is a temporary which
    /// must be copied back after the call, the argument that it stands for is given too.
    fn by_reference(
        &mut self,
        parameter: &Declared,
        (ty, narrow): (&Ty, Narrow),
        passing: Passing,
        argument: Term,
        is_written: bool,
    ) -> Result<(Term, Option<Term>)> {
        let (name, is_variable) = (&parameter.name, argument.variable().is_some());
        if is_written && !is_variable && !matches!(argument.kind, Kind::Construct(_)) {
            return self.refuse(format!("`{name}` is written, so its argument must be a variable"));
        }
        let is_as_wide =
            (argument.narrow == Some(Width::Relaxed)) == (narrow == Some(Width::Relaxed));
        if is_variable && (argument.ty == *ty && is_as_wide || !ty.is_data()) {
            // What is only read through a reference may be a uniform.
            if is_written || matches!(argument.variable(), Some(Kind::Local(_))) {
                self.note_written(&argument)?;
            }
            return Ok((argument, None));
        }
        let argument = self.pinned(argument, Self::varies)?;
        let first = match passing {
            Passing::Out => None,
            _ => {
                let value = self.convert(argument.clone(), ty)?;
                Some(self.narrowed(value, narrow)?.expr)
            }
        };
        let (local, copy) = self.local(name, ty);
        self.emit(Action::Declare(local, first))?;
        self.note_written(&copy)?;
        Ok((copy, is_written.then_some(argument)))
    }
}

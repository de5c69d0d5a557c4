//! Statements.

use super::Resolver;
use super::term::Term;
use crate::ir::Language;
use crate::ir::effort::Walk;
use crate::ir::module::{Action, Case, Exit, Loop, Scalar, Statement, Ty, Unary};
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{
    self, Declared, Expr, ExprForm, Name, Storage, THIS, TypeName,
};
use std::boxed::Box;
use std::format;
use std::vec::Vec;

impl Resolver<'_> {
    /// Adds statements to the current block, up to one that leaves it.
    pub(super) fn statements(&mut self, all: &[syntax::Statement]) -> Result<()> {
        for statement in all {
            self.at(&statement.place);
            let first = self.frame.statements.len();
            self.nested(|this| this.statement(&statement.action))?;
            if let Some(first) = self.frame.statements.get_mut(first) {
                first.comment = statement.comment.clone();
            }
            if let syntax::Action::Leave(..) = statement.action {
                break;
            }
        }
        Ok(())
    }

    /// Statements that may never run. A fault in them waits until they do.
    fn conditional_block(&mut self, all: &[syntax::Statement]) -> Result<Vec<Statement>> {
        let (block, ()) = self.collecting(|this| match this.statements(all) {
            Ok(()) => Ok(()),
            Err(error) => {
                this.spend(0).and_then(|()| this.emit(Action::Evaluate(this.unread(error).expr)))
            }
        })?;
        Ok(block)
    }

    fn arm(&mut self, all: &[syntax::Statement]) -> Result<Vec<Statement>> {
        self.scoped(|this| this.conditional_block(all))
    }

    fn statement(&mut self, action: &syntax::Action) -> Result<()> {
        let place = self.place.clone();
        let action = match action {
            syntax::Action::Declare(variables) => {
                return variables.iter().try_for_each(|it| self.declare(it));
            }
            syntax::Action::Evaluate(expression) => return self.effects_of(expression),
            syntax::Action::Block(all) if all.is_empty() => return Ok(()),
            syntax::Action::Block(all) => {
                Action::Block(self.collecting(|this| this.scoped(|this| this.statements(all)))?.0)
            }
            syntax::Action::If(condition, yes, no) => Action::If(
                self.expression_as(condition, &Ty::BOOL)?.expr,
                self.arm(yes)?,
                self.arm(no)?,
            ),
            syntax::Action::Loop(own) => {
                Action::Loop(Box::new(self.scoped(|this| this.loop_statement(own))?))
            }
            syntax::Action::Switch(subject, cases) => {
                self.scoped(|this| this.switch(subject, cases))?
            }
            syntax::Action::Leave(exit, value) => self.leave(*exit, value.as_ref())?,
        };
        self.place = place;
        self.emit(action)
    }

    pub(super) fn bind(&mut self, variable: &Declared, term: Term) {
        // A method names its members without `this`, unless a constructor's parameter hides one.
        if let (THIS, Ty::Struct(structure)) = (&*variable.name, &term.ty) {
            for (index, member) in structure.members.iter().enumerate() {
                if !self.frame.names.contains(&member.name) {
                    let narrow = self.narrow_member(&term.ty, index);
                    self.bind_name(&member.name, Term { narrow, ..self.part(term.clone(), index) });
                }
            }
        }
        let narrow = self.narrow_of(variable.ty.as_ref()).or(term.narrow);
        self.bind_name(&variable.name, Term { narrow, ..term });
    }

    fn bind_name(&mut self, name: &Name, term: Term) {
        self.frame.names.push(name.clone());
        self.frame.bindings.entry(name.clone()).or_default().push(term);
    }

    fn declare(&mut self, variable: &Declared) -> Result<()> {
        self.at(&variable.place);
        let name = &variable.name;
        if let (Language::Metal, Some(TypeName::Array(_, None)), Some(value)) =
            (self.language(), &variable.ty, &variable.value)
            && !matches!(value.form, ExprForm::List(_))
        {
            let target = self.expression(value)?;
            let target = if target.is_pointer { target } else { self.first_element(target)? };
            let target = self.pinned(target, Self::varies)?;
            self.bind(variable, Term { is_pointer: true, ..target });
            return Ok(());
        }
        let outlives_call = matches!(variable.storage, Storage::Private | Storage::Uniform);
        if outlives_call && self.frame.unit.parsed.written.contains(name) {
            return self.refuse(format!(
                "`{name}` is written and outlives the call, and such a local is not read"
            ));
        }
        let (ty, value) = self.first_value(variable)?;
        self.at(&variable.place);
        let is_pointer = matches!(variable.ty, Some(TypeName::Pointer(_)));
        let term = match value {
            _ if ty == Ty::Sampler => self.own_sampler(name, &variable.place),
            None if variable.storage == Storage::Shared => self.shared_local(variable, ty),
            // A pointer or a reference is another name for its target.
            Some(target)
                if target.is_pointer || is_pointer || variable.storage == Storage::InOut =>
            {
                let is_pointer = is_pointer || target.is_pointer;
                Term { is_pointer, ..self.pinned(target, Self::varies)? }
            }
            _ => {
                let is_constant =
                    |value: &&Term| variable.storage == Storage::Const && self.is_constant(value);
                let constant = value.as_ref().filter(is_constant).cloned();
                let (number, local) = self.local(name, &ty);
                let local = Term { narrow: value.as_ref().and_then(|own| own.narrow), ..local };
                let is_unset = value.is_none();
                self.emit(Action::Declare(number, value.map(|value| value.expr)))?;
                if is_unset {
                    self.initialize(&local)?;
                }
                self.frame.locals[number].constant = constant.as_ref().map(|own| own.expr.clone());
                constant.map_or(local.clone(), |own| Term { expr: local.expr, ..own })
            }
        };
        self.bind(variable, term);
        Ok(())
    }

    /// A variable's type, and the value that its declaration gives it. That stays abstract only for one of
    /// WGSL's constants with no type.
    pub(super) fn first_value(&mut self, variable: &Declared) -> Result<(Ty, Option<Term>)> {
        let is_auto =
            matches!(&variable.ty, Some(TypeName::Named(name, None)) if &**name == "auto");
        let ty = variable.ty.as_ref().filter(|_| !is_auto).map(|ty| self.ty(ty)).transpose();
        // A missing function says more than the missing type of its result.
        if let (Err(_), Some(value @ Expr { form: ExprForm::Call(..), .. })) =
            (&ty, &variable.value)
        {
            self.expression(value)?;
        }
        let value = match (&variable.value, ty?) {
            (None, Some(ty)) if &*variable.name != THIS && self.has_default_constructor(&ty) => {
                self.construct_by_call(&ty, Vec::new())?
            }
            (None, Some(ty)) | (_, Some(ty @ Ty::Sampler)) => return Ok((ty, None)),
            (None, None) => {
                return self.refuse(format!("`{}` has no type and no value", variable.name));
            }
            (Some(value), Some(ty)) => {
                let value = self.expression_as(value, &ty)?.concrete();
                // A reference must stay the variable that it is given.
                let is_copy = variable.storage != Storage::InOut
                    && !matches!(variable.ty, Some(TypeName::Pointer(_)));
                let narrow = self.narrow_of(variable.ty.as_ref()).filter(|_| is_copy);
                self.narrowed(value, narrow)?
            }
            (Some(value), None) => {
                let value = self.expression(value)?;
                let (is_pointer, narrow, value) =
                    (value.is_pointer, value.narrow, self.materialized(value));
                let is_abstract = value.is_abstract && variable.storage == Storage::Const;
                Term { is_pointer, is_abstract, narrow, ..value }
            }
        };
        Ok((value.ty.clone(), Some(value)))
    }

    fn leave(&mut self, exit: Exit, value: Option<&Expr>) -> Result<Action> {
        self.frame.has_effects |= exit == Exit::Discard;
        let value = match (value, self.frame.result.clone().unwrap_or(Ty::Void)) {
            (Some(value), Ty::Void) => self.effects_of(value).map(|()| None)?,
            (Some(value), result) => {
                let value = self.expression_as(value, &result)?;
                Some(self.narrowed(value, self.frame.narrow)?.expr)
            }
            (None, result) if exit == Exit::Return && result != Ty::Void => {
                return self.refuse(format!("this should return {result}"));
            }
            (None, _) => None,
        };
        Ok(Action::Leave(exit, value))
    }

    fn loop_statement(&mut self, own: &syntax::Loop) -> Result<Loop> {
        let (start, ()) = self.collecting(|this| {
            this.declare_old_counter(&own.start)?;
            this.statements(&own.start)
        })?;
        // A condition that has side effects becomes the start of the body.
        let (mut body, condition) = self.collecting(|this| {
            let Some(condition) = &own.condition else { return Ok(None) };
            let condition = this.expression_as(condition, &Ty::BOOL)?;
            if this.frame.statements.is_empty() {
                return Ok(Some(condition.expr));
            }
            let (fails, leave) =
                (this.unary(Unary::Not, condition)?, Action::Leave(Exit::Break, None));
            this.emit(Action::If(fails.expr, [this.statement_of(leave)].into(), Vec::new()))
                .map(|()| None)
        })?;
        let step = self.scoped(|this| {
            body.extend(if own.step_sees_body {
                this.conditional_block(&own.body)?
            } else {
                this.arm(&own.body)?
            });
            this.arm(&own.step)
        })?;
        Ok(Loop { start, condition, body, step, step_sees_body: own.step_sees_body })
    }

    /// In older HLSL a loop's counter outlives it, so the next loop may start with a plain `i = 0`.
    fn declare_old_counter(&mut self, start: &[syntax::Statement]) -> Result<()> {
        if let (Language::Hlsl, [only]) = (self.language(), start)
            && let syntax::Action::Evaluate(Expr {
                form: ExprForm::Assign(None, target, _), ..
            }) = &only.action
            && let ExprForm::Name(name) = &target.form
            && let Some(ty) =
                self.frame.locals.iter().rfind(|own| own.name == *name).map(|own| own.ty.clone())
            && self.find_variable(name)?.is_none()
        {
            let (number, counter) = self.local(name, &ty);
            self.emit(Action::Declare(number, None))?;
            self.bind_name(name, counter);
        }
        Ok(())
    }

    fn switch(&mut self, subject: &Expr, cases: &[syntax::Case]) -> Result<Action> {
        let subject = self.expression(subject)?;
        let scalar = Some(self.shape(&subject)?.0).filter(|own| own.is_integer());
        let ty = Ty::Number(scalar.unwrap_or(Scalar::I32), 1);
        let subject = self.convert(subject, &ty)?;
        let cases = self.each(cases, |this, case| {
            let labels =
                this.each(&case.labels, |this, label| Ok(this.expression_as(label, &ty)?.expr))?;
            if this.language() != Language::Wgsl {
                return Ok(Case {
                    labels,
                    is_default: case.is_default,
                    body: this.conditional_block(&case.body)?,
                });
            }
            let mut body = this.arm(&case.body)?;
            if !body.last().is_some_and(|last| matches!(last.action, Action::Leave(..))) {
                body.push(this.statement_of(Action::Leave(Exit::Break, None)));
            }
            Ok(Case { labels, is_default: case.is_default, body })
        })?;
        Ok(Action::Switch(subject.expr, cases))
    }
}

//! Statements.

use super::Resolver;
use super::term::Term;
use crate::ir::Language;
use crate::ir::effort::Walk;
use crate::ir::module::{Action, Case, Exit, Loop, Scalar, Statement, Ty, Unary};
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{self, Declared, Expr, ExprForm, Storage, TypeName};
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
        let (block, ()) = self.apart(|this| match this.statements(all) {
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
                Action::Block(self.apart(|this| this.scoped(|this| this.statements(all)))?.0)
            }
            syntax::Action::If(condition, yes, no) => Action::If(
                self.expression_as(condition, &Ty::BOOL)?.expr,
                self.arm(yes)?,
                self.arm(no)?,
            ),
            syntax::Action::Loop(own) => {
                Action::Loop(Box::new(self.scoped(|this| this.repetition(own))?))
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
        self.frame.names.push(variable.name.clone());
        self.frame.bindings.entry(variable.name.clone()).or_default().push(term);
    }

    fn declare(&mut self, variable: &Declared) -> Result<()> {
        self.at(&variable.place);
        let name = &variable.name;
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
                self.emit(Action::Declare(number, value.map(|value| value.expr)))?;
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
            (None, Some(ty)) | (_, Some(ty @ Ty::Sampler)) => return Ok((ty, None)),
            (None, None) => {
                return self.refuse(format!("`{}` has no type and no value", variable.name));
            }
            (Some(value), Some(ty)) => self.expression_as(value, &ty)?.concrete(),
            (Some(value), None) => {
                let value = self.expression(value)?;
                let (is_pointer, value) = (value.is_pointer, self.settled(value));
                let is_abstract = value.is_abstract && variable.storage == Storage::Const;
                Term { is_pointer, is_abstract, ..value }
            }
        };
        Ok((value.ty.clone(), Some(value)))
    }

    fn leave(&mut self, exit: Exit, value: Option<&Expr>) -> Result<Action> {
        self.frame.has_effects |= exit == Exit::Discard;
        let value = match (value, self.frame.result.clone().unwrap_or(Ty::Void)) {
            (Some(value), Ty::Void) => self.effects_of(value).map(|()| None)?,
            (Some(value), result) => Some(self.expression_as(value, &result)?.expr),
            (None, result) if exit == Exit::Return && result != Ty::Void => {
                return self.refuse(format!("this should return {result}"));
            }
            (None, _) => None,
        };
        Ok(Action::Leave(exit, value))
    }

    fn repetition(&mut self, own: &syntax::Loop) -> Result<Loop> {
        let (start, ()) = self.apart(|this| this.statements(&own.start))?;
        // A condition that has side effects becomes the start of the body.
        let (mut body, condition) = self.apart(|this| {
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

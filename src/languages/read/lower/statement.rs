//! Statements.

use super::Lowering;
use super::value::{Lowered, Outside};
use crate::ir::Language;
use crate::ir::{Id, Op};
use crate::languages::read::limits;
use crate::languages::read::meaning::Meaning;
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{
    Action, Binary, Case, Declared, Exit, Expr, ExprForm, Loop, Statement, Storage,
};
use crate::languages::read::ty::Ty;
use std::format;

const UNBOUNDED: &str = "this loop has no constant bound, so it cannot be unrolled";

impl Lowering<'_> {
    /// Runs statements, as far as they can be reached.
    pub(super) fn run(&mut self, statements: &[Statement]) -> Result<()> {
        for statement in statements {
            if !self.is_live {
                break;
            }
            self.at(&statement.place);
            self.nested(|this| this.statement(statement))?;
        }
        Ok(())
    }

    fn block(&mut self, statements: &[Statement]) -> Result<()> {
        self.scoped(|this| this.run(statements))
    }

    fn statement(&mut self, statement: &Statement) -> Result<()> {
        match &statement.action {
            Action::Declare(variables) => variables.iter().try_for_each(|it| self.declare(it)),
            Action::Evaluate(Expr { form: ExprForm::Assign(operator, target, value), place }) => {
                self.assign(*operator, target, value, place, &statement.comment).map(drop)
            }
            Action::Evaluate(expression) => self.lazy(expression).map(drop),
            Action::Block(statements) => self.block(statements),
            Action::If(condition, yes, no) => {
                let mask = self.condition(condition)?;
                self.branch(mask, |this, holds| this.block(if holds { yes } else { no }))
            }
            Action::Loop(whole) => self.region(Exit::Break, |this| this.unroll(whole)),
            Action::Switch(subject, cases) => {
                self.region(Exit::Break, |this| this.switch(subject, cases))
            }
            Action::Leave(exit, value) => self.leave(*exit, value.as_ref()),
        }
    }

    /// [`Self::fork`], but only one arm if a constant decides.
    pub(super) fn branch(
        &mut self,
        mask: Id,
        mut arm: impl FnMut(&mut Self, bool) -> Result<()>,
    ) -> Result<()> {
        match self.graph.holds(mask) {
            Some(holds) => arm(self, holds),
            None => self.fork(mask, arm).map(drop),
        }
    }

    fn declare(&mut self, variable: &Declared) -> Result<()> {
        self.at(&variable.place);
        if variable.storage == Storage::InOut {
            return self.refuse("a local reference that can be written through is not read");
        }
        let outlives_call = matches!(variable.storage, Storage::Private | Storage::Uniform);
        if outlives_call && self.frame.module.parsed.written.contains(&variable.name) {
            let name = &variable.name;
            return self.refuse(format!(
                "`{name}` is written and outlives the call, and such a local is not read"
            ));
        }
        let value = self.first_value(variable)?;
        self.bind(&variable.name, value);
        Ok(())
    }

    /// What a declaration gives its variable. One with no value starts at 0.
    pub(super) fn first_value(&mut self, variable: &Declared) -> Result<Lowered> {
        let ty = variable.ty.as_ref().map(|ty| self.ty(ty)).transpose();
        // A missing function says more than the missing type of its result.
        if let (Err(_), Some(value @ Expr { form: ExprForm::Call(..), .. })) =
            (&ty, &variable.value)
        {
            self.evaluate(value)?;
        }
        let ty = ty?;
        let value = match (&variable.value, &ty) {
            (_, Some(Ty::Sampler)) => {
                let key = format!("{} at {}", variable.name, variable.place);
                Outside::new(Ty::Sampler, key, &variable.name, Meaning::default()).into()
            }
            (Some(value), Some(ty)) => self.evaluate_as(value, ty)?,
            (Some(value), None) => self.evaluate(value)?,
            (None, Some(ty)) => return self.zero(ty),
            (None, None) => {
                return self.refuse(format!("`{}` has no type and no value", variable.name));
            }
        };
        self.name(value, &variable.name, &variable.comment)
    }

    fn leave(&mut self, exit: Exit, value: Option<&Expr>) -> Result<()> {
        let result = self.frame.result.clone();
        let returned = match value {
            Some(value) => self.evaluate_as(value, &result)?,
            None if exit == Exit::Return && result != Ty::Void => {
                return self.refuse(format!("this should return {result}"));
            }
            None => Lowered::Void,
        };
        if exit == Exit::Discard {
            self.touch_outside()?;
        }
        self.jump(exit, returned)
    }

    fn unroll(&mut self, whole: &Loop) -> Result<()> {
        let place = self.place.clone();
        self.run(&whole.start)?;
        for _ in 0..=limits::ROUNDS {
            if let Some(condition) = whole.condition.as_ref().filter(|_| self.is_live) {
                let mask = self.condition(condition)?;
                if self.graph.holds(mask).is_none() && !self.has_constant_part(condition)? {
                    self.at(&place);
                    return self.refuse(UNBOUNDED);
                }
                self.branch(mask, |this, holds| {
                    if holds { Ok(()) } else { this.jump(Exit::Break, Lowered::Void) }
                })?;
            }
            if !self.is_live {
                return Ok(());
            }
            self.round(whole)?;
        }
        self.at(&place);
        self.refuse(format!("this loop does not end within the limit of {} rounds", limits::ROUNDS))
    }

    /// Whether a condition is like `i < 8 && going`, which a constant may yet make false.
    fn has_constant_part(&mut self, condition: &Expr) -> Result<bool> {
        if let ExprForm::Binary(Binary::And, a, b) = &condition.form {
            return Ok(self.has_constant_part(a)? || self.has_constant_part(b)?);
        }
        let mask = self.aside(|this| this.condition(condition))?;
        Ok(self.graph.holds(mask).is_some())
    }

    fn round(&mut self, whole: &Loop) -> Result<()> {
        // WGSL's `continuing` sees what the body declares before any `continue`.
        let is_shared = |statement: &&Statement| whole.step_sees_body && !statement.may_continue();
        let (shared, rest) = whole.body.split_at(whole.body.iter().take_while(is_shared).count());
        self.scoped(|this| {
            this.run(shared)?;
            this.region(Exit::Continue, |this| this.run(rest))?;
            this.run(&whole.step)
        })
    }

    fn switch(&mut self, subject: &Expr, cases: &[Case]) -> Result<()> {
        let subject = self.evaluate(subject)?;
        for (first, case) in cases.iter().enumerate() {
            let mut mask = self.graph.truth(false);
            for label in &case.labels {
                let label = self.evaluate(label)?;
                let is_equal = self.binary(Binary::Equal, subject.clone(), label)?;
                let is_equal = self.mask(is_equal)?;
                mask = self.graph.op(Op::Or, &[mask, is_equal]);
            }
            self.branch(
                mask,
                |this, holds| if holds { this.cases(&cases[first..]) } else { Ok(()) },
            )?;
        }
        let default = cases.iter().position(|case| case.is_default);
        default.map_or(Ok(()), |first| self.cases(&cases[first..]))
    }

    /// Runs the first case, and in C those that it falls through to.
    fn cases(&mut self, cases: &[Case]) -> Result<()> {
        let count = if self.language() == Language::Wgsl { 1 } else { cases.len() };
        self.spend(count)?;
        self.scoped(|this| cases[..count].iter().try_for_each(|case| this.run(&case.body)))?;
        self.jump(Exit::Break, Lowered::Void)
    }
}

//! Statements.

use super::Executor;
use super::value::Value;
use crate::ir::effort::{Result, Walk};
use crate::ir::module::{Action, Binary, Case, Exit, Expr, Scalar, Statement};
use crate::ir::{Language, Op};

impl Executor<'_> {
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

    fn statement(&mut self, Statement { place, action, .. }: &Statement) -> Result<()> {
        match action {
            Action::Declare(local, value) => self.declare(*local, value.as_ref()),
            Action::Assign(target, operator, value) => {
                let location = self.locate(target)?;
                let before = operator.map(|_| self.read(&location)).transpose()?;
                let mut value = self.evaluate(value)?;
                self.at(place);
                if let (Some(operator), Some(before)) = (operator, before) {
                    value = self.binary(*operator, &before, &value)?;
                    value = if target.is_short { self.shortened(value)? } else { value };
                }
                self.write(&location, value)
            }
            Action::Evaluate(expression) => self.lazy(expression).map(drop),
            Action::Block(statements) => self.block(statements),
            Action::If(condition, yes, no) => {
                let mask = self.evaluate(condition)?.id();
                self.branch(mask, |this, holds| this.block(if holds { yes } else { no }))
            }
            Action::Loop(own) => self.region(Exit::Break, |this| this.repeat(own)),
            Action::Switch(subject, cases) => {
                self.region(Exit::Break, |this| this.switch(subject, cases))
            }
            Action::Leave(exit, value) => {
                if *exit == Exit::Discard {
                    self.require_inlining()?;
                }
                let returned = value.as_ref().map(|value| self.evaluate(value)).transpose()?;
                self.jump(*exit, returned.unwrap_or_default())
            }
        }
    }

    fn declare(&mut self, local: usize, value: Option<&Expr>) -> Result<()> {
        let declared = &self.frame.locals[local];
        let value = match value {
            Some(value) => self.evaluate(value)?,
            None => self.zero(&declared.ty, self.subject.module.language != Language::Wgsl)?,
        };
        self.bind(local, value);
        Ok(())
    }

    fn switch(&mut self, subject: &Expr, cases: &[Case]) -> Result<()> {
        let subject = self.evaluate(subject)?;
        for (first, case) in cases.iter().enumerate() {
            let mut mask = self.graph.truth(false);
            for label in &case.labels {
                let label = self.evaluate(label)?;
                let is_equal = self.binary(Binary::Equal, &subject, &label)?.id();
                mask = self.graph.op(Op::Or, Scalar::Bool, &[mask, is_equal]);
            }
            self.branch(mask, |this, holds| if holds { this.cases(cases, first) } else { Ok(()) })?;
        }
        let default = cases.iter().position(|case| case.is_default);
        default.map_or(Ok(()), |first| self.cases(cases, first))
    }

    /// Runs a case, and those that it falls through to. They see what the earlier ones declare.
    fn cases(&mut self, cases: &[Case], first: usize) -> Result<()> {
        self.spend(cases.len() / 16)?;
        self.scoped(|this| {
            for skipped in cases[..first].iter().flat_map(|case| &case.body) {
                if let Action::Declare(local, _) = skipped.action
                    && this.frame.locals[local].ty.is_data()
                    && this.frame.locals[local].constant.is_none()
                {
                    this.declare(local, None)?;
                }
            }
            cases[first..].iter().try_for_each(|case| this.run(&case.body))
        })?;
        self.jump(Exit::Break, Value::Void)
    }
}

//! Expressions.

use super::Lowering;
use super::value::{Location, Lowered, Selector, Whole};
use crate::ir::{Id, Op, Place};
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{Binary, Expr, ExprForm, Unary};
use crate::languages::read::ty::{Element, Ty};
use std::format;
use std::rc::Rc;

impl Lowering<'_> {
    /// An expression's value. If it is a number from outside, that becomes a parameter.
    pub(super) fn evaluate(&mut self, expression: &Expr) -> Result<Lowered> {
        let value = self.lazy(expression)?;
        self.force(value)
    }

    /// An expression's value, converted as by an assignment.
    pub(super) fn evaluate_as(&mut self, expression: &Expr, ty: &Ty) -> Result<Lowered> {
        if let ExprForm::List(items) = &expression.form {
            return self.nested(|this| this.list(items, ty));
        }
        let value = self.evaluate(expression)?;
        self.convert(value, ty)
    }

    pub(super) fn condition(&mut self, expression: &Expr) -> Result<Id> {
        let value = self.evaluate(expression)?;
        self.mask(value)
    }

    /// An expression's value, which may still be [`Lowered::Outside`] even if it is a number.
    pub(super) fn lazy(&mut self, expression: &Expr) -> Result<Lowered> {
        self.at(&expression.place);
        self.nested(|this| this.expression(expression))
    }

    fn expression(&mut self, Expr { place, form }: &Expr) -> Result<Lowered> {
        match form {
            ExprForm::Float(value) if (*value as f32).is_finite() => {
                Ok(Lowered::Float(self.graph.constant(*value as f32), 1))
            }
            ExprForm::Float(_) => self.refuse("this number is too large for a float"),
            ExprForm::Int { value, unsigned: true } => {
                Ok(Lowered::Int(Whole::Known(*value), Element::Uint))
            }
            ExprForm::Int { value, .. } if self.is_lenient() => Ok(Lowered::int(*value)),
            ExprForm::Int { value, .. } => Ok(self.wrapped(*value, Element::Int)),
            ExprForm::Bool(truth) => Ok(Lowered::Bool(self.graph.truth(*truth))),
            ExprForm::Name(name) => {
                let root = self.root(name)?;
                self.read_root(root)
            }
            ExprForm::Unary(Unary::AddressOf, target) => {
                Ok(Lowered::Pointer(Rc::new(self.locate(target)?)))
            }
            ExprForm::Unary(Unary::Dereference, pointer) => self.pointee(pointer),
            ExprForm::Unary(operator, operand) => {
                let operand = self.evaluate(operand)?;
                self.at(place);
                self.unary(*operator, operand)
            }
            ExprForm::Binary(operator @ (Binary::And | Binary::Or), a, b) => {
                self.logic(*operator, a, b)
            }
            ExprForm::Binary(operator, a, b) => {
                let (a, b) = (self.evaluate(a)?, self.evaluate(b)?);
                self.at(place);
                self.binary(*operator, a, b)
            }
            ExprForm::Assign(operator, target, value) => {
                self.assign(*operator, target, value, place, "")
            }
            ExprForm::Postfix(operator, target) => {
                let location = self.locate(target)?;
                let before = self.read(&location)?;
                let after = self.binary(*operator, before.clone(), Lowered::int(1))?;
                self.write(&location, after, "").map(|_| before)
            }
            ExprForm::Conditional(parts) => self.conditional(parts),
            ExprForm::Member(whole, name) => {
                let whole = self.pointee(whole)?;
                self.member(&whole, name)
            }
            ExprForm::Index(whole, index) => {
                let (whole, index) = (self.pointee(whole)?, self.evaluate(index)?);
                if let Ty::Texture(_) = whole.ty() {
                    return self.sample("Load", &whole, &[index]);
                }
                let index = self.whole(index)?;
                self.index(&whole, index)
            }
            ExprForm::Call(callee, arguments) => self.call(callee, arguments),
            ExprForm::Method(receiver, name, arguments) => self.method(receiver, name, arguments),
            ExprForm::Cast(ty, operand) => {
                let ty = self.ty(ty)?;
                if let ExprForm::List(_) = operand.form {
                    return self.evaluate_as(operand, &ty);
                }
                let operand = self.evaluate(operand)?;
                self.cast(operand, &ty)
            }
            ExprForm::List(_) => self.refuse("a list in braces needs a declared type"),
            ExprForm::Sequence(all) => Ok(self.each(all, Self::lazy)?.pop().unwrap_or_default()),
        }
    }

    /// An expression's value, or what it points to if it is a pointer.
    fn pointee(&mut self, expression: &Expr) -> Result<Lowered> {
        match self.lazy(expression)? {
            Lowered::Pointer(location) => self.read_lazily(&location),
            value => Ok(value),
        }
    }

    /// `a && b` or `a || b`, whose second side counts only if the first does not decide.
    fn logic(&mut self, operator: Binary, a: &Expr, b: &Expr) -> Result<Lowered> {
        let a = self.evaluate(a)?;
        if a.ty().size() > 1 {
            let b = self.evaluate(b)?;
            return self.binary(operator, a, b);
        }
        let (first, goes_on) = (self.mask(a)?, operator == Binary::And);
        let mut second = first;
        self.branch(first, |this, holds| {
            if holds == goes_on {
                second = this.condition(b)?;
            }
            Ok(())
        })?;
        Ok(Lowered::Bool(self.graph.op(if goes_on { Op::And } else { Op::Or }, &[first, second])))
    }

    fn conditional(&mut self, [condition, yes, no]: &[Expr; 3]) -> Result<Lowered> {
        let condition = self.evaluate(condition)?;
        if condition.ty().size() > 1 {
            let (yes, no) = (self.evaluate(yes)?, self.evaluate(no)?);
            return self.choose(condition, yes, no);
        }
        // Both arms are read even if a constant decides, since both decide the type.
        let mask = self.mask(condition)?;
        let [yes, no] = self.fork(mask, |this, holds| match this.graph.holds(mask) {
            Some(taken) if taken != holds => {
                Ok(this.aside(|this| this.evaluate(if holds { yes } else { no })).ok())
            }
            _ => this.evaluate(if holds { yes } else { no }).map(Some),
        })?;
        match (yes, no) {
            (Some(yes), Some(no)) => self.choose(Lowered::Bool(mask), yes, no),
            (yes, no) => Ok(yes.or(no).unwrap_or_default()),
        }
    }

    /// Does `work`, and then undoes its assignments and jumps, even if it fails.
    pub(super) fn aside<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let before = (self.snapshot()?, self.is_live, core::mem::take(&mut self.departures));
        let written = self.written.len();
        let done = work(self);
        self.written.truncate(written);
        (self.state, self.is_live, self.departures) = before;
        done
    }

    pub(super) fn assign(
        &mut self,
        operator: Option<Binary>,
        target: &Expr,
        value: &Expr,
        place: &Place,
        comment: &str,
    ) -> Result<Lowered> {
        let location = self.locate(target)?;
        let mut value = match value.form {
            ExprForm::List(_) => {
                let ty = self.read_lazily(&location)?.ty();
                self.evaluate_as(value, &ty)?
            }
            _ => self.evaluate(value)?,
        };
        self.at(place);
        if let Some(operator) = operator {
            let before = self.read(&location)?;
            value = self.binary(operator, before, value)?;
        }
        self.write(&location, value, comment)
    }

    /// The variable, or the part of one, that an expression names.
    pub(super) fn locate(&mut self, expression: &Expr) -> Result<Location> {
        self.at(&expression.place);
        let (whole, step) = match &expression.form {
            ExprForm::Name(name) => {
                return Ok(Location { root: self.root(name)?, steps: [].into() });
            }
            ExprForm::Unary(Unary::Dereference, pointer) => {
                return match self.evaluate(pointer)? {
                    Lowered::Pointer(location) => Ok(Location::clone(&location)),
                    other => self.refuse(format!("expected a pointer, but found {}", other.ty())),
                };
            }
            ExprForm::Member(whole, name) => (whole, Selector::Member(name.clone())),
            ExprForm::Index(whole, index) => {
                let index = self.evaluate(index)?;
                (whole, Selector::Index(self.whole(index)?))
            }
            _ => return self.refuse("only a variable or a part of one can be written"),
        };
        let mut location = self.nested(|this| this.locate(whole))?;
        if location.steps.is_empty()
            && let Lowered::Pointer(target) = self.read_root(location.root)?
        {
            location = Location::clone(&target);
        }
        location.steps.push(step);
        Ok(location)
    }
}

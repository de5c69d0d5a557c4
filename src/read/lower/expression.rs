//! Expressions.

use super::Lowering;
use super::value::{Location, Step, Value, Whole};
use crate::program::{Id, Op, Place};
use crate::read::source::Result;
use crate::read::syntax::{Binary, Expression, Form, Unary};
use crate::read::ty::{Scalar, Ty};
use std::format;
use std::rc::Rc;

impl Lowering<'_> {
    /// An expression's value. If it is a number from outside, that becomes a parameter.
    pub(super) fn evaluate(&mut self, expression: &Expression) -> Result<Value> {
        let value = self.lazy(expression)?;
        self.force(value)
    }

    /// An expression's value, converted as by an assignment.
    pub(super) fn evaluate_as(&mut self, expression: &Expression, ty: &Ty) -> Result<Value> {
        if let Form::List(items) = &expression.form {
            return self.nested(|this| this.list(items, ty));
        }
        let value = self.evaluate(expression)?;
        self.convert(value, ty)
    }

    pub(super) fn condition(&mut self, expression: &Expression) -> Result<Id> {
        let value = self.evaluate(expression)?;
        self.mask(value)
    }

    /// An expression's value, which may still be [`Value::Outside`] even if it is a number.
    pub(super) fn lazy(&mut self, expression: &Expression) -> Result<Value> {
        self.at(&expression.place);
        self.nested(|this| this.expression(expression))
    }

    fn expression(&mut self, Expression { place, form }: &Expression) -> Result<Value> {
        match form {
            Form::Float(value) if (*value as f32).is_finite() => {
                Ok(Value::Float(self.graph.constant(*value as f32), 1))
            }
            Form::Float(_) => self.refuse("this number is too large for a float"),
            Form::Int { value, unsigned: true } => {
                Ok(Value::Int(Whole::Known(*value), Scalar::Uint))
            }
            Form::Int { value, .. } if self.is_lenient() => Ok(Value::int(*value)),
            Form::Int { value, .. } => Ok(self.wrapped(*value, Scalar::Int)),
            Form::Bool(truth) => Ok(Value::Bool(self.graph.truth(*truth))),
            Form::Name(name) => {
                let root = self.root(name)?;
                self.read_root(root)
            }
            Form::Unary(Unary::AddressOf, target) => {
                Ok(Value::Pointer(Rc::new(self.locate(target)?)))
            }
            Form::Unary(Unary::Dereference, pointer) => self.pointee(pointer),
            Form::Unary(operator, operand) => {
                let operand = self.evaluate(operand)?;
                self.at(place);
                self.unary(*operator, operand)
            }
            Form::Binary(operator @ (Binary::And | Binary::Or), a, b) => {
                self.logic(*operator, a, b)
            }
            Form::Binary(operator, a, b) => {
                let (a, b) = (self.evaluate(a)?, self.evaluate(b)?);
                self.at(place);
                self.binary(*operator, a, b)
            }
            Form::Assign(operator, target, value) => {
                self.assign(*operator, target, value, place, "")
            }
            Form::Postfix(operator, target) => {
                let location = self.locate(target)?;
                let before = self.read(&location)?;
                let after = self.binary(*operator, before.clone(), Value::int(1))?;
                self.write(&location, after, "").map(|_| before)
            }
            Form::Conditional(parts) => self.conditional(parts),
            Form::Member(whole, name) => {
                let whole = self.pointee(whole)?;
                self.member(&whole, name)
            }
            Form::Index(whole, index) => {
                let (whole, index) = (self.pointee(whole)?, self.evaluate(index)?);
                if let Ty::Texture(_) = whole.ty() {
                    return self.sample("Load", &whole, &[index]);
                }
                let index = self.whole(index)?;
                self.index(&whole, index)
            }
            Form::Call(callee, arguments) => self.call(callee, arguments),
            Form::Method(receiver, name, arguments) => self.method(receiver, name, arguments),
            Form::Cast(ty, operand) => {
                let ty = self.ty(ty)?;
                if let Form::List(_) = operand.form {
                    return self.evaluate_as(operand, &ty);
                }
                let operand = self.evaluate(operand)?;
                self.cast(operand, &ty)
            }
            Form::List(_) => self.refuse("a list in braces needs a declared type"),
            Form::Sequence(all) => Ok(self.each(all, Self::lazy)?.pop().unwrap_or_default()),
        }
    }

    /// An expression's value, or what it points to if it is a pointer.
    fn pointee(&mut self, expression: &Expression) -> Result<Value> {
        match self.lazy(expression)? {
            Value::Pointer(location) => self.read_lazily(&location),
            value => Ok(value),
        }
    }

    /// `a && b` or `a || b`, whose second side counts only if the first does not decide.
    fn logic(&mut self, operator: Binary, a: &Expression, b: &Expression) -> Result<Value> {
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
        Ok(Value::Bool(self.graph.op(if goes_on { Op::And } else { Op::Or }, &[first, second])))
    }

    fn conditional(&mut self, [condition, yes, no]: &[Expression; 3]) -> Result<Value> {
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
            (Some(yes), Some(no)) => self.choose(Value::Bool(mask), yes, no),
            (yes, no) => Ok(yes.or(no).unwrap_or_default()),
        }
    }

    /// Does something that is to change no variable, even if it fails.
    pub(super) fn aside<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let before = (self.snapshot()?, self.is_live, core::mem::take(&mut self.departures));
        let done = work(self);
        (self.state, self.is_live, self.departures) = before;
        done
    }

    pub(super) fn assign(
        &mut self,
        operator: Option<Binary>,
        target: &Expression,
        value: &Expression,
        place: &Place,
        comment: &str,
    ) -> Result<Value> {
        let location = self.locate(target)?;
        let mut value = match value.form {
            Form::List(_) => {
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
    pub(super) fn locate(&mut self, expression: &Expression) -> Result<Location> {
        self.at(&expression.place);
        let (whole, step) = match &expression.form {
            Form::Name(name) => return Ok(Location { root: self.root(name)?, steps: [].into() }),
            Form::Unary(Unary::Dereference, pointer) => {
                return match self.evaluate(pointer)? {
                    Value::Pointer(location) => Ok(Location::clone(&location)),
                    other => self.refuse(format!("expected a pointer, but found {}", other.ty())),
                };
            }
            Form::Member(whole, name) => (whole, Step::Member(name.clone())),
            Form::Index(whole, index) => {
                let index = self.evaluate(index)?;
                (whole, Step::Index(self.whole(index)?))
            }
            _ => return self.refuse("only a variable or a part of one can be written"),
        };
        let mut location = self.nested(|this| this.locate(whole))?;
        if location.steps.is_empty()
            && let Value::Pointer(target) = self.read_root(location.root)?
        {
            location = Location::clone(&target);
        }
        location.steps.push(step);
        Ok(location)
    }
}

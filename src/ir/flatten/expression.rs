//! Expressions.

use super::Executor;
use super::value::{Outside, Root, Value};
use crate::ir::Op;
use crate::ir::effort::{Result, Walk};
use crate::ir::module::{Binary, Builtin, Expr, Kind, Scalar, Ty};
use std::vec::Vec;
use std::{format, vec};

impl Executor<'_> {
    /// An expression's value. If it is a number from outside, that becomes a parameter.
    pub(super) fn evaluate(&mut self, expr: &Expr) -> Result<Value> {
        let value = self.lazy(expr)?;
        self.force(value).map(|value| self.copied(value))
    }

    /// An expression's value, which may still be [`Value::Outside`] even if it is a number.
    pub(super) fn lazy(&mut self, expr: &Expr) -> Result<Value> {
        self.at(&expr.place);
        let value = self.nested(|this| this.expression(expr))?;
        if !expr.is_short {
            return Ok(value);
        }
        self.at(&expr.place);
        self.shortened(value)
    }

    /// The values of an expression's operands, after which the place is its own again.
    fn operands(&mut self, expr: &Expr) -> Result<Vec<Value>> {
        let values = self.each(expr.operands(), Self::evaluate)?;
        self.at(&expr.place);
        Ok(values)
    }

    fn expression(&mut self, expr @ Expr { ty, kind, .. }: &Expr) -> Result<Value> {
        match kind {
            Kind::Number(value) => Ok(self.number(ty.scalar().unwrap_or_default(), *value)),
            Kind::Zero => self.zero(ty, false),
            Kind::Local(number) => {
                match (self.frame.slots[*number], &self.frame.locals[*number].constant) {
                    (Some(_), _) => {
                        self.locate(expr).and_then(|location| self.read_lazily(&location))
                    }
                    (None, Some(constant)) => self.evaluate(constant),
                    (None, None) => self
                        .refuse(format!("`{}` is not a constant", self.frame.locals[*number].name)),
                }
            }
            Kind::Global(number) => self.read_root(Root::Global(*number)),
            Kind::Swizzle(whole, _) | Kind::Member(whole, _) | Kind::Index(whole, _) => {
                let whole = self.lazy(whole)?;
                self.at(&expr.place);
                let step = self.last_step(expr)?;
                self.step(&whole, &step)
            }
            Kind::Construct(_) => {
                let parts = self.operands(expr)?;
                self.construct(ty, parts)
            }
            Kind::Convert(_) => {
                let value = self.operands(expr)?.remove(0);
                self.convert_as(&value, ty)
            }
            Kind::Unary(operator, _) => {
                let value = self.operands(expr)?.remove(0);
                self.unary(*operator, &value)
            }
            Kind::Binary(operator @ (Binary::And | Binary::Or), a, b) if *ty == Ty::BOOL => {
                self.logic(*operator, a, b)
            }
            Kind::Binary(operator, ..) => {
                let both = self.operands(expr)?;
                self.binary(*operator, &both[0], &both[1])
            }
            Kind::Choice(parts) => {
                let (mask, mut arms) = (self.evaluate(&parts[0])?.id(), [Value::Void, Value::Void]);
                self.branch(mask, |this, holds| {
                    arms[usize::from(!holds)] = this.evaluate(&parts[if holds { 1 } else { 2 }])?;
                    Ok(())
                })?;
                self.at(&expr.place);
                self.select(mask, &arms[0], &arms[1])
            }
            Kind::Builtin(Builtin::Effect(effect), operands) => self.effect(*effect, ty, operands),
            Kind::Builtin(builtin, _) => {
                let values = self.operands(expr)?;
                self.builtin(*builtin, ty, &values)
            }
            Kind::Call(callee, arguments) => self.call(*callee, arguments),
            Kind::Lookup(lookup) => self.look_up(lookup, ty),
        }
    }

    /// `a && b` or `a || b`, whose second side counts only if the first does not decide.
    fn logic(&mut self, operator: Binary, a: &Expr, b: &Expr) -> Result<Value> {
        let (first, goes_on) = (self.evaluate(a)?.id(), operator == Binary::And);
        let mut second = first;
        self.branch(first, |this, holds| {
            if holds == goes_on {
                second = this.evaluate(b)?.id();
            }
            Ok(())
        })?;
        Ok(Value::bool(self.graph.op(
            if goes_on { Op::And } else { Op::Or },
            Scalar::Bool,
            &[first, second],
        )))
    }

    fn construct(&mut self, ty: &Ty, parts: Vec<Value>) -> Result<Value> {
        Ok(match (ty, &parts[..]) {
            (Ty::Number(_, len), _) => {
                let scalars = self.each(&parts, Self::parts)?.concat();
                let scalars =
                    if let [only] = &scalars[..] { vec![only.clone(); *len] } else { scalars };
                self.assemble(ty.clone(), scalars)
            }
            (Ty::Texture(_), [Value::Outside(texture), Value::Outside(sampler)]) => Outside {
                key: format!("{} with {}", texture.key, sampler.key),
                ..Outside::clone(texture)
            }
            .into(),
            _ => self.count(ty).map(|_| Value::group(ty.clone(), parts))?,
        })
    }

    /// A conversion of any shape.
    fn convert_as(&mut self, value: &Value, ty: &Ty) -> Result<Value> {
        if let Ty::Number(scalar, _) = ty {
            return self.convert(value, *scalar);
        }
        let parts = self.parts(value)?;
        self.part_by_part(ty, |this, index, part| this.convert_as(&parts[index], part))
    }
}

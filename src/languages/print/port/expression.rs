//! Expressions, and the order in which they are evaluated.
//!
//! Operands stay in place unless one writes what another touches. Then each goes into a variable in
//! its turn, since only WGSL fixes the order.

use super::function::Writer;
use super::types::is_kept;
use super::value::Value;
use crate::ir::Language::{Glsl, Hlsl, Wgsl};
use crate::ir::module::{Binary, Builtin, Expr, Kind, Scalar, Ty};
use crate::languages::print::fold::{Known, fold};
use crate::languages::print::plan::Variable;
use std::vec::Vec;

impl<'a> Writer<'a> {
    /// An expression that can stand anywhere.
    pub(super) fn value(&mut self, expression: &'a Expr) -> Value {
        let value = self.value_or_list(expression);
        self.without_initializer_list(value)
    }

    /// An expression that is assigned, passed or returned, where GLSL and HLSL convert floats by themselves.
    pub(super) fn stored(&mut self, expression: &'a Expr) -> Value {
        let value = self.initializer(expression);
        self.without_initializer_list(value)
    }

    /// An expression for a declaration, which may be an initializer list.
    pub(super) fn initializer(&mut self, expression: &'a Expr) -> Value {
        let own = expression.other_float().filter(|own| {
            self.target.is_glsl() || self.target == Hlsl && own.ty.scalar().is_some()
        });
        Value { ty: expression.ty.clone(), ..self.value_or_list(own.unwrap_or(expression)) }
    }

    /// Operands, which `print` prints, such that they are evaluated from left to right.
    pub(super) fn in_order(
        &mut self,
        operands: &[&'a Expr],
        mut print: impl FnMut(&mut Self, &'a Expr) -> Value,
    ) -> Vec<Value> {
        let interfere = self.plan.interfere(operands);
        let each = operands.iter().enumerate().map(|(number, operand)| {
            let value = print(self, operand);
            let is_kept = interfere && number + 1 < operands.len() && value.known.is_none();
            if is_kept { self.temporary(value, "value") } else { value }
        });
        each.collect()
    }

    /// An expression, which in HLSL and Godot may be an initializer list.
    fn value_or_list(&mut self, expression: &'a Expr) -> Value {
        let (ty, inner) = (&expression.ty, expression.operands());
        self.place = &expression.place;
        let mut operands = match (&expression.kind, ty) {
            (Kind::Number(value), _) => {
                return self.number(ty.scalar().unwrap_or_default(), *value);
            }
            (Kind::Zero, _) => return self.zero(ty),
            (Kind::Convert(_), Ty::Number(Scalar::F16, _))
                if self.target.is_glsl() && expression.other_float().is_some() =>
            {
                return self.in_own_precision(expression);
            }
            (Kind::Local(number), _) => return self.variable(Variable::Local(*number)),
            (Kind::Global(number), _) => return self.variable(Variable::Global(*number)),
            (Kind::Call(callee, arguments), _) => return self.call(*callee, arguments),
            (Kind::Lookup(lookup), _) => return self.lookup(lookup, ty),
            (Kind::Choice(all), _) => return self.choice(all, ty),
            (Kind::Binary(operator @ (Binary::And | Binary::Or), a, b), Ty::Number(_, 1)) => {
                return self.logic(*operator == Binary::And, a, b);
            }
            (Kind::Construct(_), Ty::Array(..) | Ty::Struct(_)) => {
                let known = inner.iter().copied().filter(|own| is_kept(&own.ty));
                self.in_order(&known.collect::<Vec<&Expr>>(), Self::initializer)
            }
            (Kind::Construct(parts), Ty::Number(..)) if parts.len() > 1 => {
                self.in_order(&inner, Self::component)
            }
            // A select may be written for each component, where a scalar need not be repeated first.
            (Kind::Builtin(Builtin::Select, _), Ty::Number(..)) => {
                let unrepeated = inner.iter().map(|&own| match &own.kind {
                    Kind::Construct(parts)
                        if parts.len() == 1 && own.ty.scalar() != Some(Scalar::Bool) =>
                    {
                        &parts[0]
                    }
                    _ => own,
                });
                self.in_order(&unrepeated.collect::<Vec<&Expr>>(), Self::value)
            }
            (Kind::Binary(..) | Kind::Builtin(..), _) => self.operands(&inner),
            _ => self.in_order(&inner, Self::value),
        };
        self.place = &expression.place;
        let all: Option<Vec<Known>> = operands.iter().map(|own| own.known.clone()).collect();
        let folded = all.as_ref().and_then(|all| fold(expression, self.source, all));
        let computes = matches!(expression.kind, Kind::Binary(..) | Kind::Builtin(..));
        let is_number = |own: &&Expr| matches!(own.kind, Kind::Number(_));
        match &folded {
            // Compilers refuse a constant that overflows, or take it in more than 32 bits.
            Some((known, true))
                if self.target != self.source || !computes || self.target == Wgsl =>
            {
                return self.literal(ty, known);
            }
            Some((known, _))
                if matches!(expression.kind, Kind::Convert(_)) && inner.iter().all(is_number) =>
            {
                return self.literal(ty, known);
            }
            // WGSL refuses an expression of constants that is undefined, but not one of variables.
            None if all.is_some()
                && computes
                && self.target == Wgsl
                && !matches!(expression.kind, Kind::Builtin(Builtin::Inverse, _)) =>
            {
                operands[0] = self.temporary(operands[0].clone(), "value");
            }
            _ => {}
        }
        let wrapping = self.wrapping(expression, &operands);
        let value = wrapping.unwrap_or_else(|| self.combine(expression, operands));
        Value { known: folded.map(|own| own.0), ..value }
    }

    /// A part of a vector, of which GLSL and HLSL make a float by themselves.
    fn component(&mut self, expression: &'a Expr) -> Value {
        let is_float = match expression.ty.scalar() {
            Some(Scalar::F16) => self.target == Hlsl,
            scalar => scalar == Some(Scalar::F32),
        };
        match &expression.kind {
            Kind::Convert(from)
                if is_float
                    && matches!(self.target, Glsl | Hlsl)
                    && !matches!(from.kind, Kind::Number(_)) =>
            {
                self.value(from)
            }
            _ => self.value(expression),
        }
    }

    /// An expression from its printed operands.
    fn combine(&mut self, expression: &'a Expr, mut operands: Vec<Value>) -> Value {
        let ty = &expression.ty;
        match &expression.kind {
            Kind::Construct(_) if matches!(ty, Ty::Texture(_)) => {
                self.refuse(
                    "needs a texture as a parameter here, and not one that is put together",
                );
                operands.remove(0)
            }
            Kind::Construct(_) if operands.len() > 1 || !matches!(ty, Ty::Number(..)) => {
                self.construct(ty, operands)
            }
            Kind::Construct(_) => self.splat(operands.remove(0), ty.size()),
            Kind::Swizzle(whole, _) if whole.ty.size() == 1 => {
                self.splat(operands.remove(0), ty.size())
            }
            Kind::Swizzle(_, components) => {
                self.swizzle_as_written(&operands[0], components, &expression.place)
            }
            Kind::Member(_, index) => self.member(operands.remove(0), *index),
            Kind::Index(..) => self.index(operands.remove(0), operands.remove(0)),
            Kind::Convert(_) => self.convert(operands.remove(0), ty),
            Kind::Unary(operator, _) => self.unary(*operator, operands.remove(0)),
            Kind::Binary(operator, ..) => {
                self.binary(*operator, operands.remove(0), operands.remove(0), ty)
            }
            Kind::Builtin(Builtin::Select, all) => {
                // Both values are evaluated, which a `?` would not do.
                for (value, own) in operands.iter_mut().zip(all).skip(1) {
                    if self.target != Wgsl && self.plan.has_effect(own) {
                        *value = self.reusable(value.clone());
                    }
                }
                self.select(operands, ty)
            }
            Kind::Builtin(builtin, _) => self.builtin(*builtin, operands, ty),
            _ => unreachable!("the others have no operands, or evaluate them in their own way"),
        }
    }
}

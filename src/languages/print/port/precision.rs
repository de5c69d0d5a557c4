//! Conversions between halves and f32, where a language has no cast that makes them.
//!
//! GLSL computes an operation in the highest precision of its operands, and only a variable can change a
//! value's precision. HLSL also widens a half by itself, beside a float.

use super::function::Writer;
use super::value::{Value, widened};
use crate::ir::Language::{Hlsl, Metal, Wgsl};
use crate::ir::Op;
use crate::ir::module::{Builtin, Expr, Kind, Scalar};
use crate::languages::print::plan::Variable;
use std::format;
use std::string::String;
use std::vec::Vec;

/// Whether it is f32, and a half is widened somewhere in it.
fn has_half(expression: &Expr) -> bool {
    expression.ty.scalar() == Some(Scalar::F32) && expression.has(&|own| widened(own).is_some())
}

impl<'a> Writer<'a> {
    /// Whether it is f32 by itself, and not only by a conversion. A literal has no precision, and Mesa
    /// takes a named constant for a literal.
    fn is_wide(&self, expression: &Expr) -> bool {
        let operands = expression.operands();
        let has_wide = || operands.iter().any(|own| self.is_wide(own));
        let is_wide = match expression.kind {
            Kind::Number(_) | Kind::Zero => false,
            Kind::Global(number) => self.plan.constants[number].is_none(),
            Kind::Local(number) => self.routine.locals[number].constant.is_none(),
            Kind::Convert(_) => expression.other_float().is_none(),
            Kind::Builtin(Builtin::Select, _)
            | Kind::Choice(_)
            | Kind::Construct(_)
            | Kind::Swizzle(..) => has_wide(),
            Kind::Unary(..) | Kind::Binary(..) | Kind::Builtin(..) => {
                has_wide() || operands.iter().any(|own| has_half(own))
            }
            _ => true,
        };
        is_wide && expression.ty.scalar() == Some(Scalar::F32)
    }

    /// The operands of arithmetic. If that is to be in f32, one of them is made to be f32 by itself.
    pub(super) fn operands(&mut self, operands: &[&'a Expr]) -> Vec<Value> {
        if matches!(self.target, Wgsl | Metal) {
            return self.in_order(operands, Self::value);
        }
        let mut has_float = operands.iter().any(|own| self.is_wide(own));
        self.in_order(operands, |this, operand| match widened(operand) {
            Some(half) if has_float => Value { ty: operand.ty.clone(), ..this.value(half) },
            _ if has_float || !has_half(operand) => this.value(operand),
            _ => {
                has_float = true;
                if this.target == Hlsl {
                    this.value(operand)
                } else {
                    this.in_own_precision(operand)
                }
            }
        })
    }

    /// A value in a variable of its precision. One that never changes is converted only once.
    pub(super) fn in_own_precision(&mut self, expression: &'a Expr) -> Value {
        let inner = expression.other_float().unwrap_or(expression);
        let value = Value { ty: expression.ty.clone(), ..self.value(inner) };
        let text = value.text.flat();
        if let Some((_, earlier)) = self.converted.iter().find(|own| own.0 == text) {
            return earlier.clone();
        } else if value.known.is_some() {
            return value;
        }
        let ending = if value.scalar() == Scalar::F16 { "f16" } else { "f32" };
        let held = self
            .temporary(value, &format!("{}_{ending}", self.hint(inner).unwrap_or("value".into())));
        let is_fixed = Variable::of(inner).is_some_and(|own| !self.is_written(own));
        if is_fixed && !inner.has(&|own| matches!(own.kind, Kind::Index(..))) {
            self.converted.push((text, held.clone()));
        }
        held
    }

    /// A name for a value, from the first variable or function in it.
    fn hint(&self, expression: &Expr) -> Option<String> {
        let mut inner = expression.operands().into_iter().filter_map(|own| self.hint(own));
        Some(match &expression.kind {
            Kind::Local(_) | Kind::Global(_) => {
                self.variable_name(Variable::of(expression)?).into()
            }
            Kind::Member(whole, index) => whole.ty.part_name(*index),
            Kind::Call(callee, _) => String::from(&*self.plan.module.functions[*callee].name),
            Kind::Builtin(Builtin::Op(Op::Dot), _) => inner.collect::<Vec<String>>().join("_dot_"),
            Kind::Swizzle(_, components) => {
                let letters = components.iter().map(|&at| ['x', 'y', 'z', 'w'][at]);
                format!("{}_{}", inner.next()?, letters.collect::<String>())
            }
            Kind::Convert(_) | Kind::Construct(_) | Kind::Index(..) => inner.next()?,
            _ => format!("{}_term", inner.next()?.trim_end_matches("_term")),
        })
    }
}

//! Signed integers in Metal. Their overflow is undefined there, as in C++, while it wraps in the other
//! languages. So what may overflow is computed in `uint`, as in `int(uint(a) * 31u + uint(b))`.

use super::function::Writer;
use super::value::Value;
use crate::ir::Language::{self, Metal};
use crate::ir::Op;
use crate::ir::module::{Binary, Builtin, Expr, Kind, Scalar, Ty, Unary};
use crate::languages::print::expression::{Expression, Precedence};
use std::vec;
use std::vec::Vec;

/// Whether a port has to make signed integers wrap.
pub fn is_needed(source: Language, target: Language) -> bool {
    target == Metal && source != Metal
}

/// Whether an expression's text shows that it is a `uint` or a vector of those.
fn is_unsigned(text: &Expression) -> bool {
    match text {
        Expression::Atom(own) => {
            own.strip_suffix('u').is_some_and(|own| own.parse::<u32>().is_ok())
        }
        Expression::List(open, inner, _) if open == "(" => inner.iter().all(is_unsigned),
        Expression::List(open, ..) => ["uint(", "uint2(", "uint3(", "uint4("].contains(&&**open),
        Expression::Chain(Precedence::Sum | Precedence::Product | Precedence::Bits, chain) => {
            is_unsigned(&chain[0].1)
        }
        _ => false,
    }
}

impl Writer<'_> {
    /// Whether an operation, or the compound assignment to this target, may overflow in the port.
    fn may_overflow(&self, expression: &Expr) -> bool {
        is_needed(self.source, self.target)
            && expression.ty.scalar() == Some(Scalar::I32)
            && !self.in_range.contains(expression)
    }

    /// An expression from its printed operands, if it has to be made to wrap.
    pub(super) fn wrapping(&mut self, expression: &Expr, operands: &[Value]) -> Option<Value> {
        let is_shift = matches!(expression.kind, Kind::Binary(Binary::ShiftLeft, ..));
        // An operation on constants that overflows has been replaced by its value.
        let is_constant = operands.iter().all(|own| own.known.is_some());
        if !self.may_overflow(expression) || (is_constant && !is_shift) {
            return None;
        }
        let ty = &expression.ty;
        match (&expression.kind, operands) {
            (Kind::Binary(operator, ..), [a, b]) => {
                self.wrapping_binary(*operator, a, b, expression)
            }
            (Kind::Unary(Unary::Negate, _), [only]) => Some(self.wrapping_negation(only)),
            (Kind::Builtin(Builtin::Op(Op::Abs), _), [only]) => {
                let value = self.reusable(only.clone());
                let negation = self.wrapping_negation(&value);
                Some(self.operation(Op::Max, vec![value, negation], ty))
            }
            (Kind::Builtin(builtin @ (Builtin::MultiplyAdd | Builtin::Op(Op::Dot)), _), _) => {
                let operands: Vec<Value> = operands.iter().map(|own| self.unsigned(own)).collect();
                let result = self.builtin(*builtin, operands, &ty.of(Scalar::U32));
                Some(self.convert(result, ty))
            }
            _ => None,
        }
    }

    /// [`Self::wrapping`] for a binary operator. `expression` is the operation, or the target of an assignment.
    pub(super) fn wrapping_binary(
        &mut self,
        operator: Binary,
        a: &Value,
        b: &Value,
        expression: &Expr,
    ) -> Option<Value> {
        let b = match operator {
            _ if !self.may_overflow(expression) => return None,
            Binary::Add | Binary::Sub | Binary::Mul => self.unsigned(b),
            Binary::ShiftLeft => b.clone(),
            _ => return None,
        };
        let a = self.unsigned(a);
        let result = self.binary(operator, a, b, &expression.ty.of(Scalar::U32));
        Some(self.convert(result, &expression.ty))
    }

    fn wrapping_negation(&mut self, value: &Value) -> Value {
        let unsigned = self.unsigned(value);
        let negation = self.unary(Unary::Negate, unsigned);
        self.convert(negation, &value.ty)
    }

    /// A signed integer's bits. One that has just been converted from those gets no second conversion.
    fn unsigned(&mut self, value: &Value) -> Value {
        let (signed, ty): (_, Ty) = (self.ty(&value.ty) + "(", value.ty.of(Scalar::U32));
        let is_named = value.text.flat().replace(&signed, "").contains(char::is_alphabetic);
        match (&value.text, &value.known) {
            (_, Some(known)) if !is_named && value.is(|x| x >= 0.0) => self.literal(&ty, known),
            (Expression::List(open, inner, _), _)
                if *open == signed && matches!(&inner[..], [only] if is_unsigned(only)) =>
            {
                Value::new(inner[0].clone(), &ty)
            }
            _ => self.convert(value.clone(), &ty),
        }
    }
}

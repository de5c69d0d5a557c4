//! Operators and conversions. Where the source leaves an integer's result undefined, any will do, and
//! elsewhere the languages agree with `Integer`.

use super::function::Writer;
use super::generic::is_square;
use super::value::{Form, Value};
use crate::ir::module::{Binary, Scalar, Ty, Unary};
use crate::languages::print::expression::{Expression, Precedence};
use std::vec;

impl Writer<'_> {
    pub(super) fn unary(&mut self, operator: Unary, value: Value) -> Value {
        let ty = value.ty.clone();
        match (operator, &ty) {
            (Unary::Not, Ty::Number(_, 1)) => value.negated(),
            (Unary::Not, _) | (_, Ty::Matrix(..)) => {
                self.by_parts(&ty, vec![value], |this, mut own, _| {
                    this.unary(operator, own.remove(0))
                })
            }
            _ => {
                let value =
                    if value.scalar().is_float() { value.unnamed() } else { self.lifted(value) };
                Value {
                    text: Expression::prefix(
                        if operator == Unary::Negate { "-" } else { "!" },
                        value.text,
                    ),
                    ..value
                }
            }
        }
    }

    pub(super) fn binary(&mut self, operator: Binary, a: Value, b: Value, ty: &Ty) -> Value {
        let has_operator = match (operator, ty) {
            (Binary::Add | Binary::Sub, Ty::Matrix(..)) => is_square(ty) && a.ty == b.ty,
            (Binary::Mul, Ty::Matrix(..)) => {
                is_square(ty) && b.ty.size() == 1 && !matches!(b.form, Form::Named)
            }
            (_, Ty::Number(scalar, len)) => *scalar != Scalar::Bool || *len == 1,
            _ => false,
        };
        if !has_operator {
            return self.by_parts(ty, vec![a, b], |this, mut own, part| {
                this.binary(operator, own.remove(0), own.remove(0), part)
            });
        }
        self.has_equal_operands |= !operator.compares()
            && !matches!(operator, Binary::Add | Binary::Mul)
            && a.text.flat() == b.text.flat();
        let (sign, level) = match operator {
            Binary::And => return a.and(b),
            Binary::Or => return a.or(b),
            Binary::Unequal => return self.binary(Binary::Equal, a, b, ty).negated(),
            Binary::Equal => return self.compare("equal", a.stored(), b.stored()),
            Binary::Less => return self.compare("less", a, b),
            Binary::AtMost => return self.compare("at_most", a, b),
            Binary::Greater => return self.compare("greater", a, b),
            Binary::AtLeast => return self.compare("at_least", a, b),
            Binary::Rem if a.scalar().is_float() => return self.remainder(a, b, ty),
            Binary::Add => ("+", Precedence::Sum),
            Binary::Sub => ("-", Precedence::Sum),
            Binary::Mul => ("*", Precedence::Product),
            Binary::Div => ("/", Precedence::Product),
            Binary::Rem => ("%", Precedence::Product),
            Binary::BitAnd => ("&", Precedence::Bits),
            Binary::BitOr => ("|", Precedence::Bits),
            Binary::BitXor => ("^", Precedence::Bits),
            Binary::ShiftLeft => ("<<", Precedence::Bits),
            Binary::ShiftRight => (">>", Precedence::Bits),
        };
        let is_shift = matches!(operator, Binary::ShiftLeft | Binary::ShiftRight);
        let (a, b, form) = match a.scalar() {
            // Rust's own integers would overflow, and a scalar has no operator for a vector on its right.
            Scalar::I32 | Scalar::U32 => {
                let a =
                    if a.is_lifted() || is_shift || !b.is_lifted() { self.lifted(a) } else { a };
                let a = if a.is_lifted() { self.splat(a, ty.size()) } else { a };
                (
                    a,
                    if is_shift { self.convert(b.clone(), &b.ty.of(Scalar::U32)) } else { b },
                    Form::Lifted,
                )
            }
            _ if a.is_lifted() || b.is_lifted() => (a, b, Form::Lifted),
            _ => (a.unnamed(), b.unnamed(), Form::Literal),
        };
        Value { text: Expression::binary(a.text, sign, level, b.text), ty: ty.clone(), form }
    }

    fn compare(&mut self, name: &str, a: Value, b: Value) -> Value {
        Value::call(name, self.anchored(vec![a, b]), &Ty::BOOL)
    }

    /// The same shape with another scalar.
    pub(super) fn convert(&mut self, value: Value, ty: &Ty) -> Value {
        let (from, to) = (value.scalar(), ty.scalar().unwrap_or_default());
        let is_digits =
            matches!(&value.text, Expression::Atom(text) if text.parse::<i32>().is_ok());
        let name = match (from, to, ty.size()) {
            _ if from == to || from.is_float() && to.is_float() => {
                return Value { ty: ty.clone(), ..value };
            }
            _ if is_digits && to.is_integer() => return Value { ty: ty.clone(), ..value },
            (_, Scalar::Bool, _) => {
                return self.binary(Binary::Unequal, value, Value::literal(from, 0.0), ty);
            }
            (Scalar::Bool, ..) => {
                return self.by_parts(ty, vec![value], |this, mut own, _| {
                    this.select(own.remove(0), Value::literal(to, 1.0), Value::literal(to, 0.0))
                });
            }
            (_, Scalar::I32, _) => "to_int".into(),
            (_, Scalar::U32, _) => "to_uint".into(),
            (.., 1) => "to_float".into(),
            _ => self.ty(ty) + "::from_integers",
        };
        Value::call(&name, [self.lifted(value)], ty)
    }
}

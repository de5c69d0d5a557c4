//! Operators and conversions, with the source's rules for integers.

use super::function::Writer;
use super::value::{Value, negation};
use crate::ir::Language::{Glsl, Godot, Hlsl, Metal, Wgsl};
use crate::ir::Op;
use crate::ir::module::{Binary, Scalar, Ty, Unary};
use crate::languages::print::expression::{Expression, Precedence};
use std::vec::Vec;
use std::{format, vec};

/// An operator's sign, how tightly it binds, and GLSL's function for it on vectors.
fn spelled(operator: Binary) -> (&'static str, Precedence, &'static str) {
    use Precedence::{Bits, Comparison, Logic, Product, Sum};

    match operator {
        Binary::Add => ("+", Sum, ""),
        Binary::Sub => ("-", Sum, ""),
        Binary::Mul => ("*", Product, ""),
        Binary::Div => ("/", Product, ""),
        Binary::Rem => ("%", Product, ""),
        Binary::Less => ("<", Comparison, "lessThan"),
        Binary::AtMost => ("<=", Comparison, "lessThanEqual"),
        Binary::Greater => (">", Comparison, "greaterThan"),
        Binary::AtLeast => (">=", Comparison, "greaterThanEqual"),
        Binary::Equal => ("==", Comparison, "equal"),
        Binary::Unequal => ("!=", Comparison, "notEqual"),
        Binary::And => ("&&", Logic, ""),
        Binary::Or => ("||", Logic, ""),
        Binary::BitAnd => ("&", Bits, ""),
        Binary::BitOr => ("|", Bits, ""),
        Binary::BitXor => ("^", Bits, ""),
        Binary::ShiftLeft => ("<<", Bits, ""),
        Binary::ShiftRight => (">>", Bits, ""),
    }
}

/// Two values around an operator's sign.
pub fn infix(operator: Binary, a: Value, b: Value, ty: &Ty) -> Value {
    let (sign, level, _) = spelled(operator);
    Value::new(Expression::binary(a.text, sign, level, b.text), ty)
}

/// A value, in hexadecimal if it is a number that reads better as bits.
fn as_bits(value: Value) -> Value {
    let Expression::Atom(text) = &value.text else { return value };
    let (digits, ending) = text.split_at(text.trim_end_matches('u').len());
    match digits.parse::<u32>() {
        Ok(number @ 255..) => {
            Value { text: Expression::Atom(format!("{number:#x}{ending}")), ..value }
        }
        _ => value,
    }
}

impl Writer<'_> {
    pub(super) fn unary(&mut self, operator: Unary, value: Value) -> Value {
        let (ty, is_glsl) = (value.ty.clone(), self.target.is_glsl());
        let text = match (operator, &ty) {
            (Unary::Not, Ty::Number(_, 1)) => negation(value.text),
            (Unary::Not, _) if is_glsl => self.apply("not", vec![value.text]),
            (Unary::Not, _) => Expression::prefix("!", value.text),
            (Unary::Complement, _) => Expression::prefix("~", as_bits(value).text),
            (Unary::Negate, Ty::Number(Scalar::U32, _)) => {
                return infix(Binary::Sub, self.number(Scalar::U32, 0.0), value, &ty);
            }
            (Unary::Negate, Ty::Matrix(scalar, ..)) if !matches!(self.target, Glsl | Hlsl) => {
                return infix(Binary::Mul, value, self.number(*scalar, -1.0), &ty);
            }
            (Unary::Negate, _) => Expression::prefix("-", value.text),
        };
        Value::new(text, &ty)
    }

    pub(super) fn binary(&mut self, operator: Binary, a: Value, b: Value, ty: &Ty) -> Value {
        let (len, is_glsl) = (ty.size(), self.target.is_glsl());
        match operator {
            _ if matches!(ty, Ty::Matrix(..)) => self.matrix_arithmetic(operator, a, b, ty),
            Binary::Rem if a.scalar().is_float() => self.operation(Op::Rem, vec![a, b], ty),
            Binary::Div | Binary::Rem if a.scalar().is_integer() => {
                self.division(operator, a, b, ty)
            }
            Binary::ShiftLeft | Binary::ShiftRight => self.shift(operator, a, b, ty),
            Binary::BitAnd | Binary::BitOr | Binary::BitXor => {
                let a = self.splat(as_bits(a), len);
                let b = self
                    .splat(as_bits(b), if matches!(self.target, Wgsl | Godot) { len } else { 1 });
                infix(operator, a, b, ty)
            }
            Binary::And | Binary::Or if len > 1 => match self.target {
                Wgsl | Metal => {
                    let bits = if operator == Binary::And { Binary::BitAnd } else { Binary::BitOr };
                    let (a, b) = (self.splat(a, len), self.splat(b, len));
                    infix(if self.target == Wgsl { bits } else { operator }, a, b, ty)
                }
                _ => self.by_parts(ty, vec![a, b], |_, mut own| {
                    infix(operator, own.remove(0), own.remove(0), &Ty::BOOL)
                }),
            },
            _ if operator.compares() && len > 1 && (is_glsl || self.target == Wgsl) => {
                let (a, b) = (self.splat(a, len), self.splat(b, len));
                if is_glsl {
                    self.applied(spelled(operator).2, [a, b], ty)
                } else {
                    infix(operator, a, b, ty)
                }
            }
            _ => infix(operator, a, b, ty),
        }
    }

    fn matrix_arithmetic(&mut self, operator: Binary, a: Value, b: Value, ty: &Ty) -> Value {
        let are_matrices = a.ty == b.ty;
        let has_operator = match (operator, self.target) {
            (Binary::Mul, Glsl | Godot) if are_matrices => {
                return self.applied("matrixCompMult", [a, b], ty);
            }
            // glslang takes HLSL's `*` of two matrices for their product.
            (Binary::Mul, Hlsl) => !are_matrices,
            (Binary::Rem, _) => false,
            (_, Glsl | Hlsl) => true,
            (Binary::Add | Binary::Sub, _) => are_matrices,
            (Binary::Mul, _) => !are_matrices,
            _ => false,
        };
        if has_operator {
            return infix(operator, a, b, ty);
        }
        self.by_parts(ty, vec![a, b], |this, mut own| {
            this.binary(operator, own.remove(0), own.remove(0), &ty.part(0))
        })
    }

    fn division(&mut self, operator: Binary, a: Value, b: Value, ty: &Ty) -> Value {
        let is_signed = a.scalar() == Scalar::I32;
        let is_guarded =
            self.source == Wgsl && self.target != Wgsl && !b.is(|x| x != 0.0 && x != -1.0);
        // HLSL's compilers disagree about `%` of mixed signs, and GLSL leaves it undefined.
        let is_unsure = self.target.is_glsl() || self.target == Hlsl && self.source != Hlsl;
        let truncates = is_signed && !self.source.is_glsl() && is_unsure;
        let helper = match (operator, is_guarded, is_signed) {
            (Binary::Div, true, true) => "divide_int",
            (Binary::Div, true, false) => "divide_uint",
            (_, true, true) => "remainder_int",
            (_, true, false) => "remainder_uint",
            (Binary::Rem, ..) if truncates && !(a.is(|x| x >= 0.0) && b.is(|x| x > 0.0)) => {
                "truncated_remainder"
            }
            _ => {
                let b = self.opaque(b, "divisor", |x| x == 0.0);
                let a = self.splat(a, if self.target == Godot { ty.size() } else { 1 });
                return infix(operator, a, b, ty);
            }
        };
        self.by_parts(ty, vec![a, b], |this, own| this.helper(helper, own, &ty.part(0)))
    }

    fn shift(&mut self, operator: Binary, value: Value, mut count: Value, ty: &Ty) -> Value {
        let wraps = |language| matches!(language, Wgsl | Hlsl);
        let scalar = match self.target {
            Wgsl => Scalar::U32,
            Godot => value.scalar(),
            Metal if ty.size() > 1 => value.scalar(),
            _ => count.scalar(),
        };
        let wanted = count.ty.of(scalar);
        let is_small = count.is(|x| (0.0..32.0).contains(&x));
        let is_number = matches!(&count.text, Expression::Atom(own) if own.starts_with(|c: char| c.is_ascii_digit()));
        count = match &count.known {
            Some(known) if !is_small || is_number => self
                .literal(&wanted, &known.iter().map(|x| x.rem_euclid(32.0)).collect::<Vec<f64>>()),
            _ if is_small || wraps(self.target) || !wraps(self.source) => {
                self.convert(count, &wanted)
            }
            _ => {
                let (count, mask) = (self.convert(count, &wanted), self.number(scalar, 31.0));
                self.binary(Binary::BitAnd, count, mask, &wanted)
            }
        };
        let count = self.opaque(count, "count", |x| x > 31.0);
        let count = self.splat(count, if self.target == Wgsl { ty.size() } else { 1 });
        infix(operator, self.splat(as_bits(value), ty.size()), count, ty)
    }

    /// The same shape with another scalar.
    pub(super) fn convert(&mut self, value: Value, ty: &Ty) -> Value {
        let (Some(from), Some(to)) = (value.ty.element(), ty.element()) else { return value };
        if from == to || (from.is_float() && to.is_float() && !self.is_half(Scalar::F16)) {
            return Value { ty: ty.clone(), ..value };
        }
        let saturates =
            self.source == Wgsl && self.target != Wgsl && from.is_float() && to.is_integer();
        if saturates && value.known.is_none() {
            let helper = if to == Scalar::I32 { "to_int" } else { "to_uint" };
            let wide = value.ty.of(Scalar::F32);
            let value = self.convert(value, &wide);
            return self
                .by_parts(ty, vec![value], |this, own| this.helper(helper, own, &ty.part(0)));
        }
        let name = self.ty(ty);
        match (ty, self.target) {
            (Ty::Array(element, _), _) => {
                self.by_parts(ty, vec![value], |this, mut own| this.convert(own.remove(0), element))
            }
            (Ty::Matrix(..), Hlsl) => {
                Value::new(Expression::prefix(&format!("({name})"), value.text), ty)
            }
            _ => self.applied(&name, [value], ty),
        }
    }

    /// Bools, and the values for true and for false.
    pub(super) fn select(&mut self, mut operands: Vec<Value>, ty: &Ty) -> Value {
        let is_float = ty.scalar().is_some_and(Scalar::is_float);
        let is_scalar = operands[0].ty.size() == 1;
        let name = match self.target {
            Wgsl if !matches!(ty, Ty::Number(..)) => {
                let operands: Vec<Value> =
                    operands.into_iter().map(|own| self.reusable(own)).collect();
                let name = self.new_name("chosen");
                let result = self.bind(&name, operands[2].clone(), true);
                let ((), yes) = self.capture(|this| this.set(&result, operands[1].clone()));
                self.branch(operands[0].text.clone(), yes, Vec::new());
                return result;
            }
            Wgsl => "select",
            _ if is_scalar => {
                let len = if matches!(ty, Ty::Number(..)) { ty.size() } else { 1 };
                let [mask, yes, no] =
                    [1, len, len].map(|len| self.splat(operands.remove(0), len).text);
                return Value::new(Expression::choice(mask, yes, no), ty);
            }
            Metal => "select",
            Glsl | Godot if is_float => "mix",
            // HLSL took `?` for vectors before 2021, and takes only `select` since.
            _ => return self.by_parts(ty, operands, |this, own| this.select(own, &ty.part(0))),
        };
        let mask = operands.remove(0);
        let [yes, no] = [0; 2].map(|at| self.splat(operands.remove(at), ty.size()));
        self.applied(name, [no, yes, mask], ty)
    }
}

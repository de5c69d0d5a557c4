//! The built-in functions, and what stands for one that `shader!` lacks.

use super::function::Writer;
use super::generic::is_square;
use super::value::Value;
use crate::ir::Op;
use crate::ir::module::{Binary, Builtin, Scalar, Ty, Unary};
use crate::languages::print::spelling::snake_case;
use std::vec::Vec;
use std::{format, vec};

fn float(value: f64) -> Value {
    Value::literal(Scalar::F32, value)
}

impl Writer<'_> {
    pub(super) fn builtin(&mut self, builtin: Builtin, mut operands: Vec<Value>, ty: &Ty) -> Value {
        let mut next = || operands.remove(0);
        let first = next();
        match builtin {
            Builtin::Op(op) => self.operation(op, [vec![first], operands].concat(), ty),
            Builtin::Radians => self.binary(Binary::Mul, first, float(1_f64.to_radians()), ty),
            Builtin::Degrees => self.binary(Binary::Div, first, float(1_f64.to_radians()), ty),
            Builtin::MultiplyAdd => {
                let product = self.binary(Binary::Mul, first, next(), ty);
                self.binary(Binary::Add, product, next(), ty)
            }
            Builtin::FaceForward => {
                let cosine = self.operation(Op::Dot, operands, &Ty::FLOAT);
                let (faces, normal) = (
                    self.binary(Binary::Less, cosine, float(0.0), &Ty::BOOL),
                    self.reusable(first, "normal"),
                );
                let turned = self.unary(Unary::Negate, normal.clone());
                self.select(faces, normal, turned)
            }
            Builtin::All | Builtin::Any => {
                let (bools, join) = (
                    self.reusable(first, "bools"),
                    if builtin == Builtin::All { Value::and } else { Value::or },
                );
                (1..bools.ty.size()).map(|at| bools.part(at)).fold(bools.part(0), join)
            }
            Builtin::Select if first.ty.size() == 1 => self.select(first, next(), next()),
            Builtin::Select => {
                self.by_parts(ty, vec![first, next(), next()], |this, mut own, _| {
                    this.select(own.remove(0), own.remove(0), own.remove(0))
                })
            }
            Builtin::Product => self.product(first, next(), ty),
            Builtin::Transpose if !is_square(ty) => {
                let matrix = self.reusable(first, "matrix");
                let row = |at: usize| {
                    self.construct(
                        &ty.part(0),
                        (0..ty.part(0).size()).map(|own| matrix.part(own).part(at)).collect(),
                    )
                };
                let rows = (0..ty.count().unwrap_or(0)).map(row).collect();
                self.construct(ty, rows)
            }
            Builtin::Transpose => Value::call("transpose", [first], ty),
            Builtin::Determinant => Value::call("determinant", [first], ty),
            Builtin::Inverse => Value::call("inverse", [first], ty),
            Builtin::Bitcast => self.bitcast(first, ty),
            Builtin::CountOnes => self.lifted(first).method("count_ones", [], ty),
            Builtin::ReverseBits => self.lifted(first).method("reverse_bits", [], ty),
            Builtin::Derivative(along, grain) => self.derivative(along, grain, ty),
            Builtin::Pack(packing) => self.pack(packing, first),
            Builtin::Unpack(packing) => self.unpack(packing, first, ty),
            Builtin::HighestBit => self.highest_bit(first, ty),
            Builtin::LowestBit => self.find_bit("lowest_bit", first, ty),
            Builtin::ExtractBits => self.extract_bits([first, next(), next()], ty),
            Builtin::InsertBits => self.insert_bits([first, next(), next(), next()], ty),
            Builtin::ArrayLength => unreachable!("a buffer's array is no value"),
            Builtin::Effect(_) => unreachable!("a module with an effect is not printed"),
        }
    }

    /// The product of linear algebra.
    fn product(&mut self, a: Value, b: Value, ty: &Ty) -> Value {
        match (&a.ty, &b.ty) {
            (Ty::Number(..), _) if is_square(&b.ty) => {
                self.product(Value::call("transpose", [b.clone()], &b.ty), a, ty)
            }
            _ if is_square(&a.ty) && (is_square(&b.ty) || matches!(b.ty, Ty::Number(..))) => {
                Value { ty: ty.clone(), ..self.binary(Binary::Mul, a, b, &Ty::FLOAT) }
            }
            (Ty::Matrix(..), Ty::Number(_, count)) => {
                let (count, a, b) = (
                    *count,
                    self.reusable(a.clone(), "matrix"),
                    self.reusable(b.clone(), "weights"),
                );
                let terms: Vec<Value> = (0..count)
                    .map(|at| self.binary(Binary::Mul, a.part(at), b.part(at), ty))
                    .collect();
                terms
                    .into_iter()
                    .reduce(|sum, term| self.binary(Binary::Add, sum, term, ty))
                    .expect("it has a column")
            }
            _ => {
                let a = self.reusable(a, "value");
                self.by_parts(ty, vec![b], |this, mut own, part| match a.ty {
                    Ty::Number(..) => this.operation(Op::Dot, vec![a.clone(), own.remove(0)], part),
                    _ => this.product(a.clone(), own.remove(0), part),
                })
            }
        }
    }

    fn truncated(&mut self, value: Value) -> Value {
        let value = self.lifted(value);
        let (ty, value) = (value.ty.clone(), self.reusable(value, "value"));
        let whole = Value::call("floor", [Value::call("abs", [value.clone()], &ty)], &ty);
        self.binary(Binary::Mul, Value::call("sign", [value], &ty), whole, &ty)
    }

    /// The remainder of floats, with the sign of the first.
    pub(super) fn remainder(&mut self, a: Value, b: Value, ty: &Ty) -> Value {
        let (a, b) = (self.reusable(a, "value"), self.reusable(b, "divisor"));
        let quotient = self.binary(Binary::Div, a.clone(), b.clone(), ty);
        let whole = self.truncated(quotient);
        let multiple = self.binary(Binary::Mul, whole, b, ty);
        self.binary(Binary::Sub, a, multiple, ty)
    }

    pub(super) fn operation(&mut self, op: Op, operands: Vec<Value>, ty: &Ty) -> Value {
        let len = operands.iter().map(|own| own.ty.size()).max().unwrap_or(1);
        let mut operands = self.anchored(operands);
        let (scalar, at) = (operands[0].scalar(), |at: usize| operands[at].clone());
        let name = match op {
            Op::Dot if len == 1 => return self.binary(Binary::Mul, at(0), at(1), ty),
            Op::Dot if scalar.is_integer() => {
                let products = self.binary(Binary::Mul, at(0), at(1), &Ty::Number(scalar, len));
                let products = self.temporary(products, "products");
                return (1..len).fold(products.part(0), |sum, at| {
                    self.binary(Binary::Add, sum, products.part(at), ty)
                });
            }
            Op::Distance if len == 1 => {
                return Value::call("abs", [self.binary(Binary::Sub, at(0), at(1), ty)], ty);
            }
            Op::Length if len == 1 => "abs".into(),
            Op::Normalize if len == 1 => "sign".into(),
            Op::Sign if scalar.is_integer() => {
                let low = Value::literal(scalar, if scalar == Scalar::I32 { -1.0 } else { 0.0 });
                return Value::call("clamp", [at(0), low, Value::literal(scalar, 1.0)], ty);
            }
            Op::Trunc => return self.truncated(at(0)),
            Op::Rem => return self.remainder(at(0), at(1), ty),
            Op::Atan => return Value::call("atan2", [at(0), float(1.0)], ty),
            Op::QuantizeToHalf => {
                let bits = self.helper("to_half_bits", operands, &ty.of(Scalar::U32));
                return self.helper("from_half_bits", vec![bits], ty);
            }
            Op::CopySign => return self.helper("copy_sign", operands, ty),
            Op::AnySin => "sin".into(),
            Op::AnyCos => "cos".into(),
            Op::GpuPow => "pow".into(),
            Op::Mod => "modulo".into(),
            Op::StrictSmoothstep => "smoothstep".into(),
            Op::StrictClamp => "clamp".into(),
            _ => snake_case(&format!("{op:?}")),
        };
        // The first two operands are joined, which two plain integers cannot be.
        if scalar.is_integer() && !operands.iter().take(2).any(Value::is_lifted) {
            operands[0] = self.lifted(at(0));
        }
        Value::call(&name, operands, ty)
    }
}

//! A module's built-in functions.

use super::Executor;
use super::value::Value;
use crate::ir::Op;
use crate::ir::effort::Result;
use crate::ir::module::{Builtin, Scalar, Ty};
use std::vec::Vec;

/// A degree in radians.
const DEGREE: f64 = 1_f32.to_radians() as f64;

impl Executor<'_> {
    pub(super) fn builtin(&mut self, builtin: Builtin, ty: &Ty, values: &[Value]) -> Result<Value> {
        let (all, scalar): (Vec<&Value>, _) =
            (values.iter().collect(), ty.scalar().unwrap_or_default());
        Ok(match (builtin, values) {
            // With its limits in order, every language's `clamp` is the same.
            (Builtin::Op(Op::Clamp), [_, low, high]) if self.are_in_order(low, high) => {
                self.apply(Op::StrictClamp, &all)
            }
            // GLSL rounds to a half only by packing, so each component gets its own operation.
            (Builtin::Op(op @ Op::QuantizeToHalf), _) => {
                self.per_part(scalar, &all, |this, own| Ok(this.apply(op, &[&own[0]])))?
            }
            (Builtin::Op(op), _) => self.apply(op, &all),
            (Builtin::Radians, [x]) => self.by(Op::Mul, x, DEGREE),
            (Builtin::Degrees, [x]) => self.by(Op::Div, x, DEGREE),
            (Builtin::MultiplyAdd, [a, b, c]) => {
                let product = self.apply(Op::Mul, &[a, b]);
                self.apply(Op::Add, &[&product, c])
            }
            (Builtin::FaceForward, [normal, incident, reference]) => {
                let cosine = self.apply(Op::Dot, &[reference, incident]);
                let (faces, turned) =
                    (self.by(Op::Less, &cosine, 0.0), self.apply(Op::Neg, &[normal]));
                self.select(faces.id(), normal, &turned)?
            }
            (Builtin::All | Builtin::Any, [bools]) => {
                let op = if builtin == Builtin::All { Op::And } else { Op::Or };
                let parts = self.parts(bools)?.into_iter();
                parts.reduce(|earlier, next| self.apply(op, &[&earlier, &next])).unwrap_or_default()
            }
            (Builtin::Select, [Value::Node(mask, Scalar::Bool, _), yes, no]) => {
                self.select(*mask, yes, no)?
            }
            (Builtin::Select, _) => {
                self.per_part(scalar, &all, |this, own| this.select(own[0].id(), &own[1], &own[2]))?
            }
            (Builtin::Product, [a, b]) => self.product(a, b)?,
            (Builtin::Transpose, [matrix]) => self.transpose(matrix, ty)?,
            (Builtin::Determinant, [matrix]) => self.determinant(matrix)?,
            (Builtin::Inverse, [matrix]) => self.inverse(matrix)?,
            (Builtin::Bitcast, [x]) => self.bitcast(x, scalar)?,
            (Builtin::Pack(packing), [floats]) => self.pack_floats(packing, floats)?,
            (Builtin::Unpack(packing), [word]) => self.unpack_floats(packing, word)?,
            (Builtin::CountOnes, _) => self.apply(Op::CountOnes, &all),
            (Builtin::ReverseBits, _) => self.apply(Op::ReverseBits, &all),
            (Builtin::HighestBit, _) => self.apply(Op::HighestBit, &all),
            (Builtin::LowestBit, _) => self.apply(Op::LowestBit, &all),
            (Builtin::ExtractBits, [x, offset, count]) => self.extract_bits(x, offset, count)?,
            (Builtin::InsertBits, [x, bits, offset, count]) => {
                self.insert_bits(x, bits, offset, count)?
            }
            (Builtin::Derivative(along, grain), [x]) => self.derivative(along, grain, x)?,
            (Builtin::ArrayLength, [array]) => self.array_length(array)?,
            _ => unreachable!("{builtin:?} does not take {} operands", values.len()),
        })
    }

    /// Whether two values are constants, and no component of the first is above one of the second.
    fn are_in_order(&self, low: &Value, high: &Value) -> bool {
        let both = self.graph.constants(low.id()).zip(self.graph.constants(high.id()));
        both.is_some_and(|(low, high)| low.iter().all(|a| high.iter().all(|b| a <= b)))
    }
}

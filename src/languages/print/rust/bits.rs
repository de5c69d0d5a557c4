//! The built-ins that work on bits. What `shader!` lacks becomes a small function above the port.

use super::function::Writer;
use super::generic::UINT;
use super::value::Value;
use crate::ir::module::{Binary, Packing, Scalar, Ty, Unary};
use crate::ir::{Language, Op};
use std::vec;
use std::vec::Vec;

fn word(value: u32) -> Value {
    Value::literal(Scalar::U32, value.into())
}

/// How many bits a packed field has, the integer that stands for 1.0 in it, and that integer's type.
fn layout(packing: Packing) -> (u32, Value, Scalar) {
    let width = 32 / packing.components() as u32;
    let is_signed = matches!(packing, Packing::Snorm4x8 | Packing::Snorm2x16);
    let one = Value::literal(Scalar::F32, ((1 << (width - u32::from(is_signed))) - 1).into());
    (width, one, if is_signed { Scalar::I32 } else { Scalar::U32 })
}

impl Writer<'_> {
    /// A call of a function of `helpers.txt`, for each component.
    pub(super) fn helper(&mut self, name: &str, operands: Vec<Value>, ty: &Ty) -> Value {
        if ty.size() > 1 {
            return self.by_parts(ty, operands, |this, own, part| this.helper(name, own, part));
        }
        let name = self.items.declare_helper(name, self.place);
        let mut operands = operands.into_iter();
        let first = operands.next().map(|first| self.lifted(first));
        Value::call(&name, first.into_iter().chain(operands), ty)
    }

    pub(super) fn bitcast(&mut self, value: Value, ty: &Ty) -> Value {
        let words = ty.of(Scalar::U32);
        let bits = match value.scalar().is_float() {
            true => Value::call("to_bits", [self.lifted(value)], &words),
            false => self.convert(value, &words),
        };
        match ty.scalar().is_some_and(Scalar::is_float) {
            true => self.by_parts(ty, vec![bits], |this, mut own, part| {
                Value::call("from_bits", [this.lifted(own.remove(0))], part)
            }),
            false => self.convert(bits, ty),
        }
    }

    /// The number of the bit that `search` finds among unsigned integers.
    pub(super) fn find_bit(&mut self, search: &str, value: Value, ty: &Ty) -> Value {
        let bits = self.convert(value, &ty.of(Scalar::U32));
        let found = self.helper(search, vec![bits], &ty.of(Scalar::U32));
        self.convert(found, ty)
    }

    /// The number of the highest bit that is 1, or in a negative number that is 0.
    pub(super) fn highest_bit(&mut self, mut value: Value, ty: &Ty) -> Value {
        if value.scalar() == Scalar::I32 {
            let shared = self.reusable(value, "value");
            let sign = self.binary(Binary::ShiftRight, shared.clone(), word(31), ty);
            value = self.binary(Binary::BitXor, shared, sign, ty);
        }
        self.find_bit("highest_bit", value, ty)
    }

    pub(super) fn extract_bits(&mut self, [value, offset, count]: [Value; 3], ty: &Ty) -> Value {
        if value.scalar() == Scalar::I32 {
            return self.helper("signed_bit_field", vec![value, offset, count], ty);
        }
        let offset = self.reusable(offset, "offset");
        let mask = self.helper("bit_mask", vec![offset.clone(), count], &UINT);
        let field = self.binary(Binary::BitAnd, value, mask, ty);
        self.binary(Binary::ShiftRight, field, offset, ty)
    }

    pub(super) fn insert_bits(&mut self, operands: [Value; 4], ty: &Ty) -> Value {
        let [value, bits, offset, count] = operands;
        let offset = self.reusable(offset, "offset");
        let mask = self.helper("bit_mask", vec![offset.clone(), count], &UINT);
        let mask = self.convert(mask, &ty.part(0));
        let mask = self.temporary(mask, "mask");
        let others = self.unary(Unary::Complement, mask.clone());
        let kept = self.binary(Binary::BitAnd, value, others, ty);
        let moved = self.binary(Binary::ShiftLeft, bits, offset, ty);
        let field = self.binary(Binary::BitAnd, moved, mask, ty);
        self.binary(Binary::BitOr, kept, field, ty)
    }

    pub(super) fn pack(&mut self, packing: Packing, floats: Value) -> Value {
        let ((width, one, scalar), ty) = (layout(packing), floats.ty.clone());
        let (words, float) = (ty.of(Scalar::U32), |value| Value::literal(Scalar::F32, value));
        let mut fields = if packing == Packing::Half2x16 {
            self.helper("to_half_bits", vec![floats], &words)
        } else {
            let clamped = match scalar {
                Scalar::I32 => Value::call("clamp", [floats, float(-1.0), float(1.0)], &ty),
                _ => Value::call("saturate", [floats], &ty),
            };
            let scaled = self.binary(Binary::Mul, clamped, one, &ty);
            let rounded = match self.plan.module.language {
                Language::Wgsl => {
                    Value::call("floor", [self.binary(Binary::Add, scaled, float(0.5), &ty)], &ty)
                }
                _ => Value::call("round", [scaled], &ty),
            };
            self.convert(rounded, &ty.of(scalar))
        };
        if scalar == Scalar::I32 {
            let bits = self.convert(fields, &words);
            fields = self.binary(Binary::BitAnd, bits, word((1 << width) - 1), &words);
        }
        let fields = self.temporary(fields, "fields");
        (1..ty.size()).fold(fields.part(0), |lower, at| {
            let by = word(at as u32 * width);
            let moved = self.binary(Binary::ShiftLeft, fields.part(at), by, &UINT);
            self.binary(Binary::BitOr, lower, moved, &UINT)
        })
    }

    pub(super) fn unpack(&mut self, packing: Packing, packed: Value, ty: &Ty) -> Value {
        let (width, one, scalar) = layout(packing);
        let (packed, integers) = (self.lifted(packed), ty.of(scalar));
        let packed = self.convert(packed, &integers.part(0));
        let packed = self.reusable(packed, "packed");
        // Each field goes to the top and from there to the bottom, which extends its sign.
        let raised = (0..ty.size() as u32).rev().map(|above| match above {
            0 => packed.clone(),
            _ => self.binary(Binary::ShiftLeft, packed.clone(), word(above * width), &packed.ty),
        });
        let raised: Vec<Value> = raised.collect();
        let raised = self.construct(&integers, raised);
        let fields = self.binary(Binary::ShiftRight, raised, word(32 - width), &integers);
        if packing == Packing::Half2x16 {
            return self.helper("from_half_bits", vec![fields], ty);
        }
        let floats = self.convert(fields, ty);
        let scaled = self.binary(Binary::Div, floats, one, ty);
        match scalar {
            Scalar::I32 => {
                self.operation(Op::Max, vec![scaled, Value::literal(Scalar::F32, -1.0)], ty)
            }
            _ => scaled,
        }
    }
}

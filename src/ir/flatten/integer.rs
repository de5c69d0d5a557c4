//! What the languages differ in for integers, and the built-ins that work on bits.

use super::Executor;
use super::value::Value;
use crate::ir::effort::Result;
use crate::ir::module::Scalar::{self, F32, I32, U32};
use crate::ir::module::{Binary, Packing, Ty};
use crate::ir::{Language, Op};

impl Executor<'_> {
    /// The language's `/` or `%`.
    pub(super) fn division(&self, operator: Binary) -> Op {
        match (operator, self.subject.module.language) {
            (Binary::Div, Language::Wgsl) => Op::TotalQuotient,
            (Binary::Div, _) => Op::Quotient,
            (_, Language::Wgsl) => Op::TotalRemainder,
            _ if self.subject.module.language.is_glsl() => Op::StrictRemainder,
            _ => Op::Remainder,
        }
    }

    /// All but GLSL take only the lowest five bits of the count.
    pub(super) fn shift(&mut self, operator: Binary, value: &Value, count: &Value) -> Value {
        let count = if self.subject.module.language.is_glsl() {
            count.clone()
        } else {
            self.by(Op::BitAnd, count, 31.0)
        };
        self.apply(
            if operator == Binary::ShiftLeft { Op::ShiftLeft } else { Op::ShiftRight },
            &[value, &count],
        )
    }

    /// Floats as integers. WGSL takes the nearest that both types have. GLSL forbids a negative float for an
    /// unsigned integer, and the others only one whose whole part is.
    pub(super) fn truncated(&mut self, value: &Value, to: Scalar) -> Value {
        let value = match (self.subject.module.language, to) {
            (Language::Wgsl, _) => {
                let highest = ((to.limits().high + 1.0) as f32).next_down().into();
                let single = if value.scalar() == F32 {
                    value.clone()
                } else {
                    self.apply_as(Op::Convert, F32, &[value])
                };
                let [low, high] = [to.limits().low, highest].map(|end| self.number(F32, end));
                self.apply(Op::Clamp, &[&single, &low, &high])
            }
            (Language::Hlsl | Language::Metal, U32) => self.apply(Op::Trunc, &[value]),
            _ => value.clone(),
        };
        self.apply_as(if to == U32 { Op::ToUint } else { Op::ToInt }, to, &[&value])
    }

    /// Integers, or an array of them, that a GPU may cut to 16 bits. Constants that fit stay constants.
    pub(super) fn shortened(&mut self, value: Value) -> Result<Value> {
        let value = self.force(value)?;
        let Value::Node(id, scalar, _) = value else {
            let parts = self.parts(&value)?;
            return self.part_by_part(&value.ty(), |this, at, _| this.shortened(parts[at].clone()));
        };
        let op = if scalar == U32 { Op::ToUshort } else { Op::ToShort };
        let is_kept =
            |all: &[f64]| self.subject.is_constant || all.iter().all(|&x| op.value([x; 3]) == x);
        Ok(if self.graph.constants(id).is_some_and(is_kept) {
            value
        } else {
            self.apply(op, &[&value])
        })
    }

    pub(super) fn bitcast(&mut self, value: &Value, to: Scalar) -> Result<Value> {
        let bits = if value.scalar() == F32 {
            self.apply_as(Op::Bits, U32, &[value])
        } else {
            value.clone()
        };
        let bits = self.convert(&bits, if to == F32 { U32 } else { to })?;
        Ok(if to == F32 { self.apply_as(Op::FromBits, F32, &[&bits]) } else { bits })
    }

    /// For a run of bits: its offset, whether it is empty, and how many bits lie above it and outside it.
    /// All but GLSL cut a run that is too long.
    fn run_of_bits(&mut self, offset: &Value, count: &Value) -> [Value; 4] {
        let width = self.number(U32, 32.0);
        let offset = if self.subject.module.language.is_glsl() {
            offset.clone()
        } else {
            self.apply(Op::Min, &[offset, &width])
        };
        let room = self.apply(Op::Sub, &[&width, &offset]);
        let count = if self.subject.module.language.is_glsl() {
            count.clone()
        } else {
            self.apply(Op::Min, &[count, &room])
        };
        let above = self.apply(Op::Sub, &[&room, &count]);
        [offset, self.by(Op::Equal, &count, 0.0), above, self.apply(Op::Sub, &[&width, &count])]
    }

    pub(super) fn extract_bits(
        &mut self,
        value: &Value,
        offset: &Value,
        count: &Value,
    ) -> Result<Value> {
        let [_, is_empty, above, outside] = self.run_of_bits(offset, count);
        let zero = self.zero(&value.ty(), false)?;
        if self.graph.holds(is_empty.id()) == Some(true) {
            return Ok(zero);
        }
        let highest = self.shift(Binary::ShiftLeft, value, &above);
        let extracted = self.shift(Binary::ShiftRight, &highest, &outside);
        self.select(is_empty.id(), &zero, &extracted)
    }

    pub(super) fn insert_bits(
        &mut self,
        value: &Value,
        bits: &Value,
        offset: &Value,
        count: &Value,
    ) -> Result<Value> {
        let [offset, is_empty, above, outside] = self.run_of_bits(offset, count);
        let ones = self.number(U32, u32::MAX.into());
        let highest = self.shift(Binary::ShiftLeft, &ones, &outside);
        let mask = self.shift(Binary::ShiftRight, &highest, &above);
        let (mask, moved) =
            (self.convert(&mask, value.scalar())?, self.shift(Binary::ShiftLeft, bits, &offset));
        let differences = self.apply(Op::BitXor, &[value, &moved]);
        let changes = self.apply(Op::BitAnd, &[&differences, &mask]);
        let inserted = self.apply(Op::BitXor, &[value, &changes]);
        self.select(is_empty.id(), value, &inserted)
    }

    pub(super) fn pack_floats(&mut self, packing: Packing, floats: &Value) -> Result<Value> {
        let (width, scale, is_signed) = layout(packing);
        let fields = if packing == Packing::Half2x16 {
            self.apply_as(Op::HalfBits, U32, &[floats])
        } else {
            let [low, high] =
                [if is_signed { -1.0 } else { 0.0 }, 1.0].map(|end| self.number(F32, end));
            let clamped = self.apply(Op::Clamp, &[floats, &low, &high]);
            let scaled = self.by(Op::Mul, &clamped, scale);
            let rounded = match self.subject.module.language {
                Language::Wgsl => {
                    let raised = self.by(Op::Add, &scaled, 0.5);
                    self.apply(Op::Floor, &[&raised])
                }
                _ => self.apply(Op::Round, &[&scaled]),
            };
            let whole = self.apply_as(Op::ToInt, I32, &[&rounded]);
            let field = self.by(Op::BitAnd, &whole, width.exp2() - 1.0);
            self.convert(&field, U32)?
        };
        let mut word = self.part(&fields, 0);
        for at in 1..packing.components() {
            let field = self.part(&fields, at);
            let moved = self.by(Op::ShiftLeft, &field, at as f64 * width);
            word = self.apply(Op::BitOr, &[&word, &moved]);
        }
        Ok(word)
    }

    pub(super) fn unpack_floats(&mut self, packing: Packing, word: &Value) -> Result<Value> {
        let (width, scale, is_signed) = layout(packing);
        let word = self.convert(word, if is_signed { I32 } else { U32 })?;
        self.part_by_part(&Ty::Number(F32, packing.components()), |this, at, _| {
            let highest = this.by(Op::ShiftLeft, &word, 32.0 - (at + 1) as f64 * width);
            let field = this.by(Op::ShiftRight, &highest, 32.0 - width);
            if packing == Packing::Half2x16 {
                return Ok(this.apply_as(Op::FromHalfBits, F32, &[&field]));
            }
            let float = this.convert(&field, F32)?;
            let scaled = this.by(Op::Div, &float, scale);
            Ok(if is_signed { this.by(Op::Max, &scaled, -1.0) } else { scaled })
        })
    }
}

/// The bits of a packed field, the field that stands for 1, and whether it has a sign.
fn layout(packing: Packing) -> (f64, f64, bool) {
    let width = 32.0 / packing.components() as f64;
    let is_signed = matches!(packing, Packing::Snorm4x8 | Packing::Snorm2x16);
    (width, (width - f64::from(is_signed)).exp2() - 1.0, is_signed)
}

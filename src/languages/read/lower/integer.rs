//! Integers. Constants have their 32 bits. Any other is a float, exact up to 2^24, that does not
//! wrap; what needs more than that, as a hash does, is refused.

use super::Lowering;
use super::value::{Lowered, Whole};
use crate::ir::Language;
use crate::ir::{Id, Op};
use crate::languages::read::source::Result;
use crate::languages::read::syntax::Binary;
use crate::languages::read::ty::Element;

/// Up to here a float has every integer.
const EXACT: i64 = 1 << 24;

/// A larger factor is a hash's or packs bits, and either way the product would not be exact.
const LARGEST_FACTOR: i64 = 1 << 16;

const NEEDS_BITS: &str =
    "this needs all 32 bits of an integer, and only integers used as numbers are read";

impl Lowering<'_> {
    /// A constant, cut to 32 bits. WGSL's signed constants may be wider.
    pub(super) fn wrapped(&self, value: i64, scalar: Element) -> Lowered {
        let value = match scalar {
            Element::Uint => (value as u32).into(),
            _ if self.language() == Language::Wgsl => value,
            _ => (value as i32).into(),
        };
        Lowered::Int(Whole::Known(value), scalar)
    }

    /// An integer as the nearest float.
    pub(super) fn nearly(&mut self, whole: Whole) -> Id {
        match whole {
            Whole::Known(value) => self.graph.constant(value as f32),
            Whole::Node(id) => id,
        }
    }

    /// An integer as a float, or an error for a constant that no float holds exactly.
    pub(super) fn exactly(&mut self, whole: Whole) -> Result<Id> {
        match whole {
            Whole::Known(value) if value as f32 as i64 != value => self.refuse(NEEDS_BITS),
            _ => Ok(self.nearly(whole)),
        }
    }

    /// An operator on two integers or bools.
    pub(super) fn on_integers(
        &mut self,
        operator: Binary,
        a: Lowered,
        b: Lowered,
    ) -> Result<Lowered> {
        let shifts = matches!(operator, Binary::ShiftLeft | Binary::ShiftRight);
        let (left, right) = (self.shape(&a)?.0, self.shape(&b)?.0);
        let scalar = Element::Int.max(if shifts { left } else { left.max(right) });
        let (a, b) = (self.scalar_as(a, scalar)?, self.scalar_as(b, scalar)?);
        let (a, b) = (self.whole(a)?, self.whole(b)?);
        if let (Whole::Known(a), Whole::Known(b)) = (a, b)
            && let Some(value) = operator.on_integers(a, b)
        {
            return Ok(if operator.compares() {
                Lowered::Bool(self.graph.truth(value != 0))
            } else {
                self.wrapped(value, scalar)
            });
        }
        let id = match (operator, a, b) {
            _ if operator.compares() => {
                let (a, b) = (self.nearly(a), self.nearly(b));
                return Ok(Lowered::Bool(self.compare(operator, a, b)));
            }
            (
                Binary::BitAnd | Binary::BitOr | Binary::BitXor,
                Whole::Node(id),
                Whole::Known(bits),
            )
            | (
                Binary::BitAnd | Binary::BitOr | Binary::BitXor,
                Whole::Known(bits),
                Whole::Node(id),
            ) => self.bitwise(operator, id, bits)?,
            (Binary::BitAnd | Binary::BitOr | Binary::BitXor, ..) => {
                return self.refuse(NEEDS_BITS);
            }
            (Binary::ShiftLeft, _, Whole::Known(by)) if 1 << (by & 31) > LARGEST_FACTOR => {
                return self.refuse(NEEDS_BITS);
            }
            (Binary::ShiftLeft, ..) => {
                let operands = [self.exactly(a)?, self.power_of_two(b)];
                self.graph.op(Op::Mul, &operands)
            }
            (Binary::ShiftRight, ..) => {
                let operands = [self.exactly(a)?, self.power_of_two(b)];
                let quotient = self.graph.op(Op::Div, &operands);
                self.graph.op(Op::Floor, &[quotient])
            }
            _ => self.integer_arithmetic(operator, a, b)?,
        };
        Ok(Lowered::Int(Whole::Node(id), scalar))
    }

    fn integer_arithmetic(&mut self, operator: Binary, a: Whole, b: Whole) -> Result<Id> {
        let limit = if operator == Binary::Mul { LARGEST_FACTOR } else { EXACT };
        let fits = -limit..=limit;
        let is_large = |whole| matches!(whole, Whole::Known(value) if !fits.contains(&value));
        if is_large(a) || is_large(b) {
            return self.refuse(NEEDS_BITS);
        }
        let (a, b) = (self.nearly(a), self.nearly(b));
        Ok(match operator {
            Binary::Add => self.graph.op(Op::Add, &[a, b]),
            Binary::Sub => self.graph.op(Op::Sub, &[a, b]),
            Binary::Mul => self.graph.op(Op::Mul, &[a, b]),
            Binary::Div => self.quotient(a, b),
            _ => {
                let quotient = self.quotient(a, b);
                let product = self.graph.op(Op::Mul, &[quotient, b]);
                self.graph.op(Op::Sub, &[a, product])
            }
        })
    }

    /// A truncated quotient. A GPU's 6 / 3 may be just under 2, so half is added to the dividend.
    fn quotient(&mut self, a: Id, b: Id) -> Id {
        let sign = self.graph.op(Op::Sign, &[a]);
        let half = self.graph.by(Op::Mul, sign, 0.5);
        let dividend = self.graph.op(Op::Add, &[a, half]);
        let quotient = self.graph.op(Op::Div, &[dividend, b]);
        self.graph.op(Op::Trunc, &[quotient])
    }

    /// 2 to a power from 0 to 31, and exactly, as a GPU's `exp2` is not.
    fn power_of_two(&mut self, exponent: Whole) -> Id {
        let id = match exponent {
            Whole::Known(exponent) => return self.graph.constant((1u32 << (exponent & 31)) as f32),
            Whole::Node(id) => id,
        };
        let mut power = self.graph.constant(1.0);
        for bit in [1, 2, 4, 8, 16] {
            let masked = self.masked(id, bit);
            let is_set = self.graph.by(Op::Greater, masked, 0.0);
            let larger = self.graph.by(Op::Mul, power, (1u32 << bit) as f32);
            power = self.graph.op(Op::Select, &[is_set, larger, power]);
        }
        power
    }

    /// `&`, `|` or `^` with a constant, as for flags.
    fn bitwise(&mut self, operator: Binary, id: Id, bits: i64) -> Result<Id> {
        if operator == Binary::BitAnd && bits < 0 {
            let cleared = self.masked(id, !bits as u32);
            return Ok(self.graph.op(Op::Sub, &[id, cleared]));
        }
        if operator != Binary::BitAnd && !(0..=EXACT).contains(&bits) {
            return self.refuse(NEEDS_BITS);
        }
        let shared = self.masked(id, bits as u32);
        if operator == Binary::BitAnd {
            return Ok(shared);
        }
        let others = self.graph.op(Op::Sub, &[id, shared]);
        let either = self.graph.by(Op::Add, others, bits as f32);
        Ok(if operator == Binary::BitOr {
            either
        } else {
            self.graph.op(Op::Sub, &[either, shared])
        })
    }

    /// `id & bits`, one run of set bits at a time. Scaling by a power of two is exact.
    fn masked(&mut self, id: Id, bits: u32) -> Id {
        let mut left = u64::from(bits);
        let mut sum = None;
        while left != 0 {
            let low = left.trailing_zeros();
            let len = (left >> low).trailing_ones();
            let (unit, span) = ((1u64 << low) as f32, (1u64 << len) as f32);
            let scaled = self.graph.by(Op::Mul, id, unit.recip());
            let above = self.graph.op(Op::Floor, &[scaled]);
            let run = self.graph.by(Op::Mod, above, span);
            let run = self.graph.by(Op::Mul, run, unit);
            sum = Some(sum.map_or(run, |sum| self.graph.op(Op::Add, &[sum, run])));
            left &= !0 << (low + len);
        }
        sum.unwrap_or_else(|| self.graph.constant(0.0))
    }
}

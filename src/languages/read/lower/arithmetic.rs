//! Operators.

use super::Lowering;
use super::value::Lowered;
use crate::ir::Language;
use crate::ir::{Id, Op};
use crate::languages::read::source::Result;
use crate::languages::read::syntax::{Binary, Unary};
use crate::languages::read::ty::{Element, Ty};
use std::format;

impl Lowering<'_> {
    /// An operation of the program, on floats and their vectors.
    pub(super) fn apply(&mut self, op: Op, operands: &[Lowered]) -> Result<Lowered> {
        let (ids, len) = self.floats(operands)?;
        Ok(Lowered::Float(self.graph.op(op, &ids), len))
    }

    pub(super) fn number(&mut self, value: f32) -> Lowered {
        Lowered::Float(self.graph.constant(value), 1)
    }

    /// `-`, `!` or `~`.
    pub(super) fn unary(&mut self, operator: Unary, operand: Lowered) -> Result<Lowered> {
        match (operator, operand.ty()) {
            (Unary::Negate, ty @ Ty::Matrix(..)) => self.part_by_part(&ty, |this, index, _| {
                let vector = this.part(&operand, index);
                this.unary(operator, vector)
            }),
            (Unary::Negate, Ty::Number(Element::Float, _)) => self.apply(Op::Neg, &[operand]),
            (Unary::Negate, _) => self.binary(Binary::Sub, Lowered::int(0), operand),
            (Unary::Not, _) => self.per_component(&[operand], |this, mut parts| {
                let mask = this.mask(parts.remove(0))?;
                Ok(Lowered::Bool(this.graph.op(Op::Not, &[mask])))
            }),
            _ => self.binary(Binary::Sub, Lowered::int(-1), operand),
        }
    }

    pub(super) fn binary(&mut self, operator: Binary, a: Lowered, b: Lowered) -> Result<Lowered> {
        let compares_whole = matches!(self.language(), Language::Glsl | Language::Godot);
        if matches!(operator, Binary::Equal | Binary::Unequal)
            && compares_whole
            && a.ty().size() > 1
        {
            let is_equal = Lowered::Bool(self.all_equal(&a, &b)?);
            return if operator == Binary::Equal {
                Ok(is_equal)
            } else {
                self.unary(Unary::Not, is_equal)
            };
        }
        if matches!(a.ty(), Ty::Matrix(..)) || matches!(b.ty(), Ty::Matrix(..)) {
            return self.matrix_operator(operator, a, b);
        }
        self.elementwise(operator, a, b)
    }

    /// An operator on each component of scalars or vectors.
    pub(super) fn elementwise(
        &mut self,
        operator: Binary,
        a: Lowered,
        b: Lowered,
    ) -> Result<Lowered> {
        let operands = [a, b];
        let (scalar, _) = self.common(&operands)?;
        let op = match operator {
            Binary::Add => Some(Op::Add),
            Binary::Sub => Some(Op::Sub),
            Binary::Mul => Some(Op::Mul),
            Binary::Div => Some(Op::Div),
            Binary::Rem => Some(Op::Rem),
            _ => None,
        };
        if let (Some(op), Element::Float) = (op, scalar) {
            return self.apply(op, &operands);
        }
        self.per_component(&operands, |this, mut parts| {
            let (b, a) = (parts.remove(1), parts.remove(0));
            match (operator, scalar) {
                (Binary::And | Binary::Or, _) | (Binary::BitAnd | Binary::BitOr, Element::Bool) => {
                    let op = if matches!(operator, Binary::And | Binary::BitAnd) {
                        Op::And
                    } else {
                        Op::Or
                    };
                    let masks = [this.mask(a)?, this.mask(b)?];
                    Ok(Lowered::Bool(this.graph.op(op, &masks)))
                }
                (Binary::Equal | Binary::Unequal | Binary::BitXor, Element::Bool) => {
                    let (a, b) = (this.mask(a)?, this.mask(b)?);
                    let not_b = this.graph.op(Op::Not, &[b]);
                    let (yes, no) = if operator == Binary::Equal { (b, not_b) } else { (not_b, b) };
                    Ok(Lowered::Bool(this.graph.select_mask(a, yes, no)))
                }
                (_, Element::Float) if operator.compares() => {
                    let (a, b) = (this.float(a)?, this.float(b)?);
                    Ok(Lowered::Bool(this.compare(operator, a, b)))
                }
                (_, Element::Float) => this.refuse("only integers have bits to work on"),
                _ => this.on_integers(operator, a, b),
            }
        })
    }

    pub(super) fn compare(&mut self, operator: Binary, a: Id, b: Id) -> Id {
        let op = match operator {
            Binary::Less => Op::Less,
            Binary::AtMost => Op::AtMost,
            Binary::Greater => Op::Greater,
            Binary::AtLeast => Op::AtLeast,
            _ => Op::Equal,
        };
        let mask = self.graph.op(op, &[a, b]);
        if operator == Binary::Unequal { self.graph.op(Op::Not, &[mask]) } else { mask }
    }

    fn all_equal(&mut self, a: &Lowered, b: &Lowered) -> Result<Id> {
        if a.ty().size() != b.ty().size() {
            return self.refuse(format!("cannot compare {} with {}", a.ty(), b.ty()));
        }
        let pairs = self.scalars(a)?.into_iter().zip(self.scalars(b)?);
        let each = self.each(pairs, |this, (a, b)| this.elementwise(Binary::Equal, a, b))?;
        self.reduce(Op::And, each)
    }

    /// Whether all of some scalars are true, for `And`, or any, for `Or`.
    pub(super) fn reduce(
        &mut self,
        op: Op,
        scalars: impl IntoIterator<Item = Lowered>,
    ) -> Result<Id> {
        let mut reduced = self.graph.truth(op == Op::And);
        for scalar in scalars {
            let truth = self.scalar_as(scalar, Element::Bool)?;
            let mask = self.mask(truth)?;
            reduced = self.graph.op(op, &[reduced, mask]);
        }
        Ok(reduced)
    }

    /// One of two values by a bool, or each component of one by a vector of bools.
    pub(super) fn choose(
        &mut self,
        condition: Lowered,
        yes: Lowered,
        no: Lowered,
    ) -> Result<Lowered> {
        if condition.ty().size() > 1 {
            return self.per_component(&[condition, yes, no], |this, parts| {
                this.choose(parts[0].clone(), parts[1].clone(), parts[2].clone())
            });
        }
        let mask = self.mask(condition)?;
        let ty = match (yes.ty(), no.ty()) {
            (Ty::Number(..), Ty::Number(..)) => {
                let (scalar, len) = self.common(&[yes.clone(), no.clone()])?;
                Ty::Number(scalar, len)
            }
            _ => return self.select(mask, &yes, &no),
        };
        let (yes, no) = (self.cast(yes, &ty)?, self.cast(no, &ty)?);
        self.select(mask, &yes, &no)
    }
}

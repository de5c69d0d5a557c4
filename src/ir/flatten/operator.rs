//! Operators and conversions.

use super::Executor;
use super::value::Value;
use crate::ir::effort::{Result, Walk};
use crate::ir::module::{Binary, Scalar, Ty, Unary};
use crate::ir::{Id, Op};
use std::vec::Vec;

impl Executor<'_> {
    pub(super) fn number(&mut self, scalar: Scalar, value: f64) -> Value {
        Value::Node(self.graph.constant(scalar, value), scalar, 1)
    }

    /// An operation whose result is made of the same scalar as its first operand.
    pub(super) fn apply(&mut self, op: Op, operands: &[&Value]) -> Value {
        self.apply_as(op, operands[0].scalar(), operands)
    }

    /// An operation whose second operand is a constant.
    pub(super) fn by(&mut self, op: Op, operand: &Value, constant: f64) -> Value {
        let constant = self.number(operand.scalar(), constant);
        self.apply(op, &[operand, &constant])
    }

    /// An operation on numbers and their vectors, or on bools. What integer constants decide is a constant.
    pub(super) fn apply_as(&mut self, op: Op, scalar: Scalar, operands: &[&Value]) -> Value {
        let ids: Vec<Id> = operands.iter().map(|operand| operand.id()).collect();
        let (size, mut id) = (self.graph.size, self.graph.op(op, scalar, &ids));
        let scalar = if op.gives_mask() { Scalar::Bool } else { scalar };
        let has_integers =
            scalar.is_integer() || operands.iter().any(|own| own.scalar().is_integer());
        if let Some(values) = self.graph.constants(id).filter(|_| has_integers).map(Vec::from) {
            let parts: Vec<Id> =
                values.into_iter().map(|own| self.graph.constant(scalar, own)).collect();
            (id, self.graph.size) = (self.graph.vector(&parts), size);
        }
        Value::Node(id, scalar, self.graph.len(id))
    }

    /// What `work` makes of each component or each column of the operands. A scalar serves for all.
    pub(super) fn per_part(
        &mut self,
        scalar: Scalar,
        operands: &[&Value],
        mut work: impl FnMut(&mut Self, &[Value]) -> Result<Value>,
    ) -> Result<Value> {
        let ty =
            operands.iter().map(|operand| operand.ty()).max_by_key(Ty::size).unwrap_or(Ty::Void);
        self.part_by_part(&ty.of(scalar), |this, index, _| {
            let parts = this.each(operands, |this, operand| {
                let part = this.part(operand, index);
                this.force(part)
            })?;
            work(this, &parts)
        })
    }

    pub(super) fn unary(&mut self, operator: Unary, operand: &Value) -> Result<Value> {
        Ok(match (operator, operand) {
            (Unary::Negate, Value::Node(..)) => self.apply(Op::Neg, &[operand]),
            (Unary::Not, Value::Node(..)) => self.apply(Op::Not, &[operand]),
            (Unary::Complement, Value::Node(_, scalar, _)) => {
                let ones = self.number(*scalar, scalar.wrapped(-1));
                self.apply(Op::Sub, &[&ones, operand])
            }
            _ => self.per_part(operand.scalar(), &[operand], |this, own| {
                this.unary(operator, &own[0])
            })?,
        })
    }

    pub(super) fn binary(&mut self, operator: Binary, a: &Value, b: &Value) -> Result<Value> {
        let scalar = if operator.compares() { Scalar::Bool } else { a.scalar() };
        let is_whole = |own: &Value| matches!(own, Value::Node(_, _, len) if *len == 1 || scalar != Scalar::Bool);
        if !(is_whole(a) && is_whole(b)) {
            return self
                .per_part(scalar, &[a, b], |this, own| this.binary(operator, &own[0], &own[1]));
        }
        let op = match (operator, a.scalar()) {
            (Binary::Equal | Binary::Unequal, Scalar::Bool) => {
                let not_b = self.apply(Op::Not, &[b]);
                let (yes, no) = if operator == Binary::Equal { (b, &not_b) } else { (&not_b, b) };
                return self.select(a.id(), yes, no);
            }
            (Binary::Unequal, _) => {
                let is_equal = self.apply(Op::Equal, &[a, b]);
                return Ok(self.apply(Op::Not, &[&is_equal]));
            }
            (Binary::Div | Binary::Rem, Scalar::I32 | Scalar::U32) => self.division(operator),
            (Binary::ShiftLeft | Binary::ShiftRight, _) => return Ok(self.shift(operator, a, b)),
            (Binary::Add, _) => Op::Add,
            (Binary::Sub, _) => Op::Sub,
            (Binary::Mul, _) => Op::Mul,
            (Binary::Div, _) => Op::Div,
            (Binary::Rem, _) => Op::Rem,
            (Binary::Less, _) => Op::Less,
            (Binary::AtMost, _) => Op::AtMost,
            (Binary::Greater, _) => Op::Greater,
            (Binary::AtLeast, _) => Op::AtLeast,
            (Binary::Equal, _) => Op::Equal,
            (Binary::And, _) => Op::And,
            (Binary::Or, _) => Op::Or,
            (Binary::BitAnd, _) => Op::BitAnd,
            (Binary::BitOr, _) => Op::BitOr,
            (Binary::BitXor, _) => Op::BitXor,
        };
        Ok(self.apply(op, &[a, b]))
    }

    /// A scalar or a vector, made of another scalar. Any number but 0 is true.
    pub(super) fn convert(&mut self, value: &Value, to: Scalar) -> Result<Value> {
        match (value.scalar(), to) {
            (from, _) if from == to => Ok(value.clone()),
            (from, Scalar::Bool) => {
                let zero = self.number(from, 0.0);
                self.binary(Binary::Unequal, value, &zero)
            }
            (Scalar::Bool, _) => self.per_part(to, &[value], |this, own| {
                let [one, zero] = [1.0, 0.0].map(|value| this.number(to, value));
                this.select(own[0].id(), &one, &zero)
            }),
            (Scalar::F16 | Scalar::F32, Scalar::I32 | Scalar::U32) => Ok(self.truncated(value, to)),
            _ => Ok(self.apply_as(Op::Convert, to, &[value])),
        }
    }
}

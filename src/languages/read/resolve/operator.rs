//! Operators and choices, with the types that each language gives them.

use super::Resolver;
use super::literal::exactly;
use super::term::Term;
use crate::ir::Language;
use crate::ir::effort::Walk;
use crate::ir::module::{Binary, Builtin, Kind, Scalar, Ty, Unary};
use crate::languages::read::source::Result;
use std::format;
use std::vec::Vec;

impl Resolver<'_> {
    pub(super) fn unary(&mut self, operator: Unary, operand: Term) -> Result<Term> {
        let scalar = match (operator, &operand.ty) {
            (Unary::Negate, Ty::Matrix(scalar, ..)) => *scalar,
            (Unary::Not, _) => self.shape(&operand).map(|_| Scalar::Bool)?,
            _ => self.shape(&operand)?.0.max(Scalar::I32),
        };
        if operator == Unary::Complement && scalar.is_float() {
            return self.refuse("only integers have bits to work on");
        }
        let ty = operand.ty.of(scalar);
        let operand = self.convert(operand, &ty)?;
        let offset = if operator == Unary::Complement { -1.0 } else { -0.0 };
        let exact =
            operand.exact.as_ref().filter(|_| operator != Unary::Not && operand.is_abstract);
        let exact = exact.map(|all| all.iter().map(|x| offset - x).collect());
        let is_abstract = operand.is_abstract;
        Ok(Term { is_abstract, exact, ..self.term(ty, Kind::Unary(operator, operand.boxed())) })
    }

    pub(super) fn binary(&mut self, operator: Binary, a: Term, b: Term) -> Result<Term> {
        let is_scalar = matches!(a.ty, Ty::Number(_, 1));
        let has_matrix = matches!(a.ty, Ty::Matrix(..)) || matches!(b.ty, Ty::Matrix(..));
        match operator {
            Binary::Equal | Binary::Unequal if self.language().is_glsl() && !is_scalar => {
                self.compare_whole(operator, a, b)
            }
            Binary::Mul if has_matrix && self.language() != Language::Hlsl => self.product(a, b),
            _ if has_matrix => self.per_element(operator, a, b),
            _ => self.per_component(operator, a, b),
        }
    }

    /// An operator on operands that already suit it.
    pub(super) fn operator_on(&self, operator: Binary, ty: Ty, a: Term, b: Term) -> Term {
        let shifts = matches!(operator, Binary::ShiftLeft | Binary::ShiftRight);
        let is_abstract = a.is_abstract && (b.is_abstract || shifts && b.exact.is_some());
        let exact =
            exactly(operator, &a, &b, a.ty.scalar().unwrap_or_default()).filter(|_| is_abstract);
        Term { is_abstract, exact, ..self.term(ty, Kind::Binary(operator, a.boxed(), b.boxed())) }
    }

    /// An operator on each component of scalars or vectors.
    pub(super) fn per_component(&mut self, operator: Binary, a: Term, b: Term) -> Result<Term> {
        use Binary::{And, BitAnd, BitOr, BitXor, Equal, Or, ShiftLeft, ShiftRight, Unequal};

        let (left, right) = (self.shape(&a)?.0, self.shape(&b)?.0);
        let are_bools = left.max(right) == Scalar::Bool;
        let is_on_bits = matches!(operator, BitAnd | BitOr | BitXor | ShiftLeft | ShiftRight);
        let (operator, [left, right]) = match operator {
            _ if is_on_bits && left.max(right).is_float() => {
                return self.refuse("only integers have bits to work on");
            }
            ShiftLeft | ShiftRight => (operator, [left, right].map(|own| own.max(Scalar::I32))),
            And | Or => (operator, [Scalar::Bool; 2]),
            BitAnd if are_bools => (And, [Scalar::Bool; 2]),
            BitOr if are_bools => (Or, [Scalar::Bool; 2]),
            BitXor if are_bools => (Unequal, [Scalar::Bool; 2]),
            _ => {
                let least =
                    if matches!(operator, Equal | Unequal) { Scalar::Bool } else { Scalar::I32 };
                let (mut operands, ty) = self.unified([a, b].into(), least)?;
                let ty = if operator.compares() { ty.of(Scalar::Bool) } else { ty };
                let (b, a) = (operands.remove(1), operands.remove(0));
                return Ok(self.operator_on(operator, ty, a, b));
            }
        };
        let operands = [a, b];
        let len = self.common_len(&operands)?;
        let [mut a, mut b] = operands;
        // The second of `a & b` is always evaluated, which that of `a && b` is not.
        if left == Scalar::Bool && self.has_effects(&b) {
            (a, b) = (self.saved("first", a)?, self.saved("second", b)?);
        }
        let [left, right] = [(left, &a), (right, &b)]
            .map(|(scalar, own)| Ty::Number(scalar, len.min(own.ty.size())));
        let (a, b) = (self.cast(a, &left)?, self.cast(b, &right)?);
        Ok(self.operator_on(operator, Ty::Number(left.scalar().unwrap_or_default(), len), a, b))
    }

    /// GLSL's `==` or `!=`, which gives one bool for any two values.
    fn compare_whole(&mut self, operator: Binary, a: Term, b: Term) -> Result<Term> {
        if (a.ty.size(), self.count(&a.ty)?) != (b.ty.size(), self.count(&b.ty)?) {
            return self.refuse(format!("cannot compare {} with {}", a.ty, b.ty));
        }
        let (reduction, logic) = match operator {
            Binary::Equal => (Builtin::All, Binary::And),
            _ => (Builtin::Any, Binary::Or),
        };
        if let Ty::Number(..) = a.ty {
            let each = self.per_component(operator, a, b)?;
            return self.reduce(reduction, each);
        }
        let pairs = self.parts(a)?.into_iter().zip(self.parts(b)?);
        let each = self
            .each(pairs, |this, (a, b)| this.nested(|this| this.compare_whole(operator, a, b)))?;
        Ok(self.joined(logic, each))
    }

    /// Bools joined by `And` or by `Or`, in halves so that the expression is not deep.
    fn joined(&self, logic: Binary, mut all: Vec<Term>) -> Term {
        match all.len() {
            0 => self.number(Scalar::Bool, (logic == Binary::And).into()),
            1 => all.remove(0),
            len => {
                let later = all.split_off(len.div_ceil(2));
                self.operator_on(
                    logic,
                    Ty::BOOL,
                    self.joined(logic, all),
                    self.joined(logic, later),
                )
            }
        }
    }

    /// `all` or `any` of a scalar, a vector or a matrix.
    pub(super) fn reduce(&mut self, reduction: Builtin, whole: Term) -> Result<Term> {
        if let Ty::Number(_, len) = whole.ty {
            let bools = self.with_scalar(whole, Scalar::Bool);
            return Ok(if len == 1 {
                bools
            } else {
                self.built_in_call(reduction, Ty::BOOL, [bools].into())
            });
        }
        let parts = self.parts(whole)?;
        let each = self.each(parts, |this, part| this.reduce(reduction, part))?;
        Ok(self.joined(if reduction == Builtin::All { Binary::And } else { Binary::Or }, each))
    }

    /// The two values of a choice with one type, and at least `len` components if they have any.
    pub(super) fn arms(&mut self, yes: Term, no: Term, len: usize) -> Result<[Term; 2]> {
        let arms = [yes, no];
        let scalar = super::convert::common_scalar(&arms, Scalar::Bool);
        let ty = match (&arms[0].ty, &arms[1].ty) {
            (Ty::Number(..), Ty::Number(..)) => Ty::Number(
                scalar,
                match self.common_len(&arms)? {
                    1 => len,
                    own => own,
                },
            ),
            (Ty::Texture(_) | Ty::Sampler, Ty::Texture(_) | Ty::Sampler) => return Ok(arms),
            (Ty::Missing(error), _) | (_, Ty::Missing(error)) => return Err(error.clone()),
            (yes, no) if yes == no => return Ok(arms),
            (yes, no) if yes.of(Scalar::F32) == no.of(Scalar::F32) => {
                yes.of(scalar.max(Scalar::F16))
            }
            (yes, no) => return self.refuse(format!("cannot choose between {yes} and {no}")),
        };
        let [yes, no] = arms;
        let mut converted = |arm: Term| {
            if ty.scalar().is_some() { self.cast(arm, &ty) } else { self.convert(arm, &ty) }
        };
        Ok([converted(yes)?, converted(no)?])
    }

    /// One of two values by a bool, or each component of one by a vector of bools. Both are evaluated.
    pub(super) fn select(&mut self, condition: Term, yes: Term, no: Term) -> Result<Term> {
        let (_, len) = self.shape(&condition)?;
        let [yes, no] = self.arms(yes, no, len)?;
        let ty = yes.ty.clone();
        let len = if len > 1 { self.common_len(&[condition.clone(), yes.clone()])? } else { 1 };
        let condition = self.cast(condition, &Ty::Number(Scalar::Bool, len))?;
        let ty = if len > 1 { Ty::Number(ty.scalar().unwrap_or_default(), len) } else { ty };
        let is_abstract = self.is_abstract_choice(&condition, &yes, &no);
        let operands = [condition, self.convert(yes, &ty)?, self.convert(no, &ty)?];
        Ok(Term { is_abstract, ..self.built_in_call(Builtin::Select, ty, operands.into()) })
    }

    /// In WGSL only a constant can be abstract.
    pub(super) fn is_abstract_choice(&self, condition: &Term, yes: &Term, no: &Term) -> bool {
        yes.is_abstract
            && no.is_abstract
            && (self.language() != Language::Wgsl || self.is_constant(condition))
    }
}

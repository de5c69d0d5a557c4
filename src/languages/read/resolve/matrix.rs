//! Matrices.
//!
//! Their vectors are called columns here. HLSL's are rows, so its `mul(a, b)` is the product `b * a`.

use super::Resolver;
use super::convert::common_scalar;
use super::term::Term;
use crate::ir::effort::Walk;
use crate::ir::module::{Binary, Builtin, Kind, Scalar, Ty};
use crate::ir::{Language, Op};
use crate::languages::read::source::Result;
use std::format;
use std::vec::Vec;

impl Resolver<'_> {
    /// An operator on each element of a matrix, and of another or a scalar.
    pub(super) fn per_element(&mut self, operator: Binary, a: Term, b: Term) -> Result<Term> {
        let is_arithmetic =
            matches!(operator, Binary::Add | Binary::Sub | Binary::Mul | Binary::Div);
        let operands = [a, b];
        let scalar = common_scalar(&operands, Scalar::F32);
        let [a, b] = operands.map(|operand| self.with_scalar(operand, scalar));
        match (&a.ty, &b.ty) {
            (ty @ Ty::Matrix(..), other) | (other, ty @ Ty::Matrix(..))
                if is_arithmetic && (other == ty || matches!(other, Ty::Number(_, 1))) =>
            {
                Ok(self.operator_on(operator, ty.clone(), a, b))
            }
            (a, b) => self.refuse(format!("this operator does not take {a} and {b}")),
        }
    }

    /// One of HLSL's functions on each element of matrices of one type. A scalar serves for all.
    pub(super) fn row_by_row(&mut self, op: Op, operands: Vec<Term>) -> Result<Term> {
        use Op::{Cross, Distance, Dot, Length, Normalize, Reflect, Refract, Sign};

        let types = || operands.iter().map(|own| &own.ty).filter(|ty| ty.size() > 1);
        let ty = types().next().map_or(Ty::Void, |ty| ty.of(common_scalar(&operands, Scalar::F32)));
        let are_alike = types().all(|own| own.of(Scalar::F32) == ty.of(Scalar::F32));
        if !are_alike
            || matches!(op, Cross | Distance | Dot | Length | Normalize | Reflect | Refract | Sign)
        {
            return self.refuse("this function is not read for these matrices");
        }
        let operands = self.each(operands, Self::reusable)?;
        self.part_by_part(&ty, |this, index, row| {
            let own = |own: &Term| {
                if own.ty.size() > 1 { this.part(own.clone(), index) } else { own.clone() }
            };
            let rows = operands.iter().map(own).collect();
            let result = this.operation(op, rows)?;
            this.cast(result, row)
        })
    }

    /// The product of linear algebra.
    pub(super) fn product(&mut self, a: Term, b: Term) -> Result<Term> {
        use Ty::{Matrix, Number};

        let cuts = self.language() == Language::Hlsl;
        let operands = [a, b];
        let scalar = common_scalar(&operands, Scalar::F32);
        let [a, b] = operands;
        // The types that the two are cut to, and that of the result.
        let [left, right, ty] = match (&a.ty, &b.ty) {
            (Number(_, 1), Number(..)) | (Number(..), Number(_, 1)) => {
                return self.per_component(Binary::Mul, a, b);
            }
            (Number(_, 1), _) | (_, Number(_, 1)) => return self.per_element(Binary::Mul, a, b),
            (Number(..), Number(..)) => return self.operation(Op::Dot, [a, b].into()),
            (&Matrix(_, count, len), &Number(_, own)) if count == own || cuts => [
                Matrix(scalar, count.min(own), len),
                Number(scalar, count.min(own)),
                Number(scalar, len),
            ],
            (&Number(_, own), &Matrix(_, count, len)) if len == own || cuts => [
                Number(scalar, len.min(own)),
                Matrix(scalar, count, len.min(own)),
                Number(scalar, count),
            ],
            (&Matrix(_, inner, len), &Matrix(_, count, own)) if inner == own => {
                [a.ty.of(scalar), b.ty.of(scalar), Matrix(scalar, count, len)]
            }
            (Ty::Missing(error), _) | (_, Ty::Missing(error)) => return Err(error.clone()),
            (a, b) => return self.refuse(format!("cannot multiply {a} and {b}")),
        };
        let operands = [self.cast(a, &left)?, self.cast(b, &right)?];
        Ok(self.built_in_call(Builtin::Product, ty, operands.into()))
    }

    /// A transpose, a determinant or an inverse.
    pub(super) fn of_matrix(&mut self, builtin: Builtin, matrix: Term) -> Result<Term> {
        let ty = match (builtin, &matrix.ty) {
            (Builtin::Transpose, &Ty::Matrix(scalar, count, len)) => Ty::Matrix(scalar, len, count),
            (_, ty @ Ty::Matrix(_, count, len)) if count != len => {
                return self.refuse(format!("expected a square matrix, but found {ty}"));
            }
            (Builtin::Determinant, &Ty::Matrix(scalar, ..)) => Ty::Number(scalar, 1),
            (_, ty @ Ty::Matrix(..)) => ty.clone(),
            (_, ty) => return self.refuse(format!("expected a matrix, but found {ty}")),
        };
        Ok(self.built_in_call(builtin, ty, [matrix].into()))
    }

    pub(super) fn diagonal(&mut self, ty: &Ty, value: Term) -> Result<Term> {
        let (value, zero) = (self.reusable(value)?, self.float(0.0));
        self.part_by_part(ty, |this, column, vector| {
            this.part_by_part(vector, |this, row, element| {
                this.cast(if column == row { &value } else { &zero }.clone(), element)
            })
        })
    }

    /// A matrix cut to the type `ty`, or filled up from the identity.
    pub(super) fn resized(&mut self, ty: &Ty, matrix: Term) -> Result<Term> {
        let (scalar, len) = (ty.scalar().unwrap_or_default(), ty.part(0).size());
        if ty.count() <= matrix.ty.count() && len <= matrix.ty.part(0).size() {
            return self.cast(matrix, ty);
        }
        let columns = self.parts(matrix)?;
        self.part_by_part(ty, |this, column, vector| {
            let kept = columns.get(column).map_or(0, |own| own.ty.size().min(len));
            let own =
                columns.get(column).map(|own| this.cast(own.clone(), &Ty::Number(scalar, kept)));
            let identity = (kept..len).map(|row| this.number(scalar, (row == column).into()));
            let parts = own.transpose()?.into_iter().chain(identity).collect();
            Ok(this.made_of(vector.clone(), parts, Kind::Construct))
        })
    }

    pub(super) fn outer_product(&mut self, column: Term, row: Term) -> Result<Term> {
        let ((_, len @ 2..), (_, count @ 2..)) = (self.shape(&column)?, self.shape(&row)?) else {
            return self.refuse("`outerProduct` takes two vectors");
        };
        let operands = [self.reusable(column)?, self.reusable(row)?];
        let ty = Ty::Matrix(common_scalar(&operands, Scalar::F32), count, len);
        self.part_by_part(&ty, |this, index, vector| {
            let weight = this.part(operands[1].clone(), index);
            let product = this.per_component(Binary::Mul, operands[0].clone(), weight)?;
            this.cast(product, vector)
        })
    }
}

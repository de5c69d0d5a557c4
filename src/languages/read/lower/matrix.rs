//! Matrices, as lists of vectors.
//!
//! The vectors are called columns here. HLSL's are rows, so its `mul(a, b)` is the product `b * a`.

use super::Lowering;
use super::value::Lowered;
use crate::ir::Language;
use crate::ir::Op;
use crate::languages::read::source::Result;
use crate::languages::read::syntax::Binary;
use crate::languages::read::ty::{Element, Ty};
use std::format;
use std::vec::Vec;

impl Lowering<'_> {
    /// An operator of which at least one side is a matrix.
    pub(super) fn matrix_operator(
        &mut self,
        operator: Binary,
        a: Lowered,
        b: Lowered,
    ) -> Result<Lowered> {
        if operator == Binary::Mul && self.language() != Language::Hlsl {
            return self.product(a, b);
        }
        self.per_column(operator, a, b)
    }

    /// An operator on each element of a matrix, and of another or a scalar.
    pub(super) fn per_column(
        &mut self,
        operator: Binary,
        a: Lowered,
        b: Lowered,
    ) -> Result<Lowered> {
        let is_arithmetic =
            matches!(operator, Binary::Add | Binary::Sub | Binary::Mul | Binary::Div);
        let ty = match (a.ty(), b.ty()) {
            (ty @ Ty::Matrix(..), other) | (other, ty @ Ty::Matrix(..))
                if is_arithmetic && (other == ty || matches!(other, Ty::Number(_, 1))) =>
            {
                ty
            }
            (a, b) => return self.refuse(format!("this operator does not take {a} and {b}")),
        };
        self.part_by_part(&ty, |this, index, _| {
            let (a, b) = (this.part(&a, index), this.part(&b, index));
            this.elementwise(operator, a, b)
        })
    }

    /// The product of linear algebra.
    pub(super) fn product(&mut self, a: Lowered, b: Lowered) -> Result<Lowered> {
        let cuts = self.language() == Language::Hlsl;
        match (a.ty(), b.ty()) {
            (Ty::Number(_, 1), Ty::Number(..)) | (Ty::Number(..), Ty::Number(_, 1)) => {
                self.elementwise(Binary::Mul, a, b)
            }
            (Ty::Number(_, 1), _) | (_, Ty::Number(_, 1)) => self.per_column(Binary::Mul, a, b),
            (Ty::Number(..), Ty::Number(..)) => self.dot(&a, &b),
            (Ty::Matrix(count, _), Ty::Number(_, len)) if count == len || cuts => {
                let pairs = self.lazy_parts(&a)?.into_iter().zip(self.parts(&b)?);
                let terms = self
                    .each(pairs, |this, (column, weight)| this.apply(Op::Mul, &[column, weight]))?;
                self.sum(terms)
            }
            (Ty::Number(_, len), Ty::Matrix(count, own)) if len == own || cuts => self
                .part_by_part(&Ty::Number(Element::Float, count), |this, index, _| {
                    let column = this.part(&b, index);
                    this.dot(&a, &column)
                }),
            (Ty::Matrix(inner, len), Ty::Matrix(count, own)) if inner == own => {
                self.part_by_part(&Ty::Matrix(count, len), |this, index, _| {
                    let column = this.part(&b, index);
                    this.product(a.clone(), column)
                })
            }
            (a, b) => self.refuse(format!("cannot multiply {a} and {b}")),
        }
    }

    pub(super) fn dot(&mut self, a: &Lowered, b: &Lowered) -> Result<Lowered> {
        let (ids, _) = self.floats(&[a.clone(), b.clone()])?;
        Ok(Lowered::Float(self.graph.op(Op::Dot, &ids), 1))
    }

    fn sum(&mut self, mut terms: Vec<Lowered>) -> Result<Lowered> {
        let first = terms.remove(0);
        terms.into_iter().try_fold(first, |sum, term| self.apply(Op::Add, &[sum, term]))
    }

    /// A matrix whose elements `element` gives, from their column and row.
    fn tabulate(
        &mut self,
        ty: &Ty,
        mut element: impl FnMut(&mut Self, usize, usize) -> Result<Lowered>,
    ) -> Result<Lowered> {
        self.part_by_part(ty, |this, column, vector| {
            this.part_by_part(vector, |this, row, _| element(this, column, row))
        })
    }

    /// The elements of a matrix, column by column.
    fn elements(&mut self, matrix: &Lowered) -> Result<Vec<Vec<Lowered>>> {
        if !matches!(matrix.ty(), Ty::Matrix(..)) {
            return self.refuse(format!("expected a matrix, but found {}", matrix.ty()));
        }
        let columns = self.parts(matrix)?;
        self.each(&columns, Self::parts)
    }

    pub(super) fn diagonal(&mut self, ty: &Ty, scalar: &Lowered) -> Result<Lowered> {
        self.tabulate(ty, |this, column, row| {
            this.scalar_as(
                if column == row { scalar.clone() } else { Lowered::int(0) },
                Element::Float,
            )
        })
    }

    /// A matrix cut to the type `ty`, or filled up from the identity.
    pub(super) fn resized(&mut self, ty: &Ty, matrix: &Lowered) -> Result<Lowered> {
        let columns = self.lazy_parts(matrix)?;
        self.tabulate(ty, |this, column, row| match columns.get(column) {
            Some(own) if row < own.ty().size() => Ok(this.parts(own)?.remove(row)),
            _ => Ok(this.number((column == row).into())),
        })
    }

    pub(super) fn transpose(&mut self, matrix: &Lowered) -> Result<Lowered> {
        let elements = self.elements(matrix)?;
        let ty = Ty::Matrix(elements[0].len(), elements.len());
        self.tabulate(&ty, |_, column, row| Ok(elements[row][column].clone()))
    }

    pub(super) fn outer_product(&mut self, column: &Lowered, row: &Lowered) -> Result<Lowered> {
        let ((_, len @ 2..), (_, count @ 2..)) = (self.shape(column)?, self.shape(row)?) else {
            return self.refuse("`outerProduct` takes two vectors");
        };
        self.part_by_part(&Ty::Matrix(count, len), |this, index, _| {
            let weight = this.part(row, index);
            this.apply(Op::Mul, &[column.clone(), weight])
        })
    }

    fn square(&mut self, matrix: &Lowered) -> Result<Vec<Vec<Lowered>>> {
        let elements = self.elements(matrix)?;
        if elements.len() != elements[0].len() {
            return self.refuse(format!("expected a square matrix, but found {}", matrix.ty()));
        }
        Ok(elements)
    }

    pub(super) fn determinant(&mut self, matrix: &Lowered) -> Result<Lowered> {
        let elements = self.square(matrix)?;
        self.expand(&elements)
    }

    pub(super) fn inverse(&mut self, matrix: &Lowered) -> Result<Lowered> {
        let elements = self.square(matrix)?;
        let determinant = self.expand(&elements)?;
        let adjugate =
            self.tabulate(&matrix.ty(), |this, column, row| this.cofactor(&elements, row, column))?;
        self.per_column(Binary::Div, adjugate, determinant)
    }

    /// A determinant, by Laplace's expansion along the first column.
    fn expand(&mut self, elements: &[Vec<Lowered>]) -> Result<Lowered> {
        if let [only] = elements {
            return Ok(only[0].clone());
        }
        let terms = self.each(elements[0].iter().enumerate(), |this, (row, element)| {
            let cofactor = this.cofactor(elements, 0, row)?;
            this.apply(Op::Mul, &[element.clone(), cofactor])
        })?;
        self.sum(terms)
    }

    fn cofactor(
        &mut self,
        elements: &[Vec<Lowered>],
        column: usize,
        row: usize,
    ) -> Result<Lowered> {
        let mut minor = elements.to_vec();
        minor.remove(column);
        minor.iter_mut().for_each(|own| drop(own.remove(row)));
        let minor = self.expand(&minor)?;
        if (column + row).is_multiple_of(2) { Ok(minor) } else { self.apply(Op::Neg, &[minor]) }
    }
}

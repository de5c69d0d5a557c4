//! Matrices, as lists of columns.

use super::Executor;
use super::value::Value;
use crate::ir::Op;
use crate::ir::effort::{Result, Walk};
use crate::ir::module::{Binary, Ty};
use std::vec::Vec;

impl Executor<'_> {
    /// The product of linear algebra.
    pub(super) fn product(&mut self, a: &Value, b: &Value) -> Result<Value> {
        let right = self.parts(b)?;
        match (a.ty(), b.ty()) {
            (Ty::Matrix(..), Ty::Number(..)) => {
                let pairs = self.parts(a)?.into_iter().zip(right);
                let terms = self.each(pairs, |this, (column, weight)| {
                    Ok(this.apply(Op::Mul, &[&column, &weight]))
                })?;
                Ok(self.sum(terms))
            }
            (Ty::Matrix(scalar, _, len), _) => self
                .part_by_part(&Ty::Matrix(scalar, right.len(), len), |this, index, _| {
                    this.product(a, &right[index])
                }),
            _ => self.part_by_part(&Ty::Number(a.scalar(), right.len()), |this, index, _| {
                Ok(this.apply(Op::Dot, &[a, &right[index]]))
            }),
        }
    }

    fn sum(&mut self, terms: Vec<Value>) -> Value {
        terms
            .into_iter()
            .reduce(|sum, term| self.apply(Op::Add, &[&sum, &term]))
            .unwrap_or_default()
    }

    /// A matrix whose elements `element` gives, from their column and row.
    fn tabulate(
        &mut self,
        ty: &Ty,
        mut element: impl FnMut(&mut Self, usize, usize) -> Value,
    ) -> Result<Value> {
        self.part_by_part(ty, |this, column, vector| {
            this.part_by_part(vector, |this, row, _| Ok(element(this, column, row)))
        })
    }

    /// The elements of a matrix, column by column.
    fn elements(&mut self, matrix: &Value) -> Result<Vec<Vec<Value>>> {
        let columns = self.parts(matrix)?;
        self.each(&columns, Self::parts)
    }

    pub(super) fn transpose(&mut self, matrix: &Value, ty: &Ty) -> Result<Value> {
        let elements = self.elements(matrix)?;
        self.tabulate(ty, |_, column, row| elements[row][column].clone())
    }

    pub(super) fn determinant(&mut self, matrix: &Value) -> Result<Value> {
        let elements = self.elements(matrix)?;
        Ok(self.expand(&elements))
    }

    pub(super) fn inverse(&mut self, matrix: &Value) -> Result<Value> {
        let elements = self.elements(matrix)?;
        let determinant = self.expand(&elements);
        let adjugate =
            self.tabulate(&matrix.ty(), |this, column, row| this.cofactor(&elements, row, column))?;
        self.binary(Binary::Div, &adjugate, &determinant)
    }

    /// A determinant, by Laplace's expansion along the first column.
    fn expand(&mut self, elements: &[Vec<Value>]) -> Value {
        if let [only] = elements {
            return only[0].clone();
        }
        let term = |(row, element): (usize, &Value)| -> Value {
            let cofactor = self.cofactor(elements, 0, row);
            self.apply(Op::Mul, &[element, &cofactor])
        };
        let terms = elements[0].iter().enumerate().map(term).collect();
        self.sum(terms)
    }

    fn cofactor(&mut self, elements: &[Vec<Value>], column: usize, row: usize) -> Value {
        let mut minor = elements.to_vec();
        minor.remove(column);
        minor.iter_mut().for_each(|own| drop(own.remove(row)));
        let minor = self.expand(&minor);
        if (column + row).is_multiple_of(2) { minor } else { self.apply(Op::Neg, &[&minor]) }
    }
}

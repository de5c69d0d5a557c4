//! The arguments that the interpreter reads, and the results that it writes.

use super::integer;
use crate::ir::module::Scalar;
use core::ops::Range;
use std::vec::Vec;

/// The arguments of many evaluations, with a column for each input.
pub trait Table {
    fn rows(&self) -> usize;

    /// Whether a column has one value for all rows.
    fn is_same(&self, _column: usize) -> bool {
        false
    }

    /// A column, if it lies in memory as f32.
    fn floats(&self, _column: usize) -> Option<&[f32]> {
        None
    }

    /// Copies some rows of a column.
    fn read(&self, column: usize, rows: Range<usize>, to: &mut [f64]);
}

/// Takes the results.
pub trait Results {
    /// Sets a column from `start` on, to lanes of this format.
    fn write(&mut self, column: usize, start: usize, format: Scalar, lanes: &[f32]);
}

/// Rows of this many numbers, one after another.
pub struct Rows<S>(pub S, pub usize);

impl<T: Copy + Into<f64>> Table for Rows<&[T]> {
    fn rows(&self) -> usize {
        self.0.len() / self.1
    }

    fn read(&self, column: usize, rows: Range<usize>, to: &mut [f64]) {
        let rows = self.0[rows.start * self.1..rows.end * self.1].chunks_exact(self.1);
        to.iter_mut().zip(rows).for_each(|(to, row)| *to = row[column].into());
    }
}

/// Rows, and whether each of their columns has one value throughout.
pub struct Scanned<'a, T>(Rows<&'a [T]>, Vec<bool>);

impl<'a, T: Copy + Into<f64>> Scanned<'a, T> {
    pub fn new(rows: &'a [T], inputs: usize) -> Self {
        let mut is_same = std::vec![true; inputs];
        for row in rows.chunks_exact(inputs).skip(1) {
            for (is_same, (&own, &first)) in is_same.iter_mut().zip(row.iter().zip(rows)) {
                *is_same &= own.into().to_bits() == first.into().to_bits();
            }
            if !is_same.contains(&true) {
                break;
            }
        }
        Self(Rows(rows, inputs), is_same)
    }
}

impl<T: Copy + Into<f64>> Table for Scanned<'_, T> {
    fn rows(&self) -> usize {
        self.0.rows()
    }

    fn is_same(&self, column: usize) -> bool {
        self.1[column]
    }

    fn read(&self, column: usize, rows: Range<usize>, to: &mut [f64]) {
        self.0.read(column, rows, to);
    }
}

impl Results for Rows<&mut [f64]> {
    fn write(&mut self, column: usize, start: usize, format: Scalar, lanes: &[f32]) {
        let rows = self.0[start * self.1..].chunks_exact_mut(self.1);
        rows.zip(lanes).for_each(|(row, &lane)| row[column] = integer::value(format, lane));
    }
}

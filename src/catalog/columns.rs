//! A function over columns of numbers, which is the fast way to run one from a shader file.

use super::{Error, Function, Simd, Target};
use crate::cpu::simd::interpret::{self, Results, Table, integer};
use crate::ir::module::Scalar;
use core::ops::Range;
use std::format;

/// One number of a function's arguments, for many evaluations.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Column<'a> {
    /// The same in all of them. What follows only from such numbers is computed once.
    Same(f32),
    /// One for each.
    Each(&'a [f32]),
}

impl Simd {
    /// Evaluates a function on a column for each number of a row, into a slice for each number of its results.
    ///
    /// For a function from a shader file this is several times as fast as rows. One from
    /// [`shader!`](crate::shader) is faster still in a [batch](crate::batch).
    ///
    /// ```
    /// use rimlight::catalog::{self, Column, Simd};
    ///
    /// let arguments = [Column::Each(&[1.0, 0.0]), Column::Same(0.04), Column::Same(1.0)];
    /// let mut reflectances = [0.0; 2];
    /// Simd.columns(catalog::find("fresnel_schlick")?, &arguments, &mut [&mut reflectances])?;
    /// assert_eq!(reflectances, [0.04, 1.0]);
    /// # Ok::<(), catalog::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there are too few or too many columns, or they differ in length; if a loop does not end; or if
    /// a result is an integer that f32 cannot hold. After those last two, some results have been written.
    pub fn columns(
        &self,
        function: &Function,
        arguments: &[Column<'_>],
        results: &mut [&mut [f32]],
    ) -> Result<(), Error> {
        let (name, steps, inputs) =
            (function.name(), function.steps(Target::Cpu), function.inputs());
        for (what, got, wanted) in [
            ("arguments", arguments.len(), inputs),
            ("results", results.len(), steps.outputs.len()),
        ] {
            if got != wanted {
                return Err(Error::new(format!(
                    "the columns of {what} of `{name}` must be {wanted}, not {got}"
                )));
            }
        }
        let table = Columns { arguments, rows: results.first().map_or(0, |first| first.len()) };
        let lengths = (0..inputs).filter_map(|column| table.floats(column)).map(<[f32]>::len);
        if let Some(other) =
            lengths.chain(results.iter().map(|own| own.len())).find(|&len| len != table.rows)
        {
            let rows = table.rows;
            return Err(Error::new(format!(
                "a column has {other} numbers, but the first of the results has {rows}"
            )));
        }
        let mut results = Floats { columns: results, too_large: None };
        if function.has_halves() {
            // No lanes compute in half precision.
            interpret::one_at_a_time(steps, &table, inputs, 0..table.rows, &mut results)?;
        } else {
            interpret::run(steps, &table, inputs, &mut results)?;
        }
        let why = |value: f64| {
            format!("`{name}` gives the integer {value}, which f32 cannot hold: use `evaluate`")
        };
        results.too_large.map_or(Ok(()), |value| Err(Error::new(why(value))))
    }
}

struct Columns<'a> {
    arguments: &'a [Column<'a>],
    rows: usize,
}

impl Table for Columns<'_> {
    fn rows(&self) -> usize {
        self.rows
    }

    fn is_same(&self, column: usize) -> bool {
        matches!(self.arguments[column], Column::Same(_))
    }

    fn floats(&self, column: usize) -> Option<&[f32]> {
        match self.arguments[column] {
            Column::Same(_) => None,
            Column::Each(all) => Some(all),
        }
    }

    fn read(&self, column: usize, rows: Range<usize>, to: &mut [f64]) {
        match self.arguments[column] {
            Column::Same(value) => to.fill(value.into()),
            Column::Each(all) => {
                to.iter_mut().zip(&all[rows]).for_each(|(to, &value)| *to = value.into())
            }
        }
    }
}

struct Floats<'a, 'b> {
    columns: &'a mut [&'b mut [f32]],
    /// An integer that was rounded.
    too_large: Option<f64>,
}

impl Results for Floats<'_, '_> {
    fn write(&mut self, column: usize, start: usize, format: Scalar, lanes: &[f32]) {
        let to = &mut self.columns[column][start..][..lanes.len()];
        if !format.is_integer() {
            return to.copy_from_slice(lanes);
        }
        for (to, &lane) in to.iter_mut().zip(lanes) {
            let value = integer::value(format, lane);
            *to = value as f32;
            self.too_large = self.too_large.or((f64::from(*to) != value).then_some(value));
        }
    }
}

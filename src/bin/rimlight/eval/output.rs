//! Writes results as CSV.

use super::number::Digits;
use rimlight::catalog::{Bound, Function};
use std::fmt::{Display, Write as _};
use std::io::{self, Write};

pub struct ResultWriter<W> {
    out: W,
    digits: Vec<Digits>,
    with_bounds: bool,
    /// What has not been written yet.
    text: String,
}

impl<W: Write> ResultWriter<W> {
    pub fn new(out: W, function: &Function, digits: Digits, with_bounds: bool) -> Self {
        let digits = digits.of_results(function);
        let mut output = Self { out, digits, with_bounds, text: String::new() };
        let names = function.output_names();
        names.iter().for_each(|name| output.cell(name));
        if with_bounds {
            names.iter().for_each(|name| output.cell(format_args!("{name}.low,{name}.high")));
        }
        output.end_row();
        output
    }

    /// Adds a row. If it has no bounds, their cells are empty.
    pub fn push(&mut self, results: &[f64], bounds: Option<&[Bound]>) {
        (0..results.len()).for_each(|at| self.cell(self.digits[at].of(results[at])));
        match bounds {
            Some(bounds) => {
                for (at, bound) in bounds.iter().enumerate() {
                    bound.ends().into_iter().for_each(|end| self.cell(self.digits[at].of(end)));
                }
            }
            None if self.with_bounds => (0..2 * results.len()).for_each(|_| self.cell("")),
            None => {}
        }
        self.end_row();
    }

    /// Writes the rows so far, and forgets them even if that fails.
    pub fn flush(&mut self) -> io::Result<()> {
        let written = self.out.write_all(self.text.as_bytes());
        self.text.clear();
        written.and_then(|()| self.out.flush())
    }

    fn cell(&mut self, value: impl Display) {
        write!(self.text, "{value},").expect("a string takes any text");
    }

    fn end_row(&mut self) {
        self.text.pop();
        self.text.push('\n');
    }
}

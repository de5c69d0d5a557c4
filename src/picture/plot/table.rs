//! A plot's numbers as CSV.

use crate::catalog::Error;
use crate::picture::failed;
use std::format;
use std::string::String;
use std::vec::Vec;

/// A column: its heading and its numbers.
type Column<'a> = (&'a str, &'a [f64]);

/// A table of some axes, whose points the functions got as f32, and then of the results.
pub fn csv<'a>(
    axes: &[Column<'a>],
    results: impl Iterator<Item = Column<'a>>,
) -> Result<String, Error> {
    // A spreadsheet would run a cell that starts like a formula.
    let text = |&(label, _): &Column| match label.trim_start().starts_with(['=', '+', '-', '@']) {
        true => format!("'{label}"),
        false => label.into(),
    };
    let number = |x: f64, is_point: bool| match is_point || f64::from(x as f32) == x {
        true => format!("{:?}", x as f32),
        false => format!("{x:?}"),
    };
    let columns: Vec<Column> = axes.iter().copied().chain(results).collect();
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(columns.iter().map(text)).map_err(failed)?;
    for row in 0..axes[0].1.len() {
        let cells =
            columns.iter().enumerate().map(|(at, column)| number(column.1[row], at < axes.len()));
        writer.write_record(cells).map_err(failed)?;
    }
    String::from_utf8(writer.into_inner().map_err(failed)?).map_err(failed)
}

//! Warns of the first row for which a function is undefined. Its result may hide that: a `max` or
//! a `saturate` swallows a NaN on one GPU and not on the next.

use super::table::Row;
use crate::streams::say;
use rimlight::audit::Audit;
use rimlight::catalog::Function;

/// What watches the rows, until it has warned.
pub struct Faults<'a>(Option<Audit<'a>>);

impl<'a> Faults<'a> {
    pub fn of(function: &'a Function, is_watched: bool) -> Self {
        Self(is_watched.then(|| Audit::new(function)))
    }

    pub fn inspect(&mut self, row: &Row<'_>) {
        let Some(finding) = self.0.as_ref().and_then(|audit| audit.at(row.inputs)) else { return };
        let place = row.line.map(|line| format!(", first on line {line}"));
        say(format_args!("warning: undefined{}: {finding}", place.unwrap_or_default()));
        self.0 = None;
    }
}

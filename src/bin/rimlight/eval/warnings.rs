//! Warns, once each, of inputs that are wrong although their results may match a dump.

use super::table::Row;
use crate::streams::say;
use rimlight::audit::Audit;
use rimlight::catalog::{Function, Parameter};
use rimlight::glam::DVec3;

/// How far from 1 a direction's length may be. Components with three decimals stay within it.
const ROUNDING: f64 = 1e-3;

/// What has not been warned of yet.
pub struct Warnings<'a> {
    /// An engine that forgot to normalise a direction gets the same wrong result from it as we do.
    directions: Vec<&'a Parameter>,
    /// Finds a row for which the function is undefined. The result may hide that: a `max` or a
    /// `saturate` swallows a NaN on one GPU and not on the next.
    audit: Option<Audit<'a>>,
}

impl<'a> Warnings<'a> {
    pub fn new(function: &'a Function, may_be_undefined: bool) -> Self {
        let directions = function.parameters().iter().filter(|own| own.is_unit());
        Self {
            directions: directions.collect(),
            audit: may_be_undefined.then(|| Audit::new(function)),
        }
    }

    pub fn inspect(&mut self, row: &Row<'_>) {
        let place = || row.line.map(|line| format!(", first on line {line}")).unwrap_or_default();
        self.directions.retain(|Parameter { name, columns, .. }| {
            let length = DVec3::from_slice(&row.inputs[columns.clone()]).length();
            let is_unit = (length - 1.0).abs() <= ROUNDING;
            if !is_unit {
                let (place, length) = (place(), length as f32);
                say(format_args!(
                    "warning: `{name}` is not a unit vector{place}: its length is {length:?}"
                ));
            }
            is_unit
        });
        if let Some(finding) = self.audit.as_ref().and_then(|audit| audit.at_exact(row.inputs)) {
            say(format_args!("warning: undefined{}: {finding}", place()));
            self.audit = None;
        }
    }
}

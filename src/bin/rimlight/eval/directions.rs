//! Warns of directions that are not unit vectors. An engine that forgot to normalise one gets the
//! same wrong result as we do from it, so its dump would match.

use super::table::Row;
use crate::streams::say;
use rimlight::catalog::{Function, Kind, Parameter};
use rimlight::glam::Vec3;

/// How far from 1 a length may be. Components that are rounded to three decimals stay within it.
const ROUNDING: f64 = 1e-3;

/// The directions that have not been warned of yet.
pub struct Directions<'a>(Vec<&'a Parameter>);

impl<'a> Directions<'a> {
    pub fn of(function: &'a Function) -> Self {
        Self(function.parameters().iter().filter(|own| own.kind == Kind::Direction).collect())
    }

    pub fn inspect(&mut self, row: &Row<'_>) {
        self.0.retain(|Parameter { name, columns, .. }| {
            let length = Vec3::from_slice(&row.inputs[columns.clone()]).as_dvec3().length();
            let is_unit = (length - 1.0).abs() <= ROUNDING;
            if !is_unit {
                let place = row.line.map(|line| format!(", first on line {line}"));
                say(format_args!(
                    "warning: `{name}` is not a unit vector{}: its length is {:?}",
                    place.unwrap_or_default(),
                    length as f32
                ));
            }
            is_unit
        });
    }
}

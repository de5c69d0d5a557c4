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
    /// In mixed precision, a result may be far from f32's if one of these has a value outside its domain.
    bounded: Vec<&'a Parameter>,
    /// Finds a row for which the function is undefined. The result may hide that: a `max` or a
    /// `saturate` swallows a NaN on one GPU and not on the next.
    audit: Option<Audit<'a>>,
}

impl<'a> Warnings<'a> {
    pub fn new(function: &'a Function, may_be_undefined: bool, is_mixed: bool) -> Self {
        let (directions, others) = function.parameters().iter().partition(|own| own.is_unit());
        Self {
            directions,
            bounded: if is_mixed { others } else { Vec::new() },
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
        self.bounded.retain(|parameter| {
            let value: Vec<f32> =
                row.inputs[parameter.columns.clone()].iter().map(|&x| x as f32).collect();
            let is_usual = parameter.is_usual(&value);
            if !is_usual {
                let (name, place) = (&parameter.name, place());
                say(format_args!(
                    "warning: `{name}` is outside the values that the halves were chosen for{place}: pass --domain {name}=LOW:HIGH"
                ));
            }
            is_usual
        });
        if let Some(finding) = self.audit.as_ref().and_then(|audit| audit.at_exact(row.inputs)) {
            say(format_args!("warning: undefined{}: {finding}", place()));
            self.audit = None;
        }
    }
}

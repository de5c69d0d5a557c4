//! Warns, once each, of inputs that are wrong although their results may match a dump.

use super::table::Row;
use crate::streams::say;
use rimlight::audit::Audit;
use rimlight::catalog::{Domain, Function, Kind, Parameter};
use rimlight::glam::DVec3;

/// The share by which a vector's length may be off. A direction with three decimals stays within it.
const ROUNDING: f64 = 1e-3;

/// What has not been warned of yet.
pub struct Warnings<'a> {
    /// The parameters that should keep to a domain. Directions should, since an engine that forgot to
    /// normalise one gets the same wrong result as rimlight. In mixed precision all should, since the
    /// halves are safe only there.
    watched: Vec<(&'a Parameter, Domain)>,
    /// Finds a row for which the function is undefined. The result may hide that: a `max` or a
    /// `saturate` swallows a NaN on one GPU and not on the next.
    audit: Option<Audit<'a>>,
}

fn is_direction(parameter: &Parameter, domain: &Domain) -> bool {
    parameter.kind == Kind::Direction && *domain == Domain::Unit
}

impl<'a> Warnings<'a> {
    pub fn new(function: &'a Function, may_be_undefined: bool, is_mixed: bool) -> Self {
        let all = function.parameters().iter().map(|own| (own, own.usual()));
        Self {
            watched: all.filter(|(own, domain)| is_mixed || is_direction(own, domain)).collect(),
            audit: may_be_undefined.then(|| Audit::new(function)),
        }
    }

    pub fn inspect(&mut self, row: &Row<'_>) {
        let place = || row.line.map(|line| format!(", first on line {line}")).unwrap_or_default();
        self.watched.retain(|(parameter, domain)| {
            let (name, value) = (&parameter.name, &row.inputs[parameter.columns.clone()]);
            if domain.contains(value, ROUNDING) {
                return true;
            }
            let place = place();
            if is_direction(parameter, domain) {
                let length = DVec3::from_slice(value).length() as f32;
                say(format_args!(
                    "warning: `{name}` is not a unit vector{place}: its length is {length:?}"
                ));
            } else {
                say(format_args!(
                    "warning: `{name}` is outside the values that the halves were chosen for{place}: \
                     pass --domain {name}=LOW:HIGH"
                ));
            }
            false
        });
        if let Some(finding) = self.audit.as_ref().and_then(|audit| audit.at_exact(row.inputs)) {
            say(format_args!("warning: undefined{}: {finding}", place()));
            self.audit = None;
        }
    }
}

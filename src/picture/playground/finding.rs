//! What an audit finds in a function of the user's own.

use super::decimal::decimals;
use crate::catalog::{Function, Parameter};
use crate::verify::audit::{Audit, Finding, Verdict};
use serde_json::{Value, json};
use std::format;
use std::vec::Vec;

/// The first operation that is undefined, with the values that make it so. Of a shader, each stage is audited after
/// those before it.
pub fn finding(function: &Function) -> Option<Value> {
    let stages = match function.showing.as_deref() {
        Some(own) if own.stages.is_empty() => core::slice::from_ref(&own.source),
        Some(own) => &own.stages[..],
        None => core::slice::from_ref(function),
    };
    let mut audits: Vec<Audit> = Vec::new();
    for stage in stages {
        let audit = Audit::new(stage).as_commented().unwrap_or_else(|_| Audit::new(stage));
        let audit = audit.after(&audits).without_limits().tolerance(f64::INFINITY);
        if let Verdict::Undefined(finding) = audit.run() {
            return Some(described(stage, &finding));
        }
        audits.push(audit);
    }
    None
}

fn described(function: &Function, finding: &Finding) -> Value {
    let needed = function.parameters().iter().filter(|own| finding.inputs.contains(&own.name));
    let value = |own: &Parameter| json!({ "name": own.name, "numbers": decimals(&finding.witness[own.columns.clone()]) });
    json!({ "cause": finding.cause, "text": format!("{finding}"), "cure": finding.cure, "witness": needed.map(value).collect::<Value>() })
}
